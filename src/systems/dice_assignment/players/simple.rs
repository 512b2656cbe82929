//! Tactics `stand`, whose play is exactly defined, and `random`, the floor that others are measured
//! from.

use crate::dice::{Roll, Stream};
use crate::open_table::tactics::random_move;
use crate::open_table::{Pace, UnitId};
use crate::systems::dice_assignment::actions::Orders;
use crate::systems::dice_assignment::events::Use;
use crate::systems::dice_assignment::view::View;

/// None, if the unit has no die to fire with.
fn targets(view: View<'_>, unit: UnitId) -> impl Iterator<Item = UnitId> {
    let can_pay = view.price(unit, Use::Fire).is_some();
    view.board()
        .units(view.side.enemy())
        .filter(move |&enemy| can_pay && view.can_fire_at(unit, enemy))
}

/// The units take fire dice in the scenario's order. Of enemies equally near, each fires at the
/// first.
#[inline(never)]
pub fn stand(orders: &mut impl Orders, units: &[UnitId]) {
    for &unit in units {
        let nearest = |view: View<'_>| {
            targets(view, unit).min_by_key(|&enemy| {
                view.board().place(unit).distance_squared(view.board().place(enemy))
            })
        };
        while nearest(orders.view()).is_some_and(|target| orders.fire(unit, target)) {}
    }
}

/// Each die goes to any unit that can use it, for any use.
#[inline(never)]
pub fn assign_at_random(orders: &mut impl Orders, units: &[UnitId], dice: &mut Stream) {
    for _ in units {
        let view = orders.view();
        let Some(unit) =
            dice.pick(units.iter().copied().filter(|&unit| view.price(unit, Use::Move).is_some()))
        else {
            break;
        };
        if let Some(manoeuvre) = random_move(view.board(), unit, Pace::Own, dice) {
            orders.manoeuvre(unit, manoeuvre);
        }
    }
    loop {
        let view = orders.view();
        let volleys =
            units.iter().flat_map(|&unit| targets(view, unit).map(move |target| (unit, target)));
        if !dice.pick(volleys).is_some_and(|(unit, target)| orders.fire(unit, target)) {
            return;
        }
    }
}
