//! `sensitivity`, as a designer runs it.

use super::*;

#[test]
#[ignore = "slow"]
fn sensitivity_ranks_the_rules_and_names_what_the_verdict_rests_on() {
    let expectation = "[[expect]]\nmeasure = 'win_rate.union'\nat_most = 0.45";
    // Near enough to even for one ruling to reverse it.
    let start = "rules_for.union.supply.opening = 3";
    let dir = TestDir::with_study(&format!("{HEAD}battles = 700\n{start}\n{expectation}"));
    let only = [
        "rules.cavalry",
        "rules.table.lost_at_edge",
        "rules.costs.rally",
        "rules.melee.most_cards",
        "scenario.turns",
        "purchase",
        "exchange",
    ];
    let flags = only.map(|word| format!("--only={word}"));
    let arguments = ["sensitivity", "study.toml", "--out=out", "--placebos=1"]
        .into_iter()
        .chain(flags.iter().map(String::as_str));
    insta::assert_snapshot!(dir.ok(&arguments.collect::<Vec<_>>()));

    let effects = dir.table("out/sensitivity.csv");
    let ruling = effects
        .row(&[("measure", "score.union"), ("variant", "rules.table.lost_at_edge=first-time")]);
    assert_eq!(
        ["kind", "is_effect", "favours", "overturns"].map(|heading| ruling.text(heading)),
        ["ruling", "true", "union", "true"]
    );
    let purchases = dir.table("out/purchases.csv");
    assert!(
        purchases.row(&[("side", "confederate"), ("purchase", "pip_buyoff")]).number("loss_low")
            > 0.2
    );
    let rates = dir.table("out/exchange_rates.csv");
    let [points, figures] =
        ["staff points a turn", "figures"].map(|of| rates.row(&[("side", "union"), ("of", of)]));
    assert_eq!([points, figures].map(|row| row.text("given")), ["3", "10"]);
    assert!(points.number("score_low") > figures.number("score_high"));
}

#[test]
#[ignore = "slow"]
fn each_figure_is_that_of_a_run_with_the_same_change() {
    let dir =
        TestDir::with_study(&format!("{HEAD}battles = 300\nrules_for.union.morale.level = 60"));
    let flags = [
        "--only=rules.morale.level",
        "--only=scenario.objectives.Hill.value",
        "--measure=routs.union",
        "--measure=death_spiral.union",
    ];
    dir.ok_on_any_threads(&[&["sensitivity", "study.toml"], &flags[..]].concat());
    let effects = dir.table("out/sensitivity.csv");
    assert_eq!(effects.row(&[("measure", "routs.union"), ("to", "19")]).text("kind"), "ruling");

    let change = "rules_for.union.morale.level=45";
    dir.ok(&["run", "study.toml", "--out=own"]);
    dir.ok(&["run", "study.toml", "--out=moved", "--set", change]);
    for measure in ["routs.union", "death_spiral.union"] {
        let effect = effects.row(&[("measure", measure), ("variant", change)]);
        for (heading, folder) in [("before", "own"), ("after", "moved")] {
            let measures = dir.table(&format!("{folder}/measures.csv"));
            assert_close(
                effect.number(heading),
                measures.row(&[("measure", measure)]).number("value"),
            );
        }
    }
    assert_eq!(
        dir.winner(&["out", "--variant", change, "--battle=5"]),
        dir.winner(&["moved", "--battle=5"])
    );
    dir.ok(&["sensitivity", "out", "--out=again"]);
    dir.assert_same_files("out", "again");
}

#[test]
fn a_forbidden_purchase_is_never_made_even_by_an_expert() {
    let dir = TestDir::with_study(&format!("{HEAD}battles = 20\nplayers.union = 'rapid-fire'"));
    dir.ok(&["sensitivity", "study.toml", "--only=purchase", "--out=out"]);
    let bought = |variant: &str, more: &[&str]| {
        let replay = events(
            &dir.ok(&[
                &["replay", "out", "--battle=1", "--format=jsonl", "--variant", variant],
                more,
            ]
            .concat()),
        );
        let by_the_union = replay.iter().filter(|event| {
            event["event"] == "purchase" && event["unit"].as_str().unwrap().starts_with("union/")
        });
        let items: Vec<_> =
            by_the_union.map(|event| event["item"].as_str().unwrap().to_owned()).collect();
        ["rapid_fire", "extra_move"].map(|item| items.iter().any(|bought| bought == item))
    };
    assert_eq!(bought("baseline", &[]), [true, true]);
    assert_eq!(bought("union without rapid_fire", &[]), [false, true]);
    assert_eq!(bought("union without rapid_fire", &["--experts"]), [false, true]);
}

#[test]
#[ignore = "slow"]
fn skill_is_moved_for_each_side_and_for_both() {
    let dir = TestDir::with_study(&format!(
        "{HEAD}battles = 200\nplayers = {{ union = 'random', confederate = 'random' }}"
    ));
    dir.ok(&["sensitivity", "study.toml", "--only=skill", "--out=out"]);
    let effects = dir.table("out/sensitivity.csv");
    assert_eq!(effects.rows(&[("from", "random"), ("to", "regular"), ("battles", "200")]).len(), 3);
    assert_eq!(effects.row(&[("rank", "1")]).text("subject"), "players.union.tactics");

    dir.ok(&[
        "sensitivity",
        "bilbos-hill",
        "--battles=100",
        "--only=skill",
        "--skill-check=2",
        "--out=experts",
    ]);
    assert_eq!(
        dir.table("experts/sensitivity.csv").rows(&[("to", "expert"), ("battles", "2")]).len(),
        3
    );
}

#[test]
fn bad_flags_are_refused() {
    for (flag, words) in [
        ("--measure=idle.union", "did you mean `idle_rate.union`?"),
        ("--only=rulings", "did you mean `ruling`?"),
        ("--only=rules.morale.bost", "did you mean `rules.morale.boost`?"),
        ("--only=placebo", "placebos need --placebos"),
    ] {
        TestDir::new().refused(&["sensitivity", "bilbos-hill", flag], &[words]);
    }
}
