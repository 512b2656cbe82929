//! Band tables as a rulebook prints them: "01 to 33".

use super::cells::Row;
use super::prose::words;
use crate::input::Node;
use crate::lists::distinct;

/// The key of a row that holds its highest roll.
const UP_TO: &str = "up_to";

pub fn is_bands(table: &Node) -> bool {
    table.items().first().is_some_and(|row| row.get(UP_TO).is_some())
}

/// Each table's headings and rows, all with the same columns.
pub fn rows<const N: usize>(tables: [&Node; N]) -> [Vec<Row>; N] {
    let entries = tables.iter().flat_map(|table| table.items()).flat_map(Node::entries);
    let keys = distinct(entries.map(|entry| &entry.key).filter(|key| *key != UP_TO));
    tables.map(|table| {
        let mut rows = vec![
            ["roll".to_owned()].into_iter().chain(keys.iter().map(|key| words(key))).collect(),
        ];
        let (bands, mut from) = (table.items(), 1.0);
        for (band, number) in bands.iter().zip(1..) {
            let up_to = band.get(UP_TO).and_then(Node::as_number).unwrap_or_default();
            let roll = match bands.len() {
                1 => "any".to_owned(),
                last if number == last => format!("{from:02} or more"),
                _ => format!("{from:02} to {up_to:02}"),
            };
            let cells =
                keys.iter().map(|key| band.get(key).map_or_else(|| "-".to_owned(), Node::plain));
            rows.push([roll].into_iter().chain(cells).collect());
            from = up_to + 1.0;
        }
        rows
    })
}
