//! A compiled variant, as the runner sees it. It is called once a block of battles.

use std::any::Any;

use sandtable_language::Library;
use sandtable_player::Adaptation;
use serde::{Deserialize, Serialize};

use super::Tally;
use crate::game::{
    Briefing, Incidents, LogEntry, Notes, Outcome, Outline, PriceList, Recorder, RolledScenario,
    Spot, Surroundings, Tabletop,
};
use crate::input::Problem;
use crate::stats::Reading;

pub trait DynGame: Any + Send + Sync {
    fn outline(&self) -> Outline;

    fn notes(&self) -> Notes;

    /// Those of its notes, which can take far less time than the rest.
    fn bans(&self) -> Vec<crate::game::Ban> {
        self.notes().bans
    }

    fn price_list(&self) -> PriceList {
        PriceList::default()
    }

    /// Refuses a scenario that its rules refuse, and adds what they warn of.
    fn check_scenario(&self, _warnings: &mut Vec<Problem>) -> Result<(), Problem> {
        Ok(())
    }

    /// Plays one battle, and refuses rules that go past a limit in it.
    fn try_out(&self) -> Result<(), Problem> {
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

    /// A replay in words and cues alone, with each side's chances from so many `rollouts`.
    fn narrate(&self, seed: u64, battle: u64, rollouts: u64) -> Vec<LogEntry> {
        self.record(seed, battle, Recorder { omits_data: true, rollouts, ..Recorder::default() })
    }

    /// Tells `each` of battles 1 to `battles` where things happened in it.
    fn incidents(&self, _seed: u64, _battles: u64, _each: &mut dyn FnMut(&Incidents)) {}

    /// For one battle's set-up. `original` is the shipped rulebook that this one is an edited copy of.
    fn briefing(&self, _seed: u64, _battle: u64, _original: Option<&Library>) -> Briefing {
        Briefing::default()
    }

    fn tabletop(&self) -> Tabletop {
        Tabletop::default()
    }

    /// The `x` and `y` that a scenario would give the place on the table that is nearest to a spot.
    fn coordinates(&self, spot: Spot) -> [f64; 2] {
        spot
    }

    /// Of a unit as battle 1 starts.
    fn surroundings(&self, _seed: u64, _unit: usize) -> Surroundings {
        Surroundings::default()
    }

    /// How a battle starts; and if it is generated, what it takes to play it at a table.
    fn set_up(&self, seed: u64, battle: u64) -> (Vec<LogEntry>, Option<RolledScenario>);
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
    /// With the rounds before and after it, it is too short to learn more than a few clear lessons.
    pub is_short: bool,
}
