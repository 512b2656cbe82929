//! Scores candidates: the network gives a weight for each feature, from the unit's situation.
//!
//! Each step is a function of its own, as the compiler keeps too little in registers if they are one.

use std::ops::Range;

use fearless_simd::prelude::*;
use sandtable_engine::{Floats, Lanes, Question, each_group, has_any, lanes_of};

use crate::candidates::{Candidate, Candidates, Kind};
use crate::inputs::Inputs;
use crate::layer::{Layer, Readout};
use crate::model::{CHUNK, Chunk};
use crate::network::row;
use crate::places::{Ground, Near};
use crate::policy::{Network, Policy};
use crate::score::Score;
use crate::situation::{Objectives, Situation};
use crate::targets;
use crate::vector::apart;

/// What scoring keeps from one question to the next.
#[derive(Default)]
pub struct Scorer {
    pub situation: Situation,
    objectives: Objectives,
    pub inputs: Inputs,
    pub layer: Layer,
    /// For each decision that has come up, one for each option.
    readouts: Vec<Vec<Readout>>,
    /// Of one option's features.
    weights: Vec<Floats>,
    /// For training: for each candidate, its option's features.
    pub features: Vec<Vec<Floats>>,
}

impl Scorer {
    /// With a layer of so many `CHUNKS`. It keeps the features if it `traces`.
    pub fn score<S: Simd, const CHUNKS: usize>(
        &mut self,
        simd: S,
        question: &Question<'_>,
        (policy, weights): (&Policy, &[Chunk]),
        (candidates, asked, traces): (&mut Candidates, Lanes, bool),
    ) {
        let network = &policy.networks[question.number];
        if network.looks {
            self.look(simd, question, asked);
        }
        let start = self.inputs.start(question, (policy, weights));
        let inputs = apart(
            simd,
            #[inline(always)]
            || self.inputs.read(simd, (question, &self.situation), (policy, weights), asked),
        );
        apart(
            simd,
            #[inline(always)]
            || self.layer.forward::<S, CHUNKS>(simd, row(&start, 0), &inputs, asked),
        );

        self.readouts.resize_with(policy.networks.len(), Vec::new);
        let mut first = 1;
        while let Some(&Candidate { option, .. }) = candidates.list.get(first) {
            let own = candidates.list[first..].iter().take_while(|own| own.option == option);
            let (end, lanes) = own.fold((first, 0), |(end, all), own| (end + 1, all | own.lanes));
            if lanes & asked != 0 {
                self.weigh::<S, CHUNKS>(
                    simd,
                    (question.number, option),
                    (network, weights),
                    lanes & asked,
                );
                let (own, lanes) = ((&mut *candidates, first..end), lanes & asked);
                match traces {
                    true => self.score_option::<S, true>(simd, (question, policy), own, lanes),
                    false => self.score_option::<S, false>(simd, (question, policy), own, lanes),
                }
            }
            first = end;
        }
    }

    fn look<S: Simd>(&mut self, simd: S, question: &Question<'_>, asked: Lanes) {
        let Question { program, field, decision, unit, place, front, .. } = *question;
        apart(
            simd,
            #[inline(always)]
            || self.objectives.update(simd, (program, field), asked),
        );
        let (table, own) =
            ((program, field, &self.objectives), (decision.side, unit, [place, front]));
        apart(
            simd,
            #[inline(always)]
            || self.situation.update(simd, table, own, asked),
        );
    }

    /// Works out what each feature weighs, for an `option` of a `decision`.
    fn weigh<S: Simd, const CHUNKS: usize>(
        &mut self,
        simd: S,
        (decision, option): (usize, usize),
        (network, weights): (&Network, &[Chunk]),
        lanes: Lanes,
    ) {
        let (readouts, rows) = (&mut self.readouts[decision], network.rows(option).len());
        readouts.extend(
            (readouts.len()..=option).map(|own| Readout::new(weights, network.rows(own), CHUNKS)),
        );
        let rows = rows.next_multiple_of(CHUNK);
        self.weights.resize_with(self.weights.len().max(rows), Floats::default);
        apart(
            simd,
            #[inline(always)]
            || {
                self.layer.read::<S, CHUNKS>(simd, &readouts[option], lanes);
                self.layer.weights(simd, lanes, self.weights[..rows].as_chunks_mut().0);
            },
        );
    }

    /// For the candidates at some `positions`, which are those of the option that was last weighed.
    fn score_option<S: Simd, const TRACES: bool>(
        &mut self,
        simd: S,
        (question, policy): (&Question<'_>, &Policy),
        (Candidates { list, scores, goals }, positions): (&mut Candidates, Range<usize>),
        asked: Lanes,
    ) {
        let Candidate { option, kind, .. } = list[positions.start];
        let (weights, situation) =
            (&self.weights[..policy.networks[question.number].rows(option).len()], &self.situation);
        self.features.resize_with(self.features.len().max(list.len()), Vec::new);
        let traces = &mut self.features[positions.clone()];
        for own in traces.iter_mut().filter(|_| TRACES) {
            own.resize_with(own.len().max(weights.len()), Floats::default);
        }
        let (list, scores) = (&mut list[positions.clone()], &mut scores[positions]);
        if let Kind::Place(_) = kind {
            let near = Near::new(question, situation, option);
            return apart(
                simd,
                #[inline(always)]
                || {
                    for group in each_group(asked) {
                        let ground = Ground::new(simd, question, (situation, &near), option, group);
                        for (order, own) in list.iter_mut().enumerate() {
                            if let (Kind::Place(goal), true) =
                                (own.kind, has_any(own.lanes & asked, group))
                            {
                                let trace = &mut traces[order][..];
                                let mut score = Score::<S, TRACES>::new(
                                    simd,
                                    (question, option, own.aim),
                                    (weights, trace),
                                    group,
                                );
                                let is_open = ground.weigh(order, &mut score, &mut goals[goal]);
                                own.lanes &= !lanes_of(!is_open, group);
                                scores[order].set(group, score.sum);
                            }
                        }
                    }
                },
            );
        }
        apart(
            simd,
            #[inline(always)]
            || {
                for ((own, scores), trace) in list.iter().zip(&mut *scores).zip(&mut *traces) {
                    for group in each_group(own.lanes & asked) {
                        let mut score = Score::<S, TRACES>::new(
                            simd,
                            (question, option, own.aim),
                            (weights, trace),
                            group,
                        );
                        if let Kind::Target(target) = own.kind {
                            targets::weigh_place(&mut score, question, situation, target, group);
                        }
                        scores.set(group, score.sum);
                    }
                }
            },
        );
        if let Kind::Target(_) = kind {
            apart(
                simd,
                #[inline(always)]
                || {
                    for ((own, scores), trace) in list.iter().zip(scores).zip(traces) {
                        if let Kind::Target(target) = own.kind {
                            let own = (target, own.lanes & asked);
                            targets::weigh_inputs::<S, TRACES>(
                                simd,
                                (question, policy),
                                own,
                                (weights, trace),
                                scores,
                            );
                        }
                    }
                },
            );
        }
    }
}
