//! Tactics `stand`: never moves or charges, and fires at the nearest enemy in range and sight.

use super::lore::Bounty;
use super::spending::Quartermaster;
use crate::open_table::UnitId;
use crate::systems::staff_points::actions::Orders;
use crate::systems::staff_points::view::View;

#[inline(never)]
pub fn command(orders: &mut impl Orders, quartermaster: &Quartermaster) {
    while let Some(unit) = quartermaster.next_unit(orders) {
        while nearest_target(orders.view(), unit)
            .is_some_and(|target| quartermaster.fire(orders, unit, target, Bounty::PLAIN))
        {}
    }
}

/// Of enemies equally near, the first in the scenario's list.
fn nearest_target(view: View<'_>, unit: UnitId) -> Option<UnitId> {
    let targets = view.enemies.clone().filter(|&enemy| view.can_fire_at_afresh(unit, enemy));
    targets.min_by_key(|&enemy| view.place(unit).distance_squared(view.place(enemy)))
}
