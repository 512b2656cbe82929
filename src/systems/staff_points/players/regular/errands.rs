//! How a unit carries out an order that the look-ahead has given it.

use super::Regular;
use super::aims::{Aim, Goal};
use super::nerve::Nerve;
use crate::open_table::UnitId;
use crate::systems::staff_points::actions::Orders;
use crate::systems::staff_points::players::Errand;
use crate::systems::staff_points::players::spending::Quartermaster;
use crate::systems::staff_points::rules::Purchase;
use sandtable_ground::{Length, Point};

/// The look-ahead has already weighed the price, so only a policy or an empty purse can refuse it.
const WORTH_ANY_PRICE: f32 = 1e6;

impl Regular {
    /// Makes the moves that the errand calls for. Any actions left over go on fire.
    #[cold]
    pub(super) fn run_errand(
        &mut self,
        orders: &mut impl Orders,
        quartermaster: &Quartermaster,
        unit: UnitId,
        errand: Errand,
    ) {
        match errand {
            Errand::Seize(position) => while self.step_to(orders, quartermaster, unit, position) {},
            Errand::Approach(position) => {
                while orders.used() < orders.view().rules.free_actions
                    && self.step_to(orders, quartermaster, unit, position)
                {}
            }
            Errand::Engage(enemy) => {
                let view = orders.view();
                let (here, there, range) =
                    (view.place(unit), view.place(enemy), view.profiles[unit].range);
                if view.field().is_on_table(enemy) && !here.is_within(range, there) {
                    let spot = there.towards(here, range - Length::INCH);
                    self.go(orders, quartermaster, unit, (spot, Length::INCH));
                }
            }
            Errand::Charge(enemy) => self.close_and_charge(orders, quartermaster, unit, enemy),
            Errand::Stand => {}
        }
        while self.has_more_to_do(orders, quartermaster, unit, Nerve::Steady)
            && self.fire_or_unlimber(orders, quartermaster, unit)
        {}
    }

    /// One move towards a place, with how far short of it will do.
    fn go(
        &self,
        orders: &mut impl Orders,
        quartermaster: &Quartermaster,
        unit: UnitId,
        (place, leeway): (Point, Length),
    ) -> bool {
        let aim = Aim { goal: Goal::Place(place, leeway), worth: WORTH_ANY_PRICE };
        !orders.is_done() && self.pursue(orders, quartermaster, unit, aim)
    }

    /// One move towards an objective, unless the unit is on it.
    fn step_to(
        &self,
        orders: &mut impl Orders,
        quartermaster: &Quartermaster,
        unit: UnitId,
        position: u8,
    ) -> bool {
        let view = orders.view();
        let (objective, here) =
            (&view.field().objectives()[usize::from(position)], view.place(unit));
        if here.is_within(objective.radius, objective.at) {
            return false;
        }
        let station = self.station(objective, here, unit);
        self.go(orders, quartermaster, unit, station)
    }

    fn fire_or_unlimber(
        &mut self,
        orders: &mut impl Orders,
        quartermaster: &Quartermaster,
        unit: UnitId,
    ) -> bool {
        self.targets.note_all(orders.view());
        match self.best_target(orders, unit) {
            Some(target) => {
                quartermaster.fire(orders, unit, target, self.targets.bounty(orders.view(), target))
            }
            None if orders.view().status(unit).limbered => {
                self.unlimber(orders, quartermaster, unit, Nerve::Steady)
            }
            None => false,
        }
    }

    fn close_and_charge(
        &self,
        orders: &mut impl Orders,
        quartermaster: &Quartermaster,
        unit: UnitId,
        enemy: UnitId,
    ) {
        let view = orders.view();
        let price = view.price_of(Purchase::Charge);
        if !view.field().is_on_table(enemy)
            || view.purse(unit) < price.points()
            || !quartermaster.approves(view, unit, price, WORTH_ANY_PRICE)
        {
            return;
        }
        while !orders.is_done() && orders.used() < orders.view().rules.free_actions {
            let view = orders.view();
            let goal = (view.place(enemy), view.allowance(unit));
            let has_acted = match view.contact_spot(unit, enemy) {
                Some(_) => orders.fire(enemy, false),
                None if view.field().is_on_table(enemy) => {
                    self.go(orders, quartermaster, unit, goal)
                }
                None => false,
            };
            if !has_acted {
                break;
            }
        }
        orders.charge(enemy);
    }
}
