//! Distance, sight and the other questions about the ground.

use fearless_simd::Simd;
use sandtable_ground::{Length, Point, Ray};

use super::Machine;
use crate::lanes::{Floats, Lanes, Word, each_lane};
use crate::program::{Flag, Measure, Slot, Spot};
use crate::{Bounds, Places, Terrain};

/// A distance round a place, in each lane.
pub struct Circle {
    pub centre: Places,
    pub radius: Floats,
    pub bounds: Bounds,
    pub greatest: f32,
}

/// No table is so long, so a greater distance means the same.
const FURTHEST: i64 = 1_000_000;

pub fn length(hundredths: i64) -> Length {
    Length(hundredths.clamp(0, FURTHEST) as i32)
}

#[inline(always)]
pub fn lanes_where(lanes: Lanes, mut holds: impl FnMut(usize) -> bool) -> Lanes {
    each_lane(lanes).fold(0, |found, lane| found | Lanes::from(holds(lane)) << lane)
}

#[inline(always)]
fn within<S: Simd>(simd: S, a: &Places, b: &Places, distance: &Floats, lanes: Lanes) -> Lanes {
    let (sure, doubtful) = a.within(simd, b, distance);
    lanes & sure
        | lanes_where(lanes & doubtful, |lane| {
            a.point(lane).is_within(Length(distance[lane] as i32), b.point(lane))
        })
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

    #[inline(never)]
    pub(super) fn circle(&mut self, centre: Spot, radius: Slot, lanes: Lanes) -> Circle {
        self.vectorized(
            #[inline(always)]
            |machine| {
                let (centre, radius) = (machine.places(centre), machine.floats(radius));
                Circle {
                    bounds: centre.bounds(machine.simd, lanes).0,
                    greatest: radius.greatest(machine.simd, lanes),
                    centre,
                    radius,
                }
            },
        )
    }

    /// Those of `lanes` in which a unit is inside a circle.
    #[inline(always)]
    pub(super) fn units_within(&mut self, circle: &Circle, unit: usize, lanes: Lanes) -> Lanes {
        if lanes == 0 || !circle.bounds.is_within(circle.greatest, &self.field.bounds[unit]) {
            return 0;
        }
        self.vectorized(
            #[inline(always)]
            |machine| {
                within(
                    machine.simd,
                    &circle.centre,
                    &machine.field.units[unit],
                    &circle.radius,
                    lanes,
                )
            },
        )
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
            Measure::Within { to, a, b, distance } => {
                (to, within(simd, &self.places(a), &self.places(b), &self.floats(distance), lanes))
            }
            Measure::Sees { to, side, a, b } => {
                let (a, b) = (self.places(a), self.places(b));
                let (blocked, doubtful) = terrain[side].blocks_sight(simd, &a, &b, lanes);
                let sees = |lane: usize| {
                    let features = self.layouts[lane].grounds[side].features();
                    !features.iter().any(|(area, effects)| {
                        effects.blocks_sight && area.lies_between(a.point(lane), b.point(lane))
                    })
                };
                (to, !(blocked | doubtful) | lanes_where(doubtful & lanes, sees))
            }
            Measure::Cover { to, side, place } => {
                (to, Terrain::any_contains(simd, &terrain[side].cover, &self.places(place), lanes))
            }
            Measure::Advantage { to, side, place } => (
                to,
                Terrain::any_contains(simd, &terrain[side].advantage, &self.places(place), lanes),
            ),
            _ => return self.measure_by_lane(measure, lanes),
        };
        self.set_flag(to, holds);
    }

    #[inline(always)]
    fn number_by_lane(&mut self, to: Slot, lanes: Lanes, number: impl Fn(&Self, usize) -> i64) {
        let to = self.index(to);
        each_lane(lanes).for_each(|lane| self.set(to, lane, number(self, lane)));
    }

    #[inline(always)]
    fn flag_by_lane(&mut self, to: Flag, lanes: Lanes, holds: impl Fn(&Self, usize) -> bool) {
        self.set_flag(to, lanes_where(lanes, |lane| holds(self, lane)));
    }

    #[inline(always)]
    fn ray(&self, [from, to]: [Spot; 2], lane: usize) -> Ray {
        Ray::between(self.point(from, lane), self.point(to, lane))
    }

    #[inline(never)]
    fn measure_by_lane(&mut self, measure: &Measure, lanes: Lanes) {
        match *measure {
            Measure::Distance { to, a, b } => self.number_by_lane(to, lanes, |machine, lane| {
                machine.point(a, lane).distance(machine.point(b, lane)).0.into()
            }),
            Measure::Masked { to, a, b } => self.flag_by_lane(to, lanes, |machine, lane| {
                let (line, radius) =
                    (machine.ray([a, b], lane), f64::from(machine.field.frontage) / 2.0);
                let mut others =
                    machine.field.units.iter().map(|unit| line.locate(unit.point(lane)));
                others.any(|(along, left)| {
                    left.abs() < radius && along > radius && along < line.length - radius
                })
            }),
            Measure::Passes { to, path, place } => self.flag_by_lane(to, lanes, |machine, lane| {
                let path = machine.ray(path, lane);
                (1.0..=path.length - 1.0).contains(&path.locate(machine.point(place, lane)).0)
            }),
            Measure::NearestPoint { to, path, place } => {
                for lane in each_lane(lanes) {
                    let path = self.ray(path, lane);
                    let along = path.locate(self.point(place, lane)).0;
                    self.set_point(to, lane, path.at(along.clamp(0.0, path.length)));
                }
            }
            Measure::FromHome { to, side, place } => {
                self.number_by_lane(to, lanes, |machine, lane| {
                    let place = machine.point(place, lane);
                    let home = machine.home(side, place, lane);
                    ((home.x - place.x).abs() + (home.y - place.y).abs()).into()
                })
            }
            Measure::Slowed { to, side, place, distance } => {
                self.number_by_lane(to, lanes, |machine, lane| {
                    let (place, distance) =
                        (machine.point(place, lane), machine.number(distance, lane));
                    if place == Point::AWAY {
                        return distance;
                    }
                    // Past the edge there is no terrain to measure, so only a shortfall counts.
                    let way_home = Ray::between(place, machine.home(side, place, lane));
                    let covered =
                        machine.layouts[lane].grounds[side].reach(&way_home, length(distance));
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
            _ => unreachable!("the others are measured in vectors"),
        }
    }
}
