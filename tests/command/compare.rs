//! `compare`: its files, its arithmetic and its verdicts.

use super::*;

const PLAYERS: [&str; 3] = ["stand/buyoff-only", "stand/boost-only", "stand/none"];

/// The firefight, with the first side a little the stronger.
fn dir(variants: &str) -> TestDir {
    let study = firefight().replacen("morale = 80", "morale = 90", 1);
    let compare =
        "[compare]\ntactics = ['stand']\nspending = ['buyoff-only', 'boost-only', 'none']";
    TestDir::with_study(&format!(
        "{}{compare}\n{variants}",
        study.split("[[variants]]").next().unwrap()
    ))
}

#[test]
fn each_pairing_is_written_in_both_orders_for_each_seat_and_for_both() {
    let dir = dir("[[variants]]\nname = 'once'\nrules.morale.pips = 'once'");
    dir.ok_on_any_threads(&["compare", "study.toml", "--battles=700"]);
    assert_eq!(
        dir.read("out/matchups.csv").lines().next(),
        Some("variant,player,opponent,side,battles,wins,draws,losses,score,score_low,score_high")
    );
    let (matchups, standings) = (dir.table("out/matchups.csv"), dir.table("out/standings.csv"));
    assert_eq!(matchups.0.len(), 2 * 6 * 3);
    for row in &matchups.0 {
        let [variant, player, opponent, side] =
            ["variant", "player", "opponent", "side"].map(|heading| row.text(heading));
        let other_side = match side {
            "union" => "confederate",
            "confederate" => "union",
            both => both,
        };
        let mirror = matchups.row(&[
            ("variant", variant),
            ("player", opponent),
            ("opponent", player),
            ("side", other_side),
        ]);
        assert_eq!(row.number("battles"), if side == "both" { 1400.0 } else { 700.0 });
        assert_eq!(
            [row.text("wins"), row.text("draws")],
            [mirror.text("losses"), mirror.text("draws")]
        );
        assert_close(
            row.number("score"),
            (row.number("wins") + row.number("draws") / 2.0) / row.number("battles"),
        );
        assert_close(row.number("score_low"), 1.0 - mirror.number("score_high"));
    }
    for player in PLAYERS {
        let own = [("variant", "once"), ("player", player)];
        let total = matchups.sum("score", &[own[0], own[1], ("side", "both")]);
        assert_close(standings.row(&own).number("score"), total / 2.0);
    }
    assert_close(standings.sum("mix", &[("variant", "once")]), 1.0);
}

#[test]
fn a_comparisons_battles_are_those_of_run_and_each_can_be_replayed() {
    let dir = dir("");
    dir.ok(&["compare", "study.toml", "--battles=30", "--out=out"]);
    let seats = ["union=stand/none", "confederate=stand/boost-only"];
    let [first, second] = seats.map(|seat| format!("--set=players.{seat}"));
    dir.ok(&["run", "study.toml", "--battles=30", "--out=run", &first, &second]);

    let matchups = dir.table("out/matchups.csv");
    let row = matchups.row(&[("player", PLAYERS[2]), ("opponent", PLAYERS[1]), ("side", "union")]);
    assert_eq!(
        row.text("score"),
        dir.table("run/win_rates.csv").row(&[("side", "union")]).text("score")
    );
    let winner = |battle: u32| {
        dir.winner(&[
            "out",
            "--battle",
            &battle.to_string(),
            "--player",
            seats[0],
            "--player",
            seats[1],
        ])
    };
    assert_eq!(
        (1..=30).filter(|&battle| winner(battle) == "union").count() as f64,
        row.number("wins")
    );

    dir.refused(
        &["replay", "out", "--battle=1", "--player", seats[0]],
        &["--player confederate=NAME", "`stand/none`"],
    );
    dir.ok(&["compare", "out", "--out=again"]);
    dir.assert_same_files("out", "again");
    dir.refused(&["compare", "study.toml", "--out=run"], &["results of `run`", "--out"]);
}

#[test]
fn a_swap_of_seats_is_one_trial_so_twins_split_every_pair_evenly() {
    let dir = TestDir::with_study(&format!(
        "{HEAD}strategies.twin = 'regular'\ncompare.strategies = ['regular', 'twin']"
    ));
    let printed = unwrapped(&dir.ok(&["compare", "study.toml", "--battles=500", "--out=out"]));
    let matchups = dir.table("out/matchups.csv");
    let both = matchups.row(&[("player", "twin"), ("side", "both")]);
    assert_eq!(both.text("score"), "0.5");
    assert!(both.number("score_high") < 0.505, "two sets of 500 battles would give 0.53");
    assert!(
        printed.contains("Too close to call") && printed.ends_with("may be playing alike."),
        "{printed}"
    );
    let verdicts = dir.table("out/verdicts.csv");
    assert!(verdicts.row(&[("verdict", "too-close")]).number("battles_needed") > 500.0);
}

#[test]
fn the_findings_end_with_the_verdict() {
    let dir = TestDir::new();
    let entrants = "--set=compare={ spending = ['pip-buyoff', 'morale-boost', 'none'] }";
    insta::assert_snapshot!(dir.ok(&["compare", "meeting", entrants, "--battles=500"]));
    let standings = dir.table("results/meeting/compare/standings.csv");
    assert_eq!(
        standings.row(&[("variant", "baseline"), ("rank", "3")]).text("dominated_by"),
        "regular/pip-buyoff"
    );
}

#[test]
fn the_ledger_of_each_player_balances_and_says_what_a_point_bought() {
    let dir = dir("");
    let entrants = "--set=compare.spending=['buyoff-only', 'boost-only', 'rapid-only']";
    dir.ok(&[
        "compare",
        "study.toml",
        entrants,
        "--set=rules.hits_per_figure=99",
        "--battles=4000",
        "--out=out",
    ]);
    let spending = dir.table("out/spending.csv");
    let row = |player, item| spending.row(&[("player", player), ("side", "both"), ("item", item)]);
    assert_close(row(PLAYERS[0], "pip_buyoff").number("gain_per_point"), 2.0);
    assert_close(row(PLAYERS[1], "morale_boost").number("gain_per_point"), 5.0);
    // Ten men score 2.6 hits with rapid fire and 0.9 without, and it costs two points.
    assert!((row("stand/rapid-only", "rapid_fire").number("gain_per_point") - 0.85).abs() < 0.01);
    assert_eq!(row(PLAYERS[0], "rapid_fire").text("gain_per_point"), "");

    let all = spending.sum("per_battle", &[("player", PLAYERS[0]), ("side", "both")]);
    assert_close(all, 2.0 * row(PLAYERS[0], "received").number("per_battle"));
}

#[test]
fn a_tournament_of_one_or_of_strangers_is_refused_with_what_would_do() {
    let dir = TestDir::with_study(HEAD);
    let refused =
        |edit: &str, words: &[&str]| dir.refused(&["compare", "study.toml", "--set", edit], words);
    refused("seed=1", &["at least two players", "enters none", "[compare]"]);
    refused(
        "compare.spending=['hoard']",
        &["at least two players", "only regular/hoard", "spending = ["],
    );
    refused("compare.spending=['hoard', 'hoard']", &["regular/hoard twice"]);
    refused("compare.tactics=['regular', 'expret']", &["did you mean `expert`?"]);
    refused("compare.strategies=['regular', 'never-moves']", &["did you mean `never-move`?"]);
    refused("compare.strategies=['regular', 'regular/horde']", &["did you mean `regular/hoard`?"]);
    refused("compare.strategies=['regular', 'mine.toml']", &["under [strategies]"]);
    dir.refused(
        &["replay", "study.toml", "--battle=1", "--player=union"],
        &["union=regular/hoard"],
    );
    dir.refused(
        &["replay", "study.toml", "--battle=1", "--player=onion=hoard"],
        &["did you mean `union`?"],
    );
}

/// Whoever alone reaches the objective wins. Marching gets there only with a bought move.
const ONE_VOLLEY: &str = r#"
    system = "untaught.rules"
    battles = 200
    compare.strategies = ["lazy", "stingy"]
    [rules]
    free_actions = 0
    hits_per_figure = 1
    supply.opening = 1
    sequence = { resupply = 0, morale = 0 }
    fire.table = [{ up_to = 100, hits = 1 }]
    [scenario]
    turns = 1
    table = { width = 60, depth = 60 }
    sides = [{ name = "union", edge = "north" }, { name = "confederate", edge = "south" }]
    units = [{ side = "union", name = "a", x = 30, y = 35 }, { side = "confederate", name = "b", x = 30, y = 25 }]
    [strategies]
    lazy = { extra_fire = 0.5, advance_from = 1001 }
    stingy = { extra_fire = 0, advance_from = 1001 }
    [players]
    union = "lazy"
    confederate = "stingy"
"#;

#[test]
fn an_answer_that_turns_on_skill_gets_a_warning() {
    // Under a name that the player has not learnt, keenness alone decides whether it fires. An
    // expert overrules the lazy player's, but cannot buy what the stingy one forbids.
    let dir = TestDir::with_study(ONE_VOLLEY);
    let rules = dir.ok(&["rulebook", "staff-points"]).replace("option fire:", "option shoot:");
    dir.write(
        "untaught.rules",
        rules.replace("always fire", "always shoot").replace("but fire", "but shoot"),
    );
    let printed = unwrapped(&dir.ok(&["compare", "study.toml", "--skill-check=40", "--out=out"]));
    assert!(printed.contains("Warning: this answer depends on skill"), "{printed}");
    assert_eq!(dir.table("out/skill_check.csv").row(&[("player", "lazy")]).text("score"), "1");

    let printed = unwrapped(&dir.ok(&["run", "study.toml", "--skill-check=40", "--out=run"]));
    assert!(printed.contains("Warning: the balance depends on skill"), "{printed}");
    assert_eq!(dir.table("run/skill_check.csv").row(&[("side", "union")]).text("wins"), "40");
    let winners =
        [&[][..], &["--experts"]].map(|flag| dir.winner(&[&["run", "--battle=1"], flag].concat()));
    assert_eq!(winners, ["draw", "union"]);

    dir.ok(&["run", "study.toml", "--out=run"]);
    assert!(!dir.path("run/skill_check.csv").exists());
}

#[test]
fn policies_that_change_places_with_the_tactics_get_a_warning() {
    // Moving on takes the objective. `stand` never moves, so all that is left to it is who spends.
    let dir = TestDir::with_study(
        r#"system = 'staff-points'
        rules.supply.opening = 6
        strategies = { a = { advance_from = 1001, spending = 'rapid-only' }, b = 'none', c = { base = 'a', tactics = 'stand' }, d = 'stand/none' }
        compare.strategies = ['a', 'b', 'c', 'd']
        [scenario]
        turns = 3
        table = { width = 72, depth = 48 }
        sides = [{ name = 'union', edge = 'north' }, { name = 'confederate', edge = 'south' }]
        objectives = [{ name = 'Hill', x = 66, y = 38, radius = 3, value = 50 }, { name = 'Farm', x = 6, y = 10, radius = 3, value = 50 }]
        units = [
          { side = 'union', name = '1st', x = 36, y = 29 },
          { side = 'union', name = '2nd', x = 66, y = 44, take = 'Hill' },
          { side = 'confederate', name = '3rd', x = 36, y = 19 },
          { side = 'confederate', name = '4th', x = 6, y = 4, take = 'Farm' },
        ]"#,
    );
    let printed = unwrapped(&dir.ok(&["compare", "study.toml", "--battles=500"]));
    assert!(printed.contains("depends on skill. b beats a, but d loses to c."), "{printed}");
}
