//! Dice Assignment on land, by Wally Simon (PW Review, November 2001): American Civil War rules in
//! which a brigade rolls its dice first, and then decides which unit gets which.
//!
//! `sequence`, `exploring`, `actions`, `fire`, `losses` and `melee` are the rulebook, a chapter
//! each.

mod actions;
mod battle;
mod events;
mod exploring;
mod fire;
mod game;
mod imagination;
mod losses;
mod melee;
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
use crate::open_table::{self, Approach};

pub struct DiceAssignment;

impl System for DiceAssignment {
    const NAME: &str = "dice-assignment";
    const CREDIT: &str = "American Civil War, by Wally Simon, PW Review, November 2001";
    const SPENDING: &[(&str, &str)] = players::SpendingName::MEANINGS;
    const APPROACHES: &[(&str, &str)] = Approach::MEANINGS;
    const KNOBS: &[&[Knob]] = players::knobs::ALL;
    const MECHANICS: &[Mechanic] = odds::MECHANICS;
    const FORM: &Form = &open_table::FORM;
    const EXTENSIBLE: &[&str] = &["terrain"];

    type Rules = rules::Rules;
    type Game = game::Variant;

    fn compile(setup: &Setup<'_>, warnings: &mut Vec<Problem>) -> Result<Self::Game, Problem> {
        game::Variant::read(setup, warnings)
    }
}
