//! Every number and switch. A doc comment here is what `sandtable rules` prints.

use super::classes::{Chart, Classes};
use crate::grid::MOST_SQUARES;
use crate::input::{choices, parameters};

pub const MOST_BOXES: i32 = 10_000;
pub const MOST_AIR_DICE: i32 = 30;

parameters! {
    pub struct Rules {
        /// How a die is fit for a use: it is in one of two "piles", or its face suits the ship's
        /// "class".
        [Stated] activation: Activation = "piles";
    }
    with {
        dice: ShipDice,
        movement: Movement,
        torpedo: Torpedo,
        air: Air,
        flak: Flak,
        classes: Classes,
        damage: Chart,
    }
}

choices! {
    pub enum Activation {
        Piles = "piles",
        Class = "class",
    }
}

parameters! {
    pub struct ShipDice {
        /// The d6 that a side rolls for each ship afloat.
        [Stated] each_ship: i32 = 1, in 0..=10;
        /// Those that it rolls besides.
        [Stated] extra: i32 = 1, in 0..=100, try [0, 2];
        /// A die up to this is a move die, and any other a fire die.
        [Stated] move_up_to: i32 = 3, in 0..=6;
    }
}

parameters! {
    pub struct Movement {
        /// Move dice that one ship may take to go straight ahead.
        [Ruling] moves: i32 = 1, in 0..=10;
        /// Those that it may take to turn 90 degrees.
        [Ruling] turns: i32 = 1, in 0..=10;
        /// A ship may pass through a friend's area. It never passes an enemy's, or land.
        [Ruling] passes_friends: bool = true;
        /// Land blocks guns and torpedoes.
        [Ruling] land_blocks_fire: bool = true;
    }
}

parameters! {
    pub struct Torpedo {
        /// The boxes that one crosses off.
        [Stated] damage: i32 = 8, in 0..=MOST_BOXES;
        /// How many areas it reaches.
        [Ruling] range: i32 = 1, in 0..=MOST_SQUARES;
    }
}

parameters! {
    pub struct Air {
        /// The d6 that a side rolls if it has an airbase or a carrier.
        [Stated] dice: i32 = 6, in 0..=MOST_AIR_DICE;
        /// The least that flies a squadron.
        [Stated] flies_on: i32 = 4, in 1..=7;
        /// How many areas a squadron flies on one die.
        [Stated] range: i32 = 5, in 0..=MOST_SQUARES;
        /// How many more on a second.
        [Stated] further: i32 = 4, in 0..=MOST_SQUARES;
    }
}

parameters! {
    pub struct Flak {
        /// Ships so many areas from a strike's target fire at it.
        [Stated] range: i32 = 1, in 0..=MOST_SQUARES, try [0, 2];
        /// The least d6 that hits.
        [Stated] hits_on: i32 = 4, in 1..=7;
        /// A ship fires at only one strike in a phase; otherwise at each that is near enough.
        [Ruling] once_a_phase: bool = false;
    }
}
