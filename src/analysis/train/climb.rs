//! The second part of the search: Spall's simultaneous perturbation. All the knobs are nudged at
//! once, each up or down by chance, and the nudge plays its opposite on the same dice. Every knob
//! then moves a little towards the winner, so each battle says something about all of them.

use super::Regimen;
use super::gym::{Bout, Gym};
use crate::batch::Venue;
use crate::dice::Roll;
use crate::study::Player;

/// Enough to repay compiling a candidate.
const BATTLES_A_BOUT: u64 = 64;
/// Nudges that are tried side by side. It is fixed, so that threads cannot change the search.
const NUDGES_A_ROUND: u64 = 16;
/// Steps moved for each unit of worth won, times the root of the number of nudges. So a knob that
/// makes no difference wanders by about a step, whatever the budget.
const PACE: f64 = 30.0;
const FASTEST: f64 = 1.5;

const BATTLES_A_ROUND: u64 = 2 * BATTLES_A_BOUT * NUDGES_A_ROUND;

/// How much of a budget a climb could use.
pub fn battles_used(regimen: &Regimen, budget: u64) -> u64 {
    if regimen.knobs.iter().all(|knob| knob.is_whole) {
        0
    } else {
        budget - budget % BATTLES_A_ROUND
    }
}

pub fn climb(
    gym: &mut Gym<'_, impl Venue>,
    regimen: &Regimen,
    from: &Player,
    budget: u64,
) -> Player {
    // A whole step in one of the others is too coarse to be a nudge; scouting has tried them.
    let knobs: Vec<_> = regimen.knobs.iter().copied().filter(|knob| !knob.is_whole).collect();
    let mut values: Vec<_> = knobs.iter().map(|knob| regimen.value(from, knob)).collect();
    let rounds = budget / BATTLES_A_ROUND;
    let first_pace = (PACE / ((rounds * NUDGES_A_ROUND) as f64).sqrt()).min(FASTEST);
    let mut dice = gym.dice();

    for round in 0..rounds {
        let mut sign = || f64::from(2 * dice.roll(2) - 3);
        let nudges: Vec<Vec<_>> =
            (0..NUDGES_A_ROUND).map(|_| knobs.iter().map(|_| sign()).collect()).collect();
        let nudged = |nudge: &[f64], way: f64| {
            let each = knobs.iter().zip(&values).zip(nudge);
            regimen.turned(
                from,
                each.map(|((&knob, value), sign)| (knob, value + way * sign * knob.step)),
            )
        };
        let rivals: Vec<_> =
            nudges.iter().map(|nudge| [1.0, -1.0].map(|way| nudged(nudge, way))).collect();
        let mut bouts = Vec::new();
        for (rivals, number) in rivals.iter().zip(round * NUDGES_A_ROUND..) {
            let (fixture, first) = ((number % gym.fixtures) as usize, gym.fresh(BATTLES_A_BOUT));
            bouts.extend(rivals.iter().map(|player| Bout {
                alias: Some("a step in the climb"),
                player,
                fixture,
                first,
                battles: BATTLES_A_BOUT,
            }));
        }

        // Slowing down lets it settle.
        let pace = first_pace * (1.0 - 0.9 * round as f64 / rounds as f64);
        for (nudge, worths) in nudges.iter().zip(gym.spar(&bouts).chunks(2)) {
            for ((knob, value), sign) in knobs.iter().zip(&mut values).zip(nudge) {
                *value = knob.nearest(*value + pace * (worths[0] - worths[1]) * sign * knob.step);
            }
        }
    }
    regimen.turned(from, knobs.into_iter().zip(values))
}
