//! `games`: sheets of real games, as people keep them.

use super::background::DUEL;
use super::*;

const CLEAN: &str = "game,winner,turns,union losses,confederate routs\nA,union,4,0,1\nB,confederate,6,,0\nC,draw,6,0,0\n";

fn duel() -> TestDir {
    TestDir::with_study(&DUEL.replace(
        "sweep.rules.costs.rapid_fire = [1, 3, 4, 5]",
        "variants = [{ name = \"brittle\", rules_for.union.morale.level = 25 }]",
    ))
}

fn arguments(file: &str) -> [&str; 5] {
    ["games", "study.toml", file, "--out=out", "--skill-check=0"]
}

/// Thirty battles of a variant, on dice of their own.
fn sheet_of(dir: &TestDir, variant: &str, seed: u64) -> String {
    dir.ok(&[
        "run",
        "study.toml",
        "--battles=30",
        "--battles-csv",
        "--no-report",
        "--out=drawn",
        &format!("--seed={seed}"),
    ]);
    let battles = dir.table("drawn/battles.csv");
    let line =
        |row: &&Row| ["winner", "turns", "points_union"].map(|own| row.text(own)).join(",") + "\n";
    battles
        .rows(&[("variant", variant)])
        .iter()
        .map(line)
        .fold("winner,turns,union points\n".to_owned(), |all, line| all + &line)
}

#[test]
#[ignore = "slow"]
fn games_under_other_rules_are_surprising_and_those_rules_fit_best() {
    let dir = duel();
    let mut surprises = [0, 0];
    for seed in 100..105 {
        for (variant, surprises) in ["baseline", "brittle"].into_iter().zip(&mut surprises) {
            dir.write("games.csv", sheet_of(&dir, variant, seed));
            *surprises +=
                usize::from(dir.ok(&arguments("games.csv")).contains("Your games are surprising"));
            let fits = dir.table("out/fits.csv");
            assert_eq!(
                fits.row(&[("kind", "rules"), ("standing", "fits best")]).text("candidate"),
                variant
            );
            assert_eq!(fits.rows(&[("kind", "players")]).len(), 3);
        }
    }
    assert!(surprises[0] <= 1 && surprises[1] == 5, "{surprises:?}");
}

#[test]
#[ignore = "slow"]
fn each_game_is_placed_among_the_battles_of_a_run() {
    let dir = duel();
    dir.write("games.csv", CLEAN);
    let printed =
        unwrapped(&dir.ok_on_any_threads(&["games", "study.toml", "games.csv", "--skill-check=0"]));
    assert!(
        printed.contains("So few games say little")
            && printed.contains("games to show a gap of 20 in 100"),
        "{printed}"
    );
    dir.ok(&["run", "study.toml", "--out=run"]);
    let (games, spread) = (dir.table("out/games.csv"), dir.table("run/spread.csv"));
    let own = games.row(&[("game", "A"), ("figure", "turns")]);
    let usual = spread.row(&[("variant", "baseline"), ("of", "turns"), ("value", "4")]);
    assert_close(own.number("share_same"), usual.number("share"));
    assert_close(own.number("share_below") + own.number("share_same"), usual.number("at_most"));
    assert_eq!(games.rows(&[("game", "B")]).len(), 3);
    dir.ok(&["games", "out", "out/real_games.csv", "--out=again"]);
    dir.assert_same_files("out", "again");
}

#[test]
fn a_sheet_as_people_keep_it_gives_the_same_as_a_clean_one() {
    let dir = duel();
    dir.write("clean.csv", CLEAN);
    dir.ok(&arguments("clean.csv"));
    let clean = dir.read("out/games.csv");
    let typed = "Club games, 2026;;;;;;\r\n\r\nDate;Battle;Won by;Turns played;Losses (Union);Confederates routed;Notes\r\n\
        03/01/2026;A;Union win;4,0;0;1;close, très\r\n10/01/2026; B ;CONFEDERATES;6;-;0;\r\n17-Jan;C;Tie;6;0;0;\r\nTotal;;;16;0;1;\r\n";
    dir.write("typed.csv", encoding_rs::WINDOWS_1252.encode(typed).0);
    let mut workbook = rust_xlsxwriter::Workbook::new();
    workbook.add_worksheet().write(0, 0, "Our club").unwrap();
    let sheet = workbook.add_worksheet();
    for (line, row) in CLEAN.lines().zip(0..) {
        for (cell, column) in line.split(',').zip(0..) {
            match cell.parse::<f64>() {
                Ok(number) => sheet.write(row, column, number),
                Err(_) => sheet.write(row, column, cell),
            }
            .unwrap();
        }
    }
    workbook.save(dir.path("book.xlsx")).unwrap();
    for file in ["typed.csv", "book.xlsx"] {
        dir.ok(&arguments(file));
        assert_eq!(dir.read("out/games.csv"), clean, "{file}");
    }
    dir.write("winners.csv", "Winner\nU\nconf\nnone\n");
    dir.ok(&arguments("winners.csv"));
    assert_eq!(
        dir.read("out/real_games.csv"),
        "game,winner\nrow 2,union\nrow 3,confederate\nrow 4,draw\n"
    );
}

#[test]
fn a_folder_with_no_experts_can_be_given_to_run() {
    let dir = duel();
    dir.write("games.csv", CLEAN);
    dir.ok(&arguments("games.csv"));
    dir.ok(&["run", "out", "--out=again"]);
    assert!(!dir.path("again/skill_check.csv").exists());
    dir.ok(&["report", "again"]);
}

#[test]
fn a_bad_sheet_is_refused_by_its_cell() {
    let dir = duel();
    for (sheet, words) in [
        ("winner,turns\nunion,3\nonion,3\n", &["row 3, column A", "did you mean `union`?"][..]),
        ("", &["games.csv is empty"]),
        ("winner,turns\n", &["row 1", "no games"]),
        (
            "winner,turns\nunion,7\n",
            &["row 2, column B", "6 is the most: the scenario's last turn"],
        ),
        ("winner,turns\nunion,0\n", &["row 2, column B", "from 1 to 6"]),
        ("winner,turns\nunion,2.5\n", &["row 2, column B", "a whole number"]),
        ("winner,union losses\nunion,8\n", &["row 2, column B", "count units, not figures"]),
        ("winner,routs\nunion,-1\n", &["row 2, column B"]),
        ("winner,union losses,union routs\nunion,0,1\n", &["row 2, column C", "counts as lost"]),
        (
            "winner,union losses,union survivors\nunion,1,1\n",
            &["row 2, column B", "more than the 1 unit"],
        ),
        ("winner,union losses,losses\nunion,1,0\n", &["row 2, column C", "both sides together"]),
        ("game,winner,turns\nA,,3\n", &["row 2", "has no winner"]),
        ("winner,turns\nunion,3\n,4\n", &["row 3", "has no winner"]),
        ("winner,turnz\nunion,3\n", &["row 1, column B", "did you mean `turns`?"]),
    ] {
        dir.write("games.csv", sheet);
        dir.refused(&arguments("games.csv"), words);
    }
}

#[test]
fn a_unit_that_comes_back_can_be_lost_twice_and_survive_but_survives_only_once() {
    let dir = TestDir::with_study(
        r#"system = "rallies.rules"
battles = 300
[scenario]
turns = 4
sides = [{ name = "red", edge = "south" }, { name = "blue", edge = "north" }]
table = { width = 48, depth = 48 }
units = [{ side = "red", name = "A" }, { side = "blue", name = "B" }]"#,
    );
    dir.write("rallies.rules", include_str!("../cases/games/rallies.rules"));
    dir.write("games.csv", "winner,red losses,red routs,red survivors\ndraw,2,2,1\n");
    assert!(dir.ok(&arguments("games.csv")).contains("1 real game"));
    dir.write("games.csv", "winner,red survivors\ndraw,2\n");
    dir.refused(&arguments("games.csv"), &["row 2, column B", "from 0 to 1"]);
}
