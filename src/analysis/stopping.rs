//! When to stop playing, and how wide the intervals must then be.
//!
//! Stopping when the intervals are narrow enough does not favour any answer, so they stay as they
//! are. Stopping at a verdict does, so under it they are ones that hold however often one looks.

use crate::batch::Wave;
use crate::stats::{Confidence, Estimate};
use crate::study::Plan;

/// Why play stopped, from the least telling reason to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stop {
    AllPlayed,
    /// What keeps the intervals from the precision is the spread between the players.
    TooFewPairs,
    Precise,
    Verdict,
}

/// What the battles so far show.
pub trait Evidence {
    /// The intervals that a precision is asked of.
    fn estimates(&self, confidence: Confidence) -> impl Iterator<Item = Estimate>;

    /// For one of them.
    fn single(&self) -> Confidence;

    fn has_verdict(&self) -> bool;
}

impl Plan {
    pub fn waves(&self, battles: u64) -> Box<dyn Iterator<Item = Wave>> {
        match self.precision.is_some() || self.until_verdict {
            true => Box::new(Wave::growing(battles)),
            false => Box::new(Wave::covering(1, battles)),
        }
    }

    /// For so many intervals to hold at once.
    pub fn confidence(&self, intervals: usize, battles: u64) -> Confidence {
        match self.until_verdict {
            true => Confidence::whenever_seen(intervals, battles),
            false => Confidence::jointly(intervals),
        }
    }

    pub(super) fn stop(&self, evidence: &impl Evidence) -> Option<Stop> {
        if self.until_verdict && evidence.has_verdict() {
            return Some(Stop::Verdict);
        }
        let (precision, confidence) = (self.precision?, evidence.single());
        if widest(evidence, confidence) <= precision {
            return Some(Stop::Precise);
        }
        (widest(evidence, confidence.dice_alone()) <= precision / 2.0).then_some(Stop::TooFewPairs)
    }

    /// A guess at all the battles, before any is played. An even match takes about 1 / precision².
    pub(super) fn battles_expected(&self, most: u64) -> u64 {
        self.precision.map_or(most, |precision| most.min(precision.powi(-2) as u64))
    }

    /// A guess at the battles still to come, for the progress bar.
    pub(super) fn battles_left(&self, evidence: &impl Evidence, played: u64, most: u64) -> u64 {
        let for_precision = |precision: f64| {
            let [both, dice] = [evidence.single(), evidence.single().dice_alone()]
                .map(|confidence| widest(evidence, confidence));
            played as f64 * (both.min(2.0 * dice) / precision).powi(2)
        };
        self.precision
            .map_or(most, |precision| most.min(for_precision(precision) as u64))
            .saturating_sub(played)
    }
}

fn widest(evidence: &impl Evidence, confidence: Confidence) -> f64 {
    evidence.estimates(confidence).map(Estimate::half_width).fold(0.0, f64::max)
}
