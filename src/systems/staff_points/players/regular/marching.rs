//! How a unit gets to where it wants to be.

use super::Regular;
use super::aims::{Aim, Goal, IDLE, bears_on_an_enemy};
use super::nerve::Nerve;
use crate::ground::{Length, Point, Ray, Route};
use crate::open_table::UnitId;
use crate::systems::staff_points::actions::Orders;
use crate::systems::staff_points::players::spending::Quartermaster;
use crate::systems::staff_points::view::Price;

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
    let (allowance, frontage) = (view.allowance(unit), view.rules.table.frontage);
    // On a long march, losing the last of a move is not worth a detour.
    let will_do = |end: Point| {
        end.is_within(leeway, goal)
            || !(end.is_within(allowance, goal) || end.is_within(frontage, here))
    };
    match orders.plot(goal) {
        Some(Route { to, obstacle: Some(obstacle) }) if !will_do(to) => {
            let (heading, end) = way_past(orders, unit, obstacle, (goal, to), leeway);
            // Shuffling up to a crowd is not worth an action.
            (end.is_within(leeway, goal) || !end.is_within(frontage, here)) && orders.march(heading)
        }
        _ => orders.march(goal),
    }
}

/// Tries brushing past `obstacle` on each hand. Returns where to head and where that ends, for
/// whichever gets nearest to the goal; `straight` is the same for the way that the obstacle cut
/// short.
#[inline(never)]
fn way_past(
    orders: &mut impl Orders,
    unit: UnitId,
    obstacle: Point,
    straight: (Point, Point),
    leeway: Length,
) -> (Point, Point) {
    /// Room left between the two, so that rounding cannot make them touch.
    const ELBOW_ROOM: Length = Length(15);

    let (view, goal) = (orders.view(), straight.0);
    let to_obstacle = Ray::between(view.place(unit), obstacle);
    let sin = f64::from((view.rules.table.frontage + ELBOW_ROOM).0) / to_obstacle.length.max(1.0);
    let (sin, cos) = (sin.min(1.0), (1.0 - sin * sin).max(0.0).sqrt());
    let (along, left) = to_obstacle.locate(goal);
    let shorter_hand =
        if left.abs() >= 1.0 { left.signum() } else { to_obstacle.inward(&view.ground.table) };

    let mut best = straight;
    for hand in [shorter_hand, -shorter_hand] {
        // Along the tangent, as far as its nearest approach to the goal.
        let run = (along * cos + left * sin * hand).max(0.0);
        let heading = to_obstacle.beside(run * cos, run * sin * hand);
        match orders.plot(heading) {
            Some(route) if route.to.is_within(leeway, goal) => return (heading, route.to),
            Some(route) if route.to.distance_squared(goal) < best.1.distance_squared(goal) => {
                best = (heading, route.to)
            }
            _ => {}
        }
    }
    best
}
