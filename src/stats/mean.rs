//! The mean of a count, and its interval.

use std::ops::AddAssign;

use serde::{Deserialize, Serialize};

use super::{Confidence, Estimate, allowance_for_unseen, positive_root, student_allowance};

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

    /// Of counts that can be no less than `least` and no more than `most`, which may be infinite.
    ///
    /// Counts that crowd against a limit have a long tail away from it, and their variance grows
    /// with their distance from it. So this is a score interval, which reaches further that way.
    pub fn estimate(&self, [least, most]: [f64; 2], confidence: Confidence) -> Option<Estimate> {
        if self.battles == 0 {
            return None;
        }
        let (battles, z) = (self.battles as f64, confidence.width());
        let value = self.sum as f64 / battles;
        let variance = (self.squares as f64 / battles - value * value).max(0.0);
        let (above, below) = (value - least, most - value);
        let dispersion = if variance > 0.0 { variance / above.min(below) } else { 0.0 };
        // How fast the variance grows as the mean leaves the nearer limit. This holds for binomial,
        // Poisson and negative binomial counts alike.
        let growth = 2.0 * dispersion - 1.0;
        let unseen = allowance_for_unseen(2.0 * battles * variance / dispersion.max(1.0).powi(2));
        // The mean of counts that are all 0 or 1 fixes their variance, which is then no estimate.
        let student =
            if self.squares == self.sum { 0.0 } else { student_allowance(battles, confidence) };
        let reach = |slope: f64| {
            if self.battles == 1 {
                return f64::INFINITY;
            }
            // Room for a count of one more or less, so that the interval never shrinks to a point.
            let slope = slope + (1.0 - slope).max(0.0) * unseen;
            positive_root(battles, z * z * slope, z * z * variance * (1.0 + student))
        };
        // Towards the limit, the full slope would trust a few lucky counts too far.
        let (outward, inward) = (reach(growth), reach(-growth.min(dispersion / 2.0)));
        let (down, up) = if above <= below { (inward, outward) } else { (outward, inward) };
        let (low, high) = (value - down, value + up);
        Some(Estimate { value, low, high }.clamped(least, most))
    }
}

impl AddAssign<&Self> for Mean {
    fn add_assign(&mut self, other: &Self) {
        self.battles += other.battles;
        self.sum += other.sum;
        self.squares += other.squares;
    }
}
