//! The table as it is set for one battle: by the scenario, or by the generator.

use crate::engine::Side;
use crate::input::Decimal;
use sandtable_ground::{Edge, Effects, Ground, Length, Point, Rect};

#[derive(Clone, Debug)]
pub struct Layout {
    pub edges: [Edge; 2],
    /// The table as it affects each side, whose kinds of terrain may differ.
    pub grounds: [Ground; 2],
    pub terrain: Vec<Piece>,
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

impl Objective {
    #[inline(always)]
    pub fn holds(&self, place: Point) -> bool {
        place.is_within(self.radius, self.at)
    }

    #[inline]
    pub fn is_worth_keeping(&self) -> bool {
        self.value > 0 || self.wins_for.is_some()
    }
}

impl Layout {
    /// With room for so many pieces of terrain.
    pub(super) fn bare(table: Rect, room: usize) -> Self {
        Self {
            edges: [Edge::North, Edge::South],
            grounds: Side::BOTH.map(|_| Ground::new(table, room)),
            terrain: Vec::with_capacity(room),
            objectives: Vec::new(),
            postings: Vec::new(),
            first_move: None,
            retreat: None,
            head_starts: [0; 2],
            kind: 0,
        }
    }

    pub(super) fn lay(&mut self, piece: Piece, kinds: &[Kind]) {
        self.terrain.push(piece);
        for side in Side::BOTH {
            self.grounds[side].add(piece.area, kinds[piece.kind].effects[side]);
        }
    }

    /// As `clone_from`, but without allocating.
    pub(super) fn copy_from(&mut self, other: &Self) {
        let Self {
            edges,
            grounds,
            terrain,
            objectives,
            postings,
            first_move,
            retreat,
            head_starts,
            kind,
        } = other;
        Side::BOTH.into_iter().for_each(|side| self.grounds[side].copy_from(&grounds[side]));
        self.terrain.clone_from(terrain);
        self.objectives.clone_from(objectives);
        self.postings.clone_from(postings);
        (self.edges, self.first_move, self.retreat) = (*edges, *first_move, *retreat);
        (self.head_starts, self.kind) = (*head_starts, *kind);
    }
}
