//! What an enemy is like as a target: what its side cannot hide, and where it stands.

use fearless_simd::f32x16;
use fearless_simd::prelude::*;
use sandtable_engine::{Floats, GROUPS, Lanes, Question, for_groups};

use crate::policy::Policy;
use crate::score::{PLAIN, Score};
use crate::situation::{Situation, is_in_any};
use crate::vector::{INCH, capped, fused, only, square};

/// The features that a target has besides its inputs.
pub const FEATURES: [&str; 6] = [
    "distance",
    "share of an objective",
    "keeps an objective from it",
    "has advantage",
    "has cover",
    "is at its edge",
];

/// Adds the features of where it stands.
#[inline(always)]
pub fn weigh_place<S: Simd, const TRACES: bool>(
    score: &mut Score<'_, S, TRACES>,
    question: &Question<'_>,
    situation: &Situation,
    target: usize,
    group: usize,
) {
    let (simd, field, enemy) =
        (score.sum.simd, question.field, question.program.setup.units[target].side);
    let (at, zero) = (field.units[target].get(simd, group), f32x16::splat(simd, 0.0));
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
        only(is_in_any(terrain.advantage(), group, at), 1.0),
        only(is_in_any(terrain.cover(), group, at), 1.0),
        only(field.distance_home(enemy, group, at).simd_lt(1.0), 2.0),
    ];
    score.add(PLAIN.len(), features);
    let mut next = PLAIN.len() + FEATURES.len();
    let stance = situation.stance(simd, (question.program, field), question.decision.side, group);
    stance.aiming(
        question.place.get(simd, group),
        target,
        #[inline(always)]
        |values| {
            score.add(next, [values]);
            next += 1;
        },
    );
}

/// Adds its inputs to its `scores` in some `lanes`, and keeps them if it `TRACES`.
#[inline(always)]
pub fn weigh_inputs<S: Simd, const TRACES: bool>(
    simd: S,
    (question, policy): (&Question<'_>, &Policy),
    (target, lanes): (usize, Lanes),
    (weights, trace): (&[Floats], &mut [Floats]),
    scores: &mut Floats,
) {
    let mut sums = [f32x16::splat(simd, 0.0); GROUPS];
    for (group, sum) in sums.iter_mut().enumerate() {
        *sum = scores.get(simd, group);
    }
    macro_rules! add {
        ($feature:expr, |$group:ident| $values:expr) => {{
            let weights = &weights[$feature];
            for_groups(
                lanes,
                #[inline(always)]
                |$group| {
                    sums[$group] = fused($values, weights.get(simd, $group), sums[$group]);
                    if TRACES {
                        trace[$feature].set($group, $values);
                    }
                },
            )
        }};
    }
    for &(feature, ref reader) in &policy.shown {
        if let Some(reading) = question.inputs.of_unit(reader, target) {
            add!(feature, |group| reading.get(simd, group));
        }
    }
    for &(feature, value) in &policy.fixed[target] {
        add!(feature, |group| f32x16::splat(simd, value));
    }
    for (group, sum) in sums.into_iter().enumerate() {
        scores.set(group, sum);
    }
}
