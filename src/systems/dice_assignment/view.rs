//! What one side may know.

use std::sync::Arc;

use super::game::Variant;
use super::rules::Rules;
use super::state::{Hand, Record, State, Tray};
use crate::engine::Side;
use crate::open_table::{Board, BrigadeId, Scenario, UnitId};

/// The battle without the enemy's grades and reserve, or any dice that have not been rolled.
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

    #[inline(always)]
    pub fn board(self) -> Board<'a> {
        self.state.board(self.game)
    }

    #[inline(always)]
    pub fn scenario(self) -> &'a Arc<Scenario> {
        &self.game.scenario
    }

    #[inline(always)]
    pub fn rules(self) -> &'a Rules {
        &self.game.rules[self.side]
    }

    #[inline(always)]
    pub fn rules_of(self, side: Side) -> &'a Rules {
        &self.game.rules[side]
    }

    /// Whether the enemy is active, so that this side may only fire.
    #[inline(always)]
    pub fn is_replying(self) -> bool {
        self.state.active != self.side
    }

    #[inline(always)]
    pub fn brigade_of(self, unit: UnitId) -> BrigadeId {
        self.game.scenario.brigade_of[unit]
    }

    #[inline(always)]
    pub fn record(self, brigade: BrigadeId) -> &'a Record {
        &self.state.records[brigade]
    }

    #[inline(always)]
    pub fn tray(self, brigade: BrigadeId) -> &'a Tray {
        &self.state.trays[brigade]
    }

    #[inline(always)]
    pub fn hand(self, unit: UnitId) -> &'a Hand {
        &self.state.hands[unit]
    }

    /// The stands that a unit counts in a melee, as the attacker or where it `defends`.
    #[inline]
    pub fn strength(self, unit: UnitId, defends: bool) -> i32 {
        let (side, field) = (self.game.scenario.side_of(unit), &self.state.field);
        let advantage = if defends { self.game.rules[side].melee.advantage } else { 0 };
        let has_it = advantage > 0 && field.ground(side).gives_advantage(field.place(unit));
        self.game.strengths[unit] + if has_it { advantage } else { 0 }
    }

    #[inline(always)]
    pub fn efficiency(self, own_brigade: BrigadeId) -> i32 {
        debug_assert_eq!(
            self.game.scenario.brigades[own_brigade].side, self.side,
            "a player asked for an enemy's EP"
        );
        self.state.efficiency(own_brigade)
    }

    /// The half-bounds that have not begun.
    #[inline]
    pub fn halves_left(self) -> i32 {
        let State { field, first, active, is_mid_turn, has_rolled, .. } = self.state;
        let is_second_to_come = *is_mid_turn && (active == first || !has_rolled);
        2 * i32::from(self.game.scenario.turns - field.turn) + i32::from(is_second_to_come)
    }
}
