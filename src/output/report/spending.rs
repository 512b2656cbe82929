//! The charts of the ledger and the journal: where a side's points went, and when.

use maud::{Markup, html};

use super::charts::{Bar, Key, Lines, Series, figure, stacked, with_rows};
use super::ledger::Sums;
use crate::batch::Form;
use crate::game::{Flow, Outline, Side};
use crate::output::prose::words;
use crate::stats::Estimate;
use crate::words::possessive;

/// A longer battle has its turns put together.
const MOST_ROWS: usize = 12;

/// `sums` are the side's in the ledger, over so many `battles`. `by` is "turn" or "brigade".
pub fn ledger(outline: &Outline, side: Side, (sums, battles): (&Sums, f64), by: &str) -> Markup {
    let keys = spending_keys(outline);
    let items: Vec<_> = outline.vocabulary.ledger_items().map(|(item, _)| item).collect();
    let bar = |label: String, group: &[Vec<f64>]| {
        let total = |item: &str| {
            let position = items.iter().position(|own| *own == item).expect("it is the ledger's");
            group.iter().map(|totals| totals[position]).sum::<f64>() / battles
        };
        let (parts, received): (Vec<_>, _) =
            (keys.iter().map(|(item, _)| total(item)).collect(), income(outline, total));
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
    let bars: Vec<_> = if by == "turn" {
        let together = sums.by_turn.len().div_ceil(MOST_ROWS);
        let of_turns = |(group, first): (&[Vec<f64>], usize)| match group.len() {
            1 => bar(format!("turn {first}"), group),
            turns => bar(format!("turns {first} to {}", first + turns - 1), group),
        };
        sums.by_turn.chunks(together).zip((0..).step_by(together)).filter_map(of_turns).collect()
    } else {
        let of_brigade =
            |(name, totals): &(String, _)| bar(name.clone(), std::slice::from_ref(totals));
        sums.by_brigade.iter().filter_map(of_brigade).collect()
    };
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

pub fn journal(outline: &Outline, side: Side, (sums, battles): (&Sums, f64)) -> Markup {
    let Some(journal) = &outline.vocabulary.journal else { return html! {} };
    let last = outline.turns;
    let series = |(position, item): (usize, &&str)| {
        let total = |turn: usize| sums.by_turn.get(turn).map_or(0.0, |totals| totals[position]);
        let points =
            (1..=last).map(|turn| (turn as f64, Estimate::exact(total(turn) / battles))).collect();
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
