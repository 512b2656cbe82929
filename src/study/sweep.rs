//! `[sweep]`: dials that are played in every combination.

use super::dial::{Dial, Notch, Usage, combinations, in_order, read_dials};
use crate::input::{Cursor, Node, Problem};

pub const MOST_VARIANTS: usize = 100_000;

#[derive(Debug, Default)]
pub struct Sweep(pub Vec<Dial>);

impl Sweep {
    /// `starts` is how many variants it will be applied to, the baseline among them.
    pub fn read(cursor: &Cursor<'_>, starts: usize) -> Result<Self, Problem> {
        if combinations(cursor).saturating_mul(starts) > MOST_VARIANTS {
            let largest =
                cursor.entries()?.into_iter().map(|(_, dial)| dial).max_by_key(combinations);
            return Err(Problem::new(format!("`sweep` makes more than {MOST_VARIANTS} variants"))
                .at(&largest.as_ref().unwrap_or(cursor).node.origin)
                .help("sweep fewer paths, or take larger steps"));
        }
        let usage = Usage { done: "swept", most_values: MOST_VARIANTS, makes: "variants" };
        read_dials(cursor, usage).map(Self)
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
