//! The tables and rules that a tuning changed, before and after, as a rulebook would print them.

use super::Tuned;
use crate::analysis::Judgement;
use crate::input::{Change, KeyPath, Node, Parameter};
use crate::lists::distinct;
use crate::output::prose::{columns, headings, paragraph, sections};

/// The key of a band table's rows that holds the highest roll.
const UP_TO: &str = "up_to";

/// The whole of `rulebook.txt`.
pub fn page(tuned: Tuned<'_>) -> String {
    let title = paragraph(0, tuned.study.title.as_ref().unwrap_or(&tuned.study.name));
    let amendments = amendments(tuned);
    let remark = match tuned.tuning.best().showing.verdict(&tuned.study.brief.goals) {
        _ if amendments.is_empty() => "No rule is changed.",
        Judgement::Met => "Play with these changes, and everything else as before.",
        _ => "These changes came closest to the goals, but were not shown to meet them.",
    };
    sections([title, paragraph(0, remark), amendments])
}

/// Nothing if nothing was changed.
pub fn amendments(Tuned { study, space, tuning }: Tuned<'_>) -> String {
    let amendments = space.amendments(study, &tuning.best().showing.arena);
    sections(amendments.iter().map(|(change, parameter)| amendment(change, *parameter)))
}

fn words(key: &str) -> String {
    key.replace('_', " ")
}

/// "Supply table, for union".
fn title(path: &KeyPath) -> String {
    let (keys, whose) = match &path.0[..] {
        [top, side, rule @ ..] if top == "rules_for" => {
            (words(&rule.join(" ")), format!(", for {side}"))
        }
        [top, rule @ ..] if top == "rules" => {
            (words(&rule.join(" ")), ", for both sides".to_owned())
        }
        [top, rest @ ..] if top == "scenario" => (rest.join(", "), String::new()),
        all => (all.join(", "), String::new()),
    };
    let mut letters = keys.chars();
    format!("{}{}{whose}", letters.next().unwrap_or_default().to_uppercase(), letters.as_str())
}

fn amendment(Change { path, from, to }: &Change, parameter: Option<&Parameter>) -> String {
    let is_bands = |table: &Node| table.items().first().is_some_and(|row| row.get(UP_TO).is_some());
    let meaning = parameter.map(|parameter| paragraph(2, &parameter.meaning)).unwrap_or_default();
    let values = match from {
        Some(from) if is_bands(to) => bands([from, to]),
        Some(from) if !to.entries().is_empty() => list(from, to),
        _ => {
            let before = from.as_ref().map_or_else(|| "not given".to_owned(), Node::plain);
            meaning
                + &paragraph(2, &format!("Before: {before}"))
                + &paragraph(2, &format!("After:  {}", to.plain()))
        }
    };
    format!("{}\n{values}", title(path))
}

/// The two tables side by side.
fn bands(tables: [&Node; 2]) -> String {
    let entries = tables.iter().flat_map(|table| table.items()).flat_map(Node::entries);
    let keys = distinct(entries.map(|entry| &entry.key).filter(|key| *key != UP_TO));
    let cells = |table: &Node, position: usize| {
        let (rows, bound) = (table.items(), |row: &Node| {
            row.get(UP_TO).and_then(Node::as_number).unwrap_or_default()
        });
        let Some(row) = rows.get(position) else { return vec![String::new(); 1 + keys.len()] };
        let from = position.checked_sub(1).map_or(0.0, |above| bound(&rows[above])) + 1.0;
        let roll = if rows.len() == 1 {
            "any".to_owned()
        } else if position + 1 == rows.len() {
            format!("{from:02} or more")
        } else {
            format!("{from:02} to {:02}", bound(row))
        };
        [roll]
            .into_iter()
            .chain(keys.iter().map(|key| row.get(key).map_or_else(|| "-".to_owned(), Node::plain)))
            .collect()
    };
    let heading = |when: &str| {
        [format!("{when}: roll")]
            .into_iter()
            .chain(keys.iter().map(|key| words(key)))
            .collect::<Vec<_>>()
    };
    let side_by_side =
        |[before, after]: [Vec<String>; 2]| [before, vec![" ".repeat(4)], after].concat();
    let rows = (0..tables[0].items().len().max(tables[1].items().len()))
        .map(|position| tables.map(|table| cells(table, position)));
    columns(
        usize::MAX,
        [["Before", "After"].map(heading)].into_iter().chain(rows).map(side_by_side),
    )
}

/// Every entry, so that it can be played from.
fn list(before: &Node, after: &Node) -> String {
    let rows = after.entries().iter().map(|entry| {
        let old = before.get(&entry.key);
        let mark = if old == Some(&entry.node) { "" } else { "changed" };
        vec![
            words(&entry.key),
            old.map(Node::plain).unwrap_or_default(),
            entry.node.plain(),
            mark.to_owned(),
        ]
    });
    columns(1, [headings(["", "Before", "After", ""])].into_iter().chain(rows))
}
