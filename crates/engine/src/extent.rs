//! The squares that a place stands for, in lanes, and the steps between two places on a grid.

use fearless_simd::f32x16;
use fearless_simd::prelude::*;
use sandtable_ground::{Cells, Edge, Grid};

use crate::{Places, Points};

/// The first and the last column and row, as [`Grid::block`] has them, in one group.
#[derive(Clone, Copy)]
pub struct Extent<S: Simd> {
    first: Points<S>,
    last: Points<S>,
}

/// The same for all lanes.
#[derive(Clone, Debug, Default)]
pub struct Extents {
    first: Places,
    last: Places,
}

#[inline(always)]
fn ends<S: Simd>(along: f32x16<S>, pitch: f32) -> (f32x16<S>, f32x16<S>) {
    let middle = (along * (1.0 / pitch)).floor();
    let further =
        (along - (middle + 0.5) * pitch).max(0.0).min((Grid::MOST_CELLS_A_SIDE - 1) as f32);
    let first = middle - (further * 0.5).floor();
    (first, first + further)
}

/// In hundredths of a step.
#[inline(always)]
pub fn steps<S: Simd>(grid: Grid, a: Points<S>, b: Points<S>) -> f32x16<S> {
    if grid.cells != Cells::Hexes {
        return Extent::of(grid, a).steps(grid, Extent::of(grid, b));
    }
    let columns = (a.0 - b.0).abs() * (100.0 / Grid::HEX_PITCH as f32);
    let rows = (a.1 - b.1).abs() * (100.0 / grid.pitch as f32);
    columns.max(rows + columns * 0.5)
}

impl<S: Simd> Extent<S> {
    #[inline(always)]
    pub fn of(grid: Grid, (x, y): Points<S>) -> Self {
        let (x, y) = (ends(x, grid.pitch as f32), ends(y, grid.pitch as f32));
        Self { first: (x.0, y.0), last: (x.1, y.1) }
    }

    /// As [`Grid::steps_to`].
    #[inline(always)]
    pub fn steps_to(self, grid: Grid, edge: Edge) -> f32x16<S> {
        match edge {
            Edge::North => -self.last.1 + (grid.rows - 1) as f32,
            Edge::South => self.first.1,
            Edge::East => -self.last.0 + (grid.columns - 1) as f32,
            Edge::West => self.first.0,
        }
    }

    /// Between the nearest squares, in hundredths of a step.
    #[inline(always)]
    pub fn steps(self, grid: Grid, Self { first, last }: Self) -> f32x16<S> {
        let ((west, south), (east, north)) = (self.first, self.last);
        let across = (west - last.0).max(first.0 - east).max(0.0);
        let along = (south - last.1).max(first.1 - north).max(0.0);
        let has_diagonals = grid.cells == Cells::Squares { has_diagonals: true };
        (if has_diagonals { across.max(along) } else { across + along }) * 100.0
    }
}

impl Extents {
    #[inline(always)]
    pub fn get<S: Simd>(&self, simd: S, group: usize) -> Extent<S> {
        Extent { first: self.first.get(simd, group), last: self.last.get(simd, group) }
    }

    #[inline(always)]
    pub fn set<S: Simd>(&mut self, group: usize, extent: Extent<S>) {
        self.first.set(group, extent.first);
        self.last.set(group, extent.last);
    }
}
