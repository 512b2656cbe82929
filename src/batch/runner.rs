//! Shares battles out among threads.

use rayon::prelude::*;

use super::{Contest, Tally};
use crate::engine::{Outcome, Outline};

/// Battles that one thread plays at a go: enough to make setting up cheap, few enough to share
/// evenly.
const BLOCK: usize = 256;
/// Battles that every variant plays before any plays more. Only so many outcomes are held for
/// pairing, so memory does not grow with the length of a run.
const WAVE: u64 = 1 << 16;

/// Follows a batch as it is played. It is called from many threads.
pub trait Watcher: Sync {
    fn played(&self, _battles: u64) {}

    /// One variant's outcomes for the battles numbered from `first`.
    fn outcomes(&self, _variant: usize, _first: u64, _outcomes: &[Outcome]) {}
}

impl Watcher for () {}

/// Plays battles 1 to `battles` under each of so many variants, on the current rayon pool, and
/// returns a tally for each, paired with the first. A game is compiled when it is needed, so that
/// a sweep need not hold them all.
pub fn play(
    variants: usize,
    compile: impl Fn(usize) -> Box<dyn Contest> + Sync,
    seed: u64,
    battles: u64,
    watcher: &impl Watcher,
) -> Vec<(Outline, Tally)> {
    let mut totals: Vec<Option<(Outline, Tally)>> = vec![None; variants];
    let Some((baseline_total, other_totals)) = totals.split_first_mut() else { return Vec::new() };

    for first in (1..=battles).step_by(WAVE as usize) {
        let count = (battles + 1 - first).min(WAVE) as usize;
        let play_wave =
            |variant: usize, total: &mut Option<(Outline, Tally)>, baseline: &[Outcome]| {
                let (contest, mut outcomes) = (compile(variant), vec![Outcome::default(); count]);
                let mut tally = play_blocks(&*contest, seed, first, &mut outcomes, watcher);
                tally.pair(baseline, &outcomes);
                watcher.outcomes(variant, first, &outcomes);
                match total {
                    Some((_, total)) => *total += &tally,
                    None => *total = Some((contest.outline(), tally)),
                }
                outcomes
            };
        let baseline = play_wave(0, baseline_total, &[]);
        other_totals
            .par_iter_mut()
            .enumerate()
            .with_max_len(1)
            .for_each(|(other, total)| drop(play_wave(other + 1, total, &baseline)));
    }
    totals.into_iter().flatten().collect()
}

fn play_blocks(
    contest: &dyn Contest,
    seed: u64,
    first: u64,
    outcomes: &mut [Outcome],
    watcher: &impl Watcher,
) -> Tally {
    let play_block = |(block, outcomes): (usize, &mut [Outcome])| {
        let tally = contest.play_block(seed, first + (block * BLOCK) as u64, outcomes);
        watcher.played(outcomes.len() as u64);
        tally
    };
    let add = |mut total: Tally, part: Tally| {
        total += &part;
        total
    };
    let blocks = outcomes.par_chunks_mut(BLOCK).enumerate().with_max_len(1);
    blocks.map(play_block).reduce_with(add).expect("a wave has at least one battle")
}
