//! Picks the best of some units, without a branch that the processor could guess wrong.

use std::hint::select_unpredictable;

/// The first of those that are worth most, of the units that have been offered.
#[derive(Clone, Copy, Debug)]
pub struct Best {
    unit: usize,
    worth: f32,
}

impl Best {
    pub const NONE: Self = Self { unit: 0, worth: f32::NEG_INFINITY };

    #[inline(always)]
    pub fn offer(&mut self, unit: usize, worth: f32) {
        self.unit = select_unpredictable(worth > self.worth, unit, self.unit);
        self.worth = if worth > self.worth { worth } else { self.worth };
    }

    /// With its worth.
    #[inline(always)]
    pub fn found(self) -> Option<(usize, f32)> {
        (self.worth > Self::NONE.worth).then_some((self.unit, self.worth))
    }
}
