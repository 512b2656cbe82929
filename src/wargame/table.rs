//! What a game's rules roll on and report to.

use std::fmt::Display;

use super::Side;
use super::events::{Event, Words};
use crate::dice::{self, Dice, Roll};
use crate::engine::{Loss, Named, Observer};

/// What a roll is for. Each side has dice of its own for each, so a variant that adds a morale test
/// leaves every volley's dice as they were. That is what lets few battles tell variants apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Purpose {
    /// Who goes next, or how far.
    Sequence,
    /// Command points.
    Supply,
    /// Volleys.
    Fire,
    /// Morale tests.
    Morale,
    /// Hand-to-hand fighting.
    Melee,
}

/// The dice and the observer with their types hidden, which keeps those out of the public API.
pub(super) trait Umpire {
    fn roll(&mut self, side: Side, purpose: dice::Purpose, faces: i32) -> i32;
    fn announce(&mut self, event: Event<'_>);
}

impl<D: Dice, O: Observer> Umpire for (&mut D, &mut O) {
    fn roll(&mut self, side: Side, purpose: dice::Purpose, faces: i32) -> i32 {
        self.0.of(purpose, side.seat()).roll(faces)
    }

    fn announce(&mut self, event: Event<'_>) {
        self.1.observe(&event);
    }
}

/// The dice, and the record of the battle. A replay shows all that is rolled, said and noted, and
/// the statistics count what is noted.
pub struct Table<'a> {
    pub(super) umpire: &'a mut dyn Umpire,
    pub(super) sides: &'a [String; 2],
    pub(super) fielded: [usize; 2],
    pub(super) purchases: &'static [&'static str],
    /// The command points that each side has not spent.
    pub(super) held: &'a mut [u64; 2],
}

impl<'a> Table<'a> {
    fn named(&self, side: Side) -> Named<'a> {
        Named { side: side.seat(), name: &self.sides[side] }
    }

    /// Rolls a die that reads from 1 to `faces`.
    ///
    /// # Panics
    /// If it has no faces.
    pub fn roll(&mut self, side: Side, purpose: Purpose, faces: i32) -> i32 {
        assert!(faces > 0, "a die cannot have {faces} faces");
        let (stream, purpose) = match purpose {
            Purpose::Sequence => (dice::Purpose::Sequence, "sequence"),
            Purpose::Supply => (dice::Purpose::Supply, "supply"),
            Purpose::Fire => (dice::Purpose::Fire, "fire"),
            Purpose::Morale => (dice::Purpose::Morale, "morale"),
            Purpose::Melee => (dice::Purpose::Melee, "melee"),
        };
        let roll = self.umpire.roll(side, stream, faces);
        self.umpire.announce(Event::Roll { side: self.named(side), purpose, faces, roll });
        roll
    }

    /// Adds a line to the replay. Give it `format_args!`, and a run never writes the line out.
    pub fn say(&mut self, line: impl Display) {
        self.umpire.announce(Event::Remark { text: Words(&line) });
    }

    /// The side has received so many command points.
    pub fn note_income(&mut self, side: Side, points: u32) {
        self.held[side] += u64::from(points);
        let held = self.held[side];
        self.umpire.announce(Event::Supply { side: self.named(side), points, held });
    }

    /// The side has spent so many on an `item`.
    ///
    /// # Panics
    /// If that is not among the [`PURCHASES`](super::Wargame::PURCHASES), or the side has not
    /// received so many.
    pub fn note_purchase(&mut self, side: Side, item: &str, points: u32) {
        let position = self.purchases.iter().position(|&own| own == item);
        let position = position.unwrap_or_else(|| panic!("`{item}` is not among the PURCHASES"));
        let left = self.held[side].checked_sub(points.into());
        let left = left.unwrap_or_else(|| panic!("`{item}` cost points that were never received"));
        self.held[side] = left;
        let side = self.named(side);
        self.umpire.announce(Event::Purchase { side, item, position, points, left });
    }

    /// One of the side's units, counted from 0, has taken a morale test.
    ///
    /// # Panics
    /// If the side was set up with no such unit.
    pub fn note_test(&mut self, side: Side, unit: usize, passed: bool) {
        assert!(unit < self.fielded[side], "{} has no unit {unit}", self.sides[side]);
        let id = unit + [0, self.fielded[0]][side];
        self.umpire.announce(Event::Test { side: self.named(side), unit: unit + 1, id, passed });
    }

    /// One of the side's units has routed.
    pub fn note_rout(&mut self, side: Side) {
        self.umpire.announce(Event::Removed { side: self.named(side), how: Loss::Routed });
    }

    /// One of the side's units has been destroyed.
    pub fn note_destroyed(&mut self, side: Side) {
        self.umpire.announce(Event::Removed { side: self.named(side), how: Loss::Destroyed });
    }
}
