//! Everything that changes during a battle.

use super::game::Variant;
use crate::engine::Side;
use crate::open_table::{Board, BrigadeId, Field};
use sandtable_ground::{Rect, Slots};

#[derive(Clone, Debug)]
pub struct State {
    pub field: Field,
    /// The EP that each brigadier was graded at. Hidden from the enemy.
    pub grades: Slots<i32>,
    /// What is left of each side's reserve. Hidden from the enemy.
    pub reserves: [i32; 2],
    /// For each brigade.
    pub records: Slots<Record>,
    pub trays: Slots<Tray>,
    /// For each unit.
    pub hands: Slots<Hand>,
    /// Ground whose card was a blank.
    pub blanks: Vec<Rect>,
    pub first: Side,
    /// Whose half-bound it is, or was.
    pub active: Side,
    /// The active side has rolled its dice, and not yet used them.
    pub has_rolled: bool,
    pub is_mid_turn: bool,
}

/// What has been done to a brigade, all by open rolls.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(16))]
pub struct Record {
    /// EP.
    pub lost: i32,
    /// Markers that wait for the end of the half-bound.
    pub big: i32,
    pub little: i32,
    pub is_broken: bool,
}

/// The dice that a brigade has yet to give out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tray {
    pub moves: i32,
    pub fires: i32,
}

/// One unit's part in a phase.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(16))]
pub struct Hand {
    pub pips: i32,
    pub moves: i32,
    pub volleys: i32,
    /// Volleys that have hit it.
    pub hits: i32,
}

impl State {
    pub fn new(game: &Variant) -> Self {
        Self {
            field: Field::new(&game.scenario),
            grades: Slots::default(),
            reserves: [0; 2],
            records: Slots::default(),
            trays: Slots::default(),
            hands: Slots::default(),
            blanks: Vec::with_capacity(
                game.scenario.brigades.len() * usize::from(game.scenario.turns),
            ),
            first: Side::First,
            active: Side::First,
            has_rolled: false,
            is_mid_turn: false,
        }
    }

    /// As `clone_from`, but without allocating.
    pub fn copy_from(&mut self, other: &Self) {
        let Self {
            field,
            grades,
            reserves,
            records,
            trays,
            hands,
            blanks,
            first,
            active,
            has_rolled,
            is_mid_turn,
        } = other;
        self.field.copy_from(field);
        self.grades.copy_from(grades, field.units());
        self.records.copy_from(records, field.units());
        self.trays.copy_from(trays, field.units());
        self.hands.copy_from(hands, field.units());
        self.blanks.clone_from(blanks);
        (self.reserves, self.first, self.active) = (*reserves, *first, *active);
        (self.has_rolled, self.is_mid_turn) = (*has_rolled, *is_mid_turn);
    }

    #[inline(always)]
    pub fn board<'a>(&'a self, game: &'a Variant) -> Board<'a> {
        Board { scenario: &game.scenario, field: &self.field }
    }

    /// A brigadier's EP.
    #[inline(always)]
    pub fn efficiency(&self, brigade: BrigadeId) -> i32 {
        self.grades[brigade] - self.records[brigade].lost
    }
}
