use super::*;
use crate::dice::{Purpose, Roll, Stream};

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
    assert_eq!(Mean::default().estimate(Confidence::single()), None);
    assert_eq!(paired_change([], Confidence::single()), None);
}

#[test]
fn no_difference_seen_is_still_a_bound() {
    assert_ends(paired_change([(0.0, 998)], Confidence::single()).unwrap(), -0.00277, 0.00277);
}

#[test]
fn many_intervals_are_each_drawn_wider() {
    assert!((Confidence::single().0 - 1.959_964).abs() < 1e-6);
    assert!((Confidence::jointly(10).0 - 2.807_034).abs() < 1e-6);
}

/// Checks that, over 2,000 seeds, intervals cover `truth` 93 to 97% of the time.
#[track_caller]
fn assert_calibrated(truth: f64, estimate: impl Fn(&mut Stream) -> Option<Estimate>) {
    let covers = |seed: &u64| {
        let estimate = estimate(&mut Stream::new(*seed, 1, Purpose::Fire, 0)).unwrap();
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
            let (tests, chance) = if dice.roll(2) == 1 { (6, 70) } else { (2, 10) };
            rate.record((0..tests).filter(|_| dice.roll(100) <= chance).count() as u64, tests, 1);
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
        paired_change((0..400).map(|_| (difference(dice.roll(100)), 1)), Confidence::single())
    });
}

#[test]
fn a_mean_is_calibrated() {
    assert_calibrated(3.5, |dice| {
        let mut mean = Mean::default();
        (0..300).for_each(|_| mean.record(dice.roll(6) as u64));
        mean.estimate(Confidence::single())
    });
}

#[test]
fn only_intervals_made_for_it_survive_being_looked_at_again_and_again() {
    let misses = |confidence: fn(u64) -> Confidence| {
        let ever_misses = |seed: &u64| {
            let (mut dice, mut rate) = (Stream::new(*seed, 1, Purpose::Fire, 0), Rate::default());
            (1..=100).any(|look| {
                (0..100).for_each(|_| rate.record(u64::from(dice.roll(100) <= 30), 1, 1));
                rate.estimate(confidence(100 * look)).unwrap().rules_out(0.3)
            })
        };
        (0..2000).filter(ever_misses).count()
    };
    assert!((20..=100).contains(&misses(|battles| Confidence::whenever_seen(1, battles))));
    assert!(misses(|_| Confidence::single()) > 600);
}
