//! `run`: every variant on the same dice, each compared with the baseline battle by battle.

use super::Judgement;
use crate::batch::{self, Tally, Verdict, Watcher};
use crate::engine::{Outline, Side};
use crate::stats::{Confidence, Estimate, Rate, paired_change};
use crate::study::{Expectation, Measure, Quantity, Study, Variant};

#[derive(Debug)]
pub struct Run<'a> {
    pub study: &'a Study,
    /// In the study's order, the baseline first.
    pub variants: Vec<VariantResult<'a>>,
}

#[derive(Debug)]
pub struct VariantResult<'a> {
    pub variant: &'a Variant,
    pub outline: Outline,
    pub tally: Tally,
}

pub fn run<'a>(study: &'a Study, watcher: &impl Watcher) -> Run<'a> {
    let totals = batch::play(
        study.variants.len(),
        |variant| study.compile(variant),
        study.seed,
        study.battles,
        watcher,
    );
    let variants = study
        .variants
        .iter()
        .zip(totals)
        .map(|(variant, (outline, tally))| VariantResult { variant, outline, tally });
    Run { study, variants: variants.collect() }
}

impl<'a> Run<'a> {
    pub fn baseline(&self) -> &VariantResult<'a> {
        &self.variants[0]
    }

    /// Each expectation, with what the baseline showed and how that is judged.
    pub fn expectations(
        &self,
    ) -> impl Iterator<Item = (&Expectation, Option<Estimate>, Judgement)> {
        self.study.expectations.iter().map(|expectation| {
            let estimate = self.baseline().estimate(expectation.measure, Confidence::single());
            (expectation, estimate, Judgement::of(expectation, estimate))
        })
    }
}

impl VariantResult<'_> {
    /// Nothing if there was nothing to measure.
    pub fn estimate(&self, measure: Measure, confidence: Confidence) -> Option<Estimate> {
        let (side, quantity) = match measure {
            Measure::DrawRate => {
                return self.rate(1, |verdict| u64::from(verdict.0.is_none())).estimate(confidence);
            }
            Measure::MeanTurns => {
                return self
                    .tally
                    .turns
                    .estimate(confidence)
                    .map(|turns| turns.clamped(1.0, self.outline.turns as f64));
            }
            Measure::Of(side, quantity) => (side, quantity),
        };
        let own = &self.tally.sides[side];
        match quantity {
            Quantity::WinRate => {
                self.rate(1, |verdict| u64::from(verdict.0 == Some(side))).estimate(confidence)
            }
            Quantity::Score => {
                self.rate(2, |verdict| verdict.half_points(side)).estimate(confidence)
            }
            Quantity::MoraleFailureRate => own.failures.estimate(confidence),
            Quantity::IdleRate => own.idleness.estimate(confidence),
            Quantity::Routs => own.routs.estimate(confidence),
            Quantity::Withdrawals => own.withdrawals.estimate(confidence),
            Quantity::UnspentPoints => own.unspent.estimate(confidence),
            Quantity::VictoryPoints => own.points.estimate(confidence),
            Quantity::Count(count) => own.counts[count].estimate(confidence),
        }
    }

    /// Marks each battle out of `full_marks` by its verdict.
    fn rate(&self, full_marks: u64, marks: impl Fn(Verdict) -> u64) -> Rate {
        let mut rate = Rate::default();
        Verdict::ALL.into_iter().for_each(|verdict| {
            rate.record(marks(verdict), full_marks, self.tally.battles_with(verdict))
        });
        rate
    }

    /// The change from the baseline in the side's win rate; nothing for the baseline itself.
    pub fn win_rate_change(&self, side: Side, confidence: Confidence) -> Option<Estimate> {
        self.change(confidence, |verdict| f64::from(verdict.0 == Some(side)))
    }

    /// The same for its score.
    pub fn score_change(&self, side: Side, confidence: Confidence) -> Option<Estimate> {
        self.change(confidence, |verdict| verdict.half_points(side) as f64 / 2.0)
    }

    fn change(&self, confidence: Confidence, worth: impl Fn(Verdict) -> f64) -> Option<Estimate> {
        let pairs =
            Verdict::ALL.into_iter().flat_map(|before| Verdict::ALL.map(|after| (before, after)));
        let differences = pairs.map(|(before, after)| {
            (worth(after) - worth(before), self.tally.pairs[before.index()][after.index()])
        });
        // The same rules play the same battles, so there the change is known to be nothing.
        paired_change(differences, confidence).map(|change| {
            if self.variant.changes_nothing() { Estimate::exact(0.0) } else { change }
        })
    }
}
