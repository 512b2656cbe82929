//! `compare`: a tournament under each variant, and whether its answer would stand with better
//! players.

use std::collections::HashMap;

use super::tournament::{Terms, Tournament};
use super::{Stop, practice};
use crate::batch::Executor;
use crate::stats::Estimate;
use crate::study::{EXPERT, Plan, Player, ResolvedVariant, Study, Variant};
use crate::words::when;

#[derive(Debug)]
pub struct Comparison<'a> {
    pub study: &'a Study,
    /// In the study's order. Variants that differ only in their `players` share one.
    pub held: Vec<Held>,
    /// For each variant, its place in `held`.
    places: Vec<usize>,
}

#[derive(Debug)]
pub struct Held {
    /// The first variant that it stands for.
    pub variant: usize,
    pub tournament: Tournament,
    pub skill_check: Option<SkillCheck>,
    /// Two pairs of entrants that differ only in their tactics, where the first beats the second in
    /// one pair and is beaten in the other.
    pub reversals: Vec<[[usize; 2]; 2]>,
}

/// The pairing that decided a tournament, played again with expert tactics on both sides.
#[derive(Clone, Copy, Debug)]
pub struct SkillCheck {
    pub pair: [usize; 2],
    pub battles: u64,
    /// The first player's, as they were entered and as experts.
    pub score: Estimate,
    pub expert_score: Estimate,
}

impl Comparison<'_> {
    pub fn under(&self, variant: usize) -> &Held {
        &self.held[self.places[variant]]
    }

    /// The least that can be said of all the tournaments.
    pub fn stop(&self) -> Stop {
        self.held.iter().map(|held| held.tournament.stop).min().unwrap_or(Stop::AllPlayed)
    }

    /// The most that any tournament played.
    pub fn battles(&self) -> u64 {
        self.held.iter().map(|held| held.tournament.battles).max().unwrap_or_default()
    }
}

/// The study must have entrants.
pub fn compare<'a>(study: &'a Study, executor: &impl Executor) -> Comparison<'a> {
    let (mut firsts, mut seen) = (Vec::new(), HashMap::new());
    let mut place = |(number, variant): (usize, &Variant)| {
        *seen.entry(variant.changes_but_for_players()).or_insert_with(|| {
            firsts.push(number);
            firsts.len() - 1
        })
    };
    let places = study.variants.iter().enumerate().map(&mut place).collect();

    let (entrants, mirrors) = (study.entrants.len(), study.compares_approaches());
    let seatings = (0..entrants).flat_map(|a| (0..entrants).map(move |b| [a, b]));
    let seatings: Vec<_> = seatings.filter(|[a, b]| mirrors || a != b).collect();
    let seat = |seating: usize, resolved| seat_entrants(study, resolved, seatings[seating]);
    practice::prepare_variants(study, firsts.iter().copied(), (seatings.len(), seat), executor);

    let hold = |(done, &variant): (usize, &usize)| {
        let resolved = study.resolved(variant);
        let entrant = |name: &String| resolved.strategy(name).expect("the entrants were checked");
        let players: Vec<_> = study.entrants.iter().map(entrant).collect();
        let hold = |entered: &[usize], as_experts: bool, battles, plan, mirrors| {
            let seat = |pair: [usize; 2]| {
                let pair = pair.map(|own| entered[own]);
                let seat = |resolved| match seat_entrants(study, resolved, pair) {
                    resolved if as_experts => resolved.with_experts(),
                    resolved => resolved,
                };
                let mut compiled = practice::compiled(study, variant, seat, executor);
                let skill = when(as_experts, ", as an expert");
                compiled.label.players = pair.map(|own| format!("{}{skill}", study.entrants[own]));
                compiled
            };
            let terms = Terms {
                seed: study.seed,
                battles,
                plan,
                tournaments: firsts.len(),
                later: firsts.len() - done - 1,
                mirrors,
            };
            Tournament::hold(entered.len(), seat, terms, executor)
        };
        let tournament =
            hold(&Vec::from_iter(0..entrants), false, study.battles, study.plan, mirrors);

        let check = |(battles, pair @ [player, rival]): (u64, [usize; 2])| {
            let experts = pair.map(|player| players[player].with_tactics(EXPERT));
            // Two that differed only in their tactics have become one.
            (experts[0] != experts[1]).then(|| SkillCheck {
                pair,
                battles,
                score: tournament.head_to_head(player, rival),
                expert_score: hold(&pair, true, battles, Plan::default(), false).head_to_head(0, 1),
            })
        };
        let skill_check = study.plan.skill_check.zip(tournament.call().pair()).and_then(check);
        Held { variant, reversals: reversals(&tournament, &players), tournament, skill_check }
    };
    Comparison { study, held: firsts.iter().enumerate().map(hold).collect(), places }
}

/// With two of the study's entrants, as they stand in that variant.
pub fn seat_entrants(
    study: &Study,
    resolved: ResolvedVariant,
    entrants: [usize; 2],
) -> ResolvedVariant {
    let player = |own: usize| resolved.strategy(&study.entrants[own]).expect("they were checked");
    resolved.with_players(entrants.map(player))
}

fn reversals(tournament: &Tournament, players: &[Player]) -> Vec<[[usize; 2]; 2]> {
    let twin = |of: usize, tactics: &str| {
        let twin = players[of].with_tactics(tactics);
        players.iter().position(|player| *player == twin)
    };
    let mut found = Vec::new();
    for [a, b] in
        tournament.matchups().filter(|&[a, b]| players[a].tactics() == players[b].tactics())
    {
        for later_a in
            (a + 1..players.len()).filter(|&later| twin(later, &players[a].tactics()) == Some(a))
        {
            let Some(later_b) = twin(b, &players[later_a].tactics()) else { continue };
            let ways = [[[a, b], [later_a, later_b]], [[b, a], [later_b, later_a]]];
            found.extend(
                ways.into_iter()
                    .filter(|&[[a, b], [c, d]]| tournament.beats(a, b) && tournament.beats(d, c)),
            );
        }
    }
    // Either pair of a reversal can be come upon first.
    let key = |pairs: &[[usize; 2]; 2]| {
        let mut four = pairs.concat();
        four.sort_unstable();
        four
    };
    found.sort_by_key(key);
    found.dedup_by_key(|pairs| key(pairs));
    found
}
