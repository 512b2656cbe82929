use super::coverage::Dice;
use super::*;

pub const COUNTS: [f64; 2] = [0.0, f64::INFINITY];

fn rate(successes: u64, trials: u64) -> Estimate {
    let mut rate = Rate::default();
    rate.record(1, 1, successes);
    rate.record(0, 1, trials - successes);
    rate.estimate(Confidence::single()).unwrap()
}

#[track_caller]
fn assert_ends(estimate: Estimate, low: f64, high: f64) {
    assert!(
        (estimate.low - low).abs() < 5e-5 && (estimate.high - high).abs() < 5e-5,
        "{estimate:?}"
    );
}

#[test]
fn one_trial_a_battle_gives_wilsons_interval() {
    assert_ends(rate(81, 263), 0.2553, 0.3662);
    assert_ends(rate(0, 20), 0.0, 0.1611);
    assert_ends(rate(29, 29), 0.8830, 1.0);
}

#[test]
fn trials_that_always_agree_within_a_battle_count_as_one() {
    let mut clustered = Rate::default();
    clustered.record(5, 5, 81);
    clustered.record(0, 5, 182);
    assert_ends(clustered.estimate(Confidence::single()).unwrap(), 0.2553, 0.3662);
}

#[test]
fn nothing_seen_gives_no_estimate() {
    assert_eq!(Rate::default().estimate(Confidence::single()), None);
    assert_eq!(Mean::default().estimate(COUNTS, Confidence::single()), None);
    assert_eq!(paired_change([], Confidence::single()), None);
}

#[test]
fn no_difference_seen_is_still_a_bound() {
    assert_ends(paired_change([(0.0, 998)], Confidence::single()).unwrap(), -0.00277, 0.00277);
}

#[test]
fn many_intervals_are_each_drawn_wider() {
    assert!((Confidence::single().width() - 1.959_964).abs() < 1e-6);
    assert!((Confidence::jointly(10).width() - 2.807_034).abs() < 1e-6);
}

/// Checks that, over 2,000 seeds, intervals cover `truth` 93 to 97% of the time.
#[track_caller]
fn assert_calibrated(truth: f64, estimate: impl Fn(&mut Dice) -> Option<Estimate>) {
    let covers = |seed: &u64| {
        let estimate = estimate(&mut Dice::new(*seed)).unwrap();
        (estimate.low..=estimate.high).contains(&truth)
    };
    let covered = (0..2000).filter(covers).count();
    assert!((1860..=1940).contains(&covered), "covered {covered} of 2000");
}

#[test]
fn a_rate_is_calibrated_when_a_battles_trials_go_together() {
    // A bad day brings six tests at 70%, a good day two at 10%.
    assert_calibrated((6.0 * 0.7 + 2.0 * 0.1) / 8.0, |dice| {
        let mut rate = Rate::default();
        for _ in 0..200 {
            let (tests, chance) = if dice.between(1, 2) == 1 { (6, 70) } else { (2, 10) };
            rate.record(
                (0..tests).filter(|_| dice.between(1, 100) <= chance).count() as u64,
                tests,
                1,
            );
        }
        rate.estimate(Confidence::single())
    });
}

#[test]
fn a_paired_change_is_calibrated() {
    assert_calibrated(0.08 - 0.03, |dice| {
        let difference = |roll| match roll {
            1..=8 => 1.0,
            9..=11 => -1.0,
            _ => 0.0,
        };
        paired_change((0..400).map(|_| (difference(dice.between(1, 100)), 1)), Confidence::single())
    });
}

#[test]
fn a_mean_is_calibrated() {
    assert_calibrated(3.5, |dice| {
        let mut mean = Mean::default();
        (0..300).for_each(|_| mean.record(dice.between(1, 6)));
        mean.estimate(COUNTS, Confidence::single())
    });
}

#[test]
fn only_intervals_made_for_it_survive_being_looked_at_again_and_again() {
    let misses = |confidence: fn(u64) -> Confidence| {
        let ever_misses = |seed: &u64| {
            let (mut dice, mut rate) = (Dice::new(*seed), Rate::default());
            (1..=100).any(|look| {
                (0..100).for_each(|_| rate.record(u64::from(dice.between(1, 100) <= 30), 1, 1));
                rate.estimate(confidence(100 * look)).unwrap().rules_out(0.3)
            })
        };
        (0..2000).filter(ever_misses).count()
    };
    assert!((20..=100).contains(&misses(|battles| Confidence::whenever_seen(1, battles))));
    assert!(misses(|_| Confidence::single()) > 600);
}

fn clustered(battles: &[(u64, u64, u64)]) -> Estimate {
    let (mut total, mut part) = (Rate::default(), Rate::default());
    for &(successes, trials, count) in battles {
        part.record(successes, trials, count);
        total += &std::mem::take(&mut part);
    }
    total.estimate(Confidence::single()).unwrap()
}

fn mean(counts: &[u64], limits: [f64; 2]) -> Estimate {
    let mut total = Mean::default();
    for &count in counts {
        let mut part = Mean::default();
        part.record(count);
        total += &part;
    }
    assert_eq!(total.sums(), (counts.iter().sum::<u64>() as f64, counts.len() as f64));
    total.estimate(limits, Confidence::single()).unwrap()
}

fn estimate(value: f64, low: f64, high: f64) -> Estimate {
    Estimate { value, low, high }
}

// The worked ends come from solving the same equations numerically, battle by battle.

#[test]
fn a_clustered_rate_has_its_worked_ends() {
    assert_ends(clustered(&[(0, 20, 25), (1, 10, 3), (4, 30, 2)]), 0.00527, 0.09809);
    assert_ends(clustered(&[(3, 5, 40), (1, 4, 35), (6, 6, 25)]), 0.56298, 0.67845);
    // Thirty draws.
    assert_ends(clustered(&[(1, 2, 30)]), 0.44324, 0.55676);
    // Clopper and Pearson's lower end for 3 of 100 at the same level is 0.0071, and Wilson's is 0.0103.
    assert_ends(rate(3, 100), 0.00699, 0.08452);
    assert_ends(rate(3, 8), 0.09547, 0.73545);
}

#[test]
fn a_mean_has_its_worked_ends() {
    assert_ends(mean(&[0, 0, 0, 0, 1, 0, 3, 0, 0, 6], COUNTS), 0.00000, 4.00030);
    assert_ends(mean(&[7, 7, 7, 7, 6, 7, 4, 7, 7, 7], [1.0, 7.0]), 5.08490, 7.00000);
    assert_ends(mean(&[0, 1, 0, 1, 0, 0, 0, 0, 1, 0], COUNTS), 0.00000, 0.74813);
    assert_ends(mean(&[0; 10], COUNTS), 0.00000, 0.38415);
    let from_two = [2.0, f64::INFINITY];
    assert_ends(mean(&[&[2; 30][..], &[3; 6], &[9; 4]].concat(), from_two), 2.27420, 4.09438);
    assert_ends(mean(&[&[3; 20][..], &[4; 15], &[5; 5]].concat(), from_two), 3.38001, 3.83125);
    assert_eq!(mean(&[2], COUNTS), estimate(2.0, 0.0, f64::INFINITY));
}

#[test]
fn a_change_in_score_has_its_worked_ends() {
    let change = |counts: [u64; 3]| {
        paired_change([1.0, 0.0, -0.5].into_iter().zip(counts), Confidence::single()).unwrap()
    };
    assert_ends(change([5, 90, 2]), -0.01495, 0.09535);
    assert_ends(change([40, 90, 20]), 0.11472, 0.28001);
    assert_eq!(change([3, 0, 1]).value, 0.625);
}

#[test]
fn a_change_in_any_measure_has_its_worked_ends() {
    let (mut total, mut reversed) = (Paired::default(), Paired::default());
    let battles = [[1, 4, 2, 4], [0, 3, 0, 5], [2, 2, 3, 6], [3, 6, 1, 2], [2, 5, 5, 5]];
    for [part, whole, later_part, later_whole] in battles.repeat(3) {
        let before = Reading { part, whole };
        let after = Reading { part: later_part, whole: later_whole };
        let mut own = Paired::default();
        own.record(before, after);
        total += &own;
        reversed.record(after, before);
    }
    assert_ends(total.change(Confidence::single()).unwrap(), -0.15009, 0.35009);
    assert_ends(reversed.change(Confidence::single()).unwrap(), -0.35009, 0.15009);
    let mut unmeasured = Paired::default();
    unmeasured.record(Reading { part: 1, whole: 1 }, Reading::default());
    assert_eq!(unmeasured.change(Confidence::single()), None);
}

#[test]
fn estimates_combine_as_intervals_do() {
    let (own, other) = (estimate(10.0, 7.0, 16.0), estimate(4.0, 2.0, 8.0));
    assert_eq!((own.half_width(), own.least_size(), own.greatest_size()), (4.5, 7.0, 16.0));
    let turned = own.times(-2.0);
    assert_eq!(
        (turned, turned.least_size(), turned.greatest_size()),
        (estimate(-20.0, -32.0, -14.0), 14.0, 32.0)
    );
    assert_eq!(own.over(other), Some(estimate(2.5, 0.875, 8.0)));
    let touching_zero = estimate(1.0, 0.0, 2.0);
    assert_eq!([own.over(touching_zero), touching_zero.over(own)], [None; 2]);
    assert_ends(own.minus(other), 1.0, 6.0 + 40_f64.sqrt());
    assert_ends(other.minus(own), -6.0 - 40_f64.sqrt(), -1.0);
    assert_ends(own.widened(Confidence::standard_errors(2.0 * 1.959_964), None), 4.0, 22.0);
    // With 7 degrees of freedom, t is 2.365 for 95% and 3.499 for 99%.
    let from_eight_pairs = own.widened(Confidence::standard_errors(2.575_829), Some(8));
    assert!((from_eight_pairs.high - 10.0 - 6.0 * 3.499 / 2.365).abs() < 0.01);
    assert_eq!(
        [6.9, 7.0, 16.0, 16.1].map(|value| own.rules_out(value)),
        [true, false, false, true]
    );
    let is_apart = |low, high| own.is_apart_from(estimate(low, low, high));
    assert_eq!(
        [is_apart(1.0, 6.0), is_apart(1.0, 7.0), is_apart(16.0, 20.0), is_apart(17.0, 20.0)],
        [true, false, false, true]
    );
}

#[test]
fn widths_and_chances_are_those_of_the_tables() {
    let close = |found: f64, wanted: f64| assert!((found - wanted).abs() < 1e-4, "{found}");
    close(chance_between(-1.0, 2.0), 0.8186);
    // (1 + 0.8416 / 1.96)²
    close(Confidence::single().battles_for_power(), 2.0432);
    // √((1 + 100 / 400) (ln 5 + 2 ln 60))
    close(Confidence::whenever_seen(3, 400).width(), 3.4997);
}
