//! What one side may know.

use super::game::Variant;
use super::muster::Unit;
use super::players::OddsTables;
use super::rules::Rules;
use super::state::{Draw, Sheet, Stage, State};
use crate::engine::Side;
use crate::grid::{Area, Board, UnitId};

/// The battle without the cards that are left in the decks, or any dice.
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
    pub fn odds_tables(self) -> &'a OddsTables {
        &self.game.odds_tables
    }

    #[inline(always)]
    pub fn unit(self, unit: UnitId) -> &'a Unit {
        &self.game.units[unit]
    }

    #[inline(always)]
    pub fn place(self, unit: UnitId) -> Area {
        self.state.places[unit]
    }

    #[inline(always)]
    pub fn sheet(self, unit: UnitId) -> &'a Sheet {
        &self.state.sheets[unit]
    }

    #[inline(always)]
    pub fn turn(self) -> u16 {
        self.state.turn
    }

    /// With no moves, unless the side is moving.
    #[inline(always)]
    pub fn draw(self) -> Draw {
        match self.state.stage {
            Stage::Moving(draw) if self.state.active == self.side => draw,
            _ => Draw { moves: 0, pace: 0 },
        }
    }

    #[inline(always)]
    pub fn has_room(self, unit: UnitId, area: Area) -> bool {
        self.game.board.map.holds(area) && self.state.has_room(unit, area)
    }

    #[inline(always)]
    pub fn is_on_map(self, unit: UnitId) -> bool {
        self.state.is_on_map(unit)
    }

    /// The side's units that are on the map.
    #[inline(always)]
    pub fn units(self) -> impl Iterator<Item = UnitId> + Clone {
        self.game.board.army(self.side).filter(move |&unit| self.is_on_map(unit))
    }

    /// Those no further than `reach` from an area of the map.
    #[inline(always)]
    pub fn enemies_near(self, area: Area, reach: i32) -> impl Iterator<Item = UnitId> + Clone {
        self.state.ranks[self.side.enemy()].near(area, reach)
    }

    /// With its distance.
    #[inline(always)]
    pub fn nearest_enemy(self, area: Area) -> Option<(UnitId, i32)> {
        self.state.ranks[self.side.enemy()].nearest(area)
    }

    /// The cards that the side must lose to be beaten.
    #[inline(always)]
    pub fn cards_to_spare(self) -> i32 {
        self.state.decks[self.side].len() - self.rules().deck.beaten_at
    }

    #[inline(always)]
    pub fn city(self) -> Option<Area> {
        self.game.cities[self.side].as_ref().map(|(area, _)| *area)
    }

    /// Whether the side would win by its city, if the turn ended now.
    pub fn has_the_city(self) -> bool {
        let rules = &self.rules().city;
        self.city().is_some_and(|city| {
            self.units().any(|unit| self.place(unit).distance(city) <= rules.within)
                && self.enemies_near(city, rules.clear).next().is_none()
        })
    }
}
