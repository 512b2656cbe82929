//! Tactics `regular`: a club player. It ranks its `targets` and hands out `duties`. Then each unit
//! weighs its best volley (`fighting`) against its best move (`aims`), and does the better.

mod aims;
mod charge_odds;

mod errands;
mod fighting;
mod landmarks;
mod marching;
mod nerve;
mod targets;

use self::aims::Aim;
use self::charge_odds::ChargeOdds;

use self::landmarks::Landmarks;
use self::nerve::Nerve;
use self::targets::Targets;
use super::knobs::{Doctrine, Style};
use super::spending::{Quartermaster, expected_hits};
use super::{Errand, Strategy};
use crate::open_table::UnitId;
use crate::open_table::tactics::Duties;
use crate::systems::staff_points::actions::Orders;
use crate::systems::staff_points::game::Army;
use crate::systems::staff_points::view::View;
use sandtable_ground::Slots;

#[derive(Clone, Debug)]
pub struct Regular {
    doctrine: Doctrine,
    styles: Slots<Style>,
    landmarks: Landmarks,
    charge_odds: ChargeOdds,
    targets: Targets,
    duties: Duties,
    /// What the look-ahead has told each unit to do, which comes before all else.
    errands: Slots<Option<Errand>>,
    /// The side is retiring, and can still win by it.
    is_escaping: bool,
    /// When it last took stock: the turn, and how many setbacks each side had had.
    turn: u16,
    setbacks: [u32; 2],
}

impl Regular {
    pub fn new(army: &Army, strategy: &Strategy) -> Self {
        let (doctrine, styles) = (strategy.doctrine, strategy.slots(|&(_, style)| style));
        let landmarks = Landmarks::new(army);
        let keepers = (doctrine.keepers, landmarks.enemy_musketry);
        Self {
            doctrine,
            duties: Duties::new(&army.scenario, army.side, keepers, |unit| {
                styles[unit].advance_from
            }),
            styles,
            landmarks,
            charge_odds: ChargeOdds::new(army),
            targets: Targets::new(army, &doctrine),
            errands: Slots::default(),
            is_escaping: false,
            turn: 0,
            setbacks: [0; 2],
        }
    }

    /// Starts afresh, but for what `original` remembers of its units' orders.
    pub fn take_over(&mut self, original: Option<&Self>) {
        self.turn = 0;
        self.duties.take_over(original.map(|original| &original.duties));
    }

    pub fn send(&mut self, unit: UnitId, errand: Option<Errand>) {
        self.errands[unit] = errand;
        self.duties.send(
            unit,
            match errand {
                Some(Errand::Seize(objective) | Errand::Approach(objective)) => Some(objective),
                _ => None,
            },
        );
        // Its plans must be made again.
        self.turn = 0;
    }

    /// Plans last until the turn ends, or a unit falls back or is removed.
    #[inline(always)]
    fn take_stock(&mut self, view: View<'_>, quartermaster: &Quartermaster) {
        if self.turn == 0 && view.scenario.is_generated() {
            self.landmarks.survey(&view, view.field().layout());
        }
        let is_new_turn = std::mem::replace(&mut self.turn, view.turn()) != view.turn();
        let mut has_news = |side| {
            std::mem::replace(&mut self.setbacks[side], view.setbacks(side)) != view.setbacks(side)
                || is_new_turn
        };
        let (of_friends, of_enemies) = (has_news(view.side), has_news(view.side.enemy()));
        // In the last turn, who stands on which objective is too important to go by memory.
        if of_enemies || view.turn() == view.scenario.turns {
            self.targets.revise(view, &self.doctrine, is_new_turn);
        }
        self.targets.note_all(view);
        if of_friends {
            let is_steady =
                |unit| Nerve::of(view, &self.styles[unit], quartermaster, unit) == Nerve::Steady;
            self.duties.revise(view.board(), is_steady);
            self.is_escaping = view.board().can_escape(view.side);
        }
    }

    #[inline(always)]
    pub fn command(&mut self, orders: &mut impl Orders, quartermaster: &Quartermaster) {
        self.take_stock(orders.view(), quartermaster);
        while let Some(unit) = quartermaster.next_unit(orders) {
            if let Some(errand) = self.errands[unit] {
                self.run_errand(orders, quartermaster, unit, errand);
                self.targets.note_all(orders.view());
                continue;
            }
            let nerve = if self.is_escaping {
                Nerve::Doomed
            } else {
                Nerve::of(orders.view(), &self.styles[unit], quartermaster, unit)
            };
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
        quartermaster.may_buy_actions(orders, unit)
            && !self.try_charge(orders, quartermaster, unit, nerve)
            && has_an_action
    }

    /// Fires until something changes, or moves once. Returns whether to take a fresh look.
    #[inline(always)]
    fn act(
        &mut self,
        orders: &mut impl Orders,
        quartermaster: &Quartermaster,
        unit: UnitId,
        nerve: Nerve,
    ) -> bool {
        let target = self.best_target(orders, unit);
        let mut aim = self.aim(orders.view(), unit, nerve, target.is_some(), orders.used());

        if let Some(target) = target {
            let bounty = self.targets.bounty(orders.view(), target);
            let outweighs_a_volley = |aim: &mut Aim| {
                aim.worth > bounty.for_plain(expected_hits(orders.view(), unit, target))
            };
            if let Some(aim) = aim.take_if(outweighs_a_volley)
                && self.pursue(orders, quartermaster, unit, aim)
            {
                return true;
            }
            while quartermaster.fire(orders, unit, target, bounty) {
                let view = orders.view();
                self.targets.note(view, target);
                if !view.field().is_on_table(target) || self.targets.bounty(view, target) != bounty
                {
                    return true;
                }
                if !self.has_more_to_do(orders, quartermaster, unit, nerve) {
                    return false;
                }
            }
        }
        match aim {
            Some(aim) if self.pursue(orders, quartermaster, unit, aim) => true,
            _ if orders.view().status(unit).limbered => {
                self.unlimber(orders, quartermaster, unit, nerve)
            }
            _ => {
                orders.used() < orders.view().rules.free_actions
                    && self.try_charge(orders, quartermaster, unit, nerve)
            }
        }
    }
}
