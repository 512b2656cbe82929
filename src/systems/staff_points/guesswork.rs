//! Fills in what one side cannot see, from what it has seen and its own dice.

use super::game::{Brigade, Variant};
use super::rules::Pips;
use super::sequence::Card;
use super::state::{Sheet, State};
use crate::dice::{D100, Roll};
use crate::engine::Side;

impl State {
    /// Replaces the order of the cards after the next, and the enemy's record sheets and staff
    /// points. Nothing of what they were affects what they become.
    pub fn guess_hidden(&mut self, game: &Variant, side: Side, dice: &mut impl Roll) {
        let undrawn = &mut self.deck[self.cards_turned + 1..];
        undrawn.sort_unstable_by_key(|card| card.kind());
        dice.draw(undrawn, undrawn.len());

        let pools = game.brigades.chunk_by(|a, b| a.account == b.account);
        for pool in pools.filter(|pool| pool[0].side != side) {
            let account = pool[0].account;
            let income: i64 =
                pool.iter().map(|brigade| self.guess_income(game, brigade, dice)).sum();
            let mut purse = (income - self.spent_openly[account]).max(0);
            self.guess_sheets(game, pool, &mut purse);
            let cap = game.rules(side.enemy()).supply.cap;
            self.purses[account] = cap.map_or(purse, |cap| purse.min(cap.into()));
        }
    }

    /// All the points that a brigade has had.
    fn guess_income(&self, game: &Variant, brigade: &Brigade, dice: &mut impl Roll) -> i64 {
        /// Older resupplies are taken to have gone as these did.
        const MOST_ROLLED: i64 = 8;

        let rules = &game.rules(brigade.side).supply;
        let units = rules.units_counted(brigade, &self.field);
        let in_all = game.shared_rules().sequence.resupply * i32::from(game.scenario.turns);
        let resupplies = i64::from(in_all - self.cards_to_come[Card::Resupply.kind()]);
        let rolled = resupplies.min(MOST_ROLLED);
        let roll = |_| rules.points(rules.table.look_up(dice.roll(D100)), units as i64);
        i64::from(rules.opening) + (0..rolled).map(roll).sum::<i64>() * resupplies / rolled.max(1)
    }

    /// The enemy is taken to have spent what it could on undoing its old pips, the same share of
    /// each unit's. Its new ones are all still there.
    fn guess_sheets(&mut self, game: &Variant, pool: &[Brigade], purse: &mut i64) {
        let army = &game.armies[pool[0].side];
        let (rules, morale, lore) = (&army.rules, &army.rules.morale, &army.lore);
        let units = || pool.iter().flat_map(|brigade| brigade.units.iter().copied());
        let old_pips = |unit: usize| {
            let troops = &self.troops[unit];
            let from_failures = i32::from(troops.failures) * morale.failure_pips;
            (troops.old_hits * rules.pips_per_hit + from_failures) as f32
        };
        let price = lore.mending_price * units().map(old_pips).sum::<f32>();
        let paid = if price.is_finite() { price.min(*purse as f32) } else { 0.0 };
        let unmended = if price == 0.0 {
            0.0
        } else if price.is_finite() {
            1.0 - paid / price
        } else {
            1.0
        };
        *purse -= paid as i64;

        for unit in units() {
            let (troops, left) = (self.troops[unit], unmended * old_pips(unit));
            let new_pips = (troops.hits - troops.old_hits) * rules.pips_per_hit;
            // A pip that haunts has been drawn for once or twice.
            let (pips_kept, draws) = match morale.pips {
                Pips::Haunt => (left, 1.5),
                Pips::Once => (0.0, 1.0),
                Pips::Redraw => (left, 0.0),
            };
            let level_lost = (draws * left * lore.mean_card) as i32
                + i32::from(troops.failures) * morale.failure_loss;
            self.sheets[unit] = Sheet {
                pips: new_pips + (pips_kept + 0.5) as i32,
                level: game.profile(unit).level.saturating_sub(level_lost).max(morale.rout_at + 1),
                hit_since_test: troops.hits > troops.old_hits,
                cleared_since_test: false,
                awaits_rally: false,
            };
        }
    }
}
