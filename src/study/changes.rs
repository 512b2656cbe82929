//! How one resolved variant differs from another.

use super::rule_paths::{for_both, rule_of};
use crate::input::{Change, Entry, Node, Value, differences};

/// What a patch must set to turn `before` into `after`, whose scenario may have fewer keys.
pub(super) fn changes_between(before: &Node, after: &Node) -> Vec<Change> {
    let mut after = after.clone();
    if let (Some(before), Some(after)) = (before.get("scenario"), after.get_mut("scenario")) {
        blank_left_out(before, after);
    }
    differences(before, &after)
}

/// A patch cannot remove a key, so it empties a list and sets anything else to "none".
fn blank_left_out(before: &Node, after: &mut Node) {
    for Entry { key, node, .. } in before.entries() {
        match (after.get_mut(key), &node.value) {
            (Some(own), _) => blank_left_out(node, own),
            (None, Value::List(_)) => after.set(key, Node::list([])),
            (None, _) => after.set(key, Node::text("none")),
        }
    }
}

/// Gives a change that is the same for both sides once, under `rules`.
pub(super) fn shared_once(changes: Vec<Change>) -> Vec<Change> {
    let as_shared = |change: &Change| {
        Some(Change { path: for_both(&rule_of(&change.path)?), ..change.clone() })
    };
    let shared: Vec<_> = changes.iter().map(as_shared).collect();
    let mut once = Vec::new();
    for (change, as_shared) in changes.into_iter().zip(&shared) {
        match as_shared {
            Some(both) if shared.iter().filter(|other| *other == as_shared).count() == 2 => {
                if !once.contains(both) {
                    once.push(both.clone());
                }
            }
            _ => once.push(change),
        }
    }
    once
}
