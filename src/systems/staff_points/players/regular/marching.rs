//! How a unit gets to where it wants to be.

use super::Regular;
use super::aims::{Aim, Goal, IDLE, bears_on_an_enemy};
use super::nerve::Nerve;
use crate::ground::{Length, Point, Ray};
use crate::open_table::UnitId;
use crate::systems::staff_points::actions::Orders;
use crate::systems::staff_points::players::spending::Quartermaster;
use crate::systems::staff_points::view::{Price, Route};

impl Regular {
    /// Spends one move on `aim`, if it is worth the price and gets anywhere.
    #[inline(always)]
    pub(super) fn pursue(
        &self,
        orders: &mut impl Orders,
        quartermaster: &Quartermaster,
        unit: UnitId,
        aim: Aim,
    ) -> bool {
        let view = orders.view();
        view.move_price(unit, orders.used())
            .is_some_and(|price| quartermaster.approves(view, unit, price, aim.worth))
            && head_for(orders, unit, aim.goal)
    }

    /// A gun with nowhere to go makes ready to fire.
    #[cold]
    pub(super) fn unlimber(
        &self,
        orders: &mut impl Orders,
        quartermaster: &Quartermaster,
        unit: UnitId,
        nerve: Nerve,
    ) -> bool {
        let view = orders.view();
        let worth = || view.lore.action * if bears_on_an_enemy(view, unit) { 1.0 } else { IDLE };
        let is_worth_it = |price| {
            matches!(price, Price::Free) || quartermaster.approves(view, unit, price, worth())
        };
        nerve != Nerve::Doomed
            && view.move_price(unit, orders.used()).is_some_and(is_worth_it)
            && orders.limber()
    }
}

#[inline(never)]
fn head_for(orders: &mut impl Orders, unit: UnitId, goal: Goal) -> bool {
    if matches!(goal, Goal::Home) && orders.withdraw() {
        return true;
    }
    let view = orders.view();
    let (here, profile) = (view.place(unit), &view.profiles[unit]);
    let (goal, leeway) = match goal {
        Goal::Place(place, leeway) => (place, leeway),
        // Stop an inch short: on the edge itself, one more failure would lose the unit.
        Goal::Home => (
            view.field().home(&view.scenario, view.unit(unit)).towards(here, Length::INCH),
            Length::ZERO,
        ),
    };
    if profile.is_gun && !view.troops(unit).limbered {
        // Limbering up and unlimbering again take two moves.
        let moves = |each: Length| here.distance(goal).0 as f32 / each.0.max(1) as f32;
        if moves(profile.limbered_movement) + 2.0 < moves(profile.movement) {
            return orders.limber();
        }
    }
    let goal = view.ground.way_towards(here, goal);
    let goal = match orders.plot(goal) {
        Some(route) if !route.is_hindered || route.to.is_within(leeway, goal) => Some(goal),
        hindered => step_aside(orders, unit, goal, hindered),
    };
    goal.is_some_and(|goal| orders.march(goal))
}

/// A way past whoever is in the straight one, or else whichever gets nearest.
#[inline(never)]
fn step_aside(
    orders: &mut impl Orders,
    unit: UnitId,
    goal: Point,
    straight: Option<Route>,
) -> Option<Point> {
    /// Places to try instead, in frontages: so far beyond the straight move's end, and so far to one side.
    const ASIDE: [(f64, f64); 4] = [(0.3, 1.1), (0.3, -1.1), (0.7, 2.2), (0.7, -2.2)];

    let view = orders.view();
    let (ray, frontage) = (Ray::between(view.place(unit), goal), view.rules.table.frontage);
    // On a long march, losing the last of a move is not worth a detour.
    let is_far = |route: &Route| {
        !route.to.is_within(view.allowance(unit), goal) && !route.to.is_within(frontage, ray.start)
    };
    if straight.as_ref().is_some_and(is_far) || ray.length == 0.0 {
        return straight.map(|_| goal);
    }
    let (ahead, step) = (ray.length.min(view.allowance(unit).0.into()), f64::from(frontage.0));
    let (table, inward) = (view.ground.table, ray.inward(&view.ground.table));
    let (mut best, mut short_by) = (
        straight.map(|_| goal),
        straight.map_or(ray.start, |route| route.to).distance_squared(goal),
    );
    for (beyond, aside) in ASIDE {
        let spot = table.nearest(ray.beside(ahead + beyond * step, aside * step * inward));
        match orders.plot(spot) {
            Some(route) if !route.is_hindered => return Some(spot),
            Some(route) if route.to.distance_squared(goal) < short_by => {
                (best, short_by) = (Some(spot), route.to.distance_squared(goal))
            }
            _ => {}
        }
    }
    best
}
