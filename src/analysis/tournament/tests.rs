//! What is made of a table of results.

use super::*;
use crate::study::from_text;

/// Each row is two players and the first one's wins in 1,000 pairs of battles.
fn tournament(players: usize, rows: &[(usize, usize, u64)]) -> Tournament {
    let study = from_text("system = 'staff-points'\nscenario = 'meeting'", &[]).unwrap();
    let terms = Terms {
        seed: 1,
        battles: 0,
        plan: Plan::default(),
        tournaments: 1,
        later: 0,
        mirrors: false,
    };
    let mut tournament = Tournament::hold(players, |_| study.resolved(0).compiled(), terms, &());
    tournament.battles = 1000;
    for &(a, b, wins) in rows {
        for (player, opponent, wins) in [(a, b, wins), (b, a, 1000 - wins)] {
            let results = &mut tournament.all.matches[player * players + opponent];
            (results[2][2], results[0][0]) = (wins, 1000 - wins);
            tournament.all.standings[player].record(wins, 1000, 1);
        }
    }
    tournament
}

#[test]
fn the_best_player_is_the_one_that_beats_all_even_if_another_scores_more() {
    let tournament = tournament(3, &[(0, 1, 600), (0, 2, 620), (1, 2, 1000)]);
    assert_eq!(tournament.ranking(), [1, 0, 2]);
    assert_eq!(tournament.call(), Call::Best { player: 0, rival: 1 });
    // The second does better against the third than the first does, so it is not dominated.
    assert_eq!([0, 1, 2].map(|player| tournament.dominator(player)), [None, None, Some(0)]);
}

#[test]
fn two_that_both_always_beat_a_third_can_still_be_told_apart() {
    let tournament = tournament(3, &[(0, 1, 700), (0, 2, 1000), (1, 2, 1000)]);
    assert_eq!(tournament.dominator(1), Some(0));
}

#[test]
fn in_a_ring_nobody_is_best_or_dominated() {
    let tournament = tournament(3, &[(0, 1, 700), (1, 2, 700), (2, 0, 700)]);
    assert_eq!((tournament.call(), tournament.cycles()), (Call::NoBest, vec![vec![0, 1, 2]]));
    assert!((0..3).all(|player| tournament.dominator(player).is_none()));
    assert!(tournament.mix().iter().all(|share| (share - 1.0 / 3.0).abs() < 1e-9));
}

#[test]
fn a_close_call_says_what_would_settle_it() {
    // For a gap of 0.02 at 95% and four times in five: (1.96 + 0.84)^2 x 0.25 / 0.02^2 = 4,900.
    let needed = Needed { battles: 4900, is_a_floor: false, pairs: None };
    assert_eq!(
        tournament(2, &[(0, 1, 480)]).call(),
        Call::TooClose { player: 1, rival: 0, needed }
    );
    let dead_heat = tournament(2, &[(0, 1, 500)]).call();
    assert!(matches!(dead_heat, Call::TooClose { needed: Needed { is_a_floor: true, .. }, .. }));
}

#[test]
fn a_lead_that_would_do_alone_is_not_enough_among_many_pairings() {
    let mut tournament = tournament(2, &[(0, 1, 540)]);
    assert!(tournament.beats(0, 1));
    tournament.pairings_judged = 20;
    assert!(!tournament.beats(0, 1));
}

#[test]
fn the_closest_open_pairing_is_the_one_that_must_be_settled() {
    let call = tournament(3, &[(0, 1, 490), (0, 2, 502), (1, 2, 470)]).call();
    assert!(matches!(call, Call::TooClose { player: 2, rival: 0, .. }), "{call:?}");
}
