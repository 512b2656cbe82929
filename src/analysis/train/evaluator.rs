//! Where candidates are tried: each of the variants, from each of the seats.

use std::collections::BTreeMap;

use super::{Confirmation, TrainingSettings};
use crate::analysis::practice::{self, Practised, Schedule};
use crate::batch::{self, Executor, Verdict, Wave};
use crate::dice::Stream;
use crate::game::{Outcome, Side};
use crate::lists::distinct;
use crate::stats::{Confidence, Estimate, Rate, pair_of, paired_change, with_players};
use crate::study::{MOST_BATTLES, Player, ResolvedVariant, Study};

/// The part of a battle's worth to the search that comes from the margin. It shows which way is up
/// even for a player who always loses.
const FOR_THE_MARGIN: f64 = 0.3;

pub struct Evaluator<'a, V> {
    study: &'a Study,
    variants: Vec<usize>,
    resolved_variants: Vec<ResolvedVariant>,
    /// For each variant and seat, what the candidates of a search have learnt. They are too many to
    /// practise for themselves.
    practised: Vec<Practised>,
    seats: Vec<Side>,
    pub compiled_variants: u64,
    opponent: Side,
    seed: u64,
    /// No run can reach the numbers of the search's battles, so their dice are its own.
    next_battle: u64,
    played: u64,
    executor: &'a V,
}

/// Some battles for one candidate, in one variant and seat.
pub struct Evaluation<'p> {
    pub player: &'p Player,
    /// For one of too many to tell apart in partial results.
    pub alias: Option<&'p str>,
    pub compiled: usize,
    pub first: u64,
    pub battles: u64,
}

impl<'a, V: Executor> Evaluator<'a, V> {
    pub fn new(study: &'a Study, settings: &TrainingSettings, executor: &'a V) -> Self {
        Self {
            study,
            variants: settings.variants.clone(),
            practised: Vec::new(),
            resolved_variants: settings
                .variants
                .iter()
                .map(|&variant| study.resolved(variant))
                .collect(),
            seats: settings.seats.sides().collect(),
            compiled_variants: settings.compiled_variants(),
            opponent: settings.trainee_side().enemy(),
            seed: study.seed,
            next_battle: MOST_BATTLES + 1,
            played: 0,
            executor,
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

    /// Its position in the study, the player's seat, and what puts it there.
    fn seating<'p>(
        &self,
        player: &'p Player,
        compiled: usize,
    ) -> (usize, Side, impl Fn(ResolvedVariant) -> ResolvedVariant + use<'p, V>) {
        let (seat, opponent) = (self.seats[compiled % self.seats.len()], self.opponent);
        let put = move |resolved: ResolvedVariant| {
            let mut players = [(); 2].map(|()| resolved.players[opponent].clone());
            players[seat] = player.clone();
            resolved.with_players(players)
        };
        (self.variants[compiled / self.seats.len()], seat, put)
    }

    fn schedule(&self, player: &Player, compiled: usize) -> Schedule {
        let (variant, _, put) = self.seating(player, compiled);
        Schedule::of(self.study, variant, put)
    }

    /// Has each of the `players` practise, in every variant and seat.
    pub fn prepare(&self, players: &[&Player]) {
        let compiled_variants = self.compiled_variants as usize;
        let schedule = |number: usize| {
            self.schedule(players[number / compiled_variants], number % compiled_variants)
        };
        practice::prepare(players.len() * compiled_variants, schedule, self.executor);
    }

    /// Before a search of knobs from the player that it will `start` with.
    pub fn practise_for_search(&mut self, start: &Player) {
        self.prepare(&[start]);
        let practised =
            |compiled| self.schedule(start, compiled).practised(self.executor).averaged();
        self.practised = (0..self.compiled_variants as usize).map(practised).collect();
    }

    /// A candidate's outcomes, and its seat.
    fn play(&self, evaluation: &Evaluation<'_>, wave: Wave) -> (Vec<Outcome>, Side) {
        let seats = self.seats.len();
        let (resolved, seat) = (
            &self.resolved_variants[evaluation.compiled / seats],
            self.seats[evaluation.compiled % seats],
        );
        let mut players = [&resolved.players[self.opponent]; 2];
        players[seat] = evaluation.player;
        let mut compiled = self.practised[evaluation.compiled].seat(resolved.compiled_for(players));
        if let Some(alias) = evaluation.alias {
            alias.clone_into(&mut compiled.label.players[seat]);
        }
        (batch::outcomes(&compiled, self.seed, wave, self.executor), seat)
    }

    /// The mean worth of each evaluation's battles, from 0 to 1.
    pub fn spar(&mut self, evaluations: &[Evaluation<'_>]) -> Vec<f64> {
        self.played += evaluations.iter().map(|evaluation| evaluation.battles).sum::<u64>();
        let mean_worth = |evaluation: &Evaluation<'_>| {
            let total = |wave| {
                let (outcomes, seat) = self.play(evaluation, wave);
                outcomes.iter().map(|outcome| worth(outcome, seat)).sum::<f64>()
            };
            Wave::covering(evaluation.first, evaluation.battles).map(total).sum::<f64>()
                / evaluation.battles as f64
        };
        self.executor.map(evaluations, mean_worth)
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
            let compiled_variants = self.compiled_variants;
            let battles = (budget / rounds / compiled_variants / field.len() as u64).max(1);
            let first = self.fresh(battles);
            let evaluations = field.iter().flat_map(|(player, _)| {
                (0..compiled_variants as usize).map(move |compiled| Evaluation {
                    player,
                    alias: None,
                    compiled,
                    first,
                    battles,
                })
            });
            let worths = self.spar(&evaluations.collect::<Vec<_>>());
            for ((_, total), worths) in
                field.iter_mut().zip(worths.chunks(compiled_variants as usize))
            {
                *total += battles as f64 * worths.iter().sum::<f64>();
            }
            field.sort_by(|a, b| b.1.total_cmp(&a.1));
            field.truncate(fewer(&field.len()).unwrap_or(winners));
        }
        field.into_iter().map(|(player, _)| player).collect()
    }

    /// Plays battles 1 to `battles`, as `run` would. Each player is compared with the first.
    pub fn confirm(&self, players: Vec<(String, Player)>, battles: u64) -> Vec<Confirmation> {
        let full_marks = 2 * self.compiled_variants;
        // For each player: all its battles, and those of each pair that practised.
        let mut totals = vec![(Marks::default(), Vec::new()); players.len()];
        for wave in Wave::covering(1, battles) {
            let marks = self.executor.map(&players, |(_, player)| self.half_points(player, wave));
            for ((all, by_pair), (own, pairs)) in totals.iter_mut().zip(&marks) {
                by_pair.resize(marks[0].1.max(*pairs), Marks::default());
                for ((&own, &first), battle) in own.iter().zip(&marks[0].0).zip(wave.first..) {
                    let pair = pair_of(battle, by_pair.len());
                    for total in [&mut *all].into_iter().chain(by_pair.get_mut(pair)) {
                        total.score.record(own, full_marks, 1);
                        *total.gains.entry(own as i64 - first as i64).or_default() += 1;
                    }
                }
            }
        }
        let untrained = players[0].1.clone();
        let gain = |marks: &Marks, confidence| {
            let gains = marks.gains.iter();
            paired_change(
                gains.map(|(&gain, &count)| (gain as f64 / full_marks as f64, count)),
                confidence,
            )
        };
        let confirmation =
            |((name, player), (all, by_pair)): ((_, Player), (Marks, Vec<Marks>))| {
                let confidence = Confidence::single();
                let score = |marks: &Marks, confidence| marks.score.estimate(confidence);
                let (score, gain) = with_players(&all, &by_pair, (confidence, (0.0, 1.0)), score)
                    .zip(with_players(&all, &by_pair, (confidence, (-1.0, 1.0)), gain))
                    .expect("a study has at least one battle");
                let gain = if player == untrained { Estimate::exact(0.0) } else { gain };
                Confirmation { name, score, gain, player }
            };
        players.into_iter().zip(totals).map(confirmation).collect()
    }

    /// For each battle, added up over the compiled variants, which share its dice; and the pairs of
    /// practised players that took turns.
    fn half_points(&self, player: &Player, wave: Wave) -> (Vec<u64>, usize) {
        let (mut marks, mut pairs) = (vec![0; wave.count], 0);
        for compiled in 0..self.compiled_variants as usize {
            let (variant, seat, put) = self.seating(player, compiled);
            let compiled = practice::compiled(self.study, variant, put, self.executor);
            pairs = pairs.max(compiled.pairs.len());
            let outcomes = batch::outcomes(&compiled, self.seed, wave, self.executor);
            for (marks, outcome) in marks.iter_mut().zip(outcomes) {
                *marks += Verdict(outcome.winner).half_points(seat);
            }
        }
        (marks, pairs)
    }
}

/// A player's half-points, and its battles by how many more those were than the first player's.
#[derive(Clone, Default)]
struct Marks {
    score: Rate,
    gains: BTreeMap<i64, u64>,
}

fn worth(outcome: &Outcome, seat: Side) -> f64 {
    let score = Verdict(outcome.winner).half_points(seat) as f64 / 2.0;
    let [own, enemy] = [seat, seat.enemy()].map(|side| f64::from(outcome.points[side]));
    (1.0 - FOR_THE_MARGIN) * score + FOR_THE_MARGIN * (own + 0.5) / (own + enemy + 1.0)
}
