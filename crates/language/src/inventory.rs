//! What a rulebook declares for studies and results, and no step of it depends on.

use crate::{Column, Domain, Preset, Span, Type};

#[derive(Clone, Debug, Default)]
pub struct Inventory {
    /// The chapter of the parameters that holds its troops, and the columns that it has for each.
    /// A study may add troops to it.
    pub troop_chapter: Option<(String, Vec<Column>)>,
    /// Tables of each troop against each, by the chapters that hold their cells.
    pub charts: Vec<(String, Domain)>,
    /// What a scenario calls a unit's troop and its facing, if not by the usual keys.
    pub troop_key: Option<String>,
    pub facing_key: Option<String>,
    /// For a key, the other headings that a spreadsheet may give it.
    pub headings: Vec<(String, String)>,
    pub side_keys: Vec<SideKey>,
    pub journal: Option<Journal>,
    /// Each is named after a purchase, and forbids it.
    pub bans: Vec<Preset>,
    pub grants: Vec<Grant>,
}

/// A parameter that each side's row of the scenario gives, and not the study's rules.
#[derive(Clone, Debug)]
pub struct SideKey {
    pub name: String,
    pub holds: SideValue,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SideValue {
    /// One of its words. It must be given, unless the side is named by one or it allows "none".
    Word,
    Troop,
    Place,
}

/// Things that are counted by brigade and turn as the ledger's are, but are not its points.
#[derive(Clone, Debug)]
pub struct Journal {
    pub title: String,
    pub file: (String, Span),
    pub items: Vec<String>,
}

/// A way to give a side more of something, for a test of what that is worth.
#[derive(Clone, Debug)]
pub struct Grant {
    pub amount: i64,
    /// One and many.
    pub names: [String; 2],
    /// A side, a brigade or a unit.
    pub each: Type,
    /// Of the parameters that it raises; and of keys too, if it is for each unit.
    pub paths: Vec<(String, Span)>,
}
