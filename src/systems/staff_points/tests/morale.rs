use super::*;

/// The 99th of the worked example: level 70 with two pips, and five staff points behind it.
fn the_99th(changes: &str) -> Tabletop {
    let mut table = Tabletop::new(&format!("rules.supply.opening = 5\n{changes}"));
    table.mark(BLUE, 70, 2);
    table
}

fn test(table: &mut Tabletop, mut player: Puppet, dice: impl IntoIterator<Item = Step>) {
    table.play(dice, |battle| battle.test_morale(UNION, &mut player));
}

#[test]
fn worked_example_buying_off_leaves_70_and_no_pips_but_does_not_excuse_the_test() {
    let mut table = the_99th("");
    test(&mut table, Puppet { buy_offs: 9, ..PASSIVE }, [d100(70)]);
    assert_eq!((table.level_and_pips(BLUE), table.state.purses[0]), ((70, 0), 4));
    test(&mut table, PASSIVE, []);
}

#[test]
fn worked_example_a_3_and_a_4_leave_63_and_two_more_cards_next_time() {
    let mut table = the_99th("");
    test(&mut table, PASSIVE, [cards(&[3, 4]), d100(63)]);
    assert_eq!(table.level_and_pips(BLUE), (63, 2));
    test(&mut table, PASSIVE, [cards(&[1, 1]), d100(61)]);
    assert_eq!(table.level_and_pips(BLUE), (61, 2));
}

#[test]
fn worked_example_sixteen_pips_cost_exactly_40() {
    let mut table = the_99th("");
    table.mark(BLUE, 80, 16);
    test(&mut table, PASSIVE, [d100(40)]);
    assert_eq!(table.level_and_pips(BLUE), (40, 16));
}

#[test]
fn a_seventeenth_pip_draws_from_a_new_deck() {
    for (changes, dice, level) in
        [("", vec![cards(&[4]), d100(1)], 36), ("rules.morale.new_deck = false", vec![d100(1)], 40)]
    {
        let mut table = the_99th(changes);
        table.mark(BLUE, 80, 17);
        test(&mut table, PASSIVE, dice);
        assert_eq!(table.level_and_pips(BLUE), (level, 17));
    }
}

#[test]
fn under_once_the_pips_are_gone_and_the_level_stays_down() {
    let mut table = the_99th("rules.morale.pips = 'once'");
    test(&mut table, PASSIVE, [cards(&[3, 4]), d100(63)]);
    assert_eq!(table.level_and_pips(BLUE), (63, 0));
}

#[test]
fn under_redraw_the_cards_count_once_but_boosts_and_failures_last() {
    let mut table = the_99th("rules.morale.pips = 'redraw'");
    test(&mut table, Puppet { boosts: 2, ..PASSIVE }, [cards(&[3, 4]), d100(73)]);
    assert_eq!(table.level_and_pips(BLUE), (80, 2));
    test(&mut table, PASSIVE, [cards(&[3, 4]), d100(74)]);
    assert_eq!(table.level_and_pips(BLUE), (75, 3));
}

#[test]
fn a_failure_adds_a_pip_but_no_hit_takes_five_and_falls_back_twelve() {
    let mut table = the_99th("");
    test(&mut table, PASSIVE, [cards(&[3, 4]), d100(64)]);
    assert_eq!(
        (table.level_and_pips(BLUE), table.state.troops[BLUE].hits, table.place(BLUE)),
        ((58, 3), 0, at(24, 41))
    );
}

#[test]
fn a_unit_routs_by_the_number_it_rolled_against_not_the_level_after_failing() {
    for (level, boosts, stays) in [(8, 0, true), (7, 0, false), (7, 1, true)] {
        let mut table = the_99th("");
        table.mark(BLUE, level, 2);
        test(&mut table, Puppet { boosts, ..PASSIVE }, [cards(&[3, 4]), d100(50)]);
        assert_eq!(
            (table.is_on_table(BLUE), table.state.field.scored[CONFEDERATE]),
            (stays, if stays { 0 } else { 10 })
        );
    }
}

#[test]
fn a_unit_below_the_rout_line_that_passes_stays() {
    let mut table = the_99th("rules.morale.rout_at = 65");
    test(&mut table, PASSIVE, [cards(&[3, 4]), d100(63)]);
    assert!(table.is_on_table(BLUE));
}

#[test]
fn an_odd_last_pip_costs_a_whole_buy_off_and_no_more_is_charged() {
    let mut table = the_99th("");
    table.mark(BLUE, 70, 3);
    test(&mut table, Puppet { buy_offs: 9, ..PASSIVE }, [d100(1)]);
    assert_eq!((table.level_and_pips(BLUE), table.state.purses[0]), ((70, 0), 3));
}

#[test]
fn a_switch_leaves_an_odd_pip_on_the_sheet() {
    let mut table = the_99th("rules.morale.odd_pips = false");
    table.mark(BLUE, 70, 3);
    test(&mut table, Puppet { buy_offs: 9, ..PASSIVE }, [cards(&[2]), d100(1)]);
    assert_eq!((table.level_and_pips(BLUE), table.state.purses[0]), ((68, 1), 4));
}

#[test]
fn woods_slow_a_fall_back_only_if_switched() {
    let woods = "scenario.terrain = [{ name = 'w', kind = 'woods', x = 0, y = 20, width = 48, depth = 28 }]";
    for (slow, y) in [(false, 41), (true, 35)] {
        let mut table = the_99th(&format!("{woods}\nrules.table.slow_fall_backs = {slow}"));
        test(&mut table, PASSIVE, [cards(&[3, 4]), d100(64)]);
        assert_eq!(table.place(BLUE), at(24, y));
    }
}

#[test]
fn boosts_have_no_ceiling_but_the_purse_or_a_cap() {
    for (changes, level, left) in [("", 123, 0), ("rules.morale.cap = 105", 105, 3)] {
        let mut table = the_99th(changes);
        table.mark(BLUE, 100, 2);
        test(&mut table, Puppet { boosts: 99, ..PASSIVE }, [cards(&[1, 1]), d100(100)]);
        assert_eq!((table.level_and_pips(BLUE), table.state.purses[0]), ((level, 2), left));
    }
}

#[test]
fn under_all_a_unit_with_no_pips_tests() {
    let mut table = Tabletop::new("rules.morale.tested = 'all'");
    test(&mut table, PASSIVE, [d100(81)]);
    assert_eq!(table.level_and_pips(BLUE), (75, 1));
}

#[test]
fn under_hit_only_a_new_hit_calls_for_a_test() {
    let mut table = the_99th("rules.morale.tested = 'hit'\nrules.morale.fall_back = 0");
    test(&mut table, PASSIVE, []);
    assert!(command!(table, CONFEDERATE, [d100(50)], |orders| orders.fire(BLUE, false)));
    test(&mut table, PASSIVE, [cards(&[1, 1, 1]), d100(99)]);
    test(&mut table, PASSIVE, []);
    assert_eq!(table.level_and_pips(BLUE), (62, 4));
}

#[test]
fn a_switch_lets_clearing_excuse_the_test() {
    let mut table = the_99th("rules.morale.clearing_excuses = true");
    test(&mut table, Puppet { buy_offs: 1, ..PASSIVE }, []);
    assert_eq!(table.events("excused").len(), 1);
}

#[test]
fn a_unit_cleared_after_resupply_still_takes_its_next_test_unless_switched() {
    for (changes, dice) in
        [("", vec![d100(1)]), ("rules.morale.cleared_still_tests = false", vec![])]
    {
        let mut table = the_99th(changes);
        let mender = Puppet { buy_offs: 1, boosts: 1, mends_after_resupply: true, ..PASSIVE };
        table.play([d100(1), d100(1)], |battle| battle.resupply(&mut [mender, PASSIVE]));
        assert_eq!(table.level_and_pips(BLUE), (75, 0));
        test(&mut table, PASSIVE, dice);
        test(&mut table, PASSIVE, []);
    }
}

#[test]
fn a_fall_back_stops_at_the_edge_and_the_next_loses_the_unit() {
    let places = |ruling: &str| {
        let mut table = the_99th(&format!("rules.table.lost_at_edge = '{ruling}'"));
        [(); 3].map(|()| {
            table.mark(BLUE, 70, 1);
            let dice = if table.is_on_table(BLUE) { vec![cards(&[1]), d100(100)] } else { vec![] };
            test(&mut table, PASSIVE, dice);
            table.is_on_table(BLUE).then(|| table.place(BLUE).y / 100)
        })
    };
    assert_eq!(places("second-time"), [Some(41), Some(48), None]);
    assert_eq!(places("first-time"), [Some(41), None, None]);
    assert_eq!(places("never"), [Some(41), Some(48), Some(48)]);
}

#[test]
fn in_the_first_playtest_a_unit_that_failed_stands_idle_until_rallied() {
    let mut table = the_99th("rules.morale = { needs_rally = true, fall_back = 0 }");
    test(&mut table, PASSIVE, [cards(&[3, 4]), d100(64)]);
    let done = command!(table, [d100(1)], |orders| {
        [
            orders.fire(GREY, false),
            orders.march(at(24, 40)),
            orders.rally(),
            orders.rally(),
            orders.fire(GREY, false),
        ]
    });
    assert_eq!((done, table.state.purses[0]), ([false, false, true, false, true], 4));
}
