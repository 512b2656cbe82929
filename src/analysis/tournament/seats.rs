//! A tournament as a game between the two seats, each of which picks a player in secret.

use super::{Seats, Tournament};
use crate::analysis::equilibrium;
use crate::game::Side;
use crate::stats::Estimate;

impl Tournament {
    /// The score of a player in one seat, with intervals that hold for the whole table at once.
    fn cell(&self, seat: Side, player: usize, opponent: usize) -> Estimate {
        let cells =
            self.pairings_judged / Self::pairings(self.players) * self.players * self.players;
        self.score(player, opponent, Seats::One(seat), self.plan.confidence(cells, self.battles))
    }

    /// How often a seat should pick each player, taking the scores as they fell.
    pub fn mix_for(&self, seat: Side) -> Vec<f64> {
        equilibrium::mix(self.players, |own, other| self.cell(seat, own, other).value)
    }

    /// What the first seat scores if both mix as well as they can. That rises with every cell, so
    /// the tables of their lowest and highest values bound it.
    pub fn value_of_first_seat(&self) -> Estimate {
        let value = |part: fn(Estimate) -> f64| {
            let score = |own, other| part(self.cell(Side::First, own, other));
            let mix = equilibrium::mix(self.players, score);
            let against = |other| {
                mix.iter().enumerate().map(|(own, share)| share * score(own, other)).sum::<f64>()
            };
            (0..self.players).map(against).fold(1.0, f64::min)
        };
        Estimate {
            value: value(|cell| cell.value),
            low: value(|cell| cell.low),
            high: value(|cell| cell.high),
        }
    }

    /// Those that no other player is known to beat.
    pub fn unbeaten(&self) -> impl Iterator<Item = usize> {
        self.ranking()
            .into_iter()
            .filter(|&player| self.opponents(player).all(|other| !self.beats(other, player)))
    }
}
