//! Brigadier, by Wally Simon (PW Review, October 1988): American Civil War rules with hidden
//! rosters, in which a brigadier can spend himself to save his regiments.
//!
//! `roster`, `sequence`, `actions`, `fire`, `morale` and `melee` are the rulebook, a chapter each.

mod actions;
mod battle;
mod events;
mod fire;
mod game;
mod imagination;
mod melee;
mod morale;
mod narration;
mod notes;
mod odds;
mod players;
mod roster;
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

pub struct Brigadier;

impl System for Brigadier {
    const NAME: &str = "brigadier";
    const CREDIT: &str = "American Civil War with rosters, by Wally Simon, PW Review, October 1988";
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
