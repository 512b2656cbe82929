//! Everything that changes during a battle.

use super::game::Variant;
use super::sequence::Card;
use crate::engine::Side;
use crate::open_table::{Board, Field, UnitId};
use sandtable_ground::{Point, Slots};

#[derive(Clone, Debug)]
pub struct State {
    pub field: Field,
    pub troops: Slots<Troops>,
    /// Hidden from the enemy.
    pub sheets: Slots<Sheet>,
    /// For each brigade.
    pub leaders: Slots<Leader>,
    /// Each brigadier's BF. Hidden from the enemy, who sees only whether it has reached 0.
    pub factors: Slots<i32>,
    /// The cards that have not been turned, in no order: each is drawn as it is needed.
    pub deck: Vec<Card>,
    pub first: Side,
    /// The phase of the turn that comes next, from 0; none between turns.
    pub phase: Option<i32>,
    /// Goes up whenever a unit is taken up or moves, so that no shot is fired on an old measurement.
    pub clock: u32,
    /// Room in which to weigh up who is to test.
    pub wanted: Vec<(f32, UnitId)>,
}

/// What anyone at the table can see of a unit, or remember having done to it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Troops {
    /// With which it fires and fights.
    pub stands: i32,
    /// All the circles that open rolls have cost it, whether it or its brigadier took them.
    pub wounds: i32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(16))]
pub struct Sheet {
    /// A position in the game's `rosters`.
    pub roster: u16,
    /// Those not yet crossed out, and the CF that they give.
    pub circles: i32,
    pub factor: i32,
}

/// What anyone can see of a brigadier.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Leader {
    pub place: Point,
    /// The BF that he has shown in melees.
    pub backed: i32,
    pub is_lost: bool,
}

impl State {
    pub fn new(game: &Variant) -> Self {
        Self {
            field: Field::new(&game.scenario),
            troops: Slots::default(),
            sheets: Slots::default(),
            leaders: Slots::default(),
            factors: Slots::default(),
            deck: Vec::with_capacity(Card::deck(&game.rules).count()),
            first: Side::First,
            phase: None,
            clock: 0,
            wanted: Vec::with_capacity(game.scenario.units.len()),
        }
    }

    /// As `clone_from`, but without allocating.
    pub fn copy_from(&mut self, other: &Self) {
        let (
            Self { field, troops, sheets, leaders, factors, deck, first, phase, clock, wanted: _ },
            units,
        ) = (other, other.field.units());
        self.field.copy_from(field);
        self.troops.copy_from(troops, units);
        self.sheets.copy_from(sheets, units);
        self.leaders.copy_from(leaders, units);
        self.factors.copy_from(factors, units);
        self.deck.clone_from(deck);
        (self.first, self.phase, self.clock) = (*first, *phase, *clock);
    }

    #[inline(always)]
    pub fn board<'a>(&'a self, game: &'a Variant) -> Board<'a> {
        Board { scenario: &game.scenario, field: &self.field }
    }

    /// Whose phase comes next in this turn.
    #[inline]
    pub fn mover(&self) -> Option<Side> {
        self.phase.map(|phase| if phase % 2 == 0 { self.first } else { self.first.enemy() })
    }

    /// Gives a unit a roster, with so many circles left.
    #[inline]
    pub fn write_sheet(&mut self, game: &Variant, unit: UnitId, roster: usize, circles: i32) {
        self.sheets[unit] =
            Sheet { roster: roster as u16, circles, factor: game.rosters[roster].factor(circles) };
    }

    /// A unit's record sheet, as a replay shows it.
    pub fn entries(&self, unit: UnitId) -> [(&'static str, i32); 3] {
        let sheet = self.sheets[unit];
        [("stands", self.troops[unit].stands), ("circles", sheet.circles), ("CF", sheet.factor)]
    }
}
