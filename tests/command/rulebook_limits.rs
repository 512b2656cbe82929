//! A stranger's rulebook can do no harm.

use super::*;

const GAME: &str = "rulebook 1\nsystem \"theirs\"\nground none\nturns 3\ntroops:\n  troop | size\n  foot | 1\nsheet: hits = 0\n";
const STUDY: &str = "system = 'theirs.rules'\nbattles = 200\nscenario.units = [{ side = 'red', name = 'A' }, { side = 'blue', name = 'B' }]";

fn with_game(rest: &str) -> TestDir {
    let dir = TestDir::with_study(STUDY);
    dir.write("theirs.rules", format!("{GAME}{rest}"));
    dir
}

#[test]
fn what_is_too_large_too_deep_or_endless_is_refused_at_its_place() {
    let phase = |steps: &str| format!("turn: play go\nphase go:\n  for each unit: {steps}\n");
    let calls = |times: usize| {
        let rule = |own: usize| {
            format!("rule r{own}(unit):\n{}", format!("  r{}(unit)\n", own + 1).repeat(times))
        };
        (0..20).map(rule).collect::<String>() + "rule r20(unit): add 1 to unit.hits"
    };
    for (rest, why) in [
        (phase("add 1 to unit.hits") + &"# padding\n".repeat(30_000), "bytes"),
        (phase(&format!("add {}1{} to unit.hits", "(".repeat(5000), ")".repeat(5000))), "help:"),
        (phase(&format!("add {}1 to unit.hits", "1 + ".repeat(20_000))), "help:"),
        (phase("r0(unit)") + &calls(1), "inside more than 16"),
        (
            phase("r6(unit)")
                + &calls(12).split("rule r6").last().map(|rest| format!("rule r6{rest}")).unwrap(),
            "help:",
        ),
        (
            phase(
                "repeat 10000 times: repeat 10000 times: repeat 10000 times: add d6 to unit.hits",
            ),
            "steps",
        ),
        (phase("again(unit)") + "rule again(unit): again(unit)", "inside itself"),
        (
            phase("again(unit)") + "rule again(unit):\n  add 1 to unit.hits\n  queue again(unit)",
            "set each other off",
        ),
        (phase("add 5000 d6 to unit.hits"), "dice"),
        (
            "turn:\n  repeat while yes: play go\nphase go:\n  for each unit: add 1 to unit.hits"
                .to_owned(),
            "without end",
        ),
    ] {
        with_game(&rest).refused(&["run", "study.toml"], &["theirs.rules:", why]);
    }
}

#[test]
fn a_battle_that_goes_past_a_limit_later_is_a_draw_and_is_called_out() {
    let dir = with_game(
        "turn: play go\nphase go:\n  for each unit where battle.turn is 2:\n    if d100 is 1: again(unit)\n\
         rule again(unit):\n  add 1 to unit.hits\n  queue again(unit)",
    );
    assert!(unwrapped(&dir.ok(&["run", "study.toml", "--out=out"])).contains("went past a limit"));
    let endings = dir.table("out/endings.csv");
    let battle = endings.row(&[("reason", "cut-short"), ("winner", "draw")]).text("example_battle");
    assert!(dir.ok(&["replay", "out", "--battle", battle]).contains("set each other off"));
}

#[test]
fn a_rulebooks_words_stay_text_in_pages_and_tables() {
    const SCRIPT: &str = "</script><script>alert(1)</script>";

    let dir = with_game(&format!(
        "credit \"{SCRIPT}\"\nstated edge = 1 \"=cmd {SCRIPT}\"\nendings:\n  ending | in_words\n  =1+1<b> | \"{SCRIPT}\"\n\
         turn: play go\nphase go:\n  for each unit:\n    roll = d6\n      + edge, for \"{SCRIPT}\"\n    say it: \"{SCRIPT} {{roll:modifiers}}\"\n    \
         if roll > 6: unit.side wins by \"=1+1<b>\""
    ));
    dir.write("=x<b>.rules", "house rules 1 for \"theirs\"\nin go, change roll: + 0 if no");
    dir.ok(&[
        "run",
        "study.toml",
        "--set=house_rules=['=x<b>.rules']",
        "--battles-csv",
        "--out=out",
    ]);
    dir.write("out/rules.csv", dir.ok(&["rules", "theirs.rules", "--csv"]));
    for name in dir.names_in("out").iter().filter(|name| name.ends_with(".csv")) {
        let table = dir.table(&format!("out/{name}"));
        assert!(
            table.0.iter().flat_map(|row| row.0.values()).all(|cell| !cell.starts_with('=')),
            "{name}"
        );
    }
    for page in
        [dir.read("out/report.html"), dir.ok(&["replay", "out", "--battle=1", "--format=html"])]
    {
        assert!(
            page.contains("alert(1)")
                && !page.contains("<script>alert")
                && !page.contains("1<b>")
                && !page.contains("x<b>")
        );
    }
}

#[test]
fn a_ledger_can_name_no_other_file() {
    for name in ["../theirs_points.csv", "/tmp/theirs_points.csv", "win_rates.csv"] {
        let dir = with_game(&format!(
            "points \"point\" in \"{name}\"\nturn: play go\nphase go:\n  for each brigade: brigade receives 1"
        ));
        dir.refused(&["run", "study.toml"], &["cannot be the name of a ledger"]);
    }
}
