//! Tactics `stand`, whose play is exactly defined, and `random`, the floor that others are measured
//! from.

use crate::dice::{Roll, Stream};
use crate::open_table::tactics::random_move;
use crate::open_table::{Pace, UnitId};
use crate::systems::brigadier::actions::Orders;
use crate::systems::brigadier::fire::Shot;
use crate::systems::brigadier::view::View;

fn shots(view: View<'_>, unit: UnitId) -> impl Iterator<Item = Shot> {
    view.board().units(view.side.enemy()).filter_map(move |enemy| view.shot(unit, enemy))
}

/// Of enemies equally near, it fires at the first in the scenario's list.
#[inline(never)]
pub fn stand(orders: &mut impl Orders, unit: UnitId) {
    let (view, board) = (orders.view(), orders.view().board());
    if let Some(shot) = shots(view, unit)
        .min_by_key(|shot| board.place(unit).distance_squared(board.place(shot.target())))
    {
        orders.fire(shot, false);
    }
}

/// With each action it fires or manoeuvres, at even odds if it can do both.
#[inline(never)]
pub fn act_at_random(orders: &mut impl Orders, unit: UnitId, dice: &mut Stream) {
    while orders.actions() > 0 {
        let shot = if orders.may_fire() { dice.pick(shots(orders.view(), unit)) } else { None };
        let has_acted = match (shot, random_move(orders.view().board(), unit, Pace::Own, dice)) {
            (Some(shot), manoeuvre) if manoeuvre.is_none() || dice.roll(2) == 1 => {
                orders.fire(shot, orders.actions() > 1 && dice.roll(2) == 1)
            }
            (_, manoeuvre) => manoeuvre.is_some_and(|manoeuvre| orders.manoeuvre(manoeuvre)),
        };
        if !has_acted {
            return;
        }
    }
}
