//! A goal on a scale along which the effects of knobs roughly add up: log-odds for a rate, and the
//! logarithm for a mean.

use crate::batch::{Form, Tally};
use crate::stats::{Confidence, chance_between};
use crate::study::Expectation;

/// Keeps 0 and 1 at a finite distance.
const CUSHION: f64 = 0.01;
/// The tolerance that a goal with only one bound is taken to have: about 2 in 100 near a half.
const USUAL_TOLERANCE: f64 = 0.08;

/// A normal guess at a value on the scale.
#[derive(Clone, Copy, Debug)]
pub struct Belief {
    pub mean: f64,
    pub variance: f64,
}

#[derive(Debug)]
pub struct Scale<'a> {
    pub goal: &'a Expectation,
    /// Infinite where any value would do.
    least: f64,
    most: f64,
}

impl Belief {
    /// Of what was `seen`, if this is right, but for a constant.
    pub fn log_likelihood(self, seen: Self) -> f64 {
        let variance = self.variance + seen.variance;
        -((seen.mean - self.mean).powi(2) / variance + variance.ln()) / 2.0
    }

    /// With independent evidence as well.
    pub fn and(self, other: Self) -> Self {
        let share = self.variance / (self.variance + other.variance);
        Self {
            mean: self.mean + share * (other.mean - self.mean),
            variance: share * other.variance,
        }
    }
}

fn stretched(form: Form, value: f64) -> f64 {
    match form {
        Form::Rate => ((value + CUSHION) / (1.0 - value + CUSHION)).ln(),
        Form::Mean => value.ln_1p(),
        Form::Gap => 4.0 * value,
    }
}

impl<'a> Scale<'a> {
    pub fn new(goal: &'a Expectation) -> Self {
        let (form, (floor, ceiling)) = (goal.measure.form(), goal.measure.form().limits());
        let least =
            if goal.least > floor { stretched(form, goal.least) } else { f64::NEG_INFINITY };
        let most = if goal.most < ceiling { stretched(form, goal.most) } else { f64::INFINITY };
        Self { goal, least, most }
    }

    /// What a setting's own battles say. Nothing if there was nothing to measure.
    pub fn observe(&self, tally: &Tally) -> Option<Belief> {
        let estimate = tally.estimate(self.goal.measure, Confidence::standard_errors(1.0))?;
        let [low, high] =
            [estimate.low, estimate.high].map(|end| stretched(self.goal.measure.form(), end));
        let variance = ((high - low) / 2.0).powi(2).max(f64::EPSILON);
        high.is_finite().then_some(Belief { mean: (low + high) / 2.0, variance })
    }

    /// Infinite for a goal with one bound.
    pub fn tolerance(&self) -> f64 {
        (self.most - self.least) / 2.0
    }

    /// That the value is inside the bounds, with a `margin` to spare.
    pub fn chance(&self, belief: Belief, margin: f64) -> f64 {
        // A goal that is too narrow for the budget is still worth aiming at.
        let (margin, deviation) = (margin.min(0.75 * self.tolerance()), belief.variance.sqrt());
        chance_between(
            (self.least + margin - belief.mean) / deviation,
            (self.most - margin - belief.mean) / deviation,
        )
    }

    /// How far outside the bounds, in tolerances, if the value is so many standard deviations worse
    /// than it seems.
    pub fn miss(&self, belief: Belief, caution: f64) -> f64 {
        let outside = (self.least - belief.mean).max(belief.mean - self.most);
        let tolerance =
            if self.tolerance().is_finite() { self.tolerance() } else { USUAL_TOLERANCE };
        (outside + caution * belief.variance.sqrt()).max(0.0) / tolerance
    }
}
