//! Shares battles out among threads.

use rayon::prelude::*;

use super::{Contest, Tally, Wave};
use crate::engine::{Outcome, Outline};

/// Follows a batch as it is played. It is called from many threads.
pub trait Watcher: Sync {
    /// The best guess so far at how many more battles there will be.
    fn expects(&self, _battles: u64) {}

    fn played(&self, _battles: u64) {}

    /// One variant's outcomes for a wave.
    fn outcomes(&self, _variant: usize, _wave: Wave, _outcomes: &[Outcome]) {}
}

impl Watcher for () {}

/// Plays a wave on the current rayon pool.
pub fn play(
    contest: &dyn Contest,
    seed: u64,
    wave: Wave,
    watcher: &impl Watcher,
) -> (Tally, Vec<Outcome>) {
    let play =
        |block: Wave, outcomes: &mut [_]| contest.play_block(seed, block.first, outcomes, None);
    in_blocks(contest, wave, watcher, play, |total, part| *total += &part)
}

/// Has each block of a wave played, and joins what comes of them in order.
pub(super) fn in_blocks<T: Send>(
    contest: &dyn Contest,
    wave: Wave,
    watcher: &impl Watcher,
    play: impl Fn(Wave, &mut [Outcome]) -> T + Sync,
    join: impl Fn(&mut T, T) + Sync,
) -> (T, Vec<Outcome>) {
    let (mut outcomes, block) = (vec![Outcome::default(); wave.count], contest.block());
    let play_block = |(number, outcomes): (usize, &mut [Outcome])| {
        let part = play(
            Wave { first: wave.first + (number * block) as u64, count: outcomes.len() },
            outcomes,
        );
        watcher.played(outcomes.len() as u64);
        part
    };
    let joined = |mut earlier, later| {
        join(&mut earlier, later);
        earlier
    };
    let blocks = outcomes.par_chunks_mut(block).enumerate().with_max_len(1);
    (blocks.map(play_block).reduce_with(joined).expect("a wave has at least one battle"), outcomes)
}

/// Adds so many more battles to a tally, numbered on from those that it has.
pub fn play_on(
    tally: &mut Tally,
    contest: &dyn Contest,
    seed: u64,
    battles: u64,
    watcher: &impl Watcher,
) {
    for wave in Wave::covering(tally.battles + 1, battles) {
        *tally += &play(contest, seed, wave, watcher).0;
    }
}

/// Plays a wave under each variant and adds it to that variant's total, paired with the first. A
/// game is compiled when it is needed, so that a sweep need not hold them all.
pub fn play_variants(
    totals: &mut [Option<(Outline, Tally)>],
    compile: impl Fn(usize) -> Box<dyn Contest> + Sync,
    seed: u64,
    wave: Wave,
    watcher: &impl Watcher,
) {
    let Some((baseline_total, other_totals)) = totals.split_first_mut() else { return };
    let play_variant = |variant, total: &mut Option<(Outline, Tally)>, baseline: &[Outcome]| {
        let contest = compile(variant);
        let (mut tally, outcomes) = play(&*contest, seed, wave, watcher);
        tally.pair(baseline, &outcomes);
        watcher.outcomes(variant, wave, &outcomes);
        match total {
            Some((_, total)) => *total += &tally,
            None => *total = Some((contest.outline(), tally)),
        }
        outcomes
    };
    let baseline = play_variant(0, baseline_total, &[]);
    other_totals
        .par_iter_mut()
        .enumerate()
        .with_max_len(1)
        .for_each(|(other, total)| drop(play_variant(other + 1, total, &baseline)));
}
