//! Workbooks: .xlsx and .ods. Each is a zip file, which is measured before anything else is done.

use std::io::{self, Cursor, Read};

use calamine::{Data, DataRef, Ods, Reader, Sheet, SheetType, SheetVisible, Xlsx};
use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

use super::grid::{Cell, Grid, Kind, damaged};
use super::number_format::shows_hundredths;
use super::open_document::{self, Marks};
use super::{LARGEST_FILE, List, Spreadsheet, headings};
use crate::input::{Problem, loosely, suggest};
use crate::words::listed;

const MOST_SHEETS: usize = 100;

type Bytes<'a> = Cursor<&'a [u8]>;

enum Book<'a> {
    /// With whether it says that its formulas were not calculated when it was saved.
    Excel(Box<Xlsx<Bytes<'a>>>, bool),
    /// With the marks of each sheet.
    OpenDocument(Box<Ods<Bytes<'a>>>, Vec<Marks>),
}

/// The sheet that the study names; or the one named after the list; or the only one that has the
/// list's headings.
pub fn read(file: &Spreadsheet<'_>, list: &List) -> Result<Grid, Problem> {
    let mut book = Book::open(file)?;
    let sheets = match &book {
        Book::Excel(book, _) => book.sheets_metadata().to_vec(),
        Book::OpenDocument(book, _) => book.sheets_metadata().to_vec(),
    };
    if sheets.len() > MOST_SHEETS {
        return Err(Problem::new(format!("{} has more than {MOST_SHEETS} sheets", file.name))
            .help("copy the list alone into a new file"));
    }
    // A sheet is read as far as it can be, since a fault matters only in the one that is chosen.
    let mut read = |position: usize| {
        let sheet = &sheets[position].name;
        let mut grid = Grid::new(format!("{}#{sheet}", file.name), None);
        let whole = book.fill(&mut grid, file.name, position, sheet);
        (grid, whole)
    };
    let chosen = |(grid, whole): (Grid, Result<(), Problem>)| whole.map(|()| grid);
    let wanted = loosely(file.sheet.unwrap_or(list.key));
    let exact = sheets.iter().position(|sheet| Some(sheet.name.as_str()) == file.sheet);
    let is_named = |sheet: &Sheet| {
        loosely(&sheet.name) == wanted
            && (file.sheet.is_some() || sheet.visible == SheetVisible::Visible)
    };
    if let Some(position) = exact.or(sheets.iter().position(is_named)) {
        return chosen(read(position));
    }
    if let Some(wanted) = file.sheet {
        return Err(Problem::new(format!("{} has no sheet called `{wanted}`", file.name))
            .help(suggest(wanted, sheets.iter().map(|sheet| &sheet.name))));
    }

    let shown: Vec<_> = (0..sheets.len())
        .filter(|&own| {
            (sheets[own].typ, sheets[own].visible) == (SheetType::WorkSheet, SheetVisible::Visible)
        })
        .collect();
    let (mut filled, mut fitting) = (Vec::new(), Vec::new());
    for &position in &shown {
        let (own, whole) = read(position);
        filled.extend((!own.rows.is_empty() || whole.is_err()).then_some(position));
        fitting.extend(headings::suit(&own, list, file.given).then_some(position));
    }
    let (how_many, choices) = match fitting[..] {
        [only] => return chosen(read(only)),
        // Whatever is wrong with its headings is better told of the sheet itself.
        [] if filled.len() <= 1 && !shown.is_empty() => {
            return chosen(read(*filled.first().unwrap_or(&shown[0])));
        }
        [] => ("no sheet", shown),
        _ => ("more than one sheet", fitting),
    };
    let choices: Vec<_> = choices.iter().map(|&own| format!("`#{}`", sheets[own].name)).collect();
    Err(Problem::new(format!(
        "{} has {how_many} with the headings of a list of {}",
        file.name, list.key
    ))
    .help(format!("say which sheet, by adding one of {} to the file's name", listed(&choices))))
}

impl<'a> Book<'a> {
    fn open(&Spreadsheet { name, bytes, .. }: &Spreadsheet<'a>) -> Result<Self, Problem> {
        let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged(name))?;
        // The sizes that a zip file states may be wrong, so its parts are unpacked to count them.
        let mut room = LARGEST_FILE;
        for position in 0..archive.len() {
            let part = archive.by_index(position).map_err(damaged(name))?;
            let size =
                io::copy(&mut part.take(room + 1), &mut io::sink()).map_err(damaged(name))?;
            room = room.checked_sub(size).ok_or_else(|| {
                Problem::new(format!(
                    "{name} is larger than {} MB when it is unpacked",
                    LARGEST_FILE >> 20
                ))
                .help("copy the list alone into a new file")
            })?;
        }
        let mut part = |name| Some(io::read_to_string(archive.by_name(name).ok()?));
        let mut has = |name, tag| find_tag(&part(name)?.ok()?, tag);
        if has("META-INF/manifest.xml", "encryption-data").is_some() {
            return Err(Problem::new(format!("{name} has a password"))
                .help("save it again with no password"));
        }
        let is_stale = has("xl/workbook.xml", "calcPr").is_some_and(|tag| {
            let switch =
                |key| open_document::attribute(&tag, key).map(|own| own == "1" || own == "true");
            switch("fullCalcOnLoad") == Some(true) || switch("calcOnSave") == Some(false)
        });
        let Some(content) = part("content.xml") else {
            let book = Xlsx::new(Cursor::new(bytes)).map_err(damaged(name))?;
            return Ok(Self::Excel(Box::new(book), is_stale));
        };
        let marks = open_document::survey(name, &content.map_err(damaged(name))?)?;
        Ok(Self::OpenDocument(
            Box::new(Ods::new(Cursor::new(bytes)).map_err(damaged(name))?),
            marks,
        ))
    }

    fn fill(
        &mut self,
        grid: &mut Grid,
        name: &str,
        position: usize,
        sheet: &str,
    ) -> Result<(), Problem> {
        match self {
            Self::Excel(book, is_stale) => fill_from_excel(grid, book, *is_stale, name, sheet),
            Self::OpenDocument(book, marks) => {
                let marks =
                    marks.get(position).ok_or("a sheet is missing").map_err(damaged(name))?;
                let cells = book.worksheet_range(sheet).map_err(damaged(name))?;
                let (top, left) = cells.start().unwrap_or_default();
                for (row, column, value) in cells.used_cells() {
                    let (row, column) = (top as usize + row, left as usize + column);
                    grid.put(row, column, cell(value, marks.percentages.contains(&(row, column))))?;
                }
                for (row, column, text) in &marks.valueless {
                    grid.put(*row, *column, text.as_deref().map_or_else(unworked, Cell::plain))?;
                }
                marks
                    .merged
                    .iter()
                    .try_for_each(|&(column, first, last)| grid.fill_down(column, first, last))
            }
        }
    }
}

/// The first with this name, whatever its prefix.
fn find_tag(xml: &str, name: &str) -> Option<BytesStart<'static>> {
    let mut reader = quick_xml::Reader::from_str(xml);
    loop {
        match reader.read_event().ok()? {
            Event::Start(tag) | Event::Empty(tag) if tag.local_name().as_ref() == name => {
                return Some(tag.into_owned());
            }
            Event::Eof => return None,
            _ => {}
        }
    }
}

/// A cell at a time: the sheet as a whole would take memory for every empty one.
fn fill_from_excel(
    grid: &mut Grid,
    book: &mut Xlsx<Bytes<'_>>,
    is_stale: bool,
    name: &str,
    sheet: &str,
) -> Result<(), Problem> {
    let mut cells = book.worksheet_cells_reader(sheet).map_err(damaged(name))?;
    while let Some((value, style)) = cells.next_cell_with_style_id().map_err(damaged(name))? {
        let format = cells.styles().get(style).and_then(|style| style.number_format.as_ref());
        let is_percentage = match (format, value.get_value()) {
            (Some(format), &DataRef::Float(number)) => {
                shows_hundredths(&format.format_code, number)
            }
            _ => false,
        };
        let (row, column) = value.get_position();
        grid.put(
            row as usize,
            column as usize,
            cell(&value.get_value().clone().into(), is_percentage),
        )?;
    }
    drop(cells);
    let mut cells = book.worksheet_cells_reader(sheet).map_err(damaged(name))?;
    while let Some(own) = cells.next_cell_with_formula_metadata().map_err(damaged(name))? {
        // A program that cannot calculate saves a 0, and leaves the sum to whoever opens the file.
        let is_a_placeholder = is_stale && own.value == DataRef::Float(0.0);
        if own.formula.is_some() && (own.value == DataRef::Empty || is_a_placeholder) {
            grid.put(own.pos.0 as usize, own.pos.1 as usize, unworked())?;
        }
    }
    drop(cells);
    let merged = book.merge_cells_by_sheet_name(sheet).map_err(damaged(name))?;
    merged.iter().try_for_each(|area| {
        grid.fill_down(area.start.1 as usize, area.start.0 as usize, area.end.0 as usize)
    })
}

fn unworked() -> Cell {
    Cell::new("=".to_owned(), Kind::Unworked)
}

fn cell(value: &Data, is_percentage: bool) -> Cell {
    // A formula's result has dust in its last places.
    let rounded = |number: f64| (number * 1e9).round() / 1e9;
    let date = |text| Cell::new(text, Kind::Date);
    match value {
        Data::Float(number) if is_percentage => {
            Cell::new(format!("{}%", rounded(100.0 * number)), Kind::Number)
        }
        Data::Float(number) => Cell::new(rounded(*number).to_string(), Kind::Number),
        Data::DateTime(moment) if (0.0..3e6).contains(&moment.as_f64()) => {
            let (year, month, day, ..) = moment.to_ymd_hms_milli();
            date(format!("{year}-{month:02}-{day:02}"))
        }
        Data::DateTime(_) | Data::DateTimeIso(_) | Data::DurationIso(_) => date(value.to_string()),
        _ => Cell::plain(&value.to_string()),
    }
}
