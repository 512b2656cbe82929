//! Dice with no state. A roll follows from the battle's key, the moment and the roll's name, so
//! variants stay paired after they diverge or gain a rule.
//!
//! Threefry-2x32 with 20 rounds (Salmon and others, "Parallel random numbers: as easy as 1, 2,
//! 3", 2011) turns the three into bits. It passes TestU01's BigCrush from 13 rounds on. It is
//! written here because no crate offers it over lanes.

use rand::{Rng, SeedableRng};
use rand_xoshiro::SplitMix64;

use crate::lanes::{Column, GROUP, Lanes, each_group};

/// Scrambling the seed first keeps neighbouring seeds from sharing battles.
pub fn battle_key(seed: u64, battle: u64) -> u64 {
    mix(mix(0, seed), battle)
}

/// A key that depends on all of `key` and `more`.
#[inline(always)]
pub fn mix(key: u64, more: u64) -> u64 {
    SplitMix64::seed_from_u64(key ^ more).next_u64()
}

pub fn named(key: u64, name: &str) -> u64 {
    xxhash_rust::xxh3::xxh3_64_with_seed(name.as_bytes(), key)
}

#[inline(always)]
fn threefry(key: [u32; 2], counter: [u32; 2]) -> [u32; 2] {
    const ROTATIONS: [[u32; 4]; 2] = [[13, 15, 26, 6], [17, 29, 16, 24]];

    let keys = [key[0], key[1], 0x1bd1_1bda ^ key[0] ^ key[1]];
    let (mut a, mut b) = (counter[0].wrapping_add(keys[0]), counter[1].wrapping_add(keys[1]));
    macro_rules! four_rounds {
        ($($injection:literal),*) => {$(
            for rotation in ROTATIONS[($injection - 1) % 2] {
                a = a.wrapping_add(b);
                b = b.rotate_left(rotation) ^ a;
            }
            a = a.wrapping_add(keys[$injection % 3]);
            b = b.wrapping_add(keys[($injection + 1) % 3]).wrapping_add($injection);
        )*};
    }
    four_rounds!(1, 2, 3, 4, 5);
    [a, b]
}

/// The keys of a batch of battles, and where each has got to.
#[derive(Clone, Debug, Default)]
pub struct Dice {
    keys: [Column<u32>; 2],
    moments: Column<u32>,
}

impl Dice {
    #[inline(always)]
    pub(crate) fn set(&mut self, lane: usize, key: u64, moment: u32) {
        (self.keys[0][lane], self.keys[1][lane]) = (key as u32, (key >> 32) as u32);
        self.moments[lane] = moment;
    }

    #[inline(always)]
    pub(crate) fn set_moment(&mut self, lane: usize, moment: u32) {
        self.moments[lane] = moment;
    }

    #[inline(always)]
    fn words(&self, lane: usize, name: u64) -> [u32; 2] {
        let counter = [self.moments[lane] ^ (name >> 32) as u32, name as u32];
        threefry([self.keys[0][lane], self.keys[1][lane]], counter)
    }

    /// 64 random bits for one lane.
    #[inline(always)]
    pub fn bits(&self, lane: usize, name: u64) -> u64 {
        let [low, high] = self.words(lane, name);
        u64::from(high) << 32 | u64::from(low)
    }

    /// The same for the groups that have any of `lanes`, as the low halves and the high.
    #[inline(always)]
    pub fn all_bits(&self, name: u64, lanes: Lanes) -> [Column<u32>; 2] {
        let (mut low, mut high) = (Column::filled(0), Column::filled(0));
        for group in each_group(lanes) {
            for lane in group * GROUP..(group + 1) * GROUP {
                [low[lane], high[lane]] = self.words(lane, name);
            }
        }
        [low, high]
    }
}

/// As many rolls as one step needs, from its 64 bits.
pub struct Rolls {
    next: u64,
}

impl Rolls {
    #[inline(always)]
    pub fn new(bits: u64) -> Self {
        Self { next: bits }
    }

    /// From 0 to under `count`, by Lemire's multiply-and-reject mapping, which is unbiased.
    #[inline(always)]
    pub fn below(&mut self, count: u64) -> u64 {
        loop {
            let product = u128::from(self.next) * u128::from(count);
            self.next = mix(self.next, 0);
            if product as u64 >= count || product as u64 >= count.wrapping_neg() % count {
                return (product >> 64) as u64;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The answers that Random123 publishes for its own implementation.
    #[test]
    fn threefry_gives_the_published_answers() {
        assert_eq!(threefry([0, 0], [0, 0]), [0x6b20_0159, 0x99ba_4efe]);
        assert_eq!(threefry([u32::MAX; 2], [u32::MAX; 2]), [0x1cb9_96fc, 0xbb00_2be7]);
        assert_eq!(
            threefry([0x1319_8a2e, 0x0370_7344], [0x243f_6a88, 0x85a3_08d3]),
            [0xc492_3a9c, 0x483d_f7a0]
        );
    }

    #[test]
    fn rolls_of_neighbouring_battles_moments_and_names_are_fair_and_independent() {
        let (mut dice, mut pairs) = (Dice::default(), [[[0.0_f64; 10]; 10]; 4]);
        for battle in 0..100_000 {
            dice.set(0, battle_key(1, battle), 7);
            dice.set(1, battle_key(1, battle + 1), 7);
            dice.set(2, battle_key(1, battle), 8);
            let roll = |lane, name| Rolls::new(dice.bits(lane, name)).below(10) as usize;
            let mut rolls = Rolls::new(dice.bits(0, 5));
            let (first, second) = (rolls.below(10) as usize, rolls.below(10) as usize);
            for (counts, other) in
                pairs.iter_mut().zip([roll(1, 5), roll(2, 5), roll(0, 6), second])
            {
                counts[first][other] += 1.0;
            }
        }
        for counts in pairs {
            let chi_squared: f64 =
                counts.as_flattened().iter().map(|count| (count - 1000.0).powi(2) / 1000.0).sum();
            // The 99.9th percentile for 99 degrees of freedom.
            assert!(chi_squared < 148.2, "{chi_squared}");
        }
    }
}
