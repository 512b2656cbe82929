//! The signature of play: a digest of how this build plays a fixed set of battles. A build whose
//! signature differs cannot replay another's results.

use std::hash::Hasher;

use super::load;
use crate::batch::Verdict;
use crate::catalog;
use crate::engine::Outcome;

/// Each process works it out, so nobody has to remember to change it. It notices only what the
/// probe's battles reach.
pub fn signature_of_play(system: &catalog::Entry) -> String {
    system.signature.get_or_init(|| play_the_probe(system)).clone()
}

fn play_the_probe(system: &catalog::Entry) -> String {
    let probe = load::read(system.probe.name, &system.probe.source(), &[""; 0])
        .expect("the probe is a valid study");
    let mut digest = fnv::FnvHasher::default();
    let mut outcomes = vec![Outcome::default(); probe.battles as usize];
    for variant in 0..probe.variants.len() {
        let tally = probe.compile(variant).play_block(probe.seed, 1, &mut outcomes, None);
        let results = outcomes.iter().flat_map(|outcome| {
            [
                Verdict(outcome.winner).index() as u64,
                outcome.reason.into(),
                outcome.turns.into(),
                outcome.points[0].into(),
                outcome.points[1].into(),
            ]
        });
        // These shift with almost any change of course, even one that leaves the results alone.
        let turns = tally.sides.iter().flat_map(|side| &side.by_turn);
        let course = turns.flat_map(|turn| [turn.first_failures, turn.idle, turn.points_held]);
        results.chain(course).for_each(|number: u64| digest.write(&number.to_le_bytes()));
    }
    format!("{:016x}", digest.finish())
}
