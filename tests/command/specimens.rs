//! What release 0.1 stored still opens. It wrote the folders and the player in `tests/specimens/0.1`.

use super::*;

#[test]
fn a_folder_reports_replays_and_is_extended_from_its_checkpoint() {
    let desk = Desk::with_copy_of("tests/specimens/0.1");
    let (rates, battles) =
        (desk.read("brigadier/win_rates.csv"), desk.table("brigadier/battles.csv"));
    desk.ok(&["report", "brigadier"]);
    let last = battles.row(&[("variant", "baseline"), ("battle", "20")]);
    assert_eq!(desk.winner(&["brigadier", "--battle=20"]), last.text("winner"));

    let (run, saved) =
        (["run", "brigadier.toml", "--battles-csv", "--resume"], desk.saved("brigadier"));
    desk.finish(&run, &["--out=brigadier", "--battles=20"]);
    desk.finish(&run, &["--out=afresh", "--battles=20"]);
    // It gains this version's cover, and none of the battles that take most of a thousand bytes.
    assert!(
        desk.saved("brigadier") - saved < desk.saved("afresh") - 500,
        "battles were played again"
    );
    assert_eq!(desk.read("brigadier.earlier-1/win_rates.csv"), rates);
    for out in ["--out=brigadier", "--out=whole"] {
        desk.finish(&run, &[out, "--battles=30"]);
    }
    desk.assert_same_files("brigadier", "whole");
    let changes = desk.ok(&["report", "brigadier", "--against=brigadier.earlier-1"]);
    assert!(changes.contains("battle by battle"));
}

#[test]
fn a_folder_of_the_hand_written_staff_points_keeps_its_figures_and_its_stored_battles() {
    let desk = Desk::with_copy_of("tests/specimens/0.1");
    let files = || {
        desk.names_in("duel")
            .into_iter()
            .filter(|name| name != ".lock")
            .map(|name| fs::read(desk.path(&format!("duel/{name}"))).unwrap())
    };
    desk.ok(&["report", "duel"]);
    let page = desk.read("duel/report.html");
    assert!(page.contains("A typical win for") && !page.contains("melee.deck"));

    let (before, words) = (Vec::from_iter(files()), ["plays differently", "sandtable 0.1.0"]);
    desk.refused(&["replay", "duel", "--battle=20"], &words);
    desk.refused(&["run", "duel", "--out=duel"], &words);
    desk.refused(&["run", "duel.toml", "--battles-csv", "--resume", "--out=duel"], &words);
    assert!(files().eq(before));

    let ran = desk.attempt(&["run", "duel", "--out=new"]);
    assert_eq!((ran.code, ran.err.matches("retired knobs").count()), (0, 1), "{}", ran.err);
    let changes = unwrapped(&desk.ok(&["report", "new", "--against=duel"]));
    assert!(
        changes.contains("0.1.0 that plays differently") && changes.contains("same rules"),
        "{changes}"
    );
}

#[test]
fn retired_knobs_are_dropped_with_one_warning_and_the_others_are_kept() {
    let desk = Desk::with_copy_of("tests/specimens/0.1");
    let more = "strategies.bold = { reserve = 2, boldness = 3, brigades.union.hurry = 1 }\n\
                players = { union = 'bold', confederate = 'player.toml' }";
    desk.write("study.toml", format!("base = 'duel.toml'\n{more}"));
    let ran = desk.attempt(&["check", "study.toml"]);
    assert_eq!((ran.code, ran.err.matches("warning").count()), (0, 1), "{}", ran.err);
    assert!(
        ["`boldness`", "`hurry`", "`pressure`"]
            .iter()
            .all(|knob| ran.err.matches(knob).count() == 1)
    );
    assert!(ran.out.contains("union regular/balanced with reserve = 2,"), "{}", ran.out);
    desk.ok(&["run", "study.toml", "--battles=10", "--out=out"]);
    assert!(!desk.read("out/manifest.json").contains("boldness"));
}

#[test]
fn a_folder_whose_army_never_arrives_opens_but_is_not_played_again() {
    let desk = Desk::with_copy_of("tests/specimens/0.1");
    desk.ok(&["report", "absent"]);
    desk.refused(&["run", "absent"], &["no unit of union arrives"]);
}

#[test]
fn an_earlier_run_whose_measures_are_cut_short_is_refused() {
    let desk = Desk::with_copy_of("tests/specimens/0.1");
    desk.ok(&["run", "duel", "--out=new"]);
    let measures = desk.read("duel/measures.csv");
    desk.write("duel/measures.csv", &measures[..measures.find("baseline,routs").unwrap()]);
    desk.refused(&["report", "new", "--against=duel"], &["duel/measures.csv", "no row for routs"]);
}

#[test]
fn a_table_with_no_count_of_its_rows_is_refused_if_it_lacks_its_last() {
    let desk = Desk::with_copy_of("tests/specimens/0.1");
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
        let whole = desk.read(&file);
        desk.write(&file, &whole[..=whole.trim_end().rfind('\n').unwrap()]);
        desk.refused(&["report", "duel"], &[&file]);
        desk.write(&file, whole);
    }
}
