//! The ladder of novice, regular and expert: whether a variant rewards skill, and whether it is as
//! fair for beginners.

use super::practice;
use super::tournament::{Seats, Terms, Tournament};
use crate::batch::Executor;
use crate::game::{NOVICE, Side};
use crate::stats::Estimate;
use crate::study::{DEFAULT_TACTICS, EXPERT, Plan, ResolvedVariant, Study};

/// Enough to know each score about as well as the players allow.
const MOST_BATTLES: u64 = 4000;

/// Each figure comes with its battles. Every side keeps its own spending and knobs.
#[derive(Debug)]
pub struct Ladder {
    /// The first side's score, with novices on both.
    pub among_novices: (u64, Estimate),
    /// Over both seats: `regular`'s score against `novice`, and `expert`'s against `regular` if
    /// there is a check of skill.
    pub regular: (u64, Estimate),
    pub expert: Option<(u64, Estimate)>,
}

impl Ladder {
    pub fn for_each_variant(study: &Study, battles: u64, executor: &impl Executor) -> Vec<Self> {
        let seat = |resolved: ResolvedVariant, tactics: [&str; 2]| {
            resolved.with_players(
                Side::BOTH.map(|side| resolved.players[side].with_tactics(tactics[side])),
            )
        };
        let (variants, battles) = (study.variants.len(), battles.min(MOST_BATTLES));
        let regulars = |_, resolved| seat(resolved, [DEFAULT_TACTICS; 2]);
        practice::prepare_variants(study, 0..variants, (1, regulars), executor);
        let hold = |variant: usize, tactics: [&str; 2], battles, mirrors| {
            let compile = |seating: [usize; 2]| {
                let seat = |resolved| seat(resolved, seating.map(|own| tactics[own]));
                practice::compiled(study, variant, seat, executor)
            };
            let (seed, plan, later) = (study.seed, Plan::default(), variants - variant - 1);
            let terms = Terms { seed, battles, plan, tournaments: 1, later, mirrors };
            Tournament::hold(2, compile, terms, executor)
        };
        let score = |tournament: &Tournament, [player, opponent]: [usize; 2], seats: Seats| {
            let score = tournament.score(player, opponent, seats, tournament.single());
            (tournament.battles * seats.sides().count() as u64, score)
        };
        let ladder = |variant| {
            let lower = hold(variant, [DEFAULT_TACTICS, NOVICE], battles, true);
            let upper = |battles| hold(variant, [EXPERT, DEFAULT_TACTICS], battles, false);
            Self {
                among_novices: score(&lower, [1, 1], Seats::One(Side::First)),
                regular: score(&lower, [0, 1], Seats::Both),
                expert: study.plan.skill_check.map(|own| score(&upper(own), [0, 1], Seats::Both)),
            }
        };
        (0..variants).map(ladder).collect()
    }
}
