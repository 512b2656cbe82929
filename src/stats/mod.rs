//! Integer tallies that add exactly in any order, and the intervals drawn from them.
//! `docs/statistics.md` explains the methods.

mod paired;

pub use paired::Paired;

use std::ops::AddAssign;

use serde::{Deserialize, Serialize};
use statrs::distribution::{ContinuousCDF, Normal};

/// The chance that an interval misses.
const ERROR_RATE: f64 = 0.05;

/// How wide an interval is drawn, as a number of standard errors.
#[derive(Clone, Copy, Debug)]
pub struct Confidence(f64);

impl Confidence {
    /// 95% for one interval.
    pub fn single() -> Self {
        Self::jointly(1)
    }

    /// 95% that all of so many intervals hold at once (Bonferroni's correction).
    pub fn jointly(intervals: usize) -> Self {
        Self(-Normal::standard().inverse_cdf(ERROR_RATE / 2.0 / intervals.max(1) as f64))
    }

    /// 95% that all of so many intervals hold at every number of battles, so that play may stop
    /// whenever they look good (Robbins's normal mixture). This is their width after `battles`.
    pub fn whenever_seen(intervals: usize, battles: u64) -> Self {
        /// They are narrowest at about eight times this many battles, and widen slowly after that.
        const TUNED_FOR: f64 = 100.0;

        let (evidence, odds) = (battles as f64 / TUNED_FOR, intervals.max(1) as f64 / ERROR_RATE);
        Self(((1.0 + 1.0 / evidence) * (evidence.ln_1p() + 2.0 * odds.ln())).sqrt())
    }

    pub fn width(self) -> f64 {
        self.0
    }

    /// For weighing evidence in a search. No interval that is reported uses it.
    pub fn standard_errors(count: f64) -> Self {
        Self(count)
    }

    /// How many times the battles it takes for a gap as large as this interval's half-width to
    /// show four times in five.
    pub fn battles_for_power(self) -> f64 {
        const FOUR_IN_FIVE: f64 = 0.8416;
        (1.0 + FOUR_IN_FIVE / self.0).powi(2)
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

    /// A single interval, stretched to another `confidence`.
    pub(crate) fn widened(self, confidence: Confidence) -> Self {
        let stretch =
            |end: f64| self.value + (end - self.value) * confidence.0 / Confidence::single().0;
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

    fn around(value: f64, centre: f64, half_width: f64, least: f64, most: f64) -> Self {
        Self { value, low: centre - half_width, high: centre + half_width }.clamped(least, most)
    }
}

/// What one battle adds to a measure: so many out of so many. For a mean that is out of 1, or out
/// of 0 if it was not measured.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reading {
    pub part: u64,
    pub whole: u64,
}

/// Successes out of trials, where the trials of one battle may go together but battles are
/// independent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rate {
    pub successes: u64,
    pub trials: u64,
    successes_squared: u64,
    trials_squared: u64,
    products: u64,
}

impl Rate {
    /// Adds `battles` battles that each had so many successes in so many trials.
    #[inline]
    pub fn record(&mut self, successes: u64, trials: u64, battles: u64) {
        self.successes += successes * battles;
        self.trials += trials * battles;
        self.successes_squared += successes * successes * battles;
        self.trials_squared += trials * trials * battles;
        self.products += successes * trials * battles;
    }

    /// Wilson's interval with the battle as the unit: its variance term is the spread between
    /// battles, and its prior weighs as much as battles of the usual size. With one trial a
    /// battle this is Wilson's interval exactly.
    pub fn estimate(&self, Confidence(z): Confidence) -> Option<Estimate> {
        if self.trials == 0 {
            return None;
        }
        let (successes, trials) = (self.successes as f64, self.trials as f64);
        let rate = successes / trials;
        let spread = self.successes_squared as f64 - 2.0 * rate * self.products as f64
            + rate * rate * self.trials_squared as f64;
        let usual_size = self.trials_squared as f64 / trials;
        let prior = z * z * usual_size;
        let centre = (successes + prior / 2.0) / (trials + prior);
        let half_width = z * (spread.max(0.0) + prior * usual_size / 4.0).sqrt() / (trials + prior);
        Some(Estimate::around(rate, centre, half_width, 0.0, 1.0))
    }
}

impl AddAssign<&Self> for Rate {
    fn add_assign(&mut self, other: &Self) {
        self.successes += other.successes;
        self.trials += other.trials;
        self.successes_squared += other.successes_squared;
        self.trials_squared += other.trials_squared;
        self.products += other.products;
    }
}

/// A count for each battle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mean {
    battles: u64,
    sum: u128,
    squares: u128,
}

impl Mean {
    #[inline]
    pub fn record(&mut self, count: u64) {
        self.battles += 1;
        self.sum += u128::from(count);
        self.squares += u128::from(count) * u128::from(count);
    }

    /// The total, and the battles.
    pub fn sums(&self) -> (f64, f64) {
        (self.sum as f64, self.battles as f64)
    }

    /// The normal interval, with room for a count of one more or less that no battle has shown
    /// yet, so that it never shrinks to a point.
    pub fn estimate(&self, Confidence(z): Confidence) -> Option<Estimate> {
        if self.battles == 0 {
            return None;
        }
        let battles = self.battles as f64;
        let mean = self.sum as f64 / battles;
        let spread = (self.squares as f64 - mean * self.sum as f64).max(0.0);
        let half_width = match self.battles {
            1 => f64::INFINITY,
            _ => z * ((spread + z * z) / (battles * (battles - 1.0))).sqrt(),
        };
        Some(Estimate::around(mean, mean, half_width, 0.0, f64::INFINITY))
    }
}

impl AddAssign<&Self> for Mean {
    fn add_assign(&mut self, other: &Self) {
        self.battles += other.battles;
        self.sum += other.sum;
        self.squares += other.squares;
    }
}

/// The mean of per-battle differences between -1 and 1, given as (difference, how many battles).
///
/// One imagined battle is added at each extreme (Bonett and Price's adjustment), so that seeing
/// no difference in n battles gives a bound of about 3/n, not certainty.
pub fn paired_change(
    differences: impl IntoIterator<Item = (f64, u64)>,
    Confidence(z): Confidence,
) -> Option<Estimate> {
    let (mut battles, mut sum, mut squares) = (0.0, 0.0, 0.0);
    for (difference, count) in differences {
        battles += count as f64;
        sum += count as f64 * difference;
        squares += count as f64 * difference * difference;
    }
    let padded = battles + 2.0;
    let centre = sum / padded;
    let half_width = z * (((squares + 2.0) / padded - centre * centre) / padded).sqrt();
    (battles > 0.0).then(|| Estimate::around(sum / battles, centre, half_width, -1.0, 1.0))
}

#[cfg(test)]
mod tests;
