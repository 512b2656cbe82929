//! The first part of the search: changes too large for SPSA to find.

use super::TrainingSettings;
use super::evaluator::Evaluator;
use crate::batch::Executor;
use crate::study::Player;

/// How far a knob is thrown, in its own steps.
const JUMPS: [f64; 4] = [-8.0, -3.0, 3.0, 8.0];
const WHOLE_JUMPS: [f64; 4] = [-2.0, -1.0, 1.0, 3.0];
const SHORTLIST: usize = 6;

/// Races the tricks and a jump of each knob, and then the best of them together.
pub fn coarse_search(
    evaluator: &mut Evaluator<'_, impl Executor>,
    settings: &TrainingSettings,
    tricks: &[(String, Player)],
    budget: u64,
) -> Player {
    let start = &settings.start;
    let jumps = settings.knobs.iter().flat_map(|&knob| {
        let jumps = if knob.is_whole { WHOLE_JUMPS } else { JUMPS };
        jumps.map(|steps| {
            settings.turned(start, [(knob, settings.value(start, knob) + steps * knob.step)])
        })
    });
    let tricks = tricks.iter().map(|(_, player)| player.clone());
    let field = crate::lists::distinct([start.clone()].into_iter().chain(tricks).chain(jumps));
    // A race that drops nobody is not played, and would leave a small field unranked.
    let kept = SHORTLIST.min(field.len() - 1).max(1);
    let shortlist = evaluator.race(field, kept, budget - budget / 4);

    // The best alone, then with the second, and so on. Where two turn one knob, the better has it.
    let together = (0..=shortlist.len()).map(|count| {
        let moves = shortlist[..count].iter().rev().flat_map(|player| {
            settings.moves(player).map(|(knob, _)| (knob, settings.value(player, knob)))
        });
        settings.turned(start, moves)
    });
    evaluator.race(together.collect(), 1, budget / 4).swap_remove(0)
}
