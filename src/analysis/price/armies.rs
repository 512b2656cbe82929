//! Draws mixed armies of a given cost.

use crate::dice::{Roll, Stream};

/// The least and the most of its cost, in hundredths, that an army spends on the type it leans on.
const LEAN: (i32, i32) = (30, 80);
const MOST_TRIES: usize = 400;
/// Two costs are equal if they differ by no more than this share.
const CLOSE: f64 = 0.01;

pub struct Armies<'a> {
    /// Of a unit of each type.
    pub prices: &'a [f64],
    /// In an army of the usual size. One of cheap troops may have twice as many.
    pub units: usize,
}

pub fn cost(army: &[usize], prices: &[f64]) -> f64 {
    army.iter().map(|&troop| prices[troop]).sum()
}

pub fn shuffled(mut army: Vec<usize>, dice: &mut Stream) -> Vec<usize> {
    (1..army.len()).rev().for_each(|last| army.swap(last, dice.index(last + 1)));
    army
}

fn share((least, most): (i32, i32), dice: &mut Stream) -> f64 {
    f64::from(least - 1 + dice.roll(most - least + 1)) / 100.0
}

impl Armies<'_> {
    /// Each leans on its type, and the second costs about `ratio` times the first.
    pub fn pair(&self, leans: [usize; 2], ratio: f64, dice: &mut Stream) -> [Vec<usize>; 2] {
        let usual = self.prices.iter().sum::<f64>() / self.prices.len() as f64 * self.units as f64;
        // They are drawn once, or the search would favour those that make the costs meet most easily.
        let shares = [(); 2].map(|()| share(LEAN, dice));
        let mut best = (f64::INFINITY, Default::default());
        for _ in 0..MOST_TRIES {
            let budget = usual * share((80, 120), dice) / ratio.sqrt();
            let armies = [(0, budget), (1, budget * ratio)]
                .map(|(own, budget)| self.one(leans[own], shares[own], budget, dice));
            let [first, second] = armies.each_ref().map(|own| cost(own, self.prices));
            let miss = (second - first * ratio).abs() / (second + first * ratio) * 2.0;
            if miss < best.0 {
                best = (miss, armies);
            }
            if miss <= CLOSE {
                break;
            }
        }
        best.1.map(|army| shuffled(army, dice))
    }

    fn one(&self, lean: usize, share: f64, budget: f64, dice: &mut Stream) -> Vec<usize> {
        let most = 2 * self.units;
        let own = (share * budget / self.prices[lean]).round().min(share * most as f64);
        let mut army = vec![lean; (own as usize).max(1)];
        while army.len() < most {
            let other = (lean + 1 + dice.index(self.prices.len() - 1)) % self.prices.len();
            if cost(&army, self.prices) + self.prices[other] / 2.0 > budget {
                break;
            }
            army.push(other);
        }
        army
    }
}
