//! Makes spreadsheets as their programs save them.

use std::io::{Cursor, Read, Write};

use rust_xlsxwriter::{Format, Workbook, Worksheet};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::*;

pub type Rows = Vec<Vec<String>>;

/// A folder with the shipped samples in it.
pub fn samples() -> TestDir {
    let dir = TestDir::new();
    for file in fs::read_dir(repository("docs/samples")).unwrap().map(Result::unwrap) {
        dir.write(
            file.file_name().to_str().unwrap(),
            fs::read_to_string(file.path()).unwrap().replace("\r\n", "\n"),
        );
    }
    dir
}

pub fn rows_of(csv: &str) -> Rows {
    let reader =
        csv::ReaderBuilder::new().has_headers(false).flexible(true).from_reader(csv.as_bytes());
    reader.into_deserialize().map(Result::unwrap).collect()
}

pub fn joined(rows: &Rows, separator: u8) -> String {
    let mut writer =
        csv::WriterBuilder::new().delimiter(separator).flexible(true).from_writer(Vec::new());
    rows.iter().for_each(|row| writer.write_record(row).unwrap());
    String::from_utf8(writer.into_inner().unwrap()).unwrap()
}

pub fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

pub fn windows_1252(text: &str) -> Vec<u8> {
    encoding_rs::WINDOWS_1252.encode(text).0.into_owned()
}

fn percentage(cell: &str) -> Option<f64> {
    Some(cell.strip_suffix('%')?.parse::<f64>().ok()? / 100.0)
}

/// Each cell is typed as Excel would type it. `finish` may change the first sheet.
pub fn xlsx(sheets: &[(&str, &Rows)], finish: impl FnOnce(&mut Worksheet)) -> Vec<u8> {
    let (mut book, percent) = (Workbook::new(), Format::new().set_num_format_index(9));
    for (name, rows) in sheets {
        let sheet = book.add_worksheet().set_name(*name).unwrap();
        for (cells, row) in rows.iter().zip(0..) {
            for (cell, column) in cells.iter().zip(0..) {
                match (cell.parse::<f64>(), cell.parse::<bool>(), percentage(cell)) {
                    (Ok(number), ..) => sheet.write(row, column, number),
                    (_, Ok(switch), _) => sheet.write(row, column, switch),
                    (.., Some(share)) => sheet.write_with_format(row, column, share, &percent),
                    _ => sheet.write(row, column, cell),
                }
                .unwrap();
            }
        }
    }
    finish(book.worksheet_from_index(0).unwrap());
    book.save_to_buffer().unwrap()
}

/// The XML of an .ods sheet's rows, padded to the sheet's edges as LibreOffice pads them.
pub fn ods_rows(rows: &Rows) -> String {
    let cell = |cell: &String| {
        let value = match (cell.parse::<f64>(), cell.parse::<bool>(), percentage(cell)) {
            _ if cell.is_empty() => return "<table:table-cell/>".to_owned(),
            (Ok(number), ..) => format!(r#""float" office:value="{number}""#),
            (_, Ok(switch), _) => format!(r#""boolean" office:boolean-value="{switch}""#),
            (.., Some(share)) => format!(r#""percentage" office:value="{share}""#),
            _ => r#""string""#.to_owned(),
        };
        format!(
            "<table:table-cell office:value-type={value}><text:p>{cell}</text:p></table:table-cell>"
        )
    };
    let rest = r#"<table:table-cell table:number-columns-repeated="16000"/></table:table-row>"#;
    let row = |cells: &Vec<String>| {
        format!("<table:table-row>{}{rest}", cells.iter().map(cell).collect::<String>())
    };
    rows.iter().map(row).collect::<String>()
        + r#"<table:table-row table:number-rows-repeated="1048000">"#
        + rest
}

pub fn ods(rows: &str) -> Vec<u8> {
    let content = format!(
        r#"<?xml version="1.0" encoding="UTF-8"?><office:document-content><office:body><office:spreadsheet><table:table table:name="Sheet1">{rows}</table:table></office:spreadsheet></office:body></office:document-content>"#
    );
    let parts = [
        ("mimetype", "application/vnd.oasis.opendocument.spreadsheet"),
        ("META-INF/manifest.xml", "<manifest:manifest/>"),
        ("content.xml", &content),
    ];
    zipped(&parts.map(|(name, text)| (name.to_owned(), text.into())))
}

pub fn zipped(parts: &[(String, Vec<u8>)]) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in parts {
        archive.start_file(name, SimpleFileOptions::default()).unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

pub fn unzipped(bytes: &[u8]) -> Vec<(String, Vec<u8>)> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).unwrap();
    let part = |position| {
        let (mut part, mut bytes) = (archive.by_index(position).unwrap(), Vec::new());
        part.read_to_end(&mut bytes).unwrap();
        (String::from_utf8(part.name_raw().to_vec()).unwrap(), bytes)
    };
    (0..ZipArchive::new(Cursor::new(bytes)).unwrap().len()).map(part).collect()
}
