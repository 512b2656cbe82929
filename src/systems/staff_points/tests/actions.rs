use super::*;

/// The 99th, so many inches north of the 311th, with ten staff points.
fn apart(inches: f64, changes: &str) -> Tabletop {
    Tabletop::new(&format!(
        "rules.supply.opening = 10\nscenario.units.99th.y = {:.2}\n{changes}",
        19.0 + inches
    ))
}

fn spent(table: &Tabletop) -> i64 {
    10 - table.state.purses[0]
}

#[test]
fn worked_example_contact_from_twelve_inches_costs_two() {
    let mut table = apart(12.0, "");
    let done = command!(table, [], |orders| [
        orders.charge(GREY),
        orders.march(at(24, 0)),
        orders.charge(GREY)
    ]);
    assert_eq!(
        (done, spent(&table), table.state.field.contacts.len()),
        ([false, true, true], 2, 1)
    );
}

#[test]
fn worked_example_rapid_fire_and_a_charge_from_eight_inches_cost_four() {
    let mut table = apart(8.0, "");
    assert!(command!(table, [d100(1)], |orders| orders.fire(GREY, true) && orders.charge(GREY)));
    assert_eq!(spent(&table), 4);
    assert!(!command!(apart(8.01, ""), [], |orders| orders.charge(GREY)));
}

#[test]
fn worked_example_a_cavalry_double_move_of_24_inches_costs_one_or_its_own_price() {
    for (changes, price, item) in
        [("", 1, "extra_move"), ("rules.costs.cavalry_extra_move = 2", 2, "cavalry_extra_move")]
    {
        let mut table = apart(10.0, &format!("scenario.units.99th.arm = 'cavalry'\n{changes}"));
        assert!(command!(table, [], |orders| orders.march(at(48, 29)) && orders.march(at(48, 29))));
        assert_eq!(
            (table.place(BLUE), spent(&table), &table.events("purchase")[0]["item"]),
            (at(48, 29), price, &item.into())
        );
    }
}

#[test]
fn one_action_is_free_one_more_can_be_bought_and_a_charge_besides() {
    let mut table = apart(8.0, "");
    let done = command!(table, [d100(1), d100(1)], |orders| {
        [
            orders.fire(GREY, false),
            orders.fire(GREY, true),
            orders.fire(GREY, false),
            orders.march(at(0, 0)),
            orders.charge(GREY),
        ]
    });
    assert_eq!((done, spent(&table)), ([true, true, false, false, true], 1 + 2 + 2));
}

#[test]
fn an_order_that_cannot_be_paid_for_in_full_costs_nothing() {
    let mut table = apart(8.0, "");
    table.state.purses[0] = 2;
    let done =
        command!(table, [d100(1)], |orders| [orders.fire(GREY, false), orders.fire(GREY, true)]);
    assert_eq!((done, table.state.purses[0]), ([true, false], 2));
}

#[test]
fn with_no_free_action_every_move_and_volley_is_bought() {
    let mut table = apart(10.0, "rules.free_actions = 0\nrules.extra_actions = 2");
    assert!(
        command!(table, [d100(1)], |orders| orders.fire(GREY, false) && orders.march(at(0, 29)))
    );
    assert_eq!(spent(&table), 2);
}

#[test]
fn a_move_alone_never_makes_contact() {
    let mut table = apart(6.0, "");
    assert!(command!(table, [], |orders| orders.march(at(24, 0))));
    assert_eq!(
        (table.place(BLUE), table.state.field.contacts.len()),
        (Point { x: 2400, y: 2202 }, 0)
    );
}

#[test]
fn an_aim_taken_before_a_move_does_not_hold_after_it() {
    let done = command!(apart(15.0, ""), [], |orders| [
        orders.takes_aim(GREY),
        orders.march(at(24, 40)),
        orders.fire(GREY, false)
    ]);
    assert_eq!(done, [true, true, false]);
}

#[test]
fn woods_halve_a_move_and_a_charge() {
    let woods = "scenario.terrain = [{ name = 'w', kind = 'woods', x = 0, y = 10, width = 48, depth = 30 }]";
    let mut table = apart(10.0, woods);
    let done = command!(table, [], |orders| [orders.march(at(24, 0)), orders.charge(GREY)]);
    assert_eq!((done, table.place(BLUE)), ([true, false], at(24, 25)));
}

#[test]
fn a_limbered_gun_is_fast_and_cannot_fire_and_changing_takes_a_move() {
    let mut table = apart(10.0, "rules.free_actions = 3\nscenario.units.99th.arm = 'artillery'");
    let done = command!(table, [], |orders| {
        [
            orders.march(at(0, 29)),
            orders.limber(),
            orders.fire(GREY, false),
            orders.march(at(0, 29)),
            orders.limber(),
        ]
    });
    assert_eq!(
        (done, table.place(BLUE), spent(&table)),
        ([true, true, false, true, true], at(24 - 4 - 12, 29), 1)
    );
}

#[test]
fn only_guns_limber_and_they_do_not_charge() {
    assert!(!command!(apart(4.0, ""), [], |orders| orders.limber()));
    assert!(!command!(apart(4.0, "scenario.units.99th.arm = 'artillery'"), [], |orders| orders
        .charge(GREY)));
}

#[test]
fn a_unit_told_to_wait_may_fire_but_not_move() {
    let mut table = apart(8.0, "scenario.units.99th.wait_until = 2");
    assert_eq!(
        command!(table, [d100(1)], |orders| [
            orders.march(at(0, 0)),
            orders.charge(GREY),
            orders.fire(GREY, false)
        ]),
        [false, false, true]
    );
    table.state.field.turn = 2;
    assert!(command!(table, [], |orders| orders.march(at(0, 0))));
}

#[test]
fn a_unit_that_leaves_by_its_own_edge_gives_away_nothing() {
    assert!(!command!(apart(20.0, ""), [], |orders| orders.withdraw()));
    assert!(
        !command!(apart(21.0, "rules.table.may_withdraw = false"), [], |orders| orders.withdraw())
    );
    let mut table = apart(21.0, "");
    assert!(command!(table, [], |orders| orders.withdraw() && orders.is_done()));
    assert_eq!((table.is_on_table(BLUE), table.state.field.scored), (false, [0, 0]));
}

#[test]
fn in_contact_nobody_moves_or_tests_and_only_the_charged_unit_fires() {
    let rows = [
        ('u', 24.0, 27.0, ""),
        ('u', 30.0, 27.0, ""),
        ('c', 24.0, 19.0, ""),
        ('c', 30.0, 19.0, ""),
    ];
    let mut table = Tabletop::new(&(units(&rows) + "rules.supply.opening = 2"));
    assert!(command!(table, [], |orders| orders.charge(2)));

    let can_fire = |side, unit, target| table.view(side).can_fire_at(unit, target);
    assert_eq!([can_fire(CONFEDERATE, 2, 0), can_fire(UNION, 1, 3)], [true; 2]);
    assert_eq!(
        [
            can_fire(CONFEDERATE, 2, 1),
            can_fire(CONFEDERATE, 3, 0),
            can_fire(UNION, 1, 2),
            can_fire(UNION, 0, 2)
        ],
        [false; 4]
    );
    assert!(!table.view(UNION).may_move(0) && !table.view(CONFEDERATE).may_move(2));

    table.mark(2, 50, 3);
    table.play([], |battle| battle.test_morale(CONFEDERATE, &mut PASSIVE.clone()));
    assert!(table.events("test").is_empty());
}
