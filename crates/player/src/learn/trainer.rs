//! Plays like an agent, and keeps what it needs to learn from the next few phases of each
//! battle. Short stretches give many steps from few battles, and keep the lanes full.

use std::collections::BTreeMap;
use std::ops::Range;

use fearless_simd::f32x16;
use fearless_simd::prelude::*;
use sandtable_engine::{
    Answer, Finished, Floats, Lanes, Overview, Player, Position, Question, each_group, each_lane,
    has_any, lanes_where, mask, mix, with_simd,
};

use super::{COPIES, Gradient, Settings, TrainingProgram};
use crate::critic::{Critic, Judgement};
use crate::model::{CHUNK, Chunk};
use crate::network::{add_row, row, through_units};
use crate::policy::{MANOEUVRE, Network, SIMPLE};
use crate::vector::{fused, only};
use crate::{Agent, Tactics};

/// A battle is played for so many phases at a go.
const STRETCH: usize = 14;
/// About so many choices are kept of a stretch.
const USUAL_CHOICES: usize = 96;
/// The critic's own lambda. It looks further ahead, so that news of the result gets back sooner.
const CRITICS_LAMBDA: f32 = 0.85;
/// The other copies have noise of their own, so their mean is drawn towards 0 as if by so many more.
const SHRINKAGE: f32 = 0.7;
/// The critic learns from one phase in so many. Neighbouring phases say much the same.
const PHASES_A_CASE: u64 = 4;
/// A choice that was all but certain says little, so it is kept only now and then, and counts for
/// more when it is. This is the chance of another choice from which it is always kept.
const DOUBTFUL: f32 = 0.2;
const LEAST_KEPT: f32 = 0.05;
/// The share of the reward for entropy that pulls towards even odds however long they have become.
const PULL: f32 = 0.25;

/// What is kept of one battle.
#[derive(Default)]
struct Record {
    number: u64,
    key: u64,
    /// The critic's value as each phase began.
    values: Vec<f32>,
    /// For each phase, what tells it from the others and is the same in every copy.
    moments: Vec<u64>,
    advantages: [f32; STRETCH],
    errors: [f32; STRETCH],
    cases: Vec<Case>,
    choices: Vec<Choice>,
}

/// A phase that the critic learns from.
struct Case {
    phase: usize,
    segment: usize,
    /// Where the critic's work on it starts, among the numbers that are kept.
    start: usize,
}

struct Choice {
    phase: usize,
    decision: usize,
    weight: f32,
    /// A bit for each that was open.
    options: u32,
    /// The rows of its inputs, among those that are kept.
    rows: Range<usize>,
    /// Where its inputs, its layer and its slopes start, among the numbers that are kept.
    start: usize,
}

impl Record {
    /// Its advantages, less what the `others` gained from the same dice at the same moments.
    fn less_luck<'r>(&self, others: impl Iterator<Item = &'r Self> + Clone) -> [f32; STRETCH] {
        let mut advantages = self.advantages;
        for (own, moment) in advantages.iter_mut().zip(&self.moments) {
            let theirs = others.clone().filter_map(|other| {
                Some(other.advantages[other.moments.iter().position(|own| own == moment)?])
            });
            let (sum, count) =
                theirs.fold((0.0, 0.0), |(sum, count), own| (sum + own, count + 1.0));
            *own -= sum / (count + SHRINKAGE);
        }
        advantages
    }
}

pub struct Trainer<'a> {
    training: &'a TrainingProgram<'a>,
    agent: Agent<'a>,
    settings: Settings,
    judgement: Judgement,
    records: Vec<Record>,
    /// The copies of each battle that have come to the end of their stretch, until all have.
    waiting: BTreeMap<u64, Vec<Record>>,
    /// The numbers of every case and choice, in the order that they came.
    kept: Vec<f32>,
    /// For every question, the rows of those inputs that were not 0.
    kept_rows: Vec<usize>,
    /// For each output: the gradient of the choice's log chance, and that of the entropy.
    slopes: Vec<[Floats; 2]>,
    pub gradient: Gradient,
    /// Where each battle that has not ended has got to, by its number.
    pub paused: BTreeMap<u64, Position>,
}

impl<'a> Trainer<'a> {
    pub fn new(
        training: &'a TrainingProgram<'a>,
        mut agent: Agent<'a>,
        settings: Settings,
    ) -> Self {
        agent.traces = true;
        let gradient = Gradient(vec![Chunk::default(); agent.sides[0].1.len()]);
        Self {
            training,
            agent,
            settings,
            judgement: Judgement::default(),
            records: Vec::new(),
            waiting: BTreeMap::new(),
            // Growing it step by step would take a tenth of the time.
            kept: Vec::with_capacity(1 << 21),
            kept_rows: Vec::with_capacity(1 << 15),
            slopes: Vec::new(),
            gradient,
            paused: BTreeMap::new(),
        }
    }

    /// In some `lanes`, for each option that is `open` in any.
    #[inline(always)]
    fn find_slopes<S: Simd>(&mut self, simd: S, network: &Network, open: &[Lanes], lanes: Lanes) {
        let (Agent { candidates, scorer, picks, .. }, zero) =
            (&self.agent, f32x16::splat(simd, 0.0));
        self.slopes.resize_with(self.slopes.len().max(network.outputs.len()), Default::default);
        let mut terms = Vec::with_capacity(candidates.list.len());
        for group in each_group(lanes) {
            let (mut mean, mut count) = (zero, zero);
            for (position, &open) in picks.open.iter().enumerate() {
                let (is_open, own) =
                    (mask(simd, open, group), picks.chances[position].get(simd, group));
                mean += only(is_open, own * candidates.scores[position].get(simd, group));
                count += only(is_open, 1.0);
            }
            let even = (zero + 1.0) / count.max(1.0);
            for option in (0..open.len()).filter(|&own| has_any(open[own] & lanes, group)) {
                terms.clear();
                for (position, candidate) in candidates.list.iter().enumerate().skip(1) {
                    if candidate.option == option && has_any(picks.open[position] & lanes, group) {
                        let own = picks.chances[position].get(simd, group);
                        let towards = only(mask(simd, picks.taken[position], group), 1.0) - own;
                        let spread = own * (mean - candidates.scores[position].get(simd, group))
                            + (even - own) * PULL;
                        let is_open = mask(simd, picks.open[position], group);
                        terms.push((&scorer.features[position][..], is_open, towards, spread));
                    }
                }
                let own = &mut self.slopes[network.options[option]..][..network.rows(option).len()];
                for (feature, slopes) in own.iter_mut().enumerate() {
                    let mut sums = [zero; 2];
                    for &(features, is_open, towards, spread) in &terms {
                        let feature = only(is_open, features[feature].get(simd, group));
                        sums = [fused(towards, feature, sums[0]), fused(spread, feature, sums[1])];
                    }
                    slopes[0].set(group, sums[0]);
                    slopes[1].set(group, sums[1]);
                }
            }
        }
    }

    /// Draws the lanes whose choice is learnt from, and returns the chance that each had of that.
    fn draw_kept(&mut self, question: &Question<'_>) -> (Lanes, Floats) {
        let (picks, mut kept) = (&self.agent.picks, Floats::filled(1.0));
        let contested = picks.contested();
        for (taken, chances) in picks.taken.iter().zip(&picks.chances) {
            for lane in each_lane(taken & contested) {
                kept[lane] = ((1.0 - chances[lane]) / DOUBTFUL).clamp(LEAST_KEPT, 1.0);
            }
        }
        let lanes = lanes_where(contested, |lane| {
            let record = &mut self.records[question.seats[lane]];
            record.key = mix(record.key, 1);
            !record.values.is_empty() && ((record.key >> 40) as f32) < kept[lane] * (1 << 24) as f32
        });
        (lanes, kept)
    }

    /// `last` is the reward, or the critic's value if the battle goes on.
    fn learn(&mut self, seat: usize, last: f32) {
        let mut record = std::mem::take(&mut self.records[seat]);
        [record.advantages, record.errors] = [self.settings.lambda, CRITICS_LAMBDA].map(|lambda| {
            let (mut all, mut advantage, mut next) = ([0.0; STRETCH], 0.0, last);
            for (own, &value) in all.iter_mut().zip(&record.values).rev() {
                advantage = next - value + lambda * advantage;
                (*own, next) = (advantage, value);
            }
            all
        });
        let battle = record.number / COPIES;
        let copies = self.waiting.entry(battle).or_default();
        copies.push(record);
        if copies.len() as u64 == COPIES {
            let copies = self.waiting.remove(&battle).expect("it was just there");
            for record in &copies {
                let others = copies.iter().filter(|other| other.number != record.number);
                let advantages = record.less_luck(others);
                with_simd!(self.agent.level, simd => simd.vectorize(
                    #[inline(always)]
                    || self.learn_in_vectors(simd, record, advantages)
                ));
            }
        }
    }

    #[inline(always)]
    fn learn_in_vectors<S: Simd>(&mut self, simd: S, record: &Record, advantages: [f32; STRETCH]) {
        let TrainingProgram { program, policy, critic } = self.training;
        let (weights, gradient) = (self.agent.sides[0].1, &mut self.gradient.0[..]);
        // A guess is linear, and needs few cases.
        let mut guesses = record.number.is_multiple_of(COPIES);
        for &Case { phase, segment, start } in &record.cases {
            let terms = (record.errors[phase], std::mem::take(&mut guesses));
            critic.learn((simd, program), weights, (segment, &self.kept[start..]), terms, gradient);
        }
        for &Choice { phase, decision, weight, options, ref rows, start } in &record.choices {
            let (network, advantage) = (
                &policy.networks[decision],
                advantages[phase] * [weight, -weight][program.decisions[decision].player],
            );
            let factors = [advantage, weight * self.settings.entropy];
            let kept = (&self.kept[start..], &self.kept_rows[rows.clone()], options);
            match network.chunks {
                SIMPLE => backward::<S, SIMPLE>(simd, network, (weights, gradient), kept, factors),
                _ => backward::<S, MANOEUVRE>(simd, network, (weights, gradient), kept, factors),
            }
        }
    }
}

/// Adds one choice's gradient, with a factor for each of its two slopes.
#[inline(always)]
fn backward<S: Simd, const CHUNKS: usize>(
    simd: S,
    network: &Network,
    (weights, gradient): (&[Chunk], &mut [Chunk]),
    (mut kept, input_rows, options): (&[f32], &[usize], u32),
    factors: [f32; 2],
) {
    let mut take = |count| kept.split_off(..count).expect("it was kept whole");
    let (inputs, units) =
        (take(input_rows.len()), *row::<CHUNKS>(take(CHUNKS * CHUNK).as_chunks().0, 0));
    let mut at_units = [Chunk::default(); CHUNKS];
    for option in each_lane(options.into()) {
        let rows = network.rows(option);
        for (&own, slopes) in rows.iter().zip(take(2 * rows.len()).as_chunks::<2>().0) {
            if own != 0 {
                let slope = factors[0] * slopes[0] + factors[1] * slopes[1];
                add_row(simd, &mut gradient[own..], slope, &units);
                add_row(simd, &mut at_units, slope, row::<CHUNKS>(weights, own));
            }
        }
    }
    through_units(&mut at_units, &units);
    for (&input, &own) in inputs.iter().zip(input_rows) {
        add_row(simd, &mut gradient[own..], input, &at_units);
    }
}

impl Player for Trainer<'_> {
    fn surveys(&self, segment: usize) -> bool {
        segment > 0
    }

    fn survey(&mut self, overview: &dyn Overview) -> Lanes {
        self.training.critic.judge(
            self.agent.level,
            self.training.program,
            self.agent.sides[0].1,
            overview,
            &mut self.judgement,
        );
        let mut paused = 0;
        for lane in each_lane(overview.lanes()) {
            let record = &mut self.records[overview.seat(lane)];
            if record.values.len() == STRETCH {
                if record.number.is_multiple_of(COPIES) {
                    self.paused.insert(record.number / COPIES, overview.position(lane));
                }
                self.learn(overview.seat(lane), self.judgement.values[lane]);
                paused |= 1 << lane;
                continue;
            }
            if record.values.is_empty() {
                record.key = mix(overview.dice().bits(lane, 0), record.number);
            }
            if mix(record.key, record.values.len() as u64).is_multiple_of(PHASES_A_CASE) {
                let (phase, start) = (record.values.len(), self.kept.len());
                record.cases.push(Case { phase, segment: overview.segment(), start });
                Critic::keep(&self.judgement, lane, &mut self.kept);
            }
            record.moments.push(overview.dice().bits(lane, overview.segment() as u64));
            record.values.push(self.judgement.values[lane]);
        }
        paused
    }

    fn begin(&mut self, seat: usize, number: u64) {
        if seat == self.records.len() {
            self.records.push(Record::default());
            self.agent.salts.push(1);
        }
        self.records[seat] = Record {
            number,
            values: Vec::with_capacity(STRETCH),
            moments: Vec::with_capacity(STRETCH),
            choices: Vec::with_capacity(USUAL_CHOICES),
            ..Record::default()
        };
        self.agent.salts[seat] = mix(number, 0) as u32 | 1;
    }

    fn choose(&mut self, question: &Question<'_>, answer: &mut Answer) {
        self.agent.choose(question, answer);
    }

    fn reconsider(&mut self, question: &Question<'_>, lanes: Lanes, answer: &mut Answer) {
        self.agent.reconsider(question, lanes, answer);
    }

    fn confirm(&mut self, question: &Question<'_>) {
        if self.agent.tactics[question.decision.player] != Tactics::Drawn {
            return;
        }
        let (lanes, chances) = self.draw_kept(question);
        if lanes == 0 {
            return;
        }
        let (policy, mut open) = (&self.training.policy, vec![0; question.offers.len()]);
        let network = &policy.networks[question.number];
        for (candidate, lanes) in
            self.agent.candidates.list.iter().zip(&self.agent.picks.open).skip(1)
        {
            open[candidate.option] |= lanes;
        }
        with_simd!(self.agent.level, simd => simd.vectorize(
            #[inline(always)]
            || self.find_slopes(simd, network, &open, lanes)
        ));
        let scorer = &self.agent.scorer;
        let given = scorer.inputs.given((question, &scorer.situation), policy);
        let rows = self.kept_rows.len()..self.kept_rows.len() + given.len();
        self.kept_rows.extend(given.iter().map(|own| own.0));
        for lane in each_lane(lanes) {
            let record = &mut self.records[question.seats[lane]];
            let start = self.kept.len();
            self.kept.extend(given.iter().map(|own| own.1.get(lane)));
            self.kept.extend(scorer.layer.units[lane][..network.chunks].as_flattened());
            let mut options = 0;
            for option in (0..open.len()).filter(|&option| open[option] >> lane & 1 == 1) {
                let slopes = &self.slopes[network.options[option]..][..network.rows(option).len()];
                self.kept.extend(slopes.as_flattened().iter().map(|values| values[lane]));
                options |= 1 << option;
            }
            let (phase, weight) = (record.values.len() - 1, 1.0 / chances[lane]);
            record.choices.push(Choice {
                phase,
                decision: question.number,
                weight,
                options,
                rows: rows.clone(),
                start,
            });
        }
    }

    fn end(&mut self, seat: usize, battle: &Finished<'_>) {
        self.learn(seat, super::reward(self.training.program, battle, self.settings.margin));
    }
}
