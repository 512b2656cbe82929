//! How likely a unit is to fail a test.

use crate::dice::D100;
use crate::grid::UnitId;
use crate::systems::deadly_divisor::view::View;

#[derive(Clone, Copy, Debug, Default)]
pub struct Nerve {
    level: f32,
    per_box: f32,
    /// The cards that a failure costs its side.
    pub cost: f32,
}

impl Nerve {
    /// For one of the side's units.
    #[inline(always)]
    pub fn of(view: View<'_>, unit: UnitId) -> Self {
        let (rules, level) = (view.rules(), view.level(unit, view.sheet(unit).boxes) as f32);
        Self { level, per_box: rules.morale.per_box as f32, cost: rules.deck.test_cost as f32 }
    }

    /// That it fails a test, with so many `more` boxes.
    #[inline(always)]
    pub fn failing(self, more: f32) -> f32 {
        (1.0 - (self.level - more * self.per_box) / D100 as f32).clamp(0.0, 1.0)
    }
}
