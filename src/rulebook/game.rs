//! One variant of a rulebook, compiled, as the runner plays it.

use std::sync::{Arc, OnceLock};

use sandtable_engine::{self as engine, Finished, Layout, Options, Program, Start, battle_key};
use sandtable_language::Rulebook;
use sandtable_player::{Agent, Expert, Idea, Model, Policy, Search, Tactics};

use super::facts::Tallier;
use super::narration::Narrator;
use super::players::ROLLOUTS;
use super::setup::{Forces, Going, layout_of};
use super::{Book, notes, uses};
use crate::batch::{Counter, DynGame, Learner, Tally};
use crate::dice::Streams;
use crate::engine::{
    Account, Ban, HandOut, LogEntry, NOVICE, Notes, Observer, Outcome, Outline, Recorder, RuleUse,
    Setup, Side, TacticsName,
};
use crate::input::{Node, Problem};
use crate::open_table::{Board, Field, Scenario, TerrainKinds, Umpire};
use crate::stats::{Reading, pair_of};

/// Battles for a thread at a go. The last of them leave lanes idle, so a block is long.
const BLOCK: usize = 1024;
/// Each pair of players fills lanes by itself, so it has a block of its own, up to so many.
const MOST_BLOCKS: usize = 8;

pub struct Game {
    pub(super) book: &'static Book,
    /// The positions of the house rules that are in force, and the rules that those make.
    pub(super) in_force: Vec<usize>,
    pub(super) rules: &'static Rulebook,
    goings: Vec<Going>,
    uses: OnceLock<Arc<[RuleUse]>>,
    pub(super) scenario: Scenario,
    pub(super) accounts: Vec<Account>,
    pub(super) kinds: [TerrainKinds; 2],
    pub program: Program,
    /// Each side's tactics and spending.
    pub(super) players: [[String; 2]; 2],
    /// For each side that is an expert: the game as it imagines it, and its budget.
    searches: [Option<(Program, usize)>; 2],
    /// Unless a generator sets the table afresh for each battle.
    fixed: OnceLock<Arc<Layout>>,
    /// The model of each pair of practised players, if it has any.
    pub(super) pairs: OnceLock<Vec<Model>>,
}

impl Game {
    pub fn read(
        book: &'static Book,
        study: &Setup<'_>,
        warnings: &mut Vec<Problem>,
    ) -> Result<Self, Problem> {
        let Forces { scenario, accounts, kinds, in_force, rules, goings, setup } =
            book.forces(study, warnings)?;
        warnings.extend(book.unread_parameters(rules, &in_force));
        let compile = |setup| engine::compile(setup).map_err(|error| book.problem(error));
        let players = study.players.each_ref().map(|player| {
            ["tactics", "spending"]
                .map(|key| player.node.get(key).map(Node::plain).unwrap_or_default())
        });
        let search = |side: usize| -> Result<_, Problem> {
            if players[side][0] != TacticsName::Expert.name() {
                return Ok(None);
            }
            Ok(Some((
                compile(book.imagined_by(side, &setup)?)?,
                ROLLOUTS.read_from(&[&study.players[side]])? as usize,
            )))
        };
        let searches = [search(0)?, search(1)?];
        Ok(Self {
            book,
            in_force,
            rules,
            goings,
            uses: OnceLock::new(),
            scenario,
            accounts,
            kinds,
            program: compile(setup)?,
            players,
            searches,
            fixed: OnceLock::new(),
            pairs: OnceLock::new(),
        })
    }

    /// The table as it is before the first turn.
    pub(super) fn set_table(&self, seed: u64, battle: u64, observer: &mut impl Observer) -> Field {
        let (scenario, mut field) = (&self.scenario, Field::new(&self.scenario));
        Umpire { scenario, field: &mut field, observer }
            .set_up(&mut Streams::for_battle(seed, battle));
        field
    }

    pub fn starts(
        &self,
        seed: u64,
        battles: impl Iterator<Item = u64>,
    ) -> impl Iterator<Item = Start> {
        battles.map(move |number| {
            let layout = || {
                Arc::new(layout_of(
                    &self.set_table(seed, number, &mut ()),
                    &self.scenario,
                    &self.goings,
                ))
            };
            let layout = if self.scenario.is_generated() {
                layout()
            } else {
                Arc::clone(self.fixed.get_or_init(layout))
            };
            Start {
                number,
                key: battle_key(seed, number),
                layout,
                position: None,
                hears_wants: Counter::asks_wants(number),
            }
        })
    }

    /// With a side that would otherwise take its best candidates playing as `thinking` says.
    pub fn tactics(&self, thinking: Tactics) -> [Tactics; 2] {
        self.players.each_ref().map(|[tactics, _]| match tactics.as_str() {
            NOVICE => Tactics::Careless,
            name if name == TacticsName::Random.name() => Tactics::Random,
            _ => thinking,
        })
    }

    /// As it is shipped.
    pub fn model(&self) -> &'static Model {
        self.book.model
    }

    /// Those that take turns at its battles.
    fn models(&self) -> &[Model] {
        self.pairs.get().map_or(std::slice::from_ref(self.model()), Vec::as_slice)
    }

    /// Batches and replays both come through here. Returns the ideas that any expert acted on.
    pub(super) fn play(
        &self,
        model: &Model,
        starts: &mut dyn Iterator<Item = Start>,
        options: Options,
        finished: &mut dyn FnMut(&Finished<'_>),
    ) -> Vec<(i64, Idea)> {
        let program = &self.program;
        let policy = Policy::new(program, model);
        // One that knows nothing of a game would never try what it happens to rate second.
        let thinking = if self.book.is_new && self.pairs.get().is_none() {
            Tactics::Drawn
        } else {
            Tactics::Best
        };
        let mut agent =
            Agent::new([(&policy, model); 2], self.tactics(thinking), options.instructions);
        let searches = self.searches.each_ref().map(|own| {
            own.as_ref().map(|(imagined, rollouts)| Search::new(imagined, model, *rollouts))
        });
        if searches.iter().all(Option::is_none) {
            engine::play(program, starts, &mut agent, options, finished);
            return Vec::new();
        }
        let mut expert = Expert::new(agent, program, searches.each_ref().map(Option::as_ref));
        engine::play(program, starts, &mut expert, options, finished);
        expert.ideas
    }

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
