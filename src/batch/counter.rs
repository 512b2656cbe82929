//! The observer of a batch: turns facts into a [`Tally`], without allocating.

use std::ops::RangeInclusive;

use super::course::Course;
use super::unspent::Receipts;
use super::{Curve, Form, Measure, Overall, Quantity, Scarcity, Tally, Verdict};
use crate::game::{Axis, Fact, Flow, Loss, Outcome, Outline, Side, Vocabulary};
use crate::stats::{Rate, Reading};

/// Asking players what they would have bought makes a battle a fifth slower, so it is done in only
/// one of so many.
const BATTLES_FOR_EACH_ASKED: u64 = 8;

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
struct CurveRange {
    start: usize,
    least: i32,
    most: i32,
}

pub struct Counter {
    tally: Tally,
    vocabulary: &'static Vocabulary,
    /// By side, then by [`Axis`].
    ranges: [[CurveRange; Axis::ALL.len()]; 2],
    /// One for each step that any battle has tested, after a first that stands for all the others.
    /// Most steps are never reached, and a rate for each would be slow to set up for a small block.
    rates: Vec<Rate>,
    /// By step, its place in `rates`.
    places: Vec<u32>,
    account_sides: Vec<Side>,
    /// The readings of a battle in which nothing has happened yet.
    blank: Vec<Reading>,

    // The battle being played. Intervals treat the battle as the unit, so its counts are kept apart
    // until it ends.
    turn: usize,
    /// One for each measure.
    readings: Vec<Reading>,
    course: Course,
    receipts: Receipts,
    has_failed: Vec<bool>,
    /// Failures and tests at each step.
    steps: Vec<(u32, u32)>,
    /// Starts with those at which there has been a test, of which there are so many.
    steps_used: Vec<usize>,
    used: usize,
}

impl Counter {
    pub fn new(outline: &Outline) -> Self {
        let mut len = 0;
        let ranges = Side::BOTH.map(|_| {
            Axis::ALL.map(|axis| {
                let (least, most) = steps(axis, outline.turns).into_inner();
                let start = len;
                len += (most - least + 1) as usize;
                CurveRange { start, least, most }
            })
        });
        let blank: Vec<_> = Measure::recorded(outline)
            .map(|measure| Reading { part: 0, whole: (measure.form() == Form::Mean).into() })
            .collect();
        let mut rates = Vec::with_capacity(len + 1);
        rates.push(Rate::default());
        Self {
            tally: Tally::new(outline),
            vocabulary: outline.vocabulary,
            ranges,
            rates,
            places: vec![0; len],
            account_sides: outline.accounts.iter().map(|account| account.side).collect(),
            turn: 0,
            readings: blank.clone(),
            blank,
            course: Course::new(outline.turns),
            receipts: Receipts::new(outline.accounts.len(), outline.turns),
            has_failed: vec![false; outline.units.iter().sum()],
            steps: vec![(0, 0); len],
            steps_used: vec![0; len + 1],
            used: 0,
        }
    }

    /// How many readings a battle gives.
    pub fn measures(&self) -> usize {
        self.blank.len()
    }

    /// Whether a battle is one in which players are asked what they would have bought.
    pub fn asks_wants(battle: u64) -> bool {
        battle % BATTLES_FOR_EACH_ASKED == 1
    }

    pub fn open_battle(&mut self, battle: u64) {
        self.turn = 0;
        self.has_failed.fill(false);
        self.course.clear();
        self.readings.copy_from_slice(&self.blank);
        self.receipts.clear();
        let turns = (1..=self.tally.sides[Side::First].by_turn.len())
            .filter(|_| self.vocabulary.has_supply);
        for side in Side::BOTH {
            let in_turn =
                |turn| Measure::in_turn(self.vocabulary, side, Scarcity::Unaffordable, turn);
            for measure in
                turns.clone().map(in_turn).chain([Measure::Of(side, Quantity::Unaffordable)])
            {
                self.readings[measure.slot()].whole = Self::asks_wants(battle).into();
            }
        }
    }

    /// Adds the battle to the tally, and returns its readings.
    pub fn close_battle(&mut self, battle: u64, outcome: &Outcome) -> &[Reading] {
        self.read_outcome(outcome);
        self.tally.record(battle, outcome, &self.readings);
        for &step in &self.steps_used[..std::mem::take(&mut self.used)] {
            let (failures, tests) = std::mem::take(&mut self.steps[step]);
            let place = &mut self.places[step];
            if *place == 0 {
                *place = self.rates.len() as u32;
                self.rates.push(Rate::default());
            }
            self.rates[*place as usize].record(failures.into(), tests.into(), 1);
        }
        &self.readings
    }

    pub fn into_tally(mut self) -> Tally {
        for side in Side::BOTH {
            for (curve, &axis) in self.tally.sides[side].curves.iter_mut().zip(self.vocabulary.axes)
            {
                let CurveRange { start, least, most } = self.ranges[side][axis as usize];
                let places = &self.places[start..=start + (most - least) as usize];
                // Only the range in which there were tests is kept, so that a sweep stays small.
                let tested = |&place: &u32| place > 0;
                if let Some((first, last)) =
                    places.iter().position(tested).zip(places.iter().rposition(tested))
                {
                    let rates =
                        places[first..=last].iter().map(|&place| self.rates[place as usize]);
                    *curve = Curve::new(least + first as i32, rates.collect());
                }
            }
        }
        self.tally
    }

    /// Adds to a rate.
    #[inline(always)]
    fn share(&mut self, measure: Measure, part: impl Into<u64>, whole: impl Into<u64>) {
        let reading = &mut self.readings[measure.slot()];
        reading.part += part.into();
        reading.whole += whole.into();
    }

    /// Adds to a mean.
    #[inline(always)]
    fn count(&mut self, measure: Measure, by: impl Into<u64>) {
        self.readings[measure.slot()].part += by.into();
    }

    fn read_outcome(&mut self, outcome: &Outcome) {
        let (overall, underdog) = (Measure::Overall, self.course.underdog());
        let came_back = underdog.is_some() && underdog == outcome.winner;
        self.share(Measure::DRAW_RATE, outcome.winner.is_none(), true);
        self.count(Measure::MEAN_TURNS, outcome.turns);
        self.share(overall(Overall::Decisiveness), self.course.decisiveness(outcome), 100_u64);
        self.count(overall(Overall::LeadChanges), self.course.lead_changes(outcome));
        self.share(overall(Overall::ComebackRate), came_back, true);
        let is_early = usize::from(outcome.turns) < self.tally.sides[Side::First].by_turn.len();
        self.share(overall(Overall::EarlyWinRate), is_early && outcome.winner.is_some(), true);
        for side in Side::BOTH {
            let (own, won) = (|quantity| Measure::Of(side, quantity), outcome.winner == Some(side));
            let [drought, glut] = self.course.drought_and_glut(side);
            self.share(own(Quantity::Score), Verdict(outcome.winner).half_points(side), 2_u64);
            self.count(own(Quantity::VictoryPoints), outcome.points[side]);
            for (win_rate, counts) in [
                (Quantity::WinRate, true),
                (Quantity::ComebackRate, underdog == Some(side)),
                (Quantity::WinRateAfterDrought, drought),
                (Quantity::WinRateAfterGlut, glut),
            ] {
                self.share(own(win_rate), won && counts, counts);
            }
        }
    }

    fn note_test(&mut self, side: Side, unit: usize, failed: bool, places: [i32; Axis::ALL.len()]) {
        self.share(Measure::Of(side, Quantity::MoraleFailureRate), failed, true);
        // Whether a test fails cannot be foreseen, so nothing here branches on it.
        let is_the_first = failed & !self.has_failed[unit];
        self.has_failed[unit] |= failed;
        self.tally.sides[side].by_turn[self.turn - 1].first_failures += u64::from(is_the_first);
        for (range, place) in self.ranges[side].iter().zip(places) {
            let step = range.start + (place.min(range.most) - range.least).max(0) as usize;
            let (failures, tests) = &mut self.steps[step];
            self.steps_used[self.used] = step;
            self.used += usize::from(*tests == 0);
            *failures += u32::from(failed);
            *tests += 1;
        }
    }

    /// What an account opens with counts as the first turn's.
    fn trace_points(&mut self, account: usize, flow: Flow, points: u64) {
        let (side, turn) = (self.account_sides[account], self.turn.max(1));
        let slot =
            |turn| Measure::in_turn(self.vocabulary, side, Scarcity::NeverSpent, turn).slot();
        match flow {
            Flow::Opening | Flow::Received => self.receipts.receive(account, turn, points),
            Flow::Forfeited => {
                self.receipts.forfeit(account, turn, points);
                self.readings[slot(turn)].part += points;
            }
            Flow::Unspent => self
                .receipts
                .trace(account, points)
                .for_each(|(turn, own)| self.readings[slot(turn)].part += own),
            Flow::Spent(_) | Flow::Noted(_) => {}
        }
    }

    #[inline(always)]
    pub fn note(&mut self, fact: Fact) {
        match fact {
            Fact::Fielded { side, units } => {
                self.tally.sides[side].fielded += units;
                self.count(Measure::Of(side, Quantity::Survivors), units);
            }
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
                let is_a_loss = how != Loss::Withdrawn;
                self.count(Measure::Of(side, Quantity::Losses), is_a_loss);
                let survivors =
                    &mut self.readings[Measure::Of(side, Quantity::Survivors).slot()].part;
                *survivors = survivors.saturating_sub(is_a_loss.into());
                self.count(Measure::Of(side, Quantity::Routs), how == Loss::Routed);
                self.count(Measure::Of(side, Quantity::Withdrawals), how == Loss::Withdrawn);
            }
            Fact::Returned { side } => self.count(Measure::Of(side, Quantity::Survivors), 1_u64),
            Fact::Booked { account, flow, points } => {
                self.tally.ledger.book(self.turn, account, flow, points);
                if self.vocabulary.has_supply {
                    self.trace_points(account, flow, points);
                }
                let quantity = match flow {
                    Flow::Spent(purchase) => {
                        return self.tally.counts.bought[self.account_sides[account]][purchase] +=
                            1;
                    }
                    Flow::Received => Quantity::PointsReceived,
                    Flow::Unspent => Quantity::UnspentPoints,
                    _ => return,
                };
                self.count(Measure::Of(self.account_sides[account], quantity), points);
            }
            Fact::Supplied { side, surplus, variance } => {
                self.course.supply(side, surplus, variance)
            }
            Fact::Wanted { side } => {
                self.count(Measure::Of(side, Quantity::Unaffordable), true);
                self.count(
                    Measure::in_turn(self.vocabulary, side, Scarcity::Unaffordable, self.turn),
                    true,
                );
            }
            Fact::TurnEnded { side, units, idle, points_held, victory_points } => {
                let turn = &mut self.tally.sides[side].by_turn[self.turn - 1];
                turn.battles += 1;
                turn.units += units;
                turn.idle += idle;
                turn.points_held += points_held;
                self.share(Measure::Of(side, Quantity::IdleRate), idle, units);
                let most =
                    &mut self.readings[Measure::Of(side, Quantity::MostPointsHeld).slot()].part;
                *most = points_held.max(*most);
                self.course.end_turn(side, victory_points);
            }
            Fact::Counted { side, count, by } => self.count(Measure::Count(side, count), by),
            Fact::Gained { side, purchase, amount } => {
                self.tally.sides[side].gains[purchase] += amount
            }
        }
    }
}
