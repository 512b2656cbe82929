//! An expectation is judged by its interval, so that luck can neither pass nor fail it.

use crate::batch::Tally;
use crate::input::choices;
use crate::stats::{Confidence, Estimate};
use crate::study::Expectation;

choices! {
    pub enum Judgement {
        Met = "met",
        /// The interval straddles a bound, or there was nothing to measure.
        Undecided = "undecided",
        Missed = "missed",
    }
}

impl Judgement {
    /// The worst of the judgements of several.
    pub fn of_all(expectations: &[Expectation], tally: &Tally, confidence: Confidence) -> Self {
        let judge = |each: &Expectation| Self::of(each, tally.estimate(each.measure, confidence));
        expectations.iter().map(judge).max().unwrap_or(Self::Met)
    }

    pub fn of(expectation: &Expectation, estimate: Option<Estimate>) -> Self {
        match estimate {
            Some(Estimate { low, high, .. })
                if expectation.least <= low && high <= expectation.most =>
            {
                Self::Met
            }
            Some(Estimate { low, high, .. })
                if high < expectation.least || expectation.most < low =>
            {
                Self::Missed
            }
            _ => Self::Undecided,
        }
    }
}
