//! How many pips to buy off, and how many boosts to buy.

use super::SpendingName::{BoostOnly, BuyoffOnly, MoraleBoost, PipBuyoff};
use super::ideas::Care;
use super::spending::{Habits, Quartermaster};
use crate::dice::D100;
use crate::open_table::UnitId;
use crate::systems::staff_points::morale::Occasion;
use crate::systems::staff_points::rules::{Pips, Pool, Tested};
use crate::systems::staff_points::view::View;

/// Points that have no better use raise a unit this many pips' worth of cards above a sure pass.
const PIPS_IN_HAND: f32 = 4.0;

impl Quartermaster {
    #[inline]
    pub fn mends_after_resupply(&self, view: View<'_>, unit: UnitId) -> bool {
        let has_a_use = || buys_off_early(view) || self.can_spare_boosts(view, unit, 1);
        // Brigades that share a pool may stop hoarding at different turns.
        let may_judge = view.rules.supply.pool == Pool::Army || self.is_judging(view, unit);
        may_judge && view.tests_left() > 0 && (self.has_champions || has_a_use())
    }

    #[inline]
    pub fn buy_offs(&self, view: View<'_>, unit: UnitId, occasion: Occasion) -> i32 {
        let (morale, is_early) = (&view.rules.morale, occasion == Occasion::Resupply);
        let (thrift, pips) = (&self.habits[unit].thrift, view.sheet(unit).pips);
        match self.policy {
            BuyoffOnly if !is_early => pips.checked_div(morale.buyoff).unwrap_or(0),
            MoraleBoost => 0,
            _ if !self.is_judging(view, unit)
                || morale.buyoff == 0
                || view.purse(unit) < view.rules.costs.pip_buyoff.into()
                || pips < thrift.buy_off_from
                || thrift.buy_off <= 0.0 =>
            {
                0
            }
            _ if is_early && !buys_off_early(view) => 0,
            _ => match self.care(unit, occasion) {
                Some(Care::Nothing) => 0,
                Some(Care::Everything) => morale.buy_offs_to_clear(pips),
                None => self.judge_buy_offs(view, unit, occasion),
            },
        }
    }

    #[inline]
    pub fn boosts(&self, view: View<'_>, unit: UnitId, level: i32, occasion: Occasion) -> i32 {
        let (morale, is_early) = (&view.rules.morale, occasion == Occasion::Resupply);
        match self.policy {
            BoostOnly if !is_early => morale.boosts_to_gain(view.profiles[unit].level - level),
            _ if !self.is_judging(view, unit)
                || !self.ever_boosts(unit)
                || view.purse(unit) < view.rules.costs.morale_boost.into() =>
            {
                0
            }
            _ if is_early => match self.habits[unit].champion {
                0 => self.spare_boosts(view, unit, level),
                champion => morale.boosts_to_gain(champion - level),
            },
            _ => match self.care(unit, occasion) {
                Some(Care::Nothing) => 0,
                Some(Care::Everything) => {
                    morale.boosts_to_gain(self.habits[unit].thrift.boost_below - level)
                }
                None => self.judge_boosts(view, unit, level, occasion),
            },
        }
    }

    #[inline]
    fn care(&self, unit: UnitId, occasion: Occasion) -> Option<Care> {
        self.habits[unit].care.filter(|_| occasion == Occasion::Test)
    }

    #[inline]
    fn ever_boosts(&self, unit: UnitId) -> bool {
        self.policy != PipBuyoff && self.habits[unit].thrift.boost > 0.0
    }

    fn judge_buy_offs(&self, view: View<'_>, unit: UnitId, occasion: Occasion) -> i32 {
        let (morale, costs, sheet) = (&view.rules.morale, &view.rules.costs, view.sheet(unit));
        let (price, purse, mean_card) =
            (costs.pip_buyoff as f32, view.purse(unit) as f32, view.lore.mean_card);
        let tests = self.tests_ahead(view, unit, occasion, 1.0);
        let thrift = &self.habits[unit].thrift;
        // Under `haunt` a pip lowers the level afresh at every test, so its harm piles up.
        let levels_a_pip =
            mean_card * if morale.pips == Pips::Haunt { (tests + 1.0) / 2.0 } else { 1.0 };
        let level_worth = self.level_worth(view, unit, occasion);
        let lasting_worth = level_worth
            * tests
            * self.urgency(view, unit, sheet.level as f32 - mean_card * sheet.pips as f32);
        let worth = |pips: i32| thrift.buy_off * lasting_worth * levels_a_pip * pips as f32;

        let mut asked = price * self.bar(view, unit, purse - price, self.plenty(view, unit));
        if self.ever_boosts(unit)
            && morale.cap.is_none_or(|cap| sheet.level < cap)
            && morale.boost > 0
        {
            // Nor is it bought if the same points would do more as boosts.
            if costs.morale_boost == 0 && price > 0.0 {
                return 0;
            }
            asked = asked.max(
                thrift.boost * lasting_worth * morale.boost as f32 * price
                    / costs.morale_boost.max(1) as f32,
            );
        }

        let clearing_ends_tests = morale.tested == Tested::Pips && morale.pips != Pips::Once;
        let tests_spared =
            f32::from(clearing_ends_tests && tests >= 2.0) + f32::from(morale.clearing_excuses);
        let worth_of_clearing = thrift.buy_off
            * tests_spared
            * level_worth
            * (D100 - sheet.level).clamp(0, D100) as f32;

        let (whole_lots, odd_pips) = (sheet.pips / morale.buyoff, sheet.pips % morale.buyoff);
        let all = whole_lots + i32::from(odd_pips > 0);
        let last_lot = if odd_pips > 0 { odd_pips } else { morale.buyoff };
        if price * all as f32 <= purse
            && worth(last_lot) + worth_of_clearing >= asked
            && worth(sheet.pips) + worth_of_clearing >= asked * all as f32
        {
            all
        } else if worth(morale.buyoff) >= asked {
            whole_lots
        } else if self.ever_boosts(unit) {
            0
        } else {
            // A player who never boosts has only this way to stave off a rout.
            let bearable = (sheet.level - morale.rout_at - 1) as f32 / mean_card;
            if bearable >= 0.0 {
                morale.buy_offs_to_clear(sheet.pips.saturating_sub(bearable as i32))
            } else {
                0
            }
        }
    }

    fn judge_boosts(&self, view: View<'_>, unit: UnitId, level: i32, occasion: Occasion) -> i32 {
        let (morale, price, purse) =
            (&view.rules.morale, view.rules.costs.morale_boost as f32, view.purse(unit) as f32);
        let Habits { thrift, kept_for_a_pip, .. } = &self.habits[unit];
        let to_stave_off_rout = if level < thrift.boost_below {
            morale.boosts_to_gain((morale.rout_at + 1).min(D100) - level)
        } else {
            0
        };
        if price * to_stave_off_rout as f32 > purse {
            return 0;
        }

        // Units further down the brigade's list have yet to test on this card.
        let account = view.profiles[unit].account();
        let is_waiting = |&other: &UnitId| {
            view.profiles[other].account() == account && view.field().is_on_table(other)
        };
        let pips_waiting: i32 = (unit + 1..view.friends.end)
            .filter(is_waiting)
            .map(|other| view.sheet(other).pips)
            .sum();
        let (kept_back, plenty) = (kept_for_a_pip * pips_waiting as f32, self.plenty(view, unit));

        let tests = self.tests_ahead(
            view,
            unit,
            occasion,
            if view.sheet(unit).pips > 0 { 1.0 } else { thrift.retests },
        );
        let worth =
            thrift.boost * morale.boost as f32 * self.level_worth(view, unit, occasion) * tests;
        let is_worth_it = |&bought: &i32| {
            let (left, level) =
                (purse - price * (bought + 1) as f32, level + bought * morale.boost);
            level < thrift.boost_below
                && left >= 0.0
                && worth * self.urgency(view, unit, level as f32)
                    >= price * self.bar(view, unit, left - kept_back, plenty)
        };
        to_stave_off_rout
            + (to_stave_off_rout..to_stave_off_rout + D100).take_while(is_worth_it).count() as i32
    }

    /// After a resupply, points that could never all be spent go to the units that must stand their
    /// ground.
    fn spare_boosts(&self, view: View<'_>, unit: UnitId, level: i32) -> i32 {
        if view.unit(unit).order.is_none() && !view.is_on_an_objective(unit) {
            return 0;
        }
        let exuberant = D100 + (PIPS_IN_HAND * view.lore.mean_card) as i32;
        let wanted = view.rules.morale.boosts_to_gain(exuberant - level).min(D100);
        (1..=wanted).take_while(|&boosts| self.can_spare_boosts(view, unit, boosts)).count() as i32
    }

    #[inline]
    fn can_spare_boosts(&self, view: View<'_>, unit: UnitId, boosts: i32) -> bool {
        let left = view.purse(unit) as f32 - view.rules.costs.morale_boost as f32 * boosts as f32;
        let low_enough = self.habits[unit].thrift.spare_bar * view.lore.going_rate;
        left >= 0.0 && self.bar(view, unit, left, self.plenty(view, unit)) <= low_enough
    }

    /// The tests that a purchase now would help with, if the unit takes this `share` of the later
    /// ones.
    #[inline]
    fn tests_ahead(&self, view: View<'_>, unit: UnitId, occasion: Occasion, share: f32) -> f32 {
        let later = (view.tests_left() as f32).min(self.habits[unit].thrift.horizon - 1.0);
        share * later + f32::from(occasion != Occasion::Resupply)
    }

    /// The hits that one point of level is worth at one test.
    #[inline]
    fn level_worth(&self, view: View<'_>, unit: UnitId, occasion: Occasion) -> f32 {
        let thrift = &self.habits[unit].thrift;
        let stakes = match occasion {
            Occasion::Melee => thrift.last_stand,
            _ if !view.is_on_an_objective(unit) => 1.0,
            _ if view.turn() == view.scenario.turns => thrift.last_stand,
            _ => thrift.garrison,
        };
        stakes * thrift.failure * view.lore.action / D100 as f32
    }

    /// 1 for a unit that is sure to pass, rising as it nears a rout.
    #[inline]
    fn urgency(&self, view: View<'_>, unit: UnitId, level: f32) -> f32 {
        let margin = (level - view.rules.morale.rout_at.max(0) as f32) / D100 as f32;
        1.0 + self.habits[unit].thrift.danger * (1.0 - margin).clamp(0.0, 1.0)
    }
}

/// Waiting for the test costs nothing, unless a cap would take the points or clearing now dodges
/// it.
fn buys_off_early(view: View<'_>) -> bool {
    view.rules.supply.cap.is_some() || !view.rules.morale.cleared_still_tests
}
