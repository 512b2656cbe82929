//! Keeps band tables in order: if a higher roll paid no less before the tuning, it pays no less after.

use std::cmp::Ordering;

use super::TuningKnob;
use crate::game::Notes;
use crate::input::{KeyPath, Node, Problem, look_up};
use crate::lists::distinct;
use crate::study::rule_paths::{for_both, rule_of};

/// One side's table.
#[derive(Debug)]
pub struct OrderedTable {
    path: KeyPath,
    /// For each of its payouts, how each row compares with the next in the designer's own table.
    steps: Vec<Vec<Ordering>>,
    /// How its first row compares with its last, or if they are level, how the system's own do.
    way: Ordering,
}

/// A resolved study, and its system's notes on it.
type Game<'a> = (&'a Node, &'a Notes);

fn is_a_band_table(node: &Node) -> bool {
    node.items().first().is_some_and(|row| row.get("up_to").is_some())
}

/// Each column of numbers but the bounds.
fn columns(table: &Node) -> Vec<Vec<f64>> {
    let keys =
        table.items().iter().take(1).flat_map(Node::entries).filter(|own| own.key != "up_to");
    keys.filter_map(|own| table.items().iter().map(|row| row.get(&own.key)?.as_number()).collect())
        .collect()
}

/// What each row comes to, in each way that the system reckons it.
fn payouts((resolved, notes): Game<'_>, path: &KeyPath) -> Vec<Vec<f64>> {
    let noted = notes.payouts.iter().filter(|(own, _)| own == path).map(|(_, rows)| rows.clone());
    match noted.collect::<Vec<_>>() {
        noted if noted.is_empty() => look_up(resolved, path).map(columns).unwrap_or_default(),
        noted => noted,
    }
}

/// Sums of decimals that are equal on paper may differ in their last bits.
fn compare(one: f64, other: f64) -> Ordering {
    if (one - other).abs() < 1e-9 { Ordering::Equal } else { one.total_cmp(&other) }
}

fn steps(rows: &[f64]) -> Vec<Ordering> {
    rows.windows(2).map(|pair| compare(pair[0], pair[1])).collect()
}

/// Those that the `knobs` can change. A knob of one named choice is no search, but a proposal that the
/// designer has spelt out.
pub fn ordered_tables(
    knobs: &[TuningKnob],
    baseline: Game<'_>,
    defaults: &Node,
) -> Vec<OrderedTable> {
    let table_of = |touched: &KeyPath| {
        let mut paths = (1..=touched.0.len()).map(|keys| KeyPath(touched.0[..keys].to_vec()));
        paths.find(|path| {
            path.0[0] == "rules_for" && look_up(baseline.0, path).is_some_and(is_a_band_table)
        })
    };
    let ordered = |path: KeyPath| {
        let own = payouts(baseline, &path);
        let usual = look_up(defaults, &rule_of(&path)?).map(columns).unwrap_or_default();
        let mut ways =
            own.iter().rev().chain(&usual).map(|rows| compare(rows[0], rows[rows.len() - 1]));
        let way = ways.find(|way| way.is_ne())?;
        Some(OrderedTable { steps: own.iter().map(|rows| steps(rows)).collect(), way, path })
    };
    let searched = knobs.iter().filter(|knob| !knob.is_of_choices || knob.values() > 2);
    let tables = distinct(searched.flat_map(|knob| &knob.touches).filter_map(table_of));
    tables.into_iter().filter_map(ordered).collect()
}

impl OrderedTable {
    /// A table that one of the setting's `layers` gives whole is the designer's own choice.
    pub fn check(&self, game: Game<'_>, layers: &[&Node]) -> Result<(), Problem> {
        let Self { path, way, .. } = self;
        let table = look_up(game.0, path).expect("a rule cannot be removed");
        let shared = for_both(&rule_of(path).expect("it is a side's table"));
        if layers
            .iter()
            .any(|layer| [path, &shared].iter().any(|own| look_up(layer, own) == Some(table)))
        {
            return Ok(());
        }
        for (rows, before) in payouts(game, path).iter().zip(&self.steps) {
            let after = steps(rows);
            let is_reversed = |&row: &usize| {
                let own = before.get(row).filter(|own| own.is_ne() && before.len() == after.len());
                after[row] == own.unwrap_or(way).reverse()
            };
            if let Some(row) = (0..after.len()).find(is_reversed) {
                let cells = table.items()[row..=row + 1].iter().flat_map(Node::entries);
                return Err(Problem::new(format!(
                    "`{path}` would be out of order: row {} would give {}, and the next {}",
                    row + 1, rows[row], rows[row + 1]
                ))
                .at(&cells.filter_map(|cell| cell.node.origin.clone()).next_back())
                .help("tune its other rows too, or allow any order with `keep_order = false` under [tune]")
                .clash());
            }
        }
        Ok(())
    }
}
