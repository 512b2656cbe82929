//! Keeps band tables in order: if a higher roll paid no less before the tuning, it pays no less after.

use std::cmp::Ordering;

use super::TuningKnob;
use crate::input::{KeyPath, Node, Problem, look_up};
use crate::lists::distinct;

/// One column of one side's table.
#[derive(Debug)]
pub struct OrderedColumn {
    table: KeyPath,
    key: String,
    /// How a row must not compare with the next.
    forbidden: Ordering,
}

/// A cell that is left out is 0.
fn cells(table: &Node, key: &str) -> Vec<f64> {
    table.items().iter().map(|row| row.get(key).and_then(Node::as_number).unwrap_or(0.0)).collect()
}

/// The ways in which a row's cell differs from the next row's.
fn steps(table: &Node, key: &str) -> Vec<Ordering> {
    let cells = cells(table, key);
    distinct(cells.windows(2).map(|pair| pair[0].total_cmp(&pair[1])).filter(|step| step.is_ne()))
}

fn keys(table: &Node) -> impl Iterator<Item = &str> {
    let entries = table.items().iter().flat_map(Node::entries);
    entries.map(|entry| entry.key.as_str()).filter(|&key| key != "up_to")
}

/// Those whose cells the `knobs` turn one by one. A whole table that a knob lists is the designer's
/// own choice. A column that is level in the `baseline` goes the way of the others, or else of the
/// system's own table; one that goes both ways has no order to keep.
pub fn ordered_columns(
    knobs: &[TuningKnob],
    baseline: &Node,
    defaults: &Node,
) -> Vec<OrderedColumn> {
    let of_cells = knobs.iter().filter(|knob| {
        matches!(&knob.path.0[..], [.., row, key] if row.parse::<usize>().is_ok() && key != "up_to")
    });
    let column = |cell: &KeyPath| match &cell.0[..] {
        [table @ .., _row, key] if cell.0[0] == "rules_for" => {
            Some((KeyPath(table.to_vec()), key.clone()))
        }
        _ => None,
    };
    let ordered = |(path, key): (KeyPath, String)| {
        let own = look_up(baseline, &path)
            .filter(|own| own.items().iter().all(|row| row.get("up_to").is_some()))?;
        let usual = look_up(defaults, &KeyPath(path.0[2..].to_vec()));
        let others = [own]
            .into_iter()
            .chain(usual)
            .flat_map(|table| keys(table).map(|key| steps(table, key)));
        match [steps(own, &key)].into_iter().chain(others).find(|steps| !steps.is_empty())?[..] {
            [way] => Some(OrderedColumn { table: path, key, forbidden: way.reverse() }),
            _ => None,
        }
    };
    let columns = distinct(of_cells.flat_map(|knob| &knob.touches).filter_map(column));
    columns.into_iter().filter_map(ordered).collect()
}

impl OrderedColumn {
    pub fn check(&self, resolved: &Node) -> Result<(), Problem> {
        let Self { table: path, key, forbidden } = self;
        match look_up(resolved, path).filter(|table| steps(table, key).contains(forbidden)) {
            None => Ok(()),
            Some(table) => {
                let cells: Vec<_> = cells(table, key).iter().map(f64::to_string).collect();
                let mut origins =
                    table.items().iter().map(|row| &row.get(key).unwrap_or(row).origin);
                Err(Problem::new(format!("`{path}` would be out of order, with a `{key}` of {}", cells.join(", ")))
                    .at(origins.find(|origin| origin.is_some()).unwrap_or(&None))
                    .help("tune its other rows too, or allow any order with `keep_order = false` under [tune]")
                    .clash())
            }
        }
    }
}
