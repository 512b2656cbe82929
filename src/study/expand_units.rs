//! Turns the lists that a designer writes into the one row for each unit that a system reads.

use std::collections::HashMap;

use crate::game::columns::Form;
use crate::game::{BOTH, MOST_UNITS_A_SIDE};
use crate::input::{Cursor, Holds, List, Node, Problem, Value, gather, loosely, suggest};

/// `rules` are those that both sides start from.
pub fn expand_units(
    scenario: &mut Node,
    rules: &Node,
    form: &Form,
    warnings: &mut Vec<Problem>,
) -> Result<(), Problem> {
    form.lists.iter().for_each(|list| spell_alike(scenario, rules, list));
    if let Some(list) = form.lists.iter().find(|list| list.key == "brigades") {
        share_out_brigades(scenario, list, warnings)?;
    }
    expand_counts(scenario)
}

fn rows_mut<'a>(scenario: &'a mut Node, key: &str) -> &'a mut [Node] {
    match scenario.get_mut(key).map(|list| &mut list.value) {
        Some(Value::List(rows)) => rows,
        _ => &mut [],
    }
}

/// "Union" is the side `union`, and "Destroyers" the class `destroyer`, if nothing else is.
fn spell_alike(scenario: &mut Node, rules: &Node, list: &List) {
    for column in list.columns {
        let Holds::NameFrom(paths) = column.holds else { continue };
        if rows_mut(scenario, list.key).iter().all(|row| row.get(column.key).is_none()) {
            continue;
        }
        let mut known: Vec<_> =
            paths.iter().flat_map(|path| names_at(path, scenario, rules)).collect();
        known.extend((column.key == "side").then(|| BOTH.to_owned()));
        let singular =
            |name: &str| loosely(name).replace(['-', '_'], "").trim_end_matches('s').to_owned();
        for cell in
            rows_mut(scenario, list.key).iter_mut().filter_map(|row| row.get_mut(column.key))
        {
            let Value::Text(written) = &mut cell.value else { continue };
            if known.contains(written) {
                continue;
            }
            let mut alike = known.iter().filter(|name| singular(name) == singular(written));
            if let Some(first) = alike.next().filter(|first| alike.all(|other| other == *first)) {
                written.clone_from(first);
            }
        }
    }
}

/// The names in a list, or the keys of a table.
fn names_at(path: &str, scenario: &Node, rules: &Node) -> Vec<String> {
    let found = match path.split_once('.') {
        Some(("rules", key)) => rules.get(key),
        other => other.and_then(|(_, key)| scenario.get(key)),
    };
    let names =
        found.map_or(&[][..], Node::items).iter().filter_map(|row| row.get("name")?.as_name());
    names
        .chain(found.map_or(&[][..], Node::entries).iter().map(|entry| entry.key.clone()))
        .collect()
}

fn plain(row: &Node, key: &str) -> Option<String> {
    row.get(key).map(Node::plain)
}

/// A brigade gives its units what their own rows leave out, and with a `count` it raises more.
fn share_out_brigades(
    scenario: &mut Node,
    list: &List,
    warnings: &mut Vec<Problem>,
) -> Result<(), Problem> {
    let Some(written) = scenario.remove("brigades") else { return Ok(()) };
    let brigades = Cursor::new(&written, "scenario.brigades").list()?;
    let identify = |row: &Cursor<'_>| {
        list.check(row)?;
        Ok((row.require("side")?.name()?, row.require("name")?.name()?))
    };
    let identities = gather(brigades.iter().map(identify))?;
    let mut units = scenario
        .remove("units")
        .unwrap_or(Node { origin: written.origin.clone(), ..Node::list([]) });
    let Value::List(rows) = &mut units.value else {
        return Cursor::new(&units, "scenario.units").list().map(drop);
    };

    let mut is_used = vec![false; brigades.len()];
    for (position, (brigade, own)) in brigades.iter().zip(&identities).enumerate() {
        if identities[..position].contains(own) {
            return Err(brigade
                .problem("is listed twice")
                .help("give each brigade of a side one row"));
        }
        if let Some(count) = brigade.get("count") {
            read_count(&count)?;
            let name = brigade.require("name")?.node;
            let cells = [
                ("side", brigade.require("side")?.node),
                ("brigade", name),
                ("name", name),
                ("count", count.node),
            ];
            let raised = Node::table(cells.map(|(key, cell)| (key, cell.clone())));
            rows.push(Node { origin: brigade.node.origin.clone(), ..raised });
        }
    }
    for row in rows {
        let (side, Some(name)) =
            (plain(row, "side"), plain(row, "brigade").filter(|name| name != "none"))
        else {
            continue;
        };
        let is_its_own = |(own_side, own): &(String, String)| {
            loosely(own) == loosely(&name)
                && side.as_ref().is_none_or(|side| side == own_side || own_side == BOTH)
        };
        let found: Vec<_> =
            (0..brigades.len()).filter(|&own| is_its_own(&identities[own])).collect();
        let cell = Cursor::new(row, "scenario.units").require("brigade")?;
        let brigade = match found[..] {
            [only] => only,
            [] => {
                let known = identities
                    .iter()
                    .filter(|(own, _)| side.as_ref().is_none_or(|side| side == own));
                let problem = cell
                    .problem(format!("is \"{name}\", which is not among its side's `brigades`"));
                warnings.push(
                    problem
                        .note("its units get nothing from that list")
                        .help(suggest(&name, known.map(|(_, name)| name))),
                );
                continue;
            }
            _ => {
                return Err(cell
                    .problem(format!(
                        "is \"{name}\", and more than one of `brigades` is called that"
                    ))
                    .help("give the unit a `side`, and each brigade of a side a name of its own"));
            }
        };
        is_used[brigade] = true;
        let has_orders = ["hold", "take"].iter().any(|key| row.get(key).is_some());
        for entry in brigades[brigade].node.entries() {
            match entry.key.as_str() {
                "name" => row.set("brigade", entry.node.clone()),
                "count" => {}
                "hold" | "take" if has_orders => {}
                key if row.get(key).is_none() => row.set(key, entry.node.clone()),
                _ => {}
            }
        }
    }
    let unused = brigades.iter().zip(is_used).filter(|(_, is_used)| !is_used);
    warnings.extend(unused.map(|(brigade, _)| {
        brigade
            .problem("has no units")
            .help("give it a `count`, or name it as some unit's `brigade`")
    }));
    scenario.set("units", units);
    Ok(())
}

fn read_count(count: &Cursor<'_>) -> Result<u16, Problem> {
    count.whole(0..=MOST_UNITS_A_SIDE as u16)
}

/// A row with a `count` becomes so many units: "Line 1", "Line 2". If it has a place, the first
/// stands there and the others beside it.
pub fn expand_counts(scenario: &mut Node) -> Result<(), Problem> {
    let has_counts = |units: &&mut Node| units.items().iter().any(|row| row.get("count").is_some());
    let Some(units) = scenario.get_mut("units").filter(has_counts) else { return Ok(()) };
    let list = Cursor::new(units, "scenario.units");
    let rows = list.list()?;
    let counts =
        gather(rows.iter().map(|row| Ok(row.optional("count", read_count)?.unwrap_or(1))))?;
    let total: usize = counts.iter().copied().map(usize::from).sum();
    if total > 2 * MOST_UNITS_A_SIDE {
        return Err(list
            .problem(format!("has {total} units in all"))
            .help(format!("give each side from 1 to {MOST_UNITS_A_SIDE} units")));
    }

    // Rows of one side and name are numbered through, and so is one of them whose count is 1.
    let identity = |row: &Cursor<'_>| (plain(row.node, "side"), plain(row.node, "name"));
    let several = rows.iter().zip(&counts).filter(|(_, count)| **count > 1);
    let mut numbers: HashMap<_, u16> = several.map(|(row, _)| (identity(row), 0)).collect();
    let mut counted = Vec::new();
    for (row, count) in rows.iter().zip(counts) {
        let (mut unit, mut number) = (row.node.clone(), numbers.get_mut(&identity(row)));
        unit.remove("count");
        for _ in 0..count {
            if let Some(number) = number.as_deref_mut() {
                *number += 1;
                let name = row.require("name")?;
                let numbered = Node::text(format!("{} {number}", name.name()?));
                unit.set("name", Node { origin: name.node.origin.clone(), ..numbered });
            }
            counted.push(unit.clone());
            if let (Some(name), Some(_)) = (unit.get("name").cloned(), row.get_unless_none("x"))
                && let [Some(_), Some(_)] = [unit.remove("x"), unit.remove("y")]
            {
                unit.set("beside", name);
            }
        }
    }
    units.value = Value::List(counted);
    Ok(())
}
