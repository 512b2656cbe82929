//! `regular` really makes each of the game's decisions.

use super::*;

/// The units that the side moves on a draw of so many, and whether it fires alone.
fn moved(
    rows: &[(char, i32, i32, &str)],
    side: Side,
    moves: i32,
    policy: &str,
) -> (Tabletop, bool) {
    let mut table = Tabletop::new(
        rows,
        &format!(
            "players = {{ british = {{ spending = '{policy}', charge_bar = 0 }}, american = {{ spending = '{policy}', charge_bar = 0 }} }}"
        ),
    );
    (table.state.turn, table.state.active, table.state.stage) =
        (1, side, Stage::Moving(Draw { moves, pace: 4 }));
    let fires_alone = table.play([], |battle, players| battle.move_units(side, &mut players[side]));
    (table, fires_alone)
}

#[test]
fn regular_keeps_a_move_back_when_the_enemy_could_reply_and_not_when_it_could_not() {
    let army = |x| {
        [('b', x, 4, ""), ('b', x, 10, ""), ('b', x, 16, ""), ('a', 22, 7, ""), ('a', 22, 13, "")]
    };
    let keeps = |x, policy| moved(&army(x), BRITISH, 3, policy).1;
    assert_eq!(
        [
            keeps(14, "balanced"),
            keeps(2, "balanced"),
            keeps(14, "never-keep"),
            keeps(2, "always-keep")
        ],
        [true, false, false, true]
    );
}

#[test]
fn the_move_goes_to_the_unit_that_can_come_into_range() {
    let (table, _) =
        moved(&[('b', 5, 4, ""), ('b', 14, 10, ""), ('a', 22, 10, "")], BRITISH, 2, "always-keep");
    assert_eq!([table.column(0), table.column(1)], [5, 18]);
}

#[test]
fn regular_charges_when_the_divisors_favour_it_and_otherwise_stands_off_and_fires() {
    let rows = [('b', 10, 10, ""), ('a', 15, 10, "")];
    assert_eq!(
        [
            moved(&rows, BRITISH, 3, "balanced").0.column(0),
            moved(&rows, AMERICAN, 3, "balanced").0.column(1)
        ],
        [11, 11]
    );
}

#[test]
fn regular_spreads_its_fire_to_force_more_tests() {
    let rows = [('b', 10, 7, ""), ('b', 10, 13, ""), ('a', 14, 7, ""), ('a', 14, 13, "")];
    let mut table = Tabletop::new(&rows, "players = {}");
    table.play([d100(100), d100(100)], |battle, players| battle.fire(&[BRITISH], players));
    let volleys = table.log.events("volley");
    assert_ne!(volleys[0]["target"], volleys[1]["target"]);
}
