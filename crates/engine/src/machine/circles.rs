//! Which units are within a distance of a place.

use fearless_simd::f32x16;
use fearless_simd::prelude::*;
use sandtable_ground::{Grid, Length, Point};

use super::Machine;
use crate::extent::{Extent, Extents, steps};
use crate::lanes::{Floats, Lanes, each_group, lanes_of, lanes_where, mask};
use crate::program::{Slot, Spot};
use crate::word::Word;
use crate::{Bounds, Places, Points};

/// A distance round a place, in the lanes that it was made for.
pub struct Circle {
    centre: Places,
    pub radius: Floats,
    bounds: Bounds,
    pub greatest: f32,
    /// Of its centre, on squares.
    extents: Extents,
}

/// The lanes of a group that are surely within `distance` of each other, and those too near it to call.
#[inline(always)]
pub fn within<S: Simd>(
    grid: Option<Grid>,
    [a, b]: [Points<S>; 2],
    distance: f32x16<S>,
    group: usize,
) -> (Lanes, Lanes) {
    if let Some(grid) = grid {
        return (lanes_of(steps(grid, a, b).simd_le(distance + 0.5), group), 0);
    }
    let (east, north) = (a.0 - b.0, a.1 - b.1);
    let (square, limit) = (east * east + north * north, distance * distance.abs());
    let sure = lanes_of(square.simd_lt(limit * 0.999_999), group);
    (sure, lanes_of(square.simd_le(limit * 1.000_001), group) & !sure)
}

/// Settles those that were too near to call.
#[inline(always)]
pub fn within_exactly(doubtful: Lanes, ends: impl Fn(usize) -> ([Point; 2], f32)) -> Lanes {
    lanes_where(doubtful, |lane| {
        let ([a, b], distance) = ends(lane);
        a.is_within(Length(distance as i32), b)
    })
}

impl<S: Simd, W: Word> Machine<'_, S, W> {
    /// It is to be put back among the machine's `circles`.
    #[inline(never)]
    pub(super) fn circle(&mut self, centre: Spot, radius: Slot, lanes: Lanes) -> Box<Circle> {
        let mut circle = self.circles.pop().unwrap_or_else(|| {
            let (centre, radius, greatest, extents) = Default::default();
            Circle { centre, radius, bounds: Bounds::EMPTY, greatest, extents }.into()
        });
        self.vectorized(
            #[inline(always)]
            |machine| {
                let (simd, setup) = (machine.simd, &machine.program.setup);
                let (centre, radius) = (machine.spot(centre), machine.column(radius));
                for group in each_group(lanes) {
                    circle.centre.set(group, centre.get(simd, group));
                    circle.radius.set(group, W::float_group(simd, radius, group));
                    if let Some(grid) = setup.squares() {
                        circle.extents.set(group, Extent::of(grid, centre.get(simd, group)));
                    }
                }
                circle.bounds = circle.centre.bounds(simd, lanes).0;
                circle.greatest = (circle.radius.greatest(simd, lanes)
                    + 100.0 * machine.field.overhang)
                    * setup.inches_a_step();
            },
        );
        circle
    }

    #[inline(always)]
    fn may_be_within(&self, circle: &Circle, unit: usize, lanes: Lanes) -> bool {
        lanes != 0 && circle.bounds.is_within(circle.greatest, &self.field.bounds[unit])
    }

    /// Those of `lanes` in which a unit is inside a circle. It is for code that is vectorized.
    #[inline(always)]
    pub(super) fn units_within(&mut self, circle: &Circle, unit: usize, lanes: Lanes) -> Lanes {
        if !self.may_be_within(circle, unit, lanes) {
            return 0;
        }
        let (simd, mut inside, mut doubtful) = (self.simd, 0, 0);
        if let Some(grid) = self.program.setup.squares() {
            let own = self.field.extents(simd, grid, unit);
            for group in each_group(lanes) {
                let steps = circle.extents.get(simd, group).steps(grid, own.get(simd, group));
                inside |= lanes_of(steps.simd_le(circle.radius.get(simd, group) + 0.5), group);
            }
            return inside & lanes;
        }
        let own = &self.field.units[unit];
        for group in each_group(lanes) {
            let ends = [circle.centre.get(simd, group), own.get(simd, group)];
            let found = within(self.field.grid, ends, circle.radius.get(simd, group), group);
            (inside, doubtful) = (inside | found.0, doubtful | found.1);
        }
        let ends = |lane| ([circle.centre.point(lane), own.point(lane)], circle.radius[lane]);
        inside & lanes | within_exactly(doubtful & lanes, ends)
    }

    /// The same for any other code.
    #[inline(always)]
    pub(super) fn is_in_circle(&mut self, circle: &Circle, unit: usize, lanes: Lanes) -> Lanes {
        if !self.may_be_within(circle, unit, lanes) {
            return 0;
        }
        self.vectorized(
            #[inline(always)]
            |machine| machine.units_within(circle, unit, lanes),
        )
    }

    /// Those of `lanes` in which any of a side's units is so near a place.
    #[inline(never)]
    pub(super) fn any_within(&mut self, side: usize, at: (Spot, Slot), lanes: Lanes) -> Lanes {
        let (circle, mut found) = (self.circle(at.0, at.1, lanes), 0);
        self.vectorized(
            #[inline(always)]
            |machine| {
                for &unit in &machine.program.setup.sequence[side] {
                    let open = lanes & !found & machine.field.on_table[unit];
                    found |= machine.units_within(&circle, unit, open);
                }
            },
        );
        self.circles.push(circle);
        found
    }

    /// On squares, how far it is to the nearest of a side's units, or 0 if it has none.
    #[inline(always)]
    pub(super) fn nearest(&mut self, to: Slot, side: usize, place: Spot, lanes: Lanes) {
        let (simd, setup) = (self.simd, &self.program.setup);
        let grid = setup.grid.expect("it is asked only on squares");
        for group in each_group(lanes) {
            let from = Extent::of(grid, self.spot(place).get(simd, group));
            let mut least = f32x16::splat(simd, f32::MAX);
            for &unit in &setup.sequence[side] {
                let steps = from.steps(grid, self.field.extents(simd, grid, unit).get(simd, group));
                least =
                    mask(simd, self.field.on_table[unit], group).select(least.min(steps), least);
            }
            let least = least.simd_lt(f32::MAX).select(least, f32x16::splat(simd, 0.0));
            self.set_steps(to, group, least);
        }
    }
}
