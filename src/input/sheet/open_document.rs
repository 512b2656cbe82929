//! A first look at an .ods file. A few bytes of one can stand for millions of repeated cells, all of
//! which calamine would make; and it does not say which cells are merged or shown as percentages,
//! and passes over those that have text but no value.

use std::collections::HashSet;

use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use super::LARGEST_FILE;
use super::grid::{MOST_CELLS, damaged, too_large};
use crate::input::Problem;

/// In all its sheets, counting the empty cells above and to the left of a full one.
const LARGEST_AREA: usize = 5 * MOST_CELLS;
const VALUES: [&str; 5] = [
    "office:value",
    "office:string-value",
    "office:date-value",
    "office:time-value",
    "office:boolean-value",
];

/// Rows and columns count from 0.
#[derive(Default)]
pub struct Marks {
    pub percentages: HashSet<(usize, usize)>,
    /// Cells with no saved value, and the text that each shows. A formula may show none.
    pub valueless: Vec<(usize, usize, Option<String>)>,
    /// A column, and its first and last rows.
    pub merged: Vec<(usize, usize, usize)>,
    rows: usize,
    columns: usize,
}

pub fn attribute(tag: &BytesStart<'_>, key: &str) -> Option<String> {
    Some(tag.try_get_attribute(key).ok()??.value.into_owned())
}

fn times(tag: &BytesStart<'_>, key: &str) -> usize {
    attribute(tag, key).map_or(1, |count| count.parse().unwrap_or(usize::MAX).min(1 << 30))
}

/// The paragraphs of a cell, without those of its comment. Nothing if it has none.
fn shown_text(cell: &str) -> quick_xml::Result<Option<String>> {
    let (mut reader, mut shown) = (Reader::from_str(cell), None::<String>);
    reader.config_mut().expand_empty_elements = true;
    loop {
        match (reader.read_event()?, &mut shown) {
            (Event::Start(tag), shown) => match tag.name().as_ref() {
                "text:p" | "text:s" => shown.get_or_insert_default().push(' '),
                "office:annotation" => _ = reader.read_to_end(tag.name())?,
                _ => {}
            },
            (Event::Text(text), Some(shown)) => *shown += &text.xml10_content(),
            (Event::GeneralRef(entity), Some(shown)) => {
                *shown += &unescape(&format!("&{};", entity.xml10_content()))?;
            }
            (Event::Eof, _) => return Ok(shown),
            _ => {}
        }
    }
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
                let kind = attribute(&tag, "office:value-type");
                let has_a_value = kind.as_deref() == Some("string")
                    || VALUES.iter().any(|key| attribute(&tag, key).is_some());
                let xml = &content[start as usize..reader.buffer_position() as usize];
                let shown =
                    if has_a_value { None } else { shown_text(xml).map_err(damaged(name))? };
                if !has_a_value && shown.is_none() && attribute(&tag, "table:formula").is_none() {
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
                if !has_a_value {
                    sheet.valueless.extend(cells.map(|(row, column)| (row, column, shown.clone())));
                } else if kind.as_deref() == Some("percentage") {
                    sheet.percentages.extend(cells);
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
