//! A rule has three paths: its own, one under `rules`, and one under each side's `rules_for`.

use crate::input::KeyPath;

pub fn for_side(side: &str, rule: &KeyPath) -> KeyPath {
    KeyPath::of(["rules_for", side]).then(rule)
}

pub fn for_both(rule: &KeyPath) -> KeyPath {
    KeyPath::of(["rules"]).then(rule)
}

/// Nothing unless the `path` is under a side's `rules_for`.
pub fn rule_of(path: &KeyPath) -> Option<KeyPath> {
    match &path.0[..] {
        [top, _side, rule @ ..] if top == "rules_for" => Some(KeyPath(rule.to_vec())),
        _ => None,
    }
}
