//! Wins and draws so far under each compiled variant, for a run that is stopped before its end.

use std::collections::HashMap;
use std::sync::Mutex;

use super::{BatchRequest, Label, Played, locked};
use crate::stats::pair_of;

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
    /// Battles by pair of players, and then by verdict.
    pub by_pair: Vec<[u64; 3]>,
}

impl Score {
    /// By verdict.
    pub fn battles(&self) -> [u64; 3] {
        [0, 1, 2].map(|verdict| self.by_pair.iter().map(|pair| pair[verdict]).sum())
    }
}

impl Scoreboard {
    /// The line on which a request's battles are counted. One that starts again from battle 1 has a
    /// new line, or the same battles would count twice.
    pub fn line(&self, request: BatchRequest<'_>) -> usize {
        let (label, seed) = (&request.compiled.label, request.seed);
        let Board { scores, places } = &mut *locked(&self.0);
        let place = places.entry((label.clone(), seed)).or_insert(scores.len());
        if *place == scores.len() || request.wave.first == 1 {
            *place = scores.len();
            let by_pair = vec![[0; 3]; request.compiled.pairs.len().max(1)];
            scores.push(Score { label: label.clone(), seed, by_pair });
        }
        *place
    }

    pub fn count(&self, line: usize, played: &Played) {
        let by_pair = &mut locked(&self.0).scores[line].by_pair;
        for (verdict, battle) in played.verdicts.0.iter().zip(played.wave().first..) {
            let pair = pair_of(battle, by_pair.len());
            by_pair[pair][verdict.index()] += 1;
        }
    }

    /// Of those that have any, in the order in which they were begun.
    pub fn scores(&self) -> Vec<Score> {
        locked(&self.0).scores.iter().filter(|score| score.battles() != [0; 3]).cloned().collect()
    }
}
