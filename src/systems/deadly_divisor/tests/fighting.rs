//! Fire, morale and melee.

use super::super::blow::Blow;
use super::*;

const IN_RANGE: [(char, i32, i32, &str); 2] = [('b', 10, 10, ""), ('a', 14, 10, "")];

#[test]
fn the_percentages_are_those_of_the_article() {
    let table = Tabletop::new(
        &[
            ('b', 5, 5, ""),
            ('b', 5, 15, "arm = 'artillery'"),
            ('a', 20, 5, ""),
            ('a', 20, 15, "men = 4"),
        ],
        "",
    );
    let percentages = |unit: UnitId| {
        [&table.game.units[unit].volleys, &table.game.units[unit].blows].map(|blow| match blow[0] {
            Blow::Impact { percentage, .. } => percentage,
            Blow::Handful { .. } => 0,
        })
    };
    assert_eq!([0, 1, 2, 3].map(percentages), [[90, 50], [90, 30], [50, 90], [40, 70]]);
}

#[test]
fn at_50_a_17_or_a_24_gives_3_boxes_a_25_or_a_50_gives_1_and_a_percentage_over_100_is_halved_as_it_stands()
 {
    let boxes = |percentage, roll| {
        Blow::Impact { percentage, boxes: [3, 1] }.strike(&mut Scripted::new([d100(roll)])).1
    };
    assert_eq!([17, 24, 25, 50, 51].map(|roll| boxes(50, roll)), [3, 3, 1, 1, 0]);
    assert_eq!([64, 65, 100].map(|roll| boxes(130, roll)), [3, 1, 1]);
}

#[test]
fn a_side_that_keeps_a_move_back_fires_alone_and_otherwise_both_fire_before_anyone_tests() {
    let mut table = Tabletop::new(&IN_RANGE, "");
    table.draw(5, [d100(44), d100(74)]);
    assert_eq!([table.boxes(0), table.boxes(1), table.column(1)], [0, 3, 14]);

    for changes in [
        "presets = ['no-reserve']",
        "players = { british = 'stand/never-keep', american = 'stand' }",
    ] {
        let mut table = Tabletop::new(&IN_RANGE, changes);
        table.draw(5, [d100(44), d100(25), d100(75), lose_one_of(4), d100(83)]);
        assert_eq!(
            ([table.boxes(0), table.column(0), table.column(1)], table.cards()),
            ([1, 10, 19], [5, 4])
        );
    }
}

#[test]
fn muskets_reach_4_squares_the_gun_20_and_neither_across_a_wood() {
    let mut map = vec![".".repeat(30); 20];
    map.iter_mut().for_each(|row| row.replace_range(11..12, "w"));
    let bears = |from, arm: &str, at, changes: &str| {
        let table =
            Tabletop::new(&[('b', from, 10, arm), ('b', 1, 3, ""), ('a', at, 10, "")], changes);
        super::super::view::View::new(&table.game, &table.state, BRITISH).targets(0).count() == 1
    };
    let (gun, wood) = ("arm = 'artillery'", &format!("scenario.map = {map:?}"));
    assert_eq!(
        [
            bears(10, "", 14, ""),
            bears(10, "", 15, ""),
            bears(5, gun, 25, ""),
            bears(5, gun, 26, "")
        ],
        [true, false, true, false]
    );
    assert_eq!(
        [
            bears(10, "", 14, wood),
            bears(12, "", 14, wood),
            bears(5, gun, 12, wood),
            bears(5, gun, 13, wood)
        ],
        [false, true, true, false]
    );
}

#[test]
fn a_british_unit_with_12_boxes_tests_at_61_and_is_removed_if_it_fails() {
    for (boxes, roll, is_there, cards) in
        [(11, 61, true, 5), (11, 62, false, 4), (8, 68, true, 4), (9, 66, false, 4)]
    {
        let mut table = Tabletop::new(&IN_RANGE, "");
        table.state.sheets[0].boxes = boxes;
        let dice = [d100(50), d100(roll)].into_iter().chain((cards < 5).then(|| lose_one_of(4)));
        table.play(dice, |battle, players| battle.fire(&[AMERICAN], players));
        assert_eq!(
            (table.state.is_on_map(0), table.cards()[0]),
            (is_there, cards),
            "{boxes}, {roll}"
        );
    }
}

#[test]
fn a_lost_melee_removes_only_a_unit_that_entered_it_with_10_boxes() {
    for (loser, boxes, is_there) in [(0, 9, true), (0, 10, false), (1, 9, true), (1, 10, false)] {
        let mut table = Tabletop::new(&[('b', 13, 10, ""), ('a', 14, 10, "")], "");
        table.state.sheets[loser].boxes = boxes;
        let [attack, defence] = if loser == 0 { [1, 10] } else { [10, 1] };
        let dice = [d100(1), d100(1), d10(attack), d10(defence), lose_one_of(4)];
        table.play(dice, |battle, players| battle.fight_melees(BRITISH, &mut players[BRITISH]));
        assert_eq!((table.boxes(loser), table.state.is_on_map(loser)), (boxes + 3, is_there));
    }
}

#[test]
fn a_unit_that_two_volleys_hit_tests_once_unless_switched() {
    for (changes, tests) in [("", 1), ("rules.morale.once_a_phase = false", 2)] {
        let mut table =
            Tabletop::new(&[('b', 10, 7, ""), ('b', 10, 13, ""), ('a', 14, 10, "")], changes);
        table.play(
            [d100(90), d100(90)].into_iter().chain(vec![d100(76); tests]),
            |battle, players| battle.fire(&[BRITISH], players),
        );
        assert_eq!(table.log.events("test").len(), tests);
    }
}

#[test]
fn at_cervex_five_men_who_scored_3_multiply_by_8_against_4_and_the_loser_falls_back_5() {
    let mut table = Tabletop::new(&[('b', 13, 10, ""), ('a', 14, 10, "men = 4")], "");
    // The first throw is a tie, and only the d10s are rolled again.
    let dice = [d100(24), d100(71), d10(3), d10(6), d10(4), d10(7), lose_one_of(4)];
    table.play(dice, |battle, players| battle.fight_melees(BRITISH, &mut players[BRITISH]));
    assert_eq!(table.log.events("throw")[1]["strengths"], serde_json::json!([8, 4]));
    assert_eq!(
        ([table.boxes(1), table.column(0), table.column(1)], table.cards()),
        ([3, 13, 19], [5, 4])
    );
}

#[test]
fn a_fall_back_stops_at_the_edge_and_steps_aside_from_a_friend() {
    let after = |rows: &[(char, i32, i32, &str)]| {
        let mut table = Tabletop::new(rows, "");
        table
            .play([], |battle, _| battle.room_behind(battle.token(1), battle.state.places[1], 5))
            .unwrap()
            .min
    };
    assert_eq!(after(&[('b', 5, 5, ""), ('a', 28, 10, "")]), Square { x: 29, y: 7 });
    assert_eq!(
        after(&[('b', 5, 5, ""), ('a', 20, 10, ""), ('a', 25, 13, "")]),
        Square { x: 24, y: 5 }
    );
}

#[test]
fn a_handful_is_a_die_for_every_two_men_totalled_and_divided() {
    let mut map = vec![".".repeat(30); 20];
    map[10].replace_range(13..14, "h");
    let boxes = |changes: &str, dice: [Step; 3]| {
        let mut table = Tabletop::new(&IN_RANGE, changes);
        table.play(dice.into_iter().chain([d100(1)]), |battle, players| {
            battle.fire(&[BRITISH], players)
        });
        table.boxes(1)
    };
    assert_eq!(
        [[6, 5, 1], [6, 4, 1]].map(|rolls| boxes("presets = ['age-of-reason']", rolls.map(d6))),
        [2, 1]
    );
    let (variable, rolls) = ("presets = ['variable-divisor']", || [9, 9, 1].map(d10));
    assert_eq!(
        [boxes(variable, rolls()), boxes(&format!("{variable}\nscenario.map = {map:?}"), rolls())],
        [2, 1]
    );
}
