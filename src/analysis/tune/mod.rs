//! `tune`: the fewest and smallest changes that meet a designer's goals.
//!
//! Settings `race` on shared dice, and a `surface` fitted to all their results says which deserve
//! more battles and which to try next. The finalists have been picked for their luck as well, so
//! they are confirmed on dice that the race never saw. `docs/tuning.md` has the method.

mod candidates;
mod legality;
mod outlook;
mod race;
mod scale;
mod surface;
#[cfg(test)]
mod tests;
mod trial;

pub use outlook::Limit;
pub use trial::{Distance, Trial};

use rayon::prelude::*;

use self::race::Race;
use self::trial::{Status, confirming_width};
use super::Judgement;
use super::train::{Regimen, Request, search_for_player};
use crate::batch::{self, Tally, Venue};
use crate::dice::other_seeds;
use crate::engine::Side;
use crate::input::Problem;
use crate::stats::{Confidence, Estimate};
use crate::study::{Arena, Brief, Expectation, Setting, Space, Study, expert_battles};

/// The budget for each of the study's battles, if none is given.
const USUAL_BUDGET: u64 = 40;
/// The winner and its runners-up.
const FINALISTS: usize = 3;
/// Battles of training for one player, for each of the study's.
const RETRAINING: u64 = 5;

/// How many battles each part may have.
#[derive(Clone, Copy, Debug)]
pub struct Allowance {
    pub budget: u64,
    /// Those of a run of the study.
    run: u64,
    /// The fewest that a setting is confirmed on.
    least: u64,
    pub experts: u64,
    /// For training each player of each finalist, if they are to be retrained.
    pub retraining: Option<u64>,
}

#[derive(Debug)]
pub struct Tuning {
    pub allowance: Allowance,
    /// Of the race's dice.
    pub seed: u64,
    /// In the order that they were first tried.
    pub trials: Vec<Trial>,
    pub before: Finalist,
    /// The winner, or else the closest; then its runners-up. It is empty if that is `before`, and
    /// nothing else was in the running.
    finalists: Vec<Finalist>,
    keeps_own: bool,
    /// The knobs of an unsuccessful best that are at an end of their range, the weightiest first.
    pub limits: Vec<Limit>,
    /// The best setting with experts on both sides.
    pub by_experts: Option<Showing>,
}

#[derive(Debug)]
pub struct Finalist {
    pub setting: Setting,
    /// The race could not show that it is safely inside every goal.
    pub is_on_an_edge: bool,
    pub showing: Showing,
    /// With each side's player trained for this setting.
    pub retrained: Option<Showing>,
}

/// How one setting with one pair of players did, on fresh dice.
#[derive(Debug)]
pub struct Showing {
    pub arena: Arena,
    pub tally: Tally,
    /// It allows for there being several finalists to choose from.
    pub confidence: Confidence,
}

impl Allowance {
    pub fn new(study: &Study, space: &Space, retrain: bool) -> Result<Self, Problem> {
        if space.knobs.is_empty() {
            return Err(Problem::new("no knob has a value that the study does not already have")
                .help("list other values under `tune.knobs`"));
        }
        let budget =
            study.brief.budget.unwrap_or((USUAL_BUDGET * study.battles).max(Brief::LEAST_BUDGET));
        let retraining = retrain.then_some(RETRAINING * study.battles);
        if retrain && Side::BOTH.iter().all(|&side| regimen(study, side, 0).is_err()) {
            return Err(Problem::new("--retrain has nothing to train, as neither side's player has any knobs")
                .help("leave it out, or give a side a player that uses judgement, such as regular/balanced"));
        }
        let experts = expert_battles(study.brief.skill_check, study.battles);
        Ok(Self {
            budget,
            run: study.battles,
            least: study.battles.min(budget / 20),
            experts,
            retraining,
        })
    }

    /// The rest is kept for confirming the finalists.
    fn for_the_race(self) -> u64 {
        self.budget - self.budget / 3
    }

    /// The most that one setting has in the race, and is counted on to have afterwards.
    fn most(self) -> u64 {
        self.budget / 6
    }

    /// The fewest on which a setting is judged to have passed, or to be the closest.
    fn seasoned(self) -> u64 {
        self.budget / 32
    }

    /// How far inside a goal a setting must be, if one battle's measure has this standard
    /// `deviation`. A confirmation must be able to show that it is inside. So must the designer's
    /// own run on another seed, unless that would take more than half of the goal's `tolerance`.
    fn margin(self, deviation: f64, tolerance: f64) -> f64 {
        let reach = |width: f64, battles: u64| width * deviation / (battles as f64).sqrt();
        let for_a_run = reach(Confidence::single().width(), self.run).min(tolerance / 2.0);
        reach(confirming_width(), self.most()).max(for_a_run)
    }
}

fn regimen(study: &Study, side: Side, budget: u64) -> Result<Regimen, Problem> {
    let name = &study.arena(0).sides[side];
    Regimen::new(study, &Request { side: Some(name), budget: Some(budget), ..Request::default() })
}

pub fn tune(study: &Study, space: &Space, allowance: Allowance, venue: &impl Venue) -> Tuning {
    let (goals, seed) =
        (&study.brief.goals, other_seeds(study.seed).next().expect("there is no end of seeds"));
    let retraining = allowance.retraining.map_or(0, |each| FINALISTS as u64 * 2 * each);
    venue.expects(allowance.budget + retraining + allowance.experts);
    let mut race = Race::new(space, goals, allowance, seed);
    race.run(venue);

    let mut entries = race.finalists();
    let favourite = entries[0];
    entries.retain(|trial| trial.setting != space.own());
    entries.insert(0, race.own());
    let sizes =
        confirmation_sizes(&entries, favourite, goals, allowance, allowance.budget - race.played());
    venue.expects(sizes.iter().sum::<u64>() + retraining + allowance.experts);
    let confidence = Confidence::jointly(entries.len());
    let confirm = |(trial, &battles): (&&Trial, &u64)| {
        let arena = space.arena(&trial.setting).expect("it has been played");
        let showing = Showing::play(study, arena, battles, confidence, venue);
        let is_on_an_edge = trial.status != Status::Passed && trial.distance.changes > 0;
        Finalist { setting: trial.setting.clone(), is_on_an_edge, showing, retrained: None }
    };
    let mut finalists: Vec<_> = entries.par_iter().zip(&sizes).map(confirm).collect();

    // The designer's own setting needs no retraining, unless it is in the running.
    let is_in_the_running = |finalist: &Finalist| {
        finalist.setting != space.own() || finalist.showing.verdict(goals) == Judgement::Met
    };
    if let Some(budget) = allowance.retraining {
        for finalist in finalists.iter_mut().filter(|finalist| is_in_the_running(finalist)) {
            let Showing { arena, tally, .. } = &finalist.showing;
            let arena = retrained(study, arena, budget, venue);
            finalist.retrained =
                Some(Showing::play(study, arena, tally.battles, confidence, venue));
        }
    }
    let outlook = race.outlook();
    let miss = |showing: &Showing| match showing.verdict(goals) {
        Judgement::Met => -1.0,
        _ => outlook.miss_of(&showing.tally),
    };
    let misses = |finalist: &Finalist| {
        let failure = finalist
            .retrained
            .as_ref()
            .filter(|retrained| retrained.verdict(goals) == Judgement::Missed);
        [miss(&finalist.showing), failure.map_or(-1.0, miss)]
    };
    // Of those that do as well, one that is on the edge of a goal gives way to one that is not.
    finalists
        .sort_by_key(|finalist| (finalist.is_on_an_edge, Distance::of(space, &finalist.setting)));
    finalists.sort_by(|a, b| misses(a).partial_cmp(&misses(b)).expect("a miss is a number"));

    let own = finalists
        .iter()
        .position(|finalist| finalist.setting == space.own())
        .expect("it was entered");
    let best = &finalists[0];
    let is_met = best.showing.verdict(goals) == Judgement::Met;
    let limits = if is_met {
        Vec::new()
    } else {
        outlook.limits(&best.setting, |setting| race.trial(setting))
    };
    let by_experts = (allowance.experts > 0).then(|| {
        Showing::play(
            study,
            best.showing.arena.with_experts(),
            allowance.experts,
            Confidence::single(),
            venue,
        )
    });
    let before = finalists.remove(own);
    Tuning {
        allowance,
        seed,
        trials: race.into_trials(),
        before,
        finalists,
        keeps_own: own == 0,
        limits,
        by_experts,
    }
}

/// The `favourite` has as many battles as should show that it meets the goals, and then so have the
/// others, up to twice the least. The numbers are fixed before any is played, so the intervals are
/// honest.
fn confirmation_sizes(
    entries: &[&Trial],
    favourite: &Trial,
    goals: &[Expectation],
    allowance: Allowance,
    left: u64,
) -> Vec<u64> {
    let least = allowance.least;
    let mut spare = left - least * entries.len() as u64;
    let mut size = |trial: &Trial, extra: u64| {
        let wanted = trial.battles_to_confirm(goals, allowance, least + extra.min(spare));
        spare -= wanted - least;
        wanted
    };
    let for_the_favourite = size(favourite, u64::MAX);
    entries
        .iter()
        .map(|trial| {
            if trial.setting == favourite.setting { for_the_favourite } else { size(trial, least) }
        })
        .collect()
}

/// Each side in turn finds its best reply to the other.
fn retrained(study: &Study, arena: &Arena, budget: u64, venue: &impl Venue) -> Arena {
    Side::BOTH.into_iter().fold(arena.clone(), |arena, side| {
        let (study, mut players) = (study.rebased(&arena), arena.players.clone());
        // A player with no knobs stays as it is.
        if let Ok(regimen) = regimen(&study, side, budget) {
            players[side] = search_for_player(&study, &regimen, venue);
        }
        arena.with_players(players)
    })
}

impl Tuning {
    /// The winner, or else the closest.
    pub fn best(&self) -> &Finalist {
        if self.keeps_own { &self.before } else { &self.finalists[0] }
    }

    pub fn runners_up(&self) -> &[Finalist] {
        &self.finalists[usize::from(!self.keeps_own)..]
    }

    pub fn searched(&self) -> u64 {
        self.trials.iter().map(|trial| trial.tally.battles).sum()
    }

    /// The battles of each confirmation, the baseline's first.
    pub fn confirmations(&self) -> impl Iterator<Item = u64> {
        [&self.before]
            .into_iter()
            .chain(&self.finalists)
            .map(|finalist| finalist.showing.tally.battles)
    }
}

impl Showing {
    /// Plays battles from 1 on the study's own seed, as `run` would.
    fn play(
        study: &Study,
        arena: Arena,
        battles: u64,
        confidence: Confidence,
        venue: &impl Venue,
    ) -> Self {
        let fixture = arena.fixture();
        let mut tally = Tally::new(&fixture.contest.outline());
        batch::play_on(&mut tally, &fixture, study.seed, battles, venue);
        Self { arena, tally, confidence }
    }

    pub fn estimate(&self, goal: &Expectation) -> Option<Estimate> {
        self.tally.estimate(goal.measure, self.confidence)
    }

    pub fn judge(&self, goal: &Expectation) -> Judgement {
        Judgement::of(goal, self.estimate(goal))
    }

    pub fn verdict(&self, goals: &[Expectation]) -> Judgement {
        Judgement::of_all(goals, &self.tally, self.confidence)
    }
}
