//! The charts of the ledger and the journal: where a side's points went, and when.

use maud::{Markup, html};

use super::charts::{Bar, Key, Lines, Series, figure, stacked, with_rows};
use super::sources::Line;
use crate::batch::Form;
use crate::engine::{Flow, Outline, Side};
use crate::lists::distinct;
use crate::output::prose::words;
use crate::stats::Estimate;
use crate::words::possessive;

/// A longer battle has its turns put together.
const MOST_ROWS: usize = 12;

/// `lines` are the side's in the ledger, and `by` is one of its columns.
pub fn ledger(outline: &Outline, side: Side, lines: &[Line<'_>], by: &str) -> Markup {
    let keys = spending_keys(outline);
    let groups = distinct(lines.iter().map(|line| line.text(by)));
    let together = if by == "turn" { groups.len().div_ceil(MOST_ROWS).max(1) } else { 1 };
    let bar = |group: &[&str]| {
        let own: Vec<_> = lines.iter().filter(|line| group.contains(&line.text(by))).collect();
        let total = |item: &str| {
            own.iter()
                .filter(|line| line.text("item") == item)
                .map(|line| line.number("per_battle"))
                .sum::<f64>()
                + 0.0
        };
        let (parts, received): (Vec<_>, _) =
            (keys.iter().map(|(item, _)| total(item)).collect(), income(outline, total));
        let label = match group {
            [first, .., last] => format!("turns {first} to {last}"),
            _ if by == "turn" => format!("turn {}", group[0]),
            _ => group[0].to_owned(),
        };
        let went: f64 = parts.iter().sum();
        (received + went > 0.0).then(|| Bar {
            label,
            parts,
            whiskers: Vec::new(),
            told: if received > 0.0 {
                format!("{received:.1} came in")
            } else {
                format!("{went:.1} went")
            },
        })
    };
    let bars: Vec<_> = groups.chunks(together).filter_map(bar).collect();
    let keys: Vec<_> = keys.into_iter().map(|(_, key)| key).collect();
    let points = outline.vocabulary.currency.many;
    let title = format!("Where {} {points} went, by {by}", possessive(&outline.sides[side]));
    figure(
        &title,
        "In an average battle.",
        stacked(&keys, &bars, Form::Mean),
        &spending_numbers(by, &keys, &bars),
    )
}

pub fn journal(outline: &Outline, side: Side, lines: &[Line<'_>]) -> Markup {
    let Some(journal) = &outline.vocabulary.journal else { return html! {} };
    let last = outline.turns;
    let series = |(position, item): (usize, &&str)| {
        let mut totals = vec![0.0; last];
        for line in lines.iter().filter(|line| line.text("item") == *item) {
            totals[(line.number("turn") as usize).clamp(1, last) - 1] += line.number("per_battle");
        }
        let points = totals
            .into_iter()
            .zip(1..)
            .map(|(total, turn)| (f64::from(turn), Estimate::exact(total)))
            .collect();
        Series { name: words(item), style: format!("c{position}"), points, counts: Vec::new() }
    };
    let series: Vec<_> = journal.items.iter().enumerate().map(series).collect();
    let row = |turn: usize| {
        [(turn + 1).to_string()]
            .into_iter()
            .chain(series.iter().map(|own| format!("{:.2}", own.points[turn].1.value)))
            .collect()
    };
    let headings: Vec<_> =
        ["turn"].into_iter().chain(series.iter().map(|own| own.name.as_str())).collect();
    let numbers = with_rows(&headings, (0..last).map(row));
    let chart = Lines { across: "turn", finest: 1.0, form: Form::Mean, base: 0.0, series }.draw();
    figure(
        &format!("{}, for {}", journal.title, outline.sides[side]),
        "In an average battle.",
        chart,
        &numbers,
    )
}

/// Each item of the ledger that points go to.
pub fn spending_keys(outline: &Outline) -> Vec<(&'static str, Key)> {
    let key = |(item, flow)| {
        let colour = match flow {
            Flow::Spent(position) => format!("c{}", position % 8),
            Flow::Forfeited => "ink".to_owned(),
            Flow::Unspent => "neither".to_owned(),
            Flow::Opening | Flow::Received | Flow::Noted(_) => return None,
        };
        Some((item, Key { name: words(item), colour }))
    };
    outline.vocabulary.flows().filter_map(key).collect()
}

/// What came in, from the `total` of each item.
pub fn income(outline: &Outline, total: impl Fn(&str) -> f64) -> f64 {
    total("opening") + outline.vocabulary.received.map_or(0.0, total)
}

pub fn spending_numbers(first: &str, keys: &[Key], bars: &[Bar]) -> Vec<Vec<String>> {
    let headings: Vec<_> =
        [first].into_iter().chain(keys.iter().map(|key| key.name.as_str())).collect();
    with_rows(
        &headings,
        bars.iter().map(|bar| {
            [bar.label.clone()]
                .into_iter()
                .chain(bar.parts.iter().map(|part| format!("{part:.2}")))
                .collect()
        }),
    )
}
