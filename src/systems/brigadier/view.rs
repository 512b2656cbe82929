//! What one side may know.

use super::game::Variant;
use super::rules::{Rounding, Rules};
use super::state::{Leader, Sheet, State, Troops};
use crate::engine::Side;
use crate::open_table::{Board, BrigadeId, Scenario, UnitId};
use sandtable_ground::Length;
use std::sync::Arc;

/// The battle without the enemy's rosters and BF, or any dice.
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
    pub fn enemy_rules(self) -> &'a Rules {
        &self.game.rules[self.side.enemy()]
    }

    #[inline(always)]
    pub fn clock(self) -> u32 {
        self.state.clock
    }

    #[inline(always)]
    pub fn troops(self, unit: UnitId) -> &'a Troops {
        &self.state.troops[unit]
    }

    #[inline(always)]
    pub fn leader(self, brigade: BrigadeId) -> &'a Leader {
        &self.state.leaders[brigade]
    }

    #[inline(always)]
    pub fn brigade_of(self, unit: UnitId) -> BrigadeId {
        self.game.scenario.brigade_of[unit]
    }

    #[inline(always)]
    pub fn sheet(self, own_unit: UnitId) -> &'a Sheet {
        debug_assert_eq!(
            self.game.scenario.side_of(own_unit),
            self.side,
            "a player asked for an enemy's roster"
        );
        &self.state.sheets[own_unit]
    }

    #[inline(always)]
    pub fn factor(self, own_brigade: BrigadeId) -> i32 {
        debug_assert_eq!(
            self.game.scenario.brigades[own_brigade].side, self.side,
            "a player asked for an enemy's BF"
        );
        self.state.factors[own_brigade]
    }

    /// From any unit to its brigadier, in whole inches.
    #[inline]
    pub fn inches_to_leader(self, unit: UnitId) -> i32 {
        let distance = self.board().place(unit).distance(self.leader(self.brigade_of(unit)).place);
        let more = match self.game.rules[self.game.scenario.side_of(unit)].brigadier.rounding {
            Rounding::Nearest => Length::INCH.0 / 2,
            Rounding::Up => Length::INCH.0 - 1,
            Rounding::Down => 0,
        };
        (distance.0 + more) / Length::INCH.0
    }

    /// The phases of both sides that have not begun.
    #[inline]
    pub fn phases_left(self) -> i32 {
        let in_a_turn = 2 * self.rules().sequence.phases;
        let later_turns = i32::from(self.game.scenario.turns - self.state.field.turn);
        later_turns * in_a_turn + self.state.phase.map_or(0, |next| in_a_turn - next)
    }
}
