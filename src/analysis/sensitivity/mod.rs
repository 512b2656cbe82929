//! `sensitivity`: each probe of a survey against the baseline, on the same dice.

mod purchases;
#[cfg(test)]
mod tests;

pub use purchases::{ExchangeRate, Purchase, Rating};

use super::Judgement;
use super::practice::{self, Schedule};
use super::run::side_above;
use crate::batch::{BaselineReadings, Contrast, Executor, Measure, Tally, Wave};
use crate::game::{Outline, Side};
use crate::lists::distinct;
use crate::stats::{Confidence, Estimate};
use crate::study::{Expectation, Kind, Probe, Purpose, Study, Survey};

#[derive(Debug)]
pub struct Sensitivity<'a> {
    pub study: &'a Study,
    pub measures: &'a [Measure],
    pub outline: Outline,
    pub baseline: Tally,
    /// In the survey's order.
    pub responses: Vec<Response<'a>>,
}

/// What one probe did to the game.
#[derive(Debug)]
pub struct Response<'a> {
    pub probe: &'a Probe,
    pub contrast: Contrast,
    /// It allows for every probe on every measure.
    confidence: Confidence,
}

/// A response's change in one measure.
#[derive(Clone, Copy, Debug)]
pub struct Effect<'r> {
    pub response: &'r Response<'r>,
    pub change: Estimate,
}

const SCORE: Measure = Measure::score(Side::First);

pub fn sensitivity<'a>(
    study: &'a Study,
    survey: &'a Survey,
    executor: &impl Executor,
) -> Sensitivity<'a> {
    let mut measures = survey.measures.clone();
    // Purchases and exchange rates are priced in score, whatever else is asked for.
    if !measures.contains(&SCORE) {
        measures.push(SCORE);
    }
    // A placebo's players practise on its own dice, or it would not show all that luck can do.
    let schedule =
        |variant, seed| Schedule::new(study, study.resolved(study.practised_under(variant)), seed);
    let each = survey.probes.iter().map(|probe| (study.practised_under(probe.variant), probe.seed));
    let all = distinct([(0, study.seed)].into_iter().chain(each));
    practice::prepare(all.len(), |number| schedule(all[number].0, all[number].1), executor);
    let compiled =
        |variant, seed| schedule(variant, seed).practised(executor).at(&study.resolved(variant));

    executor.expects(study.battles + survey.probes.iter().map(|probe| probe.battles).sum::<u64>());
    let own = compiled(0, study.seed);
    let outline = own.game.outline();
    let mut baseline = Tally::new(&outline);
    let mut totals: Vec<Option<Contrast>> = survey.probes.iter().map(|_| None).collect();
    for wave in Wave::even(study.battles, BaselineReadings::BATTLES) {
        let (baseline_readings, tally) =
            BaselineReadings::play(&own, study.seed, wave, &measures, executor);
        baseline += &tally;
        executor.map(totals.iter_mut().zip(&survey.probes), |(total, probe)| {
            if probe.battles < wave.first {
                return;
            }
            let compiled = &compiled(probe.variant, probe.seed);
            match (baseline_readings.contrast(compiled, probe.seed, probe.battles, executor), total)
            {
                (Some(part), Some(total)) => *total += &part,
                (part, total @ None) => *total = part,
                (None, Some(_)) => {}
            }
        });
    }
    // Skill has few battles and few probes, so it has half the room for error to itself.
    let is_skill = |probe: &Probe| probe.purpose.kind() == Kind::Skill;
    let families = [false, true]
        .map(|skill| survey.probes.iter().filter(|probe| is_skill(probe) == skill).count());
    let shares = families.iter().filter(|&&probes| probes > 0).count() * measures.len();
    let response = |(probe, contrast): (&'a Probe, _)| Response {
        probe,
        contrast,
        confidence: Confidence::jointly(shares * families[usize::from(is_skill(probe))]),
    };
    let responses = survey.probes.iter().zip(totals.into_iter().flatten()).map(response).collect();
    Sensitivity { study, measures: &survey.measures, outline, baseline, responses }
}

impl Response<'_> {
    pub fn kind(&self) -> Kind {
        self.probe.purpose.kind()
    }

    pub fn change(&self, measure: Measure) -> Option<Estimate> {
        self.contrast.change(measure, self.confidence)
    }

    /// The side that it surely favours, and that side's score.
    pub fn favours(&self) -> Option<(Side, f64)> {
        let score = self.contrast.tally.estimate(SCORE, self.confidence)?;
        side_above(score, 0.5).map(|side| (side, [score.value, 1.0 - score.value][side]))
    }

    fn gain(&self, side: Side) -> Option<Estimate> {
        Some(self.change(SCORE)?.times([1.0, -1.0][side]))
    }

    /// Purchases and exchange rates are no rules, so they are told apart from the ranking.
    pub fn is_ranked(&self) -> bool {
        !matches!(self.kind(), Kind::Purchase | Kind::Exchange)
    }
}

impl Effect<'_> {
    pub fn is_sure(&self) -> bool {
        self.change.rules_out(0.0)
    }
}

impl<'a> Sensitivity<'a> {
    /// Each subject's largest effect, the largest first. An effect counts for as much as is sure of
    /// it, so that one measured in few battles cannot come top by luck.
    pub fn ranking<'r>(&'r self, measure: Measure) -> Vec<Effect<'r>> {
        let size = |effect: &Effect<'_>| [effect.change.least_size(), effect.change.value.abs()];
        let larger_first = |a: &Effect<'_>, b: &Effect<'_>| {
            let (a, b) = (size(a), size(b));
            b[0].total_cmp(&a[0]).then(b[1].total_cmp(&a[1]))
        };
        let effect = |response: &'r Response<'a>| {
            Some(Effect { response, change: response.change(measure)? })
        };
        let subjects = self.subjects().filter(|responses| responses[0].is_ranked());
        let mut ranking: Vec<_> = subjects
            .filter_map(|responses| responses.iter().filter_map(effect).min_by(larger_first))
            .collect();
        ranking.sort_by(larger_first);
        ranking
    }

    fn subjects(&self) -> impl Iterator<Item = &[Response<'a>]> {
        self.responses.chunk_by(|a, b| a.probe.subject == b.probe.subject)
    }

    /// A probe of each rule that cannot come into play, or that changed no battle however it was moved.
    pub fn never_in_play(&self) -> impl Iterator<Item = &'a Probe> {
        let is_idle = |responses: &&[Response<'_>]| {
            matches!(responses[0].kind(), Kind::Stated | Kind::Ruling)
                && responses.iter().all(|response| {
                    // A player may heed a rule that reaches none of its units.
                    response.contrast.changed == 0
                        || matches!(response.probe.purpose, Purpose::Rule { dormant: Some(_), .. })
                })
        };
        self.subjects().filter(is_idle).map(|responses| responses[0].probe)
    }

    /// The first side's, in the baseline.
    pub fn score(&self) -> Estimate {
        self.baseline
            .estimate(SCORE, Confidence::single())
            .expect("a study has at least one battle")
    }

    /// The side that the baseline surely favours.
    pub fn favours(&self) -> Option<Side> {
        side_above(self.score(), 0.5)
    }

    /// Whether it surely favours a side that the baseline does not, and surely differs from it.
    pub fn overturns(&self, response: &Response<'_>) -> bool {
        let differs = response.change(SCORE).is_some_and(|change| change.rules_out(0.0));
        differs && response.favours().is_some_and(|(side, _)| Some(side) != self.favours())
    }

    /// Whether an expectation is met in the baseline, if that is decided, and the responses under
    /// which it is surely the other way.
    pub fn upsets(&self, expectation: &Expectation) -> Option<(Judgement, Vec<&Response<'a>>)> {
        let judge = |tally: &Tally, confidence| {
            Judgement::of(expectation, tally.estimate(expectation.measure, confidence))
        };
        let own = judge(&self.baseline, Confidence::single());
        let opposite = match own {
            Judgement::Met => Judgement::Missed,
            Judgement::Missed => Judgement::Met,
            Judgement::Undecided => return None,
        };
        let upsets = |response: &&Response<'_>| {
            judge(&response.contrast.tally, response.confidence) == opposite
        };
        Some((own, self.responses.iter().filter(upsets).collect()))
    }
}
