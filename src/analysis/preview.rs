//! A baseline's result as it narrows. Once all its battles are played, it is that of a `run`.

use std::sync::Arc;

use super::PairedVerdicts;
use crate::batch::{self, CompiledVariant, Executor, Measure, Tally, Verdict, Wave};
use crate::game::{Outline, Side};
use crate::stats::{Confidence, Estimate, pair_of, with_players};

/// The first wave is small, for a quick answer. Each then doubles the battles, up to the second of these.
const WAVES: (u64, u64) = (64, 2048);

#[derive(Clone)]
pub struct Preview {
    pub compiled: Arc<CompiledVariant>,
    pub outline: Outline,
    pub tally: Tally,
    pub wanted: u64,
    seed: u64,
    verdicts: Vec<Verdict>,
}

impl Preview {
    /// Each verdict is kept, so there is a limit.
    pub const MOST_BATTLES: u64 = 100_000;

    pub fn new(compiled: Arc<CompiledVariant>, seed: u64, battles: u64) -> Self {
        let outline = compiled.game.outline();
        Self {
            tally: Tally::new(&outline),
            outline,
            compiled,
            wanted: battles.min(Self::MOST_BATTLES),
            seed,
            verdicts: Vec::new(),
        }
    }

    pub fn is_done(&self) -> bool {
        self.tally.battles == self.wanted
    }

    /// Plays one more wave.
    pub fn play_on(&mut self, executor: &impl Executor) {
        let played = self.tally.battles;
        let Some(wave) = Wave::between(
            played + 1,
            (played + played.clamp(WAVES.0, WAVES.1)).min(self.wanted) + 1,
        ) else {
            return;
        };
        let (tally, verdicts) = batch::play(&self.compiled, self.seed, wave, executor);
        self.tally += &tally;
        self.verdicts.extend(verdicts);
    }

    pub fn estimate(&self, measure: Measure) -> Option<Estimate> {
        self.tally.estimate(measure, Confidence::single())
    }

    /// In the first side's score, battle by battle, as far as both have been played.
    pub fn change_from(&self, baseline: &Self) -> Option<Estimate> {
        let pairs = self.compiled.pairs.len().max(baseline.compiled.pairs.len());
        let mut by_players = Vec::from_iter((0..pairs.max(1)).map(|_| PairedVerdicts::default()));
        for ((&before, &after), battle) in baseline.verdicts.iter().zip(&self.verdicts).zip(1..) {
            by_players[pair_of(battle, pairs)].record(before, after);
        }
        let limits = (Confidence::single(), (-1.0, 1.0));
        with_players(&PairedVerdicts::sum(&by_players), &by_players, limits, |own, confidence| {
            own.score_change(Side::First, confidence)
        })
    }
}
