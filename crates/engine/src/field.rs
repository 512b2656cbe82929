//! The table as everyone sees it, in lanes of floats, and the quick tests on it.
//!
//! Places are whole hundredths of an inch, which a float holds exactly. A test that comes too near
//! to call in floats says so, and is settled for that lane in whole numbers.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, mask32x8};
use sandtable_ground::{Cells, Edge, Grid, Ground, Point};

use crate::Layout;
use crate::extent::Extent;
use crate::lanes::{Floats, GROUP, GROUPS, LANES, Lanes, each_group};

/// Each coordinate of whatever is not on the table.
pub const AWAY: f32 = Point::AWAY.x as f32;

/// A place in each lane.
#[derive(Clone, Copy, Debug)]
pub struct Places {
    pub x: Floats,
    pub y: Floats,
}

/// Holds some places in all of their lanes. It only ever spares work, and never changes a result.
#[derive(Clone, Copy, Debug)]
pub struct Bounds {
    pub min: [f32; 2],
    pub max: [f32; 2],
}

/// A rectangle in each lane. For a polygon it is one inside that, and is good only for a player.
#[derive(Clone, Debug)]
pub struct Area {
    pub min: Places,
    pub max: Places,
    pub bounds: Bounds,
}

/// The features that have each effect.
#[derive(Clone, Debug, Default)]
pub struct Terrain {
    pub screens: Vec<Area>,
    pub going: Vec<Area>,
    pub(crate) cover: Vec<Area>,
    pub(crate) advantage: Vec<Area>,
    /// Whether the rules ask about those two.
    is_asked: [bool; 2],
    /// Those of each kind that the rules ask about by name.
    pub kinds: Vec<Vec<Area>>,
}

/// An objective in each lane.
#[derive(Clone, Debug)]
pub struct Goal {
    pub at: Places,
    pub radius: Floats,
    /// What it is worth, as a share of the dearest. One that wins the battle counts double.
    pub worth: Floats,
    /// A side, or -1.
    pub owner: Floats,
    pub bounds: Bounds,
}

#[derive(Clone, Debug)]
pub struct Field {
    pub corner: [f32; 2],
    pub frontage: f32,
    pub(crate) grid: Option<Grid>,
    /// The squares of the longest line; and the most by which two places can be nearer than their middles.
    pub(crate) longest: i32,
    pub(crate) overhang: f32,
    /// The lanes whose terrain is not all rectangles that every unit of a side moves over alike.
    pub(crate) intricate: Lanes,
    pub units: Vec<Places>,
    /// On squares, those that each stands on; and whether that is up to date.
    pub(crate) extents: Vec<(Extent, bool)>,
    /// The way that each faces, as a unit vector. There are none unless the rules have facing.
    pub fronts: Vec<Places>,
    pub on_table: Vec<Lanes>,
    pub bounds: Vec<Bounds>,
    pub objectives: Vec<Goal>,
    /// The points that the dearest of them is worth.
    pub dearest: Floats,
    /// As it affects each side.
    pub terrain: [Terrain; 2],
    /// For each side, its speed on the best going, if any lane has better than the open.
    pub(crate) fastest: [Option<Floats>; 2],
    /// For each side, the way to its edge as a unit vector; and how far the edge is that way from
    /// the table's south-west corner.
    pub homeward: [(Places, Floats); 2],
    /// The lanes in which a side may not yet move towards its edge.
    pub held_back: [Lanes; 2],
    /// Goes up with each batch, and whenever a unit of the side moves, leaves or captures.
    pub versions: [u64; 2],
}

impl Default for Places {
    fn default() -> Self {
        Self { x: Floats::filled(AWAY), y: Floats::filled(AWAY) }
    }
}

impl Places {
    #[inline(always)]
    pub fn get<S: Simd>(&self, simd: S, group: usize) -> (f32x8<S>, f32x8<S>) {
        (self.x.get(simd, group), self.y.get(simd, group))
    }

    #[inline(always)]
    pub fn point(&self, lane: usize) -> Point {
        Point { x: self.x[lane] as i32, y: self.y[lane] as i32 }
    }

    #[inline(always)]
    pub fn put(&mut self, lane: usize, point: Point) {
        (self.x[lane], self.y[lane]) = (point.x as f32, point.y as f32);
    }

    /// Of those of `lanes` that are on the table, and which those are.
    #[inline(always)]
    pub fn bounds<S: Simd>(&self, simd: S, lanes: Lanes) -> (Bounds, Lanes) {
        let (away, none) = (f32x8::splat(simd, AWAY), f32x8::splat(simd, -AWAY));
        let (mut min, mut max, mut on_table) = ([away; 2], [none; 2], 0);
        for group in 0..GROUPS {
            let (x, y) = self.get(simd, group);
            let counts = x.simd_lt(away) & mask32x8::from_bitmask(simd, lanes >> (group * GROUP));
            min = [min[0].min(counts.select(x, away)), min[1].min(counts.select(y, away))];
            max = [max[0].max(counts.select(x, none)), max[1].max(counts.select(y, none))];
            on_table |= counts.to_bitmask() << (group * GROUP);
        }
        let min = [min[0].reduce_min(), min[1].reduce_min()];
        (Bounds { min, max: [max[0].reduce_max(), max[1].reduce_max()] }, on_table)
    }

    /// The lanes that are surely within `distance` of `other`, and those too near it to call.
    #[inline(always)]
    pub(crate) fn within<S: Simd>(
        &self,
        simd: S,
        other: &Self,
        distance: &Floats,
    ) -> (Lanes, Lanes) {
        let (mut sure, mut possible) = (0, 0);
        for group in 0..GROUPS {
            let ((x, y), (to_x, to_y), distance) =
                (self.get(simd, group), other.get(simd, group), distance.get(simd, group));
            let (square, limit) =
                ((x - to_x) * (x - to_x) + (y - to_y) * (y - to_y), distance * distance.abs());
            sure |= square.simd_lt(limit * 0.999_999).to_bitmask() << (group * GROUP);
            possible |= square.simd_le(limit * 1.000_001).to_bitmask() << (group * GROUP);
        }
        (sure, possible & !sure)
    }
}

impl Places {
    /// To `other`, in hundredths of a step of a grid. It is 0 in the groups that have none of `lanes`.
    #[inline(always)]
    pub(crate) fn steps<S: Simd>(&self, simd: S, grid: Grid, other: &Self, lanes: Lanes) -> Floats {
        let mut all = Floats::default();
        if grid.cells != Cells::Hexes {
            let [own, other] =
                [Extent::of(simd, grid, self, lanes), Extent::of(simd, grid, other, lanes)];
            for group in each_group(lanes) {
                all.set(group, own.steps(simd, group, &other));
            }
            return all;
        }
        for group in each_group(lanes) {
            let ((x, y), (to_x, to_y)) = (self.get(simd, group), other.get(simd, group));
            let columns = (x - to_x).abs() * (100.0 / Grid::HEX_PITCH as f32);
            let rows = (y - to_y).abs() * (100.0 / grid.pitch as f32);
            all.set(group, columns.max(rows + columns * 0.5));
        }
        all
    }
}

impl Bounds {
    pub const EMPTY: Self = Self { min: [AWAY; 2], max: [-AWAY; 2] };

    #[inline(always)]
    pub fn is_within(&self, distance: f32, other: &Self) -> bool {
        let gap = |axis: usize| {
            self.min[axis] - other.max[axis] > distance
                || other.min[axis] - self.max[axis] > distance
        };
        !(gap(0) | gap(1))
    }

    #[inline(always)]
    pub fn include(&mut self, point: Point) {
        for (axis, along) in [point.x as f32, point.y as f32].into_iter().enumerate() {
            self.min[axis] = if along < self.min[axis] { along } else { self.min[axis] };
            self.max[axis] = if along > self.max[axis] { along } else { self.max[axis] };
        }
    }
}

impl Floats {
    /// Of `lanes`, or 0.
    #[inline(always)]
    pub fn greatest<S: Simd>(&self, simd: S, lanes: Lanes) -> f32 {
        let mut most = f32x8::splat(simd, 0.0);
        for group in 0..GROUPS {
            let counts = mask32x8::from_bitmask(simd, lanes >> (group * GROUP));
            most = counts.select(most.max(self.get(simd, group)), most);
        }
        most.reduce_max()
    }
}

impl Area {
    /// The border counts as inside.
    #[inline(always)]
    pub fn contains<S: Simd>(&self, group: usize, (x, y): (f32x8<S>, f32x8<S>)) -> mask32x8<S> {
        let ((west, south), (east, north)) =
            (self.min.get(x.simd, group), self.max.get(x.simd, group));
        x.simd_ge(west) & x.simd_le(east) & y.simd_ge(south) & y.simd_le(north)
    }

    /// Whether it lies across the line from `a` to `b` with both ends outside it; and whether
    /// that is too near to call.
    #[inline(always)]
    pub fn lies_between<S: Simd>(
        &self,
        group: usize,
        a: (f32x8<S>, f32x8<S>),
        b: (f32x8<S>, f32x8<S>),
    ) -> (mask32x8<S>, mask32x8<S>) {
        let ((west, south), (east, north)) =
            (self.min.get(a.0.simd, group), self.max.get(a.0.simd, group));
        let overlaps = a.0.max(b.0).simd_gt(west)
            & a.0.min(b.0).simd_lt(east)
            & a.1.max(b.1).simd_gt(south)
            & a.1.min(b.1).simd_lt(north);
        if !overlaps.any_true() {
            return (overlaps, overlaps);
        }
        let is_possible = overlaps & !(self.contains(group, a) | self.contains(group, b));
        // The line misses if it is further from the centre than the furthest corner is.
        let (along_x, along_y) = (b.0 - a.0, b.1 - a.1);
        let (first, second) =
            (along_x * (south + north - a.1 - a.1), along_y * (west + east - a.0 - a.0));
        let corner = along_y.abs() * (east - west) + along_x.abs() * (north - south);
        let (clearance, error) =
            ((first - second).abs() - corner, (first.abs() + second.abs() + corner) * 1e-6);
        (is_possible & clearance.simd_lt(0.0), is_possible & clearance.abs().simd_le(error))
    }
}

impl Terrain {
    /// None if no rule asks about it. A player that saw it would turn an idle rule into an effect.
    pub fn cover(&self) -> &[Area] {
        if self.is_asked[0] { &self.cover } else { &[] }
    }

    /// Likewise.
    pub fn advantage(&self) -> &[Area] {
        if self.is_asked[1] { &self.advantage } else { &[] }
    }

    /// The lanes in which a place is in one of `areas`.
    #[inline(always)]
    pub(crate) fn any_contains<S: Simd>(
        simd: S,
        areas: &[Area],
        places: &Places,
        lanes: Lanes,
    ) -> Lanes {
        let mut inside = 0;
        for group in each_group(lanes) {
            for area in areas {
                inside |=
                    area.contains(group, places.get(simd, group)).to_bitmask() << (group * GROUP);
            }
        }
        inside
    }

    /// The lanes in which sight is blocked, and those too near to call.
    #[inline(always)]
    pub(crate) fn blocks_sight<S: Simd>(
        &self,
        simd: S,
        a: &Places,
        b: &Places,
        lanes: Lanes,
    ) -> (Lanes, Lanes) {
        let (mut blocked, mut doubtful) = (0, 0);
        for group in each_group(lanes) {
            let (a, b) = (a.get(simd, group), b.get(simd, group));
            for screen in &self.screens {
                let (blocks, is_doubtful) = screen.lies_between(group, a, b);
                blocked |= blocks.to_bitmask() << (group * GROUP);
                doubtful |= is_doubtful.to_bitmask() << (group * GROUP);
            }
        }
        (blocked, doubtful)
    }

    fn lists(&mut self) -> impl Iterator<Item = &mut Vec<Area>> {
        [&mut self.screens, &mut self.going, &mut self.cover, &mut self.advantage]
            .into_iter()
            .chain(&mut self.kinds)
    }

    fn lay(&mut self, lane: usize, ground: &Ground, kinds: &[u16]) {
        for (position, list) in self.lists().enumerate() {
            let own =
                ground.features().iter().enumerate().filter(|(_, (_, effects))| match position {
                    0 => effects.blocks_sight,
                    1 => effects.movement != 1.0,
                    2 => effects.cover,
                    3 => effects.advantage,
                    kind => effects.kind == kinds[kind - 4],
                });
            for (used, (feature, (bounds, _))) in own.enumerate() {
                if used == list.len() {
                    list.push(Area {
                        min: Places::default(),
                        max: Places::default(),
                        bounds: Bounds::EMPTY,
                    });
                }
                let (own, area) =
                    (&mut list[used], ground.outline(feature).map_or(bounds, |own| &own.inner));
                own.min.put(lane, area.min);
                own.max.put(lane, area.max);
                own.bounds.include(area.min);
                own.bounds.include(area.max);
            }
        }
    }
}

impl Field {
    pub(crate) fn new(program: &crate::Program) -> Self {
        let setup = &program.setup;
        let (units, zero) = (setup.units.len(), Floats::default());
        let goal = Goal {
            at: Places::default(),
            radius: zero,
            worth: zero,
            owner: zero,
            bounds: Bounds::EMPTY,
        };
        let line =
            setup.book.attributes.iter().position(|own| own.name == sandtable_language::LINE);
        let lines = setup.units.iter().filter_map(|unit| unit.attributes[line?].number());
        let longest = lines
            .map(|own| own.digits().clamp(1, Grid::MOST_CELLS_A_SIDE.into()) as i32)
            .max()
            .unwrap_or(1);
        let places = setup.settings.iter().flatten().filter_map(|own| match *own {
            sandtable_language::Value::Place([x, y]) => {
                Some(setup.grid?.block(Point { x, y }).further().length())
            }
            _ => None,
        });
        Self {
            longest,
            overhang: (longest - 1 + places.max().unwrap_or(0)) as f32,
            corner: [setup.table.max.x as f32, setup.table.max.y as f32],
            frontage: setup.frontage.0 as f32,
            grid: setup.grid,
            intricate: 0,
            units: vec![Places::default(); units],
            extents: vec![Default::default(); if setup.squares().is_some() { units } else { 0 }],
            fronts: vec![Places::default(); if setup.book.has.facing { units } else { 0 }],
            on_table: vec![0; units],
            bounds: vec![Bounds::EMPTY; units],
            objectives: vec![goal; setup.objectives],
            dearest: zero,
            terrain: program.asks_of_terrain.map(|is_asked| Terrain {
                is_asked,
                kinds: vec![Vec::new(); program.asks_of_kinds.len()],
                ..Terrain::default()
            }),
            fastest: [None; 2],
            homeward: Default::default(),
            held_back: [0; 2],
            versions: [0; 2],
        }
    }

    #[inline(always)]
    pub(crate) fn extent<S: Simd>(&mut self, simd: S, grid: Grid, unit: usize) -> &Extent {
        let (extent, is_current) = &mut self.extents[unit];
        if !std::mem::replace(is_current, true) {
            extent.set(simd, grid, &self.units[unit], Lanes::MAX);
        }
        extent
    }

    #[inline(always)]
    pub(crate) fn put(&mut self, unit: usize, lane: usize, place: Point) {
        self.units[unit].put(lane, place);
        self.extents.get_mut(unit).into_iter().for_each(|own| own.1 = false);
    }

    /// Sets out what never changes in a battle, from each lane's layout.
    pub(crate) fn lay<'l>(&mut self, kinds: &[u16], layout_of: impl Fn(usize) -> &'l Layout) {
        self.intricate = 0;
        self.terrain.iter_mut().flat_map(Terrain::lists).for_each(Vec::clear);
        for goal in &mut self.objectives {
            // One that a layout lacks is far from every unit, even from those that are off the table.
            goal.at = Places { y: Floats::filled(-AWAY), ..Places::default() };
            (goal.radius, goal.worth, goal.bounds) =
                (Floats::default(), Floats::default(), Bounds::EMPTY);
        }
        self.fastest = [None; 2];
        for lane in 0..LANES {
            let layout = layout_of(lane);
            let dearest = layout.objectives.iter().map(|own| own.value).max().unwrap_or(0).max(1);
            self.dearest[lane] = dearest as f32;
            self.intricate |=
                Lanes::from(layout.grounds.len() > 2 || layout.grounds[0].has_polygons()) << lane;
            for (goal, objective) in self.objectives.iter_mut().zip(&layout.objectives) {
                goal.at.put(lane, objective.at);
                goal.bounds.include(objective.at);
                goal.radius[lane] = objective.radius.0 as f32;
                goal.worth[lane] = if objective.wins_for.is_some() {
                    2.0
                } else {
                    objective.value as f32 / dearest as f32
                };
            }
            self.lay_terrain(lane, kinds, layout);
            for side in 0..2 {
                let (way, edge) = &mut self.homeward[side];
                (way.x[lane], way.y[lane], edge[lane]) = match layout.edges[side] {
                    Edge::North => (0.0, 1.0, self.corner[1]),
                    Edge::South => (0.0, -1.0, 0.0),
                    Edge::East => (1.0, 0.0, self.corner[0]),
                    Edge::West => (-1.0, 0.0, 0.0),
                };
            }
        }
    }

    /// Adds whatever terrain a lane's layout has that has not been set out.
    pub(crate) fn lay_terrain(
        &mut self,
        lane: usize,
        kinds: &[u16],
        Layout { grounds, .. }: &Layout,
    ) {
        for side in 0..2 {
            self.terrain[side].lay(lane, &grounds[side], kinds);
            let fastest =
                grounds[2..].iter().map(Ground::fastest).fold(grounds[side].fastest(), f64::max);
            if fastest > 1.0 {
                self.fastest[side].get_or_insert(Floats::filled(1.0))[lane] = fastest as f32;
            }
        }
    }

    /// How far a place is from a side's edge.
    #[inline(always)]
    pub fn distance_home<S: Simd>(
        &self,
        side: usize,
        group: usize,
        (x, y): (f32x8<S>, f32x8<S>),
    ) -> f32x8<S> {
        let (way, edge) = &self.homeward[side];
        let (east, north) = way.get(x.simd, group);
        edge.get(x.simd, group) - (x * east + y * north)
    }
}
