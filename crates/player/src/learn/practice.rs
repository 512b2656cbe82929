//! Practice: a short spell of learning under one program, from the shipped weights.

use sandtable_engine::{Program, Start};

use super::{COPIES, LAST_MARGIN, Optimizer, Rates, Settings, TrainingProgram, calibrate};
use crate::{Adaptation, Model, Tactics};

/// Battles that a step begins, counting copies. Many small steps teach more than a few large ones.
const FRESH: u64 = 16;
/// The critic misjudges rules that are new to it, so it is leant on less than in learning from
/// nothing. With a lambda of 0.7, some practice made a player worse.
const SETTINGS: Settings = Settings { lambda: 0.9, entropy: 0.0005, margin: LAST_MARGIN };
/// Battles that are played to find the usual size of an input that the model has never met.
const CALIBRATION: usize = 32;

#[derive(Clone, Copy, Debug)]
pub struct Method {
    /// At the start. It falls to nothing, since the noise of the last steps would cost as much as
    /// they teach.
    rate: f32,
    rates: Rates,
    /// At the start.
    settings: Settings,
}

impl Method {
    pub const LONG: Self = Self {
        rate: 0.0035,
        rates: Rates { warm_up: 20, critic: 1.0, threshold: None },
        settings: SETTINGS,
    };
    /// It keeps only what stands out from the noise, and so can afford larger steps.
    pub const SHORT: Self = Self {
        rate: 0.012,
        rates: Rates { critic: 0.3, threshold: Some(2.5), ..Self::LONG.rates },
        settings: SETTINGS,
    };
    /// For a game that the weights were not learnt on. It keeps its choices open for longer, and at
    /// first plays mostly for the margin, as in learning from nothing.
    pub const NEW_GAME: Self = Self {
        rate: 0.012,
        settings: Settings { entropy: 0.003, margin: 0.7, ..SETTINGS },
        ..Self::LONG
    };

    /// To a `share` of its rate.
    #[must_use]
    pub fn slowed(self, share: f32) -> Self {
        Self { rate: self.rate * share, ..self }
    }
}

/// Goes on `from` what a pair has learnt, for so many `battles` that have these `starts`. A side
/// whose tactics are not [`Tactics::Drawn`] stays as it is. `played` is told of each step's battles.
pub fn practise(
    (program, Method { rate, rates, settings: opening }): (&Program, Method),
    (shipped, from): (&Model, &Adaptation),
    tactics: [Tactics; 2],
    (mut starts, battles): (impl Iterator<Item = Start>, u64),
    played: &dyn Fn(u64),
) -> Adaptation {
    let mut model = shipped.adapted(from);
    let decisions = program.decisions.iter().map(|decision| &decision.inputs);
    let mut inputs = decisions.chain([&program.unit_inputs, &program.battle_inputs[0]]).flatten();
    let first = Vec::from_iter(starts.by_ref().take(CALIBRATION));
    if inputs.any(|input| !model.scales.contains_key(&input.name)) {
        calibrate(&mut model, [(program, first.clone())]);
    }
    // They are played again, or a new input that never counts would change the dice of the practice.
    let mut starts = first.into_iter().chain(starts);
    let training = TrainingProgram::prepare(&[program], &mut model, 0).swap_remove(0);
    let (mut optimizer, mut in_play) = (Optimizer::new(&model, rates), Vec::new());
    let steps = battles.div_ceil(FRESH);
    for step in 0..steps {
        let left = 1.0 - step as f32 / steps as f32;
        let settings =
            Settings { margin: LAST_MARGIN + (opening.margin - LAST_MARGIN) * left, ..opening };
        in_play.extend(starts.by_ref().take((FRESH / COPIES) as usize));
        let gradient = training.play(&model, tactics, settings, &mut in_play);
        optimizer.step(&mut model, &gradient, rate * left);
        played(FRESH.min(battles - step * FRESH));
    }
    Adaptation::between(shipped, &model)
}
