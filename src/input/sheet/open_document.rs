//! A first look at an .ods file. A few bytes of one can stand for millions of repeated cells, all of
//! which calamine would make; and it does not say which cells are merged or shown as percentages.

use std::collections::HashSet;

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use super::LARGEST_FILE;
use super::grid::{MOST_CELLS, too_large};
use super::workbook::damaged;
use crate::input::Problem;

/// In all its sheets, counting the empty cells above and to the left of a full one.
const LARGEST_AREA: usize = 5 * MOST_CELLS;

/// Rows and columns count from 0.
#[derive(Default)]
pub struct Marks {
    pub percentages: HashSet<(usize, usize)>,
    pub unworked: Vec<(usize, usize)>,
    /// A column, and its first and last rows.
    pub merged: Vec<(usize, usize, usize)>,
    rows: usize,
    columns: usize,
}

fn attribute(tag: &BytesStart<'_>, key: &str) -> Option<String> {
    Some(tag.try_get_attribute(key).ok()??.value.into_owned())
}

fn times(tag: &BytesStart<'_>, key: &str) -> usize {
    attribute(tag, key).map_or(1, |count| count.parse().unwrap_or(usize::MAX).min(1 << 30))
}

pub fn survey(name: &str, content: &str) -> Result<Vec<Marks>, Problem> {
    let mut reader = Reader::from_str(content);
    reader.config_mut().expand_empty_elements = true;
    let (mut sheets, mut earlier_area, mut bytes) = (Vec::<Marks>::new(), 0, 0_u64);
    let (mut rows, mut next_column) = (0..0, 0);
    loop {
        let start = reader.buffer_position();
        let tag = match reader.read_event().map_err(damaged(name))? {
            Event::Start(tag) => tag,
            Event::Eof => return Ok(sheets),
            _ => continue,
        };
        match (tag.name().as_ref(), sheets.last_mut()) {
            ("table:table", last) => {
                earlier_area += last.map_or(0, |sheet| sheet.rows * sheet.columns);
                sheets.push(Marks::default());
                rows = 0..0;
            }
            ("table:table-row", _) => {
                (rows, next_column) =
                    (rows.end..rows.end + times(&tag, "table:number-rows-repeated"), 0);
            }
            ("table:table-cell" | "table:covered-table-cell", Some(sheet)) => {
                let columns =
                    next_column..next_column + times(&tag, "table:number-columns-repeated");
                next_column = columns.end;
                reader.read_to_end(tag.name()).map_err(damaged(name))?;
                if !["value", "formula"].iter().any(|key| tag.attributes_raw().contains(key)) {
                    continue;
                }
                (sheet.rows, sheet.columns) = (rows.end, sheet.columns.max(columns.end));
                let copies = rows.len().saturating_mul(columns.len()) as u64;
                bytes =
                    bytes.saturating_add(copies.saturating_mul(reader.buffer_position() - start));
                if sheet.rows.saturating_mul(sheet.columns) > LARGEST_AREA - earlier_area
                    || bytes > 2 * LARGEST_FILE
                {
                    return Err(too_large(name));
                }
                let cells =
                    rows.clone().flat_map(|row| columns.clone().map(move |column| (row, column)));
                match attribute(&tag, "office:value-type").as_deref() {
                    Some("percentage") => sheet.percentages.extend(cells),
                    // LibreOffice gives no type to a formula whose result is empty, but saves it.
                    None if !content[start as usize..reader.buffer_position() as usize]
                        .contains("<text:p") =>
                    {
                        sheet.unworked.extend(cells)
                    }
                    _ => {}
                }
                let spanned = times(&tag, "table:number-rows-spanned");
                sheet.merged.extend(
                    (spanned > 1).then(|| (columns.start, rows.start, rows.start + spanned - 1)),
                );
            }
            _ => {}
        }
    }
}
