//! The troops, and the cells of charts, that a study adds to its rulebook's.

use std::collections::BTreeMap;

use sandtable_language::{Column, Kind, Rulebook, Value};

use super::reading::read_value;
use crate::input::{Cursor, Problem, gather, suggest};

#[derive(Default)]
pub struct Additions {
    /// Each with the value of each column that is a parameter.
    pub troops: Vec<(String, BTreeMap<String, Value>)>,
    /// By their paths.
    pub cells: BTreeMap<String, i64>,
}

/// Those that hold the rulebook's troops and charts.
pub fn chapters(rules: &Rulebook) -> impl Iterator<Item = &String> {
    let troops = rules.inventory.troop_chapter.iter().map(|(chapter, _)| chapter);
    troops.chain(rules.inventory.charts.iter().map(|(chapter, _)| chapter))
}

fn read_troop(columns: &[Column], row: &Cursor<'_>) -> Result<BTreeMap<String, Value>, Problem> {
    let cell = |column: &Column| {
        let value = match (row.get(&column.name), column.otherwise) {
            (None, Some(usual)) => column.value(usual),
            (None, _) if column.domain.kind == Some(Kind::Switch) => Value::Switch(false),
            _ => read_value(&column.domain, &row.require(&column.name)?)?,
        };
        Ok((column.name.clone(), value))
    };
    gather(columns.iter().map(cell)).map(BTreeMap::from_iter)
}

impl Additions {
    pub fn read(book: &Rulebook, rules: &Cursor<'_>) -> Result<Self, Problem> {
        let mut added = Self::default();
        if let Some((chapter, columns)) = &book.inventory.troop_chapter {
            for (name, row) in rules.require(chapter)?.entries()? {
                row.only(&super::parameters::keys(columns))?;
                if book.troops.iter().all(|(known, _)| known != name) {
                    added.troops.push((name.to_owned(), read_troop(columns, &row)?));
                }
            }
        }
        for (chart, domain) in &book.inventory.charts {
            for (own, row) in rules.require(chart)?.entries()? {
                for (other, cell) in row.entries()? {
                    let number = read_value(domain, &cell)?.number().unwrap_or_default();
                    added.cells.insert(format!("{chart}.{own}.{other}"), number.digits());
                }
            }
        }
        Ok(added)
    }
}

/// Refuses a row or a column of a chart that is for none of the `troops`.
pub fn check_charts(book: &Rulebook, rules: &Cursor<'_>, troops: &[&str]) -> Result<(), Problem> {
    for (chart, _) in &book.inventory.charts {
        for (own, row) in rules.require(chart)?.entries()? {
            let mut names = [(own, row.clone())].into_iter().chain(row.entries()?);
            if let Some((name, written)) = names.find(|(name, _)| !troops.contains(name)) {
                let problem =
                    written.problem(format!("is for `{name}`, which neither side's rules have"));
                return Err(problem.help(suggest(name, troops)));
            }
        }
    }
    Ok(())
}
