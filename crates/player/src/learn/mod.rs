//! Self-play by an advantage actor-critic, with generalised advantage estimates.
//!
//! [`TrainingProgram::play`] takes some battles a few phases further and gives a gradient, and
//! [`Optimizer::step`] takes the sum of several. The caller may play them on any threads: if it adds
//! them in a fixed order, the model comes out the same to the bit.
//!
//! Each stretch of a battle is played several times on the same dice. What the copies share is luck, and
//! taking it out leaves about a third of the variance. The critic sees both sides' secrets, and has no
//! part in `regular`'s play. At first most of the reward is the margin of points, which teaches faster.
//! Some of it always is, so that a side that is sure to win still has a reason to play well. Steps are
//! small and many, since their number matters more than the battles in each.

mod basis;
mod calibrate;
mod matrix;
mod optimizer;
mod practice;
mod shrinkage;
mod trainer;

use std::collections::BTreeSet;

use sandtable_engine::{Finished, InstructionSet, Options, Program, Start, mix, named, play};

pub use self::calibrate::calibrate;
pub use self::optimizer::{Optimizer, Rates};
pub use self::practice::{Method, practise};

use self::trainer::Trainer;
use crate::critic::Critic;
use crate::model::{CHUNK, Chunk};
use crate::network::Rows;
use crate::{Agent, Model, Policy, Tactics};

#[derive(Clone, Copy, Debug)]
pub struct Settings {
    /// How much of the credit for a phase goes to the one before it.
    pub lambda: f32,
    /// The reward for keeping choices open. With too little, rare purchases die out.
    pub entropy: f32,
    /// The share of the reward that is for the margin of points, and not for the result.
    pub margin: f32,
}

/// Each stretch of a battle is played so many times on the same dice, with other choices. What the
/// copies share is luck, and taking it out leaves about a third of an advantage's variance.
pub const COPIES: u64 = 4;

/// The share of the reward that is for the margin, once learning is under way. It is there so that
/// a side that is sure to win, or to lose, still has a reason to play well.
pub const LAST_MARGIN: f32 = 0.1;

/// For the first side: 1 for a win and -1 for a loss, with a share for the `margin` of points.
pub(crate) fn reward(program: &Program, battle: &Finished<'_>, margin: f32) -> f32 {
    let point = program.setup.point();
    let (result, [first, second]) = (
        battle.winner.map_or(0.0, |side| [1.0, -1.0][side]),
        battle.scores.map(|score| score as f32 / point),
    );
    result + margin * (2.0 * (first - second) / (first + second + 20.0) - result)
}

/// What some battles say about how to change each weight.
#[derive(Clone, Debug)]
pub struct Gradient(Vec<Chunk>);

impl Gradient {
    pub fn add(&mut self, other: &Self) {
        crate::network::add_times(&mut self.0, 1.0, &other.0);
    }
}

/// Adds to a model the rows that a program needs and it lacks.
struct Growing<'m> {
    model: &'m mut Model,
    /// The tables that it had. A new input starts with no effect in those, and at random in others.
    taught: BTreeSet<String>,
    seed: u64,
}

impl Rows for Growing<'_> {
    fn model(&self) -> &Model {
        self.model
    }

    fn row(&mut self, table: &str, name: &str, chunks: usize, is_input: bool) -> Option<usize> {
        const SPREAD: f32 = 0.25;

        let (key, is_random) =
            (named(named(self.seed, table), name), is_input && !self.taught.contains(table));
        let weight =
            |position: usize| (mix(key, position as u64) >> 40) as f32 / (1 << 23) as f32 - 1.0;
        let chunk = |chunk: usize| {
            std::array::from_fn(
                |unit| if is_random { SPREAD * weight(chunk * CHUNK + unit) } else { 0.0 },
            )
        };
        let weights: Vec<Chunk> = (0..chunks).map(chunk).collect();
        Some(
            self.model
                .row(table, name, chunks)
                .unwrap_or_else(|| self.model.add_row(table, name, &weights)),
        )
    }

    fn row_like(&mut self, [table, other]: [&str; 2], name: &str, chunks: usize) -> Option<usize> {
        if let (None, Some(start)) =
            (self.model.row(table, name, chunks), self.model.row(other, name, chunks))
        {
            let weights = self.model.weights[start..start + chunks].to_vec();
            self.model.add_row(table, name, &weights);
        }
        self.row(table, name, chunks, false)
    }
}

/// One program to learn from.
pub struct TrainingProgram<'p> {
    program: &'p Program,
    policy: Policy,
    critic: Critic,
}

impl<'p> TrainingProgram<'p> {
    /// One for each program. The model gains any rows that they need.
    pub fn prepare(programs: &[&'p Program], model: &mut Model, seed: u64) -> Vec<Self> {
        let mut rows = Growing { taught: model.rows.keys().cloned().collect(), model, seed };
        let training = |&program: &&'p Program| Self {
            program,
            policy: Policy::find(program, &mut rows),
            critic: Critic::find(program, &mut rows),
        };
        programs.iter().map(training).collect()
    }

    /// Takes each of the `battles` on by some phases, and drops those that end. A side whose tactics
    /// are not [`Tactics::Drawn`] plays on, but teaches nothing.
    pub fn play(
        &self,
        model: &Model,
        tactics: [Tactics; 2],
        settings: Settings,
        battles: &mut Vec<Start>,
    ) -> Gradient {
        let agent = Agent::new([(&self.policy, model); 2], tactics, InstructionSet::Detected);
        let mut trainer = Trainer::new(self, agent, settings);
        let options = Options { keeps_facts: false, ..Options::default() };
        let mut copies = battles.iter().flat_map(|battle| {
            let first = battle.number * COPIES;
            (first..first + COPIES).map(|number| Start { number, ..battle.clone() })
        });
        play(self.program, &mut copies, &mut trainer, options, &mut |_| {});
        battles.retain_mut(|battle| {
            battle.position = trainer.paused.remove(&battle.number).map(Into::into);
            battle.position.is_some()
        });
        trainer.gradient
    }
}
