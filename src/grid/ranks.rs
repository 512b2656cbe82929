//! Where one side's units stand, laid out so that a search by distance takes sixteen at a time.

use std::ops::Range;

use wide::{i8x16, i16x16};

use super::{Area, Square, UnitId};
use crate::engine::MOST_UNITS_A_SIDE;

const BLOCK: usize = 16;
const MOST_BLOCKS: usize = MOST_UNITS_A_SIDE.div_ceil(BLOCK);

/// The west, south, east and north sides of sixteen areas.
type Block = [i16x16; 4];

#[derive(Clone, Debug)]
pub struct Ranks {
    first: UnitId,
    blocks: [Block; MOST_BLOCKS],
    /// How many of them are in use: at least one.
    used: usize,
}

#[inline(always)]
fn sides(Area { min, max }: Area) -> [i16; 4] {
    [min.x as i16, min.y as i16, max.x as i16, max.y as i16]
}

#[inline(always)]
fn distances([west, south, east, north]: &Block, from: Area) -> i16x16 {
    let own = sides(from);
    let (across, along) = (
        (*west - i16x16::splat(own[2])).max(i16x16::splat(own[0]) - *east),
        (*south - i16x16::splat(own[3])).max(i16x16::splat(own[1]) - *north),
    );
    across.max(along)
}

#[inline(always)]
fn within(block: &Block, from: Area, reach: i32) -> u32 {
    i8x16::from_i16x16_saturate(distances(block, from).simd_lt(i16x16::splat(reach as i16 + 1)))
        .to_bitmask()
}

impl Ranks {
    /// With none of `units`, of which there is at least one, on the map yet.
    pub fn new(units: Range<UnitId>) -> Self {
        Self {
            first: units.start,
            blocks: [[i16x16::splat(Square::AWAY.x as i16); 4]; MOST_BLOCKS],
            used: units.len().div_ceil(BLOCK),
        }
    }

    #[inline]
    pub fn copy_from(&mut self, other: &Self) {
        self.blocks[..other.used].copy_from_slice(&other.blocks[..other.used]);
    }

    #[inline]
    pub fn set(&mut self, unit: UnitId, area: Area) {
        let place = unit - self.first;
        for (lanes, side) in self.blocks[place / BLOCK].iter_mut().zip(sides(area)) {
            lanes.as_mut_array()[place % BLOCK] = side;
        }
    }

    /// In order, those no further than `reach` from an area of the map.
    #[inline(always)]
    pub fn near(&self, from: Area, reach: i32) -> impl Iterator<Item = UnitId> + Clone {
        let (mut block, mut found) = (0, within(&self.blocks[0], from, reach));
        std::iter::from_fn(move || {
            while found == 0 {
                block += 1;
                found = within(self.blocks.get(block).filter(|_| block < self.used)?, from, reach);
            }
            let place = block * BLOCK + found.trailing_zeros() as usize;
            found &= found - 1;
            Some(self.first + place)
        })
    }

    /// The first of the nearest on the map, and its distance.
    #[inline(always)]
    pub fn nearest(&self, from: Area) -> Option<(UnitId, i32)> {
        let others = self.blocks[1..self.used].iter().map(|block| distances(block, from));
        let least = others.fold(distances(&self.blocks[0], from), i16x16::min).reduce_min();
        let least = least.max(0).into();
        Some((self.near(from, least).next()?, least)).filter(|_| least < Square::AWAY.x / 2)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn areas() -> impl Strategy<Value = Area> {
        (0..50, 0..50, 0..12, 0..3).prop_map(|(x, y, wide, deep)| Area {
            min: Square { x, y },
            max: Square { x: x + wide, y: y + deep },
        })
    }

    proptest! {
        #![proptest_config(crate::seeded_cases(256))]

        #[test]
        fn a_search_finds_what_measuring_each_would(places in prop::collection::vec(prop_oneof![areas(), Just(Area::AWAY)], 1..40), from in areas(), reach in 0..30) {
            let mut ranks = Ranks::new(3..3 + places.len());
            places.iter().zip(3..).for_each(|(&area, unit)| ranks.set(unit, area));
            let measured = || (3..).zip(&places).filter(|(_, area)| **area != Area::AWAY).map(|(unit, area)| (unit, area.distance(from)));
            prop_assert!(ranks.near(from, reach).eq(measured().filter(|own| own.1 <= reach).map(|own| own.0)));
            prop_assert_eq!(ranks.nearest(from), measured().min_by_key(|own| own.1));
        }
    }
}
