use super::*;

fn markers(changes: &str, roll: i32) -> [i32; 2] {
    let mut table = Tabletop::new(changes);
    table.play([d100(roll)], |battle| battle.volley(BLUE, GREY));
    table.markers(1)
}

#[test]
fn under_half_the_chance_is_two_big_up_to_it_one_of_each_and_above_it_a_little() {
    const RESULTS: [[i32; 2]; 4] = [[2, 0], [1, 1], [1, 1], [0, 1]];

    let cover =
        "scenario.terrain = [{ name = 'w', kind = 'woods', x = 20, y = 18, width = 8, depth = 2 }]";
    assert_eq!([24, 25, 50, 51].map(|roll| markers("", roll)), RESULTS);
    assert_eq!([19, 20, 40, 41].map(|roll| markers(cover, roll)), RESULTS);
    assert_eq!(
        [29, 30, 60, 61].map(|roll| markers("scenario.units.99th.arm = 'artillery'", roll)),
        RESULTS
    );
    assert_eq!(markers("scenario.units.99th = { arm = 'artillery', y = 29.01 }", 51), [0, 1]);
    assert_eq!([22, 23].map(|roll| markers("rules.fire.chance = 45", roll)), [[2, 0], [1, 1]]);
}

#[test]
fn muskets_reach_fifteen_inches_and_guns_forty() {
    let reaches = |keys, y| {
        Tabletop::new(&units(&[('u', 24.0, 46.0, keys), ('c', 24.0, y, "")]))
            .view(UNION)
            .can_fire_at(BLUE, GREY)
    };
    let gun = "arm = 'artillery'";
    assert_eq!(
        [reaches("", 31.0), reaches("", 30.99), reaches(gun, 6.0), reaches(gun, 5.99)],
        [true, false, true, false]
    );
}

/// As they did at the first playing.
#[test]
fn gunners_can_beat_off_cavalry_unless_it_has_the_bonus_that_it_was_then_given() {
    let after = |more: &str, rolls: &[i32]| {
        let mut table = Tabletop::new(&format!(
            "scenario.units = {{ 99th.arm = 'cavalry', 311th.arm = 'artillery' }}\n{more}"
        ));
        assert!(table.assign(UNION, [1, 1, 1].map(d10), |orders| {
            orders.manoeuvre(BLUE, Manoeuvre::Charge(GREY))
        }));
        table.play(rolls.iter().copied().map(d10), |battle| battle.fight_melees());
        (
            [0, 1].map(|brigade| table.markers(brigade)[0]),
            [BLUE, GREY].map(|unit| table.place(unit).y / 100),
        )
    };
    assert_eq!(after("", &[2, 5, 3, 8]), ([2, 0], [32, 19]));
    assert_eq!(after("rules.cavalry.bonus = 3", &[3, 8]), ([0, 2], [22, 9]));
}
