//! Keeps the stored signature of play true. It notices only what the battles of its probe reach.

use std::hash::Hasher;

use super::load;
use crate::batch::{Round, Verdict};
use crate::catalog;
use crate::game::Outcome;

fn play_the_probe() -> String {
    let probe = load::read(catalog::PROBE.name, &catalog::PROBE.source(), &[""; 0])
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
    if let Some(learner) = probe.compile(0).learner() {
        for is_short in [false, true] {
            let round = Round { seed: probe.seed, battles: 200, learns: [true; 2], is_short };
            let pair = learner.practise(round, &Default::default(), &|_| {});
            digest.write(&postcard::to_stdvec(&pair).expect("it is plain data"));
        }
    }
    format!("{:016x}", digest.finish())
}

#[test]
fn the_stored_signature_is_that_of_the_probe() {
    let system = catalog::Entry::find("staff-points").unwrap();
    let played = play_the_probe();
    if std::env::var_os("INSTA_UPDATE").is_some_and(|update| update == "always") {
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/configs/signatures/staff-points.txt");
        return std::fs::write(path, played + "\n").unwrap();
    }
    assert_eq!(
        system.signature(),
        played,
        "if play is meant to change, run INSTA_UPDATE=always cargo test"
    );
}
