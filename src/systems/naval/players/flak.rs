//! Sharing out flak. Each hit up to six takes the same off a squadron's chance, so the way that they
//! are shared changes the odds of a sinking, but not the mean damage.

use crate::dice::D6;
use crate::grid::UnitId;
use crate::systems::naval::view::View;

/// How many of the squadrons must be turned back for a ship to stay afloat; at least one.
pub fn to_stop(view: View<'_>, target: UnitId, squadrons: usize) -> usize {
    let can_take = (view.status(target).hull - 1) / view.ship(target).class.air_damage.max(1);
    squadrons.saturating_sub(can_take as usize).max(1)
}

/// Evenly among the `first` squadrons until each is sure to turn back, and then on the rest in turn.
pub fn share(mut hits: i32, first: usize, shares: &mut [i32]) {
    for (share, place) in shares.iter_mut().zip(0..) {
        let among = (first as i32 - place).max(1);
        *share = ((hits + among - 1) / among).min(D6);
        hits -= *share;
    }
}
