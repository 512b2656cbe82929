//! Lists the features in each part of a table that has too many for a bit each, as a map of cells has.

use std::ops::RangeInclusive;

use crate::{Grid, Point, Rect};

#[derive(Clone, Debug)]
pub struct Buckets {
    table: Rect,
    /// The width of each, and how many make a row.
    size: i32,
    columns: i32,
    features: Vec<Vec<u32>>,
}

impl Buckets {
    pub fn new(table: Rect) -> Self {
        let size =
            (table.max.x.max(table.max.y) / Grid::MOST_CELLS_A_SIDE).max(Grid::USUAL_PITCH / 2);
        let [columns, rows] = [table.max.x, table.max.y].map(|along| along / size + 1);
        Self { table, size, columns, features: vec![Vec::new(); (columns * rows) as usize] }
    }

    /// For each row that an area touches, the buckets that it does.
    #[inline(always)]
    fn under(&self, area: &Rect) -> impl Iterator<Item = RangeInclusive<usize>> + use<> {
        let bucket = |own| {
            let Point { x, y } = self.table.nearest(own);
            (x / self.size, y / self.size)
        };
        let ((west, south), (east, north), columns) =
            (bucket(area.min), bucket(area.max), self.columns);
        (south..=north)
            .map(move |row| (row * columns + west) as usize..=(row * columns + east) as usize)
    }

    pub fn add(&mut self, feature: usize, area: &Rect) {
        self.under(area).flatten().for_each(|own| self.features[own].push(feature as u32));
    }

    /// Whether `test` holds for any feature that touches a `span`. It may be tried on one several
    /// times, and on others.
    #[inline(always)]
    pub fn any(&self, span: &Rect, mut test: impl FnMut(usize) -> bool) -> bool {
        self.under(span)
            .any(|row| self.features[row].iter().flatten().any(|&own| test(own as usize)))
    }
}
