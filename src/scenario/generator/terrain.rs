//! The pieces of terrain that the sides place, and where they put them.

use std::sync::Arc;

use sandtable_ground::{Block, Grid, Length, Point, Rect, Square};

use super::events::Step;
use super::frame::{CELL, size};
use super::steps::Rolling;
use crate::dice::Dice;
use crate::game::{Observer, Side};
use crate::input::{Cursor, Problem, Setting};
use crate::scenario::places::{MOST_OUTLINES, named_rows};
use crate::scenario::{Layout, Letter, Needs, Piece, Scenario};

/// Places that are tried for a piece, before it may overlap another.
const TRIES: usize = 20;

/// One that has yet to be placed.
#[derive(Clone, Debug)]
pub struct Unplaced {
    kind: usize,
    /// From its south-west corner, or cell, to its north-east one.
    size: Point,
    /// What it is drawn with, on a map.
    letter: Option<Letter>,
}

/// Adds their names to the scenario.
pub fn read_pieces(
    scenario: &mut Scenario,
    generator: &Cursor<'_>,
    needs: &Needs<'_>,
) -> Result<Vec<Unplaced>, Problem> {
    let (mut pieces, table) = (Vec::<Unplaced>::new(), size(scenario));
    let mut room = match &scenario.layout.map {
        Some(map) => map.grid.whole().squares().filter(|&own| map.is_open(own)).count(),
        None => MOST_OUTLINES - scenario.layout.outlines.iter().map(Vec::len).sum::<usize>(),
    };
    for (name, row) in named_rows(generator, "pieces", &["name", "kind", "width", "depth"])? {
        if scenario.terrain_names.contains(&name) || needs.legend.iter().any(|own| own.name == name)
        {
            return Err(row
                .require("name")?
                .problem("is also the name of other terrain")
                .help("give each a name of its own"));
        }
        let side = |key, most: i32| {
            let written = row.require(key)?;
            let length = match scenario.grid {
                Some(_) => written.whole(1..=most / CELL + 1).map(|cells| (cells - 1) * CELL),
                None => Length::read(&written, 0.01..=Length(most).inches()).map(|own| own.0),
            };
            length.map_err(|problem| problem.note("a piece must fit on the table"))
        };
        let size = Point { x: side("width", table.x)?, y: side("depth", table.y)? };
        if scenario.grid.is_some() {
            let cells = (size.x / CELL + 1) * (size.y / CELL + 1);
            room = room.checked_sub(cells as usize).ok_or_else(|| {
                row.problem("takes the terrain past the cells that there is room for")
                    .help("give fewer pieces, or smaller ones")
            })?;
        }
        let taken = pieces.iter().flat_map(|own| &own.letter);
        let letter = scenario.layout.map.as_ref().map(|map| {
            let taken = taken.chain(needs.legend).chain(map.letters.iter().map(|own| &own.0));
            letter_for((&name, &row), needs, &Vec::from_iter(taken.map(|own| own.letter)))
        });
        let (letter, kind) =
            (letter.transpose()?, scenario.read_kind(&row.require("kind")?, needs)?);
        pieces.push(Unplaced { kind, size, letter });
        scenario.terrain_names.push(name);
    }
    Ok(pieces)
}

/// Its initial, or else the first that is not `taken`.
fn letter_for(
    (name, row): (&str, &Cursor<'_>),
    needs: &Needs<'_>,
    taken: &[char],
) -> Result<Letter, Problem> {
    let kinds = Vec::from_iter(needs.legend.iter().map(|own| &own.kind));
    let kind = kinds[row.require("kind")?.one_of("kind of terrain", &kinds)?].clone();
    let initial = name.chars().take(1).filter(char::is_ascii_alphanumeric);
    let mut letters = initial.chain('A'..='Z').chain('a'..='z').chain('0'..='9');
    let letter = letters.find(|own| !taken.contains(own)).ok_or_else(|| {
        row.problem("has no letter left to be drawn with on the map").help("give fewer pieces")
    })?;
    Ok(Letter { letter, name: name.to_owned(), kind })
}

/// Row by row from the north-west, as a map is drawn.
fn cells_of(Rect { min, max }: Rect) -> Vec<Square> {
    let cell = |Point { x, y }| Square { x: x / CELL, y: y / CELL };
    let mut cells = Vec::from_iter(Block { min: cell(min), max: cell(max) }.squares());
    cells.sort_by_key(|own| (-own.y, own.x));
    cells
}

fn is_open(layout: &Layout, grid: Grid, cell: Square) -> bool {
    let (centre, mut outlines) = (grid.place(cell.into()), layout.outlines.iter().flatten());
    layout.map.as_ref().is_none_or(|map| map.is_open(cell))
        && outlines.all(|own| own.bounds.centre() != centre)
}

impl<D: Dice, O: Observer> Rolling<'_, D, O> {
    /// Nobody knows yet whose half is whose, so each piece goes anywhere that is clear, on whole
    /// inches or cells. On a crowded table it may overlap another after all.
    pub(super) fn place_terrain(&mut self) {
        let (scenario, generator) = (self.scenario, self.generator);
        for (piece, side) in generator.pieces.iter().zip(Side::BOTH.into_iter().cycle()) {
            let (area, name) = (
                self.find_room(side, piece),
                &scenario.terrain_names[self.field.layout.terrain.len()],
            );
            self.lay(piece, area);
            let first = scenario.grid.map_or(0, |_| CELL);
            let [from, to] =
                [area.min, area.max].map(|own| Point { x: own.x + first, y: own.y + first });
            self.announce(Step::Terrain { side: scenario.named(side), name, from, to });
        }
    }

    fn find_room(&mut self, side: Side, &Unplaced { size: own, .. }: &Unplaced) -> Rect {
        let (table, mut tries) = (size(self.scenario), 0);
        loop {
            let mut along = |room: i32| (self.roll(side, room / CELL + 1) - 1) * CELL;
            let min = Point { x: along(table.x - own.x), y: along(table.y - own.y) };
            let (area, layout) = (
                Rect { min, max: Point { x: min.x + own.x, y: min.y + own.y } },
                &self.field.layout,
            );
            let (is_clear, would_show) = match self.scenario.grid {
                Some(grid) => {
                    let open = Vec::from_iter(
                        cells_of(area).into_iter().map(|own| is_open(layout, grid, own)),
                    );
                    (!open.contains(&false), open.contains(&true) || layout.map.is_none())
                }
                None => (!layout.terrain.iter().any(|other| other.area.overlaps(&area)), true),
            };
            tries += 1;
            // A map was checked to have an open square for each piece.
            if is_clear || tries >= TRIES && would_show {
                return area;
            }
        }
    }

    /// A square of a map has one letter, so there a piece takes only those that are open.
    fn lay(&mut self, Unplaced { kind, letter, .. }: &Unplaced, area: Rect) {
        let (layout, kinds, kind) = (&mut self.field.layout, &self.scenario.kinds, *kind);
        let Some(grid) = self.scenario.grid else {
            return layout.lay(Piece { kind, area }, Vec::new(), kinds);
        };
        let mut cells = cells_of(area);
        if let Some(letter) = letter {
            cells.retain(|&own| is_open(layout, grid, own));
            return layout.draw((letter.clone(), kind), cells, kinds);
        }
        cells.sort_by_key(|own| (own.y, own.x));
        let outline = |own: Square| Arc::new(grid.outline(grid.place(own.into())));
        let outlines = Vec::from_iter(cells.into_iter().map(outline));
        let corners = outlines.iter().flat_map(|own| [own.bounds.min, own.bounds.max]);
        layout.lay(
            Piece { kind, area: Rect::around(corners).expect("it has a cell") },
            outlines,
            kinds,
        );
    }
}
