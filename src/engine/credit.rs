//! What each idea was worth, from rollouts that each tried a mix of them: a ridge regression, in
//! which rollouts are compared only with those of the same imagined world.

pub const MOST_IDEAS: usize = u64::BITS as usize;

// What an idea is taken to be worth before it is tried, as a multiple of the luck in one rollout,
// and how many rollouts that belief is worth.
const PRIOR: f32 = -0.4;
const PRIOR_IF_FAVOURITE: f32 = 0.1;
const PRIOR_WEIGHT: f32 = 8.0;
/// Ideas that seem to be worth less than this turn out, on fresh dice, to be worth nothing.
const LEAST_WORTH: f32 = 0.003;

/// A set of ideas, by their places in a list.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Mix(u64);

impl Mix {
    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn iter(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let idea = (self.0 != 0).then_some(self.0.trailing_zeros() as usize);
            self.0 &= self.0.wrapping_sub(1);
            idea
        })
    }
}

impl FromIterator<usize> for Mix {
    fn from_iter<I: IntoIterator<Item = usize>>(ideas: I) -> Self {
        Self(ideas.into_iter().fold(0, |bits, idea| bits | 1 << idea))
    }
}

#[derive(Clone, Debug)]
pub struct Credit {
    ideas: usize,
    favourites: Mix,
    // The normal equations, with each world's means taken out.
    together: [[f32; MOST_IDEAS]; MOST_IDEAS],
    gains: [f32; MOST_IDEAS],
    squares: f32,
    freedom: f32,
    worths: [f32; MOST_IDEAS],
}

impl Default for Credit {
    fn default() -> Self {
        Self {
            ideas: 0,
            favourites: Mix::default(),
            together: [[0.0; MOST_IDEAS]; MOST_IDEAS],
            gains: [0.0; MOST_IDEAS],
            squares: 0.0,
            freedom: 0.0,
            worths: [0.0; MOST_IDEAS],
        }
    }
}

impl Credit {
    pub fn reset(&mut self, ideas: usize, favourites: Mix) {
        *self = Self { ideas, favourites, ..Self::default() };
    }

    /// Takes each mix that was tried in one world, and how well it did.
    pub fn add_world(&mut self, trials: &[(Mix, f32)]) {
        let count = trials.len() as f32;
        let mean = trials.iter().map(|(_, worth)| worth).sum::<f32>() / count;
        let mut tried = [0.0; MOST_IDEAS];
        for &(mix, worth) in trials {
            self.squares += (worth - mean) * (worth - mean);
            for idea in mix.iter() {
                tried[idea] += 1.0;
                self.gains[idea] += worth - mean;
                mix.iter().for_each(|other| self.together[idea][other] += 1.0);
            }
        }
        self.freedom += count - 1.0;
        for (row, own) in self.together.iter_mut().zip(tried).filter(|&(_, own)| own > 0.0) {
            row.iter_mut().zip(tried).for_each(|(cell, other)| *cell -= own * other / count);
        }
    }

    /// Works out the worths afresh, by Gauss and Seidel's method.
    pub fn settle(&mut self) {
        const SWEEPS: usize = 6;

        let luck = self.luck();
        let mut priors = [PRIOR * luck; MOST_IDEAS];
        self.favourites.iter().for_each(|idea| priors[idea] = PRIOR_IF_FAVOURITE * luck);
        for idea in (0..SWEEPS).flat_map(|_| 0..self.ideas) {
            let row = &self.together[idea][..self.ideas];
            let explained: f32 =
                row.iter().zip(self.worths).map(|(cell, worth)| cell * worth).sum();
            let doubt = PRIOR_WEIGHT * (priors[idea] - self.worths[idea]);
            self.worths[idea] +=
                (self.gains[idea] - explained + doubt) / (row[idea] + PRIOR_WEIGHT);
        }
    }

    /// The spread of rollouts within a world.
    fn luck(&self) -> f32 {
        (self.squares / self.freedom.max(1.0)).sqrt()
    }

    /// Whether more rollouts might yet show that it [`Self::helps`].
    pub fn may_help(&self, idea: usize) -> bool {
        const STANDARD_ERRORS: f32 = 1.5;

        let error = self.luck() / (self.together[idea][idea] + PRIOR_WEIGHT).sqrt();
        self.worths[idea] + STANDARD_ERRORS * error > LEAST_WORTH
    }

    pub fn helps(&self, idea: usize) -> bool {
        self.worths[idea] > LEAST_WORTH
    }

    /// The `count` of `ideas` that seem to be worth most. Between equals, the first is better.
    pub fn best_of(&self, ideas: Mix, count: usize) -> Mix {
        let beats = |a: usize, b: usize| self.worths[a].total_cmp(&self.worths[b]).then(b.cmp(&a));
        let betters = |idea| ideas.iter().filter(|&other| beats(other, idea).is_gt()).count();
        ideas.iter().filter(|&idea| betters(idea) < count).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::{Roll, Stream};

    #[test]
    fn credit_goes_to_the_idea_that_earned_it_whatever_it_was_mixed_with() {
        const TRUE_WORTHS: [f32; 4] = [0.2, -0.3, 0.0, 0.05];

        let (mut credit, mut dice) = (Credit::default(), Stream::from_seed(1));
        credit.reset(4, Mix::default());
        for _ in 0..300 {
            let luck = dice.roll(100) as f32 / 50.0 - 1.0;
            let trials = [(); 8].map(|()| {
                // The worthless idea is mostly tried in the company of the best.
                let first = dice.roll(2) == 1;
                let tried =
                    [first, dice.roll(2) == 1, first != (dice.roll(5) == 1), dice.roll(2) == 1];
                let mix: Mix = (0..4).filter(|&idea| tried[idea]).collect();
                (mix, luck + mix.iter().map(|idea| TRUE_WORTHS[idea]).sum::<f32>())
            });
            credit.add_world(&trials);
        }
        credit.settle();
        assert!((0..4).all(|idea| (credit.worths[idea] - TRUE_WORTHS[idea]).abs() < 0.01));
        assert_eq!(credit.best_of((0..4).collect(), 2), [0, 3].into_iter().collect());
        assert!(credit.helps(3) && !credit.helps(1));
    }
}
