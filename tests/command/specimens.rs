//! What release 0.1 stored still opens. It wrote the folders and the player in `tests/specimens/0.1`.

use super::*;

#[test]
fn a_folder_reports_replays_and_is_extended_from_its_checkpoint() {
    let dir = TestDir::with_copy_of("tests/specimens/0.1");
    let (rates, battles) =
        (dir.read("brigadier/win_rates.csv"), dir.table("brigadier/battles.csv"));
    dir.ok(&["report", "brigadier"]);
    let last = battles.row(&[("variant", "baseline"), ("battle", "20")]);
    assert_eq!(dir.winner(&["brigadier", "--battle=20"]), last.text("winner"));

    let (run, saved) =
        (["run", "brigadier.toml", "--battles-csv", "--resume"], dir.saved("brigadier"));
    dir.finish(&run, &["--out=brigadier", "--battles=20"]);
    dir.finish(&run, &["--out=afresh", "--battles=20"]);
    // It gains this version's cover, and none of the battles that take most of a thousand bytes.
    assert!(
        dir.saved("brigadier") - saved < dir.saved("afresh") - 500,
        "battles were played again"
    );
    assert_eq!(dir.read("brigadier.earlier-1/win_rates.csv"), rates);
    for out in ["--out=brigadier", "--out=whole"] {
        dir.finish(&run, &[out, "--battles=30"]);
    }
    dir.assert_same_files("brigadier", "whole");
    let changes = dir.ok(&["report", "brigadier", "--against=brigadier.earlier-1"]);
    assert!(changes.contains("battle by battle"));
}

#[test]
fn a_folder_of_the_hand_written_staff_points_keeps_its_figures_and_its_stored_battles() {
    let dir = TestDir::with_copy_of("tests/specimens/0.1");
    let files = || {
        dir.names_in("duel")
            .into_iter()
            .filter(|name| name != ".lock")
            .map(|name| fs::read(dir.path(&format!("duel/{name}"))).unwrap())
    };
    dir.ok(&["report", "duel"]);
    let page = dir.read("duel/report.html");
    assert!(page.contains("A typical win for") && !page.contains("melee.deck"));

    let (before, words) = (Vec::from_iter(files()), ["plays differently", "sandtable 0.1.0"]);
    dir.refused(&["replay", "duel", "--battle=20"], &words);
    dir.refused(&["run", "duel", "--out=duel"], &words);
    dir.refused(&["run", "duel.toml", "--battles-csv", "--resume", "--out=duel"], &words);
    assert!(files().eq(before));

    let ran = dir.attempt(&["run", "duel", "--out=new"]);
    assert_eq!((ran.code, ran.err.matches("retired knobs").count()), (0, 1), "{}", ran.err);
    let changes = unwrapped(&dir.ok(&["report", "new", "--against=duel"]));
    assert!(
        changes.contains("0.1.0 that plays differently") && changes.contains("same rules"),
        "{changes}"
    );
}

#[test]
fn retired_knobs_are_dropped_with_one_warning_and_the_others_are_kept() {
    let dir = TestDir::with_copy_of("tests/specimens/0.1");
    let more = "strategies.bold = { reserve = 2, boldness = 3, brigades.union.hurry = 1 }\n\
                players = { union = 'bold', confederate = 'player.toml' }";
    dir.write("study.toml", format!("base = 'duel.toml'\n{more}"));
    let ran = dir.attempt(&["check", "study.toml"]);
    assert_eq!((ran.code, ran.err.matches("warning").count()), (0, 1), "{}", ran.err);
    assert!(
        ["`boldness`", "`hurry`", "`pressure`"]
            .iter()
            .all(|knob| ran.err.matches(knob).count() == 1)
    );
    assert!(ran.out.contains("union regular/balanced with reserve = 2,"), "{}", ran.out);
    dir.ok(&["run", "study.toml", "--battles=10", "--out=out"]);
    assert!(!dir.read("out/manifest.json").contains("boldness"));
}

#[test]
fn a_folder_whose_army_never_arrives_opens_but_is_not_played_again() {
    let dir = TestDir::with_copy_of("tests/specimens/0.1");
    dir.ok(&["report", "absent"]);
    dir.refused(&["run", "absent"], &["no unit of union arrives"]);
}

#[test]
fn an_earlier_run_whose_measures_are_cut_short_is_refused() {
    let dir = TestDir::with_copy_of("tests/specimens/0.1");
    dir.ok(&["run", "duel", "--out=new"]);
    let measures = dir.read("duel/measures.csv");
    dir.write("duel/measures.csv", &measures[..measures.find("baseline,routs").unwrap()]);
    dir.refused(&["report", "new", "--against=duel"], &["duel/measures.csv", "no row for routs"]);
}

#[test]
fn a_table_with_no_count_of_its_rows_is_refused_if_it_lacks_its_last() {
    let dir = TestDir::with_copy_of("tests/specimens/0.1");
    for name in [
        "attrition",
        "endings",
        "measures",
        "morale_curves",
        "scenarios",
        "staff_points",
        "win_rates",
    ] {
        let file = format!("duel/{name}.csv");
        let whole = dir.read(&file);
        dir.write(&file, &whole[..=whole.trim_end().rfind('\n').unwrap()]);
        dir.refused(&["report", "duel"], &[&file]);
        dir.write(&file, whole);
    }
}
