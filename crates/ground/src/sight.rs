//! Sight on a map of squares, where those of one letter that touch are one feature.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::{Block, Grid, Square};

/// A bit for each square of one row that has been found to be in sight of some square, and one for
/// each that has been found not to be.
#[derive(Debug, Default)]
struct Traced {
    seen: AtomicU64,
    hidden: AtomicU64,
}

#[derive(Debug)]
pub struct Sight {
    grid: Grid,
    /// For each square: 0 if it is open, or a number that it shares with the rest of its feature.
    features: Vec<u16>,
    /// For each row, a bit for each square that blocks sight.
    screens: Vec<u64>,
    /// By square, then by row. Tracing every line would take longer than a thousand battles, so each
    /// is traced when first asked for. Threads can only agree, so they need not wait for each other.
    traced: Vec<Traced>,
}

impl Sight {
    /// `letters` are the squares of each that blocks sight. For a map that is used once, keeping what
    /// has been traced would cost more than it saves.
    pub fn new<'s>(
        grid: Grid,
        letters: impl IntoIterator<Item = &'s [Square]>,
        is_used_once: bool,
    ) -> Self {
        const UNNUMBERED: u16 = u16::MAX;
        let (squares, rows) = ((grid.columns * grid.rows) as usize, grid.rows as usize);
        let kept = if is_used_once { 0 } else { squares * rows };
        let traced = std::iter::repeat_with(Traced::default).take(kept).collect();
        let mut sight = Self { grid, features: vec![0; squares], screens: vec![0; rows], traced };
        for letter in letters {
            for &square in letter {
                let index = sight.index(square);
                sight.features[index] = UNNUMBERED;
                sight.screens[square.y as usize] |= 1 << square.x;
            }
            for &first in letter {
                let (number, mut open) = (1 + sight.index(first) as u16, vec![first]);
                while let Some(square) = open.pop() {
                    let index = sight.index(square);
                    if sight.features[index] == UNNUMBERED {
                        sight.features[index] = number;
                        open.extend(grid.whole().within(1, square.into()).squares());
                    }
                }
            }
        }
        sight
    }

    #[inline(always)]
    fn index(&self, square: Square) -> usize {
        (square.y * self.grid.columns + square.x) as usize
    }

    /// Whether some square of one block is within `range` of a square of the other, and sees it.
    #[inline]
    pub fn bears(&self, from: Block, to: Block, range: i32) -> bool {
        if !self.grid.has_all(from) || !self.grid.has_all(to) || from.gap(to).length() > range {
            return false;
        }
        let both = from.joined(to);
        both.rows().all(|row| self.screens[row as usize] & both.columns() == 0)
            || from.within(range, to).squares().any(|own| {
                let far = to.within(range, own.into());
                far.rows().any(|row| self.sees_any(own, row, far.columns()))
            })
    }

    #[inline(always)]
    fn sees_any(&self, from: Square, row: i32, columns: u64) -> bool {
        let position = self.index(from) * self.grid.rows as usize + row as usize;
        let Some(traced) = self.traced.get(position) else {
            return self.trace(from, row, columns, &Traced::default());
        };
        let untraced = columns & !traced.hidden.load(Relaxed);
        columns & traced.seen.load(Relaxed) != 0
            || (untraced != 0 && self.trace(from, row, untraced, traced))
    }

    /// A feature blocks sight across it, but not into it or out of it.
    #[cold]
    fn trace(&self, from: Square, y: i32, columns: u64, traced: &Traced) -> bool {
        let feature = |square| self.features[self.index(square)];
        (0..self.grid.columns).filter(|x| columns >> x & 1 == 1).any(|x| {
            let (to, own) = (Square { x, y }, feature(from));
            let sees =
                (to - from).is_open(|step| [0, own, feature(to)].contains(&feature(from + step)));
            if sees { &traced.seen } else { &traced.hidden }.fetch_or(1 << x, Relaxed);
            sees
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Cells;

    /// Rows of letters, from the south.
    fn sight(rows: &[&str]) -> Sight {
        let (columns, cells) = (rows[0].len() as i32, Cells::Squares { has_diagonals: true });
        let grid = Grid { cells, columns, rows: rows.len() as i32, pitch: Grid::USUAL_PITCH };
        let letters = [b'w', b't'].map(|letter| {
            let has_it = |own: &Square| rows[own.y as usize].as_bytes()[own.x as usize] == letter;
            Vec::from_iter(grid.whole().squares().filter(has_it))
        });
        Sight::new(grid, letters.iter().map(Vec::as_slice), false)
    }

    fn sees(sight: &Sight, (x, y): (i32, i32), to: (i32, i32)) -> bool {
        sight.bears(Square { x, y }.into(), Square { x: to.0, y: to.1 }.into(), 64)
    }

    #[test]
    fn a_wood_is_seen_into_and_out_of_but_not_across() {
        let sight = sight(&[".wwwt."]);
        assert!(sees(&sight, (0, 0), (3, 0)) && sees(&sight, (1, 0), (4, 0)));
        assert!(!sees(&sight, (0, 0), (4, 0)) && !sees(&sight, (3, 0), (5, 0)));
    }

    #[test]
    fn a_line_between_two_squares_is_blocked_only_by_both() {
        assert!(sees(&sight(&[".w.", "..."]), (0, 0), (2, 1)));
        assert!(!sees(&sight(&[".w.", ".w."]), (0, 0), (2, 1)));
    }

    #[test]
    fn the_man_who_sees_must_be_the_one_in_range() {
        let sight = sight(&[".w.", ".w.", ".w.", "...", "...", "...", "..."]);
        let line = |rows| Block { min: Square::default(), max: Square { x: 0, y: rows } };
        let target = Square { x: 2, y: 1 }.into();
        assert!(sight.bears(line(6), target, 4) && !sight.bears(line(6), target, 2));
    }
}
