//! Tactics `regular`: a club player. It sizes up the table (`plan`); then each unit weighs its best
//! volley (`fighting`) against its best move (`aims`), and does the better.

mod aims;
mod fighting;
mod marching;
mod plan;
mod style;

use self::aims::Aim;
use self::plan::{Nerve, Plan};
use self::style::Style;
use super::spending::{Quartermaster, expected_hits};

use crate::open_table::UnitId;
use crate::systems::staff_points::actions::Orders;
use crate::systems::staff_points::game::Army;

#[derive(Clone, Debug)]
pub struct Regular {
    style: Style,
    plan: Plan,
}

impl Regular {
    pub fn new(army: &Army) -> Self {
        let style = Style::CLUB;
        Self { style, plan: Plan::new(army, &style) }
    }

    pub fn forget(&mut self) {
        self.plan.forget();
    }

    #[inline(always)]
    pub fn command(&mut self, orders: &mut impl Orders, quartermaster: &Quartermaster) {
        self.plan.revise(orders.view(), &self.style, quartermaster);
        while let Some(unit) = quartermaster.next_unit(orders) {
            let nerve = Nerve::of(orders.view(), &self.style, quartermaster, unit);
            while self.has_more_to_do(orders, quartermaster, unit, nerve)
                && self.act(orders, quartermaster, unit, nerve)
            {}
        }
    }

    /// Whether the unit has a move or a volley left that might be worth having. A charge ends its
    /// card, so this is where it charges: after the free actions and before the bought ones.
    #[inline(always)]
    fn has_more_to_do(
        &self,
        orders: &mut impl Orders,
        quartermaster: &Quartermaster,
        unit: UnitId,
        nerve: Nerve,
    ) -> bool {
        let view = orders.view();
        let bought = orders.used() - view.rules.free_actions;
        let has_an_action = bought < view.rules.extra_actions;
        if orders.is_done() || bought < 0 {
            return !orders.is_done();
        }
        quartermaster.may_buy_actions(view, unit)
            && !self.try_charge(orders, quartermaster, unit, nerve)
            && has_an_action
    }

    /// Fires until something changes, or moves once. Returns whether to take a fresh look.
    #[inline(always)]
    fn act(
        &self,
        orders: &mut impl Orders,
        quartermaster: &Quartermaster,
        unit: UnitId,
        nerve: Nerve,
    ) -> bool {
        let target = self.best_target(orders, unit);
        let mut aim = self.aim(orders.view(), unit, nerve, target.is_some(), orders.used());

        if let Some(target) = target {
            let value = self.hit_value(target);
            let outweighs_a_volley = |aim: &mut Aim| {
                aim.worth > value * expected_hits(orders.view(), unit, target).plain
            };
            if let Some(aim) = aim.take_if(outweighs_a_volley)
                && self.pursue(orders, quartermaster, unit, aim)
            {
                return true;
            }
            while quartermaster.fire(orders, unit, target, value) {
                if !orders.view().field().is_on_table(target) {
                    return true;
                }
                if !self.has_more_to_do(orders, quartermaster, unit, nerve) {
                    return false;
                }
            }
        }
        match aim {
            Some(aim) if self.pursue(orders, quartermaster, unit, aim) => true,
            _ if orders.view().troops(unit).limbered => {
                self.unlimber(orders, quartermaster, unit, nerve)
            }
            _ => {
                orders.used() < orders.view().rules.free_actions
                    && self.try_charge(orders, quartermaster, unit, nerve)
            }
        }
    }
}
