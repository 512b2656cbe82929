//! A compiled rulebook as the runner sees it: blocks of battles, their tallies, and replays.

use std::sync::Arc;

use sandtable_engine::{self as engine, Finished, Options, Start};
use sandtable_language::{Library, REFUSAL, WARNING};
use sandtable_player::{Agent, Policy, Tactics};

use super::chances::chances;
use super::facts::Tallier;
use super::narration::{Narration, Narrator, Remark, TERMS};
use super::{Game, briefing, grants, incidents, notes, price_list, tabletop, uses};
use crate::batch::{DynGame, Learner, Tally};
use crate::game::{
    Ban, Briefing, Incidents, LogEntry, Notes, Outcome, Outline, PriceList, Recorder,
    RolledScenario, Side, Spot, Surroundings, Tabletop,
};
use crate::input::Problem;
use crate::scenario::{Board, Field};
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
                self.play(model, &mut self.starts(seed, own), (options, None), &mut |battle| {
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

    /// Of a battle, or of its start alone.
    fn narrate_all(
        &self,
        seed: u64,
        battle: u64,
        mut recorder: Recorder,
        only_starts: bool,
    ) -> (Narration, Field) {
        let (field, mut played) = (self.set_table(seed, battle, &mut recorder), None);
        let mut starts = self
            .starts(seed, battle..battle + 1)
            .map(|start| Start { hears_wants: self.book.vocabulary.has_supply, ..start });
        let (model, mut moments) =
            (&self.models()[pair_of(battle, self.models().len())], Vec::new());
        let ideas = self.play(
            model,
            &mut starts,
            (
                Options { keeps_events: true, only_starts, ..Options::default() },
                (recorder.rollouts > 0).then_some(&mut moments),
            ),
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
        let chances = chances(self, model, &moments, recorder.rollouts);
        let mut narrator = Narrator::new(self, (&field, &layout), recorder);
        narrator.chances = chances;
        let mut told = narrator.tell(&events, &ideas, &outcome);
        if let (Some(excess), Some(result)) = (excess, told.log.last_mut()) {
            result.text += &format!("\n{}", self.book.problem(uses::refusal(excess)).as_warning());
        }
        (told, field)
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
        Side::BOTH.into_iter().flat_map(|side| grants::bans(self, side)).collect()
    }

    fn price_list(&self) -> PriceList {
        price_list::price_list(self)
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
        self.narrate_all(seed, battle, recorder, false).0.log
    }

    fn set_up(&self, seed: u64, battle: u64) -> (Vec<LogEntry>, Option<RolledScenario>) {
        let (mut told, field) = self.narrate_all(seed, battle, Recorder::default(), true);
        told.log.truncate(told.set_up);
        let terms = told.remarks.into_iter().filter(|own| own.event == TERMS).map(|own| own.text);
        let board = Board { scenario: &self.scenario, field: &field };
        (told.log, board.rolled(self.rules.has, terms.collect()))
    }

    fn incidents(&self, seed: u64, battles: u64, each: &mut dyn FnMut(&Incidents)) {
        incidents::incidents(self, seed, battles, each);
    }

    fn briefing(&self, seed: u64, battle: u64, original: Option<&Library>) -> Briefing {
        let (told, field) = self.narrate_all(seed, battle, Recorder::default(), true);
        briefing::briefing(self, (told, &field), original)
    }

    fn tabletop(&self) -> Tabletop {
        tabletop::tabletop(self)
    }

    fn coordinates(&self, spot: Spot) -> [f64; 2] {
        self.scenario.coordinates(spot)
    }

    fn surroundings(&self, seed: u64, unit: usize) -> Surroundings {
        tabletop::surroundings(self, seed, unit).unwrap_or_default()
    }

    fn check_scenario(&self, warnings: &mut Vec<Problem>) -> Result<(), Problem> {
        if self.rules.sayings.iter().all(|own| ![REFUSAL, WARNING].contains(&own.event.as_str())) {
            return Ok(());
        }
        let recorder = Recorder { omits_data: true, ..Recorder::default() };
        for Remark { event, text, origins } in self.narrate_all(1, 1, recorder, true).0.remarks {
            let (message, help) = text.split_once("; ").unwrap_or((&text, "change the scenario"));
            let problem = origins.iter().fold(Problem::new(message), Problem::at).help(help);
            match event {
                REFUSAL => return Err(problem.clash()),
                WARNING => warnings.push(problem),
                _ => {}
            }
        }
        Ok(())
    }
}
