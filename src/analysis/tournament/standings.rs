//! What a tournament shows. Whatever is called sure here allows for every pairing of the study.

use super::{Seats, Tournament};
use crate::analysis::equilibrium;
use crate::stats::{Estimate, Sources};

/// A player is dominated by one that beats it, and surely scores no more than this below it against
/// anyone else. With no allowance, two that both always beat a third could never be told apart.
const NO_WORSE: f64 = 0.02;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Call {
    /// It beats every other player, and `rival` by least.
    Best { player: usize, rival: usize },
    /// Every player is beaten by another.
    NoBest,
    /// Nobody is known to beat `player`, but nor is it known to beat `rival`, which would take
    /// longest to settle.
    TooClose { player: usize, rival: usize, needed: Needed },
}

/// The battles in each seating that would settle a close call, four times in five.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Needed {
    pub battles: u64,
    /// The gap that was seen is too small to go by, so this is for the smallest worth a thought.
    pub is_a_floor: bool,
    /// The pairs of players that it would take too, if they are the larger part of the doubt.
    pub pairs: Option<u64>,
}

impl Call {
    /// The leader, and the player that it finds hardest.
    pub fn pair(self) -> Option<[usize; 2]> {
        match self {
            Self::Best { player, rival } | Self::TooClose { player, rival, .. } => {
                Some([player, rival])
            }
            Self::NoBest => None,
        }
    }
}

impl Tournament {
    pub fn head_to_head(&self, player: usize, opponent: usize) -> Estimate {
        self.score(player, opponent, Seats::Both, self.joint())
    }

    pub fn beats(&self, player: usize, opponent: usize) -> bool {
        self.head_to_head(player, opponent).low > 0.5
    }

    /// The best first; between equals, in the study's order.
    pub fn ranking(&self) -> Vec<usize> {
        let mut ranking: Vec<_> = (0..self.players).collect();
        ranking.sort_by_key(|&player| std::cmp::Reverse(self.all.standings[player].successes));
        ranking
    }

    pub fn call(&self) -> Call {
        let Some(player) = self.unbeaten().next() else {
            return Call::NoBest;
        };
        let scores = self.opponents(player).map(|rival| (rival, self.head_to_head(player, rival)));
        let open = scores.clone().filter(|(_, score)| score.low <= 0.5);
        let needs =
            open.map(|(rival, score)| (rival, self.needed(score, self.sources(player, rival))));
        if let Some((rival, needed)) = needs.max_by_key(|(_, needed)| needed.battles) {
            return Call::TooClose { player, rival, needed };
        }
        let closest = scores.min_by(|a, b| a.1.value.total_cmp(&b.1.value));
        Call::Best { player, rival: closest.expect("a tournament has two players").0 }
    }

    /// Of the interval of [`Self::head_to_head`].
    pub fn sources(&self, player: usize, opponent: usize) -> Sources {
        let score = |confidence| Some(self.score(player, opponent, Seats::Both, confidence));
        Sources::of(self.joint(), score).expect("there is always a score")
    }

    fn needed(&self, score: Estimate, sources: Sources) -> Needed {
        let (gap, least) = ((score.value - 0.5).abs(), score.half_width() / 10.0);
        let times = (score.half_width() / gap.max(least)).powi(2).max(1.0)
            * self.joint().battles_for_power();
        // Two figures are all that such a guess is good for.
        let battles = (self.battles as f64 * times).ceil() as u64;
        let unit = 10_u64.pow(battles.ilog10().saturating_sub(1));
        let pairs = (sources.players > sources.dice)
            .then(|| (self.by_pair.len() as f64 * times).ceil() as u64);
        Needed { battles: battles.div_ceil(unit) * unit, is_a_floor: gap < least, pairs }
    }

    /// The best of the players that dominate this one.
    pub fn dominator(&self, player: usize) -> Option<usize> {
        let dominates = |&better: &usize| {
            let does_no_worse = |third| {
                self.head_to_head(better, third).low
                    >= self.head_to_head(player, third).high - NO_WORSE
            };
            self.beats(better, player)
                && self.opponents(player).filter(|&third| third != better).all(does_no_worse)
        };
        self.ranking().into_iter().find(dominates)
    }

    /// The equilibrium, taking the scores as they fell.
    pub fn mix(&self) -> Vec<f64> {
        equilibrium::mix(self.players, |a, b| self.head_to_head(a, b).value)
    }

    pub fn cycles(&self) -> Vec<Vec<usize>> {
        equilibrium::cycles(self.players, |a, b| self.beats(a, b))
    }
}
