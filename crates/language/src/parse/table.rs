//! Tables, whose cells are parted by `|`.

use super::Parser;
use super::lines::Line;
use super::tokens::Tokens;
use crate::Span;
use crate::error::Result;

const MOST_ROWS: usize = 100;
const MOST_COLUMNS: usize = 64;

pub struct Table {
    pub headings: Vec<Span>,
    pub rows: Vec<Vec<Span>>,
}

impl<'t> Parser<'t> {
    /// One that starts with the `wanted` headings, and has others only if it `is_open`.
    pub fn table<'l>(
        self,
        head: Span,
        lines: impl IntoIterator<Item = &'l Line>,
        wanted: &[&str],
        is_open: bool,
    ) -> Result<Table> {
        let mut rows = Vec::new();
        for line in lines {
            if let Some(child) = line.children.first() {
                let help = "indent every row of a table alike";
                return Err(child.span.error("this row is out of line", help));
            }
            rows.push((line.span, self.cells(line.span)));
        }
        let help =
            format!("start with the headings `{}`, then a line for each row", wanted.join(" | "));
        let [(first, headings), _, ..] = &rows[..] else {
            return Err(head.error("this table has no rows", help));
        };
        if rows.len() > MOST_ROWS + 1 || headings.len() > MOST_COLUMNS {
            let message =
                format!("this table has more than {MOST_ROWS} rows or {MOST_COLUMNS} columns");
            return Err(head.error(message, "make it smaller"));
        }
        let starts_right = (headings.len() == wanted.len()
            || is_open && headings.len() > wanted.len())
            && headings
                .iter()
                .zip(wanted)
                .all(|(heading, wanted)| heading.of(self.text) == *wanted);
        if !starts_right {
            return Err(first.error("these are not the headings of this table", help));
        }
        if let Some((span, cells)) = rows.iter().find(|(_, cells)| cells.len() != headings.len()) {
            return Err(span.error(
                format!(
                    "this row has {} cells, but there are {} headings",
                    cells.len(),
                    headings.len()
                ),
                "put a `|` between each cell and the next, even if one is empty",
            ));
        }
        let mut rows = rows.into_iter().map(|(_, cells)| cells);
        Ok(Table { headings: rows.next().unwrap_or_default(), rows: rows.collect() })
    }

    fn cells(self, row: Span) -> Vec<Span> {
        let mut next = row.start;
        let cell = |written: &str| {
            let start = next + written.len() - written.trim_start().len();
            next += written.len() + 1;
            Span { start, end: start + written.trim().len() }
        };
        row.of(self.text).split('|').map(cell).collect()
    }

    /// Reads the whole of a cell.
    pub fn cell<T>(self, cell: Span, read: impl FnOnce(&mut Tokens<'t>) -> Result<T>) -> Result<T> {
        let mut tokens = Tokens::new(self.text, cell)?;
        let value = read(&mut tokens)?;
        tokens.end().map(|()| value)
    }
}
