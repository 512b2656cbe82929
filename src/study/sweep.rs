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

    /// Cells that differ from the first in one path, the ends of the paths first. A value that is
    /// against the rules is found among these long before its turn would come.
    pub fn samples(&self) -> impl Iterator<Item = Vec<&Notch>> {
        let dials = || self.0.iter().enumerate();
        let ends = dials().map(|(dial, own)| (dial, own.notches.len() - 1));
        let middles = dials()
            .filter(|_| self.0.len() > 1)
            .flat_map(|(dial, own)| (1..own.notches.len() - 1).map(move |notch| (dial, notch)));
        ends.chain(middles).map(move |(turned, notch)| {
            dials()
                .map(|(dial, own)| &own.notches[if dial == turned { notch } else { 0 }])
                .collect()
        })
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
