//! An expectation is judged by its interval, so that luck can neither pass nor fail it.

use crate::stats::Estimate;
use crate::study::Expectation;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Judgement {
    Met,
    Missed,
    /// The interval straddles a bound, or there was nothing to measure.
    Undecided,
}

impl Judgement {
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
