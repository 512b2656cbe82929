//! Reads a list, such as an army, from a spreadsheet as its owner saved it.
//!
//! `delimited` and `workbook` turn a file into a `Grid` of texts. `headings` finds which column is
//! which, `cells` says what a text means there, `shape` finds cells that have slipped, and `records`
//! puts the rows together.

mod cells;
mod columns;
mod dates;
mod delimited;
mod grid;
mod headings;
mod number_format;
mod open_document;
mod reading;
mod records;
mod shape;
mod workbook;

pub use columns::{Column, Holds, List, MOST_ROWS};

use super::{Node, Problem, decode};

/// In bytes; for a workbook, when it is unpacked.
pub const LARGEST_FILE: u64 = 16 << 20;

pub struct Spreadsheet<'a> {
    pub name: &'a str,
    pub bytes: &'a [u8],
    /// Which of a workbook's, if the study says.
    pub sheet: Option<&'a str>,
    /// The keys that the study gives to every row.
    pub given: &'a [&'a str],
}

impl Spreadsheet<'_> {
    /// A table for each row, with the list's own keys. What a file holds decides how it is read,
    /// and its name does not.
    pub fn read(&self, list: &List, warnings: &mut Vec<Problem>) -> Result<Node, Problem> {
        const ZIP: &[u8] = b"PK\x03\x04";
        const OLD_OFFICE: &[u8] = b"\xd0\xcf\x11\xe0";

        let grid = match self.sheet {
            _ if self.bytes.starts_with(ZIP) => workbook::read(self, list)?,
            _ if self.bytes.starts_with(OLD_OFFICE) => {
                return Err(Problem::new(format!(
                    "{} is an old .xls workbook, or has a password",
                    self.name
                ))
                .help("save it as .xlsx, .ods or .csv, with no password"));
            }
            Some(sheet) => {
                return Err(Problem::new(format!(
                    "{} is not a workbook, so has no sheets",
                    self.name
                ))
                .help(format!("remove `#{sheet}`")));
            }
            None => delimited::read(self.name, &decode(self.name, self.bytes, warnings)?, list)?,
        };
        records::read(&grid, list, warnings)
    }
}
