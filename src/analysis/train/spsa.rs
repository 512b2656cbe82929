//! The second part of the search: Spall's simultaneous perturbation. All the knobs are nudged at
//! once, each up or down by chance, and the nudge plays its opposite on the same dice. Every knob
//! then moves a little towards the winner, so each battle says something about all of them.

use super::TrainingSettings;
use super::evaluator::{Evaluation, Evaluator};
use crate::batch::Executor;
use crate::dice::Roll;
use crate::study::Player;

/// Enough to repay compiling a candidate.
const BATTLES_AN_EVALUATION: u64 = 64;
/// Nudges that are tried side by side. It is fixed, so that threads cannot change the search.
const NUDGES_A_ROUND: u64 = 16;
/// Steps moved for each unit of worth won, times the root of the number of nudges. So a knob that
/// makes no difference wanders by about a step, whatever the budget.
const PACE: f64 = 30.0;
const FASTEST: f64 = 1.5;

const BATTLES_A_ROUND: u64 = 2 * BATTLES_AN_EVALUATION * NUDGES_A_ROUND;

/// How much of a budget SPSA could use.
pub fn battles_used(settings: &TrainingSettings, budget: u64) -> u64 {
    if settings.knobs.iter().all(|knob| knob.is_whole) {
        0
    } else {
        budget - budget % BATTLES_A_ROUND
    }
}

pub fn spsa(
    evaluator: &mut Evaluator<'_, impl Executor>,
    settings: &TrainingSettings,
    from: &Player,
    budget: u64,
) -> Player {
    // A whole step in one of the others is too coarse to be a nudge; the coarse search has tried them.
    let knobs: Vec<_> = settings.knobs.iter().copied().filter(|knob| !knob.is_whole).collect();
    let mut values: Vec<_> = knobs.iter().map(|knob| settings.value(from, knob)).collect();
    let rounds = budget / BATTLES_A_ROUND;
    let first_pace = (PACE / ((rounds * NUDGES_A_ROUND) as f64).sqrt()).min(FASTEST);
    let mut dice = evaluator.dice();

    for round in 0..rounds {
        let mut sign = || f64::from(2 * dice.roll(2) - 3);
        let nudges: Vec<Vec<_>> =
            (0..NUDGES_A_ROUND).map(|_| knobs.iter().map(|_| sign()).collect()).collect();
        let nudged = |nudge: &[f64], way: f64| {
            let each = knobs.iter().zip(&values).zip(nudge);
            settings.turned(
                from,
                each.map(|((&knob, value), sign)| (knob, value + way * sign * knob.step)),
            )
        };
        let rivals: Vec<_> =
            nudges.iter().map(|nudge| [1.0, -1.0].map(|way| nudged(nudge, way))).collect();
        let mut evaluations = Vec::new();
        for (rivals, number) in rivals.iter().zip(round * NUDGES_A_ROUND..) {
            let (compiled, first) = (
                (number % evaluator.compiled_variants) as usize,
                evaluator.fresh(BATTLES_AN_EVALUATION),
            );
            evaluations.extend(rivals.iter().map(|player| Evaluation {
                alias: Some("a step in the climb"),
                player,
                compiled,
                first,
                battles: BATTLES_AN_EVALUATION,
            }));
        }

        // Slowing down lets it settle.
        let pace = first_pace * (1.0 - 0.9 * round as f64 / rounds as f64);
        for (nudge, worths) in nudges.iter().zip(evaluator.spar(&evaluations).chunks(2)) {
            for ((knob, value), sign) in knobs.iter().zip(&mut values).zip(nudge) {
                *value = knob.nearest(*value + pace * (worths[0] - worths[1]) * sign * knob.step);
            }
        }
    }
    settings.turned(from, knobs.into_iter().zip(values))
}
