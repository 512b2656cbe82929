//! What release 0.1 stored, and its games no longer have.

use crate::catalog;
use crate::input::{Node, Problem, Value};
use crate::words::listed;

/// For each game, the weights inside its hand-written player.
const RETIRED_KNOBS: [(&str, &str); 5] = [
    (
        "staff-points",
        "keep_back bar urgent_bar spare_bar plenty failure danger last_stand garrison horizon \
        retests boldness hurry stand_off leash detour depth slack claim last_chance repulse wear \
        margin foresight relief retire escape keepers objective_pull storm patience focus \
        focus_limit spread gun prize holder pressure",
    ),
    (
        "brigadier",
        "rescue backing_price stand_off gun_stand_off detour leash depth claim closing sheltering \
        spent_at repulse charge_bar back_away keepers objective_pull focus gun storm",
    ),
    (
        "dice-assignment",
        "stand_off gun_stand_off detour leash depth claim seeking gun_seeking closing sheltering \
        arriving spent_at repulse charge_bar keepers objective_pull focus storm reserve_bar",
    ),
    (
        "deadly-divisor",
        "wear caution charge_bar thrift advance rally lurk sally patience alarm engage retire reserve",
    ),
    (
        "naval",
        "vital runner focus torpedo_threat torpedo_bar caution foresight closing heading urge \
        flagship hurry screen escort launch",
    ),
];

/// A copy of the rulebook may have given one of their names to a knob of its own.
pub fn retired_knobs(system: &catalog::Entry) -> impl Iterator<Item = &'static str> {
    let own = RETIRED_KNOBS.iter().filter(|(name, _)| *name == system.name);
    let all = own.flat_map(|(_, knobs)| knobs.split(' '));
    all.filter(|&name| system.knobs().all(|knob| knob.name != name))
}

/// For one that a player names. A study gathers these into a single [`warning`].
pub fn mention(knob: &str) -> Problem {
    Problem::new(format!("`{knob}` is retired"))
}

pub fn warning(system: &catalog::Entry, knobs: &[&str]) -> Option<Problem> {
    let names: Vec<_> = knobs.iter().map(|knob| format!("`{knob}`")).collect();
    let message = || format!("retired knobs are dropped: {}", listed(&names));
    (!names.is_empty()).then(|| {
        Problem::new(message())
            .note("they steered the hand-written player of release 0.1, and today's has learnt its own")
            .help(format!("they can be deleted; `sandtable knobs {}` shows those that remain", system.name))
    })
}

/// Brings a format 1 manifest's baseline, or a variant's patch on it, up to date. Adds the knobs that
/// it loses to `dropped`.
pub fn upgrade(system: &catalog::Entry, layer: &mut Node, dropped: &mut Vec<&'static str>) {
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
