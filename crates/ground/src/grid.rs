//! Ground that is ruled in squares or hexes. Each cell stands for the point at its centre, so sight
//! and facing are worked out as on an open table.

use crate::{Edge, Point, Polygon, Rect};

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
}

impl Grid {
    /// From one cell to the next, in hundredths of an inch. It makes a move of a cell or two about
    /// as long as one on an open table, which is what a player's features are scaled to.
    pub const PITCH: i32 = 600;
    /// Between two columns of hexes.
    pub const HEX_PITCH: i32 = 520;
    /// From the centre of a hex to its east corner.
    const HEX_REACH: i32 = 346;
    pub const MOST_CELLS_A_SIDE: i32 = 64;

    pub fn table(self) -> Rect {
        let max = match self.cells {
            Cells::Hexes => Point {
                x: (self.columns - 1) * Self::HEX_PITCH + 2 * Self::HEX_REACH,
                y: self.rows * Self::PITCH + Self::PITCH / 2,
            },
            _ => Point { x: self.columns * Self::PITCH, y: self.rows * Self::PITCH },
        };
        Rect { min: Point::default(), max }
    }

    /// Of a column and a row, counted from 0.
    pub fn centre(self, [column, row]: [i32; 2]) -> Point {
        let y = row * Self::PITCH + Self::PITCH / 2;
        match self.cells {
            Cells::Hexes => Point {
                x: column * Self::HEX_PITCH + Self::HEX_REACH,
                y: y + (column & 1) * Self::PITCH / 2,
            },
            _ => Point { x: column * Self::PITCH + Self::PITCH / 2, y },
        }
    }

    /// The column and row that a place is in, or about.
    pub fn cell(self, Point { x, y }: Point) -> [i32; 2] {
        let column = match self.cells {
            Cells::Hexes => (x - Self::HEX_REACH + Self::HEX_PITCH / 2).div_euclid(Self::HEX_PITCH),
            _ => x.div_euclid(Self::PITCH),
        };
        [column, (y - self.centre([column, 0]).y + Self::PITCH / 2).div_euclid(Self::PITCH)]
    }

    pub fn holds(self, [column, row]: [i32; 2]) -> bool {
        (0..self.columns).contains(&column) && (0..self.rows).contains(&row)
    }

    /// The centre of the cell that is nearest to a place.
    pub fn snap(self, place: Point) -> Point {
        let column = self.cell(place)[0].clamp(0, self.columns - 1);
        let row = self.cell(Point { x: self.centre([column, 0]).x, ..place })[1];
        self.centre([column, row.clamp(0, self.rows - 1)])
    }

    /// A cell's position among all of them.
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
        const HALF: i32 = Grid::PITCH / 2;

        let corners: &[_] = match self.cells {
            Cells::Hexes => {
                &[(340, 0), (170, 295), (-170, 295), (-340, 0), (-170, -295), (170, -295)]
            }
            _ => &[(HALF, HALF), (-HALF, HALF), (-HALF, -HALF), (HALF, -HALF)],
        };
        Polygon::new(
            corners.iter().map(|(east, north)| Point { x: x + east, y: y + north }).collect(),
        )
        .expect("a cell has an inside")
    }

    /// Between two centres.
    pub fn steps(self, a: Point, b: Point) -> i64 {
        let (east, north) = (i64::from(a.x.abs_diff(b.x)), i64::from(a.y.abs_diff(b.y)));
        let (pitch, hex_pitch) = (i64::from(Self::PITCH), i64::from(Self::HEX_PITCH));
        let cells = |length: i64, pitch: i64| (length + pitch / 2) / pitch;
        match self.cells {
            Cells::Squares { has_diagonals: true } => cells(east.max(north), pitch),
            Cells::Squares { has_diagonals: false } => cells(east, pitch) + cells(north, pitch),
            Cells::Hexes => {
                cells(east, hex_pitch).max(cells(north + cells(east, hex_pitch) * pitch / 2, pitch))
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
        const P: i32 = Grid::PITCH;
        const H: i32 = Grid::HEX_PITCH;
        const SQUARES: [(i32, i32); 8] =
            [(0, P), (P, 0), (0, -P), (-P, 0), (P, P), (P, -P), (-P, -P), (-P, P)];

        let steps: &[_] = match self.cells {
            Cells::Squares { has_diagonals } => &SQUARES[..if has_diagonals { 8 } else { 4 }],
            Cells::Hexes => &[(0, P), (H, P / 2), (H, -P / 2), (0, -P), (-H, -P / 2), (-H, P / 2)],
        };
        steps
            .iter()
            .map(move |(east, north)| Point { x: x + east, y: y + north })
            .filter(move |&own| self.holds(self.cell(own)))
    }

    /// The rows or columns that lie between a centre and an edge.
    pub fn steps_to(self, edge: Edge, centre: Point) -> i32 {
        let [column, row] = self.cell(centre);
        match edge {
            Edge::North => self.rows - 1 - row,
            Edge::South => row,
            Edge::East => self.columns - 1 - column,
            Edge::West => column,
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
        for grid in kinds.map(|cells| Grid { cells, columns: 11, rows: 9 }) {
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
        let grid = Grid { cells: Cells::Hexes, columns: 6, rows: 6 };
        let blocks = |cell, from, to| {
            grid.outline(grid.centre(cell)).is_crossed_by(grid.centre(from), grid.centre(to))
        };
        assert!(blocks([0, 1], [0, 0], [0, 2]) && blocks([1, 0], [0, 0], [2, 1]));
        assert!(!blocks([1, 0], [0, 1], [2, 1]) && !blocks([1, 1], [0, 1], [2, 1]));
    }
}
