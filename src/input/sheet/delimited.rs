//! Files of text, with commas, semicolons or tabs between their cells.

use csv::{ReaderBuilder, StringRecord};

use super::List;
use super::grid::{Cell, Grid, Kind, too_large};
use super::headings::{LATEST_ROW, recognised};
use crate::input::Problem;

const SEPARATORS: [u8; 4] = *b",;\t|";
/// In bytes. The reader keeps a whole line in memory, with a place for each of its cells.
const LONGEST_LINE: usize = 1 << 17;
/// No text holds it. It is put on a last line, and ends up in a cell if a quote was left open.
const END: char = '\0';

pub fn read(name: &str, text: &str, list: &List) -> Result<Grid, Problem> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    if text.lines().any(|line| line.len() > LONGEST_LINE) {
        return Err(too_large(name));
    }
    // Counting separators would be fooled by decimal commas, and by a title.
    let headings = |&separator: &u8| {
        let rows = records(&text, separator).take(LATEST_ROW);
        rows.map(|(_, record)| recognised(list, record.iter())).max()
    };
    let separator = SEPARATORS.into_iter().rev().max_by_key(headings).expect("there are some");

    let mut grid = Grid::new(name.to_owned(), Some(separator.into()));
    for (row, record) in records(&format!("{text}\n{END}"), separator) {
        for (column, field) in record.iter().enumerate() {
            let cell = match field.strip_suffix(END) {
                Some("") => continue,
                Some(rest) => Cell::new(format!("\"{}", rest.trim()), Kind::Unclosed),
                None => Cell::plain(without_late_quotes(field)),
            };
            grid.put(row, column, cell)?;
        }
        if let Some(own) = grid.rows.last_mut().filter(|own| own.number == row + 1) {
            own.fields = record.len();
        }
    }
    Ok(grid)
}

/// Each with its row from 0, counting the empty lines that the reader passes over.
fn records(text: &str, separator: u8) -> impl Iterator<Item = (usize, StringRecord)> {
    let mut builder = ReaderBuilder::new();
    let reader =
        builder.has_headers(false).flexible(true).delimiter(separator).from_reader(text.as_bytes());
    let mut next = 0;
    reader.into_records().map(move |record| {
        let record = record.expect("text in memory can be read, with rows of any length");
        let start = record.position().map_or(0, csv::Position::byte) as usize;
        next += 1 + text.bytes().skip(start).take_while(|&byte| byte == b'\n').count();
        (next - 1, record)
    })
}

/// The reader leaves the quotes on a cell that was typed with a space before them.
fn without_late_quotes(field: &str) -> &str {
    let inner =
        field.strip_prefix(' ').and_then(|rest| rest.trim().strip_prefix('"')?.strip_suffix('"'));
    inner.unwrap_or(field)
}
