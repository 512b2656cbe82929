//! Band tables: "1-33 this, 34-66 that, 67-100 the other".

use super::D100;
use crate::input::{Cursor, KeyPath, Move, Node, Problem, up_and_down};

const MOST_ROWS: usize = 100;
const FURTHEST_BOUND: i32 = 1_000_000;

/// In words, the rolls that the row at a `position` takes. `bounds` are each row's `up_to`.
pub fn band_rolls(bounds: &[i64], position: usize) -> String {
    let (from, up_to) = (position.checked_sub(1).map(|above| bounds[above] + 1), bounds[position]);
    match (from, position + 1 == bounds.len()) {
        (None, true) => "any".to_owned(),
        (None, false) => format!("up to {up_to}"),
        (Some(from), true) => format!("{from} or more"),
        (Some(from), false) if from == up_to => from.to_string(),
        (Some(from), false) => format!("{from} to {up_to}"),
    }
}

/// Each row's `up_to`, and what `read` makes of its other `keys`.
pub fn read_bands<T>(
    cursor: &Cursor<'_>,
    (keys, is_for_a_d100): (&[&str], bool),
    read: impl Fn(&Cursor<'_>) -> Result<T, Problem>,
) -> Result<Vec<(i32, T)>, Problem> {
    let keys = [&["up_to"], keys].concat();
    let mut rows = Vec::new();
    let mut previous: Option<(i32, Cursor<'_>)> = None;
    for row in cursor.list_of(1..=MOST_ROWS, "rows")? {
        row.only(&keys)?;
        let bound = row.require("up_to")?;
        let up_to =
            bound.whole(if is_for_a_d100 { 1 } else { -FURTHEST_BOUND }..=FURTHEST_BOUND)?;
        if let Some((below, earlier)) = previous.filter(|(below, _)| up_to <= *below) {
            return Err(bound
                .problem(format!("is {up_to}, but the row before it already goes up to {below}"))
                .at(&earlier.node.origin)
                .help("make each row's `up_to` higher than the one before")
                .clash());
        }
        rows.push((up_to, read(&row)?));
        previous = Some((up_to, bound));
    }
    match previous {
        Some((last, bound)) if is_for_a_d100 && last < D100 => Err(bound
            .problem(format!("leaves a gap: no row takes a roll of {} to {D100}", last + 1))
            .help(format!("end the table with `up_to = {D100}`"))
            .clash()),
        _ => Ok(rows),
    }
}

pub fn band_limits(keys: &[&str], is_for_a_d100: bool) -> String {
    let end = crate::words::when(is_for_a_d100, format_args!(" to {D100} or more"));
    format!("rows of up_to, {}; up_to rises{end}", keys.join(", "))
}

/// Each cell in turn, but for the last row's bound, which means nothing.
pub fn band_moves(table: &Node, decimal_keys: &[&str]) -> Vec<Move> {
    let (rows, mut moves) = (table.items(), Vec::new());
    for (row, number) in rows.iter().zip(1..) {
        for cell in row.entries().iter().filter(|cell| cell.key != "up_to" || number < rows.len()) {
            let places = if decimal_keys.contains(&cell.key.as_str()) { 3 } else { 0 };
            let path = KeyPath::of([&number.to_string(), &cell.key]);
            moves.extend(up_and_down(&cell.node, places).into_iter().map(|to| (path.clone(), to)));
        }
    }
    moves
}
