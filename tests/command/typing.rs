//! Studies as Notepad saves them, and as people mistype them.

use super::bad_input::refused;
use super::sheets::{samples, utf16, windows_1252};
use super::*;

#[test]
fn any_encoding_and_line_ends_give_the_same_study() {
    let dir = samples();
    let (clean, text) =
        (dir.ok(&["check", "ford.toml"]), dir.read("ford.toml").replace("\"Ford\"", "\"Ford\" "));
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let forms = [
        windows.clone().into_bytes(),
        utf16(&windows, u16::to_le_bytes),
        utf16(&windows, u16::to_be_bytes),
        windows_1252(&text),
        text.replace('\n', "\r").into_bytes(),
    ];
    for form in forms {
        dir.write("ford.toml", form);
        assert_eq!(
            dir.ok(&["check", "ford.toml", "--map=map.html"])
                .replace("\nThe map is map.html.\n", ""),
            clean
        );
        assert!(dir.read("map.html").contains("The ford at Orléans Mill"));
    }
}

#[test]
fn the_usual_slips_have_messages_of_their_own() {
    refused("title = “Bilbo”", &["curly quote"]);
    refused("title = \"Bilbo”", &["curly quote"]);
    refused("presets = [‘quick-melee’]", &["curly quote"]);
    refused("rules.supply.table.1.per_unit = 0,75", &["decimal comma", "write 0.75"]);
    refused("rules.terrain.woods = { movement = 0,5 }", &["decimal comma", "write 0.5"]);
    refused("rules.terrain.woods.movement = \"0,5\"", &["decimal comma"]);
    refused(
        "[sweep]\n'rules.terrain.woods.movement' = [0,5, 1, 1,5]",
        &["decimal comma", "write 0.5"],
    );
    refused("battles = 20,000", &["20_000"]);
    refused("battles = 20.000", &["20_000 or 20"]);
    refused("rules.fire.cover = –20", &["not a minus sign"]);
    refused("rules.morale.start = 80%", &["percent sign"]);
    refused("rules.morale.needs_rally = True", &["no capitals"]);
    refused("seed\u{a0}= 2", &["looks like a space"]);
    refused("base = \"C:\\club\\house.toml\"", &["backslash", "write /"]);
    refused("[rules]\nbattles = 5", &["under the heading [rules]", "above the first [heading]"]);
}

#[test]
fn what_only_looks_like_a_slip_is_let_be() {
    let lines = "title = \"The “Iron” Brigade, 0,5 – 80%\" # ‘a’\nrules.melee.deck = [1,2,3,4,5,6,7,8,9,10]\nbattles = 20.0";
    assert!(
        TestDir::with_study(&format!("{HEAD}{lines}"))
            .ok(&["check", "study.toml"])
            .contains("20 battles")
    );
}

#[test]
fn several_mistakes_are_shown_at_once_and_each_only_once() {
    let lines_shown = |body: &str| {
        let ran = TestDir::with_study(&format!("{HEAD}{body}")).attempt(&["run", "study.toml"]);
        assert_eq!(ran.code, 2);
        let places = ran.err.split("--> study.toml:").skip(1);
        let mut lines: Vec<u32> =
            places.map(|rest| rest.split(':').next().unwrap().parse().unwrap()).collect();
        lines.sort_unstable();
        lines
    };
    assert_eq!(
        lines_shown("title = “Bilbo”\nseed = 1\nbattles = 1,000\nrules.morale.pips = once"),
        [3, 5, 6]
    );
    let keys = "batles = 5\nseed = -1\nrules.costs.chrage = 1\nrules.morale.boost = 'x'\nplayers.union = 'hord'\n";
    assert_eq!(
        lines_shown(&format!("{keys}[[variants]]\nname = 'v'\nrules.fire.rapd = 1")),
        [3, 4, 5, 6, 7, 10]
    );
    let variants = "[[variants]]\nname = 'a'\nscenario.turns = 0\n[[variants]]\nname = 'b'\nrules.costs.charge = -1\n[[expect]]\nmeasure = 'x'";
    assert_eq!(lines_shown(variants), [5, 8, 10]);
}

#[test]
fn a_study_builds_on_other_files() {
    let dir = TestDir::new();
    dir.write("club/house.toml", "title = 'House'\nsystem = 'staff-points'\nbattles = 7\nrules.costs = { charge = 4, rapid_fire = 3 }");
    dir.write("club/hill.toml", "base = 'house.toml'\nscenario = 'bilbos-hill'\nrules.supply.table.1.per_unit = 0\n[[variants]]\nname = 'v'\nscenario.turns = 3");
    dir.write(
        "study.toml",
        "base = 'club/hill.toml'\nseed = 5\npresets = ['gentle-supply']\nrules.costs.charge = 5",
    );
    dir.write("flat/study.toml", format!("{HEAD}battles = 7\nseed = 5\npresets = ['gentle-supply']\nrules.costs = {{ charge = 5, rapid_fire = 3 }}\n[[variants]]\nname = 'v'\nscenario.turns = 3"));
    dir.ok(&["run", "study.toml", "--out=built"]);
    dir.ok(&["run", "flat/study.toml", "--out=whole"]);
    dir.assert_same_files("built", "whole");

    dir.write("mine.toml", "base = 'meeting'\nbattles = 9");
    assert_eq!(
        dir.ok(&["replay", "mine.toml", "--battle=2"]),
        dir.ok(&["replay", "meeting", "--battle=2", "--set=title=mine"])
    );
}

#[test]
fn a_fault_in_a_base_is_shown_there_and_a_loop_is_refused() {
    let dir = TestDir::with_study("base = 'club/house.toml'");
    let refused = |house: &str, words: &[&str]| {
        dir.write("club/house.toml", house);
        dir.refused(&["check", "study.toml"], words);
    };
    refused(&format!("{HEAD}rules.costs.chrage = 1"), &["house.toml:3:", "did you mean `charge`?"]);
    refused("base = '../study.toml'", &["in a loop", "study.toml:1:", "house.toml:1:"]);
    refused("base = './house.toml'", &["in a loop"]);
    refused("base = 'bilbo-hill'", &["did you mean `bilbos-hill`?"]);
    dir.write("club/rules.toml.txt", HEAD);
    refused("base = 'rules.toml'", &["could not read", "did you mean `rules.toml.txt`?"]);
}
