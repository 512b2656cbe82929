//! How a unit gets to where it wants to be.

use super::Regular;
use super::aims::{Aim, Goal, IDLE, bears_on_an_enemy};
use super::nerve::Nerve;
use crate::open_table::{Pace, UnitId};
use crate::systems::staff_points::actions::Orders;
use crate::systems::staff_points::players::spending::Quartermaster;
use crate::systems::staff_points::view::Price;
use sandtable_ground::Length;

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
    let (here, outfit) = (view.place(unit), view.board().outfit(unit));
    let (goal, leeway) = match goal {
        Goal::Place(place, leeway) => (place, leeway),
        // Stop an inch short: on the edge itself, one more failure would lose the unit.
        Goal::Home => (view.board().home(unit).towards(here, Length::INCH), Length::ZERO),
    };
    if outfit.is_gun
        && !view.status(unit).limbered
        && outfit.is_quicker_limbered(here.distance(goal))
    {
        return orders.limber();
    }
    let goal = view.ground().way_towards(here, goal);
    let helm = view.board().mover(unit, Pace::Own).helm();
    let way = helm.steer(goal, leeway, |heading| orders.plot(heading));
    way.is_some_and(|(heading, _)| orders.march(heading))
}
