//! `train`: the search for the best reply to the other side.
//!
//! A player that can learn goes on learning against an enemy that has stopped. Otherwise, or if
//! knobs are asked for, the search is of those: it looks for large changes and cheap tricks, and
//! then refines by small ones. Whatever it finds has been picked for its luck as well, so it is
//! confirmed on fresh dice.

mod coarse_search;
mod evaluator;
mod settings;
mod spsa;

pub use settings::{Request, TrainingSettings};

use self::evaluator::Evaluator;
use crate::batch::Executor;
use crate::stats::Estimate;
use crate::study::{Player, Study};

// Shares of the budget. The coarse search gets what SPSA cannot use, and the rest goes on the finalists.
const COARSE_SEARCH: f64 = 0.3;
const SPSA: f64 = 0.6;
/// A knob that has moved by fewer steps than one of these may only have wandered.
const DRIFTS: [f64; 2] = [1.25, 0.5];

#[derive(Debug)]
pub struct Training {
    pub settings: TrainingSettings,
    pub sides: [String; 2],
    /// Who it played against, under the first of the variants.
    pub opponent: Player,
    /// The battles that the search took.
    pub searched: u64,
    pub untrained: Confirmation,
    pub trained: Confirmation,
    /// Each cheap trick, played by the untrained player.
    pub tricks: Vec<Confirmation>,
}

/// How a player did on fresh dice.
#[derive(Clone, Debug)]
pub struct Confirmation {
    pub name: String,
    pub player: Player,
    pub score: Estimate,
    /// Over the untrained player, battle by battle.
    pub gain: Estimate,
}

pub fn train(study: &Study, settings: TrainingSettings, executor: &impl Executor) -> Training {
    let mut evaluator = Evaluator::new(study, &settings, executor);
    let (start, tricks) = (settings.start.clone(), settings.tricks(study));
    let confirmations = (2 + tricks.len() as u64) * evaluator.compiled_variants * study.battles;
    let (best, searched) = search(&mut evaluator, &settings, &tricks, (confirmations, executor));

    let named = [("untrained".to_owned(), start), ("trained".to_owned(), best)];
    let players: Vec<_> = named.into_iter().chain(tricks).collect();
    evaluator.prepare(&Vec::from_iter(players.iter().map(|(_, player)| player)));
    executor.expects(confirmations);
    let mut showings = evaluator.confirm(players, study.battles);
    let tricks = showings.split_off(2);
    let [untrained, trained] = showings.try_into().expect("those two are left");
    let resolved = study.resolved(settings.variants[0]);
    let opponent = resolved.players[settings.trainee_side().enemy()].clone();
    Training { searched, settings, sides: resolved.sides, opponent, untrained, trained, tricks }
}

/// The search alone, for a caller that will try the player on fresh dice itself.
pub(super) fn search_for_player(
    study: &Study,
    settings: &TrainingSettings,
    executor: &impl Executor,
) -> Player {
    search(
        &mut Evaluator::new(study, settings, executor),
        settings,
        &settings.tricks(study),
        (0, executor),
    )
    .0
}

/// The player, and the battles of the search. The executor is to expect so many `later` ones too.
fn search<V: Executor>(
    evaluator: &mut Evaluator<'_, V>,
    settings: &TrainingSettings,
    tricks: &[(String, Player)],
    (later, executor): (u64, &V),
) -> (Player, u64) {
    // It learns when it is first seated.
    if let Some(pairs) = settings.learning_pairs {
        let each = (settings.budget / evaluator.compiled_variants / pairs).max(1);
        return (settings.start.replying(each), each * evaluator.compiled_variants * pairs);
    }
    evaluator.practise_for_search(&settings.start);
    executor.expects(settings.budget + later);
    let share = |share: f64| (settings.budget as f64 * share) as u64;
    let refining = spsa::battles_used(settings, share(SPSA));
    let coarse_budget = share(COARSE_SEARCH + SPSA) - refining;
    let coarse = coarse_search::coarse_search(evaluator, settings, tricks, coarse_budget);
    let refined = spsa::spsa(evaluator, settings, &coarse, refining);
    let [plain, fairly_plain] =
        DRIFTS.map(|steps| settings.without_drift(&refined, &coarse, steps));
    // The plainer of two that do as well comes first, and so wins.
    let finalists = vec![settings.start.clone(), coarse, plain, fairly_plain, refined];
    (
        evaluator.race(finalists, 1, share(1.0 - COARSE_SEARCH - SPSA)).swap_remove(0),
        evaluator.played(),
    )
}

impl Training {
    /// "union", or "both".
    pub fn seats(&self) -> &str {
        self.settings.seats.name(&self.sides)
    }
}
