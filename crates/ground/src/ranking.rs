//! Ranks the units of a formation as targets, eight at a time.

use std::ops::Range;

use wide::{f32x8, u32x8};

use super::{Formation, Length, Point};

/// Each unit's number rides in the last bits of its score, so one maximum finds both.
const NUMBER_BITS: u32 = 0xff;
/// A score with only a number in it is less than this.
const LEAST_SCORE: f32 = 1e-6;

#[derive(Clone, Debug)]
pub struct Ranking {
    first: usize,
    /// The units' weights, and their scores from the place that was last ranked for.
    lanes: Vec<(f32x8, f32x8)>,
}

impl Ranking {
    pub fn new(units: Range<usize>) -> Self {
        Self { first: units.start, lanes: vec![Default::default(); units.len().div_ceil(8)] }
    }

    #[inline(always)]
    pub fn weigh(&mut self, unit: usize, weight: f32) {
        let place = unit - self.first;
        self.lanes[place / 8].0.as_mut_array()[place % 8] = weight;
    }

    /// Scores the units within `reach`: each its weight, less the share `fading` of it for being
    /// that far away, and in proportion for any nearer.
    #[inline(always)]
    pub fn rank(&mut self, formation: &Formation, from: Point, reach: Length, fading: f32) {
        let mut numbers = u32x8::from_array([0, 1, 2, 3, 4, 5, 6, 7]);
        let mut lanes = self.lanes.iter_mut();
        formation.each_share_of(reach, from, |shares| {
            let Some((weights, scores)) = lanes.next() else { return false };
            let faded = (*weights * (f32x8::ONE - shares * f32x8::splat(fading)))
                & shares.simd_le(f32x8::ONE);
            *scores = f32x8::from_bits(faded.to_bits() & u32x8::splat(!NUMBER_BITS) | numbers);
            numbers += u32x8::splat(8);
            lanes.len() > 0
        });
    }

    /// The best that has not been taken yet, with its score.
    #[inline(always)]
    pub fn take_best(&mut self) -> Option<(usize, f32)> {
        let best = self
            .lanes
            .iter()
            .fold(f32x8::ZERO, |best, (_, scores)| best.fast_max(*scores))
            .fast_reduce_max();
        let place = (best.to_bits() & NUMBER_BITS) as usize;
        (best > LEAST_SCORE).then(|| {
            self.lanes[place / 8].1.as_mut_array()[place % 8] = 0.0;
            (self.first + place, best)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rect;

    #[test]
    fn units_come_best_first_and_none_that_is_out_of_reach_or_weightless() {
        let table = Rect { min: Point::default(), max: Point { x: 9600, y: 4800 } };
        let (mut formation, mut ranking) = (Formation::new(5..25, &table), Ranking::new(5..25));
        (5..25).for_each(|unit| ranking.weigh(unit, 1.0));
        for (unit, x, weight) in
            [(5, 500, 1.0), (14, 1000, 4.0), (24, 100, 1.0), (6, 1001, 9.0), (7, 200, 0.0)]
        {
            formation.set(unit, Point { x, y: 0 });
            ranking.weigh(unit, weight);
        }
        ranking.rank(&formation, Point::default(), Length(1000), 0.5);
        let ranked = std::iter::from_fn(|| ranking.take_best())
            .map(|(unit, score)| (unit, (score * 100.0).round()));
        assert_eq!(ranked.collect::<Vec<_>>(), [(14, 200.0), (24, 95.0), (5, 75.0)]);
    }
}
