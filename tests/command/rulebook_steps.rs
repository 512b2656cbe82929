//! What single steps of the language do on the table, in games of one turn with no dice.

use super::*;

/// The narration of a turn in which `steps` are played for A, with B as `foe`. C is B's friend.
pub fn told(ground: &str, [a, b, c]: [[u8; 2]; 3], terrain: &str, steps: &str) -> String {
    let unit = |side, name, [x, y]: [u8; 2]| {
        format!("{{ side = '{side}', name = '{name}', x = {x}, y = {y} }}")
    };
    let dir = TestDir::with_study(&format!(
        "system = 'steps.rules'\n[scenario]\ntable = {{ width = 40, depth = 40 }}\nterrain = [{terrain}]\n\
         objectives = [{{ name = 'Farm', x = 1, y = 1, radius = 0, value = 7, owner = 'blue' }}]\nunits = [{}, {}, {}]",
        unit("red", "A", a),
        unit("blue", "B", b).replace('}', ", arm = 'marked' }"),
        unit("blue", "C", c),
    ));
    dir.write(
        "steps.rules",
        format!(
            "rulebook 1\nsystem \"steps\"\nground {ground}\nsides red, blue\nturns 1\ntroops:\n  troop | is_foe\n  plain | no\n  marked | yes\n\
             terrain:\n  kind | movement\n  river | 0\n  road | 1.5\nturn: play go\nphase go:\n  for each unit of red:\n    \
             for each unit called foe of blue where foe.is_foe:\n      {}",
            steps.replace('\n', "\n      ")
        ),
    );
    let replay = dir.ok(&["replay", "study.toml", "--battle=1"]);
    unwrapped(replay.split("\nTurn 1").last().unwrap())
}

pub const APART: [[u8; 2]; 3] = [[4, 1], [4, 9], [30, 30]];

#[track_caller]
pub fn assert_has(told: &str, words: &str) {
    assert!(told.contains(words), "no `{words}` in {told}");
}

#[test]
fn a_unit_that_is_sent_anywhere_stops_short_of_an_enemy_and_of_barred_ground() {
    let river = "{ name = 'River', kind = 'river', x = 1, y = 5, width = 20, depth = 1 }";
    assert_has(
        &told("squares", APART, "", "unit moves to foe.place"),
        "A moves from (4, 1) to (4, 8)",
    );
    assert_has(
        &told("squares", APART, river, "unit advances 3 towards foe"),
        "A moves from (4, 1) to (4, 4)",
    );
    assert_has(&told("inches", APART, "", "unit advances 2 towards foe"), "to (4, 3)");
    assert_has(&told("inches", APART, "", "unit moves to foe.place"), "A moves 5\"");
    assert_has(&told("inches", APART, river, "unit moves to foe.place"), "A moves 4\"");
    let after_combat = "at = foe.place\nremove foe as \"routed\"\nunit moves to at";
    assert_has(&told("hexes", APART, "", after_combat), "A moves from (4, 1) to (4, 9)");
}

#[test]
fn sight_on_a_grid_does_not_depend_on_how_a_wood_is_cut_into_pieces() {
    let piece = |name, y, depth| {
        format!("{{ name = '{name}', kind = 'woods', x = 4, y = {y}, depth = {depth} }},")
    };
    for ground in ["squares", "hexes"] {
        for (wood, sees) in [
            (piece("W", 7, 3), "no"),
            (piece("W", 7, 2) + &piece("X", 9, 1), "no"),
            (piece("W", 9, 3), "yes"),
        ] {
            assert_has(
                &told(ground, APART, &wood, "say it: \"sees {unit sees foe}\""),
                &format!("sees {sees}"),
            );
        }
    }
}

#[test]
fn a_line_crosses_terrain_that_neither_end_is_in() {
    let steps = "over = crosses(unit, foe, \"woods\")\nsay it: \"crosses {over}\"";
    for (x, crosses) in [(3, "yes"), (5, "no")] {
        let wood =
            format!("{{ name = 'W', kind = 'woods', x = {x}, y = 4, width = 2, depth = 2 }}");
        assert_has(&told("inches", APART, &wood, steps), &format!("crosses {crosses}"));
    }
}

#[test]
fn an_enemy_on_the_way_stops_a_charge_and_its_target_does_not() {
    let steps = |within| {
        format!(
            "unit must choose it:\n  option charge:\n    route into contact within 12 where target.is_foe\n    \
             stop within {within} of the enemy\n    unit charges target at place"
        )
    };
    for (ground, within, guard) in [("inches", 5, [6, 4]), ("squares without diagonals", 3, [5, 6])]
    {
        assert_has(&told(ground, APART, "", &steps(within)), "A charges B");
        assert!(
            !told(ground, [APART[0], APART[1], guard], "", &steps(within)).contains("charges"),
            "{ground}"
        );
    }
}

#[test]
fn an_objective_that_becomes_neutral_counts_for_nobody() {
    let told = told(
        "inches",
        APART,
        "",
        "for each objective:\n  blue captures objective\n  objective becomes neutral",
    );
    assert_has(&told, "Farm becomes neutral");
    assert_has(&told, "Points: red 0, blue 0");
    assert!(!told.contains("passes to"), "{told}");
}

#[test]
fn the_query_all_holds_unless_one_member_fails_it() {
    let steps = "one = all(each unit called other of blue where other.is_foe)\ntwo = all(each unit called other of blue where other.on_table)\nsay it: \"all {one} {two}\"";
    assert_has(&told("inches", APART, "", steps), "all no yes");
}

#[test]
fn a_unit_that_has_gone_is_measured_from_where_it_was() {
    let steps = "remove foe as \"destroyed\"\nnear = count(each unit called other within 4 of foe)\n\
        say it: \"at {foe.place}, near {near}, off {distance(unit, foe)}, there {foe.on_table}\"\nunit moves to foe.place";
    for ground in ["inches", "squares", "hexes"] {
        let told = told(ground, [[4, 1], [4, 9], [4, 13]], "", steps);
        assert_has(&told, "at (4, 9), near 1, off 8");
        assert_has(&told, "there no");
        assert_has(&told, "from (4, 1) to (4, 9)");
    }
}

/// One unit a side on hexes, under more `parts`. Red's stands in both woods and a road.
fn on_a_wooded_road(parts: &str) -> TestDir {
    let dir = TestDir::with_study(
        "system = 'own.rules'\n[scenario]\ntable = { width = 9, depth = 9 }\n\
         terrain = [{ name = 'R', kind = 'road', x = 5, y = 5 }, { name = 'W', kind = 'woods', x = 5, y = 5 }]\n\
         units = [{ side = 'red', name = 'A', x = 5, y = 5 }, { side = 'blue', name = 'B', x = 9, y = 9, arrives = 2 }]",
    );
    let head = "rulebook 1\nsystem \"own\"\nground hexes\nsides red, blue\nturns 2\ntroops:\n  troop\n  foot\nturn: play go\n";
    dir.write("own.rules", format!("{head}{parts}"));
    dir
}

#[test]
fn where_kinds_of_terrain_overlap_a_switch_holds_if_either_says_so() {
    let dir = on_a_wooded_road(
        "terrain:\n  kind | paved | shift\n  woods | no | 2\n  road | yes | 1\n\
         phase go:\n  for each unit: say it: \"{unit} paved {unit.place.paved}, shift {unit.place.shift}\"",
    );
    assert_has(&dir.ok(&["replay", "study.toml", "--battle=1"]), "A paved yes, shift 2");
}

#[test]
fn a_unit_that_has_yet_to_arrive_is_nowhere() {
    let dir =
        on_a_wooded_road("phase go:\n  for each listed unit: say it: \"{unit} is {unit.place}\"");
    assert_has(&dir.ok(&["replay", "study.toml", "--battle=1"]), "B is nowhere on the table");
}

#[test]
fn a_table_that_reads_what_changes_in_a_battle_is_told_why_it_cannot() {
    for (cell, cure) in [
        ("unit.tired", "a table cannot read an entry"),
        ("unit.slow", "even through a fact"),
        ("unit.on_table", "a table can use only parameters and columns"),
    ] {
        let dir = on_a_wooded_road(&format!(
            "markers: tired = no\nfacts: slow = unit.tired\nterrain:\n  kind | movement\n  woods | 0 if {cell} else 1\n\
             phase go:\n  for each unit: set unit.tired to yes"
        ));
        dir.refused(&["check", "study.toml"], &["own.rules:1", cure]);
    }
}

#[test]
fn a_slip_gets_the_cure_that_was_meant() {
    let dir = TestDir::new();
    for (step, cure) in [
        ("if unit.hits = 0: stop", "write `is`"),
        ("unit.hits = 1", "set unit.hits to"),
        ("unit moves 3 towards unit", "advances 3 towards"),
        (
            "unit may shoot:\n      needs target.hits > 0\n      target within 3\n      stop",
            "not in `needs`",
        ),
        ("hits = 3 d6 needing unit.hits - 1 or more", "(armour - 1)"),
        ("hits = total(each unit: unit.hits)", "`sum`, `least`, `most`"),
    ] {
        dir.write("slip.rules", format!(
            "rulebook 1\nsystem \"slip\"\nground inches\ntroops:\n  troop | size\n  foot | 1\nsheet: hits = 0\nturn: play go\nphase go:\n  for each unit:\n    {step}"
        ));
        dir.refused(&["check", "slip.rules"], &["slip.rules:1", cure]);
    }
}

#[test]
fn a_parameter_that_no_rule_reads_gets_a_warning() {
    let dir = TestDir::with_study("base = 'fifteen-hits'\nsystem = 'copy.rules'");
    dir.write("copy.rules", dir.ok(&["rulebook", "fifteen-hits"]) + "stated forgotten = 6");
    let warnings = dir.attempt(&["check", "study.toml"]).err;
    assert!(
        warnings.contains("no rule reads `forgotten`") && warnings.matches("warning").count() == 1,
        "{warnings}"
    );
}

#[test]
fn a_test_with_a_loop_in_it_leaves_the_later_options_as_they_were() {
    let steps = "unit must choose it:\n  option stay:\n    \
                 target where count(each unit called other where distance(other, target) + distance(other, unit) x 2 < 0) > 0\n    stop\n  \
                 option fire:\n    needs distance(unit, foe) > 1\n    target within distance(unit, foe) + 1\n    say it: \"fires at {target}\"";
    assert_has(&told("inches", APART, "", steps), "fires at B");
}

#[test]
fn a_straight_move_goes_as_far_along_a_road_at_any_angle() {
    let road = "{ name = 'Road', kind = 'road', x = 1, y = 1, width = 20, depth = 20 }";
    let steps = "unit must choose orders:\n  option move:\n    \
        route straight within 1.4, where to_edge(place, 270) is 4 and to_edge(place, 180) is 2\n    unit moves to place";
    assert_has(&told("squares", APART, road, steps), "A moves from (4, 1) to (5, 3)");
}

#[test]
fn a_score_below_nothing_keeps_the_lead() {
    let steps = "take 5 from red.score\ntake 9 from blue.score";
    assert_has(&told("inches", APART, "", steps), "red 0, blue 3");
}
