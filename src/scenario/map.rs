//! A map that a designer has drawn as rows of letters.

use std::sync::Arc;

use sandtable_ground::{Block, Grid, Sight, Square};

use super::{Kind, Layout, Needs, Piece, Scenario};
use crate::game::Side;
use crate::input::{Cursor, Problem};
use crate::words::counted;

const OPEN: char = '.';
const MOST_SQUARES: usize = Grid::MOST_CELLS_A_SIDE as usize;

/// What a letter stands for.
#[derive(Clone, Debug)]
pub struct Letter {
    pub letter: char,
    /// Of all the squares that have it.
    pub name: String,
    pub kind: String,
}

#[derive(Clone, Debug)]
pub struct Map {
    pub grid: Grid,
    /// As drawn, from the north.
    pub rows: Vec<String>,
    /// Those that it has, each with its squares.
    pub letters: Vec<(Letter, Vec<Square>)>,
}

impl Map {
    /// The `legend` is the rulebook's, and the `grid` has no cells yet.
    pub(super) fn read(
        scenario: &Cursor<'_>,
        legend: &[Letter],
        grid: Grid,
    ) -> Result<Self, Problem> {
        let letters = read_places(scenario, legend)?.into_iter().map(|own| (own, Vec::new()));
        let mut letters: Vec<_> = letters.collect();
        let written = scenario
            .require("map")?
            .list_of(1..=MOST_SQUARES, "rows of letters, each in quotes")?;
        let rows = written.iter().map(|row| row.text().map(str::to_owned));
        let rows = rows.collect::<Result<Vec<_>, _>>()?;
        let (width, depth) = (usual_width(&rows), rows.len() as i32);
        for ((row, text), y) in written.iter().zip(&rows).zip((0..depth).rev()) {
            check_length(row, text.chars().count(), width)?;
            for (letter, x) in text.chars().zip(0..).filter(|&(letter, _)| letter != OPEN) {
                let own = letters.iter_mut().find(|(own, _)| own.letter == letter);
                own.ok_or_else(|| unknown(row, (letter, x + 1), legend))?.1.push(Square { x, y });
            }
        }
        let places = scenario.list_at("places")?;
        if let Some((place, _)) = places.iter().zip(&letters).find(|(_, own)| own.1.is_empty()) {
            let problem = place.require("letter")?.problem("is nowhere on the map");
            return Err(problem.help("draw it in `scenario.map`, or remove the place"));
        }
        letters.retain(|(_, squares)| !squares.is_empty());
        Ok(Self { grid: Grid { columns: width as i32, rows: depth, ..grid }, rows, letters })
    }

    fn row_of(&self, square: Square) -> usize {
        (self.grid.rows - 1 - square.y) as usize
    }

    pub(super) fn is_open(&self, square: Square) -> bool {
        self.rows[self.row_of(square)].chars().nth(square.x as usize) == Some(OPEN)
    }
}

impl Scenario {
    pub(super) fn lay_map(&mut self, mut map: Map, needs: &Needs<'_>) -> Result<(), Problem> {
        let letters = std::mem::take(&mut map.letters);
        self.layout.map = Some(map);
        for (letter, squares) in letters {
            let kind = self.add_kind(&letter.kind, needs)?;
            self.terrain_names.push(letter.name.clone());
            self.layout.draw((letter, kind), squares, &self.kinds);
        }
        Ok(())
    }

    pub fn has_a_map(&self) -> bool {
        self.layout.map.is_some()
    }

    /// For each side, if one of its layouts has a map.
    pub fn sights(&self, layout: &Layout) -> Option<[Arc<Sight>; 2]> {
        let map = layout.map.as_ref()?;
        Some(Side::BOTH.map(|side| {
            let letters = map.letters.iter().zip(&layout.terrain);
            let screens =
                letters.filter(|(_, piece)| self.kinds[piece.kind].effects[side].blocks_sight);
            let screens = screens.map(|((_, squares), _)| &squares[..]);
            Sight::new(map.grid, screens, self.is_generated()).into()
        }))
    }
}

impl Layout {
    /// Each letter is one piece of terrain. Its `squares` come row by row from the north-west.
    pub(super) fn draw(
        &mut self,
        (letter, kind): (Letter, usize),
        squares: Vec<Square>,
        kinds: &[Kind],
    ) {
        let map = self.map.as_mut().expect("only a map has letters");
        let whole = squares.iter().map(|&own| Block::from(own)).reduce(Block::joined);
        self.terrain.push(Piece { kind, area: map.grid.area(whole.expect("it has a square")) });
        for block in blocks(&squares) {
            for side in Side::BOTH {
                self.grounds[side].add(map.grid.area(block), kinds[kind].effects[side]);
            }
            for y in block.rows() {
                let row = map.row_of(Square { x: 0, y });
                let drawn = |(own, x)| match (block.min.x..=block.max.x).contains(&x) {
                    true => letter.letter,
                    false => own,
                };
                map.rows[row] = map.rows[row].chars().zip(0..).map(drawn).collect();
            }
        }
        map.letters.push((letter, squares));
    }
}

/// Few that cover some squares, which come row by row from the north-west.
fn blocks(squares: &[Square]) -> Vec<Block> {
    let mut blocks = Vec::<Block>::new();
    for run in squares.chunk_by(|a, b| (a.x + 1, a.y) == (b.x, b.y)) {
        let (min, max) = (run[0], run[run.len() - 1]);
        let is_above =
            |own: &&mut Block| (own.min.x, own.max.x, own.min.y) == (min.x, max.x, min.y + 1);
        match blocks.iter_mut().find(is_above) {
            Some(above) => above.min = min,
            None => blocks.push(Block { min, max }),
        }
    }
    blocks
}

fn check_length(row: &Cursor<'_>, length: usize, width: usize) -> Result<(), Problem> {
    let rest = match length {
        _ if length != width => format!("the other rows have {width}"),
        1..=MOST_SQUARES => return Ok(()),
        _ => format!("a row may have 1 to {MOST_SQUARES}"),
    };
    Err(row
        .problem(format!("makes the map ragged: it has {}, and {rest}", counted(length, "letter")))
        .help(format!("give every row the same number, with `{OPEN}` for an open square")))
}

fn unknown(row: &Cursor<'_>, (letter, column): (char, i32), legend: &[Letter]) -> Problem {
    let known = legend.iter().map(|own| format!("`{}` for {}", own.letter, own.kind));
    row.problem(format!("has the unknown letter `{letter}` in column {column}")).help(format!(
        "write `{OPEN}` for an open square or {}, or give the letter a name in `scenario.places`",
        Vec::from_iter(known).join(", ")
    ))
}

/// That of most rows, so that the odd one out gets the blame.
fn usual_width(rows: &[String]) -> usize {
    let lengths = || rows.iter().map(|row| row.chars().count());
    let rows_with = |&length: &usize| lengths().filter(|&other| other == length).count();
    lengths().rev().max_by_key(rows_with).unwrap_or(0)
}

/// The scenario's own, and then the legend's.
fn read_places(scenario: &Cursor<'_>, legend: &[Letter]) -> Result<Vec<Letter>, Problem> {
    let (mut letters, kinds) =
        (legend.to_vec(), Vec::from_iter(legend.iter().map(|own| &own.kind)));
    for place in scenario.list_at("places")? {
        place.only(&["name", "letter", "kind"])?;
        let (name, written) = (place.require("name")?, place.require("letter")?);
        let letter = written.name()?.parse();
        let letter = letter.map_err(|_| written.mismatch("one letter in double quotes"))?;
        if letter == OPEN || letters.iter().any(|other| other.letter == letter) {
            let problem = written.problem("already means something else on the map");
            return Err(problem.help("choose another letter"));
        }
        if letters.iter().any(|other| other.name == name.node.plain()) {
            let problem = name.problem("is the name of another place");
            return Err(problem.help("give each place a name of its own"));
        }
        let kind = kinds[place.require("kind")?.one_of("kind of terrain", &kinds)?].clone();
        letters.push(Letter { letter, name: name.name()?, kind });
    }
    letters.rotate_left(legend.len());
    Ok(letters)
}
