//! The table as everyone sees it, in lanes of floats, and the quick tests on it.
//!
//! Places are whole hundredths of an inch, which a float holds exactly. A test that comes too near
//! to call in floats says so, and is settled for that lane in whole numbers.

mod places;
mod terrain;

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, mask32x16};
use sandtable_ground::{Edge, Grid, Ground, Point};

pub use self::places::{AWAY, Bounds, Places, Points};
pub use self::terrain::{Area, Terrain};
use crate::Layout;
use crate::extent::{Extent, Extents};
use crate::lanes::{Floats, GROUP, GROUPS, LANES, Lanes, each_group};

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
    /// On squares, those that each stands on; and the lanes in which that is out of date.
    pub(crate) extents: Vec<(Extents, Lanes)>,
    /// The way that each faces, as a unit vector. There are none unless the rules have facing.
    pub fronts: Vec<Places>,
    pub on_table: Vec<Lanes>,
    pub bounds: Vec<Bounds>,
    pub objectives: Vec<Goal>,
    /// What the dearest of them is worth, in the player's `point`s.
    pub dearest: Floats,
    point: f32,
    /// As it affects each side.
    pub terrain: [Terrain; 2],
    /// For each side, its speed on the best going, if any lane has better than the open.
    pub(crate) fastest: [Option<Floats>; 2],
    /// For each side, the way to its edge as a unit vector; and how far the edge is that way from
    /// the table's south-west corner.
    pub homeward: [(Places, Floats); 2],
    /// The lanes in which a side may not yet move towards its edge.
    pub held_back: [Lanes; 2],
    /// For each group and side. It goes up with each batch, and whenever a unit of the side moves,
    /// leaves or captures in that group.
    pub versions: [[u64; 2]; GROUPS],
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
            point: setup.point(),
            terrain: [(); 2].map(|()| Terrain {
                is_asked: program.asks_of_terrain,
                kinds: vec![Vec::new(); program.asks_of_kinds.len()],
                ..Terrain::default()
            }),
            fastest: [None; 2],
            homeward: Default::default(),
            held_back: [0; 2],
            versions: Default::default(),
        }
    }

    #[inline(always)]
    pub(crate) fn extents<S: Simd>(&mut self, simd: S, grid: Grid, unit: usize) -> &Extents {
        let (extents, stale) = &mut self.extents[unit];
        for group in each_group(std::mem::take(stale)) {
            extents.set(group, Extent::of(grid, self.units[unit].get(simd, group)));
        }
        extents
    }

    #[inline(always)]
    pub(crate) fn put(&mut self, unit: usize, lane: usize, place: Point) {
        self.units[unit].put(lane, place);
        self.extents.get_mut(unit).into_iter().for_each(|own| own.1 |= 1 << lane);
    }

    #[inline(always)]
    pub(crate) fn note_change(&mut self, side: usize, lane: usize) {
        self.versions[lane / GROUP][side] += 1;
    }

    pub(crate) fn note_all_changed(&mut self) {
        self.versions.as_flattened_mut().iter_mut().for_each(|version| *version += 1);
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
            self.dearest[lane] = dearest as f32 / self.point;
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

    /// Whether a place is on the table.
    #[inline(always)]
    pub(crate) fn holds<S: Simd>(&self, (x, y): Points<S>) -> mask32x16<S> {
        x.min(y).simd_ge(0.0) & x.simd_le(self.corner[0]) & y.simd_le(self.corner[1])
    }

    /// How far a place is from a side's edge.
    #[inline(always)]
    pub fn distance_home<S: Simd>(
        &self,
        side: usize,
        group: usize,
        (x, y): Points<S>,
    ) -> f32x16<S> {
        let (way, edge) = &self.homeward[side];
        let (east, north) = way.get(x.simd, group);
        edge.get(x.simd, group) - (x * east + y * north)
    }
}
