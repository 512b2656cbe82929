//! The Deadly Divisor, by Wally Simon (PW Review, March 1998): American War of Independence rules on
//! squares, in which a side's movement deck shrinks with every setback.
//!
//! `sequence`, `deck`, `movement`, `fire` and `melee` are the rulebook, a chapter each.

mod battle;
mod blow;
mod deck;
mod events;
mod fire;
mod game;
mod imagination;
mod melee;
mod movement;
mod muster;
mod narration;
mod notes;
mod odds;
mod players;
mod rules;
mod sequence;
mod state;
#[cfg(test)]
mod tests;
mod view;

use crate::engine::columns::Form;
use crate::engine::{Knob, Mechanic, Setup, System};
use crate::input::{Choice, Problem};

pub struct DeadlyDivisor;

impl System for DeadlyDivisor {
    const NAME: &str = "deadly-divisor";
    const CREDIT: &str =
        "American War of Independence on squares, by Wally Simon, PW Review, March 1998";
    const SPENDING: &[(&str, &str)] = players::SpendingName::MEANINGS;
    const KNOBS: &[&[Knob]] = &[players::knobs::Doctrine::KNOBS];
    const MECHANICS: &[Mechanic] = odds::MECHANICS;
    const FORM: &Form = &muster::FORM;

    type Rules = rules::Rules;
    type Game = game::Variant;

    fn compile(setup: &Setup<'_>, warnings: &mut Vec<Problem>) -> Result<Self::Game, Problem> {
        game::Variant::read(setup, warnings)
    }
}
