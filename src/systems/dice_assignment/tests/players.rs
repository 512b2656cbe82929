//! `regular` really makes each of the game's decisions.

use super::*;
use crate::dice::Streams;
use crate::engine::{Game, Player};
use crate::systems::dice_assignment::state::Tray;

/// The units that move and fire, and their targets, when the Union has these dice.
fn given_out(table: &mut Tabletop, tray: Tray) -> [Vec<String>; 3] {
    let Tabletop { game, state, log } = table;
    let mut players = Side::BOTH.map(|side| game.new_player(side));
    players[UNION].prepare(crate::dice::Stream::from_seed(1));
    state.trays[0] = tray;
    Battle { game, state, dice: &mut Streams::for_battle(1, 1), observer: log }
        .assign_dice(UNION, &mut players);
    [("move", "unit"), ("volley", "unit"), ("volley", "target")].map(|(event, key)| {
        log.events(event)
            .iter()
            .map(|data| data[key].as_str().unwrap().rsplit(' ').next().unwrap().to_owned())
            .collect()
    })
}

#[test]
fn the_move_die_goes_to_the_unit_that_can_take_the_town_and_the_fire_die_to_one_in_range() {
    let rows =
        [('u', 4.0, 46.0, ""), ('u', 40.0, 36.0, ""), ('u', 14.0, 20.0, ""), ('c', 14.0, 6.0, "")];
    let mut table = Tabletop::new(
        &(units(&rows)
            + "scenario.objectives = [{ name = 'o', x = 40, y = 24, radius = 4, value = 25 }]"),
    );
    assert_eq!(given_out(&mut table, Tray { moves: 1, fires: 1 }), [["1"], ["2"], ["3"]]);
}

#[test]
fn fire_goes_to_the_brigade_that_has_lost_most_and_guns_first_gives_the_die_to_the_guns() {
    let rows = [
        ('u', 24.0, 29.0, ""),
        ('u', 2.0, 46.0, "arm = 'artillery'"),
        ('c', 20.0, 19.0, "brigade = 'a'"),
        ('c', 36.0, 22.0, "brigade = 'b'"),
    ];
    let volley = |policy: &str| {
        let mut table =
            Tabletop::new(&format!("{}players.union.spending = '{policy}'", units(&rows)));
        table.state.records[2].lost = 20;
        let [_, firers, targets] = given_out(&mut table, Tray { moves: 0, fires: 1 });
        [firers.concat(), targets.concat()]
    };
    assert_eq!(["balanced", "guns-first"].map(volley), [["0", "3"], ["1", "2"]]);
}

#[test]
fn balanced_keeps_the_reserve_for_a_unit_that_holds_a_town_late_in_the_battle() {
    let adds = |policy: &str, x: i32, turn| {
        let town = format!(
            "scenario.objectives = [{{ name = 'o', x = {x}, y = 29, radius = 4, value = 25 }}]"
        );
        let mut table = Tabletop::new(&format!("{town}\nplayers.union.spending = '{policy}'"));
        table.state.field.turn = turn;
        table.game.new_player(UNION).adds(table.view(UNION), BLUE, 80)
    };
    assert_eq!([adds("balanced", 24, 6), adds("balanced", 4, 1), adds("none", 24, 6)], [20, 0, 0]);
    assert_eq!(
        [adds("early-reserve", 4, 1), adds("late-reserve", 4, 4), adds("late-reserve", 4, 5)],
        [20, 0, 20]
    );
}
