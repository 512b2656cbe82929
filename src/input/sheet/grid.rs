//! A sheet's cells as texts, and a picture of them for a message to point at.

use std::fmt::Display;
use std::sync::Arc;

use super::LARGEST_FILE;
use crate::input::{Origin, Problem, Source};
use crate::words::counted;

pub const MOST_CELLS: usize = 100_000;
pub const MOST_COLUMNS: usize = 256;
/// As many as Excel has.
const MOST_LINES: usize = 1 << 20;
const LONGEST_SHOWN: usize = 300;

#[derive(Clone, Debug, Default)]
pub struct Cell {
    /// Without spaces at its ends.
    pub text: String,
    pub kind: Kind,
    /// It is the lower part of a cell that is merged downwards.
    pub is_continued: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Kind {
    #[default]
    Plain,
    /// A workbook holds it as a number, so its point is a decimal point.
    Number,
    Date,
    /// A formula whose result was not saved.
    Unworked,
    /// In a file of text, it opens with a quote that is never closed.
    Unclosed,
}

#[derive(Debug)]
pub struct Row {
    /// As the spreadsheet shows it.
    pub number: usize,
    /// Those that are not empty, each with its column from 0.
    pub cells: Vec<(usize, Cell)>,
    /// In a file of text, how many the line has, empty or not.
    pub fields: usize,
}

#[derive(Debug)]
pub struct Grid {
    pub name: String,
    /// What stands between the cells of a file of text.
    pub separator: Option<char>,
    /// Those that are not empty, from the top.
    pub rows: Vec<Row>,
    cells: usize,
    bytes: usize,
}

impl Cell {
    pub fn new(text: String, kind: Kind) -> Self {
        Self { text, kind, is_continued: false }
    }

    pub fn plain(text: &str) -> Self {
        let is_blank =
            |letter: char| letter.is_whitespace() || "\u{200b}\u{feff}\u{1a}".contains(letter);
        Self::new(text.trim_matches(is_blank).to_owned(), Kind::Plain)
    }
}

impl Row {
    pub fn get(&self, column: usize) -> Option<&Cell> {
        self.cells.iter().find(|(own, _)| *own == column).map(|(_, cell)| cell)
    }
}

impl Grid {
    pub fn new(name: String, separator: Option<char>) -> Self {
        Self { name, separator, rows: Vec::new(), cells: 0, bytes: 0 }
    }

    /// Both count from 0. It replaces what was there.
    pub fn put(&mut self, row: usize, column: usize, cell: Cell) -> Result<(), Problem> {
        if cell.text.is_empty() {
            return Ok(());
        }
        (self.cells, self.bytes) = (self.cells + 1, self.bytes + cell.text.len());
        if self.cells > MOST_CELLS
            || column >= MOST_COLUMNS
            || row >= MOST_LINES
            || self.bytes as u64 > LARGEST_FILE
        {
            return Err(too_large(&self.name));
        }
        let position = self.rows.partition_point(|own| own.number <= row);
        if self.rows.get(position).is_none_or(|own| own.number != row + 1) {
            self.rows.insert(position, Row { number: row + 1, cells: Vec::new(), fields: 0 });
        }
        let cells = &mut self.rows[position].cells;
        match cells.binary_search_by_key(&column, |(own, _)| *own) {
            Ok(place) => cells[place].1 = cell,
            Err(place) => cells.insert(place, (column, cell)),
        }
        Ok(())
    }

    /// A cell that is merged down over several rows holds its text for each of them.
    pub fn fill_down(&mut self, column: usize, first: usize, last: usize) -> Result<(), Problem> {
        let start = self.rows.partition_point(|row| row.number <= first);
        let top = self.rows.get(start).filter(|row| row.number == first + 1);
        let Some(cell) = top.and_then(|row| row.get(column)).cloned() else { return Ok(()) };
        let cell = Cell { is_continued: true, ..cell };
        let end = self.rows.partition_point(|row| row.number - 1 <= last);
        (start + 1..end)
            .try_for_each(|row| self.put(self.rows[row].number - 1, column, cell.clone()))
    }

    /// With each row on the line of its number.
    pub fn picture(&self) -> Picture {
        let between = match self.separator {
            Some(separator @ (',' | ';')) => separator.to_string(),
            _ => " | ".to_owned(),
        };
        let (mut text, mut labels, mut starts, mut line) =
            (String::new(), Vec::new(), Vec::new(), 1);
        for row in &self.rows {
            text += &"\n".repeat(row.number - std::mem::replace(&mut line, row.number));
            let (start, mut at) = (text.len(), 0);
            starts.push(labels.len());
            for (column, cell) in &row.cells {
                text += &between.repeat(column - std::mem::replace(&mut at, *column));
                let from = text.len();
                let shown = cell.text.chars().take(LONGEST_SHOWN);
                text.extend(shown.map(|letter| if letter.is_control() { ' ' } else { letter }));
                labels.push((
                    from..text.len(),
                    format!("row {}, column {}", row.number, letters(*column)),
                ));
            }
            labels.push((start..text.len(), format!("row {}", row.number)));
        }
        Picture { source: Source::labelled(&self.name, text, labels), starts }
    }
}

pub fn damaged<E: Display>(name: &str) -> impl Fn(E) -> Problem + '_ {
    move |cause| {
        Problem::new(format!("{name} is damaged, or is not an .xlsx or .ods workbook"))
            .note(cause.to_string())
            .help("open it in your spreadsheet, and save it again as .xlsx, .ods or .csv")
    }
}

pub fn too_large(name: &str) -> Problem {
    Problem::new(format!("{name} is too large to be one of a scenario's lists"))
        .note(format!(
            "a sheet may have {} that are not empty, in its first {MOST_COLUMNS} columns",
            counted(MOST_CELLS, "cell")
        ))
        .help("copy the list alone into a new file")
}

/// "A" for the first column, and "AA" for the 27th.
fn letters(column: usize) -> String {
    let letter = |position: usize| char::from(b'A' + position as u8);
    (column / 26).checked_sub(1).map(letter).into_iter().chain([letter(column % 26)]).collect()
}

pub struct Picture {
    source: Arc<Source>,
    /// For each row, the position of its first cell's label.
    starts: Vec<usize>,
}

impl Picture {
    /// By positions in the grid's rows and the row's cells. The whole row comes after its last cell.
    pub fn origin(&self, row: usize, cell: usize) -> Option<Origin> {
        self.source.at(self.source.labels[self.starts[row] + cell].0.clone())
    }
}
