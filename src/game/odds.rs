//! Exact chances of a system's mechanics.

use crate::input::{Cursor, Problem};

/// Each outcome and its chance.
pub type Odds = Vec<(String, f64)>;

/// From the rules, and the keys of the question.
type WorkOut = dyn Fn(&Cursor<'_>, &Cursor<'_>) -> Result<Odds, Problem> + Sync;

/// Something that `sandtable odds` can work out.
pub struct Mechanic {
    pub name: &'static str,
    pub keys: &'static [&'static str],
    pub example: &'static str,
    /// What the outcomes are, as a column heading.
    pub outcome: &'static str,
    pub odds: &'static WorkOut,
}
