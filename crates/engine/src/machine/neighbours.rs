//! Lists the units round one that moves, lane by lane, as the ground's searches want them.

use fearless_simd::prelude::*;
use sandtable_ground::{Crowd, Point};

use super::Machine;
use crate::lanes::{LANES, Lanes, each_group, each_lane, lanes_of};
use crate::program::Who;
use crate::word::Word;
use crate::{Bounds, Places};

/// For each lane, the places of some of the first side's units and then some of the second's.
pub struct Neighbours {
    /// Each lane has room for all.
    places: Vec<Point>,
    room: usize,
    /// Where each side's end, in each lane.
    ends: [[usize; LANES]; 2],
}

impl Neighbours {
    pub fn new(units: usize) -> Self {
        Self { places: vec![Point::AWAY; units * LANES], room: units, ends: [[0; LANES]; 2] }
    }
}

impl<S: Simd, W: Word> Machine<'_, S, W> {
    /// Calls `plot` for each lane, among the units within `radius` of the mover each way.
    #[inline(always)]
    pub(super) fn among_neighbours<T>(
        &mut self,
        (unit, lanes): (Who, Lanes),
        radius: f32,
        mut plot: impl FnMut(&Self, Crowd<'_>, usize) -> T,
        mut settle: impl FnMut(&mut Self, usize, T),
    ) {
        if lanes != 0 {
            let mut movers = [0; LANES];
            each_lane(lanes).for_each(|lane| movers[lane] = self.member(unit, lane));
            self.list_neighbours(&movers, lanes, Some(radius));
        }
        for lane in each_lane(lanes) {
            let plotted = plot(self, self.crowd(self.member(unit, lane), lane), lane);
            settle(self, lane, plotted);
        }
    }

    /// One lane's table, with every unit on it.
    pub(super) fn among_all(&mut self, unit: usize, lane: usize) -> Crowd<'_> {
        self.list_neighbours(&[unit; LANES], 1 << lane, None);
        self.crowd(unit, lane)
    }

    #[inline(always)]
    fn crowd(&self, unit: usize, lane: usize) -> Crowd<'_> {
        let (setup, Neighbours { places, room, ends }) = (&self.program.setup, &self.neighbours);
        let (own, [first, second]) = (&setup.units[unit], ends.each_ref().map(|own| own[lane]));
        let neighbours = [&places[lane * room..first], &places[first..second]];
        Crowd {
            start: self.field.units[unit].point(lane),
            friends: neighbours[own.side],
            enemies: neighbours[1 - own.side],
            frontage: setup.frontage,
            ground: &self.layouts[lane].grounds[own.ground],
        }
    }

    #[inline(never)]
    fn list_neighbours(&mut self, movers: &[usize; LANES], lanes: Lanes, radius: Option<f32>) {
        let (mut starts, mut bounds, mut ends) = (Places::default(), Bounds::EMPTY, [0; LANES]);
        for lane in each_lane(lanes) {
            let start = self.field.units[movers[lane]].point(lane);
            starts.put(lane, start);
            bounds.include(start);
            ends[lane] = lane * self.neighbours.room;
        }
        self.vectorized(
            #[inline(always)]
            |Self { simd, program, field, columns, neighbours, .. }| {
                let radius = radius.unwrap_or(f32::MAX);
                // Their order settles which of two is in the way, so it must not be the scenario's.
                for (side, army) in program.setup.sequence.iter().enumerate() {
                    let is_near = |own: &&usize| field.bounds[**own].is_within(radius, &bounds);
                    for &other in army.iter().filter(is_near) {
                        let mut near = 0;
                        for group in each_group(lanes) {
                            let ((x, y), start) =
                                (field.units[other].get(*simd, group), starts.get(*simd, group));
                            let apart = (x - start.0).abs().max((y - start.1).abs());
                            near |= lanes_of(apart.simd_le(radius), group);
                        }
                        let [x, y] = program.row.units.place;
                        let [x, y] = [
                            &columns[program.column(x, other)],
                            &columns[program.column(y, other)],
                        ];
                        for lane in each_lane(near & lanes & field.on_table[other]) {
                            let (x, y) = (x[lane].into() as i32, y[lane].into() as i32);
                            neighbours.places[ends[lane]] = Point { x, y };
                            ends[lane] += usize::from(movers[lane] != other);
                        }
                    }
                    neighbours.ends[side] = ends;
                }
            },
        );
    }
}
