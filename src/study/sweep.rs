//! `[sweep]`: dials that are played in every combination.

use super::dial::{Dial, Notch, Usage, in_order, read_dials};
use crate::input::{Cursor, Node, Problem};

pub const MOST_VARIANTS: usize = 100_000;

#[derive(Debug, Default)]
pub struct Sweep(pub Vec<Dial>);

impl Sweep {
    /// `starts` is how many variants it will be applied to, the baseline among them.
    pub fn read(cursor: &Cursor<'_>, starts: usize) -> Result<Self, Problem> {
        let dials = read_dials(
            cursor,
            Usage { done: "swept", most_values: MOST_VARIANTS, makes: "variants" },
        )?;
        let variants =
            dials.iter().fold(starts, |product, dial| product.saturating_mul(dial.notches.len()));
        if variants > MOST_VARIANTS {
            return Err(cursor
                .problem(format!("makes more than {MOST_VARIANTS} variants"))
                .help("sweep fewer paths, or take larger steps"));
        }
        Ok(Self(dials))
    }

    /// The layers that set one cell's values.
    pub fn layers<'a>(&'a self, cell: &[&'a Notch]) -> Vec<&'a Node> {
        in_order(self.0.iter().zip(cell).map(|(dial, notch)| (&dial.path, &notch.layer)))
    }

    /// Every combination of values. The first path changes slowest.
    pub fn cells(&self) -> impl Iterator<Item = Vec<&Notch>> {
        let count = self.0.iter().map(|dial| dial.notches.len()).product();
        (0..count).map(move |cell| {
            let mut period = count;
            let notches = self.0.iter().map(|dial| {
                period /= dial.notches.len();
                &dial.notches[cell / period % dial.notches.len()]
            });
            notches.collect()
        })
    }
}
