//! What the engine's look-ahead needs to know of the Deadly Divisor.

use super::game::Variant;
use super::players::{Errand, General, Idea, Strategy};
use super::state::{Stage, State};
use super::view::View;
use crate::dice::Roll;
use crate::engine::{Imagination, Outcome, Side, squashed};

/// The lead in cards that is worth half a win, for the root of the cards that both have to spare.
const HALF_A_WIN: f32 = 3.0;

// How much of what a side threatens counts, if it draws next, and if the enemy does.
const NEXT_DRAW: f32 = 0.7;
const LATER_DRAW: f32 = 0.2;

impl Imagination for Variant {
    fn rollouts(&self, side: Side) -> usize {
        let strategy = &self.strategies[side];
        strategy.tactics.rollouts(strategy.doctrine.rollouts)
    }

    /// As far as its own next move. Looking further gains nothing that we could measure.
    fn horizon(&self) -> usize {
        7
    }

    fn chooser(&self, state: &State) -> Option<Side> {
        matches!(state.stage, Stage::Moving(_)).then_some(state.active)
    }

    /// Nobody knows which cards have been lost, so each deck is made afresh to its size.
    fn imagine(&self, state: &State, _: Side, dice: &mut impl Roll, world: &mut State) {
        world.copy_from(state, self.units.len());
        for (deck, whole) in world.decks.iter_mut().zip(&self.decks) {
            let lost = whole.len() - deck.len();
            deck.copy_from(whole);
            (0..lost).for_each(|_| _ = deck.lose(dice));
        }
    }

    fn ideas(&self, world: &State, side: Side, mut offer: impl FnMut(usize, Idea)) {
        for unit in
            View::new(self, world, side).units().filter(|&unit| self.units[unit].holds.is_none())
        {
            Errand::ALL.into_iter().for_each(|errand| offer(unit, Idea::Send(unit, errand)));
        }
        [true, false].into_iter().for_each(|keeps| offer(self.units.len(), Idea::KeepBack(keeps)));
    }

    fn usual_player(&self, _: Side) -> General {
        General::new(self, Strategy::usual())
    }

    fn worth(&self, outcome: &Outcome, side: Side) -> f32 {
        outcome.sign(side)
    }

    /// A lead counts for more as the decks run out.
    fn evaluate(&self, world: &State, side: Side) -> f32 {
        let mover = View::new(self, world, world.active);
        let (next, fight) = match world.stage {
            Stage::Moving(_) => (world.active, 0.0),
            Stage::Fighting { fires_alone } => (world.active.enemy(), mover.fight(fires_alone)),
            Stage::Drawing if world.is_mid_turn => (world.first.enemy(), 0.0),
            Stage::Drawing => (world.first, 0.0),
        };
        let [own, enemy] = [mover, mover.as_enemy()].map(|view| {
            view.strength() + view.threat() * if view.side == next { NEXT_DRAW } else { LATER_DRAW }
        });
        let cards = (mover.cards_to_spare() + mover.as_enemy().cards_to_spare()) as f32;
        let lead = (own + fight - enemy) * if side == mover.side { 1.0 } else { -1.0 };
        squashed(lead, HALF_A_WIN * cards.max(1.0).sqrt())
    }
}
