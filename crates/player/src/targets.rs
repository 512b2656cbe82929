//! What an enemy is like as a target: what its side cannot hide, and where it stands.

use fearless_simd::f32x8;
use fearless_simd::prelude::*;
use sandtable_engine::{Floats, Question};

use crate::candidates::{Candidates, Kind};
use crate::policy::{Network, Policy};
use crate::scorer::{PLAIN, Score};
use crate::situation::{Situation, is_in_any};
use crate::vector::{INCH, capped, only, square};

/// The features that a target has besides its inputs.
pub const FEATURES: [&str; 6] = [
    "distance",
    "share of an objective",
    "keeps an objective from it",
    "has advantage",
    "has cover",
    "is at its edge",
];

/// The inputs of each candidate's target that are weighed and are not 0, with their features.
#[derive(Default)]
pub struct Targets {
    values: Vec<Floats>,
    varying: Vec<usize>,
    fixed: Vec<(usize, f32)>,
    /// For each candidate, where its own end in each of those.
    ends: Vec<(usize, usize)>,
}

impl Targets {
    pub fn read(
        &mut self,
        question: &Question<'_>,
        (policy, network): (&Policy, &Network),
        candidates: &Candidates,
    ) {
        self.varying.clear();
        self.fixed.clear();
        self.ends.clear();
        for candidate in &candidates.list {
            if let Kind::Target(target) = candidate.kind {
                let features = network
                    .rows(candidate.option)
                    .iter()
                    .enumerate()
                    .skip(PLAIN.len() + FEATURES.len());
                for ((feature, _), &(input, scale)) in
                    features.zip(&policy.shown).filter(|((_, row), _)| **row != 0)
                {
                    let (input, used) = (&question.program.unit_inputs[input], self.varying.len());
                    if input.is_fixed {
                        self.fixed
                            .push((feature, question.program.fixed_value(input, target, scale)));
                        continue;
                    }
                    if used == self.values.len() {
                        self.values.push(Floats::default());
                    }
                    if question.inputs.of_unit(input, target, scale, &mut self.values[used]) {
                        self.varying.push(feature);
                    }
                }
            }
            self.ends.push((self.varying.len(), self.fixed.len()));
        }
    }

    #[inline(always)]
    pub fn weigh<S: Simd, const TRACES: bool>(
        &self,
        score: &mut Score<'_, S, TRACES>,
        question: &Question<'_>,
        situation: &Situation,
        (candidate, target): (usize, usize),
        group: usize,
    ) {
        let (simd, field, enemy) = (score.sum.simd, question.field, 1 - question.decision.side);
        let (at, zero) = (field.units[target].get(simd, group), f32x8::splat(simd, 0.0));
        let (mut share, mut keeps) = (zero, zero);
        for aim in &situation.aims {
            let radius = aim.radius.get(simd, group);
            let is_on = square(at, aim.at.get(simd, group)).simd_le(radius * radius);
            if is_on.any_true() {
                let own = only(
                    is_on,
                    aim.worth.get(simd, group) * 2.0 / aim.enemies.inside.get(simd, group).max(1.0),
                );
                share += own;
                keeps += only(
                    aim.held.get(simd, group).simd_le(0.0)
                        & aim.friends.inside.get(simd, group).simd_gt(0.0),
                    own,
                );
            }
        }
        let terrain = &field.terrain[enemy];
        let features = [
            capped(square(at, question.place.get(simd, group)).sqrt(), 8.0 * INCH, 4.0) - 1.5,
            share,
            keeps,
            only(is_in_any(&terrain.advantage, group, at), 1.0),
            only(is_in_any(&terrain.cover, group, at), 1.0),
            only(field.distance_home(enemy, group, at).simd_lt(1.0), 2.0),
        ];
        score.add(PLAIN.len(), features);
        let (start, end) = (self.ends[candidate - 1], self.ends[candidate]);
        for (&feature, values) in self.varying[start.0..end.0].iter().zip(&self.values[start.0..]) {
            score.add(feature, [values.get(simd, group)]);
        }
        for &(feature, value) in &self.fixed[start.1..end.1] {
            score.add(feature, [f32x8::splat(simd, value)]);
        }
    }
}
