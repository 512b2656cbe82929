//! The usual orders, and adding up what comes of them.

use rayon::prelude::*;

use super::{Detail, Fixture, Order, PackedTally, Tally, Venue, Verdict, Wave};
use crate::engine::{Outcome, Outline};

/// Takes one variant's outcomes for a wave. It is called from many threads.
pub type Log<'a> = &'a (dyn Fn(usize, Wave, &[Outcome]) + Sync);

/// Plays a wave for its tally and its verdicts.
pub fn play(fixture: &Fixture, seed: u64, wave: Wave, venue: &impl Venue) -> (Tally, Vec<Verdict>) {
    let mut played = venue.play(Order { fixture, seed, wave, detail: &Detail::Tally });
    (played.take_tally(), played.verdicts.0)
}

/// Plays a wave for its outcomes alone.
pub fn outcomes(fixture: &Fixture, seed: u64, wave: Wave, venue: &impl Venue) -> Vec<Outcome> {
    venue.play(Order { fixture, seed, wave, detail: &Detail::Outcomes }).outcomes
}

/// Adds so many more battles to a tally, numbered on from those that it has.
pub fn play_on(tally: &mut Tally, fixture: &Fixture, seed: u64, battles: u64, venue: &impl Venue) {
    for wave in Wave::covering(tally.battles + 1, battles) {
        *tally += &play(fixture, seed, wave, venue).0;
    }
}

/// Plays a wave under each variant and adds it to that variant's total, paired with the first. A
/// game is compiled when it is needed, so that a sweep need not hold them all.
pub fn play_variants(
    totals: &mut [Option<(Outline, PackedTally)>],
    compile: impl Fn(usize) -> Fixture + Sync,
    seed: u64,
    wave: Wave,
    log: Option<Log<'_>>,
    venue: &impl Venue,
) {
    let Some((baseline_total, other_totals)) = totals.split_first_mut() else { return };
    let detail = if log.is_some() { Detail::TallyAndOutcomes } else { Detail::Tally };
    let play_variant =
        |variant, total: &mut Option<(Outline, PackedTally)>, baseline: &[Verdict]| {
            let fixture = compile(variant);
            let mut played = venue.play(Order { fixture: &fixture, seed, wave, detail: &detail });
            let mut tally = played.take_tally();
            tally.pair(baseline, &played.verdicts.0);
            if let Some(log) = log {
                log(variant, wave, &played.outcomes);
            }
            let outline = match total.take() {
                Some((outline, earlier)) => {
                    tally += &earlier.unpack();
                    outline
                }
                None => fixture.contest.outline(),
            };
            *total = Some((outline, PackedTally::new(&tally)));
            played.verdicts.0
        };
    let baseline = play_variant(0, baseline_total, &[]);
    other_totals
        .par_iter_mut()
        .enumerate()
        .with_max_len(1)
        .for_each(|(other, total)| drop(play_variant(other + 1, total, &baseline)));
}
