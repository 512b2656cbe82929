//! The shipped scenarios and players are fit to measure rules with.

use super::*;

fn union_score(arguments: &[&str]) -> (f64, f64) {
    let dir = TestDir::new();
    dir.ok(&[&["run", "meeting", BASELINE_ONLY, "--out=out"], arguments].concat());
    let table = dir.table("out/win_rates.csv");
    let row = table.row(&[("side", "union")]);
    (row.number("score"), standard_error(row))
}

fn standard_error(row: &Row) -> f64 {
    (row.number("score_high") - row.number("score_low")) / 2.0 / 1.96
}

#[test]
#[ignore = "slow"]
fn neither_seat_at_the_meeting_is_favoured() {
    let (score, standard_error) = union_score(&["--battles=60000"]);
    assert!((score - 0.5).abs() <= 4.5 * standard_error, "{score}");
}

#[test]
#[ignore = "slow"]
fn neither_seat_is_favoured_under_random_play() {
    let (score, standard_error) = union_score(&[
        "--battles=20000",
        "--set=players.union.tactics=random",
        "--set=players.confederate.tactics=random",
    ]);
    assert!((score - 0.5).abs() <= 4.5 * standard_error, "{score}");
}

#[test]
#[ignore = "slow"]
fn regular_beats_random_from_either_seat() {
    assert!(union_score(&["--battles=1000", "--set=players.confederate.tactics=random"]).0 >= 0.9);
    assert!(union_score(&["--battles=1000", "--set=players.union.tactics=random"]).0 <= 0.1);
}

#[test]
#[ignore = "slow"]
fn regular_still_beats_random_when_the_rules_are_changed_under_it() {
    let changes = [
        "presets=['first-playtest']",
        "rules.infantry={range=6,movement=4}",
        "rules.costs={rapid_fire=0,charge=9,pip_buyoff=4}",
        "rules.fire.cover=-40",
    ];
    for change in changes {
        let (score, _) = union_score(&[
            "--battles=500",
            "--set=players.confederate.tactics=random",
            "--set",
            change,
        ]);
        assert!(score >= 0.9, "{score} under {change}");
    }
}

#[test]
#[ignore = "slow"]
fn regular_does_no_worse_against_fixed_opponents_than_its_reference() {
    let (dir, study) = (TestDir::new(), repository("tests/reference/regular.toml"));
    dir.ok(&["run", study.to_str().unwrap(), "--battles=10000", "--seed=2", "--out=out"]);
    let reference = Table::parse(&fs::read_to_string(study.with_extension("csv")).unwrap());
    let (now, rows) = (dir.table("out/win_rates.csv"), reference.rows(&[("side", "union")]));
    assert_eq!(rows.len(), 5);
    for then in rows {
        let now = now.row(&[("variant", then.text("variant")), ("side", "union")]);
        let error = standard_error(now).hypot(standard_error(then));
        assert!(now.number("score") >= then.number("score") - 4.5 * error, "{now:?}");
    }
}

/// With a small budget, to be quick. `docs/players.md` has the ladder at full strength.
#[test]
#[ignore = "slow"]
fn expert_beats_regular() {
    let dir = TestDir::new();
    let edits = [
        "--set=strategies.hasty={ tactics = 'expert', rollouts = 8 }",
        "--set=compare={ tactics = ['regular'], spending = [], strategies = ['hasty'] }",
    ];
    dir.ok(&[&["compare", "meeting", BASELINE_ONLY, "--battles=250", "--out=out"], &edits[..]]
        .concat());
    let matchups = dir.table("out/matchups.csv");
    let row =
        matchups.row(&[("player", "hasty"), ("opponent", "regular/balanced"), ("side", "both")]);
    assert!(row.number("score_low") > 0.5, "{row:?}");
}

#[test]
#[ignore = "slow"]
fn buyoff_vs_boost_tries_each_reading_of_pips_on_every_scenario() {
    let dir = TestDir::new();
    dir.ok(&["compare", "buyoff-vs-boost", "--battles=300", "--out=out"]);
    let (verdicts, spending) = (dir.table("out/verdicts.csv"), dir.table("out/spending.csv"));
    assert_eq!(verdicts.0.len(), 15);
    assert_eq!(spending.sum("per_battle", &[("player", "buy-off"), ("item", "morale_boost")]), 0.0);
    assert_eq!(spending.sum("per_battle", &[("player", "boost"), ("item", "pip_buyoff")]), 0.0);
    let best = |variant| {
        ["verdict", "player"].map(|heading| verdicts.row(&[("variant", variant)]).text(heading))
    };
    assert_eq!(best("haunt at meeting"), ["best", "buy-off"]);
    for reading in ["once", "redraw"] {
        let row = verdicts.row(&[("variant", &format!("{reading} at meeting"))]);
        assert!(row.number("score_high") < 0.7, "{row:?}");
    }
}

#[test]
#[ignore = "slow"]
fn at_bilbos_hill_everything_comes_into_play() {
    let dir = TestDir::new();
    dir.ok(&["run", "bilbos-hill", BASELINE_ONLY, "--battles=2000", "--out=out"]);
    let (ledger, measures) = (dir.table("out/staff_points.csv"), dir.table("out/measures.csv"));
    for item in ["rapid_fire", "charge", "extra_move", "extra_fire", "morale_boost", "pip_buyoff"] {
        assert!(ledger.sum("per_battle", &[("item", item)]) >= 0.5, "{item}");
    }
    let mean = |measure| measures.row(&[("measure", measure)]).number("value");
    assert!(mean("melees.union") >= 0.5);
    assert!(mean("routs.union") + mean("routs.confederate") >= 0.2);
    assert!(mean("cavalry_attacks.union") >= 5.0);
    let starved = dir
        .table("out/morale_curves.csv")
        .sum("tests", &[("side", "confederate"), ("by", "pips"), ("value", "16")]);
    assert!(starved > 0.0);
}
