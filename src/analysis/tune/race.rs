//! The race. Each round doubles the battles of the settings that are likeliest to meet the goals
//! with few changes. All play the same dice from battle 1, so luck favours none over another.

use std::collections::{BTreeMap, BTreeSet};

use super::legality::Legality;
use super::surrogate::Surrogate;
use super::trial::{Distance, Status, Trial};
use super::{Allowance, FINALISTS, candidates};
use crate::analysis::practice::Practised;
use crate::batch::{self, Executor, Tally};
use crate::dice::Stream;
use crate::study::{Expectation, Setting, Space};

/// Once a setting has passed, the least chance that is worth a battle: of beating it, and of being
/// a runner-up.
const TO_BEAT: f64 = 0.002;
const TO_FOLLOW: f64 = 0.03;
/// If none has this much chance, the goals seem out of reach, and the race is first for the
/// closest.
const HOPELESS: f64 = 0.005;
/// After that, any setting has at least this chance until it has been tried.
const UNTRIED: f64 = 1e-4;
/// What one more change, or a change across a knob's whole range, counts against a setting: as log
/// chance, and as tolerances missed by.
const FOR_A_CHANGE: f64 = 0.7;
const MISS_FOR_A_CHANGE: f64 = 0.1;
/// What the logarithm of the battles that its next look would take counts against it.
const FOR_THE_BATTLES: f64 = 0.25;
/// A round takes no setting whose claim is this much weaker than the best.
const FIELD_DEPTH: f64 = 2.0;

/// Each round weighs so many settings at random, and then the neighbours of the best, more than
/// once.
const AT_RANDOM: usize = 600;
const LEADERS: usize = 8;
const GENERATIONS: usize = 3;

pub struct Race<'a> {
    space: &'a Space,
    goals: &'a [Expectation],
    allowance: Allowance,
    seed: u64,
    /// The settings are too many for the players to practise under each.
    players: Practised,

    trials: Vec<Trial>,
    /// Where each is among the trials; nowhere, if it is against the rules.
    entered: BTreeMap<Setting, Option<usize>>,
}

/// How much a setting deserves more battles.
#[derive(Clone, Copy)]
struct Claim {
    chance: f64,
    /// While some setting may meet the goals.
    to_win: f64,
    to_come_closest: f64,
}

impl<'a> Race<'a> {
    pub fn new(
        space: &'a Space,
        goals: &'a [Expectation],
        allowance: Allowance,
        (seed, players): (u64, Practised),
    ) -> Self {
        Self {
            space,
            goals,
            allowance,
            seed,
            players,
            trials: Vec::new(),
            entered: BTreeMap::new(),
        }
    }

    pub fn run(&mut self, executor: &impl Executor) {
        let (mut dice, mut legality) = (Stream::from_seed(self.seed), Legality::default());
        let mut field = candidates::opening(self.space, &mut dice);
        while let Some(refused) = self.play(field, executor) {
            refused.iter().for_each(|setting| legality.learn(self.space, setting));
            field = self.next_field(&mut dice, &mut legality, executor);
        }
    }

    pub fn played(&self) -> u64 {
        self.trials.iter().map(|trial| trial.tally.battles).sum()
    }

    /// That of the designer's own setting.
    pub fn own(&self) -> &Trial {
        &self.trials[0]
    }

    pub fn into_trials(self) -> Vec<Trial> {
        self.trials
    }

    pub fn surrogate(&self) -> Surrogate<'a> {
        Surrogate::new(self.space, self.goals, &self.trials, self.allowance)
    }

    pub fn trial(&self, setting: &Setting) -> Option<&Trial> {
        Some(&self.trials[(*self.entered.get(setting)?)?])
    }

    /// Enough to repay compiling a setting, and to tell a near miss from a wide one.
    fn first_look(&self) -> u64 {
        (self.allowance.budget / 4000).clamp(10, 400)
    }

    fn next_look(&self, setting: &Setting) -> u64 {
        let played = self.trial(setting).map_or(0, |trial| trial.tally.battles);
        played.max(self.first_look()).min(self.allowance.most() - played)
    }

    /// Gives each its next look, as far as the budget goes. Returns those that were against the
    /// rules, or nothing if none had a look.
    fn play(&mut self, field: Vec<Setting>, executor: &impl Executor) -> Option<Vec<Setting>> {
        // An illegal setting costs a first look too, so that the budget always ends the race.
        let wasted = (self.entered.len() - self.trials.len()) as u64 * self.first_look();
        let (mut left, mut seen) =
            (self.allowance.for_the_race().saturating_sub(self.played() + wasted), BTreeSet::new());
        let mut looks = Vec::new();
        for setting in field {
            let battles = self.next_look(&setting).min(left);
            if battles > 0 && seen.insert(setting.clone()) {
                left -= battles;
                looks.push((setting, battles));
            }
        }
        let look = |(setting, battles): &(Setting, u64)| {
            let compiled = self.players.at(&self.space.resolved(setting).ok()?);
            let so_far = self.trial(setting).map(|trial| trial.tally.clone());
            let mut tally = so_far.unwrap_or_else(|| Tally::new(&compiled.game.outline()));
            batch::play_on(&mut tally, &compiled, self.seed, *battles, executor);
            Some(tally)
        };
        let tallies = executor.map(&looks, look);
        let is_refused = |(_, tally): &(_, &Option<Tally>)| tally.is_none();
        let refused = looks
            .iter()
            .map(|(setting, _)| setting)
            .zip(&tallies)
            .filter(is_refused)
            .map(|(setting, _)| setting.clone());
        let refused = (!looks.is_empty()).then(|| refused.collect());
        looks
            .into_iter()
            .zip(tallies)
            .for_each(|((setting, _), tally)| self.record(setting, tally));
        refused
    }

    fn record(&mut self, setting: Setting, tally: Option<Tally>) {
        let next = tally.as_ref().map(|_| self.trials.len());
        if let (&mut Some(position), Some(tally)) =
            (self.entered.entry(setting.clone()).or_insert(next), tally)
        {
            let distance = Distance::of(self.space, &setting);
            let mut trial = Trial { setting, distance, tally, status: Status::Open };
            trial.update_status(self.goals, self.allowance);
            match self.trials.get_mut(position) {
                Some(earlier) => *earlier = trial,
                None => self.trials.push(trial),
            }
        }
    }

    /// Whether a setting is only `other` with more done to it, so that it is no other way.
    fn adds_nothing_to(&self, setting: &Setting, distance: Distance, other: &Trial) -> bool {
        distance >= other.distance
            && self
                .space
                .turned(&other.setting)
                .all(|(position, knob, _)| setting.0[position] != knob.own)
    }

    /// The best that have passed, each by a way of its own.
    fn winners(&self) -> Vec<&Trial> {
        let mut passed: Vec<_> =
            self.trials.iter().filter(|trial| trial.status == Status::Passed).collect();
        passed.sort_by_key(|trial| trial.distance);
        let mut winners: Vec<&Trial> = Vec::new();
        for trial in passed {
            if self.would_join(&trial.setting, &winners) {
                winners.push(trial);
            }
        }
        winners
    }

    /// Whether a setting would be among the `winners` if it passed.
    fn would_join(&self, setting: &Setting, winners: &[&Trial]) -> bool {
        let distance = Distance::of(self.space, setting);
        winners.get(FINALISTS - 1).is_none_or(|last| distance < last.distance)
            && winners.first().is_none_or(|best| distance.changes <= best.distance.changes + 1)
            && !winners.iter().any(|winner| self.adds_nothing_to(setting, distance, winner))
    }

    /// The settings that should have the next round's battles; none if the race is over.
    fn next_field(
        &self,
        dice: &mut Stream,
        legality: &mut Legality,
        executor: &impl Executor,
    ) -> Vec<Setting> {
        let (surrogate, winners) = (self.surrogate(), self.winners());
        let mut fresh: Vec<_> = self.trials.iter().map(|trial| trial.setting.clone()).collect();
        fresh.extend((0..AT_RANDOM).map(|_| candidates::at_random(self.space, dice)));
        fresh.extend(
            winners.iter().flat_map(|winner| candidates::beside(self.space, &winner.setting, dice)),
        );

        let (mut weighed, mut claims) = (BTreeSet::new(), Vec::new());
        let mut is_for_closest = false;
        for _ in 0..GENERATIONS {
            fresh.retain(|setting| {
                self.would_join(setting, &winners)
                    && weighed.insert(setting.clone())
                    && legality.allows(self.space, setting)
            });
            let claim = |setting| Some((self.claim(&setting, &surrogate)?, setting));
            claims.extend(executor.map(fresh, claim).into_iter().flatten());
            is_for_closest = winners.is_empty() && self.is_for_closest(&claims);
            claims.sort_by(|a, b| {
                b.0.strength(is_for_closest).total_cmp(&a.0.strength(is_for_closest))
            });
            let leaders = claims.iter().take(LEADERS);
            fresh = leaders
                .flat_map(|(_, leader)| candidates::beside(self.space, leader, dice))
                .collect();
        }
        let least = |setting: &Setting| match winners.first() {
            None if is_for_closest => 0.0,
            None => UNTRIED,
            Some(best) if Distance::of(self.space, setting) < best.distance => TO_BEAT,
            Some(_) => TO_FOLLOW,
        };
        claims.retain(|(claim, setting)| claim.chance >= least(setting));
        self.strongest(claims, is_for_closest)
    }

    /// The closest is known once no other could be closer than one that has had its fill.
    fn is_for_closest(&self, claims: &[(Claim, Setting)]) -> bool {
        let closest =
            claims.iter().max_by(|a, b| a.0.to_come_closest.total_cmp(&b.0.to_come_closest));
        let is_known = closest
            .and_then(|(_, setting)| self.trial(setting))
            .is_some_and(|trial| trial.tally.battles >= self.allowance.seasoned());
        !is_known && claims.iter().all(|(claim, _)| claim.chance < HOPELESS)
    }

    /// Nothing for one that is against the rules.
    fn claim(&self, setting: &Setting, surrogate: &Surrogate<'_>) -> Option<Claim> {
        if self.entered.get(setting) == Some(&None) {
            return None;
        }
        let (trial, battles) = (self.trial(setting), self.next_look(setting));
        let (prospect, changes) =
            (surrogate.of(setting, trial), Distance::of(self.space, setting).weight());
        let chance = match trial {
            None => prospect.chance() + UNTRIED,
            Some(_) if battles > 0 => prospect.chance(),
            Some(_) => 0.0,
        };
        Some(Claim {
            chance,
            to_win: chance.ln()
                - FOR_A_CHANGE * changes
                - FOR_THE_BATTLES * (battles.max(1) as f64).ln(),
            to_come_closest: -prospect.miss(-2.0) - MISS_FOR_A_CHANGE * changes,
        })
    }

    /// Enough of the first `claims` to keep the threads busy, and few enough that the next round
    /// can learn from them.
    fn strongest(&self, claims: Vec<(Claim, Setting)>, is_for_closest: bool) -> Vec<Setting> {
        let Some((best, _)) = claims.first() else { return Vec::new() };
        let weakest = best.strength(is_for_closest) - FIELD_DEPTH;
        let mut room = (8 * self.first_look()).max(self.played() / 16);
        let fits = |(claim, setting): &(Claim, Setting)| {
            let fits = room > 0 && claim.strength(is_for_closest) >= weakest;
            room = room.saturating_sub(self.next_look(setting));
            fits
        };
        claims.into_iter().take_while(fits).map(|(_, setting)| setting).collect()
    }

    /// The winners, and then as many of the closest as make up the number.
    pub fn finalists(&self) -> Vec<&Trial> {
        let (surrogate, mut finalists) = (self.surrogate(), self.winners());
        let miss = |trial: &Trial| {
            surrogate.of(&trial.setting, Some(trial)).miss(2.0)
                + MISS_FOR_A_CHANGE * trial.distance.weight()
        };
        let is_other = |trial: &&Trial| match finalists[..] {
            [] => true,
            _ => trial.status == Status::Open && self.would_join(&trial.setting, &finalists),
        };
        let mut others: Vec<_> =
            self.trials.iter().filter(is_other).map(|trial| (miss(trial), trial)).collect();
        others.sort_by(|a, b| a.0.total_cmp(&b.0));
        finalists.extend(others.into_iter().map(|(_, trial)| trial));
        finalists.truncate(FINALISTS);
        finalists
    }
}

impl Claim {
    fn strength(self, is_for_closest: bool) -> f64 {
        if is_for_closest { self.to_come_closest } else { self.to_win }
    }
}
