//! Where moves, charges and fall-backs end.
//!
//! A move with nothing in its way is worked out in vectors. Any other is plotted lane by lane,
//! among the units that are near.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i32x16};
use sandtable_ground::{Crowd, Edge, Length, Point, Ray, Route, Steering};

use super::Machine;
use super::measure::length;
use crate::lanes::{Floats, Lanes, each_group, each_lane, lanes_of, lanes_where};
use crate::program::{Spot, Who};
use crate::word::Word;
use crate::{Answer, Places};

/// How far a unit may move in each lane, and whether that is whatever the going; how near an enemy it
/// stops if it does; and where its end is written.
pub type Move<'a> = ((&'a Floats, bool), Option<&'a Floats>, Spot);

/// In hundredths of an inch. A move that is blocked before half of this is no move.
const LEAST_MOVE: i32 = 200;

/// One unit in one lane, about to move.
struct Mover<'a> {
    crowd: Crowd<'a>,
    allowance: Length,
    is_unhindered: bool,
    /// Its own.
    edge: Edge,
    home: Point,
    /// It may not move towards its edge.
    is_held_back: bool,
    /// Of any enemy but the one that it charges.
    stops_within: Option<Length>,
}

impl Mover<'_> {
    fn here(&self) -> Point {
        self.crowd.start
    }

    fn reaches(&self, goal: Point, charged: Option<Point>) -> bool {
        let ray = Ray::between(self.here(), goal);
        self.reach(&ray, charged) >= ray.length
    }

    /// How far along a ray the going lets it get.
    fn going(&self, ray: &Ray) -> f64 {
        match self.is_unhindered {
            true => self.crowd.ground.run_to_barrier(ray).clamp(0.0, self.allowance.0.into()),
            false => self.crowd.ground.reach(ray, self.allowance),
        }
    }

    /// The same, but for any enemy that stops it.
    fn reach(&self, ray: &Ray, charged: Option<Point>) -> f64 {
        let mut reach = self.going(ray);
        if let Some(within) = self.stops_within {
            let furthest = within + Length(reach as i32 + 2);
            for &place in self.crowd.enemies.iter().filter(|own| own.is_within(furthest, ray.start))
            {
                reach = match ray.start.is_within(within, place) {
                    _ if charged == Some(place) => reach,
                    true if ray.locate(place).0 > 1.0 => 0.0,
                    true => reach,
                    // A hair further, so that rounding leaves it inside.
                    false => ray.meets(place, within).map_or(reach, |meets| reach.min(meets + 3.0)),
                };
            }
        }
        reach
    }

    /// Straight towards `goal`, as far as the going, the table's edge and other units allow.
    fn route(&self, goal: Point) -> Route {
        let (here, table) = (self.here(), &self.crowd.ground.table);
        let mut goal = table.nearest(goal);
        let foot = self.edge.foot(table, goal);
        if self.is_held_back && goal.distance_squared(foot) < here.distance_squared(self.home) {
            goal = Point { x: foot.x + here.x - self.home.x, y: foot.y + here.y - self.home.y };
        }
        let ray = Ray::between(here, goal);
        self.crowd.advance(&ray, self.reach(&ray, None))
    }
}

impl<S: Simd, W: Word> Machine<'_, S, W> {
    /// Writes where each lane's move ends, and returns the lanes in which it leads nowhere.
    #[inline(always)]
    fn plot(
        &mut self,
        (unit, lanes): (Who, Lanes),
        ((allowance, is_unhindered), stops, end): Move<'_>,
        way: impl Fn(&Self, &Mover<'_>, usize) -> Option<Point>,
    ) -> Lanes {
        let furthest = |lane: usize| {
            let ground = self.program.setup.units[self.member(unit, lane)].ground;
            self.layouts[lane].grounds[ground].furthest(length(allowance[lane] as i64)).0
                + stops.map_or(0, |own| length(own[lane] as i64).0)
        };
        let (radius, mut failed) = (
            each_lane(lanes).map(furthest).max().unwrap_or(0) as f32
                + 2.0 * self.field.frontage
                + 10.0,
            0,
        );
        let plot = |machine: &Self, crowd: Crowd<'_>, lane| {
            let side = machine.program.setup.units[machine.member(unit, lane)].side;
            let edge = machine.layouts[lane].edges[side];
            let (home, is_held_back) = (
                machine.home(side, crowd.start, lane),
                machine.field.held_back[side] >> lane & 1 == 1,
            );
            let (allowance, stops_within) =
                (length(allowance[lane] as i64), stops.map(|own| length(own[lane] as i64)));
            way(
                machine,
                &Mover { crowd, allowance, is_unhindered, edge, home, is_held_back, stops_within },
                lane,
            )
        };
        self.among_neighbours((unit, lanes), radius, plot, |machine, lane, place| match place {
            Some(place) => machine.set_point(end, lane, place),
            None => failed |= 1 << lane,
        });
        failed
    }

    #[inline(never)]
    pub(super) fn plot_home(&mut self, who: (Who, Lanes), move_: Move<'_>) -> Lanes {
        self.plot(who, move_, |_, mover, _| {
            let is_open = !mover.is_held_back
                && mover.reaches(mover.home, None)
                && mover.crowd.is_clear(mover.here(), mover.home);
            is_open.then_some(mover.home)
        })
    }

    /// The lanes in which a straight move does not get all the way to the end that has been written.
    #[inline(never)]
    pub(super) fn falls_short(&mut self, who: (Who, Lanes), move_ @ (.., end): Move<'_>) -> Lanes {
        self.plot(who, move_, |machine, mover, lane| {
            let end = machine.point(end, lane);
            (end != mover.here() && mover.route(end).to == end).then_some(end)
        })
    }

    /// A charge reaches an enemy whose centre is within one move.
    #[inline(never)]
    pub(super) fn plot_contact(
        &mut self,
        who: (Who, Lanes),
        move_: Move<'_>,
        answer: &Answer,
    ) -> Lanes {
        self.plot(who, move_, |machine, mover, lane| {
            let target = machine.field.units[usize::from(answer.target[lane])].point(lane);
            let way = Ray::between(mover.here(), target);
            let is_in_reach = mover.going(&way) >= way.length;
            is_in_reach.then(|| {
                mover.crowd.contact_spot(target, |spot| mover.reaches(spot, Some(target)))
            })?
        })
    }

    #[inline(never)]
    pub(super) fn plot_march(
        &mut self,
        (unit, mut lanes): (Who, Lanes),
        (allowance, stops, end): Move<'_>,
        (goals, leeways): (&Places, &Floats),
    ) -> Lanes {
        if let Who::Cursor(cursor) = unit {
            let mut ends = Places::default();
            let clear = self.vectorized(
                #[inline(always)]
                |machine| {
                    machine.clear_marches(
                        machine.cursor(cursor),
                        lanes & !machine.field.intricate,
                        (allowance.0, stops),
                        goals,
                        &mut ends,
                    )
                },
            );
            let [x, y] = end.map(|slot| self.index(slot));
            for lane in each_lane(clear) {
                self.set(x, lane, (ends.x[lane] as i32).into());
                self.set(y, lane, (ends.y[lane] as i32).into());
            }
            lanes &= !clear;
        }
        self.plot((unit, lanes), (allowance, stops, end), |machine, mover, lane| {
            let (setup, here) = (&machine.program.setup, mover.here());
            let goal = mover.crowd.ground.way_towards(here, setup.table.nearest(goals.point(lane)));
            let steering = Steering {
                here,
                allowance: mover.allowance,
                frontage: setup.frontage,
                table: setup.table,
            };
            let (_, end) = steering
                .steer(goal, Length(leeways[lane] as i32), |heading| Some(mover.route(heading)))?;
            // A unit that is hemmed in does not shuffle, unless that gets it where it is going.
            let least = Length(mover.allowance.0.min(LEAST_MOVE) / 2);
            let arrives = |at: Point| at.is_within(Length(leeways[lane] as i32 + 2), goal);
            let is_a_move = !end.is_within(least, here) || arrives(end) && !arrives(here);
            (end != here && is_a_move).then_some(end)
        })
    }

    /// The lanes in which a straight move meets no slow going and no enemy, and ends on no friend.
    #[inline(always)]
    fn clear_marches(
        &self,
        unit: usize,
        lanes: Lanes,
        (allowance, stops): (&Floats, Option<&Floats>),
        goals: &Places,
        ends: &mut Places,
    ) -> Lanes {
        let (simd, field, side) = (self.simd, &self.field, self.program.setup.units[unit].side);
        let (room, zero, mut clear) =
            (field.frontage + 3.0, f32x16::splat(simd, 0.0), lanes & !field.held_back[side]);
        let zone = stops.map_or(0.0, |own| own.greatest(simd, lanes));
        let (bounds, reach) = (field.bounds[unit], allowance.greatest(simd, lanes) + room + zone);
        let mut runs = [Floats::default(); 3];
        for group in each_group(clear) {
            let ((x, y), (to_x, to_y)) =
                (field.units[unit].get(simd, group), goals.get(simd, group));
            let (east, north) =
                (to_x.clamp(zero, field.corner[0]) - x, to_y.clamp(zero, field.corner[1]) - y);
            let length = (east * east + north * north).sqrt().max(1.0);
            let run = length.min(allowance.get(simd, group)).clamp(zero, 1e6);
            // Rounding towards the start, a move never gains by it.
            let step = |along: f32x16<S>| {
                (along * run / length).to_int::<i32x16<S>>().to_float::<f32x16<S>>()
            };
            let (end_x, end_y) = (x + step(east), y + step(north));
            let mut is_blocked = end_x.simd_eq(x) & end_y.simd_eq(y);
            for area in &field.terrain[side].going {
                let ((west, south), (east, north)) =
                    (area.min.get(simd, group), area.max.get(simd, group));
                is_blocked |= x.max(end_x).simd_ge(west - 2.0)
                    & x.min(end_x).simd_le(east + 2.0)
                    & y.max(end_y).simd_ge(south - 2.0)
                    & y.min(end_y).simd_le(north + 2.0);
            }
            clear &= !lanes_of(is_blocked, group);
            ends.set(group, (end_x, end_y));
            for (own, values) in runs.iter_mut().zip([east / length, north / length, run]) {
                own.set(group, values);
            }
        }
        for (other, own) in self.program.setup.units.iter().enumerate() {
            if other == unit || !bounds.is_within(reach, &field.bounds[other]) {
                continue;
            }
            for group in each_group(clear) {
                let (x, y) = field.units[other].get(simd, group);
                let (nearest_x, nearest_y) = if own.side == side {
                    ends.get(simd, group)
                } else {
                    let ((from_x, from_y), east, north) = (
                        field.units[unit].get(simd, group),
                        runs[0].get(simd, group),
                        runs[1].get(simd, group),
                    );
                    let along = ((x - from_x) * east + (y - from_y) * north)
                        .max(zero)
                        .min(runs[2].get(simd, group));
                    (from_x + east * along, from_y + north * along)
                };
                let square = (x - nearest_x) * (x - nearest_x) + (y - nearest_y) * (y - nearest_y);
                let room = stops
                    .filter(|_| own.side != side)
                    .map_or(zero + room, |own| (own.get(simd, group) + 3.0).max(room));
                clear &= !lanes_of(square.simd_lt(room * room), group);
            }
        }
        clear
    }

    /// Those of `lanes` in which the unit is on the table.
    pub(super) fn on_table(&self, unit: Who, lanes: Lanes) -> Lanes {
        match unit {
            Who::Cursor(cursor) => lanes & self.field.on_table[self.cursor(cursor)],
            Who::ByLane(_) => {
                lanes_where(lanes, |lane| self.is_on_table(self.member(unit, lane), lane))
            }
        }
    }
}
