use super::*;

/// Three regiments and a battery, which can all fire at unit 4.
fn brigade(more: &str) -> Tabletop {
    let rows = [
        ('u', 18.0, 40.0, ""),
        ('u', 22.0, 40.0, ""),
        ('u', 26.0, 40.0, ""),
        ('u', 30.0, 40.0, "arm = 'artillery'"),
        ('c', 24.0, 27.0, ""),
    ];
    Tabletop::new(&(units(&rows) + more))
}

fn east(unit: UnitId) -> Manoeuvre {
    Manoeuvre::March(at(19 + 4 * unit as i32, 36), Length::ZERO)
}

#[test]
fn one_to_five_moves_six_to_ten_fires_and_a_unit_takes_one_of_each_at_most() {
    let moves = brigade("").assign(UNION, [5, 1, 6].map(d10), |orders| {
        [0, 0, 1, 2].map(|unit| orders.manoeuvre(unit, east(unit)))
    });
    assert_eq!(moves, [true, false, true, false]);
    let dice = [6, 10, 5].map(d10).into_iter().chain([d100(99), d100(99)]);
    let done = brigade("").assign(UNION, dice, |orders| {
        [
            orders.manoeuvre(0, east(0)),
            orders.fire(0, 4),
            orders.fire(0, 4),
            orders.fire(1, 4),
            orders.fire(3, 4),
        ]
    });
    assert_eq!(done, [true, true, false, true, false]);
}

#[test]
fn a_unit_that_has_fired_cannot_move_and_no_order_reaches_an_enemy() {
    let dice = [1, 1, 6].map(d10).into_iter().chain([d100(99)]);
    let done = brigade("").assign(UNION, dice, |orders| {
        [
            orders.fire(0, 1),
            orders.fire(0, 4),
            orders.manoeuvre(0, east(0)),
            orders.manoeuvre(4, SOUTH),
        ]
    });
    assert_eq!(done, [false, true, false, false]);
}

#[test]
fn a_die_moves_infantry_ten_inches_and_cavalry_twenty() {
    let moved = |keys: &str| {
        let mut table = Tabletop::new(&units(&[('u', 24.0, 46.0, keys), ('c', 24.0, 2.0, "")]));
        table.assign(UNION, [1, 1, 1].map(d10), |orders| orders.manoeuvre(BLUE, SOUTH));
        46 - table.place(BLUE).y / 100
    };
    assert_eq!(["", "arm = 'cavalry'"].map(moved), [10, 20]);
}

#[test]
fn the_side_that_replies_can_only_fire_and_its_other_dice_are_wasted() {
    let mut table = Tabletop::new("");
    let dice = [1, 2, 6].map(d10).into_iter().chain([d100(99)]);
    assert_eq!(
        table.assign(CONFEDERATE, dice, |orders| [
            orders.manoeuvre(GREY, SOUTH),
            orders.fire(GREY, BLUE)
        ]),
        [false, true]
    );
    table.play([d100(1)], |battle| battle.assign_dice(CONFEDERATE, &mut [Puppet(0); 2]));
    assert_eq!(table.log.events("wasted")[0]["points"], 2);
}

#[test]
fn looser_dice_are_one_for_each_unit_and_one_more() {
    let mut table = brigade("rules.dice = { each_brigade = 1, each_unit = 1 }");
    table.assign(UNION, [1, 2, 3, 8, 9].map(d10), |_| ());
    assert_eq!((table.state.trays[0].moves, table.state.trays[0].fires), (3, 2));
}

#[test]
fn with_fishers_pips_a_four_buys_a_move_or_two_volleys_and_only_a_six_a_charge() {
    let pips = "rules.activation = 'pips'\n";
    let dice = [4, 4, 3, 1].map(d6).into_iter().chain([(); 3].map(|()| d100(99)));
    let done = brigade(pips).assign(UNION, dice, |orders| {
        let moves = [0, 2].map(|unit| orders.manoeuvre(unit, east(unit)));
        (moves, [0, 1, 1, 1, 2, 2, 3].map(|unit| orders.fire(unit, 4)))
    });
    assert_eq!(done, ([true, false], [false, true, true, false, true, false, false]));
    let charges = |roll| {
        Tabletop::new(pips)
            .assign(UNION, [d6(roll)], |orders| orders.manoeuvre(BLUE, Manoeuvre::Charge(GREY)))
    };
    assert_eq!([5, 6].map(charges), [false, true]);
}

#[test]
fn a_half_bound_goes_fire_tests_reply_tests_melee_markers() {
    let mut table = Tabletop::new("");
    let mut dice = vec![d10(6), d10(1), d10(1), d100(1), d100(80)];
    dice.extend([d10(6), d10(1), d10(1), d100(99), d100(80)]);
    dice.extend([d100(51), d100(50), d100(50)]);
    table.play(dice, |battle| {
        battle.roll_dice(UNION);
        assert_eq!(battle.step(&mut [Puppet(0); 2]), None);
    });
    assert_eq!([0, 1].map(|brigade| table.state.efficiency(brigade)), [40, 36]);
}
