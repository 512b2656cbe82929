//! Exact chances of a system's mechanics.

use crate::input::{Cursor, Problem};

/// Each outcome and its chance.
pub type Odds = Vec<(String, f64)>;

/// Something that `sandtable odds` can work out.
#[derive(Debug)]
pub struct Mechanic {
    pub name: &'static str,
    pub keys: &'static [&'static str],
    pub example: &'static str,
    /// What the outcomes are, as a column heading.
    pub outcome: &'static str,
    pub odds: fn(rules: &Cursor<'_>, arguments: &Cursor<'_>) -> Result<Odds, Problem>,
}
