//! What is known of one variant after some battles. Two tallies add exactly, in any order.

use std::ops::{AddAssign, Range};

use serde::{Deserialize, Serialize};

use super::{Form, Measure, Verdict};
use crate::game::{Flow, Outcome, Outline, Side};
use crate::stats::{Confidence, Estimate, Mean, Rate, Reading, with_players};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    pub battles: u64,
    /// By reason, then by verdict.
    pub endings: Vec<[Ending; 3]>,
    /// By kind of scenario, then by verdict.
    pub kinds: Vec<[Ending; 3]>,
    /// One for each measure.
    totals: Vec<Total>,
    pub sides: [SideTally; 2],
    pub ledger: Ledger,
    pub counts: Counts,
    /// The same battles by the pair of practised players that played them, if any did.
    #[serde(skip)]
    pub by_pair: Vec<Self>,
}

/// Each list is as long as it has needed to be.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Counts {
    /// One for each of a rulebook's uses.
    pub uses: Vec<UseTally>,
    /// By side, how often each purchase was made.
    pub bought: [Vec<u64>; 2],
    /// For each of [`Measure::WITH_A_SPREAD`], the battles that had each value from 0.
    pub spreads: [Vec<u64>; Measure::WITH_A_SPREAD.len()],
}

impl Counts {
    /// The least value of one of the spreads that so large a share of the battles are at or under.
    pub fn quantile(&self, spread: usize, share: f64) -> usize {
        let (spread, mut so_far) = (&self.spreads[spread], 0);
        let wanted = share * spread.iter().sum::<u64>() as f64 - 1e-6;
        let is_reached = |battles: &u64| {
            so_far += battles;
            so_far as f64 >= wanted
        };
        spread.iter().position(is_reached).unwrap_or(0)
    }
}

impl AddAssign<&Self> for Counts {
    fn add_assign(&mut self, other: &Self) {
        fn add<T: Clone + Default + for<'a> AddAssign<&'a T>>(totals: &mut Vec<T>, parts: &[T]) {
            totals.resize(totals.len().max(parts.len()), T::default());
            add_each(&mut totals[..parts.len()], parts);
        }
        add(&mut self.uses, &other.uses);
        let lists = self.bought.iter_mut().chain(&mut self.spreads);
        lists
            .zip(other.bought.iter().chain(&other.spreads))
            .for_each(|(totals, parts)| add(totals, parts));
    }
}

/// For each side, and then for neither.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct UseTally {
    pub times: [u64; 3],
    /// Those in which it came into play at all.
    pub battles: [u64; 3],
}

impl AddAssign<&Self> for UseTally {
    fn add_assign(&mut self, other: &Self) {
        add_each(&mut self.times, &other.times);
        add_each(&mut self.battles, &other.battles);
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ending {
    pub battles: u64,
    /// The lowest-numbered battle that ended so.
    pub example: u64,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SideTally {
    /// One for each of the vocabulary's axes.
    pub curves: Vec<Curve>,
    /// From turn 1.
    pub by_turn: Vec<TurnTally>,
    /// The units that took part, over all battles.
    pub fielded: u64,

    /// What each of the vocabulary's purchases brought.
    pub gains: Vec<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum Total {
    Rate(Rate),
    Mean(Mean),
}

/// Totals over all battles of what happened in one turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct TurnTally {
    pub battles: u64,
    pub first_failures: u64,
    pub routed: u64,
    pub destroyed: u64,
    pub withdrawn: u64,
    pub units: u64,
    pub idle: u64,
    pub points_held: u64,
}

/// Failures out of tests, at each step along an axis.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Curve {
    first: i32,
    rates: Vec<Rate>,
}

impl Curve {
    /// A rate for each step from `first`.
    pub(super) fn new(first: i32, rates: Vec<Rate>) -> Self {
        Self { first, rates }
    }

    fn steps(&self) -> Range<i32> {
        self.first..self.first + self.rates.len() as i32
    }

    pub fn at(&self, step: i32) -> Option<Rate> {
        self.rates.get(usize::try_from(step - self.first).ok()?).copied()
    }

    /// Each step at which there was a test.
    pub fn points(&self) -> impl Iterator<Item = (i32, &Rate)> {
        self.steps().zip(&self.rates).filter(|(_, rate)| rate.trials > 0)
    }
}

impl AddAssign<&Self> for Curve {
    fn add_assign(&mut self, other: &Self) {
        if self.rates.is_empty() || other.rates.is_empty() {
            return if self.rates.is_empty() {
                self.clone_from(other)
            };
        }
        let first = self.first.min(other.first);
        let mut rates =
            vec![Rate::default(); (self.steps().end.max(other.steps().end) - first) as usize];
        for (step, rate) in self.points().chain(other.points()) {
            rates[(step - first) as usize] += rate;
        }
        *self = Self { first, rates };
    }
}

/// Command points by turn (from 0), account and flow.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ledger {
    accounts: usize,
    purchases: usize,
    flows: usize,
    totals: Vec<u64>,
}

impl Ledger {
    const FIXED_FLOWS: usize = 4;

    #[inline(always)]
    fn position(&self, turn: usize, account: usize, flow: Flow) -> usize {
        let flow = match flow {
            Flow::Opening => 0,
            Flow::Received => 1,
            Flow::Forfeited => 2,
            Flow::Unspent => 3,
            Flow::Spent(purchase) => Self::FIXED_FLOWS + purchase,
            Flow::Noted(item) => Self::FIXED_FLOWS + self.purchases + item,
        };
        (turn * self.accounts + account) * self.flows + flow
    }

    #[inline(always)]
    pub(super) fn book(&mut self, turn: usize, account: usize, flow: Flow, points: u64) {
        let position = self.position(turn, account, flow);
        self.totals[position] += points;
    }

    pub fn total(&self, turn: usize, account: usize, flow: Flow) -> u64 {
        self.totals[self.position(turn, account, flow)]
    }

    /// Over all turns, and all of a side's accounts.
    pub fn side_total(&self, outline: &Outline, side: Side, flow: Flow) -> u64 {
        let accounts = (0..self.accounts).filter(|&account| outline.accounts[account].side == side);
        let in_account =
            |account| (0..=outline.turns).map(move |turn| self.total(turn, account, flow));
        accounts.flat_map(in_account).sum()
    }
}

impl Tally {
    pub fn new(outline: &Outline) -> Self {
        let vocabulary = outline.vocabulary;
        let side = SideTally {
            curves: vec![Curve::default(); vocabulary.axes.len()],
            by_turn: vec![TurnTally::default(); outline.turns],
            fielded: 0,
            gains: vec![0; vocabulary.purchases.len()],
        };
        let (accounts, purchases) = (outline.accounts.len(), vocabulary.purchases.len());
        let flows = Ledger::FIXED_FLOWS + purchases + vocabulary.entries().count();
        let never = [Ending { battles: 0, example: u64::MAX }; 3];
        Self {
            battles: 0,
            endings: vec![never; vocabulary.reasons.len()],
            kinds: vec![never; outline.kinds.len()],
            totals: Measure::recorded(outline)
                .map(|measure| match measure.form() {
                    Form::Mean => Total::Mean(Mean::default()),
                    _ => Total::Rate(Rate::default()),
                })
                .collect(),
            sides: [side.clone(), side],
            ledger: Ledger {
                accounts,
                purchases,
                flows,
                totals: vec![0; (outline.turns + 1) * accounts * flows],
            },
            counts: Counts { bought: [(); 2].map(|()| vec![0; purchases]), ..Counts::default() },
            by_pair: Vec::new(),
        }
    }

    /// Their sum. Nothing if there are none.
    pub fn of_pairs(by_pair: Vec<Self>) -> Option<Self> {
        let (first, others) = by_pair.split_first()?;
        let mut all = first.clone();
        others.iter().for_each(|other| all += other);
        Some(if others.is_empty() { all } else { Self { by_pair, ..all } })
    }

    /// What is kept or sent of it, for [`Self::of_pairs`] to put together again.
    pub(super) fn parts(&self) -> &[Self] {
        if self.by_pair.is_empty() { std::slice::from_ref(self) } else { &self.by_pair }
    }

    pub(super) fn record(&mut self, battle: u64, outcome: &Outcome, readings: &[Reading]) {
        self.battles += 1;
        let (verdict, ending) =
            (Verdict(outcome.winner).index(), Ending { battles: 1, example: battle });
        self.endings[usize::from(outcome.reason)][verdict] += &ending;
        self.kinds[usize::from(outcome.kind)][verdict] += &ending;
        for (spread, measure) in self.counts.spreads.iter_mut().zip(Measure::WITH_A_SPREAD) {
            let value = readings[measure.slot()].part as usize;
            spread.resize(spread.len().max(value + 1), 0);
            spread[value] += 1;
        }
        for (total, reading) in self.totals.iter_mut().zip(readings) {
            match total {
                Total::Rate(rate) => rate.record(reading.part, reading.whole, 1),
                Total::Mean(mean) if reading.whole > 0 => mean.record(reading.part),
                Total::Mean(_) => {}
            }
        }
    }

    /// Nothing if there was nothing to measure.
    pub fn estimate(&self, measure: Measure, confidence: Confidence) -> Option<Estimate> {
        let limits = match measure {
            Measure::MEAN_TURNS => (1.0, self.sides[Side::First].by_turn.len() as f64),
            _ => measure.form().limits(),
        };
        with_players(self, &self.by_pair, (confidence, limits), |tally, confidence| {
            tally.by_the_dice(measure, confidence)
        })
    }

    /// Of any rate that a tally holds.
    pub fn rate(
        &self,
        confidence: Confidence,
        rate: impl Fn(&Self) -> Option<Rate>,
    ) -> Option<Estimate> {
        with_players(self, &self.by_pair, (confidence, Form::Rate.limits()), |tally, confidence| {
            rate(tally)?.estimate(confidence)
        })
    }

    fn by_the_dice(&self, measure: Measure, confidence: Confidence) -> Option<Estimate> {
        let estimate = match *self.totals.get(measure.slot())? {
            Total::Rate(rate) => rate.estimate(confidence),
            Total::Mean(mean) if measure == Measure::MEAN_TURNS => {
                mean.estimate([1.0, self.sides[Side::First].by_turn.len() as f64], confidence)
            }
            Total::Mean(mean) => mean.estimate([0.0, f64::INFINITY], confidence),
        }?;
        match measure.subtracts() {
            Some(other) => Some(estimate.minus(self.by_the_dice(other, confidence)?)),
            None => Some(estimate),
        }
    }

    /// The sum of its readings.
    pub fn sums(&self, measure: Measure) -> (f64, f64) {
        match self.totals.get(measure.slot()) {
            Some(Total::Rate(rate)) => (rate.successes as f64, rate.trials as f64),
            Some(Total::Mean(mean)) => mean.sums(),
            None => (0.0, 0.0),
        }
    }

    /// A side's win rate and its score, in one kind of scenario.
    pub fn rates_in(&self, kind: usize, side: Side) -> [Rate; 2] {
        let (mut wins, mut score) = (Rate::default(), Rate::default());
        for (verdict, ending) in Verdict::ALL.into_iter().zip(&self.kinds[kind]) {
            wins.record((verdict.0 == Some(side)).into(), 1, ending.battles);
            score.record(verdict.half_points(side), 2, ending.battles);
        }
        [wins, score]
    }

    /// The points that a side spent on a purchase in an average battle, or if it is free, what it brought.
    pub fn use_of(&self, outline: &Outline, side: Side, purchase: usize) -> f64 {
        let total = match self.ledger.side_total(outline, side, Flow::Spent(purchase)) {
            0 => self.sides[side].gains[purchase],
            spent => spent,
        };
        total as f64 / self.battles as f64
    }

    /// Whether a purchase was too seldom made for these battles to show what it is worth.
    pub fn hardly_tried(&self, outline: &Outline, side: Side, purchase: usize) -> bool {
        /// At most one battle in four can then have seen it.
        const LEAST_USE: f64 = 0.25;

        self.use_of(outline, side, purchase) < LEAST_USE
    }

    pub fn battles_with(&self, verdict: Verdict) -> u64 {
        self.endings.iter().map(|by_verdict| by_verdict[verdict.index()].battles).sum()
    }
}

/// A tally in about a fifth of the memory, for a sweep that holds thousands.
#[derive(Clone, Debug)]
pub struct PackedTally(Box<[u8]>);

impl PackedTally {
    pub fn new(tally: Tally) -> Self {
        Self(postcard::to_stdvec(tally.parts()).expect("it is plain data")[..].into())
    }

    pub fn unpack(&self) -> Tally {
        postcard::from_bytes(&self.0)
            .ok()
            .and_then(Tally::of_pairs)
            .expect("it was packed from one")
    }
}

fn add_each<T: for<'a> AddAssign<&'a T>>(totals: &mut [T], parts: &[T]) {
    debug_assert_eq!(totals.len(), parts.len());
    totals.iter_mut().zip(parts).for_each(|(total, part)| *total += part);
}

impl AddAssign<&Self> for Tally {
    fn add_assign(&mut self, other: &Self) {
        match (self.battles, other.battles) {
            (_, 0) => {}
            (0, _) => self.by_pair.clone_from(&other.by_pair),
            _ if self.by_pair.len() == other.by_pair.len() => {
                add_each(&mut self.by_pair, &other.by_pair)
            }
            _ => self.by_pair.clear(),
        }
        self.battles += other.battles;
        add_each(&mut self.totals, &other.totals);
        add_each(self.endings.as_flattened_mut(), other.endings.as_flattened());
        add_each(self.kinds.as_flattened_mut(), other.kinds.as_flattened());
        add_each(&mut self.sides, &other.sides);
        self.counts += &other.counts;
        add_each(&mut self.ledger.totals, &other.ledger.totals);
    }
}

impl AddAssign<&Self> for Ending {
    fn add_assign(&mut self, other: &Self) {
        *self = Self {
            battles: self.battles + other.battles,
            example: self.example.min(other.example),
        };
    }
}

impl AddAssign<&Self> for SideTally {
    fn add_assign(&mut self, other: &Self) {
        add_each(&mut self.curves, &other.curves);
        add_each(&mut self.by_turn, &other.by_turn);

        self.fielded += other.fielded;
        add_each(&mut self.gains, &other.gains);
    }
}

impl AddAssign<&Self> for Total {
    fn add_assign(&mut self, other: &Self) {
        match (self, other) {
            (Self::Rate(total), Self::Rate(part)) => *total += part,
            (Self::Mean(total), Self::Mean(part)) => *total += part,
            _ => unreachable!("both tallies are of one system"),
        }
    }
}

impl AddAssign<&Self> for TurnTally {
    fn add_assign(&mut self, other: &Self) {
        self.battles += other.battles;
        self.first_failures += other.first_failures;
        self.routed += other.routed;
        self.destroyed += other.destroyed;
        self.withdrawn += other.withdrawn;
        self.units += other.units;
        self.idle += other.idle;
        self.points_held += other.points_held;
    }
}
