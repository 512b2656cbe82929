//! How many pips to buy off, and how many boosts to buy.

use super::SpendingName;
use super::spending::Quartermaster;
use crate::dice::D100;
use crate::open_table::UnitId;
use crate::systems::staff_points::morale::Occasion;
use crate::systems::staff_points::rules::{Pips, Tested};
use crate::systems::staff_points::view::View;

/// Points that have no better use raise a unit this many pips' worth of cards above a sure pass.
const PIPS_IN_HAND: f32 = 4.0;

impl Quartermaster {
    #[inline]
    pub fn buy_offs(&mut self, view: &View<'_>, unit: UnitId, occasion: Occasion) -> i32 {
        match (self.policy, occasion) {
            (
                SpendingName::None
                | SpendingName::BoostOnly
                | SpendingName::RapidOnly
                | SpendingName::MoraleBoost,
                _,
            ) => 0,
            (SpendingName::BuyoffOnly, Occasion::Resupply) => 0,
            (SpendingName::BuyoffOnly, _) => {
                view.sheet(unit).pips.checked_div(view.rules().morale.buyoff).unwrap_or(0)
            }
            // Waiting for the test costs nothing, unless a cap would take the points or clearing now dodges it.
            (_, Occasion::Resupply)
                if view.rules().supply.cap.is_none() && view.rules().morale.cleared_still_tests =>
            {
                0
            }
            _ => self.judge_buy_offs(view, unit, occasion),
        }
    }

    #[inline]
    pub fn boosts(&mut self, view: &View<'_>, unit: UnitId, level: i32, occasion: Occasion) -> i32 {
        match (self.policy, occasion) {
            (
                SpendingName::None
                | SpendingName::BuyoffOnly
                | SpendingName::RapidOnly
                | SpendingName::PipBuyoff,
                _,
            ) => 0,
            (SpendingName::BoostOnly, Occasion::Resupply) => 0,
            (SpendingName::BoostOnly, _) => {
                view.rules().morale.boosts_to_gain(view.game.profiles[unit].level - level)
            }
            _ if view.purse(unit) < i64::from(view.rules().costs.morale_boost) => 0,
            (_, Occasion::Resupply) => self.spare_boosts(view, unit, level),
            _ => self.judge_boosts(view, unit, level, occasion),
        }
    }

    fn judge_buy_offs(&mut self, view: &View<'_>, unit: UnitId, occasion: Occasion) -> i32 {
        let (rules, sheet, purse) = (view.rules(), view.sheet(unit), view.purse(unit));
        let (morale, price) = (&rules.morale, rules.costs.pip_buyoff as f32);
        self.look_ahead(view);
        if self.prospects.is_hoarding || morale.buyoff == 0 || (purse as f32) < price {
            return 0;
        }
        let mean_card = view.game.lore[view.side].mean_card;
        let outlook = sheet.level as f32 - mean_card * sheet.pips as f32;
        let tests = self.tests_ahead(occasion);
        // Under `haunt` a pip lowers the level afresh at every test, so its harm piles up.
        let piling_up = if morale.pips == Pips::Haunt { (tests + 1.0) / 2.0 } else { 1.0 };
        let levels_a_pip = mean_card * piling_up;

        let level_worth =
            self.level_worth(view, unit, occasion) * self.urgency(view, outlook) * tests;
        let mut asked = price * self.bar(view, unit, purse as f32 - price);
        if self.policy != SpendingName::PipBuyoff && morale.cap.is_none_or(|cap| sheet.level < cap)
        {
            // Nor is it bought if the same points would do more as boosts.
            asked = asked.max(
                level_worth * morale.boost as f32 * price
                    / (rules.costs.morale_boost as f32).max(f32::MIN_POSITIVE.sqrt()),
            );
        }

        let (whole_lots, odd_pips) = (sheet.pips / morale.buyoff, sheet.pips % morale.buyoff);
        let clearing_ends_tests = morale.tested == Tested::Pips && morale.pips != Pips::Once;
        let tests_spared = if clearing_ends_tests { (tests - 1.0).clamp(0.0, 1.0) } else { 0.0 }
            + f32::from(morale.clearing_excuses);
        let worth_of_clearing = tests_spared
            * self.level_worth(view, unit, occasion)
            * (D100 - sheet.level).clamp(0, D100) as f32;
        let worth = |pips: i32| level_worth * levels_a_pip * pips as f32;

        let all = morale.buy_offs_to_clear(sheet.pips);
        let can_clear = price * all as f32 <= purse as f32;
        if can_clear
            && worth(odd_pips) + worth_of_clearing >= asked
            && worth(sheet.pips) + worth_of_clearing >= asked * all as f32
        {
            all
        } else if worth(morale.buyoff) >= asked {
            whole_lots
        } else {
            self.buy_offs_against_rout(view, unit)
        }
    }

    /// A player who cannot boost has only this way to stave off a rout.
    fn buy_offs_against_rout(&self, view: &View<'_>, unit: UnitId) -> i32 {
        let (morale, sheet) = (&view.rules().morale, view.sheet(unit));
        let bearable =
            (sheet.level - morale.rout_at - 1) as f32 / view.game.lore[view.side].mean_card;
        if self.policy == SpendingName::PipBuyoff && bearable >= 0.0 {
            morale.buy_offs_to_clear(sheet.pips - bearable as i32)
        } else {
            0
        }
    }

    fn judge_boosts(
        &mut self,
        view: &View<'_>,
        unit: UnitId,
        level: i32,
        occasion: Occasion,
    ) -> i32 {
        let (morale, price, purse) =
            (&view.rules().morale, view.rules().costs.morale_boost as f32, view.purse(unit) as f32);
        self.look_ahead(view);
        if self.prospects.is_hoarding {
            return 0;
        }
        let to_stave_off_rout = morale.boosts_to_gain(morale.rout_at + 1 - level);
        if price * to_stave_off_rout as f32 > purse {
            return 0;
        }

        // Units further down the brigade's list have yet to test on this card.
        let account = view.game.profiles[unit].account;
        let waiting = (unit + 1..view.friends().end)
            .filter(|&other| view.game.profiles[other].account == account);
        let kept_back: f32 = waiting.map(|other| self.mending_bill(view, other)).sum();
        let worth = morale.boost as f32
            * self.level_worth(view, unit, occasion)
            * self.tests_ahead(occasion);
        let is_worth_it = |&bought: &i32| {
            let left = purse - price * (bought + 1) as f32;
            let urgency = self.urgency(view, (level + bought * morale.boost) as f32);
            left >= 0.0 && worth * urgency >= price * self.bar(view, unit, left - kept_back)
        };
        let to_be_sure = morale.boosts_to_gain(D100 - level).min(to_stave_off_rout + D100);
        to_stave_off_rout + (to_stave_off_rout..to_be_sure).take_while(is_worth_it).count() as i32
    }

    /// After a resupply, points that could never all be spent go to the units that must stand their ground.
    #[inline]
    fn spare_boosts(&mut self, view: &View<'_>, unit: UnitId, level: i32) -> i32 {
        self.look_ahead(view);
        let (price, purse) = (view.rules().costs.morale_boost as f32, view.purse(unit) as f32);
        let can_be_spared = |&bought: &i32| {
            self.bar(view, unit, purse - price * (bought + 1) as f32)
                <= self.thrift.spare_bar * view.game.lore[view.side].going_rate
        };
        if self.prospects.is_hoarding || self.prospects.morale_cards == 0 || !can_be_spared(&0) {
            return 0;
        }
        if view.unit(unit).order.is_none() && !holds_an_objective(view, unit) {
            return 0;
        }
        let exuberant = D100 + (PIPS_IN_HAND * view.game.lore[view.side].mean_card) as i32;
        (0..view.rules().morale.boosts_to_gain(exuberant - level).min(D100))
            .take_while(can_be_spared)
            .count() as i32
    }

    /// The tests that a purchase now would help with.
    fn tests_ahead(&self, occasion: Occasion) -> f32 {
        (self.prospects.morale_cards as f32 + f32::from(occasion != Occasion::Resupply))
            .min(self.thrift.horizon)
    }

    /// The hits that one point of level is worth at one test.
    #[inline]
    fn level_worth(&self, view: &View<'_>, unit: UnitId, occasion: Occasion) -> f32 {
        let is_last_stand = occasion == Occasion::Melee
            || (view.turn() == view.game.scenario.turns && holds_an_objective(view, unit));
        let stakes = if is_last_stand { self.thrift.last_stand } else { 1.0 };
        stakes * self.thrift.failure * view.game.lore[view.side].action / D100 as f32
    }

    /// 1 for a unit that is sure to pass, rising as it nears a rout.
    #[inline]
    fn urgency(&self, view: &View<'_>, level: f32) -> f32 {
        let margin = (level - view.rules().morale.rout_at.max(0) as f32) / D100 as f32;
        1.0 + self.thrift.danger * (1.0 - margin).clamp(0.0, 1.0)
    }
}

fn holds_an_objective(view: &View<'_>, unit: UnitId) -> bool {
    view.game
        .scenario
        .objectives
        .iter()
        .any(|objective| view.place(unit).is_within(objective.radius, objective.at))
}
