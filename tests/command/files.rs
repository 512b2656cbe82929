//! Studies that are made of several files.

use super::*;

const TABLE: &str = "turns = 4\ntable = { width = 48, depth = 48 }\n\
                     sides = [{ name = 'north', edge = 'north' }, { name = 'south', edge = 'south' }]\n";
const UNITS_CSV: &str = "side,brigade,name,arm,figures,x,y,limbered\r\nnorth,1,007,infantry,,24,30.5,\r\nsouth,2,007,artillery,4,24,10,TRUE\r\n";
const UNITS_TOML: &str = "units = [{ side = 'north', brigade = 1, name = '007', x = 24, y = 30.5 },\n\
                          { side = 'south', brigade = '2', name = '007', arm = 'artillery', figures = 4, x = 24, y = 10, limbered = true }]";

/// A study in one folder, whose scenario and units are in another.
fn in_three_files(units: &str) -> TestDir {
    let dir = TestDir::new();
    dir.write(
        "club/study.toml",
        "\u{feff}system = 'staff-points'\r\nscenario = 'maps/ford.toml'\r\n",
    );
    dir.write("club/maps/ford.toml", format!("{TABLE}units = 'army.csv'"));
    dir.write("club/maps/army.csv", units);
    dir
}

#[test]
fn a_scenario_and_its_units_can_be_files_beside_whichever_names_them() {
    let inline =
        TestDir::with_study(&format!("system = 'staff-points'\n[scenario]\n{TABLE}{UNITS_TOML}"));
    let replay = |dir: &TestDir, study| {
        dir.ok(&["replay", study, "--battle=1", "--set=scenario.units.south/007.morale=60"])
    };
    assert_eq!(
        replay(&in_three_files(UNITS_CSV), "club/study.toml"),
        replay(&inline, "study.toml")
    );
}

#[test]
fn a_name_that_both_sides_use_must_say_whose() {
    in_three_files(UNITS_CSV).refused(
        &["check", "club/study.toml", "--set=scenario.units.007.x=1"],
        &["\"north/007\" or \"south/007\""],
    );
}

#[test]
fn a_fault_in_a_units_file_is_shown_there() {
    let refused = |units: String, words: &[&str]| {
        in_three_files(&units).refused(&["run", "club/study.toml"], words)
    };
    refused(UNITS_CSV.replace("24,10", "24,99"), &["army.csv:3:", "off the table"]);
    refused(UNITS_CSV.replace("figures", "figres"), &["army.csv:1:", "did you mean `figures`?"]);
    refused(UNITS_CSV.replace("30.5", "30,5"), &["army.csv:2:", "but the headings have 8"]);
}

#[test]
fn a_file_that_is_missing_or_not_text_is_bad_input() {
    let dir = in_three_files(UNITS_CSV);
    dir.write("club/maps/army.csv", b"side,name\nnorth,\0\x01");
    dir.refused(&["run", "club/study.toml"], &["army.csv is not a text file", "ford.toml:4:"]);
    fs::remove_file(dir.path("club/maps/army.csv")).unwrap();
    dir.refused(&["run", "club/study.toml"], &["could not read", "ford.toml:4:"]);
}

#[test]
fn what_is_allowed_but_doubtful_gets_a_warning() {
    let dir = TestDir::new();
    let warning = |change| dir.attempt(&["check", "bilbos-hill", "--set", change]);
    for (change, words) in [
        ("scenario.units.20th.x=33", "starts on top of 99th"),
        ("scenario.units.20th.arrives=8", "after the battle has ended"),
    ] {
        let ran = warning(change);
        assert_eq!((ran.code, ran.err.matches(words).count()), (0, 1), "{}", ran.err);
    }
}
