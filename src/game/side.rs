//! The two sides of a battle.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use crate::dice::{D6, Dice, Roll};
use crate::input::{Cursor, Problem};

/// What results call the winner when there is none.
pub const DRAW: &str = "draw";
/// What results and flags call the two sides together.
pub const BOTH: &str = "both";

/// The approach of a player that draws one at even odds.
pub const ANY_APPROACH: &str = "any";

/// A side, by its place in the scenario's `sides`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Side {
    First,
    Second,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::First, Self::Second];

    #[inline]
    pub fn enemy(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }

    /// The side that has more, if either has.
    #[inline]
    pub fn with_more<T: Ord>([first, second]: [T; 2]) -> Option<Self> {
        (first != second).then_some(if first > second { Self::First } else { Self::Second })
    }

    /// The side that rolls higher on a d6, and the deciding rolls.
    pub fn dice_off(dice: &mut impl Dice) -> (Self, [i32; 2]) {
        /// So many ties running would favour the first side once in 10^15 battles.
        const MOST_TIES: usize = 20;

        let rolls = (0..MOST_TIES).map(|_| Self::BOTH.map(|side| dice.of(side).roll(D6)));
        let mut decided = rolls.filter_map(|rolls| Some((Self::with_more(rolls)?, rolls)));
        decided.next().unwrap_or((Self::First, [D6; 2]))
    }

    /// As a list of one.
    pub fn alone(self) -> &'static [Self] {
        std::slice::from_ref(&Self::BOTH[self])
    }

    /// Reads a side by its name.
    pub fn read(cursor: &Cursor<'_>, names: &[String; 2]) -> Result<Self, Problem> {
        cursor.one_of("side", names).map(|position| Self::BOTH[position])
    }
}

impl From<Side> for usize {
    #[inline]
    fn from(side: Side) -> Self {
        side as usize
    }
}

impl<T> Index<Side> for [T; 2] {
    type Output = T;
    #[inline]
    fn index(&self, side: Side) -> &T {
        &self[side as usize]
    }
}

impl<T> IndexMut<Side> for [T; 2] {
    #[inline]
    fn index_mut(&mut self, side: Side) -> &mut T {
        &mut self[side as usize]
    }
}

/// Every system's scenario has `sides`, a list of two tables that each have a `name`.
pub fn read_side_names(scenario: &Cursor<'_>) -> Result<[String; 2], Problem> {
    let sides = scenario.require("sides")?.list_of(2..=2, "sides")?;
    let [first, second] = [sides[0].require("name")?, sides[1].require("name")?];
    let names = [first.name()?, second.name()?];
    if names[0] == names[1] {
        return Err(second
            .problem("is also the name of the other side")
            .help("give each side a name of its own"));
    }
    match names.iter().position(|name| [DRAW, BOTH, "none"].contains(&name.as_str())) {
        Some(side) => Err([first, second][side]
            .problem("is a word that is kept to mean neither side, or both")
            .help("give the side another name")),
        None => Ok(names),
    }
}
