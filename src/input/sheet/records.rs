//! Turns the rows under the headings into tables, and tells them from titles and totals.

use super::grid::{Cell, Grid, Picture, Row};
use super::headings::{Header, Use, squeezed};
use super::{Column, List, MOST_ROWS, cells, shape};
use crate::input::{Entry, Faults, Node, Problem, Value, gather};
use crate::words::counted;

const DITTOS: &[&str] = &["\"", "''", "”", "〃", "ditto"];
const TOTALS: &[&str] = &["total", "totals", "subtotal", "sum"];

pub struct Reading<'a> {
    pub grid: &'a Grid,
    pub picture: &'a Picture,
    pub header: Header,
}

pub fn read(grid: &Grid, list: &List, warnings: &mut Vec<Problem>) -> Result<Node, Problem> {
    if grid.rows.is_empty() {
        return Err(Problem::new(format!("{} is empty", grid.name))
            .help(format!("check that the list of {} was saved, and in this file", list.key)));
    }
    let picture = &grid.picture();
    let mut reading =
        Reading { grid, picture, header: Header::find(grid, picture, list, warnings)? };
    let (top, mut faults, mut records) = (reading.header.row, Faults::default(), Vec::new());
    let origin = picture.origin(top, grid.rows[top].cells.len());
    if grid.rows.len() - top > MOST_ROWS {
        return Err(Problem::new(format!(
            "{} has more than {}",
            grid.name,
            counted(MOST_ROWS, "row")
        ))
        .at(&origin)
        .help("a scenario can have 200 units a side and 200 pieces of terrain: remove some"));
    }
    faults.keep(reading.check_titles());
    for (position, row) in grid.rows.iter().enumerate().skip(top + 1) {
        if reading.header.is_followed_by(grid, list, row) {
            reading.header = faults.need(Header::read(grid, picture, list, position, warnings))?;
        } else if faults.keep(shape::check(&reading, position, warnings)).is_some()
            && reading.is_a_record(position, warnings)
        {
            records.extend(faults.keep(reading.record(position, records.last())));
        }
    }
    if list.key == "units" {
        warnings.extend(bare_names(&records, &grid.name));
    }
    faults.finish(Some(Node { value: Value::List(records), origin }))
}

/// Among fuller rows, one with only a name is more likely a banner or a footnote than a unit.
fn bare_names<'a>(records: &'a [Node], sheet: &'a str) -> impl Iterator<Item = Problem> {
    let is_bare = |record: &&Node| {
        record.entries().iter().all(|entry| ["name", "side"].contains(&entry.key.as_str()))
    };
    let are_others_fuller = !records.iter().all(|record| is_bare(&record));
    records.iter().filter(move |record| are_others_fuller && is_bare(record)).filter_map(move |record| {
        let name = record.get("name")?.plain();
        let problem = Problem::new(format!("\"{name}\" in {sheet} has only a name, and is fielded as a unit"));
        Some(problem.at(&record.origin).help("if it is a heading or a remark, remove it; if it is a unit, fill in another of its cells"))
    })
}

impl Reading<'_> {
    /// The cells that are read, each with its position in the row and that of its heading.
    pub fn cells<'r>(
        &self,
        row: &'r Row,
    ) -> impl Iterator<Item = (&'static Column, &'r Cell, [usize; 2])> {
        row.cells.iter().enumerate().filter_map(|(position, (column, cell))| {
            let heading = self.header.uses.iter().position(|(own, _)| own == column)?;
            let Use::Read(column) = self.header.uses[heading].1 else { return None };
            Some((column, cell, [position, heading]))
        })
    }

    pub fn problem(&self, row: usize, message: impl Into<String>) -> Problem {
        Problem::new(message).at(&self.picture.origin(row, self.grid.rows[row].cells.len()))
    }

    /// Sorting a sheet can carry its headings down among its rows.
    fn check_titles(&self) -> Result<(), Problem> {
        let (above, below) = self.grid.rows.split_at(self.header.row);
        let is_like_an_entry = |&row: &usize| {
            let shares = |(column, cell): &(usize, Cell)| {
                below
                    .iter()
                    .any(|other| other.get(*column).is_some_and(|own| own.text == cell.text))
            };
            let filled = self.cells(&above[row]).count();
            let fewest = below[1..]
                .iter()
                .map(|other| self.cells(other).count())
                .filter(|&count| count > 1)
                .min();
            fewest.is_none_or(|fewest| filled >= fewest)
                && filled > 1
                && (filled > 2 || above[row].cells.iter().any(shares))
                && self.record(row, None).is_ok()
        };
        match (0..above.len()).find(is_like_an_entry) {
            Some(row) => Err(self
                .problem(row, "this row looks like one of the list, but is above the headings")
                .help("move it below them; or if it is a title, put it all in one cell")),
            None => Ok(()),
        }
    }

    /// Notes, totals and lone remarks are not.
    fn is_a_record(&self, position: usize, warnings: &mut Vec<Problem>) -> bool {
        let row = &self.grid.rows[position];
        let is_a_total = |cell: &Cell| {
            let mut words = cell.text.split_whitespace().map(squeezed);
            [words.next(), words.next_back()]
                .iter()
                .flatten()
                .any(|end| TOTALS.contains(&end.as_str()))
        };
        let read: Vec<_> = self.cells(row).collect();
        let is_named = read.iter().any(|(column, cell, _)| {
            column.key == "name" && !is_a_total(cell) && cell.text.parse::<f64>().is_err()
        });
        let is_plainly_a_total = |(_, cell): &(usize, Cell)| {
            is_a_total(cell) && !cell.text.contains(char::is_whitespace)
        };
        let taken_as = match read[..] {
            // An entry that is merged over several rows is one entry.
            _ if read.iter().all(|(_, cell, _)| cell.is_continued) => return false,
            _ if !is_named && row.cells.first().is_some_and(is_plainly_a_total) => return false,
            _ if read.iter().any(|(_, cell, _)| is_a_total(cell)) => "a total",
            // A name alone may be an entry that is unfinished, so it is left to be refused.
            [(column, ..)] if column.key != "name" => "a remark",
            _ => return true,
        };
        let problem = self.problem(
            position,
            format!(
                "row {} of {} is taken as {taken_as}, and is not used",
                row.number, self.grid.name
            ),
        );
        warnings
            .push(problem.help("if it is one of the list, give it a name, and not one like Total"));
        false
    }

    /// `above` is the record before it.
    fn record(&self, position: usize, above: Option<&Node>) -> Result<Node, Problem> {
        let row = &self.grid.rows[position];
        let entries = self.cells(row).map(|(column, cell, [own, heading])| {
            let origin = self.picture.origin(position, own);
            let value = match above.filter(|_| DITTOS.contains(&cell.text.to_lowercase().as_str()))
            {
                Some(above) => above.get(column.key).map(|same| same.value.clone()),
                None => cells::value(column, cell, self.grid.separator.is_some())
                    .map_err(|problem| problem.at(&origin))?,
            };
            Ok(value.map(|value| Entry {
                key: column.key.to_owned(),
                key_origin: self.picture.origin(self.header.row, heading),
                node: Node { value, origin },
            }))
        });
        let mut entries: Vec<_> = gather(entries)?.into_iter().flatten().collect();
        // The manifest is then the same, whatever the order of the columns.
        entries.sort_by(|a, b| a.key.cmp(&b.key));
        Ok(Node {
            value: Value::Table(entries),
            origin: self.picture.origin(position, row.cells.len()),
        })
    }
}
