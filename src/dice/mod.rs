//! Dice, cards and band tables. Rules ask a [`Dice`] for every chance event, so the same rules run
//! on seeded streams in a batch and on a script in a test.

mod bands;
mod duel;
mod imagined;
#[cfg(test)]
pub mod scripted;
mod streams;

pub use bands::{Band, Bands, band_limits, band_moves, read_bands};
pub use duel::Duel;
pub use imagined::Imagined;
pub use streams::{Stream, Streams, other_seeds};

/// What a roll is for. Each purpose has a stream for each side, so that a rule change that adds
/// a morale test leaves every volley's dice where they were.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Sequence,
    Supply,
    Fire,
    Morale,
    Melee,
    Players,
    /// Apart from `Morale`, because the number of cards drawn depends on what the players buy.
    MoraleCards,
    /// Tests to react to the enemy's move, and the volleys that follow.
    Reaction,
    /// All that the scenario generator rolls, so that a scenario which it has written out plays on
    /// the same dice.
    Generator,
    /// What a system deals before the battle, and terrain that it brings on.
    SetUp,
    /// What becomes of hits that have been marked.
    Damage,
}

impl Purpose {
    const COUNT: usize = Self::Damage as usize + 1;
}

pub const D6: i32 = 6;
pub const D100: i32 = 100;

/// One source of chance.
pub trait Roll {
    /// A die that reads 1 to `faces`.
    fn roll(&mut self, faces: i32) -> i32;

    /// One of `options`, each as likely as the next.
    fn pick<T>(&mut self, options: impl Iterator<Item = T>) -> Option<T> {
        let keep = |kept, (option, seen)| if self.roll(seen) == 1 { Some(option) } else { kept };
        options.zip(1..).fold(None, keep)
    }

    /// Brings `count` random cards to the front of `cards`, in the order drawn.
    #[inline]
    fn draw<T: Copy + Into<u8>>(&mut self, cards: &mut [T], count: usize) {
        for drawn in 0..count.min(cards.len().saturating_sub(1)) {
            let left = cards.len() - drawn;
            cards.swap(drawn, drawn + self.roll(left as i32) as usize - 1);
        }
    }
}

/// All the chance in one battle.
pub trait Dice {
    /// The source for one purpose and one side (0 or 1).
    fn of(&mut self, purpose: Purpose, side: impl Into<usize>) -> &mut impl Roll;

    /// The same, for a roll that one of the side's units makes.
    #[inline(always)]
    fn for_unit(&mut self, purpose: Purpose, side: usize, _unit: usize) -> &mut impl Roll {
        self.of(purpose, side)
    }
}
