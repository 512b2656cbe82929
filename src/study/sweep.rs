//! `[sweep]`: axes that are played in every combination.

use super::axis::{AxisValue, SweepAxis, Usage, combinations, in_order, read_axes};
use crate::input::{Cursor, Node, Problem};

pub const MOST_VARIANTS: usize = 100_000;

#[derive(Debug, Default)]
pub struct Sweep(pub Vec<SweepAxis>);

impl Sweep {
    /// `starts` is how many variants it will be applied to, the baseline among them.
    pub fn read(cursor: &Cursor<'_>, starts: usize) -> Result<Self, Problem> {
        if combinations(cursor).saturating_mul(starts) > MOST_VARIANTS {
            let largest =
                cursor.entries()?.into_iter().map(|(_, axis)| axis).max_by_key(combinations);
            return Err(Problem::new(format!("`sweep` makes more than {MOST_VARIANTS} variants"))
                .at(&largest.as_ref().unwrap_or(cursor).node.origin)
                .help("sweep fewer paths, or take larger steps"));
        }
        let usage = Usage { done: "swept", most_values: MOST_VARIANTS, makes: "variants" };
        read_axes(cursor, usage).map(Self)
    }

    /// The layers that set one cell's values.
    pub fn layers<'a>(&'a self, cell: &[&'a AxisValue]) -> Vec<&'a Node> {
        in_order(self.0.iter().zip(cell).map(|(axis, axis_value)| (&axis.path, &axis_value.layer)))
    }

    /// Cells that differ from the first in one path, the ends of the paths first. A value that is
    /// against the rules is found among these long before its turn would come.
    pub fn samples(&self) -> impl Iterator<Item = Vec<&AxisValue>> {
        let axes = || self.0.iter().enumerate();
        let ends = axes().map(|(axis, own)| (axis, own.axis_values.len() - 1));
        let middles = axes().filter(|_| self.0.len() > 1).flat_map(|(axis, own)| {
            (1..own.axis_values.len() - 1).map(move |axis_value| (axis, axis_value))
        });
        ends.chain(middles).map(move |(turned, axis_value)| {
            axes()
                .map(|(axis, own)| &own.axis_values[if axis == turned { axis_value } else { 0 }])
                .collect()
        })
    }

    /// Every combination of values. The first path changes slowest.
    pub fn cells(&self) -> impl Iterator<Item = Vec<&AxisValue>> {
        let count = self.0.iter().map(|axis| axis.axis_values.len()).product();
        (0..count).map(move |cell| {
            let mut period = count;
            let axis_values = self.0.iter().map(|axis| {
                period /= axis.axis_values.len();
                &axis.axis_values[cell / period % axis.axis_values.len()]
            });
            axis_values.collect()
        })
    }
}
