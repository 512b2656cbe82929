//! Where candidates are tried: each of the variants, from each of the seats.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::{Regimen, Showing};
use crate::batch::{self, Venue, Verdict, Wave};
use crate::dice::Stream;
use crate::engine::{Outcome, Side};
use crate::lists::distinct;
use crate::stats::{Confidence, Estimate, Rate, paired_change};
use crate::study::{Arena, MOST_BATTLES, Player, Study};

/// The part of a battle's worth to the search that comes from the margin. It shows which way is up
/// even for a player who always loses.
const FOR_THE_MARGIN: f64 = 0.3;

pub struct Gym<'a, V> {
    arenas: Vec<Arena>,
    seats: Vec<Side>,
    pub fixtures: u64,
    opponent: Side,
    seed: u64,
    /// No run can reach the numbers of the search's battles, so their dice are its own.
    next_battle: u64,
    played: u64,
    venue: &'a V,
}

/// Some battles for one candidate, in one variant and seat.
pub struct Bout<'p> {
    pub player: &'p Player,
    /// For one of too many to tell apart in partial results.
    pub alias: Option<&'p str>,
    pub fixture: usize,
    pub first: u64,
    pub battles: u64,
}

impl<'a, V: Venue> Gym<'a, V> {
    pub fn new(study: &Study, regimen: &Regimen, venue: &'a V) -> Self {
        Self {
            arenas: regimen.variants.iter().map(|&variant| study.arena(variant)).collect(),
            seats: regimen.seats.sides().collect(),
            fixtures: regimen.fixtures(),
            opponent: regimen.trainee_side().enemy(),
            seed: study.seed,
            next_battle: MOST_BATTLES + 1,
            played: 0,
            venue,
        }
    }

    pub fn played(&self) -> u64 {
        self.played
    }

    /// For the search's own choices.
    pub fn dice(&self) -> Stream {
        Stream::from_seed(self.seed)
    }

    /// The first of so many battle numbers that have not been used.
    pub fn fresh(&mut self, battles: u64) -> u64 {
        self.next_battle += battles;
        self.next_battle - battles
    }

    /// The outcomes, and the player's seat.
    fn play(
        &self,
        player: &Player,
        alias: Option<&str>,
        fixture: usize,
        wave: Wave,
    ) -> (Vec<Outcome>, Side) {
        let (arena, seat) =
            (&self.arenas[fixture / self.seats.len()], self.seats[fixture % self.seats.len()]);
        let mut players = [&arena.players[self.opponent]; 2];
        players[seat] = player;
        let mut fixture = arena.fixture_for(players);
        if let Some(alias) = alias {
            alias.clone_into(&mut fixture.label.players[seat]);
        }
        (batch::outcomes(&fixture, self.seed, wave, self.venue), seat)
    }

    /// The mean worth of each bout's battles, from 0 to 1.
    pub fn spar(&mut self, bouts: &[Bout<'_>]) -> Vec<f64> {
        self.played += bouts.iter().map(|bout| bout.battles).sum::<u64>();
        let mean_worth = |bout: &Bout<'_>| {
            let total = |wave| {
                let (outcomes, seat) = self.play(bout.player, bout.alias, bout.fixture, wave);
                outcomes.iter().map(|outcome| worth(outcome, seat)).sum::<f64>()
            };
            Wave::covering(bout.first, bout.battles).map(total).sum::<f64>() / bout.battles as f64
        };
        bouts.par_iter().with_max_len(1).map(mean_worth).collect()
    }

    /// The best so many of `players`, best first. All play the same battles, and after each round
    /// the worse ones drop out, so that most of the budget goes on the close calls.
    pub fn race(&mut self, players: Vec<Player>, winners: usize, budget: u64) -> Vec<Player> {
        const SURVIVING: f64 = 0.4;

        let mut field: Vec<_> =
            distinct(players).into_iter().map(|player| (player, 0.0_f64)).collect();
        let fewer =
            |&count: &usize| Some(((count as f64 * SURVIVING).round() as usize).max(winners));
        let rounds = std::iter::successors(Some(field.len()), fewer)
            .take_while(|&count| count > winners)
            .count() as u64;
        for _ in 0..rounds {
            let fixtures = self.fixtures;
            let battles = (budget / rounds / fixtures / field.len() as u64).max(1);
            let first = self.fresh(battles);
            let bouts = field.iter().flat_map(|(player, _)| {
                (0..fixtures as usize).map(move |fixture| Bout {
                    player,
                    alias: None,
                    fixture,
                    first,
                    battles,
                })
            });
            let worths = self.spar(&bouts.collect::<Vec<_>>());
            for ((_, total), worths) in field.iter_mut().zip(worths.chunks(fixtures as usize)) {
                *total += battles as f64 * worths.iter().sum::<f64>();
            }
            field.sort_by(|a, b| b.1.total_cmp(&a.1));
            field.truncate(fewer(&field.len()).unwrap_or(winners));
        }
        field.into_iter().map(|(player, _)| player).collect()
    }

    /// Plays battles 1 to `battles`, as `run` would. Each player is compared with the first.
    pub fn confirm(&self, players: Vec<(String, Player)>, battles: u64) -> Vec<Showing> {
        let full_marks = 2 * self.fixtures;
        let mut totals = vec![(Rate::default(), BTreeMap::<i64, u64>::new()); players.len()];
        for wave in Wave::covering(1, battles) {
            let marks: Vec<_> =
                players.par_iter().map(|(_, player)| self.half_points(player, wave)).collect();
            for ((score, gains), own) in totals.iter_mut().zip(&marks) {
                for (&own, &first) in own.iter().zip(&marks[0]) {
                    score.record(own, full_marks, 1);
                    *gains.entry(own as i64 - first as i64).or_default() += 1;
                }
            }
        }
        let untrained = players[0].1.clone();
        let showing =
            |((name, player), (score, gains)): ((_, Player), (Rate, BTreeMap<i64, u64>))| {
                let gains = gains
                    .into_iter()
                    .map(|(gain, battles)| (gain as f64 / full_marks as f64, battles));
                let (score, gain) = score
                    .estimate(Confidence::single())
                    .zip(paired_change(gains, Confidence::single()))
                    .expect("a study has at least one battle");
                Showing {
                    name,
                    score,
                    gain: if player == untrained { Estimate::exact(0.0) } else { gain },
                    player,
                }
            };
        players.into_iter().zip(totals).map(showing).collect()
    }

    /// For each battle, added up over the fixtures, which share its dice.
    fn half_points(&self, player: &Player, wave: Wave) -> Vec<u64> {
        let mut marks = vec![0; wave.count];
        for fixture in 0..self.fixtures as usize {
            let (outcomes, seat) = self.play(player, None, fixture, wave);
            for (marks, outcome) in marks.iter_mut().zip(outcomes) {
                *marks += Verdict(outcome.winner).half_points(seat);
            }
        }
        marks
    }
}

fn worth(outcome: &Outcome, seat: Side) -> f64 {
    let score = Verdict(outcome.winner).half_points(seat) as f64 / 2.0;
    let [own, enemy] = [seat, seat.enemy()].map(|side| f64::from(outcome.points[side]));
    (1.0 - FOR_THE_MARGIN) * score + FOR_THE_MARGIN * (own + 0.5) / (own + enemy + 1.0)
}
