//! A request for practice. Like a request for battles, it does not say where that is played.

use sandtable_player::Adaptation;

use super::{CompiledVariant, Round};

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
