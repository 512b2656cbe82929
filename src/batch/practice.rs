//! A request for practice. Like a request for battles, it does not say where that is played.

use std::collections::HashMap;
use std::sync::Mutex;

use sandtable_player::Adaptation;
use serde::{Deserialize, Serialize};

use super::{CompiledVariant, Executor, locked};

/// A game whose players can practise.
pub trait Learner {
    /// Takes one pair on `from` what it has learnt. `played` is told of the battles as they go.
    fn practise(&self, round: Round, from: &Adaptation, played: &dyn Fn(u64)) -> Adaptation;

    /// These pairs are to take turns at its battles. It is called once at most.
    fn adopt(&self, pairs: &[Adaptation]);
}

/// As much of one pair's practice as is played at a go, on one thread.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Round {
    pub seed: u64,
    pub battles: u64,
    /// A side that does not learn plays as it would in a run.
    pub learns: [bool; 2],
}

#[derive(Clone, Copy)]
pub struct PracticeRequest<'a> {
    /// The same for two requests only if the same pair comes of both.
    pub key: u128,
    pub compiled: &'a CompiledVariant,
    pub round: Round,
    pub from: &'a Adaptation,
}

impl PracticeRequest<'_> {
    /// On this thread.
    pub fn play(self, played: &dyn Fn(u64)) -> Adaptation {
        let learner = self.compiled.game.learner();
        learner.map(|own| own.practise(self.round, self.from, played)).unwrap_or_default()
    }
}

/// The current rayon pool, with the pairs that have practised kept in memory.
#[derive(Default)]
pub struct InMemory(Mutex<HashMap<u128, Adaptation>>);

impl Executor for InMemory {
    fn practise(&self, request: PracticeRequest<'_>) -> Adaptation {
        let pair = request.play(&|_| {});
        locked(&self.0).insert(request.key, pair.clone());
        pair
    }

    fn recall_pair(&self, key: u128) -> Option<Adaptation> {
        locked(&self.0).get(&key).cloned()
    }
}
