//! A place in each lane, and the distances between such.

use crate::lanes::{Floats, Lanes, each_group, lanes_of, mask};
use fearless_simd::f32x16;
use fearless_simd::prelude::*;
use sandtable_ground::Point;

/// Each coordinate of whatever is not on the table.
pub const AWAY: f32 = Point::AWAY.x as f32;

/// A place in each lane of one group.
pub type Points<S> = (f32x16<S>, f32x16<S>);

/// A place in each lane.
#[derive(Clone, Copy, Debug)]
pub struct Places {
    pub x: Floats,
    pub y: Floats,
}

/// Holds some places in all of their lanes. It only ever spares work, and never changes a result.
#[derive(Clone, Copy, Debug)]
pub struct Bounds {
    pub min: [f32; 2],
    pub max: [f32; 2],
}

impl Default for Places {
    fn default() -> Self {
        Self { x: Floats::filled(AWAY), y: Floats::filled(AWAY) }
    }
}

impl Places {
    #[inline(always)]
    pub fn get<S: Simd>(&self, simd: S, group: usize) -> Points<S> {
        (self.x.get(simd, group), self.y.get(simd, group))
    }

    #[inline(always)]
    pub fn set<S: Simd>(&mut self, group: usize, (x, y): Points<S>) {
        self.x.set(group, x);
        self.y.set(group, y);
    }

    #[inline(always)]
    pub fn point(&self, lane: usize) -> Point {
        Point { x: self.x[lane] as i32, y: self.y[lane] as i32 }
    }

    /// Whether a lane's is on the table.
    #[inline(always)]
    pub fn has(&self, lane: usize) -> bool {
        self.x[lane] != AWAY
    }

    #[inline(always)]
    pub fn put(&mut self, lane: usize, point: Point) {
        (self.x[lane], self.y[lane]) = (point.x as f32, point.y as f32);
    }

    /// Of those of `lanes` that are on the table, and which those are.
    #[inline(always)]
    pub fn bounds<S: Simd>(&self, simd: S, lanes: Lanes) -> (Bounds, Lanes) {
        let (away, none) = (f32x16::splat(simd, AWAY), f32x16::splat(simd, -AWAY));
        let (mut min, mut max, mut on_table) = ([away; 2], [none; 2], 0);
        for group in each_group(lanes) {
            let (x, y) = self.get(simd, group);
            let counts = x.simd_lt(away) & mask(simd, lanes, group);
            min = [min[0].min(counts.select(x, away)), min[1].min(counts.select(y, away))];
            max = [max[0].max(counts.select(x, none)), max[1].max(counts.select(y, none))];
            on_table |= lanes_of(counts, group);
        }
        let min = [min[0].reduce_min(), min[1].reduce_min()];
        (Bounds { min, max: [max[0].reduce_max(), max[1].reduce_max()] }, on_table)
    }
}

impl Bounds {
    pub const EMPTY: Self = Self { min: [AWAY; 2], max: [-AWAY; 2] };

    #[inline(always)]
    pub fn is_within(&self, distance: f32, other: &Self) -> bool {
        let gap = |axis: usize| {
            self.min[axis] - other.max[axis] > distance
                || other.min[axis] - self.max[axis] > distance
        };
        !(gap(0) | gap(1))
    }

    #[inline(always)]
    pub fn include(&mut self, point: Point) {
        for (axis, along) in [point.x as f32, point.y as f32].into_iter().enumerate() {
            self.min[axis] = if along < self.min[axis] { along } else { self.min[axis] };
            self.max[axis] = if along > self.max[axis] { along } else { self.max[axis] };
        }
    }
}

impl Floats {
    /// Of `lanes`, or 0.
    #[inline(always)]
    pub fn greatest<S: Simd>(&self, simd: S, lanes: Lanes) -> f32 {
        let mut most = f32x16::splat(simd, 0.0);
        for group in each_group(lanes) {
            let counts = mask(simd, lanes, group);
            most = counts.select(most.max(self.get(simd, group)), most);
        }
        most.reduce_max()
    }
}
