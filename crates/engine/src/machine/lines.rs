//! Straight moves on squares, and where a unit that stands in a line of them has room.

use fearless_simd::Simd;
use sandtable_ground::{Block, Cells, Grid, Point, Square};
use sandtable_language::RouteKind;

use super::Machine;
use super::cells::STEP;
use crate::DecisionOption;
use crate::word::Word;

/// For each row, a bit for each square that a unit stands on.
struct Taken([u64; Grid::MOST_CELLS_A_SIDE as usize]);

impl Taken {
    #[inline(always)]
    fn has_any(&self, block: Block) -> bool {
        block.rows().any(|row| self.0[row as usize] & block.columns() != 0)
    }
}

impl<S: Simd, W: Word> Machine<'_, S, W> {
    /// By a unit's friends, and by its enemies, of those that are within so many `squares` of a place.
    fn taken(
        &self,
        grid: Grid,
        (unit, lane): (usize, usize),
        (at, squares): (Point, i32),
    ) -> [Taken; 2] {
        let (units, mut taken) = (&self.program.setup.units, [(); 2].map(|()| Taken([0; _])));
        let reach = (squares + 2 * self.field.longest + 1) * grid.pitch;
        for (other, places) in
            self.field.units.iter().enumerate().filter(|(other, _)| *other != unit)
        {
            let place = places.point(lane);
            if (place.x - at.x).abs().max((place.y - at.y).abs()) <= reach {
                let (block, rows) =
                    (grid.block(place), &mut taken[units[other].side ^ units[unit].side].0);
                block.rows().for_each(|row| rows[row as usize] |= block.columns());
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
        let most = ((allowance / STEP) as f64 * ground.fastest())
            .clamp(0.0, Grid::MOST_CELLS_A_SIDE.into()) as i32;
        let (from, [friends, enemies]) =
            (grid.block(start), self.taken(grid, mover, (start, most + 1)));
        let is_clear = ground.is_even() && !enemies.has_any(grid.whole().within(most, from));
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
        // Its offset, and what it has spent, after one more step if it can take that.
        let step_to = |(at, spent): (Square, i64), next: Square| {
            let is_parted = |own: Square| {
                ground.is_parted(grid.place((own + at).into()), grid.place((own + next).into()))
            };
            let cost = || {
                let centres = [at, next].map(|own| grid.place((from.middle() + own).into()));
                self.step_cost(mover, centres, option.is_unhindered)
            };
            let spent = spent.saturating_add(if ground.is_even() { STEP } else { cost() });
            let is_open = spent <= allowance
                && self.can_enter(grid, mover, from + next)
                && !(ground.has_barriers() && from.squares().any(is_parted))
                && !enemies.has_any(from + next);
            is_open.then_some((next, spent))
        };
        let turned = Block::about(from.middle(), from.further().across());
        let wheel = |offset: Square, ends: &mut Vec<_>| {
            let own = turned + offset;
            let can_wheel = turned != from
                && i64::from(from.stride(own)) * STEP <= allowance
                && self.can_enter(grid, mover, own)
                && !friends.has_any(own)
                && !enemies.has_any(own);
            ends.extend(can_wheel.then(|| (grid.place(own), 0)));
        };
        let arrive = |(offset, spent), ends: &mut Vec<_>| {
            let own = from + offset;
            ends.extend((!friends.has_any(own)).then(|| (grid.place(own), spent)));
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
        let reach = if between == 45 { 2 * most } else { 0 };
        let offsets = Block::about(Square::default(), Square { x: reach, y: reach }).squares();
        for offset in offsets.filter(|own| own.x * own.y != 0 && own.x.abs() != own.y.abs()) {
            let walk = |leans| offset.way(leans).try_fold(here, step_to);
            let end = match is_clear {
                _ if !grid.has_all(from + offset) => None,
                true => Some((offset, i64::from(offset.length()) * STEP)),
                false => walk(false).or_else(|| walk(true)),
            };
            end.into_iter().for_each(|end| arrive(end, &mut ends));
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
        let taken = self.taken(grid, mover, (start, squares + length));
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
