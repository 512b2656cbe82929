//! What the engine's look-ahead needs to know of Staff Points.

use super::game::Variant;
use super::players::{General, Idea, Strategy, ideas_for_actions, ideas_for_tests};
use super::sequence::Card;
use super::state::State;
use super::view::View;
use crate::dice::Roll;
use crate::engine::{Imagination, Outcome, Side, squashed};
use crate::open_table::tactics;

// The leads that are worth half a win, in clear leads: at the end, and while it may yet be lost.
const FINAL: f32 = 0.6;
const LIKELY: f32 = 1.0;

impl Imagination for Variant {
    fn rollouts(&self, side: Side) -> usize {
        let strategy = &self.strategies[side];
        strategy.tactics.rollouts(strategy.doctrine.rollouts)
    }

    /// About a turn: long enough for each side to have replied and tested.
    fn horizon(&self) -> usize {
        self.deck.len().saturating_sub(1).max(1)
    }

    fn chooser(&self, state: &State) -> Option<Side> {
        match state.next_card()? {
            Card::MoveOrFire(side) | Card::Morale(side) => Some(side),
            Card::Resupply => None,
        }
    }

    fn imagine(&self, state: &State, side: Side, dice: &mut impl Roll, world: &mut State) {
        world.copy_from(state);
        world.guess_hidden(self, side, dice);
    }

    fn ideas(&self, world: &State, side: Side, offer: impl FnMut(usize, Idea)) {
        let view = View::new(&self.armies[side], world);
        match world.next_card() {
            Some(Card::Morale(_)) => ideas_for_tests(view, offer),
            _ => ideas_for_actions(view, &self.strategies[side], offer),
        }
    }

    fn usual_player(&self, side: Side) -> General {
        General::new(&self.armies[side], &Strategy::usual(side, &self.scenario))
    }

    fn worth(&self, outcome: &Outcome, side: Side) -> f32 {
        tactics::worth(outcome, side, self.clear_lead * FINAL)
    }

    fn outlook(&self, world: &State, side: Side) -> f32 {
        squashed(world.likely_lead(self, side), self.clear_lead * LIKELY)
    }
}
