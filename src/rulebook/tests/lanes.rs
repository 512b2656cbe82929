//! A battle is the same however it is played.

use super::battles::audit;
use super::conformance::{is_the_same_at_every_width, replays_as_it_was_played};
use super::*;
use crate::batch::DynGame;

const STUDIES: [&str; 5] = [
    "scenario = 'bilbos-hill'",
    "scenario = 'generated'\npresets = ['pass-through-fire', 'army-pool']\nrules.fire.cover = -20",
    "scenario = 'raid'\npresets = ['first-playtest']\nplayers.union = { tactics = 'random', charge = 3 }",
    "scenario = 'wilderness'\nrules = { melee.deck = 'shared', fire.units_block = true }\nplayers.union.charge = 100",
    // Its points outgrow 32 bits part of the way through.
    "scenario = 'meeting'\nrules.supply.pool = 'army'\nrules.supply.opening = 1000000\nrules.victory.infantry = 1000
     rules.morale.boost = 1000\nrules.supply.table = [{ up_to = 100, per_unit = 999.999999 }]",
];

#[test]
#[ignore = "slow"]
fn every_width_instruction_set_and_word_gives_the_same_events_and_tally() {
    STUDIES.into_iter().for_each(|study| is_the_same_at_every_width(&game(study), study));
}

#[test]
fn a_replay_ends_as_the_batch_did() {
    STUDIES.into_iter().for_each(|study| replays_as_it_was_played(&game(study), 12, study));
}

/// Those that use the parts of the language which no shipped game does.
fn test_games() -> [(Game, &'static str); 2] {
    ["front", "raiders"].map(|name| {
        let path = |ending| format!("{CONFIGS}/../tests/cases/games/{name}.{ending}");
        let study = std::fs::read_to_string(path("toml")).unwrap();
        let study = study.replace(&format!("\"{name}.rules\""), &format!("'{}'", path("rules")));
        (rulebook_game(&study, &[]).unwrap_or_else(|refusal| panic!("{refusal}")), name)
    })
}

#[test]
fn paths_searches_and_arrivals_are_legal_and_the_same_at_every_width() {
    for (game, name) in test_games() {
        is_the_same_at_every_width(&game, name);
        replays_as_it_was_played(&game, 8, name);
        let starts = Vec::from_iter(game.starts(7, 1..41));
        let events = events(&game, starts.iter().cloned(), Options::default());
        starts.iter().zip(events).for_each(|(start, own)| audit(&game, start, &own));
    }
}

#[test]
fn asking_what_players_would_have_bought_changes_no_battle() {
    let is_want =
        |event: &Event| matches!(event, Event::Fact(sandtable_engine::Fact::Wanted { .. }));
    for study in &STUDIES[..3] {
        let game = game(study);
        let [mut asked, unasked] = [true, false].map(|hears_wants| {
            let starts = game.starts(7, 1..31).map(|start| Start { hears_wants, ..start });
            events(&game, starts, Options::default()).concat()
        });
        assert!(asked.iter().any(is_want), "{study}");
        asked.retain(|event| !is_want(event));
        assert!(asked == unasked, "{study}");
    }
}

#[test]
fn a_product_that_outgrows_32_bits_does_not_wrap() {
    let game = game(STUDIES[4]);
    let log = game.replay(7, 1);
    let supply = log.iter().find(|entry| entry.data["event"] == "supply").unwrap();
    // 999.999999 for each unit, rounded up, is worked out in millionths.
    assert_eq!(supply.data["received"], supply.data["units"].as_i64().unwrap() * 1000);
    assert!(supply.data["units"].as_i64().unwrap() > 2);
}
