//! One variant of a rulebook, compiled, and its players.

use std::sync::{Arc, OnceLock};

use sandtable_engine::{self as engine, Finished, Layout, Options, Program, Start, battle_key};
use sandtable_language::Rulebook;
use sandtable_player::{Agent, Expert, Idea, Model, Moment, Policy, Search, Tactics, Watched};

use super::Book;
use super::players::ROLLOUTS;
use super::setup::{Forces, Going, layout_of};
use crate::batch::Counter;
use crate::dice::Streams;
use crate::game::{Account, NOVICE, Observer, RuleUse, Setup, TacticsName};
use crate::input::{Node, Origin, Problem};
use crate::scenario::{Field, Scenario, TerrainKinds};

pub struct Game {
    pub(super) book: &'static Book,
    /// The positions of the house rules that are in force, and the rules that those make.
    pub(super) in_force: Vec<usize>,
    pub(super) rules: &'static Rulebook,
    goings: Vec<Going>,
    pub(super) uses: OnceLock<Arc<[RuleUse]>>,
    pub(super) scenario: Scenario,
    /// Where each unit was written, and each side.
    pub(super) origins: [Vec<Option<Origin>>; 2],
    pub(super) accounts: Vec<Account>,
    pub(super) kinds: [TerrainKinds; 2],
    pub program: Program,
    /// Each side's tactics and spending.
    pub(super) players: [[String; 2]; 2],
    /// For each side that is an expert: the game as it imagines it, and its budget.
    pub(super) searches: [Option<(Program, usize)>; 2],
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
        let Forces { origins, scenario, accounts, kinds, in_force, rules, goings, setup } =
            book.forces(study, warnings)?;
        warnings.extend(book.unread_parameters(rules, &in_force));
        // A troop that the study has added may be one that the rules have no answer for.
        let added = rules.inventory.troop_chapter.as_ref().and_then(|(chapter, _)| {
            let mut rows =
                study.rules.iter().filter_map(|own| own.node.get(chapter)).flat_map(Node::entries);
            rows.find(|row| rules.troops.iter().all(|own| own.0 != row.key))?.node.origin.clone()
        });
        let compile =
            |setup| engine::compile(setup).map_err(|error| book.problem(error).at(&added));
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
            origins,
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
        Field::set_up(&self.scenario, &mut Streams::for_battle(seed, battle), observer)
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
                hears_wants: self.book.vocabulary.has_supply && Counter::asks_wants(number),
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
        &self.book.weights.model
    }

    /// Those that take turns at its battles.
    pub(super) fn models(&self) -> &[Model] {
        self.pairs.get().map_or(std::slice::from_ref(self.model()), Vec::as_slice)
    }

    /// With no expert's search. Batches and replays both come through here.
    pub(super) fn with_agent<T>(
        &self,
        model: &Model,
        options: Options,
        play: impl FnOnce(Agent<'_>) -> T,
    ) -> T {
        let policy = Policy::new(&self.program, model);
        // One that knows nothing of a game would never try what it happens to rate second.
        // An expert's search does, and needs it to play as its rollouts do.
        let is_untaught = self.book.is_new && self.pairs.get().is_none();
        let tactics = [0, 1].map(|side| {
            let draws = is_untaught && self.searches[side].is_none();
            self.tactics(if draws { Tactics::Drawn } else { Tactics::Best })[side]
        });
        play(Agent::new([(&policy, model); 2], tactics, options.instructions))
    }

    /// Returns the ideas that any expert acted on. If there is a list of `moments`, the start of each phase is added to it.
    pub(super) fn play(
        &self,
        model: &Model,
        starts: &mut dyn Iterator<Item = Start>,
        (options, moments): (Options, Option<&mut Vec<Moment>>),
        finished: &mut dyn FnMut(&Finished<'_>),
    ) -> Vec<(u32, Idea)> {
        let program = &self.program;
        let searches = self.searches.each_ref().map(|own| {
            own.as_ref().map(|(imagined, rollouts)| Search::new(imagined, model, *rollouts))
        });
        let play = |player: &mut dyn engine::Player| match moments {
            Some(moments) => {
                engine::play(program, starts, &mut Watched { player, moments }, options, finished)
            }
            None => engine::play(program, starts, player, options, finished),
        };
        self.with_agent(model, options, |mut agent| {
            if searches.iter().all(Option::is_none) {
                play(&mut agent);
                return Vec::new();
            }
            let mut expert = Expert::new(agent, program, searches.each_ref().map(Option::as_ref));
            play(&mut expert);
            expert.ideas
        })
    }
}
