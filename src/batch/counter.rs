//! The observer of a batch: turns facts into a [`Tally`], without allocating.

use std::ops::RangeInclusive;

use super::{Curve, Tally};
use crate::engine::{Axis, Event, Fact, Facts, Flow, Loss, Observer, Outcome, Outline, Side};
use crate::stats::Rate;

/// The steps along an axis that are told apart. A test beyond an end is counted at that end.
fn steps(axis: Axis, turns: usize) -> RangeInclusive<i32> {
    match axis {
        Axis::Turn => 1..=turns as i32,
        Axis::Pips | Axis::Hits => 0..=1000,
        Axis::Level => -1000..=1000,
    }
}

/// Where one side's curve along one axis lies in the flat list of all steps.
#[derive(Clone, Copy, Debug)]
struct Stretch {
    start: usize,
    least: i32,
    most: i32,
}

/// One side's totals in the battle being played.
#[derive(Clone, Debug, Default)]
struct Running {
    tests: u64,
    failures: u64,
    unit_turns: u64,
    idle_turns: u64,
    routs: u64,
    withdrawals: u64,
    unspent: u64,
}

pub struct Counter {
    tally: Tally,
    axes: &'static [Axis],
    /// By side, then by [`Axis`].
    stretches: [[Stretch; Axis::ALL.len()]; 2],
    rates: Vec<Rate>,
    account_sides: Vec<Side>,

    // The battle being played. Intervals treat the battle as the unit, so its counts are kept apart
    // until it ends.
    turn: usize,
    running: [Running; 2],
    counts: [Vec<u64>; 2],
    has_failed: Vec<bool>,
    /// Failures and tests at each step.
    steps: Vec<(u32, u32)>,
    steps_used: Vec<usize>,
}

impl Counter {
    pub fn new(outline: &Outline) -> Self {
        let mut len = 0;
        let stretches = Side::BOTH.map(|_| {
            Axis::ALL.map(|axis| {
                let (least, most) = steps(axis, outline.turns).into_inner();
                let start = len;
                len += (most - least + 1) as usize;
                Stretch { start, least, most }
            })
        });
        Self {
            tally: Tally::new(outline),
            axes: outline.vocabulary.axes,
            stretches,
            rates: vec![Rate::default(); len],
            account_sides: outline.accounts.iter().map(|account| account.side).collect(),
            turn: 0,
            running: Default::default(),
            counts: Side::BOTH.map(|_| vec![0; outline.vocabulary.counts.len()]),
            has_failed: vec![false; outline.units.iter().sum()],
            steps: vec![(0, 0); len],
            steps_used: Vec::with_capacity(len),
        }
    }

    pub fn close_battle(&mut self, battle: u64, outcome: &Outcome) {
        self.tally.record(battle, outcome);
        for side in Side::BOTH {
            let (tally, running) =
                (&mut self.tally.sides[side], std::mem::take(&mut self.running[side]));
            tally.failures.record(running.failures, running.tests, 1);
            tally.idleness.record(running.idle_turns, running.unit_turns, 1);
            tally.routs.record(running.routs);
            tally.withdrawals.record(running.withdrawals);
            tally.unspent.record(running.unspent);
            tally
                .counts
                .iter_mut()
                .zip(&mut self.counts[side])
                .for_each(|(mean, count)| mean.record(std::mem::take(count)));
        }
        for step in self.steps_used.drain(..) {
            let (failures, tests) = std::mem::take(&mut self.steps[step]);
            self.rates[step].record(failures.into(), tests.into(), 1);
        }
        self.has_failed.fill(false);
        self.turn = 0;
    }

    pub fn into_tally(mut self) -> Tally {
        for side in Side::BOTH {
            for (curve, &axis) in self.tally.sides[side].curves.iter_mut().zip(self.axes) {
                let Stretch { start, least, most } = self.stretches[side][axis as usize];
                *curve =
                    Curve::trimmed(least, &self.rates[start..=start + (most - least) as usize]);
            }
        }
        self.tally
    }

    fn note_test(&mut self, side: Side, unit: usize, failed: bool, places: [i32; Axis::ALL.len()]) {
        self.running[side].tests += 1;
        self.running[side].failures += u64::from(failed);
        if failed && !std::mem::replace(&mut self.has_failed[unit], true) {
            self.tally.sides[side].by_turn[self.turn - 1].first_failures += 1;
        }
        for (stretch, place) in self.stretches[side].iter().zip(places) {
            let step = stretch.start + (place.min(stretch.most) - stretch.least).max(0) as usize;
            let (failures, tests) = &mut self.steps[step];
            if *tests == 0 {
                self.steps_used.push(step);
            }
            *failures += u32::from(failed);
            *tests += 1;
        }
    }
}

impl Observer for Counter {
    #[inline(always)]
    fn observe(&mut self, event: &impl Event) {
        event.facts(self);
    }
}

impl Facts for Counter {
    #[inline(always)]
    fn note(&mut self, fact: Fact) {
        match fact {
            Fact::TurnBegan { turn } => self.turn = turn,
            Fact::Tested { side, unit, failed, pips, hits, level } => {
                self.note_test(
                    side,
                    unit,
                    failed,
                    [self.turn as i32, pips, hits, level.div_euclid(Axis::Level.step())],
                );
            }
            Fact::Lost { side, how } => {
                let turn = &mut self.tally.sides[side].by_turn[self.turn - 1];
                *match how {
                    Loss::Routed => &mut turn.routed,
                    Loss::Destroyed => &mut turn.destroyed,
                    Loss::Withdrawn => &mut turn.withdrawn,
                } += 1;
                self.running[side].routs += u64::from(how == Loss::Routed);
                self.running[side].withdrawals += u64::from(how == Loss::Withdrawn);
            }
            Fact::Booked { account, flow, points } => {
                self.tally.ledger.book(self.turn, account, flow, points);
                if flow == Flow::Unspent {
                    self.running[self.account_sides[account]].unspent += points;
                }
            }
            Fact::TurnEnded { side, units, idle, points_held } => {
                let turn = &mut self.tally.sides[side].by_turn[self.turn - 1];
                turn.battles += 1;
                turn.units += units;
                turn.idle += idle;
                turn.points_held += points_held;
                self.running[side].unit_turns += units;
                self.running[side].idle_turns += idle;
            }
            Fact::Counted { side, count, by } => self.counts[side][count] += by,
            Fact::Gained { side, purchase, amount } => {
                self.tally.sides[side].gains[purchase] += amount
            }
        }
    }
}
