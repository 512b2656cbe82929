//! A path with several values to try, as `[sweep]` and `tune.knobs` write it.

use std::collections::HashSet;

use super::resolve::LAYER_KEYS;
use crate::input::{Cursor, Decimal, KeyPath, Node, Origin, Problem, Value, suggest};

pub(super) const RANGE_KEYS: [&str; 3] = ["from", "to", "step"];
/// Under this key, each value is a named set of changes.
const CHOICES: &str = "choices";

#[derive(Clone, Debug)]
pub struct SweepAxis {
    /// As written, for a column's heading and a variant's name.
    pub label: String,
    pub path: KeyPath,
    pub origin: Option<Origin>,
    pub axis_values: Vec<AxisValue>,
}

impl SweepAxis {
    pub fn is_of_choices(&self) -> bool {
        self.path.0[0] == CHOICES
    }
}

/// One value of an axis.
#[derive(Clone, Debug)]
pub struct AxisValue {
    /// The value, or the name of a choice.
    pub shown: Node,
    /// The layer of a study that sets it.
    pub layer: Node,
}

/// What a table of axes is for.
#[derive(Clone, Copy)]
pub struct Usage {
    /// "swept".
    pub done: &'static str,
    pub most_values: usize,
    /// What each value makes: "variants".
    pub makes: &'static str,
}

pub fn read_axes(table: &Cursor<'_>, usage: Usage) -> Result<Vec<SweepAxis>, Problem> {
    let mut axes = Vec::new();
    collect(&mut axes, table, &KeyPath::default(), usage).map(|()| axes)
}

fn is_range(table: &Node) -> bool {
    table.entries().is_empty() || RANGE_KEYS.iter().any(|key| table.get(key).is_some())
}

/// How many combinations a table of axes has, without making its values. An axis that cannot be read
/// counts as one.
pub fn combinations(values: &Cursor<'_>) -> usize {
    match &values.node.value {
        Value::List(listed) => listed.len().max(1),
        _ if is_range(values.node) => steps(values).map_or(1, |(_, steps)| steps.len().max(1)),
        _ => values
            .entries()
            .iter()
            .flatten()
            .fold(1, |product, (_, own)| product.saturating_mul(combinations(own))),
    }
}

/// A path may be one quoted key, or bare dotted keys, which TOML makes into nested tables.
fn collect(
    axes: &mut Vec<SweepAxis>,
    table: &Cursor<'_>,
    prefix: &KeyPath,
    usage: Usage,
) -> Result<(), Problem> {
    let Usage { done, most_values, .. } = usage;
    for ((key, values), entry) in table.entries()?.into_iter().zip(table.node.entries()) {
        let origin = entry.key_origin.clone();
        let path =
            if prefix.0.is_empty() { KeyPath::parse(key, &origin)? } else { prefix.join(key) };
        let label = if prefix.0.is_empty() { key.to_owned() } else { path.to_string() };
        let at_path = |value: &Node| AxisValue {
            shown: value.clone(),
            layer: path.patch(value.clone(), &origin),
        };
        let axis_values = match &values.node.value {
            Value::Table(_) if !is_range(values.node) => {
                collect(axes, &values, &path, usage)?;
                continue;
            }
            _ if path.0[0] == CHOICES && path.0.len() == 2 => values
                .list_of(1..=most_values, "choices")?
                .iter()
                .map(choice)
                .collect::<Result<_, _>>()?,
            _ if !LAYER_KEYS.contains(&path.0[0].as_str()) => {
                return Err(Problem::new(format!("`{label}` cannot be {done}: a path must start at the top of the study, with something that a variant can change"))
                    .at(&origin)
                    .note(format!("to move several paths together, list named changes under `{CHOICES}.NAME`"))
                    .help(suggest(&path.0[0], LAYER_KEYS)));
            }
            Value::List(_) => values
                .list_of(1..=most_values, "values")?
                .iter()
                .map(|value| at_path(value.node))
                .collect(),
            Value::Table(_) => range(&values, usage)?.iter().map(at_path).collect::<Vec<_>>(),
            _ => {
                return Err(values.mismatch(
                    "a list like [1, 2, 3], or a range like { from = 1, to = 3, step = 1 }",
                ));
            }
        };
        let mut seen = HashSet::new();
        if let Some(twice) =
            axis_values.iter().find(|axis_value| !seen.insert(axis_value.shown.plain()))
        {
            return Err(Problem::new(format!("`{}` lists {} twice", values.path, twice.shown))
                .at(&twice.shown.origin)
                .help("remove one"));
        }
        if let Some(twin) = axes.iter().find(|other| other.path == path) {
            return Err(Problem::new(format!("`{label}` is {done} twice"))
                .at(&twin.origin)
                .at(&origin)
                .help("put all its values in one list"));
        }
        axes.push(SweepAxis { label, path, origin, axis_values });
    }
    Ok(())
}

fn choice(written: &Cursor<'_>) -> Result<AxisValue, Problem> {
    written.only(&[&["name"], LAYER_KEYS].concat())?;
    let name = written.require("name")?;
    if name.node.as_number().is_none() {
        name.name()?;
    }
    let mut layer = written.node.clone();
    layer.remove("name");
    Ok(AxisValue { shown: name.node.clone(), layer })
}

/// Its two ends, and its values.
fn steps(
    range: &Cursor<'_>,
) -> Result<([Decimal; 2], impl ExactSizeIterator<Item = Decimal> + use<>), Problem> {
    const LARGEST: f64 = Decimal::LARGEST as f64;

    range.only(&RANGE_KEYS)?;
    let end = |key| range.require(key)?.decimal(-LARGEST..=LARGEST, Decimal::PLACES);
    let (from, to) = (end("from")?, end("to")?);
    Ok((
        [from, to],
        from.steps(to, range.require("step")?.decimal(0.000_001..=LARGEST, Decimal::PLACES)?),
    ))
}

fn range(
    range: &Cursor<'_>,
    Usage { most_values, makes, .. }: Usage,
) -> Result<Vec<Node>, Problem> {
    let ([from, to], steps) = steps(range)?;
    match steps.len() {
        0 => Err(range
            .problem(format!("is empty, as {from} is above {to}"))
            .help("make `from` the lower end")),
        count if count > most_values => Err(range
            .problem(format!("makes more than {most_values} {makes}"))
            .help("take larger steps")),
        _ => Ok(steps
            .map(|value| Node { origin: range.node.origin.clone(), ..value.into() })
            .collect()),
    }
}

/// The layers that set some axes, each given with its path. Presets and wholes go before parts,
/// whatever order they were written in, or one would undo another.
pub fn in_order<'a>(turned: impl IntoIterator<Item = (&'a KeyPath, &'a Node)>) -> Vec<&'a Node> {
    let mut turned: Vec<_> = turned.into_iter().collect();
    turned.sort_by_key(|(path, _)| {
        (
            !["presets", crate::catalog::HOUSE_RULES].contains(&path.0[0].as_str()),
            path.0[0] != CHOICES,
            path.0.len(),
        )
    });
    turned.into_iter().map(|(_, layer)| layer).collect()
}
