//! What a table of every player's score against every other says of them as a whole.

use microlp::{ComparisonOp, OptimizationDirection, Problem};

/// How often to play each, so that the mix scores as much as it can against its best reply.
/// `score(a, b)` is a's against b.
pub fn mix(players: usize, score: impl Fn(usize, usize) -> f64) -> Vec<f64> {
    let mut problem = Problem::new(OptimizationDirection::Maximize);
    let worst = problem.add_var(1.0, (0.0, 1.0));
    let shares: Vec<_> = (0..players).map(|_| problem.add_var(0.0, (0.0, 1.0))).collect();
    let whole: Vec<_> = shares.iter().map(|&share| (share, 1.0)).collect();
    problem.add_constraint(whole, ComparisonOp::Eq, 1.0);
    for reply in 0..players {
        let scores =
            shares.iter().enumerate().map(|(player, &share)| (share, score(player, reply)));
        let margin: Vec<_> = scores.chain([(worst, -1.0)]).collect();
        problem.add_constraint(margin, ComparisonOp::Ge, 0.0);
    }
    let solution = problem.solve().ok().and_then(|outcome| outcome.into_solution().ok());
    let solution = solution.expect("any mix is feasible, a score is bounded, and no limit is set");
    shares.iter().map(|&share| solution[share].max(0.0)).collect()
}

/// Rings in which each player beats the next and the last beats the first: the shortest through
/// each player that is in one.
pub fn cycles(players: usize, beats: impl Fn(usize, usize) -> bool) -> Vec<Vec<usize>> {
    let mut cycles = Vec::new();
    for start in 0..players {
        if let Some(mut cycle) = shortest_cycle(start, players, &beats) {
            let first = (0..cycle.len()).min_by_key(|&place| cycle[place]).unwrap_or_default();
            cycle.rotate_left(first);
            if !cycles.contains(&cycle) {
                cycles.push(cycle);
            }
        }
    }
    cycles
}

fn shortest_cycle(
    start: usize,
    players: usize,
    beats: impl Fn(usize, usize) -> bool,
) -> Option<Vec<usize>> {
    let (mut paths, mut is_reached) =
        (std::collections::VecDeque::from([vec![start]]), vec![false; players]);
    while let Some(path) = paths.pop_front() {
        for next in (0..players).filter(|&next| beats(path[path.len() - 1], next)) {
            if next == start {
                return Some(path);
            }
            if !std::mem::replace(&mut is_reached[next], true) {
                paths.push_back([&path[..], &[next]].concat());
            }
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Rock, scissors and paper, with rock's win worth double, and a fourth that loses to all.
    const SCORES: [[f64; 4]; 4] =
        [[0.5, 0.9, 0.3, 0.6], [0.1, 0.5, 0.7, 0.6], [0.7, 0.3, 0.5, 0.6], [0.4, 0.4, 0.4, 0.5]];

    #[test]
    fn the_mix_leaves_no_reply_with_an_edge() {
        let mix = mix(4, |a, b| SCORES[a][b]);
        let is_near = |(share, exact): (&f64, f64)| (share - exact).abs() < 1e-9;
        assert!(mix.iter().zip([0.25, 0.25, 0.5, 0.0]).all(is_near), "{mix:?}");
    }

    #[test]
    fn a_ring_is_found_once_however_long() {
        assert_eq!(cycles(4, |a, b| SCORES[a][b] > 0.5), [[0, 1, 2]]);
        assert_eq!(cycles(5, |a, b| b == (a + 1) % 5), [[0, 1, 2, 3, 4]]);
        assert!(cycles(5, |a, b| a < b).is_empty());
    }
}
