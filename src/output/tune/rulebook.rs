//! The tables and rules that a tuning changed, before and after, as a rulebook would print them.

use super::Tuned;
use crate::analysis::Judgement;
use crate::input::{Change, KeyPath, Node, Parameter};
use crate::output::bands::{self, is_bands};
use crate::output::cells::Row;
use crate::output::prose::{columns, headings, paragraph, sections, words};
use crate::output::report::Amendment;

/// The whole of `rulebook.txt`.
pub fn page(tuned: Tuned<'_>) -> String {
    let title = paragraph(0, tuned.study.heading());
    let amendments = in_columns(tuned);
    let remark = match tuned.tuning.best().confirmation.verdict(&tuned.study.tune_table.goals) {
        _ if amendments.is_empty() => "No rule is changed.",
        Judgement::Met => "Play with these changes, and everything else as before.",
        _ => "These changes came closest to the goals, but were not shown to meet them.",
    };
    sections([title, paragraph(0, remark), amendments])
}

/// Nothing if nothing was changed.
pub fn in_columns(tuned: Tuned<'_>) -> String {
    let print = |Amendment { title, meaning, table }| {
        let meaning = meaning.map(|meaning| paragraph(2, &meaning)).unwrap_or_default();
        format!("{title}\n{meaning}{}", columns(usize::MAX, table))
    };
    sections(amendments(tuned).into_iter().map(print))
}

pub fn amendments(Tuned { study, space, tuning }: Tuned<'_>) -> Vec<Amendment> {
    let amendments = space.amendments(study, &tuning.best().confirmation.resolved);
    amendments.iter().map(|(change, parameter)| amendment(change, *parameter)).collect()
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

fn amendment(Change { path, from, to }: &Change, parameter: Option<&Parameter>) -> Amendment {
    let (meaning, table) = match from {
        Some(from) if is_bands(to) => (None, side_by_side(bands::rows([from, to]))),
        Some(from) if !to.entries().is_empty() => (None, list(from, to)),
        _ => {
            let before = from.as_ref().map_or_else(|| "not given".to_owned(), Node::plain);
            (
                parameter.map(|parameter| parameter.meaning.clone()),
                vec![headings(["Before", "After"]), vec![before, to.plain()]],
            )
        }
    };
    Amendment { title: title(path), meaning, table }
}

fn side_by_side([mut before, mut after]: [Vec<Row>; 2]) -> Vec<Row> {
    let (height, blank) = (before.len().max(after.len()), vec![String::new(); before[0].len()]);
    for (table, when) in [(&mut before, "Before"), (&mut after, "After")] {
        table[0][0] = format!("{when}: {}", table[0][0]);
        table.resize(height, blank.clone());
    }
    before
        .into_iter()
        .zip(after)
        .map(|(before, after)| [before, vec![" ".repeat(4)], after].concat())
        .collect()
}

/// Every entry, so that it can be played from.
fn list(before: &Node, after: &Node) -> Vec<Row> {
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
    [headings(["", "Before", "After", ""])].into_iter().chain(rows).collect()
}
