//! Simulated battles, with the figures that were noted of the real ones.

use crate::batch::Verdict;
use crate::dice::{Roll, Stream};
use crate::game::Side;

/// Who won, and a value for each figure.
pub type Battle = (Verdict, Vec<u64>);

pub struct Sample {
    pub(super) battles: Vec<Battle>,
    /// For each figure, its values in order.
    sorted: Vec<Vec<u64>>,
    /// How many had each verdict.
    verdicts: [usize; 3],
}

/// The shares of the simulated battles that had less than some value, as much, and more.
#[derive(Clone, Copy, Debug)]
pub struct Place {
    pub below: f64,
    pub same: f64,
    pub above: f64,
}

impl Place {
    /// The share that are as far out, at either end.
    pub fn rarity(self) -> f64 {
        (2.0 * (self.below.min(self.above) + self.same)).min(1.0)
    }
}

impl Sample {
    pub(super) fn new(battles: Vec<Battle>) -> Self {
        let column = |figure: usize| {
            let mut values = Vec::from_iter(battles.iter().map(|own| own.1[figure]));
            values.sort_unstable();
            values
        };
        let sorted = (0..battles[0].1.len()).map(column).collect();
        let verdicts =
            Verdict::ALL.map(|verdict| battles.iter().filter(|own| own.0 == verdict).count());
        Self { battles, sorted, verdicts }
    }

    pub fn count(&self) -> usize {
        self.battles.len()
    }

    pub fn share(&self, verdict: Verdict) -> f64 {
        self.verdicts[verdict.index()] as f64 / self.count() as f64
    }

    pub fn score(&self, side: Side) -> f64 {
        self.share(Verdict(Some(side))) + self.share(Verdict(None)) / 2.0
    }

    pub fn place(&self, figure: usize, value: u64) -> Place {
        let (values, count) = (&self.sorted[figure], self.count());
        let (below, up_to) = (
            values.partition_point(|own| *own < value),
            values.partition_point(|own| *own <= value),
        );
        let [below, same, above] =
            [below, up_to - below, count - up_to].map(|own| own as f64 / count as f64);
        Place { below, same, above }
    }

    /// The value that so large a share of the battles are under.
    pub fn quantile(&self, figure: usize, share: f64) -> u64 {
        self.sorted[figure][((share * self.count() as f64) as usize).min(self.count() - 1)]
    }

    pub fn mean(&self, figure: usize) -> f64 {
        self.sorted[figure].iter().sum::<u64>() as f64 / self.count() as f64
    }
}

/// So many positions among `count` battles. Each that is drawn is put back with a copy, which allows for
/// those battles being only a sample themselves (Polya's urn).
pub(super) fn draw(games: usize, count: usize, dice: &mut Stream) -> Vec<usize> {
    let mut drawn = Vec::with_capacity(games);
    for earlier in 0..games {
        let position = dice.index(count + earlier);
        drawn.push(position.checked_sub(count).map_or(position, |copy| drawn[copy]));
    }
    drawn
}
