//! Calibration: over 2,000 seeds of a small battle whose answers are known exactly, intervals cover
//! the truth as often as they claim to.

use std::ops::RangeInclusive;
use std::sync::Arc;

use rayon::prelude::*;

use super::tournament::Terms;
use super::*;
use crate::batch::{CompiledVariant, DynGame, Measure, Quantity, Tally};
use crate::game::{Axis, LogEntry, Notes, Outcome, Outline, Recorder, Side};
use crate::stats::{Estimate, Reading};
use crate::study::{Plan, Study, from_text};

const SEEDS: u64 = 2000;
const NOMINAL: RangeInclusive<usize> = 1860..=1940;
const AT_LEAST_NOMINAL: RangeInclusive<usize> = 1860..=2000;

/// Each side has three volleys, and each hit scores a point. Each also has three tests, at 70 less
/// 40 for every failure so far, so the tests of one battle go together.
pub(super) const DUEL: &str = r#"
    system = "staff-points"
    players = { a = "stand/none", b = "stand/none" }
    [scenario]
    turns = 3
    table = { width = 20, depth = 20 }
    sides = [{ name = "a", edge = "north" }, { name = "b", edge = "south" }]
    units = [{ side = "a", name = "a", x = 9, y = 15 }, { side = "b", name = "b", x = 9, y = 5 }]
    [rules]
    hits_per_figure = 1
    pips_per_hit = 0
    sequence = { move_or_fire = 1, resupply = 0 }
    fire = { regular = 0, table = [{ up_to = 50, hits = 0 }, { up_to = 100, hits = 1 }] }
    morale = { level = 70, tested = "all", failure_loss = 40, failure_pips = 0, fall_back = 0, rout_at = -99 }
    [[variants]]
    name = "a hits six times in ten"
    rules_for.a.fire.table.1.up_to = 40"#;

/// The three tests fail 0.3, 0.42 and 0.567 of the time.
const FAILURE_RATE: f64 = 0.429;

/// The first side's chance of winning, if each of its volleys hits with this `chance`.
fn win_rate(chance: f64) -> f64 {
    let hits = |chance: f64, count: i32| {
        [1.0, 3.0, 3.0, 1.0][count as usize] * chance.powi(count) * (1.0 - chance).powi(3 - count)
    };
    (0..=3).flat_map(|own| (0..own).map(move |enemy| hits(chance, own) * hits(0.5, enemy))).sum()
}

/// A game that ignores the seed it is given, and saves compiling it again for each.
struct Reseeded(Arc<dyn DynGame>, u64);

impl DynGame for Reseeded {
    fn outline(&self) -> Outline {
        self.0.outline()
    }

    fn notes(&self) -> Notes {
        self.0.notes()
    }

    fn block(&self) -> usize {
        usize::from(u16::MAX)
    }

    fn play_block(
        &self,
        _: u64,
        first: u64,
        outcomes: &mut [Outcome],
        readings: Option<&mut Vec<Reading>>,
    ) -> Tally {
        self.0.play_block(self.1, first, outcomes, readings)
    }

    fn record(&self, _: u64, battle: u64, recorder: Recorder) -> Vec<LogEntry> {
        self.0.record(self.1, battle, recorder)
    }

    fn set_up(&self, _: u64, battle: u64) -> (Vec<LogEntry>, Option<crate::game::RolledScenario>) {
        self.0.set_up(self.1, battle)
    }
}

fn duel() -> (Study, [Arc<dyn DynGame>; 2]) {
    let study = from_text(DUEL, &[]).unwrap_or_else(|problem| panic!("{problem}"));
    let games = [0, 1].map(|variant| Arc::from(study.compile(variant)));
    (study, games)
}

/// For how many seeds the intervals cover the win rate, its change, and a point of a morale curve.
#[track_caller]
fn assert_coverage(plan: Plan, battles: u64, stop: Stop, expected: RangeInclusive<usize>) {
    let (study, games) = duel();
    let covers = |seed| {
        let compile =
            |variant: usize| CompiledVariant::nameless(Reseeded(Arc::clone(&games[variant]), seed));
        let run = run::play(&study, compile, plan, battles, None, &());
        let (variant, confidence) = (&run.variants[1], run.baseline().confidence(1));
        let curve = &variant.tally().sides[Side::First].curves[Axis::Pips as usize];
        let estimates = [
            (
                variant.estimate(Measure::Of(Side::First, Quantity::WinRate), confidence),
                win_rate(0.6),
            ),
            (variant.win_rate_change(Side::First, confidence), win_rate(0.6) - win_rate(0.5)),
            (curve.points().next().unwrap().1.estimate(confidence), FAILURE_RATE),
        ];
        let covers =
            |(estimate, truth): (Option<Estimate>, f64)| !estimate.unwrap().rules_out(truth);
        (run.stop, run.battles(), estimates.map(covers))
    };
    let runs: Vec<_> = (0..SEEDS).into_par_iter().map(covers).collect();
    assert!(runs.iter().all(|(why, ..)| *why == stop));
    // Unless the dice decide when play stops, there is nothing to allow for.
    assert_eq!(runs.iter().any(|run| run.1 != runs[0].1), stop != Stop::AllPlayed);
    let covered = [0, 1, 2].map(|figure| runs.iter().filter(|(.., covers)| covers[figure]).count());
    println!("covered {covered:?} of {SEEDS}");
    assert!(covered.iter().all(|covered| expected.contains(covered)), "{covered:?}");
}

#[test]
#[ignore = "slow"]
fn intervals_at_a_fixed_size_cover_the_truth_93_to_97_times_in_100() {
    assert_coverage(Plan::default(), 400, Stop::AllPlayed, NOMINAL);
}

#[test]
#[ignore = "slow"]
fn intervals_that_stop_at_a_precision_cover_the_truth() {
    let plan = Plan { precision: Some(0.0483), ..Plan::default() };
    assert_coverage(plan, 100_000, Stop::Precise, AT_LEAST_NOMINAL);
}

#[test]
fn intervals_that_stop_at_a_verdict_cover_the_truth() {
    let plan = Plan { until_verdict: true, ..Plan::default() };
    assert_coverage(plan, 100_000, Stop::Verdict, AT_LEAST_NOMINAL);
}

#[test]
#[ignore = "slow"]
fn a_player_against_itself_on_independent_dice_is_seldom_called_different() {
    let (_, [game, _]) = duel();
    let is_called_different = |&seed: &u64| {
        // On shared dice its two seatings would be the same battle, and always split evenly.
        let seat = |[first, _]: [usize; 2]| {
            CompiledVariant::nameless(Reseeded(Arc::clone(&game), 2 * seed + first as u64))
        };
        let plan = Plan { until_verdict: true, ..Plan::default() };
        let terms = Terms { seed, battles: 1500, plan, tournaments: 1, later: 0, mirrors: false };
        matches!(Tournament::hold(2, seat, terms, &()).call(), Call::Best { .. })
    };
    let called = (0..SEEDS).into_par_iter().filter(is_called_different).count();
    println!("called different for {called} of {SEEDS}");
    assert!((1..=130).contains(&called), "{called}");
}
