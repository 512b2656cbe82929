//! Who won.

use serde::{Deserialize, Serialize};

use crate::game::Side;
use crate::stats::Rate;

/// The side that won a battle, or nothing for a draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Verdict(pub Option<Side>);

impl Verdict {
    pub const ALL: [Self; 3] = [Self(Some(Side::First)), Self(Some(Side::Second)), Self(None)];

    pub fn index(self) -> usize {
        self.0.map_or(2, usize::from)
    }

    /// 2 for a win, 1 for a draw and 0 for a loss.
    pub fn half_points(self, side: Side) -> u64 {
        self.0.map_or(1, |winner| 2 * u64::from(winner == side))
    }

    /// A side's score, from how many `battles` had each verdict, by its index.
    pub fn score(side: Side, battles: [u64; 3]) -> Rate {
        let mut score = Rate::default();
        for verdict in Self::ALL {
            score.record(verdict.half_points(side), 2, battles[verdict.index()]);
        }
        score
    }
}

/// Those of some battles in order. They are stored four to a byte, as there may be billions.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Packed", into = "Packed")]
pub struct Verdicts(pub Vec<Verdict>);

/// Two bits for each, the first lowest. The fourth value fills out the last byte.
#[derive(Serialize, Deserialize)]
struct Packed(Vec<u8>);

impl From<Verdicts> for Packed {
    fn from(Verdicts(verdicts): Verdicts) -> Self {
        let push = |byte: u8, verdict: &Verdict| byte << 2 | verdict.index() as u8;
        Self(verdicts.chunks(4).map(|four| four.iter().rfold(u8::MAX, push)).collect())
    }
}

impl From<Packed> for Verdicts {
    fn from(Packed(bytes): Packed) -> Self {
        let indices = bytes.into_iter().flat_map(|byte| [0, 2, 4, 6].map(|at| byte >> at & 3));
        Self(indices.filter_map(|index| Verdict::ALL.get(usize::from(index)).copied()).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_number_of_verdicts_comes_back_as_it_was_packed() {
        for count in 0..10_usize {
            let verdicts = Verdicts((0..count).map(|at| Verdict::ALL[(at + count) % 3]).collect());
            let packed = Packed::from(verdicts.clone());
            assert_eq!((packed.0.len(), Verdicts::from(packed)), (count.div_ceil(4), verdicts));
        }
    }
}
