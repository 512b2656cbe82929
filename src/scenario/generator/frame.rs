//! The table as a side sees it: x from his left, and y from his own edge.
//!
//! On a grid a cell counts as an inch, and the table runs from its first cell to its last.

use sandtable_ground::{Edge, Grid, Length, Point, Rect};

use crate::scenario::Scenario;

pub const CELL: i32 = Length::INCH.0;

#[derive(Clone, Copy, Debug)]
pub struct Frame {
    pub edge: Edge,
    pub length: i32,
    pub depth: i32,
    /// The nearest that the middle of the longest line of squares can be to an end.
    pub margin: i32,
    grid: Option<Grid>,
}

/// Its north-east corner.
pub fn size(scenario: &Scenario) -> Point {
    let last = |grid: Grid| Point { x: (grid.columns - 1) * CELL, y: (grid.rows - 1) * CELL };
    scenario.grid.map_or(scenario.table.max, last)
}

pub fn long_edges(scenario: &Scenario) -> [Edge; 2] {
    let Point { x, y } = size(scenario);
    if x >= y { [Edge::South, Edge::North] } else { [Edge::West, Edge::East] }
}

/// The squares that any unit stands on.
pub fn longest_line(scenario: &Scenario) -> i32 {
    let lines = scenario.outfits.iter().map(|own| own.line).filter(|_| scenario.has_a_map());
    lines.max().unwrap_or(1)
}

impl Frame {
    /// From one of the [`long_edges`].
    pub fn new(scenario: &Scenario, edge: Edge) -> Self {
        let (Point { x, y }, margin) = (size(scenario), longest_line(scenario) / 2 * CELL);
        Self { edge, length: x.max(y), depth: x.min(y), margin, grid: scenario.grid }
    }

    fn turned(self, Point { x, y }: Point) -> Point {
        match self.edge {
            Edge::South => Point { x, y },
            Edge::North => Point { x: self.length - x, y: self.depth - y },
            Edge::West => Point { x: y, y: self.length - x },
            Edge::East => Point { x: self.depth - y, y: x },
        }
    }

    /// On a grid it is rounded as its owner sees it, so that both sides stand alike.
    pub fn on_table(self, seen: Point) -> Point {
        let Some(grid) = self.grid else { return self.turned(seen) };
        let Point { x, y } = self.turned(rounded_down(seen));
        grid.centre([x / CELL, y / CELL])
    }

    /// The reverse of [`Self::on_table`].
    pub fn as_seen(self, place: Point) -> Point {
        let cell = self.grid.map(|grid| grid.cell(place).map(|own| own * CELL));
        let place = cell.map_or(place, |[x, y]| Point { x, y });
        match self.edge {
            Edge::South | Edge::North => self.turned(place),
            Edge::West => Point { x: self.length - place.y, y: place.x },
            Edge::East => Point { x: place.y, y: self.depth - place.x },
        }
    }

    /// On a grid: the whole cells of an area, in which the middle of any unit can be.
    pub fn trimmed(self, area @ Rect { min, max }: Rect) -> Rect {
        if self.grid.is_none() {
            return area;
        }
        let within =
            |x: i32, end: i32, margin| if (end - x).abs() < self.margin { margin } else { x };
        let min = Point { x: within(min.x, 0, self.margin) + CELL - 1, y: min.y + CELL - 1 };
        let max = Point { x: within(max.x, self.length, self.length - self.margin), ..max };
        Rect { min: rounded_down(min), max: rounded_down(max) }
    }
}

fn rounded_down(Point { x, y }: Point) -> Point {
    Point { x: x.div_euclid(CELL) * CELL, y: y.div_euclid(CELL) * CELL }
}
