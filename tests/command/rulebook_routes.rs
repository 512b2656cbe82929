//! Where routes and paths lead, under the rules' own tests of each place and step.

use super::rulebook_steps::{APART, assert_has, told};
use super::*;

/// A choice of one move, with the `terms` on lines of their own.
fn must_move(terms: &str) -> String {
    format!(
        "unit must choose it:\n  option go:\n    {}\n    unit moves to place",
        terms.replace('\n', "\n    ")
    )
}

/// Whether A has a route to the cell `(x, y)`.
fn reaches(ground: &str, terrain: &str, (within, terms): (&str, &str), [x, y]: [u8; 2]) -> bool {
    let route = format!(
        "route anywhere within {within}, where to_edge(place, 270) is {} and to_edge(place, 180) is {}\n{terms}",
        x - 1,
        y - 1
    );
    told(ground, APART, terrain, &must_move(route.trim_end())).contains(&format!("to ({x}, {y})"))
}

#[test]
fn a_move_in_inches_finds_a_place_that_the_player_would_not_have_thought_of() {
    // The second is too small for the first, coarse search.
    for (bearing, distance, across) in [(60, 7, 2.0), (100, 5, 0.6), (290, 3, 1.0)] {
        let steps = format!(
            "goal = beyond(unit, {bearing}, {distance})\n{}\nsay it: \"arrived {{unit is within {across} of goal}}\"",
            must_move(&format!("route anywhere within 12, where place is within {across} of goal"))
        );
        assert_has(&told("inches", [[20, 10], [20, 30], [30, 30]], "", &steps), "arrived yes");
    }
}

#[test]
fn a_move_that_need_not_be_made_is_found_on_a_small_patch() {
    let taken = |test: &str| {
        let dir = TestDir::with_study(
            "system = 'own.rules'\nbattles = 50\npractice = 0\nplayers.red.tactics = 'random'\n[scenario]\ntable = { width = 40, depth = 40 }\n\
             units = [{ side = 'red', name = 'A', x = 20, y = 10 }, { side = 'blue', name = 'B', x = 20, y = 30 }]",
        );
        dir.write("own.rules", format!(
            "rulebook 1\nsystem \"own\"\nground inches\nsides red, blue\nturns 1\ntroops:\n  troop\n  foot\nturn: play go\n\
             phase go:\n  for each unit of red:\n    unit may go:\n      route anywhere within 12, where {test}\n      unit moves to place"
        ));
        dir.ok(&["run", "study.toml", "--out=out", "--no-report"]);
        dir.table("out/rules_used.csv").sum("times", &[("rule", "go")])
    };
    assert!(taken("place is within 2 of beyond(unit, 60, 7)") > 25.0);
    assert!(taken("distance(place, unit) > 7 and distance(place, unit) < 8") > 25.0);
}

#[test]
fn no_search_takes_a_unit_past_its_move_or_over_barred_ground() {
    let river = "{ name = 'River', kind = 'river', x = 23, y = 1, width = 1, depth = 30 }";
    for (terrain, within, moves) in [("", 8, true), ("", 5, false), (river, 8, false)] {
        let route = format!("route anywhere within {within}, where place is within 1 of goal");
        let steps = format!("goal = beyond(unit, 90, 7)\n{}", must_move(&route));
        let told = told("inches", [[20, 10], [20, 30], [30, 30]], terrain, &steps);
        assert_eq!(told.contains("A moves"), moves, "{told}");
    }
}

#[test]
fn terrain_on_the_side_of_a_cell_governs_only_the_step_across_it() {
    let border = |kind| format!("{{ name = 'B', kind = '{kind}', between = [[4, 1, 4, 2]] }}");
    for ground in ["hexes", "squares without diagonals"] {
        let (river, round) = (border("river"), if ground == "hexes" { "2" } else { "3" });
        assert!(reaches(ground, "", ("1", ""), [4, 2]));
        assert!(!reaches(ground, &river, ("1", ""), [4, 2]));
        assert!(reaches(ground, &river, ("1", ""), [5, 1]));
        assert!(reaches(ground, &river, (round, ""), [4, 2]));
        let steps = "ahead = beyond(unit, 0, 1)\nover = crosses(unit, ahead, \"woods\")\n\
            inside = ahead is in \"woods\" or unit is in \"woods\"\n\
            past = crosses(unit, beyond(unit, 90, 1), \"woods\")\nsay it: \"{over} {inside} {past}\"";
        assert_has(&told(ground, APART, &border("woods"), steps), "yes no no");
    }
}

#[test]
fn no_diagonal_step_or_fall_back_slips_through_a_barred_line() {
    let river = "{ name = 'B', kind = 'river', between = '3 1 3 2; 4 1 4 2; 5 1 5 2' }";
    assert!(reaches("squares", "", ("1", ""), [5, 2]));
    assert!(!reaches("squares", river, ("1", ""), [5, 2]));
    let places = [[4, 2], [4, 9], [30, 30]];
    assert_has(&told("squares", places, "", "unit falls back 1"), "falls back");
    assert!(!told("squares", places, river, "unit falls back 1").contains("falls back"));
}

#[test]
fn the_rules_can_price_and_forbid_each_step() {
    let rail = "{ name = 'R', kind = 'road', between = '4 1 4 2; 4 2 5 2; 5 2 5 3; 5 3 5 4' }";
    let by_rail = "each step needs crosses(here, there, \"road\")\neach step costs 0.25";
    let ground = "squares without diagonals";
    assert!(reaches(ground, rail, ("1", by_rail), [5, 4]));
    assert!(!reaches(ground, rail, ("0.99", by_rail), [5, 4]));
    assert!(!reaches(ground, rail, ("9", by_rail), [5, 1]));
    // Each step north costs 3, and any other 1.
    let uphill = "each step costs 1\n  + 2 if to_edge(there, 180) > to_edge(here, 180)";
    assert!(reaches(ground, "", ("7", uphill), [5, 3]));
    assert!(!reaches(ground, "", ("6", uphill), [5, 3]));
    let river = "{ name = 'River', kind = 'river', x = 1, y = 2, width = 40 }";
    assert!(!reaches(ground, river, ("9", "each step costs 0"), [4, 3]));
}

#[test]
fn a_charge_obeys_the_terms_of_its_steps() {
    let charge = |within, term| {
        format!(
            "unit must choose it:\n  option charge:\n    route into contact within {within} where target.is_foe\n    \
             {term}\n    unit charges target at place"
        )
    };
    for (ground, within, term, charges) in [
        ("hexes", 2, "each step costs 0.25", true),
        ("hexes", 2, "each step costs 0.3", false),
        ("inches", 12, "each step needs here is within 6 of there", true),
        ("inches", 12, "each step needs here is within 4 of there", false),
    ] {
        let told = told(ground, APART, "", &charge(within, term));
        assert_eq!(told.contains("A charges B"), charges, "{term}: {told}");
    }
}

#[test]
fn no_charge_makes_contact_across_a_barred_side() {
    let charge = "unit must choose it:\n  option charge:\n    route into contact within 0 where target.is_foe\n    say it: \"met\"";
    let (places, cliff) =
        ([[4, 1], [4, 2], [30, 30]], "{ name = 'C', kind = 'river', between = '4,1,4,2' }");
    let met = |terrain| told("hexes", places, terrain, charge).contains("met");
    assert_eq!([met(""), met(cliff)], [true, false]);
}

#[test]
fn a_path_goes_round_what_its_test_forbids_and_no_further_than_it_may() {
    // The wall has a gap at (9, 5), so the shortest way from (4, 1) to (4, 9) has 18 steps.
    let wall = |east| {
        format!(
            "{{ name = 'W', kind = 'woods', x = 1, y = 5, width = 8 }}, {{ name = 'E', kind = 'woods', x = {east}, y = 5, width = {} }}",
            41 - east
        )
    };
    for (east, within, holds) in
        [(10, "", "yes"), (10, " within 18", "yes"), (10, " within 17", "no"), (9, "", "no")]
    {
        let steps = format!(
            "open = path(from unit{within}, through there is not in \"woods\", to there is within 0 of foe)\n\
             say it: \"open {{open}}, own {{path(from unit within 0, to there is within 0 of unit)}}\""
        );
        let told = told("squares without diagonals", APART, &wall(east), &steps);
        assert_has(&told, &format!("open {holds}, own yes"));
    }
}

#[test]
fn a_side_that_chooses_for_an_enemy_learns_to_choose_against_it() {
    // Whoever picks, red loses if its unit ends in the woods.
    let red_wins = |chooser: &str| {
        let dir = TestDir::with_study(
            "system = 'own.rules'\nbattles = 400\npractice = 4000\n[scenario]\ntable = { width = 5, depth = 5 }\n\
             terrain = [{ name = 'W', kind = 'woods', x = 3, y = 4 }]\n\
             units = [{ side = 'red', name = 'A', x = 3, y = 3 }, { side = 'blue', name = 'B', x = 1, y = 1 }]",
        );
        dir.write("own.rules", format!(
            "rulebook 1\nsystem \"own\"\nground squares\nsides red, blue\nturns 1\ntroops:\n  troop\n  foot\nturn: play go\n\
             phase go:\n  for each unit of red:\n    {chooser} must choose retreat for unit:\n      option back:\n        \
             route anywhere within 2\n        unit moves to place\n    if unit is in \"woods\": blue wins by \"time\"\n  red wins by \"time\""
        ));
        dir.ok(&["run", "study.toml", "--out=out", "--no-report"]);
        dir.table("out/win_rates.csv").row(&[("side", "red")]).number("win_rate")
    };
    assert_eq!([red_wins("red"), red_wins("blue")], [1.0, 0.0]);
}

#[test]
fn a_term_in_the_wrong_place_gets_its_cure() {
    let dir = TestDir::new();
    for (ground, step, cure) in [
        ("inches", "near = path(from unit, to yes)", "only for squares and hexes"),
        ("hexes", "near = path(from unit, to here is in \"woods\")", "has only `there`"),
        ("hexes", "near = path(unit, to yes)", "has no `from`"),
        ("hexes", "near = path(from unit, through d6 > 1, to yes)", "rolls dice"),
        (
            "inches",
            "unit may go:\n  route anywhere within 3\n  each step costs 2\n  stop",
            "only for squares",
        ),
        ("hexes", "unit may go:\n  each step needs yes\n  stop", "give it a `route anywhere`"),
        ("hexes", "unit may go:\n  target listed within 3\n  stop", "remove `listed` or `within`"),
        ("hexes", "unit may go for unit.side:\n  stop", "only a side can choose for another"),
    ] {
        dir.write("slip.rules", format!(
            "rulebook 1\nsystem \"slip\"\nground {ground}\ntroops:\n  troop\n  foot\nturn: play go\nphase go:\n  for each unit:\n    {}",
            step.replace('\n', "\n    ")
        ));
        dir.refused(&["check", "slip.rules"], &["slip.rules:1", cure]);
    }
}

#[test]
fn a_border_that_is_none_is_refused_with_the_cause() {
    for (keys, cause) in [
        ("between = [[1, 1, 3, 1]]", "share no side"),
        ("between = [[1, 1, 1]]", "the x and y of two cells"),
        ("between = [[1, 1, 1, 0]]", "off the table"),
        ("between = [[1, 1, 1, 2]], x = 1", "give the one or the other"),
    ] {
        let dir = TestDir::with_study(&format!(
            "base = 'awi-hex'\nscenario.terrain = [{{ name = 'W', kind = 'woods', {keys} }}]"
        ));
        dir.refused(&["check", "study.toml"], &["study.toml:2", cause]);
    }
}
