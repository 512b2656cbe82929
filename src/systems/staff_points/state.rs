//! Everything that changes during a battle.

use super::game::Variant;
use super::sequence::Card;

use crate::open_table::{Board, Field, UnitId};
use sandtable_ground::Slots;

#[derive(Clone, Debug)]
pub struct State {
    pub field: Field,
    pub troops: Slots<Troops>,
    /// Hidden from the enemy.
    pub sheets: Slots<Sheet>,
    /// Staff points by account. Hidden from the enemy.
    pub purses: Slots<i64>,
    /// What each account has spent on moves, volleys and charges, which the enemy has seen.
    pub spent_openly: Slots<i64>,
    /// This turn's cards. The order of those not yet turned is hidden from both sides.
    pub deck: Vec<Card>,
    pub cards_turned: usize,
    pub is_mid_turn: bool,
    /// How many of each kind of card are still to be turned in the whole battle.
    pub cards_to_come: [i32; Card::KINDS],
    /// Cards turned since the battle began.
    pub clock: u32,
}

/// What anyone at the table can see of a unit, or remember having done to it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Troops {
    pub figures: i32,
    /// Every hit comes from an open roll, so the side that scored them can keep count.
    pub hits: i32,
    /// Those that it had taken when its morale card was last turned.
    pub old_hits: i32,
    pub failures: u16,
    /// Tries at pass-through fire on this card.
    pub reactions: u8,
}

/// A unit's record sheet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(16))]
pub struct Sheet {
    pub pips: i32,
    pub level: i32,
    pub hit_since_test: bool,
    /// Its pips were all bought off after a resupply, and it has not tested since.
    pub cleared_since_test: bool,
    pub awaits_rally: bool,
}

impl State {
    pub fn new(game: &Variant) -> Self {
        Self {
            field: Field::new(&game.scenario),
            troops: Slots::default(),
            sheets: Slots::default(),
            purses: Slots::default(),
            deck: game.deck.clone(),
            cards_turned: 0,
            is_mid_turn: false,
            spent_openly: Slots::default(),
            cards_to_come: [0; Card::KINDS],
            clock: 0,
        }
    }

    /// All but the field.
    pub fn reset(&mut self, game: &Variant) {
        for unit in &game.scenario.units {
            let profile = game.profile(unit.id);
            self.troops[unit.id] = Troops { figures: profile.figures, ..Troops::default() };
            self.sheets[unit.id] = Sheet { level: profile.level, ..Sheet::default() };
        }
        self.purses[0..game.accounts.len()].fill(0);
        self.spent_openly[0..game.accounts.len()].fill(0);
        for brigade in &game.brigades {
            self.purses[brigade.account] += i64::from(game.rules(brigade.side).supply.opening);
        }
        (self.cards_turned, self.is_mid_turn, self.clock) = (0, false, 0);
        self.cards_to_come = [0; Card::KINDS];
        game.deck
            .iter()
            .for_each(|card| self.cards_to_come[card.kind()] += i32::from(game.scenario.turns));
    }

    /// As `clone_from`, but without allocating.
    pub fn copy_from(&mut self, other: &Self) {
        self.field.copy_from(&other.field);
        self.deck.clone_from(&other.deck);

        let Self {
            field: _,
            deck: _,

            troops,
            sheets,
            purses,
            spent_openly,
            cards_turned,
            is_mid_turn,
            cards_to_come,
            clock,
        } = other;
        let units = self.field.units();
        self.troops.copy_from(troops, units);
        self.sheets.copy_from(sheets, units);
        self.purses.copy_from(purses, units);
        self.spent_openly.copy_from(spent_openly, units);
        (self.cards_turned, self.is_mid_turn) = (*cards_turned, *is_mid_turn);
        (self.cards_to_come, self.clock) = (*cards_to_come, *clock);
    }

    #[inline(always)]
    pub fn next_card(&self) -> Option<Card> {
        self.deck
            .get(self.cards_turned)
            .copied()
            .filter(|_| self.is_mid_turn && !self.field.is_cut_short)
    }

    #[inline(always)]
    pub fn board<'a>(&'a self, game: &'a Variant) -> Board<'a> {
        Board { scenario: &game.scenario, field: &self.field }
    }

    /// A unit's record sheet, as a replay shows it.
    pub fn entries(&self, unit: UnitId) -> [(&'static str, i32); 4] {
        let (troops, sheet) = (self.troops[unit], self.sheets[unit]);
        [
            ("figures", troops.figures),
            ("hits", troops.hits),
            ("pips", sheet.pips),
            ("level", sheet.level),
        ]
    }
}
