//! The dice of the scenario generator and of searches, and band tables as a study writes them. A
//! battle's own dice are the engine's.

mod bands;
#[cfg(test)]
pub mod scripted;
mod streams;

pub use bands::{band_limits, band_moves, band_rolls, read_bands};
pub use streams::{Stream, Streams, other_seeds};

pub const D6: i32 = 6;
pub const D100: i32 = 100;

/// One source of chance.
pub trait Roll {
    /// A die that reads 1 to `faces`.
    fn roll(&mut self, faces: i32) -> i32;

    /// Any position in a list of so many.
    fn index(&mut self, count: usize) -> usize {
        self.roll(count as i32) as usize - 1
    }
}

/// Seeded streams in a batch, and a script in a test.
pub trait Dice {
    /// The source for one side, 0 or 1.
    fn of(&mut self, side: impl Into<usize>) -> &mut impl Roll;
}
