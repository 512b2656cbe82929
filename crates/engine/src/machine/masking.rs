//! Whether units stand in a line of fire. Vectors rule out most, and the rest are settled lane by lane.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, mask32x16};
use sandtable_ground::{Length, Rect};

use super::Machine;
use crate::Points;
use crate::lanes::{LANES, Lanes, each_group, each_lane, lanes_of, lanes_where};
use crate::program::{Slot, Spot};
use crate::word::Word;

/// The most points across a unit's front.
const MOST_POINTS: i64 = 32;

/// Lines of some width, in one group.
#[derive(Clone, Copy)]
struct Lines<S: Simd> {
    start: Points<S>,
    way: Points<S>,
    /// Times the line's length: how far along it is short of its end, and the square of its width.
    end: f32x16<S>,
    across: f32x16<S>,
}

impl<S: Simd> Lines<S> {
    #[inline(always)]
    fn new(start: Points<S>, end: Points<S>, width: f32) -> Self {
        let way = (end.0 - start.0, end.1 - start.1);
        let square = way.0 * way.0 + way.1 * way.1;
        Self { start, way, end: square * 0.999_99, across: square * (width * width * 1.1 + 10.0) }
    }

    /// Whether a place may be between the ends, and within the width.
    #[inline(always)]
    fn may_hold(self, (x, y): Points<S>) -> mask32x16<S> {
        let ((east, north), (x, y)) = (self.way, (x - self.start.0, y - self.start.1));
        let (along, left) = (x * east + y * north, y * east - x * north);
        (left * left).simd_le(self.across) & along.simd_gt(0.0) & along.simd_lt(self.end)
    }
}

impl<S: Simd, W: Word> Machine<'_, S, W> {
    /// Whether a unit of a side, or of either, stands across a line.
    #[inline(always)]
    pub(super) fn masked(&self, side: Option<usize>, path: [Spot; 2], lanes: Lanes) -> Lanes {
        let (simd, radius, mut masked) = (self.simd, self.field.frontage / 2.0, 0);
        let (from, to) = (self.spot(path[0]), self.spot(path[1]));
        for group in each_group(lanes) {
            let lines = Lines::new(from.get(simd, group), to.get(simd, group), radius);
            let others = self.program.setup.units.iter().zip(&self.field.units);
            for (_, other) in others.filter(|(own, _)| side.is_none_or(|side| own.side == side)) {
                let near = lanes_of(lines.may_hold(other.get(simd, group)), group);
                masked |= lanes_where(near & lanes & !masked, |lane| {
                    let (line, radius) = (self.ray(path, lane), f64::from(radius));
                    let (along, left) = line.locate(other.point(lane));
                    left.abs() < radius && along > radius && along < line.length - radius
                });
            }
        }
        masked
    }

    /// The points are spread across the unit's frontage, and each aims at the end of the `path`.
    #[inline(always)]
    pub(super) fn unmasked(
        &mut self,
        to: Slot,
        side: usize,
        path: [Spot; 2],
        points: Slot,
        lanes: Lanes,
    ) {
        let (simd, setup, field) = (self.simd, &self.program.setup, &self.field);
        let (radius, margin) =
            (f64::from(setup.frontage.0) / 2.0, Length(setup.frontage.0 / 2 + 1));
        let count =
            |machine: &Self, lane| machine.number(points, lane).clamp(0, MOST_POINTS) as i32;
        let offsets = |lane: usize| {
            let (points, step) = (count(self, lane), radius / f64::from(count(self, lane)));
            (0..points).map(move |point| (point, f64::from(2 * point + 1 - points) * step))
        };
        let (mut masked, mut on_table) = ([0_u32; LANES], 0);
        for group in each_group(lanes) {
            let ends = [self.spot(path[0]).get(simd, group), self.spot(path[1]).get(simd, group)];
            let lanes = lanes & lanes_of(field.holds(ends[0]) & field.holds(ends[1]), group);
            let lines = Lines::new(ends[0], ends[1], field.frontage);
            for friend in setup.sequence[side].iter().map(|&own| &field.units[own]) {
                for lane in
                    each_lane(lanes & lanes_of(lines.may_hold(friend.get(simd, group)), group))
                {
                    let (line, place) = (self.ray(path, lane), friend.point(lane));
                    let (along, left) = line.locate(place);
                    let is_between = along > radius && along < line.length - radius;
                    if is_between
                        && left.abs() < 2.0 * radius
                        && Rect::spanning(line.start, line.end)
                            .grown(setup.frontage)
                            .contains(place)
                    {
                        let narrowing = 1.0 - along / line.length;
                        for (point, offset) in offsets(lane) {
                            masked[lane] |=
                                u32::from((left - offset * narrowing).abs() < radius) << point;
                        }
                    }
                }
            }
            let near = field.terrain[side].has_screens_round(group, ends, margin.0 as f32);
            for lane in each_lane(lanes & (near | field.intricate)) {
                let (line, ground) = (self.ray(path, lane), &self.layouts[lane].grounds[side]);
                // A unit sees out of the feature that its centre is in, whatever its flanks overhang.
                if ground.has_screens_near(line.start, line.end, margin) {
                    for (point, offset) in offsets(lane) {
                        let sees =
                            ground.in_sight_from(line.start, line.beside(0.0, offset), line.end);
                        masked[lane] |= u32::from(!sees) << point;
                    }
                }
            }
            on_table |= lanes;
        }
        self.number_by_lane(to, lanes, |machine, lane| match on_table >> lane & 1 {
            0 => 0,
            _ => i64::from(count(machine, lane)) - i64::from(masked[lane].count_ones()),
        });
    }
}
