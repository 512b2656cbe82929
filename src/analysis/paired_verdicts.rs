//! The same battles under two sets of rules, counted by who won each time.

use crate::batch::Verdict;
use crate::game::Side;
use crate::stats::{Confidence, Estimate, Rate, paired_change};

/// Battles by the index of their verdict before, and then by that of the one after.
#[derive(Debug, Default)]
pub struct PairedVerdicts(pub(super) [[u64; 3]; 3]);

impl PairedVerdicts {
    pub(super) fn sum(parts: &[Self]) -> Self {
        let cell = |before: usize, after: usize| parts.iter().map(|own| own.0[before][after]).sum();
        Self([0, 1, 2].map(|before| [0, 1, 2].map(|after| cell(before, after))))
    }

    pub fn record(&mut self, before: Verdict, after: Verdict) {
        self.0[before.index()][after.index()] += 1;
    }

    /// How many battles had each verdict before and each after.
    pub(super) fn cells(&self) -> impl Iterator<Item = (Verdict, Verdict, u64)> {
        Verdict::ALL.into_iter().flat_map(|before| {
            Verdict::ALL.map(|after| (before, after, self.0[before.index()][after.index()]))
        })
    }

    /// Before and after.
    pub fn scores(&self, side: Side) -> [Rate; 2] {
        let before = self.0.map(|row| row.iter().sum());
        let after = [0, 1, 2].map(|column| self.0.iter().map(|row| row[column]).sum());
        [before, after].map(|battles| Verdict::score(side, battles))
    }

    pub(super) fn win_rate_change(&self, side: Side, confidence: Confidence) -> Option<Estimate> {
        self.change(confidence, |verdict| f64::from(verdict.0 == Some(side)))
    }

    pub fn score_change(&self, side: Side, confidence: Confidence) -> Option<Estimate> {
        self.change(confidence, |verdict| verdict.half_points(side) as f64 / 2.0)
    }

    fn change(&self, confidence: Confidence, worth: impl Fn(Verdict) -> f64) -> Option<Estimate> {
        let differences =
            self.cells().map(|(before, after, battles)| (worth(after) - worth(before), battles));
        paired_change(differences, confidence)
    }
}
