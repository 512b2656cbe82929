//! Integer tallies that add exactly in any order, and the intervals drawn from them.
//! `docs/statistics.md` explains the methods.

mod jackknife;
mod mean;
mod paired;
mod players;
mod rate;

pub use jackknife::{jackknife, mean_of};
pub use mean::Mean;
pub use paired::{Paired, paired_change};
pub use players::{Sources, pair_of, with_players};
pub use rate::Rate;

/// The point of the normal curve that four in five are under.
pub const FOUR_IN_FIVE: f64 = 0.8416;

use serde::{Deserialize, Serialize};
use statrs::distribution::{ContinuousCDF, Normal};

/// The chance that an interval misses.
const ERROR_RATE: f64 = 0.05;

/// How wide an interval is drawn.
#[derive(Clone, Copy, Debug)]
pub struct Confidence {
    /// In standard errors.
    z: f64,
    /// Whether it allows for the spread between pairs of players, as well as for the dice.
    has_players: bool,
}

impl Confidence {
    /// 95% for one interval.
    pub fn single() -> Self {
        Self::jointly(1)
    }

    /// 95% that all of so many intervals hold at once (Bonferroni's correction).
    pub fn jointly(intervals: usize) -> Self {
        let z = -Normal::standard().inverse_cdf(ERROR_RATE / 2.0 / intervals.max(1) as f64);
        Self { z, has_players: true }
    }

    /// 95% that all of so many intervals hold at every number of battles, so that play may stop
    /// whenever they look good (Robbins's normal mixture). This is their width after `battles`.
    pub fn whenever_seen(intervals: usize, battles: u64) -> Self {
        /// They are narrowest at about eight times this many battles, and widen slowly after that.
        const TUNED_FOR: f64 = 100.0;

        let (evidence, odds) = (battles as f64 / TUNED_FOR, intervals.max(1) as f64 / ERROR_RATE);
        let z = ((1.0 + 1.0 / evidence) * (evidence.ln_1p() + 2.0 * odds.ln())).sqrt();
        Self { z, has_players: true }
    }

    pub fn width(self) -> f64 {
        self.z
    }

    pub fn dice_alone(self) -> Self {
        Self { has_players: false, ..self }
    }

    /// For weighing evidence in a search. No interval that is reported uses it.
    pub fn standard_errors(count: f64) -> Self {
        Self { z: count, has_players: false }
    }

    /// How many times the battles it takes for a gap as large as this interval's half-width to
    /// show four times in five.
    pub fn battles_for_power(self) -> f64 {
        (1.0 + FOUR_IN_FIVE / self.z).powi(2)
    }
}

/// The chance that a standard normal variable lies between two values.
pub fn chance_between(low: f64, high: f64) -> f64 {
    Normal::standard().cdf(high) - Normal::standard().cdf(low)
}

/// A measured value, and the interval in which the true one lies.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// What the battles showed.
    pub value: f64,
    /// The lower end of the interval.
    pub low: f64,
    /// The upper end of the interval.
    pub high: f64,
}

impl Estimate {
    pub(crate) fn exact(value: f64) -> Self {
        Self { value, low: value, high: value }
    }

    pub(crate) fn half_width(self) -> f64 {
        (self.high - self.low) / 2.0
    }

    /// Whether `value` lies outside its interval.
    pub(crate) fn rules_out(self, value: f64) -> bool {
        value < self.low || self.high < value
    }

    /// Whether the two intervals have no value in common.
    pub(crate) fn is_apart_from(self, other: Self) -> bool {
        self.high < other.low || other.high < self.low
    }

    /// Times a number, which may be negative.
    pub(crate) fn times(self, factor: f64) -> Self {
        let [one, other] = [self.low * factor, self.high * factor];
        Self { value: self.value * factor, low: one.min(other), high: one.max(other) }
    }

    /// Divided by another whose interval holds at the same time. Nothing unless both are surely
    /// positive.
    pub(crate) fn over(self, other: Self) -> Option<Self> {
        (self.low > 0.0 && other.low > 0.0).then(|| Self {
            value: self.value / other.value,
            low: self.low / other.high,
            high: self.high / other.low,
        })
    }

    /// A single interval, stretched to another `confidence`. If it rests on the spread of some `pairs`
    /// of players, its tails are Student's.
    pub(crate) fn widened(self, confidence: Confidence, pairs: Option<u16>) -> Self {
        let reach =
            |own: Confidence| pairs.map_or(own.z, |pairs| players::student(own, pairs.into()));
        let stretch = |end: f64| {
            self.value + (end - self.value) * reach(confidence) / reach(Confidence::single())
        };
        Self { low: stretch(self.low), high: stretch(self.high), ..self }
    }

    /// How far from zero it surely is.
    pub(crate) fn least_size(self) -> f64 {
        self.low.max(-self.high).max(0.0)
    }

    /// How far from zero it could be.
    pub(crate) fn greatest_size(self) -> f64 {
        self.high.max(-self.low)
    }

    /// Less an independent estimate (Newcombe's square-and-add).
    pub(crate) fn minus(self, other: Self) -> Self {
        let value = self.value - other.value;
        let reach = |one: f64, another: f64| (one * one + another * another).sqrt();
        Self {
            value,
            low: value - reach(self.value - self.low, other.high - other.value),
            high: value + reach(self.high - self.value, other.value - other.low),
        }
    }

    /// With its interval kept to the values that are possible.
    pub(crate) fn clamped(self, least: f64, most: f64) -> Self {
        Self {
            low: self.low.clamp(least, self.value),
            high: self.high.clamp(self.value, most),
            ..self
        }
    }
}

/// What one battle adds to a measure: so many out of so many. For a mean that is out of 1, or out
/// of 0 if it was not measured.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reading {
    pub part: u64,
    pub whole: u64,
}

/// How much room an interval leaves for a kind of battle that has not come up yet, from 1 down to 0,
/// when the measured spread rests on so many `battles`. The pace is what keeps the coverage between
/// its bounds in `coverage.rs`.
fn allowance_for_unseen(battles: f64) -> f64 {
    (-battles / 6.0).exp()
}

/// By how much a variance that is measured on so many `battles` must be raised, as a share of
/// itself, for a normal interval to be as wide as Student's.
fn student_allowance(battles: f64, Confidence { z, .. }: Confidence) -> f64 {
    (z * z + 3.0) / (2.0 * battles)
}

/// The positive root of `a x² = b x + c`.
fn positive_root(a: f64, b: f64, c: f64) -> f64 {
    (b + (b * b + 4.0 * a * c).sqrt()) / (2.0 * a)
}

#[cfg(test)]
mod coverage;
#[cfg(test)]
mod tests;
