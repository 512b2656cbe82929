//! What an event looks like on the table, in terms that all systems share, so that one page can
//! show any system's battles. Results folders store these, so a cue keeps its meaning for good.

use serde::{Deserialize, Serialize};

use super::Loss;

/// x from the west edge, and y from the south.
pub type Spot = [f64; 2];

/// Sides and units are given by their positions, from 0.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "cue", rename_all = "snake_case")]
pub enum Cue {
    Table {
        width: f64,
        depth: f64,
    },
    /// The table is ruled in squares, one unit across.
    Grid,
    /// It is ruled in so many cells of a rulebook's, and is measured as [`sandtable_ground::Grid`] is.
    Cells {
        are_hexes: bool,
        columns: i32,
        rows: i32,
    },
    /// On a grid it fills only the `squares` with these south-west corners.
    Terrain {
        name: String,
        kind: String,
        from: Spot,
        to: Spot,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        squares: Vec<Spot>,
        /// If it has any, it fills these and not its rectangle.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        outlines: Vec<Vec<Spot>>,
    },
    /// Where a side may deploy.
    Zone {
        side: usize,
        from: Spot,
        to: Spot,
    },
    Objective {
        name: String,
        at: Spot,
        radius: f64,
        value: u32,
        owner: Option<usize>,
    },
    Unit {
        unit: usize,
        side: usize,
        name: String,
        group: String,
        shape: Shape,
        at: Spot,
        is_late: bool,
        /// How many it fills, in a line across its front; 0 for a unit that is drawn as its shape.
        #[serde(default)]
        squares: u8,
        /// Degrees clockwise from the north.
        #[serde(default)]
        facing: u16,
    },
    Face {
        unit: usize,
        facing: u16,
    },
    Turn {
        turn: u16,
    },
    /// Something begins that is worth stopping at, such as a card.
    Step,
    Move {
        unit: usize,
        to: Spot,
        gait: Gait,
    },
    Shot {
        from: Spot,
        to: Spot,
        hits: i32,
    },
    Remove {
        unit: usize,
        /// A folder of format 1 does not say.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        how: Option<Loss>,
    },
    /// It waits off the table.
    Reserve {
        unit: usize,
    },
    /// An objective is now at a place, or else off the table.
    Put {
        objective: String,
        at: Option<Spot>,
    },
    /// The shares that each side won, of battles that were played on from here.
    Chances {
        wins: [f64; 2],
    },
    /// An entry on a unit's record sheet.
    Set {
        unit: usize,
        entry: String,
        to: i32,
    },
    Add {
        unit: usize,
        entry: String,
        more: i32,
    },
    Capture {
        objective: String,
        side: usize,
    },
    /// Nobody owns it now.
    Release {
        objective: String,
    },
    Purse {
        side: usize,
        holder: String,
        points: i64,
    },
    Score {
        side: usize,
        points: u32,
    },
    /// The name of a side, or that of a draw.
    Result {
        winner: String,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Shape {
    Foot,
    Horse,
    Gun,
    Ship,
    /// A commander, who has no record sheet.
    Leader,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Gait {
    Arrival,
    March,
    Charge,
    FallBack,
}

/// Something that happens to a unit, of which a heat map shows the places.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Incident {
    /// It fires, is fired at, or charges.
    Fight,
    Fall,
    Rout,
}

/// Those of one battle, each with its place.
pub type Incidents = [(Incident, Spot)];
