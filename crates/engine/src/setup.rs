//! What a rulebook is played with: parameters, armies and a table. Sides are 0 and 1.

use std::sync::Arc;

use sandtable_ground::{Edge, Effects, Grid, Ground, Length, Point, Rect, Sight};
use sandtable_language::{RouteKind, Rulebook, Value, WORTH};

/// All that is the same in every battle of a variant.
#[derive(Clone, Debug)]
pub struct Setup {
    pub book: Arc<Rulebook>,
    /// Each side's value for each parameter.
    pub settings: [Vec<Value>; 2],
    pub table: Rect,
    pub grid: Option<Grid>,
    /// The names of the kinds of terrain that can be on the table, by their numbers.
    pub kinds: Vec<String>,
    /// For each of a layout's grounds, what each of those kinds does.
    pub effects: Vec<Vec<Effects>>,
    /// What a column of terrain holds: no terrain, and then each kind that a side's rules have.
    pub terrain_words: [Vec<String>; 2],
    /// For each side, by their paths, the cells that a study has added to the charts.
    pub added_cells: [std::collections::BTreeMap<String, i64>; 2],
    /// Where each side may deploy, if it chooses.
    pub zones: [Option<Rect>; 2],
    /// Whether some layout has units that arrive late, and a side that can break off.
    pub has_arrivals: bool,
    pub can_break_off: bool,
    pub frontage: Length,
    pub turns: u16,
    /// The first side's come first.
    pub units: Vec<Unit>,
    /// Each side's units, in the order that they are taken.
    pub sequence: [Vec<usize>; 2],
    pub brigades: Vec<Brigade>,
    /// The side of each holder of points.
    pub accounts: Vec<usize>,
    /// The most that a layout has.
    pub objectives: usize,
    /// Those of the rulebook's that limit each side's player.
    pub policies: [Vec<usize>; 2],
}

#[derive(Clone, Debug)]
pub struct Unit {
    /// Its dice follow from this, so they stay the same wherever it is listed.
    pub name: String,
    pub side: usize,
    pub brigade: usize,
    pub has_brigade: bool,
    /// Its row of the rulebook's table. A troop that a study has added has the first.
    pub troop: usize,
    pub troop_name: String,
    pub attributes: Vec<Value>,
    /// Each attribute that the scenario has given in parts, with those.
    pub parts: Vec<(usize, Vec<i64>)>,
    pub order: Option<Order>,
    /// Which of a layout's grounds it moves over.
    pub ground: usize,
    /// Its player chooses where in its side's zone it starts.
    pub deploys: bool,
    /// Once it is due, the least that its brigade's d6 must show for it to arrive.
    pub arrives_on: u8,
}

/// To go to within `radius` of an `area`, and perhaps to stay there.
#[derive(Clone, Copy, Debug)]
pub struct Order {
    pub area: Rect,
    pub radius: Length,
    pub holds: bool,
}

#[derive(Clone, Debug)]
pub struct Brigade {
    pub name: String,
    pub side: usize,
    pub account: usize,
    /// A value for each of the rulebook's.
    pub knobs: Vec<Value>,
}

/// The table as it is set for one battle.
#[derive(Clone, Debug)]
pub struct Layout {
    pub edges: [Edge; 2],
    /// The terrain as it affects each side, and then any units that move over it otherwise.
    pub grounds: Vec<Ground>,
    /// For each side, if the ground is drawn as a map.
    pub sights: Option<[Arc<Sight>; 2]>,
    /// Where no terrain has been laid, and that is settled.
    pub blanks: Vec<Rect>,
    /// The side that starts with the initiative, unless that is diced for.
    pub first_move: Option<usize>,
    /// For each side, the units whose loss makes it break off.
    pub breaks_at: [Option<u16>; 2],
    pub objectives: Vec<Objective>,
    /// For each unit; nothing for one that takes no part.
    pub postings: Vec<Option<Posting>>,
    pub retreat: Option<Retreat>,
    pub head_starts: [u32; 2],
    /// Which kind of scenario it is, by the caller's own numbers.
    pub kind: u8,
}

#[derive(Clone, Copy, Debug)]
pub struct Objective {
    pub at: Point,
    pub radius: Length,
    pub value: u32,
    pub owner: Option<usize>,
    pub wins_for: Option<usize>,
}

#[derive(Clone, Copy, Debug)]
pub struct Posting {
    pub start: Point,
    /// In degrees clockwise from the north.
    pub facing: u16,
    pub limbered: bool,
    pub arrives: u16,
    pub wait_until: u16,
}

/// A side that wins by leaving the table.
#[derive(Clone, Copy, Debug)]
pub struct Retreat {
    pub side: usize,
    /// The first turn in which it may move towards its edge.
    pub from: u16,
    pub stands: i32,
}

impl Setup {
    /// What a player measures victory points in: the least that any unit is worth, or else 1. So it
    /// plays the same game if all the points are doubled.
    pub fn point(&self) -> f32 {
        let worth = self.book.attributes.iter().position(|own| own.name == WORTH && !own.is_secret);
        let each = self.units.iter().filter_map(|unit| unit.attributes[worth?].number());
        each.map(|own| own.to_f64() as f32).filter(|&own| own > 0.0).reduce(f32::min).unwrap_or(1.0)
    }

    pub(crate) fn squares(&self) -> Option<Grid> {
        self.grid.filter(|grid| grid.cells != sandtable_ground::Cells::Hexes)
    }

    /// Where a route that places a side's units can end. No other has any.
    pub fn area_of(&self, route: RouteKind, side: usize) -> Option<Rect> {
        match route {
            RouteKind::Zone => self.zones[side],
            RouteKind::Table => Some(self.table),
            _ => None,
        }
    }

    /// What the rules call a distance of 1 is so many inches of the table.
    pub fn inches_a_step(&self) -> f32 {
        self.grid.map_or(1.0, |grid| (grid.pitch / Length::INCH.0) as f32)
    }
}
