//! What the engine's look-ahead needs to know of the naval game.

use super::game::Variant;
use super::players::{General, Idea, Steering, Strategy};
use super::state::{Stage, State};
use super::view::View;
use crate::dice::Roll;
use crate::engine::{Imagination, Outcome, Side, squashed};

/// How much of an ending's worth is in the winning, and how much in the damage done.
const WINNING: f32 = 0.6;

impl View<'_> {
    /// From 0 to 1: the share of its vital ships' boxes that it has left, and that of all its boxes.
    fn health(self) -> f32 {
        let share = |vital_only: bool| {
            let ships = self
                .board()
                .army(self.side)
                .filter(|&ship| !vital_only || self.ship(ship).is_vital);
            let (left, all) = ships.fold((0, 0), |sum, ship| {
                (sum.0 + self.status(ship).hull, sum.1 + self.ship(ship).class.hull)
            });
            left as f32 / all as f32
        };
        (share(true) + share(false)) / 2.0
    }
}

impl Imagination for Variant {
    fn rollouts(&self, side: Side) -> usize {
        let strategy = &self.strategies[side];
        strategy.tactics.rollouts(strategy.doctrine.rollouts)
    }

    /// Most battles end within it.
    fn horizon(&self) -> usize {
        19
    }

    fn chooser(&self, state: &State) -> Option<Side> {
        (state.stage == Stage::Moving).then_some(state.active)
    }

    fn imagine(&self, state: &State, _: Side, _: &mut impl Roll, world: &mut State) {
        world.copy_from(state, self.ships.len());
    }

    fn ideas(&self, world: &State, side: Side, mut offer: impl FnMut(usize, Idea)) {
        let view = View::new(self, world, side);
        for ship in view.ships() {
            Steering::ALL.into_iter().for_each(|steering| offer(ship, Idea::Steer(ship, steering)));
        }
        view.as_enemy().ships().for_each(|enemy| offer(self.ships.len(), Idea::Focus(enemy)));
    }

    fn usual_player(&self, side: Side) -> General {
        General::new(View::new(self, &State::new(self), side), Strategy::usual())
    }

    fn worth(&self, outcome: &Outcome, side: Side) -> f32 {
        let [own, enemy] = [side, side.enemy()].map(|side| outcome.points[side] as f32);
        let sign = outcome.sign(side);
        WINNING * sign + (1.0 - WINNING) * (own - enemy) / (own + enemy).max(1.0)
    }

    fn evaluate(&self, world: &State, side: Side) -> f32 {
        let view = View::new(self, world, side);
        squashed(view.health() - view.as_enemy().health(), 1.0)
    }
}
