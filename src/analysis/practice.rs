//! Has pairs of players practise under a variant, and seats them at it.
//!
//! A pair's practice is a chain of rounds, each of which goes on from the last. Each has a key that
//! follows from the game and the rounds so far, so an executor can keep what comes of it. Pair k has the
//! same dice under every variant, so a change that cannot affect play leaves it the same to the bit.

use std::collections::HashSet;
use std::sync::Arc;

use sandtable_engine::{mix, named};
use sandtable_player::Adaptation;

use crate::batch::{CompiledVariant, Executor, PracticeRequest, Round, key_of};
use crate::game::Side;
use crate::study::{MIXED_ARMIES, Player, ResolvedVariant, Study};

/// The most that a run which is stopped can lose of one pair's practice, and the longest that one
/// task holds a worker.
const BATTLES_A_ROUND: u64 = 32_000;
/// Mixed armies are dealt again for each round, or the players would learn only two of them.
const BATTLES_A_DEAL: u64 = 1000;
/// From here on, many faint lessons add up to more than the noise of learning them.
const LONG: u64 = 5000;

/// The practice that the players of one game are to have.
pub struct Schedule {
    /// The game in which they practise.
    resolved: ResolvedVariant,
    /// For each pair, its rounds with their keys. There are no pairs if nobody practises.
    pairs: Vec<Vec<(u128, Round)>>,
}

/// Pairs that have practised, and a key that tells them from any others.
#[derive(Clone, Default)]
pub struct Practised(u128, Arc<[Adaptation]>);

/// Who plays in a round in which some sides learn.
fn seated(resolved: &ResolvedVariant, learns: [bool; 2]) -> [Player; 2] {
    let each = resolved.players.each_ref();
    Side::BOTH
        .map(|side| if learns[side] { each[side].in_practice() } else { each[side].as_an_enemy() })
}

impl Schedule {
    /// For the own players of a `resolved` variant.
    pub fn new(study: &Study, resolved: ResolvedVariant, seed: u64) -> Self {
        let Some(practice) =
            study.practice().filter(|_| resolved.players.iter().any(Player::learns))
        else {
            return Self { resolved, pairs: Vec::new() };
        };
        let together = resolved.players.each_ref().map(|player| player.in_practice().learns());
        let replies = Side::BOTH
            .map(|side| (resolved.players[side].best_reply(), Side::BOTH.map(|own| own == side)));
        let mut plan = Vec::new();
        for (battles, learns) in
            [(practice.battles_for(&resolved), together)].into_iter().chain(replies)
        {
            let game = || {
                let mut recipe = resolved.recipe(seated(&resolved, learns).each_ref());
                recipe.extend(resolved.is_mixed.then(|| MIXED_ARMIES.to_owned()));
                key_of(&recipe)
            };
            let length = if resolved.is_mixed { BATTLES_A_DEAL } else { BATTLES_A_ROUND };
            let starts = (0..battles).step_by(length as usize);
            let whole = Round { seed, battles, learns, is_short: battles < LONG };
            let round = |start| Round { battles: length.min(battles - start), ..whole };
            plan.extend(starts.map(|start| (game(), round(start))));
        }
        let rounds = |pair: u16| {
            let (mut key, mut seed) = (0, mix(named(seed, "practice"), pair.into()));
            let next = |&(game, round): &(u128, Round)| {
                seed = mix(seed, 1);
                let round = Round { seed, ..round };
                key = key_of(&(key, game, round));
                (key, round)
            };
            plan.iter().map(next).collect()
        };
        let pairs = if plan.is_empty() { 0 } else { practice.pairs };
        Self { pairs: (0..pairs).map(rounds).collect(), resolved }
    }

    /// For a variant, with the players that `seat` gives it. It may be a neighbour's practice.
    pub fn of(
        study: &Study,
        variant: usize,
        seat: impl Fn(ResolvedVariant) -> ResolvedVariant,
    ) -> Self {
        Self::new(study, seat(study.resolved(study.practised_under(variant))), study.seed)
    }

    /// With only one of its pairs.
    pub fn for_pair(mut self, pair: usize) -> Self {
        if !self.pairs.is_empty() {
            self.pairs = vec![self.pairs.swap_remove(pair)];
        }
        self
    }

    /// Has each pair practise, unless the executor knows it already.
    pub fn practised(&self, executor: &impl Executor) -> Practised {
        let pairs = executor.map(&self.pairs, |own| self.practise(own, executor));
        let keys = self.pairs.iter().filter_map(|rounds| Some(rounds.last()?.0));
        Practised(key_of(&Vec::from_iter(keys)), pairs.into())
    }

    /// The latest that the executor knows of a pair, and the rounds that are left.
    fn resume<'r>(
        rounds: &'r [(u128, Round)],
        executor: &impl Executor,
    ) -> (Adaptation, &'r [(u128, Round)]) {
        let known =
            |done: usize| Some((executor.recall_pair(rounds[done].0)?, &rounds[done + 1..]));
        (0..rounds.len()).rev().find_map(known).unwrap_or((Adaptation::default(), rounds))
    }

    fn practise(&self, rounds: &[(u128, Round)], executor: &impl Executor) -> Adaptation {
        let (mut pair, left) = Self::resume(rounds, executor);
        for &(key, round) in left {
            let dealt = self.resolved.is_mixed.then(|| self.resolved.dealt_again(round.seed));
            let resolved = dealt.as_ref().unwrap_or(&self.resolved);
            let compiled = &resolved.compiled_for(seated(resolved, round.learns).each_ref());
            pair = executor.practise(PracticeRequest { key, compiled, round, from: &pair });
        }
        rounds.last().into_iter().for_each(|&(key, _)| executor.uses_pair(key));
        pair
    }
}

impl Practised {
    /// A `resolved` variant with its own players, as these pairs play them.
    pub fn at(&self, resolved: &ResolvedVariant) -> CompiledVariant {
        self.seat(resolved.compiled())
    }

    pub fn seat(&self, compiled: CompiledVariant) -> CompiledVariant {
        compiled.with_pairs(self.0, Arc::clone(&self.1))
    }

    /// One pair, with the mean of their weights. A search plays too few battles at a go to share
    /// them out.
    pub fn averaged(&self) -> Self {
        Self(key_of(&(self.0, "mean")), Adaptation::mean(&self.1).into_iter().collect())
    }

    /// The one whose turn it is, of pairs that take turns at whole games.
    pub fn in_turn(&self, turn: usize) -> Self {
        let pair = turn % self.1.len().max(1);
        Self(key_of(&(self.0, pair)), self.1.get(pair).cloned().into_iter().collect())
    }

    pub fn pairs(&self) -> usize {
        self.1.len()
    }
}

/// A variant with the players that `seat` gives it, after their practice.
pub fn compiled(
    study: &Study,
    variant: usize,
    seat: impl Fn(ResolvedVariant) -> ResolvedVariant,
    executor: &impl Executor,
) -> CompiledVariant {
    let resolved = seat(study.resolved(variant));
    match study.practised_under(variant) == variant {
        true => compiled_of(study, &resolved, executor),
        false => Schedule::of(study, variant, seat).practised(executor).at(&resolved),
    }
}

/// Any variant, with practice of its own.
pub fn compiled_of(
    study: &Study,
    resolved: &ResolvedVariant,
    executor: &impl Executor,
) -> CompiledVariant {
    Schedule::new(study, resolved.clone(), study.seed).practised(executor).at(resolved)
}

/// Plays all the practice that so many schedules call for, so that every thread has work and no
/// round is played twice. A schedule is made when it is needed, so that a sweep need not hold them.
pub fn prepare(
    count: usize,
    schedule: impl Fn(usize) -> Schedule + Sync,
    executor: &impl Executor,
) {
    let (mut wanted, mut keys, mut battles) = (Vec::new(), HashSet::new(), 0);
    // One that goes on from another's rounds waits for those.
    let mut later = Vec::new();
    for number in 0..count {
        for (pair, rounds) in schedule(number).pairs.iter().enumerate() {
            if rounds.last().is_some_and(|(key, _)| keys.contains(key)) {
                continue;
            }
            let (left, before) = (Schedule::resume(rounds, executor).1, keys.len());
            let new = left.iter().filter(|(key, _)| keys.insert(*key));
            battles += new.map(|(_, round)| round.battles).sum::<u64>();
            match (left.len(), keys.len() - before) {
                (0, _) => keys.extend(rounds.last().map(|(key, _)| *key)),
                (left, new) if left == new => wanted.push((number, pair)),
                _ => later.push((number, pair)),
            }
        }
    }
    executor.expects_practice(battles);
    for wanted in [wanted, later] {
        executor.map(wanted, |(number, pair)| {
            let schedule = schedule(number);
            schedule.practise(&schedule.pairs[pair], executor);
        });
    }
}

/// The same for some of a study's variants, each with every one of so many `seatings`.
pub fn prepare_variants(
    study: &Study,
    variants: impl IntoIterator<Item = usize>,
    (seatings, seat): (usize, impl Fn(usize, ResolvedVariant) -> ResolvedVariant + Sync),
    executor: &impl Executor,
) {
    let mut variants: Vec<_> = variants.into_iter().map(|own| study.practised_under(own)).collect();
    variants.sort_unstable();
    variants.dedup();
    let schedule = |number: usize| {
        Schedule::of(study, variants[number / seatings], |resolved| {
            seat(number % seatings, resolved)
        })
    };
    prepare(
        if study.practice().is_some() { variants.len() * seatings } else { 0 },
        schedule,
        executor,
    );
}
