//! Sets a variant beside the baseline battle by battle, on any measures.

use std::ops::AddAssign;

use super::{BatchRequest, CompiledVariant, Detail, Executor, Form, Measure, Played, Tally, Wave};
use crate::stats::{Confidence, Estimate, Paired, pair_of, with_players};

/// The readings of a wave of the baseline's battles.
pub struct BaselineReadings {
    terms: Vec<Measure>,
    detail: Detail,
    played: Played,
    pairs: usize,
}

#[derive(Debug)]
pub struct Contrast {
    pub tally: Tally,
    /// Battles in which any measure at all differed from the baseline's.
    pub changed: u64,
    /// The measures that were asked for, and the rates that they take away. Each has a part for each
    /// pair of players.
    paired: Vec<(Measure, Vec<Paired>)>,
}

impl BaselineReadings {
    /// Battles in a wave, so that the readings take little memory.
    pub const BATTLES: u64 = 1 << 12;

    pub fn play(
        compiled: &CompiledVariant,
        seed: u64,
        wave: Wave,
        measures: &[Measure],
        executor: &impl Executor,
    ) -> (Self, Tally) {
        let with_terms = |&measure: &Measure| [measure].into_iter().chain(measure.subtracts());
        let terms: Vec<_> = measures.iter().flat_map(with_terms).collect();
        let detail = Detail::Readings(terms.iter().map(|term| term.slot()).collect());
        let mut played = executor.play(BatchRequest { compiled, seed, wave, detail: &detail });
        let tally = played.take_tally();
        (Self { terms, detail, played, pairs: compiled.pairs.len() }, tally)
    }

    /// Plays the same battles under a variant, but none after battle `last`.
    pub fn contrast(
        &self,
        compiled: &CompiledVariant,
        seed: u64,
        last: u64,
        executor: &impl Executor,
    ) -> Option<Contrast> {
        let whole = self.played.wave();
        let count = (last.min(whole.last()).checked_sub(whole.first)? + 1) as usize;
        let wave = Wave { count, ..whole };
        let mut own = executor.play(BatchRequest { compiled, seed, wave, detail: &self.detail });
        let (terms, pairs) = (self.terms.len(), self.pairs.max(compiled.pairs.len()).max(1));
        let parts = |&term| (term, vec![Paired::default(); pairs]);
        let mut paired: Vec<_> = self.terms.iter().map(parts).collect();
        let readings = self.played.readings.iter().zip(&own.readings);
        for (place, (&before, &after)) in readings.enumerate() {
            let pair = pair_of(wave.first + (place / terms) as u64, pairs);
            paired[place % terms].1[pair].record(before, after);
        }
        let digests = self.played.digests.iter().zip(&own.digests);
        let changed = digests.filter(|(before, after)| before != after).count() as u64;
        Some(Contrast { tally: own.take_tally(), changed, paired })
    }
}

impl Contrast {
    /// From the baseline. Nothing if it was not asked for, or there was nothing to measure.
    pub fn change(&self, measure: Measure, confidence: Confidence) -> Option<Estimate> {
        let ((_, pairs), mut all) =
            (self.paired.iter().find(|(term, _)| *term == measure)?, Paired::default());
        pairs.iter().for_each(|pair| all += pair);
        let limits = (f64::NEG_INFINITY, f64::INFINITY);
        let change = with_players(&all, pairs, (confidence, limits), Paired::change)?;
        let change = if measure.form() == Form::Mean { change } else { change.clamped(-1.0, 1.0) };
        match measure.subtracts() {
            Some(other) => Some(change.minus(self.change(other, confidence)?)),
            None => Some(change),
        }
    }
}

impl AddAssign<&Self> for Contrast {
    fn add_assign(&mut self, other: &Self) {
        self.tally += &other.tally;
        self.changed += other.changed;
        for ((_, totals), (_, parts)) in self.paired.iter_mut().zip(&other.paired) {
            totals.iter_mut().zip(parts).for_each(|(total, part)| *total += part);
        }
    }
}
