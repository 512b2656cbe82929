//! Dice Assignment at sea, by Wally Simon (PW Review, November 2001): a fleet rolls a die for each
//! ship and one more, and then decides which ship gets which.
//!
//! `sequence`, `air`, `pool` and `actions` are the rulebook, a chapter each.

mod actions;
mod air;
mod battle;
mod classes;
mod events;
mod fleet;
mod game;
mod imagination;
mod narration;
mod notes;
mod odds;
mod players;
mod pool;
mod rules;
mod sequence;
mod state;
#[cfg(test)]
mod tests;
mod view;

use crate::engine::columns::Form;
use crate::engine::{Knob, Mechanic, Setup, System};
use crate::input::{Choice, Problem};

pub struct Naval;

impl System for Naval {
    const NAME: &str = "naval";
    const CREDIT: &str = "Dice Assignment at sea, by Wally Simon, PW Review, November 2001";
    const SPENDING: &[(&str, &str)] = players::SpendingName::MEANINGS;
    const KNOBS: &[&[Knob]] = &[players::knobs::Doctrine::KNOBS];
    const MECHANICS: &[Mechanic] = odds::MECHANICS;
    const FORM: &Form = &fleet::FORM;
    const EXTENSIBLE: &[&str] = &["classes", "damage"];

    type Rules = rules::Rules;
    type Game = game::Variant;

    fn compile(setup: &Setup<'_>, _: &mut Vec<Problem>) -> Result<Self::Game, Problem> {
        game::Variant::read(setup)
    }
}
