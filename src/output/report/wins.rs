//! The chart of wins, draws and losses.

use maud::Markup;

use super::charts::{Bar, Key, stacked};
use super::sources::Line;
use crate::batch::Form;
use crate::output::prose::percent;

pub const CAPTION: &str = "The small brackets show where each side's share very likely ends.";

/// "union wins", for each side.
pub fn headings(sides: &[String; 2]) -> [String; 2] {
    sides.each_ref().map(|side| format!("{side} wins"))
}

/// `parts` are the first side's wins, draws and losses. `lines` have each side's win rate.
pub fn bar(label: String, parts: [f64; 3], lines: [Line<'_>; 2]) -> Bar {
    let [first, [low, high]] =
        lines.map(|line| ["win_rate_low", "win_rate_high"].map(|heading| line.number(heading)));
    Bar {
        label,
        parts: parts.into(),
        whiskers: vec![first, [1.0 - high, 1.0 - low]],
        told: parts.map(percent).join(" · "),
    }
}

pub fn chart(sides: &[String; 2], bars: impl Iterator<Item = Bar>) -> Markup {
    let [first, second] = headings(sides);
    let keys = [(first, "first"), ("draws".to_owned(), "neither"), (second, "second")]
        .map(|(name, colour)| Key { name, colour: colour.to_owned() });
    stacked(&keys, &bars.collect::<Vec<_>>(), Form::Rate)
}
