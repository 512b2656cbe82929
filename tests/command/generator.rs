//! Generated scenarios: results by kind, the table of approaches, and a battle for a real table.

use super::*;

#[test]
#[ignore = "slow"]
fn results_by_kind_add_up_to_the_run_and_agree_with_each_battle() {
    for (system, _) in ON_THE_OPEN_TABLE {
        let dir = TestDir::new();
        dir.ok_on_any_threads(&[
            "run",
            "approaches",
            BASELINE_ONLY,
            "--set",
            &format!("system={system}"),
            "--battles=400",
            "--battles-csv",
        ]);
        let [kinds, battles, wins] =
            ["scenarios", "battles", "win_rates"].map(|name| dir.table(&format!("out/{name}.csv")));
        let union = ("side", "union");
        assert_eq!(
            (kinds.rows(&[union]).len(), kinds.sum("wins", &[union])),
            (8, wins.sum("wins", &[union]))
        );
        for row in kinds.rows(&[union]) {
            let kind = ["kind", "attacker"].map(|heading| (heading, row.text(heading)));
            let won = battles.rows(&[kind[0], kind[1], ("winner", "union")]).len();
            assert_eq!(
                [battles.rows(&kind).len(), won].map(|count| count as f64),
                [row.number("battles"), row.number("wins")]
            );
            let replay = dir.ok(&["replay", "out", "--battle", row.text("example_battle")]);
            assert!(replay.contains(&format!("The scenario is {}", row.text("kind"))), "{row:?}");
        }
    }
}

#[test]
#[ignore = "slow"]
fn in_no_system_is_withdrawing_or_sitting_still_always_right() {
    for (system, _) in ON_THE_OPEN_TABLE {
        let dir = TestDir::new();
        dir.ok(&[
            "compare",
            "approaches",
            BASELINE_ONLY,
            "--set",
            &format!("system={system}"),
            "--battles=1200",
            "--no-report",
            "--out=out",
        ]);
        let (cells, matchups) = (dir.table("out/approaches.csv"), dir.table("out/matchups.csv"));
        assert_eq!(cells.rows(&[("side", "union")]).len(), 25);
        assert_close(cells.sum("mix", &[("side", "union"), ("against", "attack")]), 1.0);
        for passive in ["defend", "withdraw"] {
            let scores = matchups.rows(&[("player", passive), ("side", "both")]);
            if (*system, passive) == ("staff-points", "defend") {
                // A frontal attack only matches it, as docs/findings.md says.
                let row =
                    matchups.row(&[("player", passive), ("opponent", "attack"), ("side", "both")]);
                assert!(row.number("score_low") < 0.5, "{row:?}");
            } else {
                assert!(
                    scores.iter().any(|row| row.number("score_high") < 0.5),
                    "{system}: {passive}"
                );
            }
            // These are too weak, and their numbers stay so that stored studies mean the same.
            let least = match (*system, passive) {
                ("brigadier", _) => 0.2,
                ("staff-points", "withdraw") => 0.25,
                _ => 0.3,
            };
            assert!(
                scores.iter().all(|row| row.number("score") > least),
                "{system}: {passive} is hopeless"
            );
        }
    }
}

#[test]
#[ignore = "slow"]
fn a_rolled_scenario_is_that_battle_s_set_up_and_never_replaces_a_file() {
    let set_up = |replay: String| {
        let is_the_set_up = |event: &serde_json::Value| {
            ["unit", "terrain", "objective"].contains(&event["event"].as_str().unwrap())
        };
        events(&replay)
            .into_iter()
            .take_while(|event| event["event"] != "turn")
            .filter(is_the_set_up)
            .collect::<Vec<_>>()
    };
    for (system, _) in ON_THE_OPEN_TABLE {
        let dir = TestDir::with_study(&format!(
            "system = '{system}'\nscenario = 'generated'\nrules.generator.scatter = true"
        ));
        for battle in 1..=8 {
            assert!(dir.ok(&["scenario", "study.toml", "--out=rolled"]).contains("Victory"));
            let replay = |edit: &str| {
                dir.ok(&[
                    "replay",
                    "study.toml",
                    "--format=jsonl",
                    &format!("--battle={battle}"),
                    "--set",
                    edit,
                ])
            };
            let from_file = set_up(replay(&format!("scenario=rolled/scenario-{battle}.toml")));
            assert!(
                from_file.len() >= 28 && from_file == set_up(replay("seed=1")),
                "{system}, battle {battle}"
            );
        }
        dir.write("rolled/scenario-1.toml", "edited");
        dir.ok(&["scenario", "study.toml", "--out=rolled", "--battle=1"]);
        assert_eq!(
            (dir.read("rolled/scenario-1.toml").as_str(), dir.names_in("rolled").len()),
            ("edited", 18)
        );
    }
}

#[test]
fn a_table_too_small_for_a_zone_and_a_fixed_scenario_are_refused() {
    let dir = TestDir::new();
    for size in ["scenario.table.depth=20", "scenario.table={ width = 47, depth = 40 }"] {
        for command in ["run", "scenario"] {
            dir.refused(
                &[command, "approaches", "--set", size],
                &["too small for a zone", "make the table larger"],
            );
        }
    }
    dir.refused(&["scenario", "crossroads"], &["nothing to roll", "help:"]);
    dir.refused(
        &["run", "approaches", "--set=players.union.approach=defnd"],
        &["did you mean `defend`?"],
    );
}

#[test]
fn a_slip_in_a_variation_is_refused_and_a_retreat_that_cannot_start_gets_a_warning() {
    let dir = TestDir::new();
    let slip = "--set=scenario.units={ 1st.variation = 'Heavy', 2nd.variation = 'heavy' }";
    dir.refused(
        &["check", "approaches", slip],
        &["another unit's variation is \"Heavy\"", "spell them alike"],
    );
    let ran = dir.attempt(&["check", "approaches", "--set=scenario.turns=2"]);
    assert!(ran.code == 0 && ran.err.contains("ends the battle before turn 3"), "{}", ran.err);
}
