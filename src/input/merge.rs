//! Lays one tree over another, and finds the patch that turns one into another.

use super::{Entry, KeyPath, Node, Origin, Problem, Value, gather, loosely, suggest};

/// Tables merge. A table over a list edits the entries that its keys pick. Anything else replaces.
pub fn merge(base: &mut Node, patch: &Node) -> Result<(), Problem> {
    match (&mut base.value, &patch.value) {
        (Value::Table(entries), Value::Table(edits)) => {
            for edit in edits {
                match entries.iter_mut().find(|entry| entry.key == edit.key) {
                    Some(entry) => {
                        entry.key_origin.clone_from(&edit.key_origin);
                        merge(&mut entry.node, &edit.node)?;
                    }
                    None => entries.push(edit.clone()),
                }
            }
        }
        (Value::List(items), Value::Table(edits)) => {
            // Pick first, so that an edit that renames one entry cannot misdirect the next.
            let picked = gather(edits.iter().map(|edit| pick(items, &edit.key, &edit.key_origin)))?;
            for (position, edit) in picked.into_iter().zip(edits) {
                merge(&mut items[position], &edit.node)?;
            }
        }
        _ => base.clone_from(patch),
    }
    Ok(())
}

/// One patch that sets each path to its value.
pub fn patch_of(edits: impl IntoIterator<Item = (KeyPath, Node)>) -> Result<Node, Problem> {
    let mut patch = Node::empty_table();
    edits.into_iter().try_for_each(|(path, value)| merge(&mut patch, &path.patch(value, &None)))?;
    Ok(patch)
}

/// The value that `path` picks, as a patch would pick it.
pub fn look_up<'a>(tree: &'a Node, path: &KeyPath) -> Option<&'a Node> {
    path.0.iter().try_fold(tree, |node, key| match &node.value {
        Value::List(items) => pick(items, key, &None).ok().map(|position| &items[position]),
        _ => node.get(key),
    })
}

/// An entry's name, and the same as `side/name` if it has a side.
fn names(item: &Node) -> Option<(String, String)> {
    let name = item.get("name")?.as_name()?;
    let side = item.get("side").and_then(Node::as_name);
    let full = side.map_or_else(|| name.clone(), |side| format!("{side}/{name}"));
    Some((name, full))
}

/// Finds a named entry by its name, and any other by its position from 1.
pub(super) fn pick(items: &[Node], key: &str, origin: &Option<Origin>) -> Result<usize, Problem> {
    let named: Vec<_> = items
        .iter()
        .enumerate()
        .filter_map(|(position, item)| Some((position, names(item)?)))
        .collect();
    if named.is_empty() {
        let position =
            key.parse::<usize>().ok().filter(|position| (1..=items.len()).contains(position));
        return position.map(|position| position - 1).ok_or_else(|| {
            Problem::new(format!("this list has no entry `{key}`")).at(origin).help(match items.len() {
                0 => "the list is empty: give it whole, in square brackets".to_owned(),
                rows => format!("pick a row by its position, from 1 to {rows}, or give the whole list in square brackets"),
            })
        });
    }
    let mut matches: Vec<_> =
        named.iter().filter(|(_, (name, full))| name == key || full == key).collect();
    // A sheet may give the side `union` as "Union".
    if matches.is_empty() && key.contains('/') {
        matches.extend(named.iter().filter(|(_, (_, full))| loosely(full) == loosely(key)));
    }
    match matches[..] {
        [(position, _)] => Ok(*position),
        [] => {
            let known =
                named.iter().map(|(_, (name, full))| if key.contains('/') { full } else { name });
            Err(Problem::new(format!("nothing in this list is called `{key}`")).at(origin).help(
                match known.clone().find(|name| name.starts_with(&format!("{key}."))) {
                    Some(name) => {
                        format!("a name with a dot in it needs quotes of its own: '{name}'")
                    }
                    None => suggest(key, known),
                },
            ))
        }
        _ => {
            let full: Vec<_> = matches.iter().map(|(_, (_, full))| format!("\"{full}\"")).collect();
            Err(Problem::new(format!("more than one entry is called `{key}`"))
                .at(origin)
                .help(format!("say which, in quotes: {}", full.join(" or "))))
        }
    }
}

/// One value that differs between two trees.
#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    pub path: KeyPath,
    /// Nothing if the key was not there before.
    pub from: Option<Node>,
    pub to: Node,
}

/// The smallest changes that, merged into `before`, give `after`.
///
/// A merge cannot remove a key, so a list in which one goes missing is changed whole.
/// Outside lists, `after` must have every key that `before` has.
pub fn differences(before: &Node, after: &Node) -> Vec<Change> {
    let mut changes = Vec::new();
    collect(&KeyPath::default(), Some(before), after, &mut changes);
    changes
}

fn collect(path: &KeyPath, before: Option<&Node>, after: &Node, changes: &mut Vec<Change>) {
    if before == Some(after) {
        return;
    }
    match (before.map(|node| &node.value), &after.value) {
        (Some(Value::Table(_)), Value::Table(entries)) => {
            for Entry { key, node, .. } in entries {
                collect(&path.join(key), before.and_then(|table| table.get(key)), node, changes);
            }
        }
        (Some(Value::List(old)), Value::List(new)) if let Some(keys) = entry_keys(old, new) => {
            for ((key, old), new) in keys.into_iter().zip(old).zip(new) {
                collect(&path.join(key), Some(old), new, changes);
            }
        }
        _ => changes.push(Change { path: path.clone(), from: before.cloned(), to: after.clone() }),
    }
}

/// The key that picks each entry, if `new` can be reached by editing the tables of `old` one by
/// one.
fn entry_keys(old: &[Node], new: &[Node]) -> Option<Vec<String>> {
    let editable = |(old, new): (&Node, &Node)| {
        matches!(old.value, Value::Table(_))
            && names(old) == names(new)
            && old.entries().iter().all(|entry| new.get(&entry.key).is_some())
    };
    if old.len() != new.len() || !old.iter().zip(new).all(editable) {
        return None;
    }
    let all: Vec<_> = old.iter().filter_map(names).collect();
    if all.is_empty() {
        return Some((1..=old.len()).map(|position| position.to_string()).collect());
    }
    let picks_one =
        |key: &&String| all.iter().filter(|(name, full)| name == *key || full == *key).count() == 1;
    all.iter().map(|(name, full)| [name, full].into_iter().find(picks_one).cloned()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::{Source, parse_toml};

    const BASE: &str = r#"
        a = { b = 1, c = 2 }
        bands = [{ up_to = 50, hits = 0 }, { up_to = 100, hits = 1 }]
        units = [{ side = "n", name = "1st", x = 1 }, { side = "s", name = "1st", x = 2 }, { side = "s", name = "1", x = 3 }]"#;

    fn tree(text: &str) -> Node {
        parse_toml(&Source::new("test", text, "")).unwrap()
    }

    fn merged(patch: &str) -> Result<Node, Problem> {
        let mut base = tree(BASE);
        merge(&mut base, &tree(patch)).map(|()| base)
    }

    #[test]
    fn tables_merge_and_lists_replace() {
        let result = merged("a.b = 5\nbands = [7]").unwrap();
        assert_eq!(result.get("a").unwrap().to_string(), "{ b = 5, c = 2 }");
        assert_eq!(result.get("bands").unwrap().to_string(), "[7]");
    }

    #[test]
    fn entries_are_picked_by_name_or_else_by_position() {
        let result = merged("bands.2.hits = 9\nunits.1.x = 30\nunits.\"s/1st\".x = 20").unwrap();
        let expected = BASE
            .replace("hits = 1", "hits = 9")
            .replace("x = 2", "x = 20")
            .replace("x = 3", "x = 30");
        assert_eq!(result, tree(&expected));
    }

    #[test]
    fn a_bad_pick_says_what_would_do() {
        let refusal = |patch| merged(patch).unwrap_err().to_string();
        assert!(refusal("units.1st.x = 0").contains(r#""n/1st" or "s/1st""#));
        assert!(refusal("units.2st.x = 0").contains("did you mean `1st`?"));
        assert!(refusal("bands.0.hits = 0").contains("from 1 to 2"));
    }

    #[test]
    fn differences_merged_back_give_the_second_tree() {
        for patch in [
            "a.d = 1",
            "bands.1.hits = 4",
            "units.\"n/1st\".y = 4",
            "units.1.name = 'new'",
            "bands = [{ up_to = 50 }, { up_to = 100 }]",
        ] {
            let (mut before, after) = (tree(BASE), merged(patch).unwrap());
            let [change] = &differences(&before, &after)[..] else {
                panic!("{patch} is one change")
            };
            merge(&mut before, &change.path.patch(change.to.clone(), &None)).unwrap();
            assert_eq!(before, after, "{patch}");
        }
    }
}
