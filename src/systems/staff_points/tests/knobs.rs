//! Each of the designer's knobs does what its description says.

use super::players::{mending, union_card};
use super::*;
use crate::engine::Game;

/// Who buys what on a card in turn 2. Two brigades of one regiment face one enemy.
fn bought(points: i32, knobs: &str) -> Vec<String> {
    let rows = [
        ('u', 20.0, 30.0, "brigade = 'A'"),
        ('u', 28.0, 30.0, "brigade = 'B'"),
        ('c', 24.0, 18.0, ""),
    ];
    let mut table = Tabletop::new(&format!(
        "{}rules.supply.opening = {points}\nplayers.union = {{ {knobs} }}",
        units(&rows)
    ));
    table.state.field.turn = 2;
    let purchase = |event: &&serde_json::Value| {
        format!("{} {}", event["brigade"], event["item"]).replace('"', "")
    };
    union_card(&mut table, "purchase").iter().map(purchase).collect()
}

#[test]
fn hoarding_ends_with_the_turn_that_is_named_and_can_be_one_brigades_own() {
    assert!(bought(40, "hoard_until = 2").is_empty());
    assert_eq!(bought(40, "hoard_until = 1"), bought(40, ""));
    assert!(
        ["spending = 'hoard', hoard_until = 1", "spending = 'rapid-fire', hoard_until = 2"]
            .iter()
            .all(|knobs| bought(40, knobs).is_empty())
    );
    let one_hoards = bought(40, "brigades = [{ name = 'A', hoard_until = 2 }]");
    assert_eq!(one_hoards, ["B rapid_fire", "B extra_fire", "B rapid_fire"]);
}

#[test]
fn keenness_runs_from_never_to_whenever_it_can() {
    assert_eq!(bought(40, "rapid_fire = 0"), ["A extra_fire", "B extra_fire"]);
    assert_eq!(bought(40, "rapid_fire = 0, extra_fire = 0"), [""; 0]);
    assert_eq!(bought(2, "bar = 20, urgent_bar = 20"), [""; 0]);
    assert_eq!(
        bought(2, "bar = 20, urgent_bar = 20, rapid_fire = 100"),
        ["A rapid_fire", "B rapid_fire"]
    );
}

#[test]
fn a_reserve_is_kept_back() {
    assert_eq!(
        bought(40, "reserve = 38, bar = 0, urgent_bar = 9"),
        ["A rapid_fire", "B rapid_fire"]
    );
}

#[test]
fn thresholds_say_when_to_mend() {
    // The unit is at level 52 with five pips.
    let asked = |policy, knobs| mending(policy, Occasion::Test, &format!("players.union.{knobs}"));
    assert!(asked("pip-buyoff", "buy_off_from = 5").0 > 0);
    assert_eq!(
        ["buy_off_from = 6", "buy_off = 0"].map(|knobs| asked("pip-buyoff", knobs).0),
        [0; 2]
    );
    assert_eq!(
        ["boost_below = 52", "boost_below = 53", "boost = 0"].map(|knobs| asked(
            "morale-boost",
            knobs
        )
        .1),
        [0, 1, 0]
    );
}

#[test]
fn a_champion_is_boosted_after_a_resupply() {
    let table = Tabletop::new("rules.supply.opening = 2\nplayers.union.champion = 120");
    let (mut player, view) = (table.game.new_player(UNION), table.view(UNION));
    assert!(player.mends_after_resupply(view, BLUE));
    assert_eq!(player.boosts(view, BLUE, 80, Occasion::Resupply), 8);
}

#[test]
fn a_side_waits_to_advance_and_a_bold_one_presses_on_under_fire() {
    let moves = |changes: &str| union_card(&mut Tabletop::new(changes), "move").len();
    let far = |turn| format!("scenario.units.99th.y = 45\nplayers.union.advance_from = {turn}");
    assert_eq!([1, 2].map(|turn| moves(&far(turn))), [1, 0]);

    let objective = "scenario.objectives = [{ name = 'o', x = 4, y = 29, radius = 3, value = 9 }]";
    let bold =
        |boldness| format!("{objective}\nplayers.union = {{ keepers = 0, boldness = {boldness} }}");
    assert_eq!([0, 9].map(|boldness| moves(&bold(boldness))), [0, 1]);
}
