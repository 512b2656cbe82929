//! Every system is a full member: each command works on it, and its players are fit to measure with.

use super::*;

/// The other files test Staff Points.
const OTHERS: &[(&str, &str)] = SYSTEMS.split_at(1).1;

#[test]
#[ignore = "slow"]
fn a_run_s_ledger_balances_its_battles_replay_and_its_report_is_made_again() {
    for (study, ledger, brought) in [
        ("crossroads", "brigadier_factor", "opening"),
        ("two-towns", "dice", "rolled"),
        ("philadelphia", "moves", "granted"),
        ("convoy", "dice", "rolled"),
    ] {
        let dir = TestDir::new();
        dir.ok_on_any_threads(&["run", study, "--battles=300", "--battles-csv"]);
        let ledger = dir.table(&format!("out/{ledger}.csv"));
        let brought = ledger.sum("total", &[("item", brought)]);
        assert!(brought > 0.0 && ledger.sum("total", &[]) == 2.0 * brought, "{study}");

        for row in dir.table("out/battles.csv").0.iter().step_by(199) {
            let battle = ["out", "--variant", row.text("variant"), "--battle", row.text("battle")];
            assert_eq!(dir.winner(&battle), row.text("winner"));
        }
        let page = dir.read("out/report.html");
        dir.ok(&["report", "out"]);
        assert!(dir.read("out/report.html") == page && !page.contains("staff point"), "{study}");
    }
}

#[test]
#[ignore = "slow"]
fn compare_tune_sensitivity_and_train_work() {
    for (study, spoilt) in [
        ("crossroads", "union.charging=2"),
        ("two-towns", "union.charging=2"),
        ("philadelphia", "american.charging=0"),
        ("convoy", "raiders.advance_from=12"),
    ] {
        let dir = TestDir::new();
        let play = |command, flags: &[&str]| {
            dir.ok(&[&[command, study, BASELINE_ONLY, "--out", command], flags].concat())
        };

        play(
            "compare",
            &[
                "--battles=500",
                "--set=compare={ tactics = ['regular', 'random'], spending = ['balanced'] }",
            ],
        );
        let standings = dir.table("compare/standings.csv");
        assert!(
            standings.row(&[("player", "regular/balanced")]).number("score_low") >= 0.85,
            "{study}"
        );

        play("tune", &["--battles=2000", "--budget=30000", "--skill-check=0"]);
        let goals = dir.table("tune/goals.csv");
        let judgement = |variant| goals.row(&[("variant", variant)]).text("judgement");
        assert_eq!([judgement("baseline"), judgement("tuned")], ["missed", "met"], "{study}");

        play(
            "sensitivity",
            &[
                "--battles=200",
                "--skill-check=0",
                "--only=scenario.turns",
                "--set=scenario.turns=5",
                "--only=purchase",
                "--measure=mean_turns",
            ],
        );
        assert_eq!(dir.table("sensitivity/sensitivity.csv").0[0].text("is_effect"), "true");

        let [side, knob] = [0, 1].map(|part| spoilt.split(['.', '=']).nth(part).unwrap());
        let spoil = format!("--set=players.{spoilt}");
        play("train", &["--battles=300", "--budget=2000", "--side", side, "--knobs", knob, &spoil]);
        assert!(
            dir.table("train/training.csv").row(&[("player", "trained")]).number("gain_low") > 0.0,
            "{study}"
        );
    }
}

/// On few battles, to be quick. `docs/players.md` has the ladder at full length. The edges at
/// Philadelphia and the crossroads are too small to show in so few, so no test shows them.
#[test]
#[ignore = "slow"]
fn expert_beats_regular() {
    for &(_, study) in
        OTHERS.iter().filter(|(_, study)| !["philadelphia", "crossroads"].contains(study))
    {
        let dir = TestDir::new();
        let own = fs::read_to_string(repository(&format!("configs/{study}.toml"))).unwrap();
        dir.write(
            "study.toml",
            own + "[strategies]\nsharp.tactics = 'expert'\nplain.tactics = 'regular'",
        );
        let entrants =
            "--set=compare={ tactics = [], spending = [], strategies = ['sharp', 'plain'] }";
        dir.ok(&[
            "compare",
            "study.toml",
            BASELINE_ONLY,
            entrants,
            "--battles=80",
            "--no-report",
            "--out=out",
        ]);
        let standings = dir.table("out/standings.csv");
        assert!(standings.row(&[("player", "sharp")]).number("score_low") > 0.5, "{study}");
    }
}

#[test]
#[ignore = "slow"]
fn all_that_a_system_counts_or_books_happens_in_its_study() {
    for (study, books, rare) in [
        (
            "crossroads",
            ["brigadier_factor", "second_actions"],
            &["brigadiers_lost", "withdrawals"][..],
        ),
        ("two-towns", ["dice", "efficiency"], &["opening"]),
        ("philadelphia", ["moves", "cards"], &["opening", "withdrawals"]),
        ("carriers", ["dice", "hull"], &["opening", "withdrawals"]),
    ] {
        let dir = TestDir::new();
        dir.ok(&["run", study, "--battles=1000", "--no-report", "--out=out"]);
        let mut totals = BTreeMap::<String, f64>::new();
        let tables = books
            .map(|book| (book, "item", "total"))
            .into_iter()
            .chain([("measures", "measure", "value")]);
        for (file, what, amount) in tables {
            for row in dir.table(&format!("out/{file}.csv")).0 {
                *totals.entry(row.text(what).to_owned()).or_default() +=
                    row.text(amount).parse().unwrap_or(0.0);
            }
        }
        let absent: Vec<_> = totals
            .iter()
            .filter(|(_, total)| **total == 0.0)
            .map(|(name, _)| name.as_str())
            .collect();
        assert!(
            absent.iter().all(|name| rare.iter().any(|rare| name.starts_with(rare))),
            "{study}: {absent:?}"
        );
    }

    // Dice and moves are never held at the opening. A brigadier who plays well keeps his last point, and a regiment leaves only in a retreat.
    let dir = TestDir::new();
    dir.ok(&["compare", "approaches", BASELINE_ONLY, "--battles=20", "--out=approaches"]);
    dir.ok(&["compare", "crossroads", BASELINE_ONLY, "--battles=20", "--out=crossroads"]);
    for (study, measure) in [("crossroads", "brigadiers_lost"), ("approaches", "withdrawals")] {
        assert!(
            dir.table(&format!("{study}/records.csv")).sum("per_battle", &[("measure", measure)])
                > 0.0,
            "{measure}"
        );
    }
}

#[test]
fn one_order_of_battle_plays_under_all_three_with_a_note_of_the_columns_left_unused() {
    let dir = TestDir::with_study(
        "system = 'brigadier'\nbattles = 20\nscenario = { base = 'crossroads', units = 'army.csv' }",
    );
    dir.write(
        "army.csv",
        "side,name,x,y,figures,morale,roster,stands\nunion,99th,36,40,7,65,13,3\nconfederate,311th,36,20,,,4-4-4-4-4-4,\n",
    );
    for (system, unused, sheet) in [
        ("staff-points", "`roster` and `stands`", "figures 7, level 65"),
        ("brigadier", "`figures`, `morale` and `stands`", "circles 13"),
        ("dice-assignment", "`figures`, `morale` and `roster`", "stands 3"),
    ] {
        let edit = format!("--set=system={system}");
        let ran = dir.attempt(&["run", "study.toml", &edit]);
        assert!(
            ran.code == 0
                && ran.err.contains(&format!("{system} does not use the units' {unused}")),
            "{}",
            ran.err
        );
        assert!(dir.ok(&["replay", "study.toml", &edit, "--battle=1"]).contains(sheet), "{system}");
    }
}

#[test]
fn what_belongs_to_another_system_is_refused_in_so_many_words() {
    let refused = |study, edit, words| {
        TestDir::new().refused(&["run", study, "--set", edit], &[words, "help:"])
    };
    refused(
        "crossroads",
        "rules.costs.charge=3",
        "a parameter of staff-points, but this study's system is brigadier",
    );
    refused("two-towns", "rules_for.union.roster.blind=true", "a parameter of brigadier");
    refused("bilbos-hill", "rules.dice.each_brigade=4", "a parameter of dice-assignment");
    refused("crossroads", "presets=['looser-dice']", "a preset of dice-assignment");
}

#[test]
fn an_impossible_roster_is_refused() {
    for (roster, why) in [
        ("11", "impossible roster, of 11 circles"),
        ("26", "impossible roster, of 26 circles"),
        ("'4-4-4-4'", "impossible roster, of 4 rows"),
        ("'9-9-0-1-1-1'", "has a part that is empty"),
    ] {
        let edit = format!("--set=scenario.units.1st.roster={roster}");
        TestDir::new().refused(&["run", "crossroads", &edit], &[why, "help:"]);
    }
}
