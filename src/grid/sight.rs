//! What a map's terrain does to sight.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::map::Feature;
use super::{Area, Square};

/// A bit for each square of one row that has been found to be in sight of some square, and one for
/// each that has been found not to be.
#[derive(Debug, Default)]
struct Traced {
    seen: AtomicU64,
    hidden: AtomicU64,
}

#[derive(Debug)]
pub struct Sight {
    width: i32,
    depth: i32,
    /// For each square: 0 if it is open, or a number that it shares with the rest of its wood or town.
    patches: Vec<u16>,
    /// By a first row and then a last, a bit for each column that has terrain in those rows.
    rough: Vec<u64>,
    /// By square, then by row. Tracing every line would take longer than a thousand battles, so each
    /// is traced when first asked for. Threads can only agree, so they need not wait for each other.
    traced: Vec<Traced>,
}

impl Sight {
    pub(super) fn new(width: i32, depth: i32, features: &[Feature]) -> Self {
        let (squares, rows) = ((width * depth) as usize, depth as usize);
        let mut by_row = vec![0; rows];
        for square in features.iter().flat_map(|feature| &feature.squares) {
            by_row[square.y as usize] |= 1 << square.x;
        }
        let from_row = |first| {
            (0..).zip(&by_row).scan(0, move |rough, (last, row)| {
                *rough |= if last >= first { *row } else { 0 };
                Some(*rough)
            })
        };
        let mut sight = Self {
            width,
            depth,
            patches: vec![0; squares],
            rough: (0..rows).flat_map(from_row).collect(),
            traced: std::iter::repeat_with(Traced::default).take(squares * rows).collect(),
        };
        features.iter().for_each(|feature| sight.number_patches(feature));
        sight
    }

    /// Squares of one letter that touch are one patch.
    fn number_patches(&mut self, feature: &Feature) {
        const UNNUMBERED: u16 = u16::MAX;

        let corner = Square { x: self.width - 1, y: self.depth - 1 };
        let map = Area { min: Square::default(), max: corner };
        for &square in &feature.squares {
            let index = self.index(square);
            self.patches[index] = UNNUMBERED;
        }
        for &first in &feature.squares {
            let (number, mut open) = (1 + self.index(first) as u16, vec![first]);
            while let Some(square) = open.pop() {
                let index = self.index(square);
                if self.patches[index] == UNNUMBERED {
                    self.patches[index] = number;
                    open.extend(map.within(1, square.into()).squares());
                }
            }
        }
    }

    #[inline(always)]
    fn index(&self, square: Square) -> usize {
        (square.y * self.width + square.x) as usize
    }

    /// Whether there is no terrain in an area of the map.
    #[inline(always)]
    pub fn is_open(&self, area: Area) -> bool {
        self.rough[(area.min.y * self.depth + area.max.y) as usize] & area.columns() == 0
    }

    /// Whether some square of one area is within `range` of a square of the other, and sees it.
    #[inline(always)]
    pub fn bears(&self, from: Area, to: Area, range: i32) -> bool {
        from.distance(to) <= range
            && (self.is_open(from.joined(to)) || self.bears_through_terrain(from, to, range))
    }

    #[inline(never)]
    fn bears_through_terrain(&self, from: Area, to: Area, range: i32) -> bool {
        let near = from.within(range, to);
        for y in near.min.y..near.max.y + 1 {
            for x in near.min.x..near.max.x + 1 {
                let own = Square { x, y };
                let far = to.within(range, own.into());
                if (far.min.y..far.max.y + 1).any(|row| self.sees_any(own, row, far.columns())) {
                    return true;
                }
            }
        }
        false
    }

    #[inline(always)]
    fn sees_any(&self, from: Square, row: i32, columns: u64) -> bool {
        let traced = &self.traced[self.index(from) * self.depth as usize + row as usize];
        let untraced = columns & !traced.hidden.load(Relaxed);
        columns & traced.seen.load(Relaxed) != 0
            || (untraced != 0 && self.trace(from, row, untraced, traced))
    }

    #[cold]
    fn trace(&self, from: Square, y: i32, columns: u64, traced: &Traced) -> bool {
        (0..self.width).filter(|x| columns >> x & 1 == 1).any(|x| {
            let sees = self.in_sight(from, Square { x, y });
            if sees { &traced.seen } else { &traced.hidden }.fetch_or(1 << x, Relaxed);
            sees
        })
    }

    /// Terrain blocks sight across it, but not into it or out of it. A line that runs exactly between
    /// two squares is blocked only if both block it.
    fn in_sight(&self, from: Square, to: Square) -> bool {
        let patch = |square| self.patches[self.index(square)];
        let (own, far) = (patch(from), patch(to));
        (to - from).is_open(|offset| [0, own, far].contains(&patch(from + offset)))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::grid::Map;
    use crate::input::{Cursor, Node};

    fn sight(rows: &[impl AsRef<str>]) -> Sight {
        let scenario =
            Node::table([("map", Node::list(rows.iter().map(|row| Node::text(row.as_ref()))))]);
        Map::read(
            &Cursor::new(&scenario, "scenario"),
            &[('w', "woods", "Woods"), ('h', "hill", "Hills")],
        )
        .unwrap()
        .sight
    }

    #[test]
    fn terrain_blocks_sight_across_it_but_not_into_it_or_out_of_it() {
        let sight = sight(&["..ww.w.h"]);
        let sees = |from, to| sight.in_sight(Square { x: from, y: 0 }, Square { x: to, y: 0 });
        assert_eq!([sees(0, 3), sees(2, 4), sees(2, 5), sees(5, 7)], [true; 4]);
        assert_eq!([sees(0, 4), sees(2, 6), sees(1, 5)], [false; 3]);
    }

    #[test]
    fn a_line_between_two_squares_is_blocked_only_by_both_and_any_man_may_see() {
        let [corner, far] = [(0, 0), (2, 1)].map(|(x, y)| Square { x, y });
        assert!(
            sight(&[".w.", "..."]).in_sight(corner, far)
                && !sight(&[".w.", ".w."]).in_sight(corner, far)
        );
        let (sight, column) =
            (sight(&["...", ".w.", ".w."]), Area { min: corner, max: Square { x: 0, y: 2 } });
        assert!(sight.bears(column, far.into(), 2) && !sight.bears(column, far.into(), 1));
    }

    fn squares() -> impl Strategy<Value = Square> {
        (0..9, 0..7).prop_map(|(x, y)| Square { x, y })
    }

    fn areas() -> impl Strategy<Value = Area> {
        (squares(), 0..3, 0..3).prop_map(|(min, x, y)| Area { min, max: min + Square { x, y } })
    }

    proptest! {
        #![proptest_config(crate::seeded_cases(256))]

        #[test]
        fn sight_is_the_same_both_ways_and_in_a_mirror(rows in prop::collection::vec("[.w.h.]{9}", 9), ends in [(0..9, 0..9), (0..9, 0..9)]) {
            let [from, to] = ends.map(|(x, y)| Square { x, y });
            let mirrored: Vec<String> = rows.iter().map(|row| row.chars().rev().collect()).collect();
            let flip = |square: Square| Square { x: 8 - square.x, ..square };
            let sees = sight(&rows).in_sight(from, to);
            prop_assert_eq!([sight(&rows).in_sight(to, from), sight(&mirrored).in_sight(flip(from), flip(to))], [sees; 2]);
        }

        #[test]
        fn what_is_remembered_is_what_tracing_afresh_would_find(
            woods in prop::collection::vec(squares(), 0..25),
            questions in prop::collection::vec((areas(), areas(), 1..10), 50),
        ) {
            let woods = Feature { letter: 'w', name: String::new(), kind: "woods", squares: woods };
            let sight = Sight::new(11, 9, std::slice::from_ref(&woods));
            for (from, to, range) in questions {
                let sees = |own: Square| to.squares().any(|far| own.distance(far) <= range && sight.in_sight(own, far));
                prop_assert_eq!(sight.bears(from, to, range), from.squares().any(sees));
                prop_assert_eq!(sight.is_open(to), to.squares().all(|own| !woods.squares.contains(&own)));
            }
        }
    }
}
