//! What the knobs of Staff Points hold a player to.

use sandtable_engine::{Fact, Gait};

use super::*;
use crate::batch::DynGame;

/// Each purchase that the Union makes in some battles at Bilbo's Hill, with its turn.
fn purchases(knobs: &str) -> Vec<(i64, serde_json::Value)> {
    let (game, mut all) =
        (game(&format!("scenario = 'bilbos-hill'\nplayers.union = {{ {knobs} }}")), Vec::new());
    for battle in 1..=4 {
        let mut turn = 0;
        for data in game.replay(7, battle).into_iter().map(|entry| entry.data) {
            turn += i64::from(data["event"] == "turn");
            all.extend(
                (data["event"] == "purchase"
                    && ["First", "Second", "Cavalry"].iter().any(|own| data["brigade"] == *own))
                .then_some((turn, data)),
            );
        }
    }
    all
}

#[test]
fn hoarding_ends_with_the_turn_that_is_named_and_can_be_one_brigades_own() {
    let first = |knobs, brigade: &str| {
        let own = purchases(knobs).into_iter().filter(|(_, data)| data["brigade"] == brigade);
        own.map(|(turn, _)| turn).min().unwrap()
    };
    assert_eq!(first("hoard_until = 4", "First"), 5);
    assert_eq!(first("spending = 'hoard'", "First"), 4);
    assert_eq!(first("brigades.First.hoard_until = 4", "First"), 5);
    assert!(first("brigades.First.hoard_until = 4", "Second") < 5);
}

#[test]
fn keenness_runs_from_never_to_whenever_it_can() {
    let counts = [0.0, 0.05, 1.0, 20.0, 100.0].map(|keenness| {
        purchases(&format!("rapid_fire = {keenness}"))
            .iter()
            .filter(|(_, data)| data["item"] == "rapid_fire")
            .count()
    });
    assert!(counts[0] == 0 && counts.is_sorted() && counts[1] < counts[3], "{counts:?}");
}

#[test]
fn a_reserve_is_kept_from_actions_until_the_last_turn() {
    let is_action = |data: &serde_json::Value| {
        !["pip_buyoff", "morale_boost"].iter().any(|item| data["item"] == *item)
    };
    let left = purchases("reserve = 5").into_iter().filter(|(_, data)| is_action(data));
    let (early, last): (Vec<_>, Vec<_>) = left
        .map(|(turn, data)| (turn, data["left"].as_i64().unwrap()))
        .partition(|(turn, _)| *turn < 7);
    assert_eq!(early.iter().map(|(_, left)| *left).min(), Some(5));
    assert!(last.iter().any(|(_, left)| *left < 5));
}

#[test]
fn thresholds_say_when_to_mend() {
    let game = game(
        "scenario = 'meeting'\nplayers.union = { buy_off = 100, buy_off_from = 4, boost = 100, boost_below = 75 }
         players.confederate = { spending = 'pip-buyoff', buy_off = 0 }",
    );
    let log: Vec<_> = (1..=4).flat_map(|battle| game.replay(7, battle)).collect();
    let from = |event| {
        log.iter()
            .filter(move |entry| entry.data["event"] == event)
            .map(|entry| entry.data["from"].as_i64().unwrap())
    };
    assert_eq!((from("buy_off").min(), from("boost").max()), (Some(4), Some(74)));
}

#[test]
fn a_champion_is_boosted_after_a_resupply() {
    let game = game(
        "scenario = 'bilbos-hill'\nrules.supply.opening = 40\nplayers.union = { champion = 120, boost_below = 0 }",
    );
    let log = game.replay(7, 1);
    let boosts = log.iter().filter(|entry| entry.data["event"] == "boost");
    let champions = boosts.filter(|entry| entry.data["to"] == 120).take(3);
    let mut first: Vec<_> = champions.filter_map(|entry| entry.data["unit"].as_str()).collect();
    first.sort_unstable();
    assert_eq!(first, ["union/1st Cavalry", "union/6th", "union/99th"]);
}

#[test]
fn a_side_waits_for_the_turn_that_it_may_advance_from() {
    let game = game("scenario = 'bilbos-hill'\nplayers.union.advance_from = 3");
    let events = events(&game, game.starts(7, 1..2), Options::default()).remove(0);
    let is_march = |event: &Event| matches!(*event, Event::Moved { unit, gait: Gait::March, .. } if game.program.setup.units[unit].side == 0);
    let before = &events[..events.iter().position(is_march).unwrap()];
    assert_eq!(before.iter().filter(|event| **event == Event::Fact(Fact::TurnBegan)).count(), 3);
}
