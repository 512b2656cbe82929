//! A rule system, as the catalogue sees it.

use super::{Game, Mechanic};
use crate::input::{Cursor, Group, Problem};

/// One variant with every preset, override and default applied, ready to be read.
#[derive(Debug)]
pub struct Setup<'a> {
    pub scenario: Cursor<'a>,
    pub rules: [Cursor<'a>; 2],
    /// Each a table of `tactics` and `spending`.
    pub players: [Cursor<'a>; 2],
}

pub trait System {
    const NAME: &str;
    /// The game in a line, with its author and where it was published.
    const CREDIT: &str;
    /// Each name, with what it does.
    const TACTICS: &[(&str, &str)];
    const SPENDING: &[(&str, &str)];
    const MECHANICS: &[Mechanic];

    type Rules: Group;
    type Game: Game + 'static;

    /// Adds to `warnings` whatever is allowed but probably not meant.
    fn compile(setup: &Setup<'_>, warnings: &mut Vec<Problem>) -> Result<Self::Game, Problem>;
}
