//! Seeded dice. Battle n's rolls depend on the seed and n alone, never on the variant or the
//! thread.

use rand::{Rng, SeedableRng};
use rand_xoshiro::{SplitMix64, Xoshiro256PlusPlus};

use super::{Dice, Purpose, Roll};

#[derive(Clone, Debug)]
pub struct Stream(Xoshiro256PlusPlus);

impl Stream {
    pub fn new(seed: u64, battle: u64, purpose: Purpose, side: usize) -> Self {
        Self::from_key(battle_key(seed, battle), purpose as usize, side)
    }

    pub fn from_seed(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// For dice that have nothing to do with these.
    pub fn next_seed(&mut self) -> u64 {
        self.0.next_u64()
    }

    fn from_key(battle_key: u64, purpose: usize, side: usize) -> Self {
        Self::from_seed(battle_key ^ scramble((2 * purpose + side) as u64))
    }
}

#[inline(always)]
pub(super) fn scramble(word: u64) -> u64 {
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

/// A stream for each purpose and side.
#[derive(Clone, Debug)]
pub struct Streams([[Stream; 2]; Purpose::COUNT]);

impl Streams {
    pub fn for_battle(seed: u64, battle: u64) -> Self {
        let key = battle_key(seed, battle);
        Self(std::array::from_fn(|purpose| [0, 1].map(|side| Stream::from_key(key, purpose, side))))
    }
}

#[cfg(test)]
impl Streams {
    /// How many dice have been rolled since they were as `earlier`.
    pub fn rolled_since(&self, mut earlier: Self) -> usize {
        let catch_up = |(now, then): (&Stream, &mut Stream)| {
            std::iter::from_fn(|| (then.0 != now.0).then(|| then.0.next_u64())).count()
        };
        self.0.as_flattened().iter().zip(earlier.0.as_flattened_mut()).map(catch_up).sum()
    }
}

impl Dice for Streams {
    #[inline]
    fn of(&mut self, purpose: Purpose, side: impl Into<usize>) -> &mut impl Roll {
        &mut self.0[purpose as usize][side.into()]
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
    fn no_two_seeds_battles_purposes_or_sides_share_dice() {
        let mut seen = BTreeSet::new();
        for (seed, battle) in (0..30).flat_map(|seed| (1..30).map(move |battle| (seed, battle))) {
            for stream in Streams::for_battle(seed, battle).0.as_flattened_mut() {
                assert!(seen.insert(ten_rolls(stream)), "seed {seed}, battle {battle}");
            }
        }
    }

    #[test]
    fn one_stream_does_not_disturb_another() {
        let mut dice = Streams::for_battle(1, 1);
        ten_rolls(dice.of(Purpose::Morale, 0_usize));
        ten_rolls(dice.of(Purpose::Fire, 1_usize));
        assert_eq!(
            ten_rolls(dice.of(Purpose::Fire, 0_usize)),
            ten_rolls(&mut Stream::new(1, 1, Purpose::Fire, 0))
        );
    }

    /// Pearson's statistic for `kinds` results that should be equally likely.
    fn chi_squared<T: Ord>(kinds: usize, mut sample: impl FnMut() -> T) -> f64 {
        let mut counts = BTreeMap::new();
        (0..kinds * 2000).for_each(|_| *counts.entry(sample()).or_insert(0.0) += 1.0);
        assert_eq!(counts.len(), kinds);
        counts.values().map(|count: &f64| (count - 2000.0).powi(2) / 2000.0).sum()
    }

    #[test]
    fn dice_and_shuffles_are_fair() {
        let mut stream = Stream::new(7, 1, Purpose::Fire, 0);
        // The bounds are the 99.9th percentiles for 99 and 23 degrees of freedom.
        assert!(chi_squared(100, || stream.roll(100)) < 148.2);
        let shuffled = || {
            let mut cards = [1_u8, 2, 3, 4];
            stream.draw(&mut cards, 4);
            cards
        };
        assert!(chi_squared(24, shuffled) < 49.7);
    }
}
