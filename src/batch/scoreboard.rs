//! Wins and draws so far under each fixture, for a run that is stopped before its end.

use std::collections::HashMap;
use std::sync::Mutex;

use super::{Label, Order, Played, locked};

#[derive(Default)]
pub struct Scoreboard(Mutex<Board>);

#[derive(Default)]
struct Board {
    scores: Vec<Score>,
    places: HashMap<(Label, u64), usize>,
}

#[derive(Clone, Debug)]
pub struct Score {
    pub label: Label,
    pub seed: u64,
    /// Battles by verdict.
    pub battles: [u64; 3],
}

impl Scoreboard {
    /// The line on which an order's battles are counted. One that starts again from battle 1 has a
    /// new line, or the same battles would count twice.
    pub fn line(&self, order: Order<'_>) -> usize {
        let (label, seed) = (&order.fixture.label, order.seed);
        let Board { scores, places } = &mut *locked(&self.0);
        let place = places.entry((label.clone(), seed)).or_insert(scores.len());
        if *place == scores.len() || order.wave.first == 1 {
            *place = scores.len();
            scores.push(Score { label: label.clone(), seed, battles: [0; 3] });
        }
        *place
    }

    pub fn count(&self, line: usize, played: &Played) {
        let battles = &mut locked(&self.0).scores[line].battles;
        played.verdicts.0.iter().for_each(|verdict| battles[verdict.index()] += 1);
    }

    /// Of those that have any, in the order in which they were begun.
    pub fn scores(&self) -> Vec<Score> {
        locked(&self.0).scores.iter().filter(|score| score.battles != [0; 3]).cloned().collect()
    }
}
