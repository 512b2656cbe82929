//! Tactics `stand`, whose play is exactly defined, and `random`, the floor that others are measured
//! from.

use crate::dice::{Roll, Stream};
use crate::grid::UnitId;
use crate::systems::naval::actions::{Orders, Weapon, turns_from};
use crate::systems::naval::view::View;

/// None, if the ship has no die to fire with.
fn shots(view: View<'_>, ship: UnitId) -> impl Iterator<Item = (UnitId, Weapon)> {
    let enemies = view.as_enemy().ships().filter(move |_| view.may_fire(ship));
    let all =
        enemies.flat_map(|enemy| [Weapon::Torpedo, Weapon::Guns].map(|weapon| (enemy, weapon)));
    all.filter(move |&(enemy, weapon)| {
        view.shot(ship, view.status(ship).at, enemy, weapon).is_some()
    })
}

/// The ships take fire dice in the scenario's order. Each fires at the first of the nearest enemies,
/// with a torpedo if it can.
#[inline(never)]
pub fn stand(orders: &mut impl Orders) {
    for ship in orders.view().board().army(orders.view().side) {
        let view = orders.view();
        if let Some((enemy, weapon)) = shots(view, ship)
            .min_by_key(|&(enemy, _)| view.status(enemy).at.distance(view.status(ship).at))
        {
            orders.fire(ship, enemy, weapon);
        }
    }
}

/// Each die goes to any ship that can use it, for any use.
#[inline(never)]
pub fn assign_at_random(orders: &mut impl Orders, dice: &mut Stream) {
    for _ in orders.view().board().army(orders.view().side) {
        let view = orders.view();
        let Some(ship) = dice.pick(view.ships().filter(|&ship| view.move_dice(ship) > 0)) else {
            break;
        };
        let heading = view.status(ship).heading;
        match (dice.roll(3), dice.pick(view.runs(ship, heading))) {
            (2.., Some((areas, _))) => orders.steam(ship, areas),
            _ => orders.turn(ship, turns_from(heading)[dice.roll(2) as usize - 1]),
        };
    }
    loop {
        let view = orders.view();
        let all = view.ships().flat_map(|ship| shots(view, ship).map(move |shot| (ship, shot)));
        if !dice.pick(all).is_some_and(|(ship, (enemy, weapon))| orders.fire(ship, enemy, weapon)) {
            return;
        }
    }
}
