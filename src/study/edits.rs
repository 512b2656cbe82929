//! `--set`. An edit takes effect, or is refused with the way to do it.

use std::path::Path;

use super::keys::OWN_KEYS;
use super::resolve::Draft;
use super::rule_paths::{for_both, rule_of};
use crate::catalog::HOUSE_RULES;
use crate::input::{Cursor, KeyPath, Node, Problem, Value, look_up, merge, parse_assignment};
use crate::words::listed;

/// Merges into `top` the edits of the study's own keys, and returns the others as further layers.
pub fn apply_edits(
    top: &mut Node,
    edits: &[impl AsRef<str>],
    folder: &Path,
    keys: &[&str],
) -> Result<Vec<Node>, Problem> {
    let mut layers = Vec::new();
    for edit in edits {
        let patch = parse_assignment(edit.as_ref(), "--set", folder)?;
        Cursor::new(&patch, "").only(keys).map_err(|problem| {
            problem.note("a path starts at the top of the study, like rules.costs.charge")
        })?;
        // The study's presets are a list, so new ones replace them and still go under its rules.
        match patch.entries()[0].key.as_str() {
            key if OWN_KEYS.contains(&key) || ["presets", HOUSE_RULES].contains(&key) => {
                if !clears_the_sweep(&patch) {
                    check_not_empty(&patch, |_| false)?;
                }
                merge_own_keys(top, &patch)?;
            }
            _ => layers.push(patch),
        }
    }
    Ok(layers)
}

/// `sweep = {}`, and not a heading whose lines have all been made into comments.
pub fn clears_the_sweep(layer: &Node) -> bool {
    layer.get("sweep").is_some_and(|sweep| {
        let is_in_braces = sweep.origin.as_ref().is_some_and(|at| at.text().starts_with('{'));
        is_in_braces && sweep.entries().is_empty()
    })
}

/// As any merge, but that a sweep can be cleared.
pub fn merge_own_keys(top: &mut Node, layer: &Node) -> Result<(), Problem> {
    if clears_the_sweep(layer) {
        top.remove("sweep");
    }
    merge(top, layer)
}

/// Lays an edit over a draft.
pub fn apply_layer(draft: &mut Draft, edit: &Node) -> Result<(), Problem> {
    // An empty table does add a strategy or a kind of terrain, with every default.
    let is_new = |path: &KeyPath| match &path.0[..] {
        [top, _name] if top == "strategies" => true,
        [top, rule @ ..] if top == "rules" => {
            look_up(&draft.rules, &KeyPath(rule.to_vec())).is_none()
        }
        _ => false,
    };
    check_not_empty(edit, is_new)?;
    draft.apply(edit)
}

/// Tables merge, so one that is empty would leave all as it is.
fn check_not_empty(edit: &Node, is_new: impl Fn(&KeyPath) -> bool) -> Result<(), Problem> {
    let mut unseen = vec![(KeyPath::default(), edit)];
    while let Some((path, value)) = unseen.pop() {
        if matches!(&value.value, Value::Table(keys) if keys.is_empty()) && !is_new(&path) {
            return Err(Problem::new(format!("an empty table leaves `{path}` as it is, since tables merge"))
                .at(&value.origin)
                .help("set each of its keys to the value that you want; a list is emptied with [], and the whole sweep with sweep={}"));
        }
        unseen.extend(value.entries().iter().map(|entry| (path.join(&entry.key), &entry.node)));
    }
    Ok(())
}

/// Refuses an edit of `rules` that is `overridden` for both sides, and warns if it is for one.
pub fn check_not_overridden(
    edits: &[Node],
    overridden: &[KeyPath],
    warnings: &mut Vec<Problem>,
) -> Result<(), Problem> {
    for path in overridden {
        let rule = for_both(&rule_of(path).expect("only a side's rule is overridden"));
        let last = |path: &KeyPath| edits.iter().rev().find_map(|edit| look_up(edit, path));
        // A `rules_for` among the same edits is meant to override it.
        let (Some(edit), None) = (last(&rule), last(path)) else { continue };
        let problem = |whom: &str| {
            Problem::new(format!("`{rule}` does not reach {whom}, as `rules_for` overrides it"))
                .at(&edit.origin)
                .help(format!("set `{path}` too"))
        };
        if overridden
            .iter()
            .any(|other| other != path && rule_of(other) == rule_of(path) && last(other).is_none())
        {
            return Err(problem("either side").note("each side has a value of its own"));
        }
        warnings.push(problem(&path.0[1]));
    }
    Ok(())
}

/// A base's presets go under that base's own rules, so no later list can take them away. An empty
/// one is refused if it is from `--set`, and any list that leaves some out gets a warning.
pub fn check_presets(
    top: &Node,
    bases: &[Node],
    warnings: &mut Vec<Problem>,
) -> Result<(), Problem> {
    ["presets", HOUSE_RULES].into_iter().try_for_each(|key| check_list(key, top, bases, warnings))
}

fn check_list(
    key: &str,
    top: &Node,
    bases: &[Node],
    warnings: &mut Vec<Problem>,
) -> Result<(), Problem> {
    let Some(own) = top.get(key) else { return Ok(()) };
    let is_an_edit = own.origin.as_ref().is_some_and(|origin| origin.source.name == "--set");
    let inherited = bases.iter().filter_map(|base| base.get(key)).flat_map(Node::items);
    let kept: Vec<_> = inherited.filter(|preset| !own.items().contains(preset)).collect();
    let Some(first) = kept.first().filter(|_| is_an_edit || own.items().is_empty()) else {
        return Ok(());
    };
    let names: Vec<_> = kept.iter().map(ToString::to_string).collect();
    let problem = Problem::new(format!("`{key}` cannot take away {}, which a `base` gives", listed(&names)))
        .at(&own.origin)
        .at(&first.origin)
        .help("move the preset from the base into this study, or set its rules back one by one; `sandtable check` lists them");
    if is_an_edit && own.items().is_empty() {
        return Err(problem);
    }
    warnings.push(problem);
    Ok(())
}
