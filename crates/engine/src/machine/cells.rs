//! Where moves, charges and fall-backs end on a grid. A unit passes through friends, but not
//! enemies, and ends in a cell of its own.

use fearless_simd::Simd;
use sandtable_ground::{Grid, Point, Ray};
use sandtable_language::RouteKind;

use super::Machine;
use super::paths::BARRED;
use super::trials::Ends;
use crate::lanes::{LANES, Lanes, each_lane};
use crate::program::{Decision, DecisionOption, WAYS};
use crate::word::Word;
use crate::{Answer, Offer, Setup};

/// What it takes to enter a cell of open ground.
pub const STEP: i64 = 100;

/// What it takes to enter a cell that has some `movement`.
#[inline(always)]
pub fn cost(movement: f64, is_unhindered: bool) -> i64 {
    if movement == 1.0 || is_unhindered && movement > 0.0 {
        STEP
    } else {
        (STEP as f64 / movement) as i64
    }
}

#[derive(Default)]
pub struct Search {
    /// For each cell: what it takes to get there, and the side that stands in it.
    costs: Vec<i64>,
    sides: Vec<Option<usize>>,
    /// Those that have been reached, some of them more than once.
    reached: Vec<Point>,
    /// Those at which a move can end, each with its cost. The first is where it starts.
    pub ends: Vec<(Point, i64)>,
    /// For each way out of each cell, what the rules' own terms make a step cost in each lane.
    pub prices: Vec<[i32; LANES]>,
}

impl Search {
    pub fn new(setup: &Setup) -> Self {
        let cells = setup.grid.map_or(0, |grid| grid.centres().count());
        Self { costs: vec![i64::MAX; cells], sides: vec![None; cells], ..Self::default() }
    }
}

impl<S: Simd, W: Word> Machine<'_, S, W> {
    fn is_free(&self, unit: usize, cell: Point, lane: usize) -> bool {
        let ground = &self.layouts[lane].grounds[self.program.setup.units[unit].ground];
        self.field.units.iter().all(|other| other.point(lane) != cell)
            && ground.movement_at(cell) > 0.0
    }

    /// What the terrain takes for a step from one cell to the next.
    pub(super) fn step_cost(
        &self,
        (unit, lane): (usize, usize),
        [from, to]: [Point; 2],
        is_unhindered: bool,
    ) -> i64 {
        let ground = &self.layouts[lane].grounds[self.program.setup.units[unit].ground];
        cost(ground.movement_into(from, to), is_unhindered)
    }

    /// Fills the search's `ends`. An enemy that stops a move is any but the one that is `charged`.
    fn search(
        &mut self,
        grid: Grid,
        (unit, lane): (usize, usize),
        option: &DecisionOption,
        charged: Option<Point>,
    ) {
        let allowance = self.number(option.within, lane).min(i64::from(BARRED) - 1);
        let within = option.stop.map(|(within, _)| self.number(within, lane));
        let (
            setup,
            Self { field, layouts, search: Search { costs, sides, reached, ends, prices }, .. },
        ) = (&self.program.setup, self);
        let (own, start) = (&setup.units[unit], field.units[unit].point(lane));
        let present = || {
            setup
                .units
                .iter()
                .zip(&field.units)
                .map(|(own, places)| (own.side, places.point(lane)))
                .filter(|own| own.1 != Point::AWAY)
        };
        let enemies = || {
            present()
                .filter(|&(side, place)| side != own.side && Some(place) != charged)
                .map(|(_, place)| place)
        };
        let holds =
            |enemy, cell| within.is_some_and(|within| grid.steps(enemy, cell) * STEP <= within);
        present().for_each(|(side, place)| sides[grid.index(place)] = Some(side));
        costs[grid.index(start)] = 0;
        reached.clear();
        reached.push(start);
        let mut next = 0;
        while let Some(&cell) = reached.get(next) {
            next += 1;
            let so_far = costs[grid.index(cell)];
            if cell != start && within.is_some() && enemies().any(|enemy| holds(enemy, cell)) {
                continue;
            }
            for (way, neighbour) in grid.neighbours(cell).enumerate() {
                let (index, ground) = (grid.index(neighbour), &layouts[lane].grounds[own.ground]);
                if costs[index] <= so_far {
                    continue;
                }
                let cost = so_far.saturating_add(match option.steps {
                    Some(_) => prices[grid.index(cell) * WAYS + way][lane].into(),
                    None => cost(ground.movement_into(cell, neighbour), option.is_unhindered),
                });
                let is_held = |enemy| {
                    holds(enemy, cell) && grid.steps(enemy, neighbour) <= grid.steps(enemy, cell)
                };
                if cost <= allowance
                    && cost < costs[index]
                    && sides[index] != Some(1 - own.side)
                    && !(cell == start && within.is_some() && enemies().any(is_held))
                {
                    costs[index] = cost;
                    reached.push(neighbour);
                }
            }
        }
        ends.clear();
        for &cell in &*reached {
            let (index, cost) =
                (grid.index(cell), std::mem::replace(&mut costs[grid.index(cell)], i64::MAX));
            ends.extend(
                (cost < i64::MAX && (cell == start || sides[index].is_none()))
                    .then_some((cell, cost)),
            );
        }
        present().for_each(|(_, place)| sides[grid.index(place)] = None);
    }

    /// Lists the cells at which a route can end, before any condition on them.
    #[inline(never)]
    pub(super) fn list_cells(
        &mut self,
        grid: Grid,
        (decision, option): (&Decision, &DecisionOption),
        (lanes, listed): (Lanes, &mut Ends),
    ) {
        for lane in each_lane(lanes) {
            let unit = self.member(decision.unit, lane);
            if let Some(route) = option.route.filter(|own| own.is_a_placement()) {
                let area = self.program.setup.area_of(route, decision.side);
                let cells = grid.centres().filter(|&cell| {
                    area.is_some_and(|area| area.contains(cell))
                        && (decision.is_of_a_side || self.is_free(unit, cell, lane))
                });
                self.search.ends =
                    [Point::AWAY].into_iter().chain(cells).map(|cell| (cell, 0)).collect();
            } else if option.route.is_some_and(|own| own.is_listed() || own == RouteKind::Off) {
                self.search_straight(grid, (unit, lane), option);
            } else {
                self.search(grid, (unit, lane), option, None);
            }
            let (edge, is_home) =
                (self.layouts[lane].edges[decision.side], option.route == Some(RouteKind::Home));
            let is_held_back =
                self.field.held_back[decision.side] >> lane & 1 == 1 && !decision.is_of_a_side;
            let here = self.field.units[unit].point(lane);
            let will_do = |cell| match (is_home, is_held_back && here != Point::AWAY) {
                (true, is_held_back) => !is_held_back && grid.steps_to(edge, cell) == 0,
                (false, true) => grid.steps_to(edge, cell) >= grid.steps_to(edge, here),
                (false, false) => true,
            };
            let ends = self.search.ends[usize::from(!option.may_stay && !is_home)..].iter();
            listed[lane].clear();
            listed[lane].extend(ends.map(|own| own.0).filter(|&own| will_do(own)));
        }
    }

    /// Writes where each lane's move ends, and returns the lanes in which it leads nowhere.
    pub(super) fn plot_on_grid(
        &mut self,
        grid: Grid,
        (decision, option, offer): (&Decision, &DecisionOption, &Offer),
        lanes: Lanes,
        answer: &Answer,
    ) -> Lanes {
        let mut failed = 0;
        for lane in each_lane(lanes) {
            let unit = self.member(decision.unit, lane);
            let start = self.field.units[unit].point(lane);
            let end = if option.route == Some(RouteKind::Contact) {
                let target = self.field.units[usize::from(answer.target[lane])].point(lane);
                self.search(grid, (unit, lane), option, Some(target));
                let ground = &self.layouts[lane].grounds[self.program.setup.units[unit].ground];
                let ends = self.search.ends.iter();
                let beside = ends.filter(|own| {
                    grid.steps(own.0, target) == 1 && !ground.is_parted(own.0, target)
                });
                beside
                    .min_by_key(|(cell, cost)| {
                        (*cost, cell.distance_squared(start) + cell.distance_squared(target))
                    })
                    .map(|own| own.0)
            } else {
                let goal = if option.route == Some(RouteKind::Home) {
                    start
                } else {
                    answer.goal.point(lane)
                };
                let cells = offer
                    .cells
                    .iter()
                    .map(|cells| cells.point(lane))
                    .filter(|&cell| cell != Point::AWAY);
                cells.min_by_key(|cell| cell.distance_squared(goal))
            };
            match end {
                Some(end) => self.set_point(decision.end, lane, end),
                None => failed |= 1 << lane,
            }
        }
        failed
    }

    /// Where a unit gets to in so many hundredths of a step, each to the free cell that lies most
    /// nearly along a `way`.
    pub(super) fn fall_back_on_grid(
        &self,
        grid: Grid,
        (unit, lane): (usize, usize),
        way: &Ray,
        distance: i64,
    ) -> Point {
        /// The cosine of the widest angle that still leads that way.
        const AWAY: f64 = 0.4;

        let ground = &self.layouts[lane].grounds[self.program.setup.units[unit].ground];
        let mut place = way.start;
        for _ in 0..(distance / STEP).min(Grid::MOST_CELLS_A_SIDE.into()) {
            let along = |cell: Point| {
                (way.locate(cell).0 - way.locate(place).0) / Ray::between(place, cell).length
            };
            let open = grid
                .neighbours(place)
                .filter(|&cell| along(cell) > AWAY && self.is_free(unit, cell, lane))
                .filter(|&cell| !ground.is_parted(place, cell));
            let Some(best) = open.max_by_key(|&cell| {
                ((along(cell) * 100.0) as i32, -cell.distance_squared(grid.table().centre()))
            }) else {
                break;
            };
            place = best;
        }
        place
    }

    pub(super) fn nearest_free_cell(
        &self,
        grid: Grid,
        (unit, lane): (usize, usize),
        wanted: Point,
    ) -> Option<Point> {
        grid.centres()
            .filter(|&cell| self.is_free(unit, cell, lane))
            .min_by_key(|cell| cell.distance_squared(wanted))
    }
}
