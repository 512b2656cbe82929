//! Dice for rollouts, made to take as much luck as they can out of a comparison.
//!
//! - Each unit has dice of its own, so two rollouts in one world have the same luck wherever they
//!   do the same thing. On a side's shared stream, one extra volley would hand every later roll to
//!   another unit.
//! - From one world to the next, each die steps round its faces by a stride of its own, so a few
//!   worlds give it a fair share of high and low rolls.

use super::streams::scramble;
use super::{Dice, Purpose, Roll};

/// Rollers beyond so many share their counts, which only blunts the pairing.
const COUNTERS: usize = 32;

#[derive(Clone, Debug)]
pub struct Imagined {
    seed: u64,
    world: u64,
    rolls_made: [[u32; COUNTERS]; Purpose::COUNT],
    /// Who is about to roll, and for what.
    roller: (usize, Purpose),
}

impl Imagined {
    /// The worlds of one `seed` are numbered from 0.
    pub fn new(seed: u64, world: u64) -> Self {
        Self {
            seed,
            world,
            rolls_made: [[0; COUNTERS]; Purpose::COUNT],
            roller: (0, Purpose::Players),
        }
    }
}

impl Dice for Imagined {
    #[inline(always)]
    fn of(&mut self, purpose: Purpose, side: impl Into<usize>) -> &mut impl Roll {
        self.roller = (side.into(), purpose);
        self
    }

    #[inline(always)]
    fn for_unit(&mut self, purpose: Purpose, _: usize, unit: usize) -> &mut impl Roll {
        self.roller = ((2 + unit) % COUNTERS, purpose);
        self
    }
}

impl Roll for Imagined {
    #[inline(always)]
    fn roll(&mut self, faces: i32) -> i32 {
        // The fractional parts of the square roots of primes, of those that spread most evenly.
        const STRIDES: [u32; 16] = [
            2654199215, 1779033703, 2706455657, 1275323371, 3026663070, 1256484077, 2514062653,
            1805002082, 1571872941, 2723101415, 1666581000, 3105617507, 2994659526, 2991891743,
            3144134277, 1863934769,
        ];

        let (roller, purpose) = (self.roller.0 % COUNTERS, self.roller.1 as usize);
        let made = &mut self.rolls_made[purpose][roller];
        *made += 1;
        let die =
            scramble(self.seed ^ (u64::from(*made) << 16 | (purpose * COUNTERS + roller) as u64));
        let stride = STRIDES[(die >> 32) as usize % STRIDES.len()];
        let place = (die as u32).wrapping_add(stride.wrapping_mul(self.world as u32));
        ((u64::from(place) * faces as u64) >> 32) as i32 + 1
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_unit_keeps_its_luck_whatever_others_roll_and_a_few_worlds_share_out_its_faces() {
        let second_volley = |world, others| {
            let mut dice = Imagined::new(5, world);
            dice.for_unit(Purpose::Fire, 0, 3).roll(100);
            (0..others).for_each(|_| _ = dice.for_unit(Purpose::Fire, 0, 4).roll(100));
            dice.for_unit(Purpose::Fire, 0, 3).roll(4)
        };
        assert!((0..40).all(|world| second_volley(world, 0) == second_volley(world, 7)));
        for face in 1..=4 {
            let count = (0..100).filter(|&world| second_volley(world, 0) == face).count();
            assert!((23..=27).contains(&count), "{count} of face {face}");
        }
    }
}
