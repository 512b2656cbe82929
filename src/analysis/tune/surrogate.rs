//! What the trials so far suggest of any setting, tried or not.

use super::scale::{Belief, Scale};
use super::surface::{Observation, Surface, terms};
use super::trial::Trial;
use super::{Allowance, candidates};
use crate::analysis::Judgement;
use crate::batch::Tally;
use crate::study::{Expectation, Setting, Space};

/// The tolerances that a goal counts as missed by, if there was nothing to measure.
const UNMEASURED: f64 = 100.0;

/// Rules have thresholds and roundings that no smooth surface fits. So there is this chance that it
/// is wrong about a setting, and then its error has so many times the variance.
const SURPRISE: f64 = 0.1;
const SURPRISE_VARIANCE: f64 = 25.0;

pub struct Surrogate<'a> {
    space: &'a Space,
    goals: Vec<Forecast<'a>>,
}

struct Forecast<'a> {
    scale: Scale<'a>,
    surface: Surface,
    /// How far inside the bounds a value must be.
    margin: f64,
}

/// A knob at an end of its range.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limit {
    pub knob: usize,
    /// Whether a goal would surely be missed by more with the knob at its other end.
    pub is_sure: bool,
}

/// One setting, goal by goal.
pub struct Prospect<'o> {
    goals: Vec<Guess<'o>>,
}

struct Guess<'o> {
    forecast: &'o Forecast<'o>,
    /// If the surface is right, and if it is not. Nothing if there was nothing to measure.
    beliefs: Option<[Belief; 2]>,
    /// How likely the second is.
    surprise: f64,
    trial: Option<&'o Trial>,
}

impl<'a> Surrogate<'a> {
    pub fn new(
        space: &'a Space,
        goals: &'a [Expectation],
        trials: &[Trial],
        allowance: Allowance,
    ) -> Self {
        let all_terms: Vec<_> = trials.iter().map(|trial| terms(space, &trial.setting)).collect();
        let longest = trials
            .iter()
            .max_by_key(|trial| trial.tally.battles)
            .expect("the designer's own is one");
        let forecast = |goal| {
            let scale = Scale::new(goal);
            let results = all_terms.iter().zip(trials).filter_map(|(terms, trial)| {
                Some(Observation {
                    terms,
                    seen: scale.observe(&trial.tally)?,
                    battles: trial.tally.battles,
                })
            });
            let surface = Surface::fit(space, &results.collect::<Vec<_>>());
            let noise = scale
                .observe(&longest.tally)
                .map_or(0.0, |seen| seen.variance * longest.tally.battles as f64);
            Forecast { margin: allowance.margin(noise.sqrt(), scale.tolerance()), scale, surface }
        };
        Self { space, goals: goals.iter().map(forecast).collect() }
    }

    /// A trial's own battles count twice, here and in the surface, which matters little once the
    /// surface has others to go on.
    pub fn of<'o>(&'o self, setting: &Setting, trial: Option<&'o Trial>) -> Prospect<'o> {
        let terms = terms(self.space, setting);
        let guess = |forecast: &'o Forecast<'o>| {
            let smooth = forecast.surface.at(&terms);
            let priors =
                [smooth, Belief { variance: SURPRISE_VARIANCE * smooth.variance, ..smooth }];
            let (beliefs, surprise) = match trial.map(|trial| forecast.scale.observe(&trial.tally))
            {
                None => (Some(priors), SURPRISE),
                Some(None) => (None, SURPRISE),
                Some(Some(seen)) => {
                    let odds =
                        (priors[0].log_likelihood(seen) - priors[1].log_likelihood(seen)).exp();
                    (
                        Some(priors.map(|prior| prior.and(seen))),
                        SURPRISE / (SURPRISE + (1.0 - SURPRISE) * odds),
                    )
                }
            };
            Guess { forecast, beliefs, surprise, trial }
        };
        Prospect { goals: self.goals.iter().map(guess).collect() }
    }

    /// By these battles alone, with a standard error of caution.
    pub fn miss_of(&self, tally: &Tally) -> f64 {
        let miss = |Forecast { scale, .. }: &Forecast<'_>| {
            scale.observe(tally).map_or(UNMEASURED, |seen| scale.miss(seen, 1.0))
        };
        self.goals.iter().map(miss).sum()
    }

    /// The knobs that have been turned to an end of their range, and those left at one that surely
    /// holds the setting back.
    pub fn limits<'t>(
        &self,
        setting: &Setting,
        trial: impl Fn(&Setting) -> Option<&'t Trial>,
    ) -> Vec<Limit> {
        /// Standard deviations, on each of the two settings.
        const CAUTION: f64 = 1.5;

        let here = self.of(setting, trial(setting));
        let pull = |knob: usize| {
            let opposite = candidates::opposite(self.space, setting, knob)?;
            let there = self.of(&opposite, trial(&opposite));
            let goals =
                here.goals.iter().zip(&there.goals).filter(|(here, _)| here.miss(CAUTION) > 0.0);
            let pull: f64 = goals
                .map(|(here, there)| (there.miss(-CAUTION) - here.miss(CAUTION)).max(0.0))
                .sum();
            (pull > 0.0 || setting.0[knob] != self.space.knobs[knob].own).then_some((pull, knob))
        };
        let mut limits: Vec<_> = (0..setting.0.len()).filter_map(pull).collect();
        limits.sort_by(|a, b| b.0.total_cmp(&a.0));
        limits.into_iter().map(|(pull, knob)| Limit { knob, is_sure: pull > 0.0 }).collect()
    }
}

impl Prospect<'_> {
    /// That it meets every goal by enough to be confirmed.
    pub fn chance(&self) -> f64 {
        let chance = |guess: &Guess<'_>| {
            let Forecast { scale, margin, .. } = guess.forecast;
            match guess.trial {
                // A value can sit on a bound that it cannot pass, as a battle's length does on the
                // turn limit.
                Some(trial) if trial.is_beyond_doubt(scale.goal, Judgement::Met) => 1.0,
                trial => guess
                    .mean_of(|belief| scale.chance(belief, *margin))
                    .unwrap_or_else(|| 1.0 / trial.map_or(1.0, |trial| trial.tally.battles as f64)),
            }
        };
        self.goals.iter().map(chance).product()
    }

    /// Over all the goals; see [`Scale::miss`].
    pub fn miss(&self, caution: f64) -> f64 {
        self.goals.iter().map(|guess| guess.miss(caution)).sum()
    }
}

impl Guess<'_> {
    fn miss(&self, caution: f64) -> f64 {
        self.mean_of(|belief| self.forecast.scale.miss(belief, caution)).unwrap_or(UNMEASURED)
    }

    fn mean_of(&self, worth: impl Fn(Belief) -> f64) -> Option<f64> {
        let [usual, surprising] = self.beliefs?.map(worth);
        Some(usual + self.surprise * (surprising - usual))
    }
}
