//! The rules language: from the text of a rulebook to a checked [`Rulebook`], and exact odds.
//!
//! `parse` makes a syntax tree, `check` resolves its names and types, and `exact` evaluates the
//! result over every way that the dice can fall. `docs/language.md` is the reference.

mod builtins;
mod check;
mod error;
mod exact;
mod number;
mod parse;
mod rulebook;
mod syntax;
#[cfg(test)]
mod tests;
mod tree;
mod value;

pub use builtins::{Effect, Function, Property};
pub use error::{Error, Help, Span};
pub use exact::{Chances, Exact, not_a_number};
pub use number::Number;
pub use rulebook::*;
pub use tree::*;
pub use value::{Bands, MOST_CARDS, Value, beats};

/// The version of the language, which the first line of a rulebook states.
pub const VERSION: i64 = 1;

/// No step is repeated more often than this, so every battle ends.
pub const MOST_REPEATS: u32 = 10_000;
/// A die with more faces has so many, and one with none has one.
pub const MOST_FACES: u32 = 1_000_000;

/// Reads and checks a rulebook.
pub fn read(text: &str) -> Result<Rulebook, Error> {
    check::check(parse::parse(text)?)
}
