//! A map that a designer has drawn as rows of letters.

use super::sight::Sight;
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
    pub sight: Sight,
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

        let width = width as i32;
        Ok(Self { width, depth, rows, sight: Sight::new(width, depth, &features), features })
    }

    #[inline(always)]
    pub fn index(&self, square: Square) -> usize {
        (square.y * self.width + square.x) as usize
    }

    #[inline(always)]
    pub fn contains(&self, square: Square) -> bool {
        (square.x as u32) < self.width as u32 && (square.y as u32) < self.depth as u32
    }

    #[inline(always)]
    pub fn holds(&self, area: Area) -> bool {
        self.contains(area.min) && self.contains(area.max)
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
