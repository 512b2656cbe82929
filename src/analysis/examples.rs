//! Picks the battles that are worth watching.

use crate::batch::{self, CompiledVariant, Wave};
use crate::game::Side;

// Battles are played again for their margins, a look at a time, until each side has a few wins.
const BATTLES_A_LOOK: u64 = 200;
const EXPERT_BATTLES_A_LOOK: u64 = 8;
const MOST_LOOKS: usize = 10;
/// One to be typical, and one for an upset.
const WINS_WANTED: usize = 2;
/// In standard errors. With less, the side that is behind in these few battles may be the favourite.
const CLEAR_LEAD: f64 = 3.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Its win with the middle margin of points.
    TypicalWin(Side),
    /// The widest win of the side that clearly wins less often.
    Upset(Side),
}

/// Some of battles 1 to `battles`, by number.
pub fn examples(compiled: &CompiledVariant, seed: u64, battles: u64) -> Vec<(Role, u64)> {
    let wins = wins_by_margin(compiled, seed, battles);
    let typical = |side: Side| {
        Some((Role::TypicalWin(side), wins[side].get(wins[side].len().checked_sub(1)? / 2)?.1))
    };
    let underdog =
        if wins[Side::First].len() < wins[Side::Second].len() { Side::First } else { Side::Second };
    let [fewer, more] = [underdog, underdog.enemy()].map(|side| wins[side].len() as f64);
    let upset = wins[underdog]
        .last()
        .filter(|_| fewer > 1.0 && more - fewer > CLEAR_LEAD * (more + fewer).sqrt())
        .map(|&(_, battle)| (Role::Upset(underdog), battle));
    Side::BOTH.into_iter().filter_map(typical).chain(upset).collect()
}

/// For each side, the margins and numbers of its wins in the first few battles, narrowest first.
fn wins_by_margin(compiled: &CompiledVariant, seed: u64, battles: u64) -> [Vec<(i64, u64)>; 2] {
    let at_a_look = if compiled.game.is_slow() { EXPERT_BATTLES_A_LOOK } else { BATTLES_A_LOOK };
    let mut wins = [Vec::new(), Vec::new()];
    for wave in Wave::even(battles, at_a_look).take(MOST_LOOKS) {
        for (outcome, battle) in batch::outcomes(compiled, seed, wave, &()).iter().zip(wave.first..)
        {
            if let Some(side) = outcome.winner {
                let [own, enemy] = [side, side.enemy()].map(|side| i64::from(outcome.points[side]));
                wins[side].push((own - enemy, battle));
            }
        }
        if wins.iter().all(|own| own.len() >= WINS_WANTED) {
            break;
        }
    }
    wins.iter_mut().for_each(|own| own.sort_unstable());
    wins
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::tests::DUEL;
    use crate::study::from_text;

    /// The second side misses on rolls `up_to` this.
    fn duel(up_to: u32) -> CompiledVariant {
        let edit = format!("rules_for.b.fire.table.1.up_to={up_to}");
        from_text(DUEL, &[&edit]).unwrap().resolved(0).compiled()
    }

    #[test]
    fn the_search_ends_with_the_look_that_finds_a_second_win_for_each_side() {
        let lopsided = duel(99);
        let second_win = |seed| {
            let all = batch::outcomes(&lopsided, seed, Wave { first: 1, count: 1800 }, &());
            let battles = all.into_iter().zip(1_u64..);
            let mut rare = battles.filter(|(outcome, _)| outcome.winner == Some(Side::Second));
            rare.nth(1).map(|(_, battle)| (seed, battle))
        };
        // One that comes in the first look could not tell.
        let (seed, second_win) = (1..20).filter_map(second_win).find(|own| own.1 > 200).unwrap();
        let wins = wins_by_margin(&lopsided, seed, 100_000);
        let last = wins.iter().flatten().map(|&(_, battle)| battle).max().unwrap();
        assert_eq!(last.div_ceil(200), second_win.div_ceil(200));
    }

    #[test]
    fn only_battles_that_the_run_played_are_shown() {
        let shown = examples(&duel(50), 1, 20);
        assert!(shown.len() == 2 && shown.iter().all(|&(_, battle)| battle <= 20), "{shown:?}");
    }

    #[test]
    fn an_upset_is_never_a_win_for_the_favourite() {
        let upsets = |up_to| {
            let duel = duel(up_to);
            let shown = (1..=20).flat_map(|seed| examples(&duel, seed, 200));
            Vec::from_iter(shown.map(|own| own.0).filter(|role| matches!(role, Role::Upset(_))))
        };
        assert!(!upsets(51).contains(&Role::Upset(Side::First)));
        assert_eq!(upsets(80), [Role::Upset(Side::Second); 20]);
    }
}
