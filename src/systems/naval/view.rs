//! What one side may know.

use super::fleet::{Fleet, Ship};
use super::game::Variant;
use super::pool::Pool;
use super::rules::Rules;
use super::state::{Stage, State, Status, Water};
use crate::engine::Side;
use crate::grid::{Board, Square, UnitId};

/// The battle without any dice that have not been rolled.
#[derive(Clone, Copy)]
pub struct View<'a> {
    game: &'a Variant,
    state: &'a State,
    pub side: Side,
}

impl<'a> View<'a> {
    #[inline(always)]
    pub fn new(game: &'a Variant, state: &'a State, side: Side) -> Self {
        Self { game, state, side }
    }

    /// Both sides know the same.
    #[inline(always)]
    pub fn as_enemy(self) -> Self {
        Self { side: self.side.enemy(), ..self }
    }

    #[inline(always)]
    pub fn board(self) -> &'a Board {
        &self.game.board
    }

    #[inline(always)]
    pub fn rules(self) -> &'a Rules {
        &self.game.rules[self.side]
    }

    #[inline(always)]
    pub fn fleet(self) -> &'a Fleet {
        &self.game.fleets[self.side]
    }

    #[inline(always)]
    pub fn ship(self, ship: UnitId) -> &'a Ship {
        &self.game.ships[ship]
    }

    #[inline(always)]
    pub fn status(self, ship: UnitId) -> &'a Status {
        &self.state.ships[ship]
    }

    #[inline(always)]
    pub fn is_afloat(self, ship: UnitId) -> bool {
        self.status(ship).at.x != Square::AWAY.x
    }

    /// The side's ships that are on the map.
    #[inline(always)]
    pub fn ships(self) -> impl Iterator<Item = UnitId> + Clone {
        self.board().army(self.side).filter(move |&ship| self.is_afloat(ship))
    }

    #[inline(always)]
    pub fn vital_ships(self) -> impl Iterator<Item = UnitId> + Clone {
        self.fleet().vitals.iter().copied().filter(move |&ship| self.is_afloat(ship))
    }

    /// Nothing off the map.
    #[inline(always)]
    pub fn water(self, square: Square) -> Option<Water> {
        let map = &self.board().map;
        map.contains(square).then(|| self.state.waters[map.index(square)])
    }

    /// The active side's.
    #[inline(always)]
    pub fn pool(self) -> &'a Pool {
        &self.state.pool
    }

    #[inline(always)]
    pub fn turn(self) -> u16 {
        self.state.turn
    }

    #[inline(always)]
    pub fn stage(self) -> Stage {
        self.state.stage
    }

    /// Whether a side has won, so that the rest of the turn goes unplayed.
    #[inline]
    pub fn is_over(self) -> bool {
        self.state.escaped.is_some() || [self, self.as_enemy()].iter().any(|view| view.is_beaten())
    }

    /// With no ships, an airbase can still stop an enemy that has to escape.
    #[inline]
    pub fn is_beaten(self) -> bool {
        let (own, enemy) = (self.fleet(), self.as_enemy().fleet());
        self.vital_ships().next().is_none()
            && !(own.airbase.is_some() && own.protects.is_none() && enemy.escapes_by.is_some())
    }
}
