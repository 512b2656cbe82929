//! Each shipped player does what its description says.

use super::*;
use crate::dice::Streams;
use crate::engine::Game;

/// Plays one move-or-fire card with the Union's own player, and returns the events of one kind.
pub fn union_card<'t>(table: &'t mut Tabletop, kind: &str) -> Vec<&'t serde_json::Value> {
    let (mut player, dice) = (table.game.new_player(UNION), &mut Streams::for_battle(1, 1));
    player.command(
        &mut Battle { game: &table.game, state: &mut table.state, dice, observer: &mut table.log }
            .move_or_fire(UNION),
    );
    table.events(kind)
}

fn targets(table: &mut Tabletop) -> Vec<String> {
    union_card(table, "volley")
        .iter()
        .map(|volley| volley["target"].as_str().unwrap().replace("confederate/unit ", ""))
        .collect()
}

/// What a policy asks for, as (buy-offs, boosts), for a unit at level 52 with five pips.
pub fn mending(spending: &str, occasion: Occasion, changes: &str) -> (i32, i32) {
    let mut table = Tabletop::new(&format!(
        "players.union.spending = '{spending}'\nrules.supply.opening = 6\n{changes}"
    ));
    table.mark(BLUE, 52, 5);
    let (mut player, view) = (table.game.new_player(UNION), table.view(UNION));
    if occasion == Occasion::Resupply && !player.mends_after_resupply(view, BLUE) {
        return (0, 0);
    }
    (player.buy_offs(view, BLUE, occasion), player.boosts(view, BLUE, 52, occasion))
}

#[test]
fn the_exact_policies_mend_only_at_their_own_step() {
    for occasion in [Occasion::Test, Occasion::Melee] {
        let asked = ["none", "buyoff-only", "boost-only", "rapid-only"]
            .map(|policy| mending(policy, occasion, ""));
        assert_eq!(asked, [(0, 0), (2, 0), (0, 6), (0, 0)]);
    }
    assert_eq!(
        ["buyoff-only", "boost-only"].map(|policy| mending(
            policy,
            Occasion::Resupply,
            "rules.supply.cap = 6"
        )),
        [(0, 0); 2]
    );
}

#[test]
fn pip_buyoff_and_morale_boost_each_mend_in_one_way() {
    assert!(matches!(mending("pip-buyoff", Occasion::Test, ""), (1.., 0)));
    assert!(matches!(mending("morale-boost", Occasion::Test, ""), (0, 1..)));
}

#[test]
fn balanced_mends_in_whichever_way_the_prices_favour() {
    assert!(matches!(
        mending("balanced", Occasion::Test, "rules.costs.morale_boost = 50"),
        (1.., 0)
    ));
    assert!(matches!(mending("balanced", Occasion::Test, "rules.morale.boost = 40"), (0, 1..)));
}

fn purchases(tactics: &str, spending: &str, turn: u16, changes: &str) -> Vec<String> {
    let mut table = Tabletop::new(&format!(
        "players.union = {{ tactics = '{tactics}', spending = '{spending}' }}\nrules.supply.opening = 30\n{changes}"
    ));
    table.state.field.turn = turn;
    union_card(&mut table, "purchase")
        .iter()
        .map(|purchase| purchase["item"].as_str().unwrap().to_owned())
        .collect()
}

#[test]
fn rapid_only_makes_every_free_volley_rapid_and_buys_nothing_else() {
    assert_eq!(purchases("stand", "rapid-only", 1, "rules.free_actions = 2"), ["rapid_fire"; 2]);
    assert_eq!(purchases("regular", "rapid-only", 1, ""), ["rapid_fire"]);
}

#[test]
fn none_buys_nothing_even_when_it_is_free() {
    assert_eq!(
        purchases(
            "regular",
            "none",
            1,
            "rules.costs = { extra_fire = 0, rapid_fire = 0, charge = 0 }"
        ),
        [""; 0]
    );
}

#[test]
fn hoard_saves_for_half_the_battle() {
    assert_eq!([3, 4].map(|turn| purchases("stand", "hoard", turn, "").is_empty()), [true, false]);
}

#[test]
fn only_rapid_fire_buys_it_when_it_does_no_good() {
    let buys_it = |policy| {
        purchases("stand", policy, 1, "rules.fire.rapid = 3").contains(&"rapid_fire".to_owned())
    };
    assert_eq!(["balanced", "rapid-fire"].map(buys_it), [false, true]);
}

#[test]
fn stand_fires_at_the_nearest_enemy_that_it_can_see_and_never_moves() {
    let rows = [
        ('u', 24.0, 30.0, ""),
        ('u', 2.0, 47.0, ""),
        ('c', 38.0, 30.0, ""),
        ('c', 24.0, 22.0, ""),
        ('c', 12.0, 30.0, ""),
    ];
    let hill = "scenario.terrain = [{ name = 'h', kind = 'hill', x = 22, y = 25, width = 4, depth = 2 }]\n";
    let mut table =
        Tabletop::new(&format!("{}{hill}players.union.tactics = 'stand'", units(&rows)));
    assert_eq!(targets(&mut table), ["4"]);
    assert!(table.events("move").is_empty());
}

#[test]
fn regular_hits_each_enemy_once_to_force_a_test_and_then_concentrates_its_fire() {
    let aims = |changes: &str| {
        let own = [12.0, 16.0, 20.0, 24.0].map(|x| ('u', x, 30.0, ""));
        let rows = [&own[..], &[('c', 16.0, 20.0, ""), ('c', 20.0, 20.0, "")]].concat();
        let never_misses = "rules.fire.table = [{ up_to = 200, hits = 1 }]\n";
        let mut table = Tabletop::new(&format!("{}{never_misses}{changes}", units(&rows)));
        (table.state.troops[5].hits, table.state.troops[5].old_hits) = (4, 4);
        targets(&mut table).concat()
    };
    assert_eq!(aims("players.union.focus = 0.04"), "5455");
    assert_eq!(aims("players.union = { focus = 0.04, spread = 0 }"), "5555");
    assert_eq!(aims("players.union.focus = 0.04\nrules.morale.tested = 'all'"), "5555");
}

#[test]
fn regular_comes_up_to_whatever_range_the_rules_give() {
    for range in [15, 22] {
        let mut table = Tabletop::new(&format!(
            "rules.infantry.range = {range}\nscenario.units.99th.y = {}",
            19 + range + 5
        ));
        union_card(&mut table, "move");
        assert!(
            (range * 75..=range * 100).contains(&table.place(BLUE).distance(table.place(GREY)).0),
            "range {range}"
        );
    }
}

#[test]
fn regular_goes_for_an_open_objective() {
    let mut table = Tabletop::new(
        "scenario.units.99th.y = 40\nscenario.objectives = [{ name = 'o', x = 33, y = 40, radius = 3, value = 15 }]",
    );
    union_card(&mut table, "move");
    assert!(table.place(BLUE).is_within(sandtable_ground::Length(300), at(33, 40)));
}

#[test]
fn regular_takes_cover_only_if_cover_helps() {
    let wall =
        "scenario.terrain = [{ name = 'w', kind = 'wall', x = 26, y = 28, width = 8, depth = 2 }]";
    let moves = |cover| {
        union_card(&mut Tabletop::new(&format!("{wall}\nrules.fire.cover = {cover}")), "move").len()
    };
    assert_eq!([0, -40].map(moves), [0, 1]);
}

#[test]
fn an_objective_to_press_on_to_does_not_keep_regular_from_better_cover() {
    let mut table = Tabletop::new(
        "scenario.terrain = [{ name = 'w', kind = 'wall', x = 26, y = 28, width = 8, depth = 2 }]
         scenario.objectives = [{ name = 'o', x = 4, y = 29, radius = 3, value = 9 }]
         rules.fire.cover = -40
         players.union = { keepers = 0, boldness = 0.5 }",
    );
    union_card(&mut table, "move");
    assert!(table.state.field.ground(UNION).gives_cover(table.place(BLUE)));
}

#[test]
fn regular_charges_when_the_odds_are_good_and_not_when_they_are_bad() {
    let charges = |own_level: i32, enemy_hits| {
        let mut table = Tabletop::new(&format!(
            "rules.supply.opening = 30\nscenario.units.99th = {{ y = 26, morale = {own_level} }}"
        ));
        table.state.troops[GREY].hits = enemy_hits;
        union_card(&mut table, "charge").len()
    };
    assert_eq!([charges(120, 30), charges(30, 0)], [1, 0]);
}

#[test]
fn regular_pulls_back_a_unit_that_is_about_to_break() {
    let mut table = Tabletop::new(&units(&[
        ('u', 24.0, 29.0, ""),
        ('u', 34.0, 29.0, ""),
        ('c', 24.0, 19.0, ""),
    ]));
    table.mark(0, 30, 12);
    union_card(&mut table, "move");
    assert_eq!((table.place(0), table.place(1)), (at(24, 37), at(34, 29)));
}

#[test]
fn regular_obeys_an_order_to_hold() {
    let wall = "scenario.terrain = [{ name = 'w', kind = 'wall', x = 20, y = 40, width = 8, depth = 2 }]\n";
    let place_after = |y: i32| {
        let mut table =
            Tabletop::new(&format!("{wall}scenario.units.99th = {{ y = {y}, hold = 'w' }}"));
        union_card(&mut table, "move");
        table.place(BLUE).y
    };
    assert_eq!([41, 47].map(place_after), [4100, 4190]);
}
