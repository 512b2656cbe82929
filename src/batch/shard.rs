//! One of several machines' share of the battles.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::Wave;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    /// From 1.
    pub number: u32,
    pub of: u32,
}

impl Shard {
    const MOST: u32 = 10_000;

    /// Its piece of a wave. The pieces are dealt round from a place that the request's `key` gives,
    /// so that a sweep of very short waves is shared out too.
    pub fn piece(self, wave: Wave, key: u128) -> Option<Wave> {
        let shards = u64::from(self.of);
        let place = (u64::from(self.number) + key as u64 % shards) % shards;
        let [start, end] = [place, place + 1].map(|place| place * wave.count as u64 / shards);
        Wave::between(wave.first + start, wave.first + end)
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let read = |(number, of): (&str, &str)| {
            Some(Self { number: number.trim().parse().ok()?, of: of.trim().parse().ok()? })
        };
        let is_sound =
            |shard: &Self| (1..=shard.of).contains(&shard.number) && shard.of <= Self::MOST;
        text.split_once('/').and_then(read).filter(is_sound).ok_or_else(|| {
            format!("write 3/7 for the third of seven: count from 1, to {} at most", Self::MOST)
        })
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.of)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded_cases(256))]

        #[test]
        fn every_battle_falls_to_just_one_shard(of in 1..40_u32, count in 1..200_usize, key: u128) {
            let wave = Wave { first: 70, count };
            let pieces = (1..=of).filter_map(|number| Shard { number, of }.piece(wave, key));
            let mut battles: Vec<_> = pieces.flat_map(|piece| piece.first..=piece.last()).collect();
            battles.sort_unstable();
            prop_assert_eq!(battles, (70..=wave.last()).collect::<Vec<_>>());
        }
    }
}
