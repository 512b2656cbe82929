//! A variant, as it is handed to its rulebook.

use crate::input::Cursor;

/// One variant with every preset, override and default applied, ready to be read.
#[derive(Debug)]
pub struct Setup<'a> {
    pub scenario: Cursor<'a>,
    pub rules: [Cursor<'a>; 2],
    /// Each a table of `tactics`, `spending`, an `approach`, knobs, and a list of `brigades` that
    /// have a `name` and knobs of their own.
    pub players: [Cursor<'a>; 2],
}
