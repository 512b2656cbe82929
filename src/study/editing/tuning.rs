//! Edits of what `tune` may change.

use super::Opened;
use super::editor::{Editor, is_gone, typed};
use crate::catalog::HOUSE_RULES;
use crate::game::Side;
use crate::input::{KeyPath, Node, Problem, Value, look_up};

/// A new knob goes so many steps each way.
const STEPS: f64 = 4.0;

/// Each number under a path. A row goes by its name, if it has one.
fn numbers(path: KeyPath, node: &Node) -> Vec<(KeyPath, f64)> {
    let key =
        |(row, position): (&Node, usize)| row.get("name").map_or(position.to_string(), Node::plain);
    match &node.value {
        Value::Table(entries) => {
            entries.iter().flat_map(|own| numbers(path.join(&own.key), &own.node)).collect()
        }
        Value::List(rows) => {
            let rows = rows.iter().zip(1..).filter(|(row, _)| !row.entries().is_empty());
            rows.flat_map(|own| numbers(path.join(key(own)), own.0)).collect()
        }
        _ => Vec::from_iter(node.as_number().map(|own| (path, own))),
    }
}

/// The numbers of the scenario, of both sides' rules and of each side's, with their values.
pub fn tunable(opened: &Opened) -> Vec<(KeyPath, f64)> {
    let (resolved, system) = (&opened.resolved, opened.study.system);
    let mut all = Vec::from_iter(
        opened
            .tree()
            .get("scenario")
            .into_iter()
            .flat_map(|own| numbers(KeyPath::of(["scenario"]), own)),
    );
    all.retain(|(path, _)| {
        ["turns", "value", "head_start"].contains(&path.0[path.0.len() - 1].as_str())
    });
    let rules = |top: KeyPath, side| {
        let is_for_one = top.0.len() > 1;
        let is_of_use = move |path: &KeyPath| {
            system.parameter_at(path).is_some_and(|own| {
                !(is_for_one && own.shared
                    || ["generator", HOUSE_RULES].contains(&own.path.0[0].as_str()))
            })
        };
        numbers(top, resolved.rules(side)).into_iter().filter(move |(path, _)| is_of_use(path))
    };
    all.extend(rules(KeyPath::of(["rules"]), Side::First));
    all.extend(
        Side::BOTH
            .into_iter()
            .flat_map(|side| rules(KeyPath::of(["rules_for", &resolved.sides[side]]), side)),
    );
    all
}

/// Those that a study has `written`, each by its keys under `tune.knobs`.
pub fn knobs_in(written: &Node) -> Vec<(KeyPath, &Node)> {
    fn under(path: KeyPath, node: &Node) -> Vec<(KeyPath, &Node)> {
        match &node.value {
            Value::Table(entries)
                if crate::study::axis::RANGE_KEYS.iter().all(|key| node.get(key).is_none()) =>
            {
                entries.iter().flat_map(|own| under(path.join(&own.key), &own.node)).collect()
            }
            _ => vec![(path, node)],
        }
    }
    look_up(written, &KeyPath::of(["tune", "knobs"]))
        .map(|own| under(KeyPath::default(), own))
        .unwrap_or_default()
}

/// The first brings the goal of an even game.
pub fn add_knob(editor: &mut Editor<'_>, written: &str) -> Result<(), Problem> {
    let good = editor.good;
    let (path, value) = tunable(good)
        .into_iter()
        .find(|(path, _)| path.to_string() == written)
        .ok_or_else(is_gone)?;
    let parameter = good.study.system.parameter_at(&path);
    let limit = |key| parameter.and_then(|own| own.schema[key].as_f64());
    let is_fine = value.fract() != 0.0
        || parameter.is_some_and(|own| own.schema["type"] == "number") && value.abs() < 2.0;
    let step = [10.0, 5.0, 2.0]
        .into_iter()
        .find(|own| value.abs() >= 10.0 * own)
        .unwrap_or(if is_fine { 0.25 } else { 1.0 });
    let room = |room: f64| step * (room / step).floor().clamp(0.0, STEPS);
    let least = limit("minimum").unwrap_or(if value > 0.0 { value.min(step) } else { value });
    let range = [
        ("from", value - room(value - least)),
        ("to", value + room(limit("maximum").unwrap_or(f64::INFINITY) - value)),
        ("step", step),
    ];
    let goals = KeyPath::of(["tune", "goals"]);
    if editor.written(&goals).is_none() && good.study.tune_table.goals.is_empty() {
        let measure = Node::text(format!("score.{}", good.resolved.sides[0]));
        editor.set(
            &goals,
            &Node::list([Node::table([
                ("measure", measure),
                ("target", typed("0.5")),
                ("within", typed("0.05")),
            ])]),
        )?;
    }
    editor.set(
        &KeyPath::of(["tune", "knobs", written]),
        &Node::table(range.map(|(key, own)| (key, typed(&own.to_string())))),
    )
}
