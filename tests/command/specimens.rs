//! What release 0.1 stored still opens. It wrote the folders in `tests/specimens/0.1`.

use super::*;

#[test]
fn a_folder_reports_replays_and_is_extended_from_its_checkpoint() {
    let desk = Desk::with_copy_of("tests/specimens/0.1");
    let (rates, battles) = (desk.read("duel/win_rates.csv"), desk.table("duel/battles.csv"));
    desk.ok(&["report", "duel"]);
    let last = battles.row(&[("variant", "baseline"), ("battle", "20")]);
    assert_eq!(desk.winner(&["duel", "--battle=20"]), last.text("winner"));

    let (run, saved) = (["run", "duel.toml", "--battles-csv", "--resume"], desk.saved("duel"));
    desk.finish(&run, &["--out=duel", "--battles=20"]);
    assert_eq!(desk.saved("duel"), saved, "battles were played again");
    assert_eq!(desk.read("duel.earlier-1/win_rates.csv"), rates);
    for out in ["--out=duel", "--out=whole"] {
        desk.finish(&run, &[out, "--battles=30"]);
    }
    desk.assert_same_files("duel", "whole");
    assert!(desk.ok(&["report", "duel", "--against=duel.earlier-1"]).contains("battle by battle"));
}

#[test]
fn a_folder_whose_army_never_arrives_opens_but_is_not_played_again() {
    let desk = Desk::with_copy_of("tests/specimens/0.1");
    desk.ok(&["report", "absent"]);
    desk.ok(&["replay", "absent", "--battle=1"]);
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
