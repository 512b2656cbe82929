//! Distance, sight and the other questions about the ground.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i32x16};
use sandtable_ground::{Edge, Grid, Length, Point, Ray, towards_zero};

use super::Machine;
use super::circles::{within, within_exactly};
use crate::extent::{Extent, steps};
use crate::lanes::{
    Column, GROUP, LANES, Lanes, each_group, each_lane, in_group, lanes_of, lanes_where,
};
use crate::program::{Feature, Flag, Measure, Slot, Spot};
use crate::word::{Test, Word};
use crate::{AWAY, Terrain};

/// No table is so long, so a greater distance means the same.
const FURTHEST: i64 = 1_000_000;

pub fn length(hundredths: i64) -> Length {
    Length(hundredths.clamp(0, FURTHEST) as i32)
}

#[inline(always)]
pub fn edge_towards(degrees: i64) -> Edge {
    [Edge::North, Edge::East, Edge::South, Edge::West]
        [((degrees.rem_euclid(360) + 45) / 90 % 4) as usize]
}

impl<S: Simd, W: Word> Machine<'_, S, W> {
    #[inline(always)]
    pub(super) fn point(&self, [x, y]: Spot, lane: usize) -> Point {
        Point { x: self.number(x, lane) as i32, y: self.number(y, lane) as i32 }
    }

    #[inline(always)]
    pub(super) fn set_point(&mut self, [x, y]: Spot, lane: usize, point: Point) {
        self.set(self.index(x), lane, point.x.into());
        self.set(self.index(y), lane, point.y.into());
    }

    #[inline(always)]
    pub(super) fn home(&self, side: usize, from: Point, lane: usize) -> Point {
        self.layouts[lane].edges[side].foot(&self.program.setup.table, from)
    }

    #[inline(always)]
    fn within(&self, [a, b]: [Spot; 2], distance: Slot, lanes: Lanes) -> Lanes {
        let (simd, mut inside, mut doubtful) = (self.simd, 0, 0);
        let (from, to, limit) = (self.spot(a), self.spot(b), self.column(distance));
        for group in each_group(lanes) {
            let ends = [from.get(simd, group), to.get(simd, group)];
            let found = within(self.field.grid, ends, W::float_group(simd, limit, group), group);
            (inside, doubtful) = (inside | found.0, doubtful | found.1);
        }
        // As floats hold them, since that is how they were found to be near.
        let ends = |lane| {
            let [from, to] = [a, b].map(|[x, y]| {
                let [x, y] = [x, y].map(|own| self.number(own, lane) as f32 as i32);
                Point { x, y }
            });
            ([from, to], self.number(distance, lane) as f32)
        };
        inside & lanes | within_exactly(doubtful & lanes, ends)
    }

    /// Writes so many hundredths of a step, to the nearest step.
    #[inline(always)]
    pub(super) fn set_steps(&mut self, to: Slot, group: usize, steps: f32x16<S>) {
        let (to, whole) = (self.index(to), (steps / 100.0 + 0.5).to_int::<i32x16<S>>());
        W::set_group(&mut self.columns[to], group, whole * 100);
    }

    /// Returns the lanes that are left, as floats cannot tell the squares of a place far off the table.
    #[inline(always)]
    fn steps_to_edge(
        &mut self,
        to: Slot,
        grid: Grid,
        (place, degrees): (Spot, Slot),
        lanes: Lanes,
    ) -> Lanes {
        let (simd, degrees, mut on_table) = (self.simd, self.column(degrees), 0);
        let first = degrees[lanes.trailing_zeros() as usize % LANES];
        // Most rules ask about one edge for all.
        let alike = W::compare(simd, Test::Equal, [degrees, &Column::filled(first)], lanes);
        for group in each_group(lanes) {
            let at = self.spot(place).get(simd, group);
            on_table |= lanes_of(at.0.simd_lt(AWAY), group);
            let steps = Extent::of(grid, at).steps_to(grid, edge_towards(first.into()));
            let to = self.index(to);
            W::set_group(&mut self.columns[to], group, steps.to_int::<i32x16<S>>() * 100);
        }
        lanes & !(on_table & alike)
    }

    #[inline(never)]
    pub(super) fn measure(&mut self, measure: &Measure, lanes: Lanes) {
        self.vectorized(
            #[inline(always)]
            |machine| machine.measure_in_vectors(measure, lanes),
        );
    }

    #[inline(always)]
    fn measure_in_vectors(&mut self, measure: &Measure, lanes: Lanes) {
        let (simd, terrain) = (self.simd, &self.field.terrain);
        let (to, holds) = match *measure {
            Measure::Within { to, a, b, distance } => (to, self.within([a, b], distance, lanes)),
            Measure::Sees { to, side, a, b } => (to, self.sees(side, [a, b], None, lanes)),
            Measure::Bears { to, side, a, b, range } => {
                let near = self.within([a, b], range, lanes);
                (to, near & self.sees(side, [a, b], Some(range), near))
            }
            Measure::Distance { to, a, b } if let Some(grid) = self.field.grid => {
                for group in each_group(lanes) {
                    let (a, b) = (self.spot(a).get(simd, group), self.spot(b).get(simd, group));
                    self.set_steps(to, group, steps(grid, a, b));
                }
                return;
            }
            Measure::Distance { to, a, b } => return self.distance(to, [a, b], lanes),
            Measure::Faces { to, unit, from, place, degrees } => {
                (to, self.faces(unit, [from, place], degrees, lanes))
            }
            Measure::ToEdge { to, place, degrees }
                if let Some(grid) = self.program.setup.squares() =>
            {
                let rest = self.steps_to_edge(to, grid, (place, degrees), lanes);
                if rest != 0 {
                    self.measure_places(measure, rest);
                }
                return;
            }
            Measure::AnyWithin { to, side, place, distance } => {
                (to, self.any_within(side, (place, distance), lanes))
            }
            Measure::Unmasked { to, side, path, points } => {
                return self.unmasked(to, side, path, points, lanes);
            }
            Measure::Nearest { to, side, place } => return self.nearest(to, side, place, lanes),
            Measure::IsIn { to, side, feature, place } => {
                let (place, lines) = (
                    self.places(place),
                    self.field.grid.filter(|_| self.program.setup.book.has.lines),
                );
                let intricate = if lines.is_some() { lanes } else { lanes & self.field.intricate };
                let areas = match feature {
                    Feature::Cover => &terrain[side].cover,
                    Feature::Advantage => &terrain[side].advantage,
                    Feature::Kind(kind) => &terrain[side].kinds[kind],
                };
                let holds = |lane: usize, at: Point| {
                    let ground = &self.layouts[lane].grounds[side];
                    ground.table.contains(at)
                        && match feature {
                            Feature::Cover => ground.gives_cover(at),
                            Feature::Advantage => ground.gives_advantage(at),
                            Feature::Kind(kind) => {
                                ground.is_in(self.program.asks_of_kinds[kind], at)
                            }
                        }
                };
                let is_in = |lane: usize| match lines {
                    Some(grid) => grid
                        .block(place.point(lane))
                        .squares()
                        .any(|own| holds(lane, grid.place(own.into()))),
                    None => holds(lane, place.point(lane)),
                };
                (
                    to,
                    Terrain::any_contains(simd, areas, &place, lanes & !intricate) & !intricate
                        | lanes_where(intricate, is_in),
                )
            }
            Measure::Masked { to, side, a, b } => (to, self.masked(side, [a, b], lanes)),
            _ => return self.measure_by_lane(measure, lanes),
        };
        self.set_flag(to, holds);
    }

    /// Of all the lanes of a group, which the compiler can do in vectors.
    #[inline(always)]
    fn distance(&mut self, to: Slot, [a, b]: [Spot; 2], lanes: Lanes) {
        let ([x, y], [to_x, to_y]) = (a.map(|own| self.column(own)), b.map(|own| self.column(own)));
        let mut distances = Column::filled(0);
        for group in each_group(lanes) {
            for lane in group * GROUP..(group + 1) * GROUP {
                let along =
                    |from: W, to: W| f64::from(to.into() as i32) - f64::from(from.into() as i32);
                let (east, north) = (along(x[lane], to_x[lane]), along(y[lane], to_y[lane]));
                distances[lane] = towards_zero((east * east + north * north).sqrt());
            }
        }
        self.number_by_lane(to, lanes, |_, lane| distances[lane].into());
    }

    /// On a map, the squares that see each other must be within any `range`.
    #[inline(always)]
    fn sees(&self, side: usize, [a, b]: [Spot; 2], range: Option<Slot>, lanes: Lanes) -> Lanes {
        if let Some(grid) = self.field.grid.filter(|_| self.layouts[0].sights.is_some()) {
            return lanes_where(lanes, |lane| {
                let sights = self.layouts[lane].sights.as_ref().expect("all have a map, or none");
                let range = range.map_or(FURTHEST, |own| self.number(own, lane));
                sights[side].bears(
                    grid.block(self.point(a, lane)),
                    grid.block(self.point(b, lane)),
                    length(range).0 / 100,
                )
            });
        }
        /// Settling one lane by itself takes about as long as trying so many screens on a group.
        const SCREENS_A_LANE: usize = 4;

        let (simd, terrain) = (self.simd, &self.field.terrain[side]);
        let (from, to) = (self.spot(a), self.spot(b));
        let (mut blocked, mut doubtful) = (0, self.field.intricate);
        for group in each_group(lanes & !doubtful) {
            let (from, to) = (from.get(simd, group), to.get(simd, group));
            let own = in_group(lanes, group);
            if own.count_ones() as usize * SCREENS_A_LANE < terrain.screens.len() {
                let is_on_table = self.field.holds(from) & self.field.holds(to);
                if own & !lanes_of(is_on_table, group) == 0 {
                    doubtful |= own;
                    continue;
                }
            }
            let (blocks, is_doubtful) = terrain.blocks_sight(group, from, to);
            (blocked, doubtful) = (blocked | blocks, doubtful | is_doubtful);
        }
        let sees = |lane: usize| {
            let (from, to, ground) =
                (self.point(a, lane), self.point(b, lane), &self.layouts[lane].grounds[side]);
            ground.table.contains(from) && ground.table.contains(to) && ground.in_sight(from, to)
        };
        !(blocked | doubtful) | lanes_where(doubtful & lanes, sees)
    }

    #[inline(always)]
    pub(super) fn number_by_lane(
        &mut self,
        to: Slot,
        lanes: Lanes,
        number: impl Fn(&Self, usize) -> i64,
    ) {
        let to = self.index(to);
        each_lane(lanes).for_each(|lane| self.set(to, lane, number(self, lane)));
    }

    #[inline(always)]
    pub(super) fn flag_by_lane(
        &mut self,
        to: Flag,
        lanes: Lanes,
        holds: impl Fn(&Self, usize) -> bool,
    ) {
        self.set_flag(to, lanes_where(lanes, |lane| holds(self, lane)));
    }

    #[inline(always)]
    pub(super) fn ray(&self, [from, to]: [Spot; 2], lane: usize) -> Ray {
        Ray::between(self.point(from, lane), self.point(to, lane))
    }

    #[inline(never)]
    fn measure_by_lane(&mut self, measure: &Measure, lanes: Lanes) {
        match *measure {
            Measure::Crosses { to, path, kind } => self.flag_by_lane(to, lanes, |machine, lane| {
                let ([from, end], ground) =
                    (path.map(|own| machine.point(own, lane)), &machine.layouts[lane].grounds[0]);
                ground.table.contains(from)
                    && ground.table.contains(end)
                    && ground.crosses(kind, from, end)
            }),
            Measure::Passes { to, path, place } => self.flag_by_lane(to, lanes, |machine, lane| {
                let path = machine.ray(path, lane);
                (1.0..=path.length - 1.0).contains(&path.locate(machine.point(place, lane)).0)
            }),
            Measure::FromHome { to, side, place } => {
                self.number_by_lane(to, lanes, |machine, lane| {
                    let place = machine.point(place, lane);
                    let (home, edge) =
                        (machine.home(side, place, lane), machine.layouts[lane].edges[side]);
                    let on_grid = machine.field.grid.map(|grid| 100 * grid.steps_to(edge, place));
                    on_grid.unwrap_or((home.x - place.x).abs() + (home.y - place.y).abs()).into()
                })
            }
            Measure::Slowed { to, unit, side, place, distance } => {
                self.number_by_lane(to, lanes, |machine, lane| {
                    let (place, distance) =
                        (machine.point(place, lane), machine.number(distance, lane));
                    if place == Point::AWAY {
                        return distance;
                    }
                    // Past the edge there is no terrain to measure, so only a shortfall counts.
                    let way_home = Ray::between(place, machine.home(side, place, lane));
                    let ground = machine.program.setup.units[machine.member(unit, lane)].ground;
                    let covered =
                        machine.layouts[lane].grounds[ground].reach(&way_home, length(distance));
                    if covered < way_home.length { covered as i64 } else { distance }
                })
            }
            Measure::OldestContact { found, attacker, defender } => {
                let (program, mut by_side) = (self.program, [0; 2]);
                let tables = &program.row.units;
                for lane in each_lane(lanes) {
                    let attackers = (0..program.setup.units.len())
                        .filter(|&unit| self.entry(tables.defender, unit, lane) >= 0);
                    if let Some(oldest) =
                        attackers.min_by_key(|&unit| self.entry(tables.contact_number, unit, lane))
                    {
                        by_side[program.setup.units[oldest].side] |= 1 << lane;
                        self.set(self.index(attacker), lane, oldest as i64);
                        self.set(
                            self.index(defender),
                            lane,
                            self.entry(tables.defender, oldest, lane),
                        );
                    }
                }
                found.into_iter().zip(by_side).for_each(|(flag, lanes)| self.set_flag(flag, lanes));
            }
            _ => self.measure_places(measure, lanes),
        }
    }
}
