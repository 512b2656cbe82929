//! One setting in the race, and what its own battles say of it.

use super::{Allowance, FINALISTS};
use crate::analysis::Judgement;
use crate::batch::Tally;
use crate::input::choices;
use crate::stats::{Confidence, Estimate};
use crate::study::{Expectation, Setting, Space};

/// Standard errors by which a trial may have been lucky, and still pass.
const LUCK: f64 = 1.3;
/// Those by which it must miss a goal to be ruled out.
const BEYOND_DOUBT: f64 = 3.0;

#[derive(Debug)]
pub struct Trial {
    pub setting: Setting,
    pub distance: Distance,
    pub tally: Tally,
    pub status: Status,
}

choices! {
    pub enum Status {
        /// It is so far inside every goal that fresh dice should confirm it.
        Passed = "passed",
        /// The race ended with the question open.
        Open = "open",
        RuledOut = "ruled out",
    }
}

/// How far a setting is from the designer's own. Fewer changes come before smaller ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Distance {
    pub changes: usize,
    /// In millionths, so that equal sizes tie.
    size: u64,
}

impl Distance {
    const WHOLE_RANGE: f64 = 1e6;

    pub fn of(space: &Space, setting: &Setting) -> Self {
        let sizes = space.turned(setting).map(|(_, knob, axis_value)| knob.size(axis_value));
        Self {
            changes: sizes.clone().count(),
            size: (sizes.sum::<f64>() * Self::WHOLE_RANGE).round() as u64,
        }
    }

    /// Both as one number.
    pub(super) fn weight(self) -> f64 {
        self.changes as f64 + self.size()
    }

    /// The sum of the changes, each as a share of its knob's range.
    pub fn size(self) -> f64 {
        self.size as f64 / Self::WHOLE_RANGE
    }
}

/// The standard errors that a confirming interval reaches, at most.
pub fn confirming_width() -> f64 {
    Confidence::jointly(FINALISTS + 1).width()
}

impl Trial {
    /// Whether it would still meet the goals after some luck of its own, with a `margin` to spare.
    /// That depends on the standard deviation of one battle, and on the goal's tolerance.
    fn has_room(&self, goals: &[Expectation], margin: impl Fn(f64, f64) -> f64) -> bool {
        let within = |goal: &Expectation, width| {
            self.tally.estimate(goal.measure, Confidence::standard_errors(width))
        };
        goals.iter().all(|goal| {
            let error = within(goal, 1.0).map_or(0.0, Estimate::half_width).max(f64::MIN_POSITIVE);
            let margin =
                margin(error * (self.tally.battles as f64).sqrt(), (goal.most - goal.least) / 2.0);
            Judgement::of(goal, within(goal, LUCK + margin / error)) == Judgement::Met
        })
    }

    pub(super) fn is_beyond_doubt(&self, goal: &Expectation, judgement: Judgement) -> bool {
        let estimate = self.tally.estimate(goal.measure, Confidence::standard_errors(BEYOND_DOUBT));
        Judgement::of(goal, estimate) == judgement
    }

    pub(super) fn update_status(&mut self, goals: &[Expectation], allowance: Allowance) {
        // Among hundreds of short trials, some would pass by luck alone.
        let is_seasoned = self.tally.battles >= allowance.seasoned();
        self.status = if goals.iter().any(|goal| self.is_beyond_doubt(goal, Judgement::Missed)) {
            Status::RuledOut
        } else if is_seasoned
            && self.has_room(goals, |deviation, tolerance| allowance.margin(deviation, tolerance))
        {
            Status::Passed
        } else {
            Status::Open
        };
    }

    /// No more than `most`. There is no gain in confirming at length one that surely misses.
    pub(super) fn battles_to_confirm(
        &self,
        goals: &[Expectation],
        allowance: Allowance,
        most: u64,
    ) -> u64 {
        let least = allowance.least;
        if self.status == Status::RuledOut {
            return least;
        }
        let most =
            if self.status == Status::Passed { most.min(2 * allowance.most()) } else { most };
        let most = most - most % least;
        let sizes = std::iter::successors(Some(least), |battles| {
            Some(battles + least * (battles / least).div_ceil(8))
        });
        sizes
            .take_while(|&battles| battles < most)
            .find(|&battles| {
                self.has_room(goals, |deviation, _| {
                    // It was picked for its luck, so that is allowed for twice.
                    let error = |battles: u64| deviation / (battles as f64).sqrt();
                    (confirming_width() + LUCK) * error(battles) + LUCK * error(self.tally.battles)
                })
            })
            .unwrap_or(most)
    }
}
