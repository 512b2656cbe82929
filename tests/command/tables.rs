//! `report` on tables that have been through a spreadsheet.

use super::background::DUEL;
use super::*;

fn two_runs() -> TestDir {
    let dir = TestDir::with_study(DUEL);
    let run = ["run", "study.toml", "--battles=300", "--battles-csv"];
    dir.finish(&run, &["--out=old"]);
    dir.finish(&run, &["--out=new", "--set=rules_for.union.morale.level=70"]);
    dir
}

/// Changes the rows of a table under its headings.
fn rearrange(dir: &TestDir, file: &str, change: impl FnOnce(&mut Vec<String>)) {
    let mut rows: Vec<_> = dir.read(file).lines().map(|row| format!("{row}\r\n")).collect();
    let headings = rows.remove(0);
    change(&mut rows);
    dir.write(file, format!("\u{feff}{headings}{}", rows.concat()));
}

#[test]
fn sorting_a_table_changes_no_figure() {
    let dir = two_runs();
    let against = || (dir.ok(&["report", "new", "--against=old"]), dir.read("new/report.html"));
    let clean = against();
    assert!(clean.0.contains("battle by battle"));
    rearrange(&dir, "old/battles.csv", |rows| rows.sort_by_key(|row| row.contains(",union,")));
    for name in ["win_rates", "attrition", "staff_points", "scenarios"] {
        rearrange(&dir, &format!("new/{name}.csv"), |rows| rows.reverse());
    }
    rearrange(&dir, "old/win_rates.csv", |rows| rows.sort());
    rearrange(&dir, "new/morale_curves.csv", |rows| rows.sort());
    assert!(against() == clean);
}

#[test]
fn sorting_the_tables_of_other_commands_changes_no_figure() {
    let dir = TestDir::with_study(DUEL);
    let goals = "--set=tune.goals=[{ measure = 'score.union', at_least = 0.1 }, { measure = 'draw_rate', at_most = 0.9 }]";
    for (command, file) in [
        (&["compare", "study.toml", "--battles=50"][..], "compare/standings.csv"),
        (&["tune", "study.toml", "--budget=2000", goals], "tune/goals.csv"),
    ] {
        dir.finish(command, &["--out", command[0]]);
        let page = || dir.read(&format!("{}/report.html", command[0]));
        let clean = page();
        rearrange(&dir, file, |rows| rows.reverse());
        dir.ok(&["report", command[0]]);
        assert!(page() == clean, "{file}");
    }
}

#[test]
fn battles_that_are_missing_repeated_or_misspelt_are_refused() {
    let dir = two_runs();
    let whole = dir.read("old/battles.csv");
    let refused = |change: fn(&mut Vec<String>), words: &str| {
        rearrange(&dir, "old/battles.csv", change);
        dir.refused(&["report", "new", "--against=old"], &["old/battles.csv", words]);
        dir.write("old/battles.csv", &whole);
    };
    refused(|rows| drop(rows.remove(6)), "cut short, and lacks battle 7 of \"baseline\"");
    refused(|rows| rows.truncate(3), "cut short");
    refused(|rows| rows[1] = rows[0].clone(), "repeats battle 1");
    refused(
        |rows| rows[0] = rows[0].replacen(",1,", ",301,", 1),
        "battle 301 of \"baseline\", which was not played",
    );
    refused(|rows| rows[0] = rows[0].replacen(",1,", ",1,the ", 1), "is not a side");
}

#[test]
fn a_table_that_lacks_only_its_last_row_or_its_last_digit_is_refused() {
    let dir = two_runs();
    dir.ok(&["run", "study.toml", "--set=sweep={}", "--battles=300", "--out=new"]);
    for name in ["attrition", "endings", "measures", "morale_curves", "staff_points", "win_rates"] {
        let file = format!("new/{name}.csv");
        let whole = dir.read(&file);
        rearrange(&dir, &file, |rows| drop(rows.pop()));
        dir.refused(&["report", "new"], &[&file, "cut short"]);
        dir.write(&file, whole);
    }
    let whole = dir.read("new/measures.csv");
    dir.write("new/measures.csv", &whole[..whole.len() - 2]);
    dir.refused(&["report", "new"], &["measures.csv", "cut short"]);
}
