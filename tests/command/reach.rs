//! Rules that reach nobody or one side only, and purchases that were hardly tried.

use super::*;

const OWN_MORALE: &str = "rules.morale.level reaches nobody: every unit has its own `morale`";

/// What a run prints, and its report.
fn told(dir: &TestDir, arguments: &[&str]) -> [String; 2] {
    let printed = dir.ok(&[&["run", "--out=out"], arguments].concat());
    // A path is in small print there.
    [unwrapped(&printed), dir.read("out/report.html").replace("</small>", "")]
}

#[test]
fn a_rule_that_every_unit_overrides_is_not_called_harmless() {
    let dir = TestDir::with_copy_of("tests/cases");
    for text in told(&dir, &["masked-rule.toml"]) {
        assert!(text.contains(OWN_MORALE) && !text.contains("no clear"), "{text}");
    }
    let edited =
        ["masked-rule.toml", "--set=sweep={}", "--set=rules.morale.level=40", "--battles=5"];
    assert!(told(&dir, &edited).iter().all(|text| text.contains(OWN_MORALE)));

    let others = ["masked-rule.toml", "--battles=5"];
    let entrants = "--set=compare.spending=['none', 'balanced']";
    assert!(
        unwrapped(&dir.ok(&[&["compare", entrants], &others[..]].concat())).contains(OWN_MORALE)
    );
    let moved = dir.ok(&[&["sensitivity", "--only=rules.morale.level"], &others[..]].concat());
    assert!(moved.contains("Since every unit has its own `morale`: morale.level."), "{moved}");
    let tune = "--set=tune={ goals = [{ measure = 'draw_rate', at_most = 0.5 }], knobs.rules.morale.level = [60] }";
    dir.refused(&["tune", "masked-rule.toml", tune], &["every unit has its own `morale`"]);
}

#[test]
fn a_rule_that_is_named_after_absent_troops_reaches_those_whose_rules_read_it() {
    let dir = TestDir::with_study(&format!("house_rules = ['terror.rules']\n{HEAD}"));
    dir.write(
        "terror.rules",
        r#"house rules 1 for "staff-points"
  Horsemen frighten foot.
stated cavalry.terror = 0 (0 to 1000) "Taken off a test while the enemy has horse."
in chance_to_pass, change level: - cavalry.terror if any(each unit called foe of unit.side.enemy where foe.troop is "cavalry")"#,
    );
    let reaches_nobody = |rule: &str| {
        let variant =
            format!("--set=variants=[{{ name = 'v', rules_for.confederate.{rule} = 60 }}]");
        told(&dir, &["study.toml", "--battles=20", &variant])[0].contains("reaches nobody")
    };
    assert!(!reaches_nobody("cavalry.terror") && reaches_nobody("cavalry.movement"));
}

#[test]
fn every_system_knows_the_rules_that_its_units_override() {
    for (system, cell, rule) in [
        ("staff-points", "figures = 8", "infantry.figures = 6"),
        ("brigadier", "roster = 17", "roster.usual = 20"),
        ("dice-assignment", "stands = 4", "infantry.stands = 2"),
        ("deadly-divisor", "men = 4", "regiment.men = 3"),
    ] {
        let (scenario, [first, second]) = match system {
            "deadly-divisor" => ("village-green", ["red", "blue"]),
            _ => ("meeting", ["union", "confederate"]),
        };
        let dir = TestDir::with_study(&format!(
            "system = '{system}'\nbattles = 5\nvariants = [{{ name = 'v', rules.{rule} }}]\n[scenario]\nbase = '{scenario}'
             units = [{{ side = '{first}', name = 'A', count = 3, {cell} }}, {{ side = '{second}', name = 'B', count = 3 }}]"
        ));
        let [printed, _] = told(&dir, &["study.toml"]);
        assert!(
            printed.contains(&format!("reaches only {second}: for {first}, every")),
            "{printed}"
        );
    }
}

#[test]
fn a_variant_that_rules_for_keeps_from_a_side_says_so_even_from_its_folder() {
    let dir = TestDir::with_copy_of("tests/cases");
    let words = "rules.morale.level reaches only union: for confederate, `rules_for` overrides it";
    assert!(told(&dir, &["half-masked-variant.toml"]).iter().all(|text| text.contains(words)));
    assert!(unwrapped(&dir.ok(&["run", "out", "--out=again"])).contains(words));
    assert!(dir.finish(&["check", "half-masked-variant.toml"], &[]).contains(words));
    let tune = "--set=tune={ goals = [{ measure = 'draw_rate', at_most = 0.5 }], knobs.rules.morale.level = [60] }";
    let warned = dir.finish(&["check", "half-masked-variant.toml", BASELINE_ONLY, tune], &[]);
    assert!(warned.contains(&format!("the knob {words}")), "{warned}");

    let both = ["half-masked-variant.toml", "--set=rules_for.union.morale.level=70", "--battles=5"];
    for text in told(&dir, &both) {
        assert!(
            text.contains("reaches nobody: `rules_for` overrides it") && !text.contains("no clear")
        );
    }
}

#[test]
#[ignore = "slow"]
fn a_rule_that_is_written_for_one_side_gets_no_warning() {
    let variant =
        "variants = [{ name = 'v', rules_for.union.morale.level = 60, rules.fire.rapid = 8 }]";
    let dir = TestDir::with_study(&format!("{HEAD}battles = 5\n{variant}"));
    for (_, study) in SYSTEMS {
        assert_eq!(dir.finish(&["check", study], &[]), "");
        assert!(!told(&dir, &[study, "--battles=2"])[0].contains(" reaches "), "{study}");
    }
    assert!(told(&dir, &["study.toml"]).iter().all(|text| !text.contains(" reaches ")));
}

#[test]
#[ignore = "slow"]
fn a_purchase_that_was_hardly_tried_is_called_that() {
    let dir = TestDir::with_study(&format!(
        "{HEAD}battles = 1500\nvariants = [{{ name = 'v', rules_for.confederate.costs.charge = 1 }}]"
    ));
    for text in told(&dir, &["study.toml"]) {
        assert!(text.contains("confederate hardly ever spent points on charge"), "{text}");
        assert!(
            text.contains("hardly tried charge, so this does not show that the change is harmless")
        );
    }
    dir.ok(&["sensitivity", "study.toml", "--only=purchase", "--out=moved"]);
    let purchases = dir.table("moved/purchases.csv");
    let rating = |side| purchases.row(&[("side", side), ("purchase", "charge")]).text("rating");
    assert_eq!([rating("confederate"), rating("union")], ["hardly tried", "useful"]);
}
