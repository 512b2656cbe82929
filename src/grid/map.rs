//! A map that a designer has drawn as rows of letters, and what its terrain does to sight.

use super::{Area, Square};
use crate::input::{Cursor, Problem};
use crate::words::counted;

/// Each way. A row of the map is the bits of one word.
pub const MOST_SQUARES: i32 = u64::BITS as i32;
const OPEN: char = '.';

/// A system's kinds of terrain: each with its letter, its name, and what a map's key calls it.
pub type Legend = &'static [(char, &'static str, &'static str)];

/// All the squares that have one letter.
#[derive(Debug)]
pub struct Feature {
    pub letter: char,
    pub name: String,
    pub kind: &'static str,
    pub squares: Vec<Square>,
}

#[derive(Debug)]
pub struct Map {
    pub width: i32,
    pub depth: i32,
    /// As drawn, from the north.
    pub rows: Vec<String>,
    pub features: Vec<Feature>,
    /// For each square: 0 if it is open, or a number that it shares with the rest of its wood or town.
    patches: Vec<u16>,
    /// For each row from the south, a bit for each square that has terrain.
    rough: Vec<u64>,
}

impl Map {
    pub fn read(scenario: &Cursor<'_>, legend: Legend) -> Result<Self, Problem> {
        let (mut features, places) = (read_places(scenario, legend)?, scenario.list_at("places")?);
        let written = scenario
            .require("map")?
            .list_of(1..=MOST_SQUARES as usize, "rows of letters, each in quotes")?;
        let rows = written
            .iter()
            .map(|row| row.text().map(str::to_owned))
            .collect::<Result<Vec<_>, _>>()?;
        let (width, depth) = (usual_width(&rows), rows.len() as i32);
        for ((row, letters), y) in written.iter().zip(&rows).zip((0..depth).rev()) {
            let length = letters.chars().count();
            if length != width || !(1..=MOST_SQUARES as usize).contains(&length) {
                let rest = if length == width {
                    format!("a row may have 1 to {MOST_SQUARES}")
                } else {
                    format!("the other rows have {width}")
                };
                return Err(row
                    .problem(format!(
                        "makes the map ragged: it has {}, and {rest}",
                        counted(length, "letter")
                    ))
                    .help(format!(
                        "give every row the same number, with `{OPEN}` for an open square"
                    )));
            }
            for (letter, x) in letters.chars().zip(0..).filter(|&(letter, _)| letter != OPEN) {
                let Some(feature) = features.iter_mut().find(|feature| feature.letter == letter)
                else {
                    let known: Vec<_> = legend
                        .iter()
                        .map(|(letter, kind, _)| format!("`{letter}` for {kind}"))
                        .collect();
                    return Err(row.problem(format!("has the unknown letter `{letter}` in column {}", x + 1)).help(format!("write `{OPEN}` for an open square or {}, or give the letter a name in `scenario.places`", known.join(", "))));
                };
                feature.squares.push(Square { x, y });
            }
        }
        if let Some((place, _)) =
            places.iter().zip(&features).find(|(_, feature)| feature.squares.is_empty())
        {
            return Err(place
                .require("letter")?
                .problem("is nowhere on the map")
                .help("draw it in `scenario.map`, or remove the place"));
        }
        features.retain(|feature| !feature.squares.is_empty());

        let mut map = Self {
            width: width as i32,
            depth,
            rows,
            features: Vec::new(),
            patches: vec![0; width * depth as usize],
            rough: vec![0; depth as usize],
        };
        features.iter().for_each(|feature| map.lay(feature));
        Ok(Self { features, ..map })
    }

    /// Squares of one letter that touch are one patch.
    fn lay(&mut self, feature: &Feature) {
        const UNNUMBERED: u16 = u16::MAX;

        for &square in &feature.squares {
            let index = self.index(square);
            self.patches[index] = UNNUMBERED;
            self.rough[square.y as usize] |= 1 << square.x;
        }
        for &first in &feature.squares {
            let (number, mut open) = (1 + self.index(first) as u16, vec![first]);
            while let Some(square) = open.pop() {
                if self.contains(square) && self.patch(square) == UNNUMBERED {
                    let (index, corner) = (self.index(square), Square { x: 1, y: 1 });
                    self.patches[index] = number;
                    open.extend(Area { min: square - corner, max: square + corner }.squares());
                }
            }
        }
    }

    #[inline(always)]
    pub fn index(&self, square: Square) -> usize {
        (square.y * self.width + square.x) as usize
    }

    #[inline(always)]
    fn patch(&self, square: Square) -> u16 {
        self.patches[self.index(square)]
    }

    #[inline(always)]
    pub fn contains(&self, square: Square) -> bool {
        (square.x as u32) < self.width as u32 && (square.y as u32) < self.depth as u32
    }

    #[inline(always)]
    pub fn holds(&self, area: Area) -> bool {
        self.contains(area.min) && self.contains(area.max)
    }

    /// Whether there is no terrain in an area of the map.
    #[inline(always)]
    pub fn is_open(&self, area: Area) -> bool {
        let rows = &self.rough[area.min.y as usize..=area.max.y as usize];
        rows.iter().fold(0, |all, row| all | row) & area.columns() == 0
    }

    /// Whether some square of one area is within `range` of a square of the other, and sees it.
    #[inline]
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
                for y in far.min.y..far.max.y + 1 {
                    if (far.min.x..far.max.x + 1).any(|x| self.in_sight(own, Square { x, y })) {
                        return true;
                    }
                }
            }
        }
        false
    }

    /// Terrain blocks sight across it, but not into it or out of it. A line that runs exactly between
    /// two squares is blocked only if both block it.
    #[inline(always)]
    fn in_sight(&self, from: Square, to: Square) -> bool {
        let (own, far) = (self.patch(from), self.patch(to));
        (to - from).is_open(|offset| [0, own, far].contains(&self.patch(from + offset)))
    }

    /// The block round the place that is named.
    pub fn read_place(&self, name: &Cursor<'_>) -> Result<Area, Problem> {
        let names: Vec<_> = self.features.iter().map(|feature| &feature.name).collect();
        Ok(self.features[name.one_of("place on the map", &names)?].area())
    }

    /// From a unit's `x` and `y`.
    pub fn read_square(&self, row: &Cursor<'_>) -> Result<Square, Problem> {
        let along = |key, most| {
            let note = format!(
                "the map has {} and {}, counted from 1 at its south-west corner",
                counted(self.width, "column"),
                counted(self.depth, "row")
            );
            Ok::<_, Problem>(
                row.require(key)?.whole(1..=most).map_err(|problem| problem.note(note))? - 1,
            )
        };
        Ok(Square { x: along("x", self.width)?, y: along("y", self.depth)? })
    }
}

impl Feature {
    pub fn area(&self) -> Area {
        self.squares
            .iter()
            .map(|&square| Area::from(square))
            .reduce(Area::joined)
            .unwrap_or(Area::AWAY)
    }
}

/// That of most rows, so that the odd one out gets the blame.
fn usual_width(rows: &[String]) -> usize {
    let lengths = || rows.iter().map(|row| row.chars().count());
    lengths()
        .rev()
        .max_by_key(|&length| lengths().filter(|&other| other == length).count())
        .unwrap_or(0)
}

/// The scenario's own, and then the legend's.
fn read_places(scenario: &Cursor<'_>, legend: Legend) -> Result<Vec<Feature>, Problem> {
    let feature = |letter, name, kind| Feature { letter, name, kind, squares: Vec::new() };
    let mut features: Vec<_> =
        legend.iter().map(|&(letter, kind, name)| feature(letter, name.to_owned(), kind)).collect();
    let kinds: Vec<_> = legend.iter().map(|&(_, kind, _)| kind).collect();
    for place in scenario.list_at("places")? {
        place.only(&["name", "letter", "kind"])?;
        let (name, written) = (place.require("name")?, place.require("letter")?);
        let letter =
            written.name()?.parse().map_err(|_| written.mismatch("one letter in double quotes"))?;
        if letter == OPEN || features.iter().any(|other| other.letter == letter) {
            return Err(written
                .problem("already means something else on the map")
                .help("choose another letter"));
        }
        if features.iter().any(|other| other.name == name.node.plain()) {
            return Err(name
                .problem("is the name of another place")
                .help("give each place a name of its own"));
        }
        features.push(feature(
            letter,
            name.name()?,
            kinds[place.require("kind")?.one_of("kind of terrain", &kinds)?],
        ));
    }
    features.rotate_left(legend.len());
    Ok(features)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::input::Node;

    fn map(rows: &[impl AsRef<str>]) -> Map {
        let scenario =
            Node::table([("map", Node::list(rows.iter().map(|row| Node::text(row.as_ref()))))]);
        Map::read(
            &Cursor::new(&scenario, "scenario"),
            &[('w', "woods", "Woods"), ('h', "hill", "Hills")],
        )
        .unwrap()
    }

    #[test]
    fn terrain_blocks_sight_across_it_but_not_into_it_or_out_of_it() {
        let map = map(&["..ww.w.h"]);
        let sees = |from, to| map.in_sight(Square { x: from, y: 0 }, Square { x: to, y: 0 });
        assert_eq!([sees(0, 3), sees(2, 4), sees(2, 5), sees(5, 7)], [true; 4]);
        assert_eq!([sees(0, 4), sees(2, 6), sees(1, 5)], [false; 3]);
    }

    #[test]
    fn a_line_between_two_squares_is_blocked_only_by_both_and_any_man_may_see() {
        let [corner, far] = [(0, 0), (2, 1)].map(|(x, y)| Square { x, y });
        assert!(
            map(&[".w.", "..."]).in_sight(corner, far)
                && !map(&[".w.", ".w."]).in_sight(corner, far)
        );
        let (map, column) =
            (map(&["...", ".w.", ".w."]), Area { min: corner, max: Square { x: 0, y: 2 } });
        assert!(map.bears(column, far.into(), 2) && !map.bears(column, far.into(), 1));
    }

    proptest! {
        #![proptest_config(crate::seeded_cases(256))]

        #[test]
        fn sight_is_the_same_both_ways_and_in_a_mirror(rows in prop::collection::vec("[.w.h.]{9}", 9), ends in [(0..9, 0..9), (0..9, 0..9)]) {
            let [from, to] = ends.map(|(x, y)| Square { x, y });
            let mirrored: Vec<String> = rows.iter().map(|row| row.chars().rev().collect()).collect();
            let flip = |square: Square| Square { x: 8 - square.x, ..square };
            let sees = map(&rows).in_sight(from, to);
            prop_assert_eq!([map(&rows).in_sight(to, from), map(&mirrored).in_sight(flip(from), flip(to))], [sees; 2]);
        }
    }
}
