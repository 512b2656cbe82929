//! Picks the battles that are worth watching.

use crate::batch::{self, Fixture, Wave};
use crate::engine::Side;

/// The battles that are looked through. If a side wins none of them, so many times more are.
const FIRST: u64 = 200;
const FOR_EXPERTS: u64 = 8;
const FURTHER: u64 = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Its win with the middle margin of points.
    TypicalWin(Side),
    /// The widest win of the side that wins less often.
    Upset(Side),
}

/// Some of battles 1 to `battles`, by number.
pub fn examples(fixture: &Fixture, seed: u64, battles: u64) -> Vec<(Role, u64)> {
    let wins_in = |count: u64| {
        let wave = Wave { first: 1, count: count.min(battles) as usize };
        let outcomes = batch::outcomes(fixture, seed, wave, &());
        Side::BOTH.map(|side| {
            let won = outcomes.iter().zip(1..).filter(|(outcome, _)| outcome.winner == Some(side));
            let mut by_margin: Vec<(i64, u64)> = won
                .map(|(outcome, battle)| {
                    (
                        i64::from(outcome.points[side]) - i64::from(outcome.points[side.enemy()]),
                        battle,
                    )
                })
                .collect();
            by_margin.sort_unstable();
            by_margin
        })
    };
    let first = if fixture.contest.is_slow() { FOR_EXPERTS } else { FIRST };
    let mut wins = wins_in(first);
    if battles > first && wins.iter().any(|own| own.len() < 2) {
        wins = wins_in(FURTHER * first);
    }
    let typical = |side: Side| {
        Some((Role::TypicalWin(side), wins[side].get(wins[side].len().checked_sub(1)? / 2)?.1))
    };
    let underdog =
        if wins[Side::First].len() < wins[Side::Second].len() { Side::First } else { Side::Second };
    let upset = wins[underdog]
        .last()
        .filter(|_| wins[underdog].len() > 1)
        .map(|&(_, battle)| (Role::Upset(underdog), battle));
    Side::BOTH.into_iter().filter_map(typical).chain(upset).collect()
}
