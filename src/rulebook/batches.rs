//! A compiled rulebook as the runner sees it: blocks of battles, their tallies, and replays.

use std::sync::Arc;

use sandtable_engine::{self as engine, Finished, Options, Start};
use sandtable_player::{Agent, Policy, Tactics};

use super::facts::Tallier;
use super::narration::Narrator;
use super::{Game, notes, uses};
use crate::batch::{DynGame, Learner, Tally};
use crate::engine::{Ban, HandOut, LogEntry, Notes, Outcome, Outline, Recorder, Side};
use crate::input::Problem;
use crate::open_table::{Board, Field};
use crate::stats::{Reading, pair_of};

/// Battles for a thread at a go. The last of them leave lanes idle, so a block is long.
const BLOCK: usize = 1024;
/// Each pair of players fills lanes by itself, so it has a block of its own, up to so many.
const MOST_BLOCKS: usize = 8;

impl Game {
    pub(super) fn tally(
        &self,
        seed: u64,
        first: u64,
        outcomes: &mut [Outcome],
        mut readings: Option<&mut Vec<Reading>>,
        options: Options,
    ) -> Tally {
        let (models, earlier) = (self.models(), readings.as_ref().map_or(0, |own| own.len()));
        let play_pair = |(pair, model)| {
            let mut tallier = Tallier::new(self);
            let measures = tallier.counter.measures();
            readings.iter_mut().for_each(|own| {
                own.resize(earlier + outcomes.len() * measures, Reading::default())
            });
            let battles = first..first + outcomes.len() as u64;
            let own = battles.filter(|&battle| pair_of(battle, models.len()) == pair);
            if own.clone().next().is_some() {
                self.play(model, &mut self.starts(seed, own), options, &mut |battle| {
                    let position = (battle.number - first) as usize;
                    outcomes[position] = outcome_of(battle);
                    let own = tallier.count(battle, &outcomes[position]);
                    readings.iter_mut().for_each(|all| {
                        all[earlier + position * measures..][..measures].copy_from_slice(own)
                    });
                });
            }
            tallier.into_tally()
        };
        Tally::of_pairs(models.iter().enumerate().map(play_pair).collect())
            .expect("there is a model")
    }

    /// The log of a battle or of its start alone, and how much of that is the set-up.
    fn narrate_all(
        &self,
        seed: u64,
        battle: u64,
        mut recorder: Recorder,
        only_starts: bool,
    ) -> (Vec<LogEntry>, usize, Field) {
        let (field, mut played) = (self.set_table(seed, battle, &mut recorder), None);
        let mut starts =
            self.starts(seed, battle..battle + 1).map(|start| Start { hears_wants: true, ..start });
        let ideas = self.play(
            &self.models()[pair_of(battle, self.models().len())],
            &mut starts,
            Options { keeps_events: true, only_starts, ..Options::default() },
            &mut |battle| {
                played = Some((
                    battle.events.to_vec(),
                    Arc::clone(battle.layout),
                    outcome_of(battle),
                    battle.excess,
                ));
            },
        );
        let (events, layout, outcome, excess) = played.expect("every battle ends");
        let (mut log, set_up) =
            Narrator::new(self, (&field, &layout), recorder).tell(&events, &ideas, &outcome);
        if let (Some(excess), Some(result)) = (excess, log.last_mut()) {
            result.text += &format!("\n{}", self.book.problem(uses::refusal(excess)).as_warning());
        }
        (log, set_up, field)
    }
}

pub(super) fn outcome_of(battle: &Finished<'_>) -> Outcome {
    let winner = battle.winner.map(|side| Side::BOTH[side]);
    Outcome {
        winner,
        reason: battle.ending as u8,
        turns: battle.turns,
        points: battle.scores,
        kind: battle.layout.kind,
    }
}

impl DynGame for Game {
    fn outline(&self) -> Outline {
        let uses = Arc::clone(self.uses.get_or_init(|| uses::listed(&self.program)));
        let outline = self.scenario.outline(&self.book.vocabulary, self.accounts.clone());
        Outline {
            uses,
            units: if self.rules.troops.is_empty() { [0; 2] } else { outline.units },
            ..outline
        }
    }

    fn untaught(&self) -> Vec<String> {
        Policy::new(&self.program, self.model())
            .untaught(&self.program)
            .map(str::to_owned)
            .collect()
    }

    fn try_out(&self) -> Result<(), Problem> {
        let policy = Policy::new(&self.program, self.model());
        let (options, mut excess) = (Options::default(), None);
        let mut agent = Agent::new(
            [(&policy, self.model()); 2],
            self.tactics(Tactics::Best),
            options.instructions,
        );
        engine::play(
            &self.program,
            &mut self.starts(1, 1..2),
            &mut agent,
            options,
            &mut |battle| {
                excess = battle.excess;
            },
        );
        excess.map_or(Ok(()), |excess| Err(self.book.problem(uses::refusal(excess))))
    }

    fn notes(&self) -> Notes {
        notes::notes(self)
    }

    fn bans(&self) -> Vec<Ban> {
        Side::BOTH.into_iter().flat_map(|side| notes::bans(self, side)).collect()
    }

    fn learner(&self) -> Option<&dyn Learner> {
        Some(self)
    }

    fn block(&self) -> usize {
        let pairs = self.pairs.get().map_or(1, Vec::len);
        if self.searches.iter().any(Option::is_some) { 1 } else { BLOCK * pairs.min(MOST_BLOCKS) }
    }

    fn play_block(
        &self,
        seed: u64,
        first: u64,
        outcomes: &mut [Outcome],
        readings: Option<&mut Vec<Reading>>,
    ) -> Tally {
        self.tally(seed, first, outcomes, readings, Options::default())
    }

    fn record(&self, seed: u64, battle: u64, recorder: Recorder) -> Vec<LogEntry> {
        self.narrate_all(seed, battle, recorder, false).0
    }

    fn set_up(&self, seed: u64, battle: u64) -> (Vec<LogEntry>, Option<HandOut>) {
        let (mut log, set_up, field) = self.narrate_all(seed, battle, Recorder::default(), true);
        log.truncate(set_up);
        (
            log,
            Board { scenario: &self.scenario, field: &field }
                .hand_out(false, notes::on_stands(self)),
        )
    }
}
