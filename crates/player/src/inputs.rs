//! Gathers what a decision's network is given.

use fearless_simd::f32x16;
use fearless_simd::prelude::*;
use sandtable_engine::{Floats, Lanes, Question, each_group, mask};

use crate::model::{Chunk, WIDEST};
use crate::network::{add_times, row};
use crate::policy::{Policy, Source};
use crate::situation::Situation;
use crate::vector::{fused, only};

#[derive(Default)]
pub struct Inputs {
    /// For each that varies and is not of the situation: its values, and whether any is other than 0.
    values: Vec<(Floats, bool)>,
    /// By decision and unit.
    fixed: Vec<Vec<Option<Fixed>>>,
}

/// The inputs that are the same for a unit in every battle.
#[derive(Clone)]
struct Fixed {
    /// For each of the network's.
    values: Vec<Option<f32>>,
    /// What they add to each unit of the layer.
    start: [Chunk; WIDEST],
}

pub enum Given<'a> {
    ForAll(f32),
    ByLane(&'a Floats),
}

impl Given<'_> {
    #[inline(always)]
    pub fn get(&self, lane: usize) -> f32 {
        match self {
            Self::ForAll(value) => *value,
            Self::ByLane(values) => values[lane],
        }
    }
}

fn fixed_value(source: &Source, question: &Question<'_>, policy: &Policy) -> Option<f32> {
    let unit = question.unit.unwrap_or(0);
    match *source {
        Source::Bias => Some(1.0),
        Source::Fixed(input, scale) => {
            Some(question.program.fixed_value(&question.decision.inputs[input], unit, scale))
        }
        Source::Later => Some(policy.turns[unit][0]),
        Source::Brigade => Some(policy.turns[unit][1]),
        _ => None,
    }
}

impl Inputs {
    /// What those that are fixed add to each unit of the layer.
    #[inline]
    pub fn start(
        &mut self,
        question: &Question<'_>,
        (policy, weights): (&Policy, &[Chunk]),
    ) -> [Chunk; WIDEST] {
        self.fixed.resize_with(policy.networks.len(), Vec::new);
        let (fixed, network) =
            (&mut self.fixed[question.number], &policy.networks[question.number]);
        fixed.resize(question.program.setup.units.len(), None);
        let work_out = || {
            let values = network.inputs.iter().map(|own| fixed_value(&own.0, question, policy));
            let mut fixed = Fixed { values: values.collect(), start: Default::default() };
            for (&(_, row), value) in network.inputs.iter().zip(&fixed.values) {
                if let &Some(value) = value {
                    add_times(&mut fixed.start, value, &weights[row..][..network.chunks]);
                }
            }
            fixed
        };
        fixed[question.unit.unwrap_or(0)].get_or_insert_with(work_out).start
    }

    /// The others, each with its row, but for any that are 0 wherever they are `asked`.
    #[inline(always)]
    pub fn read<'a, S: Simd, const CHUNKS: usize>(
        &'a mut self,
        simd: S,
        (question, situation): (&Question<'_>, &'a Situation),
        (policy, weights): (&Policy, &'a [Chunk]),
        asked: Lanes,
    ) -> Vec<(&'a [Chunk; CHUNKS], &'a Floats)> {
        let (sources, inputs) = (&policy.networks[question.number].varying, question.inputs);
        self.values.resize_with(self.values.len().max(sources.len()), Default::default);
        let (mut live, zero) = (Vec::with_capacity(sources.len()), f32x16::splat(simd, 0.0));
        for ((source, own), (values, is_live)) in sources.iter().zip(&mut self.values) {
            *is_live = match source {
                Source::Input(reader) => inputs.own(simd, reader, asked, values),
                &Source::Situation(figure) => {
                    live.push((row(weights, *own), &situation.figures[figure]));
                    continue;
                }
                Source::Comrades(reader) => {
                    let mut is_live = false;
                    for group in each_group(asked) {
                        let mut sum = zero;
                        for &other in &policy.comrades[question.unit.unwrap_or(0)] {
                            if let Some(reading) = inputs.of_unit(reader, other) {
                                let is_there = mask(simd, question.field.on_table[other], group);
                                sum = fused(only(is_there, reading.get(simd, group)), 0.4, sum);
                            }
                        }
                        values.set(group, sum);
                        is_live |= sum.simd_ne(0.0).any_true();
                    }
                    is_live
                }
                Source::Urgency(reader) => {
                    inputs.own(simd, reader, asked, values);
                    for group in each_group(asked) {
                        let turns = values.get(simd, group) + 1.0;
                        values.set(group, (zero + 3.0) / (turns * turns));
                    }
                    true
                }
                &Source::Targets(option) => {
                    let offer = &question.offers[option];
                    for group in each_group(if offer.open == 0 { 0 } else { asked }) {
                        let mut count = zero;
                        for &(_, own) in &offer.targets {
                            count += only(mask(simd, own & offer.open, group), 1.0);
                        }
                        values.set(group, count.min(1.0) + count.min(5.0) * 0.25);
                    }
                    offer.open != 0
                }
                _ => false,
            };
            if *is_live {
                live.push((row(weights, *own), &*values));
            }
        }
        live
    }

    /// For training: what the network was last given, each with its row, but for any that was 0.
    pub fn given<'a>(
        &'a self,
        (question, situation): (&Question<'_>, &'a Situation),
        policy: &Policy,
    ) -> Vec<(usize, Given<'a>)> {
        let fixed = self.fixed[question.number][question.unit.unwrap_or(0)].as_ref();
        let (fixed, mut varying) = (&fixed.expect("it has been asked").values, self.values.iter());
        let inputs = &policy.networks[question.number].inputs;
        let mut given = Vec::with_capacity(inputs.len());
        for (&(source, row), &fixed) in inputs.iter().zip(fixed) {
            if let Some(value) = fixed {
                given.extend((value != 0.0).then_some((row, Given::ForAll(value))));
                continue;
            }
            let values = match (source, varying.next().expect("each has been read")) {
                (Source::Situation(figure), _) => &situation.figures[figure],
                (_, (values, true)) => values,
                _ => continue,
            };
            given.push((row, Given::ByLane(values)));
        }
        given
    }
}
