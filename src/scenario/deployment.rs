//! Finds places for the units of a fixed scenario that give none.

use super::{Layout, Scenario, Unit, UnitId};
use crate::game::{Recruit, Side, deploy};
use crate::input::{Cursor, Problem, gather};
use sandtable_ground::{Block, Edge, Grid, HomeZone, Length, Point, Rect, Square};

impl Scenario {
    /// On a grid, or in a zone: each takes the free space that is nearest to the middle of its edge
    /// or its zone, or to the unit that it is beside.
    fn fill_spaces(&mut self, side: Side, rows: &[Cursor<'_>]) -> Result<(), Problem> {
        let (edge, frontage) = (self.layout.edges[side], self.frontage);
        let area = self.zones[side].unwrap_or(self.table);
        let spaces: Vec<_> = match self.grid {
            Some(grid) => grid.centres().filter(|&centre| area.contains(centre)).collect(),
            None => lattice(area, frontage + Length::INCH),
        };
        let rank = |space: Point| match self.grid {
            Some(grid) => grid.steps_to(edge, space).into(),
            None => -space.distance_squared(edge.foot(&self.table, space)),
        };
        let hand = |space: Point| match edge {
            Edge::South | Edge::West => (space.x, space.y),
            Edge::North | Edge::East => (-space.x, -space.y),
        };
        let (army, mut postings) = (self.army(side), self.layout.postings.clone());
        for unit in army.clone().filter(|&unit| self.layout.postings[unit].start == Point::AWAY) {
            let earlier: Vec<_> = self.units[army.start..unit].iter().map(Unit::name).collect();
            let beside = rows[unit].get_unless_none("beside").map(|written| {
                let other = written.one_of("earlier unit of its side", &earlier);
                other.map(|other| postings[army.start + other].start)
            });
            let beside = beside.transpose()?;
            let is_free = |space: &Point| {
                !self.layout.grounds[side].is_barred(*space, *space)
                    && postings.iter().all(|other| {
                        other.start == Point::AWAY || !other.start.is_within(frontage, *space)
                    })
            };
            let found = spaces.iter().copied().filter(is_free).min_by_key(|&space| match beside {
                Some(other) => (space.distance_squared(other), rank(space), hand(space)),
                None => (rank(space), space.distance_squared(area.centre()), hand(space)),
            });
            postings[unit].start = found.ok_or_else(|| {
                rows[unit]
                    .problem("has no `x` and `y`, and there is no room left for it")
                    .help("field fewer units, or make its zone or the table larger")
            })?;
            postings[unit].deploys = self.zones[side].is_some() && !postings[unit].is_late();
        }
        self.layout.postings = postings;
        Ok(())
    }

    /// On a map, a unit stands in line along its own edge.
    pub(super) fn line_about(&self, unit: UnitId, layout: &Layout, middle: Square) -> Block {
        let along = Square::towards(layout.edges[self.side_of(unit)]).across();
        let further = if self.has_a_map() { self.outfits[unit].line - 1 } else { 0 };
        Block::about(middle, along * further)
    }

    pub(super) fn is_barred(
        &self,
        unit: UnitId,
        layout: &Layout,
        (grid, block): (Grid, Block),
    ) -> bool {
        let mut centres = block.squares().map(|own| grid.place(own.into()));
        centres.any(|own| layout.grounds[self.side_of(unit)].is_barred(own, own))
    }

    /// On a map, with a square between each unit and the next.
    fn line_up(&mut self, grid: Grid, rows: &[Cursor<'_>]) -> Result<(), Problem> {
        let layout = &self.layout;
        let covers = |unit: usize, Point { x, y }| self.line_about(unit, layout, Square { x, y });
        let is_barred = |unit, block| self.is_barred(unit, layout, (grid, block));
        let recruit = |(unit, row): (&Unit, _)| {
            let (posting, outfit) = (layout.postings[unit.id], self.outfits[unit.id]);
            let cell = (posting.start != Point::AWAY).then(|| grid.cell(posting.start));
            Recruit {
                row,
                side: unit.side,
                group: unit.brigade,
                width: outfit.line,
                keeps_back: posting.is_late() || outfit.keeps_back,
                place: cell.map(|[x, y]| Point { x, y }),
            }
        };
        let recruits: Vec<_> = self.units.iter().zip(rows).map(recruit).collect();
        let corner = Point { x: grid.columns - 1, y: grid.rows - 1 };
        let zones = layout.edges.map(|edge| HomeZone { edge, corner, pitch: 1, gap: 1 });
        let middles = deploy(&recruits, zones, |unit, middle, others| {
            let own = covers(unit, middle);
            let is_clear = |(other, place): (usize, &Option<Point>)| {
                place.is_none_or(|place| covers(other, place).gap(own).length() > 0)
            };
            grid.has_all(own) && !is_barred(unit, own) && others.iter().enumerate().all(is_clear)
        })?;
        let start = |(unit, middle)| match covers(unit, middle) {
            own if !grid.has_all(own) => {
                Err(rows[unit].problem("would stand partly off the map").help(
                    "move it in; `x` and `y` are its middle, and it is in line along its own edge",
                ))
            }
            own if is_barred(unit, own) => Err(rows[unit]
                .problem("would stand on ground that it cannot enter")
                .help("give it another `x` or `y`, counting from 1 at the south-west corner")),
            own => Ok(grid.place(own)),
        };
        let starts = gather(middles.into_iter().enumerate().map(start))?;
        self.layout.postings.iter_mut().zip(starts).for_each(|(own, start)| own.start = start);
        Ok(())
    }

    /// Brigade by brigade, with an inch between units, and never on ground that cannot be entered.
    pub(super) fn deploy(&mut self, rows: &[Cursor<'_>]) -> Result<(), Problem> {
        if let Some(map) = &self.layout.map {
            return self.line_up(map.grid, rows);
        }
        for side in Side::BOTH
            .into_iter()
            .filter(|&side| self.grid.is_some() || self.zones[side].is_some())
            .collect::<Vec<_>>()
        {
            self.fill_spaces(side, rows)?;
        }
        let (layout, frontage) = (&self.layout, self.frontage);
        let recruit = |(unit, row): (&Unit, _)| Recruit {
            row,
            side: unit.side,
            group: unit.brigade,
            width: 1,
            keeps_back: layout.postings[unit.id].is_late(),
            place: Some(layout.postings[unit.id].start).filter(|&start| start != Point::AWAY),
        };
        let recruits: Vec<_> = self.units.iter().zip(rows).map(recruit).collect();
        let zones = Side::BOTH.map(|side| HomeZone {
            edge: layout.edges[side],
            corner: self.table.max,
            pitch: (frontage + Length::INCH).0,
            gap: 1,
        });
        let places = deploy(&recruits, zones, |unit, place, others| {
            !layout.grounds[self.side_of(unit)].is_barred(place, place)
                && others.iter().flatten().all(|other| !other.is_within(frontage, place))
        })?;
        self.layout
            .postings
            .iter_mut()
            .zip(places)
            .for_each(|(posting, place)| posting.start = place);
        Ok(())
    }
}

/// Places about the middle of an area, at least a `pitch` apart.
fn lattice(area: Rect, pitch: Length) -> Vec<Point> {
    const MOST_A_SIDE: i32 = 100;

    let along = |least: i32, most: i32| {
        let pitch = pitch.0.max((most - least) / MOST_A_SIDE);
        let steps = (most - least) / pitch;
        (0..=steps).map(move |step| least + (most - least - steps * pitch) / 2 + step * pitch)
    };
    along(area.min.y, area.max.y)
        .flat_map(|y| along(area.min.x, area.max.x).map(move |x| Point { x, y }))
        .collect()
}
