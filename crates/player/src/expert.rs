//! The expert: before its units act, it tries other choices for them in rollouts.
//!
//! An idea is that one unit should not make its first choice. Each is played against the plain
//! policy on the same dice, from a guess at what the side cannot see, for a few phases; the critic
//! then says who is winning. The worse ideas are dropped, and one is kept only if it still gains
//! on fresh dice, on top of those kept before it.

use std::sync::Arc;

use sandtable_engine::{
    Answer, Finished, InstructionSet, Lanes, Options, Overview, Player, Program, Question, Start,
    each_lane, mix, named, play,
};

use crate::critic::{Critic, Judgement};
use crate::determinize::determinize;
use crate::learn::{LAST_MARGIN, reward};
use crate::{Agent, Model, Policy, Tactics};

/// Phases in a rollout.
const HORIZON: u32 = 8;
/// For each round that drops ideas: its rollouts as a share of the budget, and how many are left.
const ROUNDS: [(f32, usize); 2] = [(0.2, 12), (0.4, 6)];
/// Guesses at what a side cannot see. Its rollouts take them in turn.
const MOST_GUESSES: usize = 64;
const MOST_KEPT: usize = 4;
/// Standard errors by which an idea must gain.
const CONFIDENCE: f32 = 1.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Deviation {
    SecondBest,
    ThirdBest,
    /// The best of another option.
    OtherOption,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Idea {
    pub unit: usize,
    pub deviation: Deviation,
}

/// How one side looks ahead.
pub struct Search<'a> {
    /// The game as the side imagines it, with the enemy playing as usual.
    program: &'a Program,
    model: &'a Model,
    policy: Policy,
    critic: Critic,
    /// For each idea that is not dropped early.
    rollouts: usize,
}

/// An agent that acts on ideas.
struct Advised<'a> {
    agent: Agent<'a>,
    /// By seat: those for this phase that it has yet to act on.
    ideas: Vec<Vec<Idea>>,
}

pub struct Expert<'a> {
    advised: Advised<'a>,
    program: &'a Program,
    searches: [Option<&'a Search<'a>>; 2],
    judgement: Judgement,
    /// Each idea that it has acted on, with the moment of its phase.
    pub ideas: Vec<(u32, Idea)>,
}

struct Rollouts<'a> {
    advised: Advised<'a>,
    search: &'a Search<'a>,
    /// Rollout n follows plan n, counting round and round them.
    plans: &'a [Vec<Idea>],
    /// By seat: the rollout's number, and the phases that it has begun.
    seats: Vec<(usize, u32)>,
    judgement: Judgement,
    /// For the first side, by rollout.
    values: Vec<f32>,
}

impl Advised<'_> {
    fn brief(&mut self, seat: usize, ideas: &[Idea]) {
        self.ideas.resize(self.ideas.len().max(seat + 1), Vec::new());
        ideas.clone_into(&mut self.ideas[seat]);
    }

    fn choose(&mut self, question: &Question<'_>, answer: &mut Answer) {
        self.agent.choose(question, answer);
        let mut deviating = [0; 3];
        let is_its_own = question.decision.player == question.decision.side;
        for lane in
            each_lane(question.lanes).filter(|_| question.decision.is_manoeuvre && is_its_own)
        {
            let ideas = &mut self.ideas[question.seats[lane]];
            let unit = question.inputs.chooser(question.decision, lane);
            if let Some(position) = ideas.iter().position(|idea| idea.unit == unit) {
                deviating[ideas.swap_remove(position).deviation as usize] |= 1 << lane;
            }
        }
        for (deviation, lanes) in
            Deviation::ALL.into_iter().zip(deviating).filter(|(_, lanes)| *lanes != 0)
        {
            self.agent.deviate(question, deviation, lanes, answer);
        }
    }
}

impl Deviation {
    const ALL: [Self; 3] = [Self::SecondBest, Self::ThirdBest, Self::OtherOption];
}

impl<'a> Search<'a> {
    pub fn new(program: &'a Program, mut model: &'a Model, rollouts: usize) -> Self {
        Self {
            program,
            model,
            policy: Policy::new(program, model),
            critic: Critic::find(program, &mut model),
            rollouts,
        }
    }

    fn agent(&self) -> Agent<'_> {
        Agent::new([(&self.policy, self.model); 2], [Tactics::Best; 2], InstructionSet::Detected)
    }

    /// For each idea: what it gains the side on top of those `kept`, and the standard error.
    fn gains(
        &self,
        side: usize,
        (key, guesses): (u64, &[Start]),
        (kept, ideas): (&[Idea], &[Idea]),
        tries: usize,
    ) -> Vec<(f32, f32)> {
        let with = |idea: &Idea| [kept, &[*idea]].concat();
        let plans: Vec<_> = std::iter::once(kept.to_vec()).chain(ideas.iter().map(with)).collect();
        let (advised, values) =
            (Advised { agent: self.agent(), ideas: Vec::new() }, vec![0.0; tries * plans.len()]);
        let mut rollouts = Rollouts {
            advised,
            search: self,
            plans: &plans,
            seats: Vec::new(),
            judgement: Judgement::default(),
            values,
        };
        let mut starts = (0..tries * plans.len()).map(|number| {
            let attempt = number / plans.len();
            let guess = guesses[attempt % guesses.len()].clone();
            Start { number: number as u64, key: mix(key, attempt as u64), ..guess }
        });
        play(
            self.program,
            &mut starts,
            &mut rollouts,
            Options { keeps_facts: false, ..Options::default() },
            &mut |_| {},
        );
        let gain = |plan: usize| {
            let gains = || {
                rollouts
                    .values
                    .chunks(plans.len())
                    .map(|values| (values[plan] - values[0]) * [1.0, -1.0][side])
            };
            let mean = gains().sum::<f32>() / tries as f32;
            (
                mean,
                gains().map(|gain| (gain - mean) * (gain - mean)).sum::<f32>().sqrt()
                    / tries as f32,
            )
        };
        (1..plans.len()).map(gain).collect()
    }

    fn think(
        &self,
        side: usize,
        (mut key, guesses): (u64, &[Start]),
        units: impl Iterator<Item = usize>,
    ) -> Vec<Idea> {
        let mut ideas: Vec<_> = units
            .flat_map(|unit| Deviation::ALL.map(|deviation| Idea { unit, deviation }))
            .collect();
        let mut ranked = |kept: &[Idea], ideas: &[Idea], share: f32| {
            key = mix(key, u64::MAX);
            let gains = self.gains(
                side,
                (key, guesses),
                (kept, ideas),
                ((self.rollouts as f32 * share) as usize).max(1),
            );
            let mut ranked: Vec<_> = ideas.iter().copied().zip(gains).collect();
            ranked.sort_by(|(_, a), (_, b)| b.0.total_cmp(&a.0));
            ranked
        };
        for (share, most) in ROUNDS {
            // One that changes nothing is no idea, and two that gain the same are the same.
            let mut own = ranked(&[], &ideas, share);
            own.dedup_by_key(|(idea, gain)| (idea.unit, *gain));
            ideas = own
                .into_iter()
                .filter(|(_, gain)| *gain != (0.0, 0.0))
                .map(|(idea, _)| idea)
                .take(most)
                .collect();
        }
        let mut kept = Vec::new();
        while kept.len() < MOST_KEPT && !ideas.is_empty() {
            let own = ranked(&kept, &ideas, 1.0);
            let Some(&(best, _)) = own.iter().find(|(_, (gain, error))| *gain > CONFIDENCE * error)
            else {
                break;
            };
            ideas = own
                .into_iter()
                .filter(|(idea, (gain, _))| idea.unit != best.unit && *gain > 0.0)
                .map(|(idea, _)| idea)
                .collect();
            kept.push(best);
        }
        kept
    }
}

impl<'a> Expert<'a> {
    /// A side with no search plays as the agent does.
    pub fn new(
        agent: Agent<'a>,
        program: &'a Program,
        searches: [Option<&'a Search<'a>>; 2],
    ) -> Self {
        let advised = Advised { agent, ideas: Vec::new() };
        Self { advised, program, searches, judgement: Judgement::default(), ideas: Vec::new() }
    }
}

impl Player for Expert<'_> {
    fn surveys(&self, _segment: usize) -> bool {
        true
    }

    fn survey(&mut self, overview: &dyn Overview) -> Lanes {
        let (segment, field) = (&self.program.segments[overview.segment()], overview.field());
        each_lane(overview.lanes()).for_each(|lane| self.advised.brief(overview.seat(lane), &[]));
        let Some((side, search)) = segment
            .side
            .filter(|_| segment.has_routes)
            .and_then(|side| Some((side, self.searches[side]?)))
        else {
            return 0;
        };
        search.critic.judge(
            self.advised.agent.level,
            self.program,
            &search.model.weights,
            overview,
            &mut self.judgement,
        );
        for lane in each_lane(overview.lanes()) {
            let (key, layout) = (
                overview.dice().bits(lane, named(0, "rollouts")),
                Arc::clone(overview.layout(lane)),
            );
            let start = Start { number: 0, key, layout, position: None, hears_wants: false };
            let positions = determinize(
                (search.program, search.agent()),
                side,
                (&start, &overview.position(lane)),
                search.rollouts.min(MOST_GUESSES),
            );
            let guess = |(mut position, number)| {
                search.critic.guess_secrets(
                    self.program,
                    &search.model.weights,
                    (&self.judgement, lane),
                    (1 - side, mix(key, number)),
                    &mut position,
                );
                Start { position: Some(position.into()), ..start.clone() }
            };
            let guesses = Vec::from_iter(positions.into_iter().zip(0..).map(guess));
            // Every imagined battle ended as it started.
            if guesses.is_empty() {
                continue;
            }
            let units = self.program.setup.sequence[side]
                .iter()
                .copied()
                .filter(|&unit| field.on_table[unit] >> lane & 1 == 1);
            let ideas = search.think(side, (key, &guesses), units);
            self.advised.brief(overview.seat(lane), &ideas);
            self.ideas.extend(ideas.into_iter().map(|idea| (overview.moment(lane), idea)));
        }
        0
    }

    fn choose(&mut self, question: &Question<'_>, answer: &mut Answer) {
        self.advised.choose(question, answer);
    }

    fn reconsider(&mut self, question: &Question<'_>, lanes: Lanes, answer: &mut Answer) {
        self.advised.agent.reconsider(question, lanes, answer);
    }
}

impl Player for Rollouts<'_> {
    fn surveys(&self, _segment: usize) -> bool {
        true
    }

    fn survey(&mut self, overview: &dyn Overview) -> Lanes {
        let mut ended = 0;
        for lane in each_lane(overview.lanes()) {
            let (rollout, phases) = &mut self.seats[overview.seat(lane)];
            let plan =
                if *phases == 0 { &self.plans[*rollout % self.plans.len()][..] } else { &[] };
            self.advised.brief(overview.seat(lane), plan);
            ended |= Lanes::from(*phases == HORIZON) << lane;
            *phases += 1;
        }
        if ended != 0 {
            let Search { program, model, critic, .. } = self.search;
            critic.judge(
                self.advised.agent.level,
                program,
                &model.weights,
                overview,
                &mut self.judgement,
            );
            each_lane(ended).for_each(|lane| {
                self.values[self.seats[overview.seat(lane)].0] = self.judgement.values[lane]
            });
        }
        ended
    }

    fn begin(&mut self, seat: usize, number: u64) {
        self.seats.resize(self.seats.len().max(seat + 1), (0, 0));
        self.seats[seat] = (number as usize, 0);
    }

    fn choose(&mut self, question: &Question<'_>, answer: &mut Answer) {
        self.advised.choose(question, answer);
    }

    fn reconsider(&mut self, question: &Question<'_>, lanes: Lanes, answer: &mut Answer) {
        self.advised.agent.reconsider(question, lanes, answer);
    }

    fn end(&mut self, seat: usize, battle: &Finished<'_>) {
        self.values[self.seats[seat].0] = reward(self.search.program, battle, LAST_MARGIN);
    }
}
