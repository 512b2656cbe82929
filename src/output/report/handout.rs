//! The pages to print for a game at the club.

use maud::{Markup, html};

use super::charts::side_colour;
use super::{map, page};
use crate::game::{Briefing, Chapter, Force, Item, Phrase, Record, Side, Track};
use crate::output::prose::words;

/// A number up to this is crossed off box by box, and a larger one is written.
const MOST_BOXES: i64 = 40;
/// Boxes for a number that starts at nothing.
const TALLY: i64 = 20;
/// The size of the reference's type in points: the largest, and the least that can be read.
const TYPE: (f64, f64) = (9.5, 6.0);
/// About as many letters as two sides of the smaller paper hold in type of one point.
const LETTERS: f64 = 900_000.0;

pub struct Handout<'a> {
    pub title: &'a str,
    /// The game, its author and the variant.
    pub about: String,
    pub sides: &'a [String; 2],
    pub briefing: Briefing,
    pub for_the_umpire: Vec<String>,
}

impl Handout<'_> {
    /// In points. Past the least, the reference takes more than two pages.
    fn type_size(&self) -> f64 {
        // A line's last row is half empty on average, and a table's row takes a whole one.
        const ROW: usize = 50;
        let size = |item: &Item| match item {
            Item::Line(depth, phrases) => {
                (phrases.iter().map(|own| own.text.len()).sum::<usize>() + ROW * 3 / 4)
                    * (10 + depth)
                    / 10
            }
            Item::Table(rows) => (rows.len() + 1) * ROW * 3 / 2,
        };
        let letters: usize = self
            .briefing
            .reference
            .iter()
            .map(|own| 3 * ROW + own.items.iter().map(size).sum::<usize>())
            .sum();
        (LETTERS / letters as f64).sqrt()
    }

    pub fn fits_two_pages(&self) -> bool {
        self.type_size() >= TYPE.1
    }

    pub fn page(&self) -> String {
        let Self { title, about, sides, briefing, for_the_umpire } = self;
        let list = |lines: &[String]| html! { ul { @for line in lines { li { (line) } } } };
        let is_marked = briefing.reference.iter().flat_map(|own| &own.items).any(has_a_change);
        let body = html! {
            section.sheet #battle {
                h1 { (title) }
                p.note { (about) " This page is for everyone." }
                @if !briefing.map.is_empty() { (map::set_up(&briefing.map, sides, true)) }
                h2 { "The battle" }
                (list(&briefing.terms))
                @if !briefing.map.is_empty() { p.note { "A place is given from the west edge and then from the south, by the numbers in the map's margin." } }
            }
            @for side in Side::BOTH {
                @let Force { orders, records } = &briefing.forces[side];
                section.sheet.briefing.(side_colour(side.into())) {
                    h1 { i.swatch {} "Briefing for " (sides[side]) }
                    p.note { "Keep this from the other side." }
                    (list(orders))
                    @for own in records { (record(own)) }
                }
            }
            section.sheet #reference style={ "--type:" (format!("{:.1}", self.type_size().clamp(TYPE.1, TYPE.0) - 0.05)) "pt" } {
                h1 { "Quick reference" }
                p.note {
                    @if briefing.reference.iter().any(|own| own.is_house_rule) { "What is in a box comes before anything else here. " }
                    @if is_marked { "What is " mark { "marked" } " differs from the rulebook." }
                }
                div.chapters { @for own in &briefing.reference { (chapter(own)) } }
            }
            section.sheet #umpire {
                h1 { "For the umpire" }
                p.note { "Keep this from both sides." }
                (list(for_the_umpire))
            }
        };
        page::frame(title, sides, include_str!("handout.css"), body)
    }
}

fn has_a_change(item: &Item) -> bool {
    match item {
        Item::Line(_, phrases) => phrases.iter().any(|own| own.is_changed),
        Item::Table(rows) => rows.iter().flatten().any(|own| own.is_changed),
    }
}

fn record(Record { number, name, about, tracks }: &Record) -> Markup {
    html! {
        div.record.group[number.is_none()] {
            div {
                b { @if let Some(number) = number { span.badge { (number) } " " } (name) }
                @if !about.is_empty() { p.note { (about) } }
            }
            div.tracks { @for own in tracks { (track(own)) } }
        }
    }
}

fn track(track: &Track) -> Markup {
    let boxes = |count: i64| html! { span.boxes { @for _ in 0..count { i {} } } };
    let in_fives = |count: i64| html! { @for first in (0..count).step_by(5) { (boxes((count - first).min(5))) } };
    html! {
        span.entry {
            @match track {
                Track::States(states) => { @for state in states { (boxes(1)) (words(state)) " " } }
                Track::Number { name, parts } => {
                    (words(name)) " "
                    @match parts[..] {
                        [0] => (in_fives(TALLY)),
                        [start @ 1..=MOST_BOXES] => { b { (start) } " " (in_fives(start)) }
                        [start] if start > 0 => { b { (start) } span.blank {} }
                        [_, _, ..] if parts.iter().sum::<i64>() <= 5 * MOST_BOXES => { @for &part in parts { (boxes(part)) } }
                        [_, _, ..] => { b { (Vec::from_iter(parts.iter().map(i64::to_string)).join(", ")) } span.blank {} }
                        _ => span.blank {},
                    }
                }
            }
        }
    }
}

fn phrase(Phrase { text, is_changed }: &Phrase) -> Markup {
    html! { @if *is_changed { mark { (text) } } @else { (text) } }
}

fn chapter(Chapter { title, is_house_rule, items }: &Chapter) -> Markup {
    html! {
        div.chapter.house[*is_house_rule] {
            h3 { (title) }
            @for item in items {
                @match item {
                    Item::Line(depth, phrases) => p style=[(*depth > 0).then(|| format!("margin-left:{}em", 0.6 * *depth as f32))] { @for own in phrases { (phrase(own)) } },
                    Item::Table(rows) => table {
                        @for (position, row) in rows.iter().enumerate() {
                            tr { @for cell in row { @if position == 0 { th { (phrase(cell)) } } @else { td { (phrase(cell)) } } } }
                        }
                    },
                }
            }
        }
    }
}
