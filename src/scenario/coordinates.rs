//! A place on the table, as a scenario writes it and as a map draws it.

use sandtable_ground::{Grid, Length, Point, Rect};

use super::{Scenario, spot};
use crate::game::Spot;

impl Scenario {
    /// In inches, or as a column and a row.
    pub fn place(&self, at: Point) -> Point {
        let cell = self.grid.map(|grid| grid.cell(at).map(|own| (own + 1) * Length::INCH.0));
        cell.map_or(at, |[x, y]| Point { x, y })
    }

    /// One of several squares is given by its two ends.
    pub fn in_words(&self, at: Point) -> String {
        match self.layout.map.as_ref().map(|map| (map.grid, map.grid.block(at))) {
            Some((grid, block)) if block.min != block.max => {
                let [from, to] =
                    [block.min, block.max].map(|own| self.place(grid.place(own.into())));
                format!("{from}-{to}")
            }
            _ => self.place(at).to_string(),
        }
    }

    /// A map is drawn in squares, and any other grid at the usual pitch.
    pub fn spot(&self, at: Point) -> Spot {
        self.corner(self.middle(at))
    }

    /// Of all the squares that a place on a map stands for.
    pub fn middle(&self, at: Point) -> Point {
        self.layout.map.as_ref().map_or(at, |map| map.grid.area(map.grid.block(at)).centre())
    }

    /// The corners of a zone. On a grid it runs from one centre to another, and is drawn round them.
    pub fn zone_corners(&self, zone: &Rect) -> [Spot; 2] {
        let Rect { min, max } = zone.grown(Length(self.grid.map_or(0, |grid| grid.pitch / 2)));
        [min, max].map(|own| self.corner(self.table.nearest(own)))
    }

    /// The other way: as a scenario would write it, to the cell or the half inch.
    pub fn coordinates(&self, at: Spot) -> [f64; 2] {
        let (far, max) = (self.corner(self.table.max), self.table.max);
        let along = |axis: usize, length: i32| {
            ((at[axis] / far[axis]).clamp(0.0, 1.0) * f64::from(length)) as i32
        };
        let point = Point { x: along(0, max.x), y: along(1, max.y) };
        match self.grid {
            Some(grid) => spot(self.place(grid.snap(point))),
            None => [0, 1].map(|axis| ((2.0 * spot(point)[axis]).round() / 2.0).min(far[axis])),
        }
    }

    /// As [`Self::spot`], for a point that is no cell's.
    pub fn corner(&self, at: Point) -> Spot {
        let Some(grid) = self.grid else { return spot(at) };
        let drawn = if self.has_a_map() { 100 } else { Grid::USUAL_PITCH };
        spot(Point { x: at.x * drawn / grid.pitch, y: at.y * drawn / grid.pitch })
    }
}
