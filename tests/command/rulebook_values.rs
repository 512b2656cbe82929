//! A value is that of the moment when a rule asks for it, however often it has been asked for before.

use super::rulebook_steps::{APART, assert_has, told};
use super::*;

fn said(steps: &str) -> String {
    told("inches", APART, "", steps)
}

#[test]
fn a_question_that_is_asked_again_sees_what_has_changed() {
    let moved =
        "before = distance(unit, foe)\nunit advances 2 towards foe\nafter = distance(unit, foe)";
    assert_has(&said(&format!("{moved}\nsay apart: \"{{before}} then {{after}}\"")), "8 then 6");
    let scored = "before = red.score + 1\nif before > 0: add 5 to red.score\nafter = red.score + 1";
    assert_has(&said(&format!("{scored}\nsay points: \"{{before}} then {{after}}\"")), "1 then 6");
    let counted = "n = 0\nis_small = n < 2\nrepeat 5 times while n < 2: add 1 to n";
    assert_has(&said(&format!("{counted}\nsay rounds: \"{{n}} rounds\"")), "2 rounds");
    let each =
        "n = red.score + 1\nfor each unit called other of blue: set red.score to red.score + 1";
    assert_has(&said(&format!("{each}\nsay points: \"{{red.score}} points\"")), "2 points");
}

#[test]
fn a_place_that_has_been_named_stays_where_it_was() {
    let moved = "was = unit.place\nunit advances 2 towards foe";
    assert_has(&said(&format!("{moved}\nsay gone: \"{{distance(was, unit)}} off\"")), "2 off");
    let put = "for each objective:\n  was = objective.place\n  put objective at beyond(was, 90, 3)";
    assert_has(&said(&format!("{put}\n  say gone: \"{{distance(was, objective)}} off\"")), "3 off");
}

#[test]
fn a_loop_takes_those_that_were_near_as_it_began() {
    let steps = "for each unit called other within 8 of unit: other falls back 1";
    assert_has(&said(steps), "B falls back");
}

#[test]
fn a_limit_reads_the_same_for_a_place_as_for_the_whole_move() {
    let dir = TestDir::with_study(
        "system = 'grit.rules'\n[scenario]\ntable = { width = 16, depth = 16 }\n\
         units = [{ side = 'red', name = 'R', count = 8 }, { side = 'blue', name = 'B', count = 8 }]",
    );
    // The test of a place is long enough to be tried on copies of the battle.
    let is_quiet = |near| {
        format!("count(each unit called other within {near} of place where other sees place) < 99")
    };
    dir.write(
        "grit.rules",
        format!(
            "rulebook 1\nsystem \"grit\"\nground squares\nsides red, blue\nturns 1\ntroops:\n  troop | pace\n  foot | 3\n\
             sheet:\n  nerve = 3\nturn:\n  for each side: play orders\n\
             rule grit(unit):\n  is_fresh = battle.turn < 2\n  answer unit.nerve\n\
             phase orders for side:\n  for each unit of side:\n    unit chooses orders:\n      option move:\n        \
             route straight within unit.pace, where {} and {}\n        unit moves to place\n\
             limits:\n  never move if grit(unit) < 0\n  never move where grit(unit) < 1\n  always move",
            is_quiet(2),
            is_quiet(3)
        ),
    );
    let replay = dir.ok(&["replay", "study.toml", "--battle=1"]);
    assert_eq!(replay.matches(" moves from ").count(), 16, "{replay}");
}
