//! Where one side's units stand, laid out so that a search by distance takes sixteen at a time.

use std::ops::Range;

use wide::bytemuck::cast;
use wide::{i8x16, i16x8, i16x16, i32x8, u32x8};

use super::{Length, Point, Rect};

const BLOCK: usize = 16;
const MOST_BLOCKS: usize = 16;
/// Places are packed into 14 bits each way, which leaves room to put [`Point::AWAY`] beyond any of
/// them.
const PACKED_BITS: u32 = 14;
const PACKED_AWAY: u32 = 0x7fff_7fff;
/// No two packed places on the table are further apart than this, and none is so near to
/// [`PACKED_AWAY`].
const PACKED_DIAGONAL: i32 = 23_170;

/// x in the low half of each word and y in the high.
#[derive(Clone, Copy, Debug)]
#[repr(align(32))]
struct Block([u32; BLOCK]);

impl Block {
    #[inline(always)]
    fn distances_squared(&self, from: u32) -> [i32x8; 2] {
        let (from, [low, high]): (i16x16, [i16x16; 2]) = (cast(u32x8::splat(from)), cast(self.0));
        let (low, high) = (low - from, high - from);
        [low.dot(low), high.dot(high)]
    }

    /// A bit for each unit whose squared distance is under `limit`.
    #[inline(always)]
    fn nearer_than(&self, from: u32, limit: i32) -> u32 {
        let [low, high] = self.distances_squared(from);
        let narrow =
            |distances: i32x8| i16x8::from_i32x8_saturate(distances.simd_lt(i32x8::splat(limit)));
        i8x16::from_i16x16_saturate(cast([narrow(low), narrow(high)])).to_bitmask()
    }
}

/// Searches are exact on a table of up to 163 inches. On a larger one they are coarser and err
/// towards finding a unit, so a rule always confirms what it finds. They start from places on the
/// table.
#[derive(Clone, Debug)]
pub struct Formation {
    first: usize,
    blocks: [Block; MOST_BLOCKS],
    /// How many of them are in use: at least one.
    used: usize,
    /// Bits dropped from each coordinate to pack it.
    coarseness: u32,
}

impl Formation {
    /// With none of `units` on the table yet.
    pub fn new(units: Range<usize>, table: &Rect) -> Self {
        let coarseness = (table.max.x.max(table.max.y).ilog2() + 1).saturating_sub(PACKED_BITS);
        assert!(units.len() <= MOST_BLOCKS * BLOCK);
        let (blocks, used) =
            ([Block([PACKED_AWAY; BLOCK]); MOST_BLOCKS], units.len().div_ceil(BLOCK).max(1));
        Self { first: units.start, blocks, used, coarseness }
    }

    pub(super) fn capacity(&self) -> usize {
        self.used * BLOCK
    }

    #[inline(always)]
    fn pack(&self, place: Point) -> u32 {
        debug_assert!(
            (0..1 << PACKED_BITS).contains(&((place.x | place.y) >> self.coarseness)),
            "{place} is off the table"
        );
        // Shifting by nothing is not free.
        if self.coarseness == 0 {
            return (place.x | place.y << 16) as u32;
        }
        std::hint::cold_path();
        (place.x >> self.coarseness | place.y >> self.coarseness << 16) as u32
    }

    #[inline(always)]
    fn limit(&self, reach: Length) -> i32 {
        /// How far packing coarsely can put a distance out.
        const SLACK: i32 = 3;

        let reach = if self.coarseness == 0 {
            reach.0
        } else {
            std::hint::cold_path();
            (reach.0 >> self.coarseness) + SLACK
        };
        let reach = reach.min(PACKED_DIAGONAL);
        reach * reach + 1
    }

    #[inline(always)]
    pub fn set(&mut self, unit: usize, place: Point) {
        let packed = if place.x == Point::AWAY.x { PACKED_AWAY } else { self.pack(place) };
        self.blocks[(unit - self.first) / BLOCK % MOST_BLOCKS].0[(unit - self.first) % BLOCK] =
            packed;
    }

    /// Visits in order every unit within `reach` of `centre`.
    #[inline(always)]
    pub fn each_near(&self, centre: Point, reach: Length, mut visit: impl FnMut(usize)) {
        let (centre, limit, mut block) = (self.pack(centre), self.limit(reach), 0);
        loop {
            let mut found = self.blocks[block % MOST_BLOCKS].nearer_than(centre, limit);
            while found != 0 {
                visit(self.first + block * BLOCK + found.trailing_zeros() as usize);
                found &= found - 1;
            }
            block += 1;
            if block == self.used {
                return;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    const FIRST: usize = 7;

    /// A square table's side, on either side of the size that packs exactly, and places on or off
    /// it.
    fn armies() -> impl Strategy<Value = (i32, Vec<Point>)> {
        prop_oneof![Just(10_800), Just(16_383), Just(16_384), Just(200_000)].prop_flat_map(|side| {
            let coordinate = || prop_oneof![Just(0), Just(side), 0..=side];
            let on_table = (coordinate(), coordinate()).prop_map(|(x, y)| Point { x, y });
            (
                Just(side),
                prop::collection::vec(prop_oneof![5 => on_table, 1 => Just(Point::AWAY)], 1..=200),
            )
        })
    }

    fn formation(side: i32, places: &[Point]) -> Formation {
        let table = Rect { min: Point { x: 0, y: 0 }, max: Point { x: side, y: side } };
        let mut formation = Formation::new(FIRST..FIRST + places.len(), &table);
        places.iter().zip(FIRST..).for_each(|(&place, unit)| formation.set(unit, place));
        formation
    }

    proptest! {
        #![proptest_config(crate::seeded_cases(256))]

        #[test]
        fn a_search_misses_nobody_on_the_table_and_finds_nobody_off_it((side, places) in armies(), corner in 0..=1, tenths in 0..30) {
            let (centre, reach) = (Point { x: corner * side, y: corner * side }, Length(side / 10 * tenths));
            let mut found = Vec::new();
            formation(side, &places).each_near(centre, reach, |unit| found.push(unit - FIRST));
            let leeway = Length(if side < 16_384 { 0 } else { side / 1000 });
            prop_assert!(found.iter().all(|&unit| places[unit].is_within(reach + leeway, centre)));
            prop_assert!((0..places.len()).all(|unit| found.contains(&unit) || !places[unit].is_within(reach, centre)));
        }
    }
}
