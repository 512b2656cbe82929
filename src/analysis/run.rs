//! `run`: every variant on the same dice, each compared with the baseline battle by battle.

use super::stopping::Evidence;
use super::{Judgement, Ladder, PairedVerdicts, Stop, practice};
use crate::batch::{
    self, CompiledVariant, Executor, Log, Measure, PackedTally, Quantity, Tally, Total, Verdict,
};
use crate::game::{Outline, Side};
use crate::stats::{Confidence, Estimate, with_players};
use crate::study::{Expectation, Plan, ResolvedVariant, Study, Variant};

#[derive(Debug)]
pub struct Run<'a> {
    pub study: &'a Study,
    /// In the study's order, the baseline first.
    pub variants: Vec<VariantResult<'a>>,
    pub stop: Stop,
    /// The same variants played by experts, if a check of skill was asked for.
    pub by_experts: Option<Box<Self>>,
    /// For each variant, if it was asked for.
    pub ladders: Vec<Ladder>,
}

#[derive(Debug)]
pub struct VariantResult<'a> {
    pub variant: &'a Variant,
    pub outline: Outline,
    pub battles: u64,
    tally: PackedTally,
    /// Its verdicts beside the baseline's: all, and those of each pair of players.
    pairs: PairedVerdicts,
    by_players: Vec<PairedVerdicts>,
    plan: Plan,
    /// The variants besides the baseline.
    others: usize,
}

/// The `log` is not told of a check of skill, whose battles are no part of the run.
pub fn run<'a>(study: &'a Study, log: Option<Log<'_>>, executor: &impl Executor) -> Run<'a> {
    let play_as = |seat: fn(ResolvedVariant) -> ResolvedVariant, plan, battles, log| {
        practice::prepare_variants(
            study,
            0..study.variants.len(),
            (1, |_, own| seat(own)),
            executor,
        );
        let compile = |variant| practice::compiled(study, variant, seat, executor);
        play(study, compile, plan, battles, log, executor)
    };
    let mut run = play_as(|resolved| resolved, study.plan, study.battles, log);
    run.by_experts = (study.plan.skill_check).map(|battles| {
        play_as(|resolved| resolved.with_experts(), Plan::default(), battles, None).into()
    });
    if study.plan.ladder {
        run.ladders = Ladder::for_each_variant(study, run.battles(), executor);
    }
    run
}

pub(super) fn play<'a>(
    study: &'a Study,
    compile: impl Fn(usize) -> CompiledVariant + Sync,
    plan: Plan,
    battles: u64,
    log: Option<Log<'_>>,
    executor: &impl Executor,
) -> Run<'a> {
    let mut run = Run {
        study,
        variants: Vec::new(),
        stop: Stop::AllPlayed,
        by_experts: None,
        ladders: Vec::new(),
    };
    let (mut totals, variants) = (vec![None; study.variants.len()], study.variants.len() as u64);
    executor.expects(plan.battles_expected(battles) * variants);
    for wave in plan.waves(battles) {
        for (total, result) in totals.iter_mut().zip(run.variants.drain(..)) {
            let verdicts_by_pair = result.by_players.into_iter().map(|own| own.0).collect();
            *total = Some(Total { outline: result.outline, tally: result.tally, verdicts_by_pair });
        }
        batch::play_variants(&mut totals, &compile, study.seed, wave, log, executor);
        let results = study.variants.iter().zip(totals.iter_mut().filter_map(Option::take));
        run.variants.extend(results.map(
            |(variant, Total { outline, tally, verdicts_by_pair })| {
                let by_players: Vec<_> = verdicts_by_pair.into_iter().map(PairedVerdicts).collect();
                VariantResult {
                    variant,
                    outline,
                    battles: wave.last(),
                    pairs: PairedVerdicts::sum(&by_players),
                    by_players,
                    tally,
                    plan,
                    others: study.variants.len() - 1,
                }
            },
        ));
        if let Some(stop) = plan.stop(&run) {
            return Run { stop, ..run };
        }
        executor.expects(plan.battles_left(&run, wave.last(), battles) * variants);
    }
    run
}

impl Evidence for Run<'_> {
    fn single(&self) -> Confidence {
        self.baseline().confidence(1)
    }

    fn estimates(&self, confidence: Confidence) -> impl Iterator<Item = Estimate> {
        let for_side = move |result: &VariantResult<'_>, side| {
            [
                result.estimate(Measure::Of(side, Quantity::WinRate), confidence),
                result.estimate(Measure::score(side), confidence),
                result.win_rate_change(side, confidence),
                result.score_change(side, confidence),
            ]
        };
        let rows = self
            .variants
            .iter()
            .flat_map(move |result| Side::BOTH.map(|side| for_side(result, side)));
        rows.flatten().flatten()
    }

    /// Every expectation is decided and every variant is known to help one side. A study with
    /// neither asks only which side is favoured.
    fn has_verdict(&self) -> bool {
        let differs = |variant: &usize| !self.variants[*variant].variant.changes_nothing();
        let mut others = (1..self.variants.len()).filter(differs).peekable();
        if others.peek().is_none() && self.study.expectations.is_empty() {
            return self.baseline().favours().is_some();
        }
        others.all(|variant| self.helps(variant).is_some())
            && self.judgements().all(|judgement| judgement != Judgement::Undecided)
    }
}

impl<'a> Run<'a> {
    pub fn baseline(&self) -> &VariantResult<'a> {
        &self.variants[0]
    }

    pub fn battles(&self) -> u64 {
        self.baseline().battles
    }

    /// A variant's change in the first side's score.
    pub fn shift(&self, variant: usize) -> Option<Estimate> {
        self.variants[variant].joint_change(Side::First)
    }

    /// The side that a variant surely helps.
    pub fn helps(&self, variant: usize) -> Option<Side> {
        side_above(self.shift(variant)?, 0.0)
    }

    /// What the baseline showed, and how that is judged.
    pub fn judge(&self, expectation: &Expectation) -> (Option<Estimate>, Judgement) {
        let estimate = self.baseline().estimate(expectation.measure, self.baseline().confidence(1));
        (estimate, Judgement::of(expectation, estimate))
    }

    /// Of each of the study's expectations.
    pub fn judgements(&self) -> impl Iterator<Item = Judgement> {
        self.study.expectations.iter().map(|expectation| self.judge(expectation).1)
    }
}

/// `estimate` is the first side's.
pub(super) fn side_above(estimate: Estimate, level: f64) -> Option<Side> {
    estimate.rules_out(level).then_some(if estimate.value > level {
        Side::First
    } else {
        Side::Second
    })
}

impl VariantResult<'_> {
    /// It is unpacked each time.
    pub fn tally(&self) -> Tally {
        self.tally.unpack()
    }

    /// For so many intervals to hold at once.
    pub fn confidence(&self, intervals: usize) -> Confidence {
        self.plan.confidence(intervals, self.battles)
    }

    pub fn score(&self, side: Side) -> Estimate {
        self.estimate(Measure::score(side), self.confidence(1))
            .expect("a run has at least one battle")
    }

    /// The side that surely scores more than half.
    pub fn favours(&self) -> Option<Side> {
        side_above(self.score(Side::First), 0.5)
    }

    /// How many times the battles it would take to know the change in score as well, if the variant
    /// had dice of its own.
    pub fn pairing_gain(&self) -> Option<f64> {
        let variance = |worth: fn(f64, f64) -> f64| {
            let score = |verdict: Verdict| verdict.half_points(Side::First) as f64;
            let moment = |power| {
                let terms = self.pairs.cells().map(|(before, after, battles)| {
                    worth(score(before), score(after)).powi(power) * battles as f64
                });
                terms.sum::<f64>() / self.battles as f64
            };
            moment(2) - moment(1).powi(2)
        };
        let paired = variance(|before, after| after - before);
        (paired > 0.0).then(|| (variance(|before, _| before) + variance(|_, after| after)) / paired)
    }

    /// Nothing if there was nothing to measure.
    pub fn estimate(&self, measure: Measure, confidence: Confidence) -> Option<Estimate> {
        self.tally().estimate(measure, confidence)
    }

    /// The change from the baseline in the side's win rate; nothing for the baseline itself.
    pub fn win_rate_change(&self, side: Side, confidence: Confidence) -> Option<Estimate> {
        self.change(confidence, |pairs, confidence| pairs.win_rate_change(side, confidence))
    }

    /// The same for its score.
    pub fn score_change(&self, side: Side, confidence: Confidence) -> Option<Estimate> {
        self.change(confidence, |pairs, confidence| pairs.score_change(side, confidence))
    }

    /// The same again. With many variants one would stand out by luck, so the interval allows for
    /// them all.
    pub fn joint_change(&self, side: Side) -> Option<Estimate> {
        self.score_change(side, self.confidence(self.others))
    }

    fn change(
        &self,
        confidence: Confidence,
        change: impl Fn(&PairedVerdicts, Confidence) -> Option<Estimate>,
    ) -> Option<Estimate> {
        let change =
            with_players(&self.pairs, &self.by_players, (confidence, (-1.0, 1.0)), change)?;
        // The same rules play the same battles, so there the change is known to be nothing.
        Some(if self.variant.changes_nothing() { Estimate::exact(0.0) } else { change })
    }

    /// How many pairs of practised players its figures allow for; 1 if none.
    pub fn pairs_of_players(&self) -> usize {
        self.by_players.len()
    }
}
