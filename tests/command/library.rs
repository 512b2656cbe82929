//! The public library, on a game that is not built in.

use super::*;

#[test]
fn a_rulebook_of_the_users_own_gives_its_exact_odds_through_the_library() {
    // Only north can hit, a third of the time. Then a 5 or a 6 with the one pip is over 5.
    let dir = TestDir::with_study(
        "system = 'skirmish.rules'\nbattles = 40_000\npractice = 0\nrules = { nerve = 5, rally = 20 }\n\
         scenario = { turns = 1, units = [{ side = 'north', name = 'A' }, { side = 'south', name = 'B' }] }",
    );
    dir.write("skirmish.rules", fs::read(repository("tests/cases/skirmish.rules")).unwrap());
    let path = dir.path("study.toml").display().to_string();
    let study = sandtable::Study::open(&path, &["rules_for.south.hit_on=7"]).unwrap();
    let results = study.run();
    for (name, exact) in [
        ("win_rate.north", 1.0 / 9.0),
        ("morale_failure_rate.south", 1.0 / 3.0),
        ("routs.south", 1.0 / 9.0),
    ] {
        let found = results.measure("baseline", name).unwrap().unwrap();
        let half_width = (found.high - found.low) / 2.0;
        assert!(half_width < 0.01 && (found.value - exact).abs() < 2.0 * half_width, "{found:?}");
    }
}

#[test]
fn a_folder_of_a_game_that_a_program_registered_names_the_release_that_opens_it() {
    let dir = TestDir::new();
    let manifest = fs::read_to_string(repository("tests/specimens/0.1/brigadier/manifest.json"));
    dir.write(
        "old/manifest.json",
        manifest.unwrap().replace("\"system\": \"brigadier\"", "\"system\": \"skirmish\""),
    );
    dir.refused(&["report", "old"], &["`skirmish`", "built on sandtable 0.1"]);
}
