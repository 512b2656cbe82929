//! Adds up a candidate's features, each times its weight.

use fearless_simd::f32x16;
use fearless_simd::prelude::*;
use sandtable_engine::{Floats, Question};

use crate::vector::fused;

/// The features of every candidate.
pub const PLAIN: [&str; 2] = ["bias", "price"];

/// One candidate's in a group of lanes. It keeps the features if it `TRACES`.
pub struct Score<'a, S: Simd, const TRACES: bool> {
    weights: &'a [Floats],
    pub sum: f32x16<S>,
    trace: &'a mut [Floats],
    group: usize,
}

impl<'a, S: Simd, const TRACES: bool> Score<'a, S, TRACES> {
    /// With the features that every candidate has, and those that the rulebook would have weighed.
    #[inline(always)]
    pub fn new(
        simd: S,
        (question, option, aim): (&Question<'_>, usize, usize),
        (weights, trace): (&'a [Floats], &'a mut [Floats]),
        group: usize,
    ) -> Self {
        let (offer, weighs) =
            (&question.offers[option], question.decision.options[option].weighs.len());
        let zero = f32x16::splat(simd, 0.0);
        if TRACES {
            // A feature that a candidate lacks is 0.
            for own in &mut trace[..weights.len()] {
                own.set(group, zero);
            }
        }
        let mut score = Self { weights, sum: zero, trace, group };
        score.add(0, [zero + 1.0, (offer.price.get(simd, group) * 0.7).min(4.0)]);
        for (feature, values) in
            (weights.len() - weighs..).zip(&offer.weighed[aim * weighs..][..weighs])
        {
            score.add(feature, [values.get(simd, group)]);
        }
        score
    }

    #[inline(always)]
    pub fn add<const N: usize>(&mut self, first: usize, features: [f32x16<S>; N]) {
        let weights: &[_; N] =
            self.weights[first..].first_chunk().expect("each feature has a weight");
        for feature in 0..N {
            let weight = weights[feature].get(self.sum.simd, self.group);
            self.sum = fused(features[feature], weight, self.sum);
            if TRACES {
                self.trace[first + feature].set(self.group, features[feature]);
            }
        }
    }
}
