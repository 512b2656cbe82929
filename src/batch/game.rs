//! Hides which system a game belongs to. This is the only dynamic call, made once a block of
//! battles.

use std::any::Any;

use sandtable_player::Adaptation;
use serde::{Deserialize, Serialize};

use super::Tally;
use super::counter::Counter;
use crate::engine::{
    Game, HandOut, Imagination, LogEntry, Notes, Outcome, Outline, Recorder, Session, Side,
};
use crate::stats::Reading;

/// A [`Game`] of any system.
pub trait DynGame: Any + Send + Sync {
    fn outline(&self) -> Outline;

    fn notes(&self) -> Notes;

    /// Those of its notes, which can take far less time than the rest.
    fn bans(&self) -> Vec<crate::engine::Ban> {
        self.notes().bans
    }

    /// Plays one battle, and refuses rules that go past a limit in it.
    fn try_out(&self) -> Result<(), crate::input::Problem> {
        Ok(())
    }

    /// The options that its players, as they are shipped, have never learnt to weigh.
    fn untaught(&self) -> Vec<String> {
        Vec::new()
    }

    /// If its players can practise.
    fn learner(&self) -> Option<&dyn Learner> {
        None
    }

    /// Battles for one thread to play at a go: enough to make setting up cheap, few enough to share
    /// evenly.
    fn block(&self) -> usize;

    /// Whether one battle is a block by itself, as an expert's is.
    fn is_slow(&self) -> bool {
        self.block() == 1
    }

    /// Plays a battle for each place in `outcomes`, numbered from `first`. If there is a list of
    /// `readings`, each battle adds its own, one for each measure.
    fn play_block(
        &self,
        seed: u64,
        first: u64,
        outcomes: &mut [Outcome],
        readings: Option<&mut Vec<Reading>>,
    ) -> Tally;

    fn record(&self, seed: u64, battle: u64, recorder: Recorder) -> Vec<LogEntry>;

    fn replay(&self, seed: u64, battle: u64) -> Vec<LogEntry> {
        self.record(seed, battle, Recorder::default())
    }

    /// A replay in words and cues alone.
    fn narrate(&self, seed: u64, battle: u64) -> Vec<LogEntry> {
        self.record(seed, battle, Recorder { omits_data: true, ..Recorder::default() })
    }

    /// How a battle starts; and if it is generated, what it takes to play it at a table.
    fn set_up(&self, seed: u64, battle: u64) -> (Vec<LogEntry>, Option<HandOut>);
}

impl<G: Imagination + 'static> DynGame for G {
    fn outline(&self) -> Outline {
        Game::outline(self)
    }

    fn notes(&self) -> Notes {
        Game::notes(self)
    }

    fn block(&self) -> usize {
        if Side::BOTH.iter().any(|&side| self.rollouts(side) > 0) { 1 } else { 256 }
    }

    fn play_block(
        &self,
        seed: u64,
        first: u64,
        outcomes: &mut [Outcome],
        mut readings: Option<&mut Vec<Reading>>,
    ) -> Tally {
        let (mut session, mut counter) = (Session::new(self), Counter::new(&Game::outline(self)));
        if let Some(readings) = &mut readings {
            readings.reserve(outcomes.len() * counter.measures());
        }
        for (outcome, battle) in outcomes.iter_mut().zip(first..) {
            counter.open_battle(battle);
            *outcome = session.play(seed, battle, &mut counter);
            let own = counter.close_battle(battle, outcome);
            if let Some(readings) = &mut readings {
                readings.extend_from_slice(own);
            }
        }
        counter.into_tally()
    }

    fn record(&self, seed: u64, battle: u64, mut recorder: Recorder) -> Vec<LogEntry> {
        Session::new(self).play(seed, battle, &mut recorder);
        recorder.log
    }

    fn set_up(&self, seed: u64, battle: u64) -> (Vec<LogEntry>, Option<HandOut>) {
        let (mut session, mut recorder) = (Session::new(self), Recorder::default());
        session.start(seed, battle, &mut recorder);
        (recorder.log, self.hand_out(&session.state))
    }
}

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
