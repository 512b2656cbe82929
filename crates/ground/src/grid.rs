//! Ground that is ruled in squares or hexes. Each cell stands for the point at its centre, so sight
//! and facing are worked out as on an open table.
//!
//! A block of squares is one point too, so that rules can measure between any two places. That
//! point lies as many hundredths of an inch east and north of its middle square's centre as the
//! block has further columns and rows.

use crate::{Block, Edge, Length, Point, Polygon, Ray, Rect, Square};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cells {
    Squares {
        has_diagonals: bool,
    },
    /// In columns that run north. Every second column lies half a hex further north.
    Hexes,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grid {
    pub cells: Cells,
    pub columns: i32,
    pub rows: i32,
    /// From one cell to the next, in hundredths of an inch. Hexes have the usual one.
    pub pitch: i32,
}

impl Grid {
    /// It makes a move of a cell or two about as long as one on an open table, which is what a
    /// player's features are scaled to.
    pub const USUAL_PITCH: i32 = 600;
    /// Between two columns of hexes.
    pub const HEX_PITCH: i32 = 520;
    /// From the centre of a hex to its east corner.
    const HEX_REACH: i32 = 346;
    pub const MOST_CELLS_A_SIDE: i32 = 64;

    pub fn table(self) -> Rect {
        let max = match self.cells {
            Cells::Hexes => Point {
                x: (self.columns - 1) * Self::HEX_PITCH + 2 * Self::HEX_REACH,
                y: self.rows * self.pitch + self.pitch / 2,
            },
            _ => Point { x: self.columns * self.pitch, y: self.rows * self.pitch },
        };
        Rect { min: Point::default(), max }
    }

    /// Of a column and a row, counted from 0.
    #[inline]
    pub fn centre(self, [column, row]: [i32; 2]) -> Point {
        let y = row * self.pitch + self.pitch / 2;
        match self.cells {
            Cells::Hexes => Point {
                x: column * Self::HEX_PITCH + Self::HEX_REACH,
                y: y + (column & 1) * self.pitch / 2,
            },
            _ => Point { x: column * self.pitch + self.pitch / 2, y },
        }
    }

    /// The column and row that a place is in, or about.
    #[inline]
    pub fn cell(self, Point { x, y }: Point) -> [i32; 2] {
        if self.cells != Cells::Hexes {
            return [x.div_euclid(self.pitch), y.div_euclid(self.pitch)];
        }
        let column = (x - Self::HEX_REACH + Self::HEX_PITCH / 2).div_euclid(Self::HEX_PITCH);
        [column, (y - self.centre([column, 0]).y + self.pitch / 2).div_euclid(self.pitch)]
    }

    #[inline]
    pub fn holds(self, [column, row]: [i32; 2]) -> bool {
        (0..self.columns).contains(&column) && (0..self.rows).contains(&row)
    }

    /// The centre of the cell that is nearest to a place.
    #[inline]
    pub fn snap(self, place: Point) -> Point {
        let column = self.cell(place)[0].clamp(0, self.columns - 1);
        let row = self.cell(Point { x: self.centre([column, 0]).x, ..place })[1];
        self.centre([column, row.clamp(0, self.rows - 1)])
    }

    /// A cell's position among all of them.
    #[inline]
    pub fn index(self, centre: Point) -> usize {
        let [column, row] = self.cell(centre);
        (row * self.columns + column) as usize
    }

    pub fn centres(self) -> impl Iterator<Item = Point> {
        (0..self.rows)
            .flat_map(move |row| (0..self.columns).map(move |column| self.centre([column, row])))
    }

    /// A hex is a hair smaller than its share of the ground, so that a line between two passes both.
    pub fn outline(self, Point { x, y }: Point) -> Polygon {
        let half = self.pitch / 2;

        let corners: &[_] = match self.cells {
            Cells::Hexes => {
                &[(340, 0), (170, 295), (-170, 295), (-340, 0), (-170, -295), (170, -295)]
            }
            _ => &[(half, half), (-half, half), (-half, -half), (half, -half)],
        };
        Polygon::new(
            corners.iter().map(|(east, north)| Point { x: x + east, y: y + north }).collect(),
        )
        .expect("a cell has an inside")
    }

    /// A thin strip along the side that two cells share, if they share one. It runs a little past both
    /// corners, so that no line slips between two that meet.
    pub fn border(self, a: Point, b: Point) -> Option<Polygon> {
        let is_diagonal = self.cells != Cells::Hexes && a.x != b.x && a.y != b.y;
        if is_diagonal || self.neighbours(a).all(|own| own != b) {
            return None;
        }
        let (ray, pitch) = (Ray::between(a, b), f64::from(self.pitch));
        let (middle, thickness) = (ray.length / 2.0, pitch * 0.05);
        let reach = pitch * if self.cells == Cells::Hexes { 0.3 } else { 0.52 };
        let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]
            .map(|(along, left)| ray.beside(middle + along * thickness, left * reach));
        Some(Polygon { between: Some([a, b]), ..Polygon::new(corners.into())? })
    }

    /// How much room a unit takes: a little less than a cell.
    pub fn frontage(self) -> Length {
        Length(self.pitch * Self::HEX_PITCH / Self::USUAL_PITCH)
    }

    pub fn whole(self) -> Block {
        Block { min: Square::default(), max: Square { x: self.columns - 1, y: self.rows - 1 } }
    }

    #[inline(always)]
    pub fn has_all(self, Block { min, max }: Block) -> bool {
        min.x >= 0 && min.y >= 0 && max.x < self.columns && max.y < self.rows
    }

    /// The cells that a place stands for.
    #[inline(always)]
    pub fn block(self, place: Point) -> Block {
        let [x, y] = self.cell(place);
        let centre = self.centre([x, y]);
        let further = |offset: i32| offset.clamp(0, Self::MOST_CELLS_A_SIDE - 1);
        let further = match self.cells {
            Cells::Hexes => Square::default(),
            _ => Square { x: further(place.x - centre.x), y: further(place.y - centre.y) },
        };
        Block::about(Square { x, y }, further)
    }

    /// The other way about.
    #[inline(always)]
    pub fn place(self, block: Block) -> Point {
        let (Square { x, y }, further) = (block.middle(), block.further());
        let centre = self.centre([x, y]);
        match self.cells {
            Cells::Hexes => centre,
            _ => Point { x: centre.x + further.x, y: centre.y + further.y },
        }
    }

    /// The ground that a block of squares covers.
    pub fn area(self, Block { min, max }: Block) -> Rect {
        let corner = |Square { x, y }| Point { x: x * self.pitch, y: y * self.pitch };
        Rect { min: corner(min), max: corner(max + Square { x: 1, y: 1 }) }
    }

    /// Between the nearest cells of two places.
    #[inline]
    pub fn steps(self, a: Point, b: Point) -> i64 {
        let gap = || self.block(a).gap(self.block(b));
        match self.cells {
            Cells::Squares { has_diagonals: true } => gap().length().into(),
            Cells::Squares { has_diagonals: false } => (gap().x + gap().y).into(),
            Cells::Hexes => {
                let (east, north) = (i64::from(a.x.abs_diff(b.x)), i64::from(a.y.abs_diff(b.y)));
                let cells =
                    |length: i64, pitch: i32| (length + i64::from(pitch / 2)) / i64::from(pitch);
                let columns = cells(east, Self::HEX_PITCH);
                columns.max(cells(north + columns * i64::from(self.pitch / 2), self.pitch))
            }
        }
    }

    /// The degrees from one way that a unit can face to the next.
    pub fn facing_step(self) -> i64 {
        match self.cells {
            Cells::Squares { has_diagonals: true } => 45,
            Cells::Squares { has_diagonals: false } => 90,
            Cells::Hexes => 60,
        }
    }

    /// The centres that are one step from a centre.
    pub fn neighbours(self, Point { x, y }: Point) -> impl Iterator<Item = Point> {
        const H: i32 = Grid::HEX_PITCH;
        let p = self.pitch;
        let (steps, count) = match self.cells {
            Cells::Squares { has_diagonals } => (
                [(0, p), (p, 0), (0, -p), (-p, 0), (p, p), (p, -p), (-p, -p), (-p, p)],
                if has_diagonals { 8 } else { 4 },
            ),
            Cells::Hexes => (
                [
                    (0, p),
                    (H, p / 2),
                    (H, -p / 2),
                    (0, -p),
                    (-H, -p / 2),
                    (-H, p / 2),
                    (0, 0),
                    (0, 0),
                ],
                6,
            ),
        };
        let steps = steps.into_iter().take(count);
        steps
            .map(move |(east, north)| Point { x: x + east, y: y + north })
            .filter(move |&own| self.holds(self.cell(own)))
    }

    /// The rows or columns that lie between a centre and an edge.
    #[inline]
    pub fn steps_to(self, edge: Edge, centre: Point) -> i32 {
        let Block { min, max } = self.block(centre);
        match edge {
            Edge::North => self.rows - 1 - max.y,
            Edge::South => min.y,
            Edge::East => self.columns - 1 - max.x,
            Edge::West => min.x,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_steps_between_two_cells_are_those_of_the_shortest_walk() {
        let kinds = [
            Cells::Hexes,
            Cells::Squares { has_diagonals: true },
            Cells::Squares { has_diagonals: false },
        ];
        for grid in
            kinds.map(|cells| Grid { cells, columns: 11, rows: 9, pitch: Grid::USUAL_PITCH })
        {
            for start in grid.centres() {
                let (mut seen, mut next) = (vec![(start, 0)], 0);
                while let Some(&(own, steps)) = seen.get(next) {
                    assert_eq!((grid.steps(start, own), grid.snap(own)), (steps, own));
                    for neighbour in grid.neighbours(own) {
                        if seen.iter().all(|known| known.0 != neighbour) {
                            seen.push((neighbour, steps + 1));
                        }
                    }
                    next += 1;
                }
                assert_eq!(seen.len(), 99);
            }
        }
    }

    #[test]
    fn a_hex_blocks_a_line_through_it_and_not_one_along_its_side() {
        let grid = Grid { cells: Cells::Hexes, columns: 6, rows: 6, pitch: Grid::USUAL_PITCH };
        let blocks = |cell, from, to| {
            grid.outline(grid.centre(cell)).is_crossed_by(grid.centre(from), grid.centre(to))
        };
        assert!(blocks([0, 1], [0, 0], [0, 2]) && blocks([1, 0], [0, 0], [2, 1]));
        assert!(!blocks([1, 0], [0, 1], [2, 1]) && !blocks([1, 1], [0, 1], [2, 1]));
    }
}
