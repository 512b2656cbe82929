//! Finds the features near a place in a few steps, however many there are on the table.

use super::{Point, Rect};

/// The features that are indexed. Any more are looked through one by one.
pub const INDEXED: usize = u64::BITS as usize;
const STRIPS: usize = 64;

/// The table is cut into strips each way. For each strip there is a bit for every feature that
/// starts by its far side, and one for every feature that ends from its near side on.
#[derive(Clone, Copy, Debug)]
pub struct SpatialIndex {
    starts: [[u64; STRIPS]; 2],
    ends: [[u64; STRIPS]; 2],
    /// A strip is 2 to this power wide.
    shift: u32,
}

impl SpatialIndex {
    pub fn new(table: &Rect) -> Self {
        let shift = (table.max.x.max(table.max.y).ilog2() + 1).saturating_sub(STRIPS.ilog2());
        Self { starts: [[0; STRIPS]; 2], ends: [[0; STRIPS]; 2], shift }
    }

    /// Each way, for a place on the table. Any other gets some strip or other.
    #[inline(always)]
    fn strips(&self, Point { x, y }: Point) -> [usize; 2] {
        [(x >> self.shift) as usize % STRIPS, (y >> self.shift) as usize % STRIPS]
    }

    /// `area` is on the table.
    pub fn add(&mut self, bit: u64, area: &Rect) {
        let (min, max) = (self.strips(area.min), self.strips(area.max));
        for axis in 0..2 {
            self.starts[axis][min[axis]..].iter_mut().for_each(|bits| *bits |= bit);
            self.ends[axis][..=max[axis]].iter_mut().for_each(|bits| *bits |= bit);
        }
    }

    /// A bit for every feature that touches `span`, which is on the table, and perhaps for some that
    /// are near it.
    #[inline(always)]
    pub fn near(&self, span: &Rect) -> u64 {
        let (min, max) = (self.strips(span.min), self.strips(span.max));
        self.starts[0][max[0]]
            & self.starts[1][max[1]]
            & self.ends[0][min[0]]
            & self.ends[1][min[1]]
    }
}
