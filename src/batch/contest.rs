//! Hides which system a game belongs to. This is the only dynamic call, made once a block of
//! battles.

use super::Tally;
use super::counter::Counter;
use crate::engine::{Game, Imagination, LogEntry, Outcome, Outline, Recorder, Session, Side};

/// A [`Game`] of any system.
pub trait Contest: Send + Sync {
    fn outline(&self) -> Outline;

    /// Battles for one thread to play at a go: enough to make setting up cheap, few enough to share
    /// evenly.
    fn block(&self) -> usize;

    /// Plays a battle for each place in `outcomes`, numbered from `first`.
    fn play_block(&self, seed: u64, first: u64, outcomes: &mut [Outcome]) -> Tally;

    fn replay(&self, seed: u64, battle: u64) -> Vec<LogEntry>;
}

impl<G: Imagination> Contest for G {
    fn outline(&self) -> Outline {
        Game::outline(self)
    }

    fn block(&self) -> usize {
        if Side::BOTH.iter().any(|&side| self.rollouts(side) > 0) { 1 } else { 256 }
    }

    fn play_block(&self, seed: u64, first: u64, outcomes: &mut [Outcome]) -> Tally {
        let (mut session, mut counter) = (Session::new(self), Counter::new(&Game::outline(self)));
        for (outcome, battle) in outcomes.iter_mut().zip(first..) {
            *outcome = session.play(seed, battle, &mut counter);
            counter.close_battle(battle, outcome);
        }
        counter.into_tally()
    }

    fn replay(&self, seed: u64, battle: u64) -> Vec<LogEntry> {
        let mut recorder = Recorder::default();
        Session::new(self).play(seed, battle, &mut recorder);
        recorder.0
    }
}
