//! Sets a variant beside the baseline battle by battle, on any measures.

use std::ops::AddAssign;

use super::runner::in_blocks;
use super::{Contest, Form, Measure, Tally, Watcher, Wave};
use crate::stats::{Confidence, Estimate, Paired, Reading};

/// Every reading of a wave of the baseline's battles.
pub struct Yardstick {
    wave: Wave,
    readings: Vec<Reading>,
}

#[derive(Debug)]
pub struct Contrast {
    pub tally: Tally,
    /// Battles in which any measure at all differed from the baseline's.
    pub changed: u64,
    /// The measures that were asked for, and the rates that they take away.
    paired: Vec<(Measure, Paired)>,
}

impl Yardstick {
    /// Battles in a wave, so that the readings take a few megabytes.
    pub const BATTLES: u64 = 1 << 12;

    pub fn play(
        baseline: &dyn Contest,
        seed: u64,
        wave: Wave,
        watcher: &impl Watcher,
    ) -> (Self, Tally) {
        let play = |block: Wave, outcomes: &mut [_]| {
            let mut readings = Vec::new();
            (baseline.play_block(seed, block.first, outcomes, Some(&mut readings)), readings)
        };
        let join = |(tally, readings): &mut (Tally, Vec<_>), (later, more): (Tally, Vec<_>)| {
            *tally += &later;
            readings.extend(more);
        };
        let ((tally, readings), _) = in_blocks(baseline, wave, watcher, play, join);
        (Self { wave, readings }, tally)
    }

    /// Plays the same battles under a variant, but none after battle `last`.
    pub fn contrast(
        &self,
        variant: &dyn Contest,
        seed: u64,
        last: u64,
        measures: &[Measure],
        watcher: &impl Watcher,
    ) -> Option<Contrast> {
        let count = (last.min(self.wave.last()).checked_sub(self.wave.first)? + 1) as usize;
        let width = self.readings.len() / self.wave.count;
        let terms =
            measures.iter().flat_map(|&measure| [measure].into_iter().chain(measure.subtracts()));
        let play = |block: Wave, outcomes: &mut [_]| {
            let mut readings = Vec::with_capacity(block.count * width);
            let tally = variant.play_block(seed, block.first, outcomes, Some(&mut readings));
            let paired = terms.clone().map(|term| (term, Paired::default())).collect();
            let mut contrast = Contrast { tally, changed: 0, paired };
            let baseline =
                self.readings.chunks(width).skip((block.first - self.wave.first) as usize);
            for (before, after) in baseline.zip(readings.chunks(width)) {
                contrast.changed += u64::from(before != after);
                for (term, paired) in &mut contrast.paired {
                    paired.record(before[term.slot()], after[term.slot()]);
                }
            }
            contrast
        };
        let join = |total: &mut Contrast, part| *total += &part;
        Some(in_blocks(variant, Wave { count, ..self.wave }, watcher, play, join).0)
    }
}

impl Contrast {
    /// From the baseline. Nothing if it was not asked for, or there was nothing to measure.
    pub fn change(&self, measure: Measure, confidence: Confidence) -> Option<Estimate> {
        let (_, paired) = self.paired.iter().find(|(term, _)| *term == measure)?;
        let change = paired.change(confidence)?;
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
        self.paired
            .iter_mut()
            .zip(&other.paired)
            .for_each(|((_, total), (_, part))| *total += part);
    }
}
