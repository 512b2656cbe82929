//! `regular` really makes each of the game's decisions.

use super::super::players::Commander;
use super::*;

const CARRIERS: &str = "scenario.sides = {}\n";

fn commanded(rows: &[Row], changes: &str, rolls: &[i32]) -> Tabletop {
    let mut table = Tabletop::new(rows, changes);
    table.state.stage = Stage::Moving;
    table.play(rolls, |battle, players| {
        battle.roll_for_ships(RED);
        battle.ship_phase(RED, &mut players[RED]);
    });
    table
}

#[test]
fn the_one_move_die_goes_to_the_destroyer_that_can_then_torpedo_the_carrier() {
    let table = commanded(
        &[
            ('r', "carrier", 1, 1),
            ('r', "cruiser", 1, 2),
            ('r', "destroyer", 4, 5),
            ('b', "carrier", 9, 5),
        ],
        CARRIERS,
        &[1, 6, 6, 6],
    );
    assert_eq!((table.place(2), table.hull(3)), ((8, 5), 17));
}

#[test]
fn a_torpedo_is_not_wasted_on_a_ship_that_guns_would_sink_and_one_policy_keeps_them_for_the_carrier()
 {
    let fired = |policy: &str, hull| {
        let mut table = Tabletop::new(
            &[
                ('r', "carrier", 1, 1),
                ('r', "destroyer", 6, 9),
                ('b', "carrier", 12, 1),
                ('b', "cruiser", 7, 9),
            ],
            &format!("{CARRIERS}players.red = '{policy}'"),
        );
        (table.state.stage, table.state.ships[3].hull) = (Stage::Moving, hull);
        table.play(&[6, 6, 6], |battle, players| {
            battle.roll_for_ships(RED);
            battle.ship_phase(RED, &mut players[RED]);
        });
        2 - table.state.ships[1].torpedoes
    };
    assert_eq!(
        [fired("balanced", 25), fired("balanced", 3), fired("save-torpedoes", 25)],
        [1, 0, 0]
    );
}

#[test]
fn screen_keeps_an_escort_by_the_carrier_and_no_screen_sends_it_on() {
    let column = |policy: &str| {
        let rows = [('r', "carrier", 1, 5), ('r', "destroyer", 2, 6), ('b', "carrier", 12, 5)];
        let table = commanded(
            &rows,
            &format!("{CARRIERS}players.red = {{ spending = '{policy}', launch = 0 }}"),
            &[1, 6, 6],
        );
        table.place(1).0
    };
    assert_eq!(["screen", "no-screen"].map(column), [2, 7]);
}

#[test]
fn flak_is_massed_if_stopping_one_squadron_saves_the_ship_and_spread_if_all_must_be_stopped() {
    let shares = |hull, hits| {
        let (mut table, mut shares) =
            (Tabletop::new(&[('r', "carrier", 1, 1), ('b', "carrier", 5, 5)], ""), [0; 3]);
        table.state.ships[1].hull = hull;
        table.play(&[], |battle, players| {
            players[BLUE].share_flak(battle.view(BLUE), 1, hits, &mut shares)
        });
        shares
    };
    assert_eq!(
        [shares(17, 8), shares(9, 8), shares(8, 8), shares(8, 30)],
        [[6, 2, 0], [4, 4, 0], [3, 3, 2], [6, 6, 6]]
    );
}

#[test]
fn aircraft_go_for_the_carrier_unless_it_is_screened() {
    let target = |x| {
        let rows = [
            ('r', "carrier", 1, 5),
            ('b', "carrier", 5, 5),
            ('b', "destroyer", 2, 9),
            ('b', "cruiser", x, 4),
            ('b', "cruiser", x, 5),
            ('b', "cruiser", x, 6),
            ('b', "cruiser", x - 2, 6),
            ('b', "cruiser", x - 2, 4),
        ];
        Tabletop::new(&rows, CARRIERS)
            .play(&[], |battle, players| players[RED].strike(battle.view(RED), 2))
    };
    assert_eq!([target(12), target(6)], [Some((1, 2)), Some((2, 2))]);
}
