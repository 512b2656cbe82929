//! The table as it is set for one battle: by the scenario, or by the generator.

use std::sync::Arc;

use super::Map;
use crate::game::Side;
use crate::input::Decimal;
use sandtable_ground::{Edge, Effects, Ground, Length, Point, Polygon, Rect};

#[derive(Clone, Debug)]
pub struct Layout {
    pub edges: [Edge; 2],
    /// The table as it affects each side, whose kinds of terrain may differ.
    pub grounds: [Ground; 2],
    pub terrain: Vec<Piece>,
    /// For each piece, unless it is a rectangle in inches or is on a map: its polygon, or its cells.
    pub outlines: Vec<Vec<Arc<Polygon>>>,
    /// If the ground is drawn in letters.
    pub map: Option<Map>,
    pub objectives: Vec<Objective>,
    /// For each unit.
    pub postings: Vec<Posting>,
    /// Nobody, if it is diced for.
    pub first_move: Option<Side>,
    pub retreat: Option<Retreat>,
    /// The victory points that each side starts with.
    pub head_starts: [u32; 2],
    /// A position in the outline's `kinds`.
    pub kind: u8,
}

#[derive(Clone, Debug)]
pub struct Kind {
    pub name: String,
    pub effects: [Effects; 2],
}

/// A piece of terrain.
#[derive(Clone, Copy, Debug)]
pub struct Piece {
    /// A position in the scenario's `kinds`.
    pub kind: usize,
    pub area: Rect,
}

#[derive(Clone, Copy, Debug)]
pub struct Objective {
    pub at: Point,
    pub radius: Length,
    pub value: u32,
    pub owner: Option<Side>,
    /// The side that wins at once by ending a turn as its owner.
    pub wins_for: Option<Side>,
}

/// Where and when a unit starts.
#[derive(Clone, Copy, Debug)]
pub struct Posting {
    pub start: Point,
    pub limbered: bool,
    /// The turn at whose start it is placed.
    pub arrives: u16,
    /// From then on, the least that its brigade's d6 must show for that.
    pub arrives_on: u8,
    /// Degrees clockwise from the north, if it does not face away from its edge.
    pub facing: Option<u16>,
    /// Its player chooses its place.
    pub deploys: bool,
    /// The first turn in which it may move or charge.
    pub wait_until: u16,
    /// It is not of a variation that was passed over.
    pub takes_part: bool,
}

/// A side that wins by leaving the table.
#[derive(Clone, Copy, Debug)]
pub struct Retreat {
    pub side: Side,
    /// The first turn in which it may move towards its edge.
    pub from: u16,
    /// Of its stands, those that must leave.
    pub share: Decimal,
}

impl Posting {
    pub fn is_late(&self) -> bool {
        self.arrives > 1 || self.arrives_on > 1
    }
}

impl Layout {
    pub(super) fn bare(table: Rect) -> Self {
        Self {
            edges: [Edge::North, Edge::South],
            grounds: Side::BOTH.map(|_| Ground::new(table, 0)),
            terrain: Vec::new(),
            outlines: Vec::new(),
            map: None,
            objectives: Vec::new(),
            postings: Vec::new(),
            first_move: None,
            retreat: None,
            head_starts: [0; 2],
            kind: 0,
        }
    }

    /// It fills its `outlines`, if it has any.
    pub(super) fn lay(&mut self, piece: Piece, outlines: Vec<Arc<Polygon>>, kinds: &[Kind]) {
        self.terrain.push(piece);
        for side in Side::BOTH.into_iter().filter(|_| outlines.is_empty()) {
            self.grounds[side].add(piece.area, kinds[piece.kind].effects[side]);
        }
        for (side, outline) in outlines.iter().flat_map(|own| Side::BOTH.map(|side| (side, own))) {
            let (effects, Rect { min, max }) = (kinds[piece.kind].effects[side], outline.bounds);
            let is_a_corner =
                |own: &Point| [min.x, max.x].contains(&own.x) && [min.y, max.y].contains(&own.y);
            let is_a_rectangle =
                outline.corners.len() == 4 && outline.corners.iter().all(is_a_corner);
            match is_a_rectangle && outline.between.is_none() {
                true => self.grounds[side].add(outline.bounds, effects),
                false => self.grounds[side].add_polygon(Arc::clone(outline), effects),
            }
        }
        self.outlines.push(outlines);
    }
}
