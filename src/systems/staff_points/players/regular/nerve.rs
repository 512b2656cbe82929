//! Whether a unit is fit to stay in the line.

use super::Style;
use crate::open_table::UnitId;
use crate::systems::staff_points::players::spending::Quartermaster;
use crate::systems::staff_points::rules::Pips;
use crate::systems::staff_points::view::View;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Nerve {
    Steady,
    /// It is sound, but one failed test would push it off the table.
    Cornered,
    /// Its pips will soon rout it, and it cannot leave the table.
    Shaken,
    /// Its pips will soon rout it, and it can still get away.
    Doomed,
}

impl Nerve {
    /// How a unit will fare, once its brigade has mended what it can.
    #[inline(always)]
    pub fn of(view: View<'_>, style: &Style, quartermaster: &Quartermaster, unit: UnitId) -> Self {
        if view.sheet(unit).pips == 0 || view.tests_left() == 0 {
            Self::Steady
        } else {
            Self::with_pips(view, style, quartermaster, unit)
        }
    }

    #[inline(never)]
    fn with_pips(
        view: View<'_>,
        style: &Style,
        quartermaster: &Quartermaster,
        unit: UnitId,
    ) -> Self {
        let (morale, sheet, lore) = (&view.rules.morale, view.sheet(unit), &view.lore);
        let tests = if morale.pips == Pips::Haunt {
            style.foresight.min(view.tests_left() as f32)
        } else {
            1.0
        };
        let is_failing = |pips: f32| {
            (sheet.level - morale.rout_at) as f32 - lore.mean_card * pips * tests <= style.margin
        };
        let relief = || match quartermaster.is_judging(view, unit) && lore.mending_price.is_finite()
        {
            true => {
                style.relief * (view.purse(unit) as f32 + lore.income)
                    / lore.mending_price.max(f32::EPSILON)
            }
            false => 0.0,
        };
        if !is_failing(sheet.pips as f32) || !is_failing((sheet.pips as f32 - relief()).max(0.0)) {
            let is_cornered = view.troops(unit).failures > 0 && is_at_the_edge(view, unit);
            return if is_cornered { Self::Cornered } else { Self::Steady };
        }
        // The last unit to leave would hand over the battle.
        let may_leave = view.rules.table.may_withdraw && view.field().on_table(view.side) > 1;
        if may_leave { Self::Doomed } else { Self::Shaken }
    }
}

/// Whether one failed test would push the unit off the table.
#[inline]
pub fn is_at_the_edge(view: View<'_>, unit: UnitId) -> bool {
    view.board().would_fall_off(unit, view.rules.morale.fall_back)
}
