//! Battles are played in waves whose sizes are fixed beforehand. A decision to stop is taken only
//! between waves, so it cannot depend on threads or timing.

use serde::{Deserialize, Serialize};

/// Only so many outcomes are held for pairing, so memory does not grow with the length of a run.
const LARGEST: u64 = 1 << 16;
const SMALLEST: u64 = 100;

/// Battles with consecutive numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Wave {
    pub first: u64,
    pub count: usize,
}

impl Wave {
    /// The number of its last battle.
    pub fn last(self) -> u64 {
        self.first + self.count as u64 - 1
    }

    /// From `first` to just before `end`, if there are any.
    pub fn between(first: u64, end: u64) -> Option<Self> {
        (first < end).then(|| Self { first, count: (end - first) as usize })
    }

    /// So many `battles` from `first`, in as few waves as may be.
    pub fn covering(first: u64, battles: u64) -> impl Iterator<Item = Self> {
        Self::sized(first, battles, |_| LARGEST)
    }

    /// Battles 1 to `battles`, so many at a time.
    pub fn even(battles: u64, size: u64) -> impl Iterator<Item = Self> {
        Self::sized(1, battles, move |_| size)
    }

    /// This one, so many battles at a time.
    pub fn in_pieces(self, size: u64) -> impl Iterator<Item = Self> {
        Self::sized(self.first, self.count as u64, move |_| size)
    }

    /// Battles 1 to `battles`, in waves that each add about an eighth to what has been played, so
    /// that play never goes on long after it could have stopped.
    pub fn growing(battles: u64) -> impl Iterator<Item = Self> {
        Self::sized(1, battles, |played| {
            (played / 8).clamp(SMALLEST, LARGEST) / SMALLEST * SMALLEST
        })
    }

    fn sized(first: u64, battles: u64, size: impl Fn(u64) -> u64) -> impl Iterator<Item = Self> {
        let mut played = 0;
        std::iter::from_fn(move || {
            let count = size(played).min(battles - played);
            let wave = Self { first: first + played, count: count as usize };
            played += count;
            (count > 0).then_some(wave)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn waves_cover_every_battle_once_and_a_shorter_run_stops_at_the_same_places() {
        let ends = |battles| Wave::growing(battles).map(Wave::last).collect::<Vec<_>>();
        assert_eq!(ends(250), [100, 200, 250]);
        assert!(ends(1_000_000).starts_with(&ends(1800)));
        let waves: Vec<_> = Wave::growing(1_000_000).collect();
        assert!(waves.windows(2).all(|pair| pair[1].first == pair[0].last() + 1));
        assert_eq!(
            Wave::covering(11, 70_000).map(Wave::last).collect::<Vec<_>>(),
            [65_546, 70_010]
        );
    }
}
