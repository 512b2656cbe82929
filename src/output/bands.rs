//! Band tables as a rulebook prints them: "01 to 33".

use super::cells::Row;
use super::prose::words;
use crate::dice::{D100, band_rolls};
use crate::input::Node;
use crate::lists::distinct;

/// The key of a row that holds its highest roll.
const UP_TO: &str = "up_to";

pub fn is_bands(table: &Node) -> bool {
    table.items().first().is_some_and(|row| row.get(UP_TO).is_some())
}

/// The rolls of the row at a `position` among some `bounds`, in the two digits of percentage dice.
fn of_a_d100(bounds: &[i64], position: usize) -> String {
    let from = position.checked_sub(1).map_or(1, |above| bounds[above] + 1);
    match position + 1 == bounds.len() {
        true => format!("{from:02} or more"),
        false => format!("{from:02} to {:02}", bounds[position]),
    }
}

/// Each table's headings and rows, all with the same columns.
pub fn rows<const N: usize>(tables: [&Node; N]) -> [Vec<Row>; N] {
    let entries = tables.iter().flat_map(|table| table.items()).flat_map(Node::entries);
    let keys = distinct(entries.map(|entry| &entry.key).filter(|key| *key != UP_TO));
    tables.map(|table| {
        let mut rows = vec![
            ["roll".to_owned()].into_iter().chain(keys.iter().map(|key| words(key))).collect(),
        ];
        let bands = table.items();
        let bound = |band: &Node| band.get(UP_TO).and_then(Node::as_number).unwrap_or_default();
        let bounds = Vec::from_iter(bands.iter().map(|band| bound(band) as i64));
        for (position, band) in bands.iter().enumerate() {
            let roll = match bounds[..] {
                [first, .., last] if first >= 1 && last >= D100.into() => {
                    of_a_d100(&bounds, position)
                }
                _ => band_rolls(&bounds, position),
            };
            let cells =
                keys.iter().map(|key| band.get(key).map_or_else(|| "-".to_owned(), Node::plain));
            rows.push([roll].into_iter().chain(cells).collect());
        }
        rows
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_table_for_a_d100_starts_at_01() {
        let rolls = |bounds: [i64; 3]| {
            let table = Node::list(bounds.map(|own| Node::table([(UP_TO, Node::whole(own))])));
            Vec::from_iter(rows([&table])[0][1..].iter().map(|row| row[0].clone()))
        };
        assert_eq!(rolls([33, 66, 100]), ["01 to 33", "34 to 66", "67 or more"]);
        assert_eq!(rolls([0, 2, 6]), ["up to 0", "1 to 2", "3 or more"]);
    }
}
