//! The morale card, and the buying off and boosting that go with it.

use super::battle::Battle;
use super::events::Event;
use super::players::Commander;
use super::rules::{Morale, Pips, Purchase, Tested};
use super::state::Sheet;
use super::view::View;
use crate::dice::{D100, Dice, MOST_CARDS, Purpose, Roll};
use crate::engine::{Loss, Observer, Side};
use crate::open_table::Unit;

/// Levels have no limit in the rules. This one only keeps the arithmetic from overflowing.
const FURTHEST_LEVEL: i32 = 500_000_000;

/// When a commander is asked whether to buy off or boost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Occasion {
    Test,
    Melee,
    Resupply,
}

impl Morale {
    /// Whether a unit with this sheet would test if the morale card came now.
    #[inline]
    pub fn calls_for_test(&self, sheet: &Sheet) -> bool {
        match self.tested {
            Tested::Pips => sheet.pips > 0 || sheet.cleared_since_test,
            Tested::Hit => sheet.hit_since_test,
            Tested::All => true,
        }
    }

    /// How many whole decks so many pips draw, and how many cards from one more.
    #[inline]
    pub fn decks_and_cards(&self, pips: i32) -> (i32, usize) {
        let size = self.deck.cards().len() as i32;
        let cards = if self.new_deck { pips } else { pips.min(size) };
        if cards < size { (0, cards as usize) } else { (cards / size, (cards % size) as usize) }
    }

    /// The buy-offs that would clear `pips`, or as many of them as can be cleared.
    #[inline]
    pub fn buy_offs_to_clear(&self, pips: i32) -> i32 {
        if self.odd_pips {
            purchases_to_cover(pips, self.buyoff)
        } else {
            pips.checked_div(self.buyoff).unwrap_or(0)
        }
    }

    /// The boosts that would raise a level by `shortfall` or more.
    #[inline]
    pub fn boosts_to_gain(&self, shortfall: i32) -> i32 {
        purchases_to_cover(shortfall, self.boost)
    }
}

/// A purchase that does nothing is never made.
#[inline]
fn purchases_to_cover(amount: i32, each: i32) -> i32 {
    if amount <= 0 || each == 0 { 0 } else { (amount - 1) / each + 1 }
}

fn shifted(level: i32, by: i64) -> i32 {
    (i64::from(level) + by).clamp((-FURTHEST_LEVEL).into(), FURTHEST_LEVEL.into()) as i32
}

impl<D: Dice, O: Observer> Battle<'_, D, O> {
    #[inline(never)]
    pub fn test_morale(&mut self, side: Side, player: &mut impl Commander) {
        let (game, rules) = (self.game, self.game.rules(side));
        for unit in &game.scenario.units[game.scenario.army(side)] {
            let troops = &mut self.state.troops[unit.id];
            troops.old_hits = troops.hits;
            let held_by_melee =
                self.state.field.status[unit.id].in_contact && !rules.melee.tests_in_contact;
            if self.state.field.is_on_table(unit.id)
                && rules.morale.calls_for_test(&self.state.sheets[unit.id])
                && !held_by_melee
            {
                self.take_test(unit, player);
            }
        }
    }

    fn take_test(&mut self, unit: &Unit, player: &mut impl Commander) {
        let rules = &self.game.rules(unit.side).morale;
        let sheet = &mut self.state.sheets[unit.id];
        let pips = sheet.pips;
        (sheet.hit_since_test, sheet.cleared_since_test) = (false, false);

        // 1. The commander may buy off pips.
        let cleared = self.buy_off(unit, Occasion::Test, player);
        if cleared && rules.clearing_excuses {
            return self.announce(Event::Excused { unit });
        }

        // 2. Draw a card for each pip, and take the total from the level.
        let level = self.draw_for_pips(unit);

        // 3. The commander may boost.
        let level = self.boost(unit, level, Occasion::Test, player);

        // 4. Roll: equal or under passes.
        let roll = self.dice.for_unit(Purpose::Morale, unit.side.into(), unit.id).roll(D100);
        let passed = roll <= level;
        self.announce(Event::Test {
            unit,
            pips,
            hits: self.state.troops[unit.id].hits,
            level,
            roll,
            passed,
        });
        if passed {
            return;
        }
        if level <= rules.rout_at {
            return self.umpire().remove(unit, Loss::Routed);
        }
        self.state.troops[unit.id].failures += 1;
        let sheet = &mut self.state.sheets[unit.id];
        sheet.pips += rules.failure_pips;
        sheet.level = shifted(sheet.level, (-rules.failure_loss).into());
        sheet.awaits_rally = rules.needs_rally;
        let Sheet { pips, level, awaits_rally, .. } = *sheet;
        self.announce(Event::Shaken { unit, pips, level, awaits_rally });
        self.umpire().fall_back(unit, rules.fall_back);
    }

    /// Steps 1 to 3 with no roll. Returns the level that the unit fights at.
    pub fn steel_for_melee(&mut self, unit: &Unit, player: &mut impl Commander) -> i32 {
        self.buy_off(unit, Occasion::Melee, player);
        let level = self.draw_for_pips(unit);
        self.boost(unit, level, Occasion::Melee, player)
    }

    pub fn mend_after_resupply(&mut self, unit: &Unit, player: &mut impl Commander) {
        if self.buy_off(unit, Occasion::Resupply, player) {
            let still_tests = self.game.rules(unit.side).morale.cleared_still_tests;
            let sheet = &mut self.state.sheets[unit.id];
            sheet.cleared_since_test = still_tests;
            sheet.hit_since_test &= still_tests;
        }
        self.boost(unit, self.state.sheets[unit.id].level, Occasion::Resupply, player);
    }

    /// Returns whether this cleared the unit's last pip.
    #[inline]
    fn buy_off(&mut self, unit: &Unit, occasion: Occasion, player: &mut impl Commander) -> bool {
        let (rules, from) = (&self.game.rules(unit.side).morale, self.state.sheets[unit.id].pips);
        if from == 0 {
            return false;
        }
        let wanted = player.buy_offs(self.view(unit.side), unit.id, occasion);
        let bought = if wanted > 0 {
            self.buy(unit, Purchase::PipBuyoff, wanted.min(rules.buy_offs_to_clear(from)))
        } else {
            0
        };
        let to = (from - bought * rules.buyoff).max(0);
        if bought > 0 {
            self.state.sheets[unit.id].pips = to;
            self.announce(Event::BuyOff { unit, from, to });
        }
        if self.observer.hears_wants()
            && occasion != Occasion::Resupply
            && rules.buy_offs_to_clear(to) > 0
        {
            self.sound_out(unit, Purchase::PipBuyoff, 1, |view| {
                player.buy_offs(view, unit.id, occasion)
            });
        }
        to == 0
    }

    /// If the brigade cannot pay for so many of a purchase, asks whether the player would buy any
    /// if it held just enough.
    #[inline(always)]
    fn sound_out(
        &mut self,
        unit: &Unit,
        purchase: Purchase,
        count: i32,
        wanted: impl FnOnce(View<'_>) -> i32,
    ) {
        let account = self.game.profile(unit.id).account();
        let price = self.game.rules(unit.side).costs.of(purchase) * i64::from(count);
        let held = self.state.purses[account];
        if held < price {
            self.state.purses[account] = price;
            let is_wanted = wanted(self.view(unit.side)) > 0;
            self.state.purses[account] = held;
            if is_wanted {
                self.go_without(unit, purchase);
            }
        }
    }

    /// Returns the level after the cards, which under `redraw` is not the level on the sheet.
    #[inline]
    fn draw_for_pips(&mut self, unit: &Unit) -> i32 {
        let rules = &self.game.rules(unit.side).morale;
        let sheet = &mut self.state.sheets[unit.id];
        let Sheet { pips, level: from, .. } = *sheet;
        if pips == 0 {
            return from;
        }
        let (whole_decks, count) = rules.decks_and_cards(pips);
        let mut hand = [0; MOST_CARDS];
        let cards = &*rules.deck.draw(
            count,
            self.dice.for_unit(Purpose::MoraleCards, unit.side.into(), unit.id),
            &mut hand,
        );
        let total = i64::from(whole_decks) * i64::from(rules.deck.total())
            + cards.iter().copied().map(i64::from).sum::<i64>();
        let to = shifted(from, -total);
        match rules.pips {
            Pips::Haunt => sheet.level = to,
            Pips::Once => (sheet.level, sheet.pips) = (to, 0),
            Pips::Redraw => {}
        }
        self.announce(Event::PipCards {
            unit,
            pips,
            whole_decks,
            cards,
            total,
            from,
            to,
            reading: rules.pips,
        });
        to
    }

    /// Returns `level` with the boosts added. They go on the sheet too, as far as any cap.
    #[inline]
    fn boost(
        &mut self,
        unit: &Unit,
        level: i32,
        occasion: Occasion,
        player: &mut impl Commander,
    ) -> i32 {
        let (rules, on_sheet) =
            (&self.game.rules(unit.side).morale, self.state.sheets[unit.id].level);
        let headroom = rules.cap.unwrap_or(FURTHEST_LEVEL) - on_sheet;
        let wanted = player.boosts(self.view(unit.side), unit.id, level, occasion);
        let bought = if wanted > 0 {
            self.buy(unit, Purchase::MoraleBoost, wanted.min(rules.boosts_to_gain(headroom)))
        } else {
            0
        };
        let gain = if bought > 0 { (bought * rules.boost).min(headroom) } else { 0 };
        if bought > 0 {
            self.state.sheets[unit.id].level += gain;
            self.announce(Event::Boost { unit, from: level, to: level + gain });
        }
        let level = level + gain;
        if self.observer.hears_wants()
            && occasion != Occasion::Resupply
            && gain < headroom
            && rules.boost > 0
        {
            // Fewer boosts than would stave off a rout are of no use to anyone.
            let count = rules.boosts_to_gain((rules.rout_at + 1).min(D100) - level).max(1);
            self.sound_out(unit, Purchase::MoraleBoost, count, |view| {
                player.boosts(view, unit.id, level, occasion)
            });
        }
        level
    }
}
