//! `learn`: teaches a rulebook's player by self-play under every variant of a study.

use std::any::Any;

use sandtable_engine::{Start, mix};
use sandtable_player::learn::{
    COPIES, LAST_MARGIN, Optimizer, Rates, Settings, TrainingProgram, calibrate,
};
use sandtable_player::{Model, Tactics};

use crate::batch::Executor;
use crate::rulebook::Game;
use crate::study::Study;

/// Battles that a variant begins whenever its turn comes, counting copies. Those that it has in play
/// go on with them.
const FRESH: u64 = 32;
const VARIANTS_A_STEP: u64 = 2;
const RATES: Rates = Rates { warm_up: 40, critic: 0.5, threshold: None };
/// Battles of each variant that are played at random, to find the usual size of each input.
const CALIBRATION: u64 = 64;

/// A step's settings, and its rate. Neither depends on how many steps are to come, so a shorter run
/// is the start of a longer one.
fn schedule(step: u64) -> (Settings, f32) {
    let margin = LAST_MARGIN + (0.7 - LAST_MARGIN) * (1.0 - step as f32 / 8000.0).max(0.0);
    let decay = |halving: f32| 1.0 / (1.0 + 3.0 * step as f32 / halving).sqrt();
    // Late on, what is left to learn is what the critic misjudges, so it is leant on less.
    let lambda = 0.7 + 0.2 * ((step as f32 - 19_000.0) / 2000.0).clamp(0.0, 1.0);
    (Settings { lambda, entropy: 0.003 * decay(1500.0), margin }, 0.012 * decay(1000.0))
}

/// It plays `study.battles` in all, and tells `played` of each step's.
pub fn learn(
    study: &Study,
    mut model: Model,
    played: impl Fn(u64),
    executor: &impl Executor,
) -> Model {
    let game = |variant| (study.compile(variant) as Box<dyn Any>).downcast::<Game>();
    let games = (0..study.variants.len()).map(|own| game(own).expect("every game is a rulebook's"));
    let games = Vec::from_iter(games);
    calibrate(
        &mut model,
        games.iter().map(|game| (&game.program, game.starts(study.seed, 0..CALIBRATION).collect())),
    );
    let programs = TrainingProgram::prepare(
        &Vec::from_iter(games.iter().map(|game| &game.program)),
        &mut model,
        study.seed,
    );
    let (mut optimizer, steps) =
        (Optimizer::new(&model, RATES), study.battles.div_ceil(FRESH * VARIANTS_A_STEP));
    // Each place in a step has battles of its own, as both may fall to the same variant.
    let mut in_play = vec![vec![Vec::new(); games.len()]; VARIANTS_A_STEP as usize];
    for step in 0..steps {
        let (settings, rate) = schedule(step);
        let play = |(place, in_play): (usize, &mut Vec<Vec<Start>>)| {
            let block = step * VARIANTS_A_STEP + place as u64;
            let variant = variant_of(step, games.len(), mix(study.seed, place as u64));
            let (game, first) = (&games[variant], CALIBRATION + block * FRESH);
            let starts = game.starts(study.seed, first..first + FRESH / COPIES);
            in_play[variant].extend(starts.map(|start| Start { hears_wants: false, ..start }));
            programs[variant].play(
                &model,
                game.tactics(Tactics::Drawn),
                settings,
                &mut in_play[variant],
            )
        };
        let mut gradients = executor.map(in_play.iter_mut().enumerate(), play);
        // Floats are added in a fixed order, whichever thread made them.
        let (total, others) = gradients.split_first_mut().expect("a step has variants");
        others.iter().for_each(|other| total.add(other));
        optimizer.step(&mut model, total, rate);
        played(FRESH * VARIANTS_A_STEP);
    }
    optimizer.average().clone()
}

/// Each round takes every variant once, in an order of its own.
fn variant_of(step: u64, variants: usize, seed: u64) -> usize {
    let (round, mut order) = (step / variants as u64, Vec::from_iter(0..variants));
    order.sort_by_key(|&variant| mix(mix(seed, round), variant as u64));
    order[step as usize % variants]
}

#[cfg(test)]
mod tests {
    use sandtable_engine::{Options, play};
    use sandtable_player::{Agent, Policy};

    use super::*;

    #[test]
    #[ignore = "slow"]
    fn from_nothing_it_learns_to_beat_a_player_that_knows_nothing() {
        let text = "system = 'staff-points'\nscenario = 'raid'\nbattles = 5000";
        let game = crate::rulebook::tests::rulebook_game(text, &[]).unwrap();
        let models = [
            learn(&crate::study::from_text(text, &[]).unwrap(), Model::default(), |_| {}, &()),
            Model::default(),
        ];
        let policies = models.each_ref().map(|model| Policy::new(&game.program, model));
        for seat in 0..2 {
            let sides = [seat, 1 - seat].map(|own| (&policies[own], &models[own]));
            let (mut agent, mut wins) =
                (Agent::new(sides, [Tactics::Drawn; 2], Default::default()), 0);
            play(
                &game.program,
                &mut game.starts(2, 0..400),
                &mut agent,
                Options::default(),
                &mut |battle| {
                    wins += usize::from(battle.winner == Some(seat));
                },
            );
            assert!(wins > 320, "{wins} of 400 from seat {seat}");
        }
    }
}
