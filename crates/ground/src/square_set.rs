//! Sets of a map's squares, with a bit for each, and where among them a block has room.

use crate::{Block, Grid, Square};

const ROWS: usize = Grid::MOST_CELLS_A_SIDE as usize;

#[derive(Clone)]
pub struct SquareSet([u64; ROWS]);

impl SquareSet {
    pub const EMPTY: Self = Self([0; ROWS]);

    #[inline(always)]
    pub fn add(&mut self, block: Block) {
        block.rows().for_each(|row| self.0[row as usize] |= block.columns());
    }

    #[inline(always)]
    pub fn has_any(&self, block: Block) -> bool {
        block.rows().any(|row| self.0[row as usize] & block.columns() != 0)
    }
}

/// The offsets by which a block can be moved, so that it lies in a window and on no square that is taken.
pub struct Room {
    /// Of the block.
    corner: Square,
    /// Where its south-west corner can be.
    corners: SquareSet,
}

impl Room {
    #[inline(always)]
    pub fn new<const SETS: usize>(block: Block, window: Block, taken: [&SquareSet; SETS]) -> Self {
        let (further, mut corners) = (block.further(), SquareSet::EMPTY);
        for row in window.min.y..window.max.y - further.y + 1 {
            let mut free = window.columns();
            for row in row..row + further.y + 1 {
                taken.iter().for_each(|own| free &= !own.0[row as usize % ROWS]);
            }
            corners.0[row as usize % ROWS] = (0..further.x).fold(free, |free, _| free & free >> 1);
        }
        Self { corner: block.min, corners }
    }

    #[inline(always)]
    pub fn has(&self, offset: Square) -> bool {
        let Square { x, y } = self.corner + offset;
        ((x | y) as usize) < ROWS && self.corners.0[y as usize % ROWS] >> x & 1 == 1
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_block_has_room_where_all_of_its_squares_are_free_and_in_the_window() {
        let block = |[x, y, east, north]: [i32; 4]| Block {
            min: Square { x, y },
            max: Square { x: east, y: north },
        };
        let (window, mut taken) = (block([52, 0, 63, 9]), SquareSet::EMPTY);
        [[55, 2, 58, 2], [63, 5, 63, 8], [40, 7, 53, 7]]
            .into_iter()
            .for_each(|own| taken.add(block(own)));
        for line in [[57, 4, 57, 4], [56, 4, 60, 4], [57, 3, 57, 6]].map(block) {
            let room = Room::new(line, window, [&taken]);
            for offset in block([-12, -12, 12, 12]).squares() {
                let moved = line + offset;
                let fits = window.joined(moved) == window && !taken.has_any(moved);
                assert_eq!(room.has(offset), fits, "{line:?} by {offset:?}");
            }
        }
    }
}
