//! Places that follow from others, and the ground that the rules lay terrain and objectives on.

use std::sync::Arc;

use fearless_simd::Simd;
use sandtable_ground::{Length, Point, Rect, Square};

use super::Machine;
use super::measure::{edge_towards, length};
use crate::Event;
use crate::facing::direction;
use crate::lanes::{Lanes, each_lane};
use crate::program::{Measure, Slot, Spot, Who};
use crate::word::Word;

impl<S: Simd, W: Word> Machine<'_, S, W> {
    /// On a grid, it is the nearest cell.
    fn place_by_lane(&mut self, to: Spot, lanes: Lanes, place: impl Fn(&Self, usize) -> Point) {
        for lane in each_lane(lanes) {
            let place = place(self, lane);
            self.set_point(to, lane, self.field.grid.map_or(place, |grid| grid.snap(place)));
        }
    }

    #[inline(never)]
    pub(super) fn measure_places(&mut self, measure: &Measure, lanes: Lanes) {
        let (grid, table) = (self.field.grid, self.program.setup.table);
        match *measure {
            Measure::NearestPoint { to, path, place } => {
                self.place_by_lane(to, lanes, |machine, lane| {
                    let path = machine.ray(path, lane);
                    path.at(path.locate(machine.point(place, lane)).0.clamp(0.0, path.length))
                })
            }
            Measure::Centre { to, brigade } => self.place_by_lane(to, lanes, |machine, lane| {
                machine.centre(machine.member(brigade, lane), lane)
            }),
            Measure::Towards { to, path, distance } => {
                self.place_by_lane(to, lanes, |machine, lane| {
                    let ([from, goal], most) = (
                        path.map(|own| machine.point(own, lane)),
                        length(machine.number(distance, lane)),
                    );
                    if from.is_within(most, goal) { goal } else { from.towards(goal, most) }
                })
            }
            Measure::Beyond { to, place, degrees, distance } => {
                self.place_by_lane(to, lanes, |machine, lane| {
                    let (from, degrees) =
                        (machine.point(place, lane), machine.number(degrees, lane));
                    let distance = length(machine.number(distance, lane)).0;
                    let [east, north] = match grid {
                        Some(grid) if grid.facing_step() != 60 => {
                            let way = Square::on_bearing(degrees) * (distance / 100 * grid.pitch);
                            [way.x, way.y]
                        }
                        _ => direction(degrees).map(|own| {
                            (own * distance as f32 * machine.program.setup.inches_a_step()).round()
                                as i32
                        }),
                    };
                    Point { x: from.x + east, y: from.y + north }
                })
            }
            Measure::ToEdge { to, place, degrees } => {
                self.number_by_lane(to, lanes, |machine, lane| {
                    let edge = edge_towards(machine.number(degrees, lane));
                    let place = machine.point(place, lane);
                    let foot = edge.foot(&table, place);
                    let on_grid = grid.map(|grid| 100 * grid.steps_to(edge, place));
                    on_grid.unwrap_or((foot.x - place.x).abs() + (foot.y - place.y).abs()).into()
                })
            }
            Measure::Stride { to, path } => self.number_by_lane(to, lanes, |machine, lane| {
                let grid = grid.expect("lines are on squares");
                let [from, end] = path.map(|own| grid.block(machine.point(own, lane)));
                (100 * from.stride(end)).into()
            }),
            Measure::Forward { to, side } => self.number_by_lane(to, lanes, |machine, lane| {
                machine.layouts[lane].edges[side].inwards().into()
            }),
            Measure::IsBare { to, place, size } => self.flag_by_lane(to, lanes, |machine, lane| {
                let (area, layout) = (machine.square(place, size, lane), &machine.layouts[lane]);
                let mut known =
                    layout.grounds[0].features().iter().map(|own| &own.0).chain(&layout.blanks);
                table.contains(area.min)
                    && table.contains(area.max)
                    && known.all(|other| !other.overlaps(&area))
                    && machine.field.units.iter().all(|own| !area.contains(own.point(lane)))
            }),
            _ => unreachable!("the others are measured elsewhere"),
        }
    }

    /// Of a brigade's units on the table; or with none there, of where its first are to arrive.
    fn centre(&self, brigade: usize, lane: usize) -> Point {
        let setup = &self.program.setup;
        let units = || (0..setup.units.len()).filter(|&unit| setup.units[unit].brigade == brigade);
        let present = units()
            .map(|unit| self.field.units[unit].point(lane))
            .filter(|&own| own != Point::AWAY);
        let due = || {
            let postings = units().filter_map(|unit| self.layouts[lane].postings[unit]);
            let first = postings.clone().map(|own| own.arrives).min();
            Rect::around(postings.filter(|own| Some(own.arrives) == first).map(|own| own.start))
        };
        Rect::around(present).or_else(due).unwrap_or(setup.table).centre()
    }

    /// With its middle at a place.
    pub(super) fn square(&self, place: Spot, size: Slot, lane: usize) -> Rect {
        let middle = self.point(place, lane);
        Rect { min: middle, max: middle }.grown(Length(length(self.number(size, lane)).0 / 2))
    }

    /// Gives each battle a table of its own, with an objective at a place, or else off it.
    pub(super) fn put_objective(&mut self, objective: Who, at: Option<Spot>, lanes: Lanes) {
        /// To a player, as far from a unit that is off the table as from any other.
        const ASIDE: Point = Point { x: Point::AWAY.x, y: -Point::AWAY.y };

        let (setup, [x, y]) = (&self.program.setup, self.program.row.objectives.place);
        for lane in each_lane(lanes) {
            let (objective, seat) = (self.member(objective, lane), self.seats[lane]);
            let at = at.map(|own| setup.table.nearest(self.point(own, lane)));
            let at = at.map(|own| setup.grid.map_or(own, |grid| grid.snap(own)));
            if objective >= self.layouts[lane].objectives.len() {
                continue;
            }
            let place = at.unwrap_or(ASIDE);
            self.logs[seat].layout = None;
            Arc::make_mut(&mut self.layouts[lane]).objectives[objective].at = place;
            self.logs[seat].layout = Some(Arc::clone(&self.layouts[lane]));
            let for_the_rules = at.unwrap_or(Point::AWAY);
            self.set_entry(x, objective, lane, for_the_rules.x.into());
            self.set_entry(y, objective, lane, for_the_rules.y.into());
            self.field.objectives[objective].at.put(lane, place);
            self.field.objectives[objective].bounds.include(place);
            self.tell(lane, |_| Event::Put { objective, at });
        }
        self.field.note_all_changed();
    }

    /// Gives a battle a table of its own, with terrain of a `kind` on it, or else a blank.
    pub(super) fn lay(&mut self, lane: usize, kind: &str, area: Rect) {
        /// No more is laid on a table that has so many pieces and blanks.
        const MOST_PIECES: usize = 2000;
        let (program, seat, layout) = (self.program, self.seats[lane], &self.layouts[lane]);
        let area = Rect {
            min: program.setup.table.nearest(area.min),
            max: program.setup.table.nearest(area.max),
        };
        if layout.blanks.len() + layout.grounds[0].features().len() >= MOST_PIECES {
            return;
        }
        self.logs[seat].layout = None;
        let layout = Arc::make_mut(&mut self.layouts[lane]);
        match program.setup.kinds.iter().position(|own| own == kind) {
            Some(kind) => {
                for (ground, effects) in layout.grounds.iter_mut().zip(&program.setup.effects) {
                    ground.add(area, effects[kind]);
                }
                self.field.lay_terrain(lane, &program.asks_of_kinds, layout);
                self.field.note_all_changed();
                self.tell(lane, |_| Event::Laid { kind, area });
            }
            None => layout.blanks.push(area),
        }
        self.logs[seat].layout = Some(Arc::clone(&self.layouts[lane]));
    }
}
