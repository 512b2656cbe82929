//! Purchases that a player wants and cannot pay for.

use super::*;
use crate::engine::Session;

fn wanted(table: &Tabletop) -> Vec<&str> {
    table.events("unaffordable").iter().map(|event| event["item"].as_str().unwrap()).collect()
}

#[test]
fn only_a_unit_s_first_refused_order_on_a_card_is_counted() {
    let mut table = Tabletop::new("");
    let done = command!(table, [d100(1)], |orders| [
        orders.fire(GREY, false),
        orders.fire(GREY, false),
        orders.march(at(24, 40))
    ]);
    assert_eq!((done, wanted(&table)), ([true, false, false], vec!["extra_fire"]));
}

#[test]
fn an_order_that_the_rules_forbid_is_no_want() {
    let mut table = Tabletop::new("");
    assert!(!command!(table, [], |orders| orders.charge(GREY)));
    assert!(wanted(&table).is_empty());
}

#[test]
fn mending_is_wanted_only_if_the_player_asks_and_the_purse_has_run_dry() {
    let eager = Puppet { buy_offs: 1, boosts: 1, ..PASSIVE };
    for (mut player, purse, hand, expected) in [
        (eager, 0, &[1, 1, 1][..], &["pip_buyoff", "morale_boost"][..]),
        (eager, 9, &[1], &[]),
        (PASSIVE, 0, &[1, 1, 1], &[]),
    ] {
        let mut table = Tabletop::new("");
        table.mark(BLUE, 70, 3);
        table.state.purses[0] = purse;
        table.play([cards(hand), d100(1)], |battle| battle.test_morale(UNION, &mut player));
        assert_eq!(wanted(&table), expected);
        assert_eq!(table.state.purses[0], (purse - 2).max(0));
    }
}

#[test]
fn asking_changes_no_battle() {
    let rows = [
        ('u', 20.0, 40.0, ""),
        ('u', 30.0, 40.0, "arm = 'cavalry'"),
        ('c', 20.0, 10.0, ""),
        ('c', 30.0, 10.0, "arm = 'artillery'"),
    ];
    for more in [
        "",
        "rules.free_actions = 0\nrules.morale.needs_rally = true",
        "players.union.tactics = 'random'",
    ] {
        let game = game(&format!("{}{more}", units(&rows)));
        let (mut session, mut log) = (Session::new(&game), Recorder::default());
        for battle in 1..=60 {
            assert_eq!(
                session.play(1, battle, &mut log),
                session.play(1, battle, &mut ()),
                "{more}"
            );
        }
        assert!(log.log.iter().any(|entry| entry.data["event"] == "unaffordable"));
    }
}
