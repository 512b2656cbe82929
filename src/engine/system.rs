//! A rule system, as the catalogue sees it.

use super::columns::Form;
use super::{Imagination, Knob, Mechanic, TacticsName};
use crate::input::{Choice, Cursor, Group, Problem};

/// One variant with every preset, override and default applied, ready to be read.
#[derive(Debug)]
pub struct Setup<'a> {
    pub scenario: Cursor<'a>,
    pub rules: [Cursor<'a>; 2],
    /// Each a table of `tactics`, `spending`, an `approach`, knobs, and a list of `brigades` that
    /// have a `name` and knobs of their own.
    pub players: [Cursor<'a>; 2],
}

pub trait System {
    const NAME: &str;
    /// The game in a line, with its author and where it was published.
    const CREDIT: &str;
    /// Each name, with what it does.
    const TACTICS: &[(&str, &str)] = TacticsName::MEANINGS;
    const SPENDING: &[(&str, &str)];
    /// What a player may choose before a generated battle.
    const APPROACHES: &[(&str, &str)] = &[];
    const KNOBS: &[&[Knob]];
    const MECHANICS: &[Mechanic];
    const FORM: &Form;
    /// The chapters of its rules to which a study may add, as with a kind of terrain.
    const EXTENSIBLE: &[&str] = &[];

    type Rules: Group;
    type Game: Imagination + 'static;

    /// Adds to `warnings` whatever is allowed but probably not meant.
    fn compile(setup: &Setup<'_>, warnings: &mut Vec<Problem>) -> Result<Self::Game, Problem>;
}
