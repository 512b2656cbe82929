//! One setting in the race, and what its own battles say of it.

use super::{Allowance, FINALISTS};
use crate::analysis::Judgement;
use crate::batch::Tally;
use crate::input::choices;
use crate::stats::Confidence;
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
        let sizes = space.turned(setting).map(|(_, knob, notch)| knob.offset(notch).abs());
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
    /// Whether it would still meet the goals after some luck of its own, if a confirmation of so many
    /// `battles` needed `room` for so many of its standard errors.
    fn has_room(&self, goals: &[Expectation], room: f64, battles: u64) -> bool {
        let width = LUCK + room * (self.tally.battles as f64 / battles as f64).sqrt();
        Judgement::of_all(goals, &self.tally, Confidence::standard_errors(width)) == Judgement::Met
    }

    pub(super) fn is_beyond_doubt(&self, goal: &Expectation, judgement: Judgement) -> bool {
        let estimate = self.tally.estimate(goal.measure, Confidence::standard_errors(BEYOND_DOUBT));
        Judgement::of(goal, estimate) == judgement
    }

    pub(super) fn update_status(&mut self, goals: &[Expectation], allowance: Allowance) {
        // Among hundreds of short trials, some would pass by luck alone.
        let is_seasoned = self.tally.battles >= allowance.least / 2;
        self.status = if goals.iter().any(|goal| self.is_beyond_doubt(goal, Judgement::Missed)) {
            Status::RuledOut
        } else if is_seasoned && self.has_room(goals, confirming_width(), allowance.most()) {
            Status::Passed
        } else {
            Status::Open
        };
    }

    /// From `least` to `most`. There is no gain in confirming at length one that seems to miss.
    pub(super) fn battles_to_confirm(&self, goals: &[Expectation], least: u64, most: u64) -> u64 {
        if Judgement::of_all(goals, &self.tally, Confidence::standard_errors(0.0)) != Judgement::Met
        {
            return least;
        }
        let sizes = std::iter::successors(Some(least), |battles| {
            Some(battles + least * (battles / least).div_ceil(8))
        });
        sizes
            .take_while(|&battles| battles < most)
            .find(|&battles| self.has_room(goals, confirming_width() + LUCK, battles))
            .unwrap_or(most)
    }
}
