//! `list`, `init`, `check`, `rules` and `odds`.

use super::*;

#[test]
fn list_names_every_study_and_scenario_in_configs() {
    let listing = TestDir::new().ok(&["list"]);
    for (folder, heading) in [("configs", "Studies"), ("configs/scenarios", "Scenarios")] {
        let section = listing
            .split("\n\n")
            .filter(|section| section.starts_with(heading))
            .collect::<String>();
        for file in fs::read_dir(repository(folder))
            .unwrap()
            .map(|entry| entry.unwrap().path())
            .filter(|path| path.is_file())
        {
            assert!(
                section.contains(&format!("\n  {} ", file.file_stem().unwrap().display())),
                "{file:?}"
            );
        }
    }
    insta::assert_snapshot!(listing);
}

#[test]
fn init_writes_a_study_that_runs_with_or_without_its_commented_lines_and_never_overwrites() {
    let dir = TestDir::new();
    dir.ok(&["init", "my study"]);
    assert!(dir.ok(&["run", "my study", "--battles=20"]).contains("dear charges"));
    assert!(dir.path("results/my study/run/win_rates.csv").exists());

    let is_setting = |line: &&str| {
        line.starts_with("[[") || line.split_once(" = ").is_some_and(|(key, _)| !key.contains(' '))
    };
    let template = dir.read("my study.toml");
    let all: Vec<_> = template
        .lines()
        .map(|line| line.strip_prefix("# ").filter(is_setting).unwrap_or(line))
        .collect();
    dir.write("my study.toml", all.join("\n"));
    assert!(dir.ok(&["check", "my study.toml"]).contains("28 variants"));

    dir.refused(&["init", "my study.toml"], &["already exists"]);
    assert_eq!(dir.read("my study.toml"), all.join("\n"));
}

#[test]
fn check_tells_a_study_back_and_writes_nothing() {
    let dir = TestDir::new();
    insta::assert_snapshot!(dir.ok(&[
        "check",
        "bilbos-hill",
        "--set=rules_for.union.supply.opening=2"
    ]));
    assert!(dir.names_in("").is_empty());
}

#[test]
fn every_parameter_can_be_set_to_the_default_that_rules_shows() {
    let dir = TestDir::with_study(HEAD);
    let rules = Table::parse(&dir.ok(&["rules", "staff-points", "--csv"]));
    let edit = |row: &Row| {
        let table = if row.text("shared") == "true" { "rules" } else { "rules_for.union" };
        format!("--set={table}.{}={}", row.text("path"), row.text("default"))
    };
    let edits: Vec<_> = rules.0.iter().map(edit).collect();
    let arguments: Vec<_> =
        ["check", "study.toml"].into_iter().chain(edits.iter().map(String::as_str)).collect();
    assert!(dir.ok(&arguments).contains("the system's own rules"));

    let cells =
        |path| ["default", "kind"].map(|heading| rules.row(&[("path", path)]).text(heading));
    assert_eq!(
        [cells("morale.pips"), cells("costs.charge"), cells("supply.cap")],
        [["haunt", "ruling"], ["2", "stated"], ["none", "stated"]]
    );
    assert!(dir.ok(&["rules", "staff-points"]).contains("morale.rout_at = 0  [ruling]"));
}

#[test]
fn odds_follow_the_rules_that_are_set() {
    let odds =
        |arguments: &[&str]| TestDir::new().ok(&[&["odds", "staff-points"], arguments].concat());
    assert_eq!(
        odds(&["fire", "men=10", "cover=true", "--set=rules.fire.cover=-20", "--csv"]),
        "outcome,probability\n0,0.500000000000\n1,0.500000000000\n"
    );
    assert_eq!(
        odds(&["supply", "units=4", "--set=presets=['gentle-supply']"]),
        "  points    chance\n  3       33.0000%\n  4       33.0000%\n  6       34.0000%\n  on average 4.350\n"
    );
    // The figure is that of shuffling both hands, which the rulebook's odds do not.
    let melee = "melee attacker_men=10 attacker_level=80 defender_men=8 defender_level=110";
    let longest = odds(&Vec::from_iter(melee.split(' ').chain(["--set=rules.melee.rounds=5"])));
    assert!(longest.contains("attacker  28.1458%"), "{longest}");
}

#[test]
fn odds_say_when_a_change_does_not_reach_them() {
    let warns = |edit| {
        let ran = TestDir::new().attempt(&["odds", "staff-points", "supply", "units=4", edit]);
        ran.err.contains("the same without your changes")
    };
    assert!(warns("--set=rules.supply.cap=2") && !warns("--set=presets=['gentle-supply']"));
}
