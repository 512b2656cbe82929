//! Straight moves on squares, and where a unit that stands in a line of them has room.

use fearless_simd::Simd;
use sandtable_ground::{Block, Cells, Grid, Length, Point, Room, Square, SquareSet};
use sandtable_language::RouteKind;

use super::Machine;
use super::cells::{STEP, cost};
use crate::DecisionOption;
use crate::word::Word;

impl<S: Simd, W: Word> Machine<'_, S, W> {
    /// The squares of a `window` that a unit's friends stand on, and those that its enemies do.
    #[inline(always)]
    fn taken(&self, grid: Grid, (unit, lane): (usize, usize), window: Block) -> [SquareSet; 2] {
        let (units, mut taken) = (&self.program.setup.units, [SquareSet::EMPTY; 2]);
        // A line can reach into the window from outside it.
        let near = grid.area(window).grown(Length(self.field.longest * grid.pitch));
        for (other, places) in self.field.units.iter().enumerate() {
            if near.contains(places.point(lane)) && other != unit {
                taken[units[other].side ^ units[unit].side].add(grid.block(places.point(lane)));
            }
        }
        taken
    }

    /// Whether a unit could stand on a block, if no other were there.
    #[inline(always)]
    fn can_enter(&self, grid: Grid, (unit, lane): (usize, usize), block: Block) -> bool {
        let ground = &self.layouts[lane].grounds[self.program.setup.units[unit].ground];
        let is_passable = |Square { x, y }| ground.movement_at(grid.centre([x, y])) > 0.0;
        grid.has_all(block) && (!ground.has_barriers() || block.squares().all(is_passable))
    }

    /// Fills the search's `ends`. A unit passes through friends, but not enemies.
    pub(super) fn search_straight(
        &mut self,
        grid: Grid,
        mover @ (unit, lane): (usize, usize),
        option: &DecisionOption,
    ) {
        let (start, allowance) =
            (self.field.units[unit].point(lane), self.number(option.within, lane));
        let ground = &self.layouts[lane].grounds[self.program.setup.units[unit].ground];
        let most = (allowance / cost(ground.fastest(), false).max(1))
            .clamp(0, Grid::MOST_CELLS_A_SIDE.into()) as i32;
        let from = grid.block(start);
        let turned = Block::about(from.middle(), from.further().across());
        let window = grid.whole().within(most, from.joined(turned));
        let [friends, enemies] = &self.taken(grid, mover, window);
        let is_even = ground.is_even_in(&grid.area(window));
        let is_clear = is_even && !enemies.has_any(grid.whole().within(most, from));
        let passes = Room::new(from, window, [enemies]);
        let stands = Room::new(from, window, [friends, enemies]);
        let wheels = (turned != from).then(|| Room::new(turned, window, [friends, enemies]));
        let facing = || self.entry(self.program.row.units.facing, unit, lane);
        let (first, between) = match option.route {
            Some(RouteKind::Straight) => {
                (0, if grid.cells == (Cells::Squares { has_diagonals: true }) { 45 } else { 90 })
            }
            Some(RouteKind::Abeam) => (facing() + 90, 180),
            _ => (facing(), 360),
        };
        let mut ends = std::mem::take(&mut self.search.ends);
        ends.clear();
        ends.push((start, 0));
        let over_terrain = |[at, next]: [Square; 2]| {
            let is_parted = |own: Square| {
                ground.is_parted(grid.place((own + at).into()), grid.place((own + next).into()))
            };
            let centres = [at, next].map(|own| grid.place((from.middle() + own).into()));
            let is_open = self.can_enter(grid, mover, from + next)
                && !(ground.has_barriers() && from.squares().any(is_parted));
            is_open.then(|| self.step_cost(mover, centres, option.is_unhindered))
        };
        // Its offset, and what it has spent, after one more step if it can take that.
        let step_to = |(at, spent): (Square, i64), next: Square| {
            let cost = passes
                .has(next)
                .then(|| if is_even { Some(STEP) } else { over_terrain([at, next]) });
            Some((next, spent.saturating_add(cost??))).filter(|own| own.1 <= allowance)
        };
        let places = [from, turned].map(|own| grid.place(own));
        let moved = |place: Point, Square { x, y }| Point {
            x: place.x + x * grid.pitch,
            y: place.y + y * grid.pitch,
        };
        let wheel = |offset: Square, ends: &mut Vec<_>| {
            if wheels.as_ref().is_some_and(|own| own.has(offset))
                && i64::from(from.stride(turned + offset)) * STEP <= allowance
                && (is_even || self.can_enter(grid, mover, turned + offset))
            {
                ends.push((moved(places[1], offset), 0));
            }
        };
        let arrive = |(offset, spent), ends: &mut Vec<_>| {
            if stands.has(offset) {
                ends.push((moved(places[0], offset), spent));
            }
            wheel(offset, ends);
        };
        let (here, leaves) = ((Square::default(), 0), option.route == Some(RouteKind::Off));
        wheel(here.0, &mut ends);
        for step in (first..first + 360).step_by(between).map(Square::on_bearing) {
            let mut so_far = here;
            while let Some(next) = step_to(so_far, so_far.0 + step) {
                so_far = next;
                if !leaves {
                    arrive(so_far, &mut ends);
                }
            }
            let last = from + so_far.0;
            let can_leave = leaves && !grid.has_all(last + step) && so_far.1 + STEP <= allowance;
            ends.extend(can_leave.then(|| (grid.place(last), 0)));
        }
        // A straight line need not run along a row, a column or a diagonal.
        let reach = if between == 45 { most } else { 0 };
        for y in -reach..reach + 1 {
            for offset in (-reach..reach + 1).map(|x| Square { x, y }) {
                if offset.x * y == 0 || offset.x.abs() == y.abs() || !passes.has(offset) {
                    continue;
                }
                let walk = |leans| offset.way(leans).try_fold(here, step_to);
                let end = match is_clear {
                    true => Some((offset, i64::from(offset.length()) * STEP)),
                    false => walk(false).or_else(|| walk(true)),
                };
                end.filter(|own| own.1 <= allowance)
                    .into_iter()
                    .for_each(|end| arrive(end, &mut ends));
            }
        }
        self.search.ends = ends;
    }

    /// Where a line ends that goes so many `squares` towards its own edge, through anything. If that
    /// is taken it shifts sideways by up to its own length, and failing that goes less far.
    pub(super) fn room_behind(
        &self,
        grid: Grid,
        mover @ (unit, lane): (usize, usize),
        start: Point,
        squares: i32,
    ) -> Option<Point> {
        let (from, squares) = (grid.block(start), squares.min(Grid::MOST_CELLS_A_SIDE));
        let (back, length) = (
            Square::towards(self.layouts[lane].edges[self.program.setup.units[unit].side]),
            from.further().length() + 1,
        );
        let taken = self.taken(grid, mover, grid.whole().within(squares + length, from));
        let ranks = (0..=squares)
            .rev()
            .map(|squares| from + back * squares)
            .filter(|&own| grid.has_all(own));
        let asides = [0].into_iter().chain((1..=length).flat_map(|aside| [aside, -aside]));
        let mut blocks =
            ranks.flat_map(|own| asides.clone().map(move |aside| own + back.across() * aside));
        let has_room = |&own: &Block| {
            self.can_enter(grid, mover, own) && !taken.iter().any(|taken| taken.has_any(own))
        };
        blocks.find(has_room).map(|own| grid.place(own))
    }
}
