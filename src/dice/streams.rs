//! Seeded dice. Battle n's rolls depend on the seed and n alone, never on the variant or the
//! thread.

use rand::{Rng, SeedableRng};
use rand_xoshiro::{SplitMix64, Xoshiro256PlusPlus};

use super::{Dice, Roll};

#[derive(Clone, Debug)]
pub struct Stream(Xoshiro256PlusPlus);

impl Stream {
    pub fn from_seed(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// For dice that have nothing to do with these.
    pub fn next_seed(&mut self) -> u64 {
        self.0.next_u64()
    }
}

#[inline(always)]
fn scramble(word: u64) -> u64 {
    SplitMix64::seed_from_u64(word).next_u64()
}

/// Seeds whose dice have nothing to do with `seed`'s. They are short enough for a spreadsheet to
/// keep every digit.
pub fn other_seeds(seed: u64) -> impl Iterator<Item = u64> {
    let mut stream = Stream::from_seed(seed);
    std::iter::repeat_with(move || stream.next_seed() >> 20)
}

/// Scrambling the seed first keeps neighbouring seeds from sharing battles.
fn battle_key(seed: u64, battle: u64) -> u64 {
    scramble(scramble(seed) ^ battle)
}

impl Roll for Stream {
    /// Lemire's multiply-and-reject mapping, which is unbiased. It is written out here because
    /// `rand` may change its own between minor versions, and old runs must replay.
    #[inline]
    fn roll(&mut self, faces: i32) -> i32 {
        debug_assert!(faces > 0);
        let faces = faces as u64;
        loop {
            let product = u128::from(self.0.next_u64()) * u128::from(faces);
            let low = product as u64;
            if low >= faces || low >= faces.wrapping_neg() % faces {
                return (product >> 64) as i32 + 1;
            }
        }
    }
}

/// The generator's dice for one battle: a stream for each side.
#[derive(Clone, Debug)]
pub struct Streams([Stream; 2]);

impl Streams {
    pub fn for_battle(seed: u64, battle: u64) -> Self {
        /// With these, a seed sets the same tables as in every release so far.
        const STREAMS: [u64; 2] = [16, 17];

        Self(STREAMS.map(|own| Stream::from_seed(battle_key(seed, battle) ^ scramble(own))))
    }
}

impl Dice for Streams {
    fn of(&mut self, side: impl Into<usize>) -> &mut impl Roll {
        &mut self.0[side.into()]
    }
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, BTreeSet};

    use super::*;

    fn ten_rolls(source: &mut impl Roll) -> Vec<i32> {
        (0..10).map(|_| source.roll(100)).collect()
    }

    #[test]
    fn no_two_seeds_battles_or_sides_share_dice() {
        let mut seen = BTreeSet::new();
        for (seed, battle) in (0..30).flat_map(|seed| (1..30).map(move |battle| (seed, battle))) {
            for stream in &mut Streams::for_battle(seed, battle).0 {
                assert!(seen.insert(ten_rolls(stream)), "seed {seed}, battle {battle}");
            }
        }
    }

    /// Pearson's statistic for `kinds` results that should be equally likely.
    fn chi_squared<T: Ord>(kinds: usize, mut sample: impl FnMut() -> T) -> f64 {
        let mut counts = BTreeMap::new();
        (0..kinds * 2000).for_each(|_| *counts.entry(sample()).or_insert(0.0) += 1.0);
        assert_eq!(counts.len(), kinds);
        counts.values().map(|count: &f64| (count - 2000.0).powi(2) / 2000.0).sum()
    }

    #[test]
    fn dice_are_fair() {
        let mut stream = Stream::from_seed(7);
        // The bound is the 99.9th percentile for 99 degrees of freedom.
        assert!(chi_squared(100, || stream.roll(100)) < 148.2);
    }
}
