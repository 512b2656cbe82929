//! Charts whose words are HTML and whose marks are placed by percentages. A chart drawn as one
//! picture shrinks its labels to nothing on a phone and cannot wrap a long name; these reflow, and
//! take their colours from the page.

mod axis;
mod colours;
mod heat;
mod lines;
mod rows;

pub use colours::{blue_side, colour_style, side_colour};
pub use heat::{Cell, Heat};
pub use lines::{Lines, Series};
pub use rows::{Bar, Intervals, Key, Mark, stacked, stacked_up_to};

use maud::{Markup, html};

use super::naming::named;
use crate::output::cells::Row;

/// A chart, with what it shows above it and its numbers a click away. Nothing if the chart is
/// empty.
pub fn figure(title: &str, caption: &str, chart: Markup, numbers: &[Row]) -> Markup {
    html! {
        @if !chart.0.is_empty() {
            figure {
                figcaption { h3 { (named(title)) } @if !caption.is_empty() { p.note { (caption) } } }
                div.chart { (chart) }
                details.numbers { summary { "The numbers" } (table(numbers)) }
            }
        }
    }
}

/// The first row is the headings.
pub fn table(rows: &[Row]) -> Markup {
    html! {
        @if let Some((headings, rows)) = rows.split_first() {
            div.table { table {
                thead { tr { @for heading in headings { th { (named(heading)) } } } }
                tbody { @for row in rows { tr { @for cell in row { td { (named(cell)) } } } } }
            } }
        }
    }
}

/// Headings and rows, for [`table`].
pub fn with_rows(headings: &[&str], rows: impl IntoIterator<Item = Row>) -> Vec<Row> {
    [headings.iter().map(|&heading| heading.to_owned()).collect()].into_iter().chain(rows).collect()
}
