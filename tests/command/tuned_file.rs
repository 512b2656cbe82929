//! `tuned.toml` is the winning game, however the designer wrote his study.

use super::*;

/// Any battle of the study as it stands lasts too long for this, so the turns must be tuned, and
/// the choice with them.
fn tune_table(changes: &str) -> String {
    format!(
        "\n[tune] # the search\nbudget = 1000\nskill_check = 0\ngoals = [{{ measure = 'mean_turns', at_most = 2 }}]\n\
         knobs.choices.turns = [{{ name = 'short', scenario.turns = 1, {changes} }}]\n"
    )
}

/// Tunes, and checks that the file resolves to just what the tuner played.
#[track_caller]
fn tuned(dir: &TestDir, study: &str, flags: &[&str]) -> String {
    dir.ok(&[&["tune", study, "--out=deep/out"], flags].concat());
    dir.ok(&["run", "deep/out/tuned.toml", "--battles=50", "--out=file", "--set=variants=[]"]);
    dir.ok(&["check", "deep/out/tuned.toml"]);
    dir.ok(&["run", "deep/out", "--battles=50", "--out=folder"]);
    let rows = |folder: &str, variant| {
        let table = dir.table(&format!("{folder}/measures.csv"));
        table
            .rows(&[("variant", variant)])
            .iter()
            .map(|row| row.text("value").to_owned())
            .collect::<Vec<_>>()
    };
    assert_eq!(rows("file", "baseline"), rows("folder", "tuned"));
    assert_ne!(rows("file", "baseline"), rows("folder", "baseline"));
    dir.read("deep/out/tuned.toml")
}

#[test]
fn comments_and_layout_are_kept() {
    let text = format!(
        "# My notes.\n{HEAD}battles = 1_000 # plenty\nseed = 4\npractice = 0\n\n[rules] # house rules\n# Dear.\ncosts.extra_move = 3 # was 1\n\n\
         [[variants]] # an idea\nname = 'x'\n{}",
        tune_table("rules.costs.extra_move = 0")
    );
    let text = text.replace('\n', "\r\n");
    let tuned = tuned(&TestDir::with_study(&text), "study.toml", &[]);
    let expected = text
        .replace("= 3 #", "= 0 #")
        .replace("\"bilbos-hill\"", "{ base = \"bilbos-hill\", turns = 1 }");
    assert!(tuned.ends_with(&expected), "{tuned}");
}

#[test]
fn flags_presets_and_players_are_written_in() {
    let changes = "presets = ['gentle-supply'], players.union.extra_move = 9, rules_for.union.supply.table.2.plus = 3";
    let text = format!(
        "{HEAD}rules.supply.table.1.per_unit = 0\nplayers.union = 'morale-boost'\n{}",
        tune_table(changes)
    );
    let tuned = tuned(
        &TestDir::with_study(&text),
        "study.toml",
        &["--set=rules.supply.opening=4", "--seed=9"],
    );
    for written in ["per_unit = 0.75", "opening = 4", "seed = 9", "base = \"morale-boost\""] {
        assert!(tuned.contains(written), "no {written} in\n{tuned}");
    }
}

#[test]
fn the_files_that_it_names_are_still_found() {
    let army = "side,name,x,y\nunion,St. Louis,40,40\nconfederate,3rd,40,30\n";
    for (scenario, changes) in [
        ("scenario = 'parts/map.toml'", "scenario.units.'St. Louis'.figures = 30"),
        ("[scenario]\nbase = 'bilbos-hill'\nunits = 'parts/army.csv'", "rules.fire.regular = 9"),
        (
            "[scenario]\nbase = 'bilbos-hill'\nunits = 'parts/army.csv'",
            "scenario.units.'St. Louis'.figures = 30",
        ),
    ] {
        let dir = TestDir::new();
        dir.write("club/parts/army.csv", army);
        dir.write("club/parts/map.toml", "base = 'bilbos-hill'\nunits = 'army.csv'");
        dir.write("club/player.toml", "spending = 'rapid-only'");
        dir.write(
            "club/study.toml",
            format!(
                "system = 'staff-points'\nplayers.union = 'player.toml'\n{scenario}\n{}",
                tune_table(changes)
            ),
        );
        assert!(tuned(&dir, "club/study.toml", &[]).contains("../../club/player.toml"));
    }
}

#[test]
fn a_tuned_study_finds_its_base_and_its_sheets_and_one_of_a_counted_row_can_be_tuned() {
    let changes = [
        "scenario.units.'Militia 2'.figures = 1",
        "scenario.units.Militia.count = 4, scenario.terrain.'Pine Wood'.x = 30",
        "scenario.brigades.Horse.arrives = 1",
    ];
    for change in changes {
        let dir = sheets::samples();
        dir.write(
            "club.xlsx",
            sheets::xlsx(&[("Army", &sheets::rows_of(&dir.read("army.csv")))], |_| {}),
        );
        let study = dir.read("ford.toml").replace("army.csv", "club.xlsx#Army");
        dir.write(
            "study.toml",
            study.split("[[variants]]").next().unwrap().to_owned() + &tune_table(change),
        );
        assert!(tuned(&dir, "study.toml", &[]).contains("../../house-rules.toml"));
    }
}

#[test]
fn a_results_folder_cannot_be_tuned_again_but_its_tuned_file_needs_no_change() {
    let dir = TestDir::with_study(&format!(
        "{HEAD}{}",
        tune_table("").replace("knobs.choices", "knobs.'scenario.turns' = [1, 5]\n#")
    ));
    dir.ok(&["tune", "study.toml", "--out=out"]);
    dir.refused(&["tune", "out"], &["the tuned.toml in the folder"]);
    assert!(
        dir.ok(&["tune", "out/tuned.toml", "--out=again"])
            .contains("met by the study as it stands")
    );
}

#[test]
fn any_seed_that_the_flag_takes_is_written_in() {
    let dir = TestDir::with_study(&format!(
        "{HEAD}battles = 200\nseed = 4\n{}",
        tune_table("rules.costs.extra_move = 0")
    ));
    dir.refused(
        &["tune", "study.toml", "--seed=9223372036854775808"],
        &["--seed", "from 0 to 9223372036854775807"],
    );
    dir.ok(&["tune", "study.toml", "--seed=9223372036854775807", "--out=out"]);
    assert!(dir.read("out/tuned.toml").contains("seed = 9223372036854775807"));
}
