//! `[sweep]`: paths with several values each, played in every combination.

use super::resolve::LAYER_KEYS;
use crate::input::{Cursor, Decimal, KeyPath, Node, Origin, Problem, Value, suggest};

pub const MOST_VARIANTS: usize = 100_000;
const RANGE_KEYS: [&str; 3] = ["from", "to", "step"];

#[derive(Debug)]
pub struct SweptPath {
    /// As written, for a column's heading and a variant's name.
    pub label: String,
    path: KeyPath,
    origin: Option<Origin>,
    values: Vec<Node>,
}

#[derive(Debug, Default)]
pub struct Sweep(pub Vec<SweptPath>);

impl Sweep {
    /// `starts` is how many variants it will be applied to, the baseline among them.
    pub fn read(cursor: &Cursor<'_>, starts: usize) -> Result<Self, Problem> {
        let mut sweep = Self::default();
        sweep.collect(cursor, &KeyPath::default())?;
        let variants =
            sweep.0.iter().fold(starts, |product, path| product.saturating_mul(path.values.len()));
        if variants > MOST_VARIANTS {
            return Err(too_many(cursor));
        }
        Ok(sweep)
    }

    /// A path may be one quoted key, or bare dotted keys, which TOML makes into nested tables.
    fn collect(&mut self, table: &Cursor<'_>, prefix: &KeyPath) -> Result<(), Problem> {
        for ((key, values), entry) in table.entries()?.into_iter().zip(table.node.entries()) {
            let origin = entry.key_origin.clone();
            let path =
                if prefix.0.is_empty() { KeyPath::parse(key, &origin)? } else { prefix.join(key) };
            let label = if prefix.0.is_empty() { key.to_owned() } else { path.to_string() };
            let values = match &values.node.value {
                Value::List(_) => listed(&values)?,
                Value::Table(entries)
                    if entries.is_empty()
                        || RANGE_KEYS.iter().any(|key| values.get(key).is_some()) =>
                {
                    range(&values)?
                }
                Value::Table(_) => {
                    self.collect(&values, &path)?;
                    continue;
                }
                _ => {
                    return Err(values.mismatch(
                        "a list like [1, 2, 3], or a range like { from = 1, to = 3, step = 1 }",
                    ));
                }
            };
            if !LAYER_KEYS.contains(&path.0[0].as_str()) {
                return Err(Problem::new(format!("`{label}` cannot be swept: a path must start at the top of the study, with something that a variant can change"))
                    .at(&origin)
                    .help(suggest(&path.0[0], LAYER_KEYS)));
            }
            if let Some(twin) = self.0.iter().find(|other| other.path == path) {
                return Err(Problem::new(format!("`{label}` is swept twice"))
                    .at(&twin.origin)
                    .at(&origin)
                    .help("put all its values in one list"));
            }
            self.0.push(SweptPath { label, path, origin, values });
        }
        Ok(())
    }

    /// The layers that set one cell's values. Presets and wholes go before parts, whatever order
    /// they were written in, or one swept value would undo another.
    pub fn layers(&self, cell: &[&Node]) -> Vec<Node> {
        let mut settings: Vec<_> = self.0.iter().zip(cell).collect();
        settings.sort_by_key(|(swept, _)| (swept.path.0[0] != "presets", swept.path.0.len()));
        settings
            .into_iter()
            .map(|(swept, &value)| swept.path.patch(value.clone(), &swept.origin))
            .collect()
    }

    /// Every combination of values. The first path changes slowest.
    pub fn cells(&self) -> impl Iterator<Item = Vec<&Node>> {
        let count = self.0.iter().map(|path| path.values.len()).product();
        (0..count).map(move |cell| {
            let mut period = count;
            let value = |path: &'_ SweptPath| {
                period /= path.values.len();
                cell / period % path.values.len()
            };
            let positions: Vec<_> = self.0.iter().map(value).collect();
            self.0.iter().zip(positions).map(|(path, position)| &path.values[position]).collect()
        })
    }
}

fn too_many(cursor: &Cursor<'_>) -> Problem {
    cursor
        .problem(format!("makes more than {MOST_VARIANTS} variants"))
        .help("sweep fewer paths, or take larger steps")
}

fn listed(list: &Cursor<'_>) -> Result<Vec<Node>, Problem> {
    let items = list.list_of(1..=MOST_VARIANTS, "values")?;
    let mut seen = std::collections::HashSet::new();
    match items.iter().find(|item| !seen.insert(item.node.plain())) {
        Some(twice) => Err(Problem::new(format!("`{}` lists {} twice", list.path, twice.node))
            .at(&twice.node.origin)
            .help("remove one")),
        None => Ok(items.into_iter().map(|item| item.node.clone()).collect()),
    }
}

fn range(range: &Cursor<'_>) -> Result<Vec<Node>, Problem> {
    const LARGEST: f64 = Decimal::LARGEST as f64;

    range.only(&RANGE_KEYS)?;
    let end = |key| range.require(key)?.decimal(-LARGEST..=LARGEST, Decimal::PLACES);
    let (from, to) = (end("from")?, end("to")?);
    let steps =
        from.steps(to, range.require("step")?.decimal(0.000_001..=LARGEST, Decimal::PLACES)?);
    match steps.len() {
        0 => Err(range
            .problem(format!("is empty, as {from} is above {to}"))
            .help("make `from` the lower end")),
        1..=MOST_VARIANTS => Ok(steps
            .map(|value| Node { origin: range.node.origin.clone(), ..value.into() })
            .collect()),
        _ => Err(too_many(range)),
    }
}
