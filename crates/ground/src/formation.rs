//! Where one side's units stand, laid out so that a search by distance takes sixteen at a time.

use std::ops::Range;

use wide::bytemuck::cast;
use wide::{f32x8, i8x16, i16x8, i16x16, i32x8, u32x8};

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

    pub fn capacity(&self) -> usize {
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
    pub fn each_near(&self, centre: Point, reach: Length, visit: impl FnMut(usize)) {
        self.each_near_but(centre, reach, &Subset::EMPTY, visit);
    }

    /// The same, leaving some out.
    #[inline(always)]
    pub fn each_near_but(
        &self,
        centre: Point,
        reach: Length,
        left_out: &Subset,
        mut visit: impl FnMut(usize),
    ) {
        let (centre, limit, mut block) = (self.pack(centre), self.limit(reach), 0);
        loop {
            let mut found = self.blocks[block % MOST_BLOCKS].nearer_than(centre, limit)
                & !u32::from(left_out.0[block % MOST_BLOCKS]);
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

    #[inline(always)]
    pub fn any_near(&self, centre: Point, reach: Length) -> bool {
        let (centre, limit) = (self.pack(centre), self.limit(reach));
        let has_any = |block: &Block| block.nearer_than(centre, limit) != 0;
        has_any(&self.blocks[0]) || self.blocks.iter().take(self.used).skip(1).any(has_any)
    }

    /// The greatest of the `marks` of those within `reach`, or 0.
    #[inline(always)]
    pub fn highest_near(&self, centre: Point, reach: Length, marks: &Marks) -> i32 {
        let (centre, limit) = (self.pack(centre), i32x8::splat(self.limit(reach)));
        let in_block = |block: usize| {
            let ([low, high], marks) =
                (self.blocks[block].distances_squared(centre), marks.0[block]);
            (low.simd_lt(limit) & marks[0]).max(high.simd_lt(limit) & marks[1])
        };
        (1..self.used)
            .fold(in_block(0), |best, block| best.max(in_block(block % MOST_BLOCKS)))
            .reduce_max()
    }

    #[inline(never)]
    pub fn count_near(&self, centre: Point, reach: Length) -> u32 {
        let mut count = 0;
        self.each_near(centre, reach, |_| count += 1);
        count
    }

    /// Visits the units eight at a time, with each one's distance as a share of `reach`, for as long
    /// as `visit` returns true.
    #[inline(always)]
    pub(super) fn each_share_of(
        &self,
        reach: Length,
        from: Point,
        mut visit: impl FnMut(f32x8) -> bool,
    ) {
        let (from, per_square) = (self.pack(from), f32x8::splat(1.0 / self.limit(reach) as f32));
        for block in &self.blocks {
            for squares in block.distances_squared(from) {
                if !visit((squares.round_float() * per_square).sqrt()) {
                    return;
                }
            }
        }
    }

    /// The unit on the table whose distance from `from`, with its handicap added, is least, to
    /// within one part in 30,000.
    pub fn nearest(&self, from: Point, handicaps: &Handicaps) -> Option<usize> {
        // Each unit's number rides in the last bits of its cost, so one minimum finds both.
        const NUMBER_BITS: u32 = 0xff;

        let (from, mut least) = (self.pack(from), f32x8::splat(Handicaps::EXCLUDED));
        let mut numbers = u32x8::from_array([0, 1, 2, 3, 4, 5, 6, 7]);
        for (block, handicaps) in self.blocks.iter().zip(&handicaps.blocks) {
            let distances = block.distances_squared(from);
            for half in 0..2 {
                let is_away =
                    distances[half].simd_gt(i32x8::splat(PACKED_DIAGONAL * PACKED_DIAGONAL));
                let costs = distances[half].round_float().sqrt()
                    + handicaps[half]
                    + (cast::<_, f32x8>(is_away) & f32x8::splat(Handicaps::EXCLUDED));
                least = least.fast_min(f32x8::from_bits(
                    costs.to_bits() & u32x8::splat(!NUMBER_BITS) | numbers,
                ));
                numbers += u32x8::splat(8);
            }
        }
        let least = least.fast_reduce_min();
        (least < Handicaps::EXCLUDED / 2.0)
            .then_some(self.first + (least.to_bits() & NUMBER_BITS) as usize)
    }
}

/// A number above 0 for each unit of a [`Formation`], by its position in it.
#[derive(Clone, Debug, Default)]
pub struct Marks([[i32x8; 2]; MOST_BLOCKS]);

impl Marks {
    #[inline(always)]
    pub fn set(&mut self, position: usize, mark: i32) {
        self.0[position / BLOCK % MOST_BLOCKS][position % BLOCK / 8].as_mut_array()[position % 8] =
            mark;
    }
}

/// Some of the units of a [`Formation`], by their positions in it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Subset([u16; MOST_BLOCKS]);

impl Subset {
    pub const EMPTY: Self = Self([0; MOST_BLOCKS]);

    #[inline(always)]
    pub fn insert(&mut self, position: usize) {
        self.0[position / BLOCK % MOST_BLOCKS] |= 1 << (position % BLOCK);
    }

    #[inline(always)]
    pub fn remove_all(&mut self, others: &Self) {
        self.0.iter_mut().zip(others.0).for_each(|(own, other)| *own &= !other);
    }
}

/// A distance to add to each unit of a [`Formation`] when looking for the nearest.
#[derive(Clone, Debug)]
pub struct Handicaps {
    first: usize,
    blocks: Vec<[f32x8; 2]>,
}

impl Handicaps {
    const EXCLUDED: f32 = 1e9;
    /// Keeps a cost of nothing, with a number in its last bits, from being a subnormal float, which
    /// is slow.
    const NONE: [f32x8; 2] = [f32x8::ONE; 2];

    pub fn new(units: Range<usize>) -> Self {
        Self { first: units.start, blocks: vec![Self::NONE; units.len().div_ceil(BLOCK)] }
    }

    #[inline]
    pub fn clear(&mut self) {
        self.blocks.fill(Self::NONE);
    }

    #[inline]
    pub fn exclude(&mut self, unit: usize) {
        let place = unit - self.first;
        self.blocks[place / BLOCK][place % BLOCK / 8].as_mut_array()[place % 8] = Self::EXCLUDED;
    }

    /// Gives each unit `weight` times its distance from the nearest of `places`, if there are any.
    pub fn by_distance(
        &mut self,
        formation: &Formation,
        places: impl Iterator<Item = Point> + Clone,
        weight: f32,
    ) {
        for (handicaps, block) in self.blocks.iter_mut().zip(&formation.blocks) {
            let distances =
                places.clone().map(|place| block.distances_squared(formation.pack(place)));
            let [low, high] =
                distances.reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1])]).unwrap_or_default();
            let weigh = |distances: i32x8| {
                distances.round_float().sqrt() * f32x8::splat(weight) + f32x8::ONE
            };
            *handicaps = [weigh(low), weigh(high)];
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
            prop_assert_eq!(formation(side, &places).count_near(centre, reach) as usize, found.len());
            let leeway = Length(if side < 16_384 { 0 } else { side / 1000 });
            prop_assert!(found.iter().all(|&unit| places[unit].is_within(reach + leeway, centre)));
            prop_assert!((0..places.len()).all(|unit| found.contains(&unit) || !places[unit].is_within(reach, centre)));
        }

        #[test]
        fn the_nearest_is_on_the_table_and_not_excluded((side, places) in armies()) {
            let (from, mut handicaps) = (Point { x: side, y: side / 3 }, Handicaps::new(FIRST..FIRST + places.len()));
            handicaps.exclude(FIRST);
            let least = places[1..].iter().filter(|&&place| place != Point::AWAY).map(|place| place.distance(from).0).min();
            let found = formation(side, &places).nearest(from, &handicaps).map(|unit| places[unit - FIRST].distance(from).0);
            prop_assert_eq!(found.is_some(), least.is_some());
            prop_assert!(found.unwrap_or(0) - least.unwrap_or(0) <= side / 1000);
        }
    }
}
