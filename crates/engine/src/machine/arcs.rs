//! Whether a place is ahead of a unit.

use fearless_simd::prelude::*;

use super::Machine;
use crate::Places;
use crate::facing::direction;
use crate::lanes::{Column, Lanes, each_group, each_lane, lanes_of};
use crate::program::{Slot, Spot, Who};
use crate::word::{Test, Word};

impl<S: Simd, W: Word> Machine<'_, S, W> {
    /// Whether the second place is within so many `degrees` of the front of a unit at the first.
    #[inline(always)]
    pub(super) fn faces(
        &self,
        unit: Who,
        [from, place]: [Spot; 2],
        degrees: Slot,
        lanes: Lanes,
    ) -> Lanes {
        /// Exactly at the edge of an arc is within it, whatever the rounding.
        const SLACK: f32 = 1e-3;

        let (simd, degrees, mut faces) = (self.simd, self.column(degrees), 0);
        let (from, place, mut gathered) = (self.places(from), self.places(place), None);
        let front = match unit {
            Who::Cursor(cursor) => &self.field.fronts[self.cursor(cursor)],
            Who::ByLane(_) => &*gathered.insert(self.fronts(unit, lanes)),
        };
        // Most rules have one arc for all.
        let mut rest = lanes;
        while let Some(first) = each_lane(rest).next() {
            let own = rest
                & W::compare(simd, Test::Equal, [degrees, &Column::filled(degrees[first])], rest);
            let arc: i64 = degrees[first].into();
            let [sine, cosine] = direction(arc.clamp(0, 180));
            for group in each_group(if (0..180).contains(&arc) { own } else { 0 }) {
                let ((x, y), (to_x, to_y), front) =
                    (from.get(simd, group), place.get(simd, group), front.get(simd, group));
                let (east, north) = (to_x - x, to_y - y);
                let (ahead, across) =
                    (east * front.0 + north * front.1, (east * front.1 - north * front.0).abs());
                let is_inside = (across * cosine - ahead * sine)
                    .simd_le((ahead.abs() + across) * SLACK)
                    & ahead.simd_ge(if arc > 0 { f32::MIN } else { 0.0 });
                faces |= lanes_of(is_inside, group) & own;
            }
            faces |= if arc >= 180 { own } else { 0 };
            rest &= !own;
        }
        faces
    }

    /// The way that each lane's unit faces.
    #[inline(always)]
    pub(super) fn fronts(&self, unit: Who, lanes: Lanes) -> Places {
        let mut fronts = Places::default();
        for lane in each_lane(lanes) {
            let own = &self.field.fronts[self.member(unit, lane)];
            (fronts.x[lane], fronts.y[lane]) = (own.x[lane], own.y[lane]);
        }
        fronts
    }
}
