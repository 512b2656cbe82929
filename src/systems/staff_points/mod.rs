//! Staff Points, by Wally Simon (PW Review, February 1990): American Civil War rules in which
//! the effect of casualties on morale stays hidden until a test reveals it.
//!
//! `sequence`, `actions`, `supply`, `fire`, `morale` and `melee` are the rulebook, a chapter each.

mod actions;
mod battle;
mod cues;
mod dormant;
mod events;
mod fire;
mod game;
mod guesswork;
mod imagination;
mod melee;
mod melee_odds;
mod morale;
mod narration;
mod notes;
mod odds;
mod outlook;
mod players;
mod rules;
mod sequence;
mod state;
mod supply;
#[cfg(test)]
mod tests;
mod view;

use crate::engine::columns::Form;
use crate::engine::{Knob, Mechanic, Setup, System};
use crate::input::{Choice, Problem};
use crate::open_table::{self, Approach};

pub struct StaffPoints;

impl System for StaffPoints {
    const NAME: &str = "staff-points";
    const CREDIT: &str = "American Civil War, by Wally Simon, PW Review, February 1990";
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
