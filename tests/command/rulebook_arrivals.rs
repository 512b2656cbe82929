//! Units and objectives that the rules take off the table, and put on it.

use super::rulebook_steps::{APART, assert_has, told};
use super::*;

const COUNTS: &str = "say it: \"on {blue.on_table}, due {blue.to_arrive}, lost {blue.lost}, waits {foe.to_arrive};\"";

#[test]
fn a_unit_in_reserve_is_not_lost_and_one_that_returns_is_lost_no_more() {
    for ground in ["inches", "hexes"] {
        let steps = [
            "foe goes into reserve\nfoe goes into reserve\nreinforcements arrive",
            "foe arrives at beyond(unit, 0, 20)\nfoe arrives",
            "remove foe as \"routed\"",
            "foe must choose it:\n  option wait:\n    say it: \"asked\"\n  option come:\n    foe arrives",
            "remove foe as \"withdrawn\"\nfoe arrives",
            "remove foe as \"routed\"\nfoe goes into reserve",
            "foe goes into reserve\nremove foe as \"destroyed\"",
        ];
        let told = told(ground, APART, "", &steps.map(|own| format!("{own}\n{COUNTS}")).join("\n"));
        let counts = told.split(';').filter_map(|own| Some(own.rsplit_once("on ")?.1)).take(7);
        assert_eq!(
            Vec::from_iter(counts),
            [
                "1, due 1, lost 0, waits yes",
                "2, due 0, lost 0, waits no",
                "1, due 0, lost 1, waits no",
                "2, due 0, lost 0, waits no",
                "2, due 0, lost 0, waits no",
                "1, due 1, lost 0, waits yes",
                "1, due 0, lost 1, waits no",
            ]
        );
        assert_has(&told, "B arrives at (4, 21)");
        assert_eq!(told.matches("B arrives at (4, 9)").count(), 2, "{told}");
    }
}

#[test]
fn a_unit_arrives_beside_a_place_that_is_taken() {
    let steps = "foe goes into reserve\nfoe arrives at unit\nsay it: \"apart {distance(unit, foe) rounded down};\"";
    assert_has(&told("hexes", APART, "", steps), "apart 1;");
    assert_has(&told("inches", APART, "", steps), "apart 3;");
}

#[test]
fn a_player_brings_on_a_unit_that_is_off_the_table_where_the_rules_allow() {
    let wood = "{ name = 'W', kind = 'woods', x = 31, y = 7, width = 1, depth = 1 }";
    let steps = "remove foe as \"destroyed\"\nblue must choose which:\n  option unit:\n    \
        target listed friend where not target.on_table\n    target must choose spot:\n      \
        option march:\n        route anywhere within 50\n        target arrives\n      \
        option land:\n        route onto the table, where place is in \"woods\"\n        target arrives at place\n\
        inside = foe is in \"woods\"\nsay it: \"inside {inside}\"";
    for ground in ["inches", "squares", "hexes"] {
        assert_has(&told(ground, APART, wood, steps), "inside yes");
    }
}

#[test]
fn an_objective_is_where_it_has_been_put() {
    let steps = "for each objective:\n  put objective at foe\n  say it: \"first {foe is within 0 of objective} {blue.score}\"\n  \
        put objective aside\n  blue captures objective\n  say it: \"then {any(each unit within 99 of objective)} {blue.score} {objective.on_table}\"\n  \
        red must choose spot:\n    option put:\n      route onto the table, where place is within 1 of unit\n      put objective at place\n  \
        say it: \"last {unit is within 1 of objective}\"";
    for ground in ["inches", "hexes"] {
        let told = told(ground, APART, "", steps);
        for words in [
            "Farm is put at (4, 9)",
            "first yes 7",
            "Farm is put aside",
            "then no 0 no",
            "last yes",
        ] {
            assert_has(&told, words);
        }
    }
}

#[test]
fn either_step_sets_a_unit_down_whether_or_not_it_is_on_the_table() {
    for (before, step) in
        [("foe goes into reserve\n", "moves to"), ("", "moves to"), ("", "arrives at")]
    {
        let steps = format!(
            "{before}foe must choose it:\n  option land:\n    route onto the table, where to_edge(place, 90) is 0\n    \
             foe {step} place\nsay it: \"east {{to_edge(foe, 90)}}, on {{blue.on_table}};\""
        );
        for ground in ["inches", "squares"] {
            assert_has(&told(ground, APART, "", &steps), "east 0, on 2;");
        }
    }
}

fn game(name: &str) -> TestDir {
    let read =
        |ending| fs::read_to_string(repository(&format!("tests/cases/games/{name}.{ending}")));
    let dir = TestDir::with_study(&read("toml").unwrap());
    dir.write(&format!("{name}.rules"), read("rules").unwrap());
    dir
}

#[test]
fn a_unit_that_comes_back_counts_as_a_loss_and_as_a_survivor() {
    let dir = game("front");
    dir.ok(&["run", "study.toml", "--battles=200", "--practice=0", "--out=out"]);
    let measures = dir.table("out/measures.csv");
    let [losses, survivors, rebuilt] = ["losses", "survivors", "rebuilt"]
        .map(|measure| measures.row(&[("measure", &format!("{measure}.red"))]).number("value"));
    assert!(rebuilt > 0.0);
    assert_close(survivors, 4.0 - losses + rebuilt);
}

#[test]
fn sides_can_deploy_by_turns() {
    let replay = game("raiders").ok(&["replay", "study.toml", "--battle=1", "--practice=0"]);
    let first_turn = replay.split("\nTurn ").nth(1).unwrap();
    let arrivals = first_turn.lines().filter(|own| own.contains("arrives at"));
    let sides = String::from_iter(arrivals.map(|own| &own.trim()[..1]));
    assert!(["RBRBRB", "BRBRBR"].contains(&sides.as_str()), "{first_turn}");
}

#[test]
fn an_expert_that_must_choose_does_so_whatever_else_it_tries() {
    let dir = game("raiders");
    let experts = ["red", "blue"]
        .map(|side| format!("--set=players.{side}={{ tactics = 'expert', rollouts = 2 }}"));
    dir.ok(&[
        "run",
        "study.toml",
        "--battles=24",
        "--practice=0",
        "--no-report",
        "--out=out",
        &experts[0],
        &experts[1],
    ]);
    let endings = dir.table("out/endings.csv");
    assert_eq!(endings.sum("battles", &[("reason", "time")]), 24.0);
}

#[test]
fn a_route_into_a_zone_that_a_side_lacks_is_refused() {
    let dir = game("raiders");
    dir.write("study.toml", dir.read("study.toml").replacen(", zone = 8", "", 1));
    dir.refused(&["check", "study.toml"], &["raiders.rules:", "give each side a `zone`"]);
}

#[test]
fn a_handout_gives_no_place_to_an_objective_that_the_players_put() {
    let dir = game("raiders");
    dir.ok(&["handout", "study.toml", "--out=out", "--battles=20"]);
    let page = dir.read("out/handout.html");
    assert!(page.contains("First, placed as the rules say") && !page.contains("(objective, "));
}

#[test]
fn an_order_to_an_objective_that_the_rules_move_is_refused() {
    let order = "--set=scenario.units.Red.take=First";
    game("raiders")
        .refused(&["check", "study.toml", order], &["raiders.rules:", "remove each `take`"]);
}
