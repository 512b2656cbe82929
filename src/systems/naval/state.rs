//! Everything that changes during a battle. Damage comes from a chart, so none of it is hidden.

use super::game::Variant;
use super::pool::Pool;
use crate::engine::Side;
use crate::grid::{Square, UnitId};
use sandtable_ground::{Edge, Slots};

#[derive(Clone, Debug)]
pub struct State {
    pub ships: Slots<Status>,
    /// For each area of the map.
    pub waters: Vec<Water>,
    pub pool: Pool,
    pub turn: u16,
    pub first: Side,
    /// Whose half of the turn it is, or was.
    pub active: Side,
    pub stage: Stage,
    pub is_mid_turn: bool,
    /// The side that has got a vital ship away.
    pub escaped: Option<Side>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Water {
    Open,
    Land,
    Ship(Side),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// The next half of the turn has not begun.
    Waiting,
    /// The active side has rolled for its ships.
    Moving,
    /// One has fired, so none may move.
    Firing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Status {
    /// [`Square::AWAY`] once it has sunk or left.
    pub at: Square,
    pub heading: Edge,
    /// The boxes that it has left.
    pub hull: i32,
    pub torpedoes: i32,
    pub tally: Tally,
    /// It has had a die in this turn.
    pub has_acted: bool,
}

/// One ship's part in a half of the turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub moves: u8,
    pub turns: u8,
    /// With its guns, a torpedo or its flak.
    pub has_fired: bool,
    /// Those that are coming for it.
    pub squadrons: u8,
}

impl State {
    pub fn new(game: &Variant) -> Self {
        let absent = Status {
            at: Square::AWAY,
            heading: Edge::North,
            hull: 0,
            torpedoes: 0,
            tally: Tally::default(),
            has_acted: false,
        };
        let map = &game.board.map;
        let mut waters = vec![Water::Open; (map.width * map.depth) as usize];
        map.features
            .iter()
            .flat_map(|land| &land.squares)
            .for_each(|&square| waters[map.index(square)] = Water::Land);
        Self {
            ships: Slots::filled(absent),
            waters,
            pool: Pool::default(),
            turn: 0,
            first: Side::First,
            active: Side::First,
            stage: Stage::Waiting,
            is_mid_turn: false,
            escaped: None,
        }
    }

    /// As `clone_from`, but without allocating.
    pub fn copy_from(&mut self, other: &Self, count: usize) {
        let Self { ships, waters, pool, turn, first, active, stage, is_mid_turn, escaped } = other;
        self.ships.copy_from(ships, count);
        self.waters.clone_from(waters);
        (self.pool, self.turn, self.first, self.active) = (*pool, *turn, *first, *active);
        (self.stage, self.is_mid_turn, self.escaped) = (*stage, *is_mid_turn, *escaped);
    }

    #[inline]
    pub fn put(&mut self, game: &Variant, ship: UnitId, to: Square) {
        let from = std::mem::replace(&mut self.ships[ship].at, to);
        for (square, water) in [(from, Water::Open), (to, Water::Ship(game.board.side_of(ship)))] {
            if square != Square::AWAY {
                self.waters[game.board.map.index(square)] = water;
            }
        }
    }
}
