//! Tactics `stand`: never moves or charges, and fires at the nearest enemy in range and sight.

use super::spending::Quartermaster;
use crate::open_table::UnitId;
use crate::systems::staff_points::view::{Action, View};

/// Of enemies equally near, it takes the first in the scenario's list.
pub fn act(
    view: &View<'_>,
    quartermaster: &Quartermaster,
    unit: UnitId,
    used: i32,
) -> Option<Action> {
    let place = view.place(unit);
    let shots = view
        .enemies()
        .filter_map(|(enemy, at)| Some((place.distance_squared(at), view.shot(unit, enemy)?)));
    let (_, shot) = shots.min_by_key(|(distance, _)| *distance)?;
    quartermaster.volley(view, unit, used, shot, 1.0)
}
