//! What release 0.1 stored, and Staff Points no longer has.

use crate::catalog;
use crate::input::{Node, Problem, Value};
use crate::words::listed;

const SYSTEM: &str = "staff-points";

/// They were weights inside its hand-written player.
const RETIRED_KNOBS: &str = "keep_back bar urgent_bar spare_bar plenty failure danger last_stand \
    garrison horizon retests boldness hurry stand_off leash detour depth slack claim last_chance \
    repulse wear margin foresight relief retire escape keepers objective_pull storm patience focus \
    focus_limit spread gun prize holder pressure";

/// A copy of the rulebook may have given one of their names to a knob of its own.
pub fn retired_knobs(system: &catalog::Entry) -> impl Iterator<Item = &'static str> {
    let all = RETIRED_KNOBS.split(' ').filter(|_| system.name == SYSTEM && system.book.is_some());
    all.filter(|&name| system.knobs().all(|knob| knob.name != name))
}

/// For one that a player names. A study gathers these into a single [`warning`].
pub fn mention(knob: &str) -> Problem {
    Problem::new(format!("`{knob}` is retired"))
}

pub fn warning(knobs: &[&str]) -> Option<Problem> {
    let names: Vec<_> = knobs.iter().map(|knob| format!("`{knob}`")).collect();
    let message = || format!("retired knobs are dropped: {}", listed(&names));
    (!names.is_empty()).then(|| {
        Problem::new(message())
            .note("they steered the hand-written player of release 0.1, and today's has learnt its own")
            .help(format!("they can be deleted; `sandtable knobs {SYSTEM}` shows those that remain"))
    })
}

/// Brings a format 1 manifest's baseline, or a variant's patch on it, up to date. Adds the knobs that
/// it loses to `dropped`.
pub fn upgrade(system: &catalog::Entry, layer: &mut Node, dropped: &mut Vec<&'static str>) {
    if system.name != SYSTEM || system.book.is_none() {
        return;
    }
    let retired: Vec<_> = retired_knobs(system).collect();
    for key in ["players", "strategies"] {
        layer.get_mut(key).into_iter().for_each(|players| drop_knobs(players, &retired, dropped));
    }
    // The cards of a melee deck had the name that now says whose deck it is.
    let sides = layer.get_mut("rules_for").into_iter().flat_map(children);
    for melee in sides.filter_map(|side| side.get_mut("melee")) {
        melee.remove("deck").into_iter().for_each(|cards| melee.set("pack", cards));
    }
}

fn children(node: &mut Node) -> Vec<&mut Node> {
    match &mut node.value {
        Value::Table(entries) => entries.iter_mut().map(|entry| &mut entry.node).collect(),
        Value::List(items) => items.iter_mut().collect(),
        _ => Vec::new(),
    }
}

fn drop_knobs(node: &mut Node, retired: &[&'static str], dropped: &mut Vec<&'static str>) {
    for &knob in retired {
        // A side or a strategy may have the same name, but is no number.
        if node.get(knob).and_then(Node::as_number).is_some() {
            node.remove(knob);
            dropped.extend((!dropped.contains(&knob)).then_some(knob));
        }
    }
    children(node).into_iter().for_each(|child| drop_knobs(child, retired, dropped));
}
