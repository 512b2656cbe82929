use super::*;

/// So many units a side, in two lines 24 inches apart, each with a brigadier of its own.
fn lines(count: usize, more: &str) -> Tabletop {
    let names: Vec<_> = (0..count).map(|file| format!("brigade = 'b{file}'")).collect();
    let line = |side, y| {
        names
            .iter()
            .enumerate()
            .map(move |(file, name)| (side, 4.0 + 4.0 * file as f64, y, name.as_str()))
    };
    let mut table =
        Tabletop::new(&(units(&line('u', 36.0).chain(line('c', 12.0)).collect::<Vec<_>>()) + more));
    table.state.factors[0..2 * count].fill(9);
    table
}

#[test]
fn of_ten_units_a_78_makes_four_test_and_the_enemy_picks_them() {
    let tested = |units, roll, count| {
        let mut table = lines(units, "");
        table.play([d100(roll)].into_iter().chain(vec![d100(1); count]), |battle| {
            battle.morale_card(&[UNION], &mut [PASSIVE; 2])
        });
        table
            .log
            .events("test")
            .iter()
            .map(|test| test["unit"].as_str().unwrap().replace("union/unit ", ""))
            .collect::<String>()
    };
    assert_eq!(
        [tested(10, 78, 4), tested(10, 66, 3), tested(10, 33, 2), tested(6, 33, 2)],
        ["6789", "789", "89", "45"]
    );
}

#[test]
fn the_level_is_cf_times_bf_less_inches_and_a_failure_falls_back_with_half_a_roll() {
    let after = |dice: &[Step]| {
        let mut table = Tabletop::new("");
        table.wound(BLUE, 6, PASSIVE);
        (table.state.factors[0], table.state.leaders[0].place) = (9, at(27, 33));
        table.play(dice.to_vec(), |battle| {
            battle.test(&battle.game.scenario.units[BLUE], &mut PASSIVE.clone())
        });
        (table.circles(BLUE), table.place(BLUE))
    };
    assert_eq!(after(&[d100(8 * 9 - 5)]), (12, at(24, 29)));
    assert_eq!(after(&[d100(8 * 9 - 4), d100(67)]), (9, at(24, 41)));
}

#[test]
fn a_failure_lets_an_enemy_brigade_advance_six_inches_through_anything_but_not_retire() {
    let after = |roll, goal| {
        let mut table = lines(
            1,
            "scenario.terrain = [{ name = 'w', kind = 'woods', x = 0, y = 10, width = 9, depth = 12 }]",
        );
        let enemy = Puppet { free_move: Some(Manoeuvre::March(goal, Length::ZERO)), ..PASSIVE };
        table.play([d100(1), d100(91), d100(1), d100(roll)], |battle| {
            battle.morale_card(&[UNION], &mut [PASSIVE, enemy])
        });
        table.place(GREY)
    };
    assert_eq!(
        [after(90, at(4, 40)), after(91, at(4, 40)), after(90, at(4, 0))],
        [at(4, 18), at(4, 12), at(4, 12)]
    );
}

/// The article's example, in which A fails once and B three times.
#[test]
fn when_both_test_only_the_net_failures_count() {
    let advancing = |more| {
        let mut table = lines(10, more);
        let (pass, fail) = (vec![d100(1)], vec![d100(100), d100(1)]);
        let dice = [
            &[d100(50), d100(50)][..],
            &fail,
            &pass,
            &pass,
            &fail,
            &fail,
            &fail,
            &[d100(1), d100(1)],
        ]
        .concat();
        table.play(dice, |battle| battle.morale_card(&[UNION, CONFEDERATE], &mut [PASSIVE; 2]));
        table
            .log
            .events("advance")
            .iter()
            .map(|advance| advance["brigade"].as_str().unwrap().to_owned())
            .collect::<Vec<_>>()
    };
    assert_eq!(advancing(""), ["union/b0"; 2]);
    assert_eq!(advancing("rules.morale.advancing = 'more'"), ["confederate/b0"; 2]);
    assert_eq!(advancing("rules.morale.advances_again = false"), ["union/b0", "union/b1"]);
}
