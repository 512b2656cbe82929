//! A round robin under one variant. Every pair plays each battle twice on the same dice, swapping
//! seats, and the two games count as one trial.

mod seats;
mod standings;
#[cfg(test)]
mod tests;

pub use standings::{Call, Needed};

use super::Stop;
use super::stopping::Evidence;
use crate::batch::{self, CompiledVariant, Executor, Tally, Wave};
use crate::game::{BOTH, Flow, Outline, Side};
use crate::stats::{Confidence, Estimate, Rate, pair_of, with_players};
use crate::study::Plan;

/// The seats over which a figure is taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seats {
    One(Side),
    Both,
}

impl Seats {
    pub const ALL: [Self; 3] = [Self::One(Side::First), Self::One(Side::Second), Self::Both];

    /// A side's name, or "both".
    pub fn name(self, sides: &[String; 2]) -> &str {
        match self {
            Self::One(side) => &sides[side],
            Self::Both => BOTH,
        }
    }

    pub fn sides(self) -> impl Iterator<Item = Side> + Clone {
        Side::BOTH.into_iter().filter(move |&side| self == Self::Both || self == Self::One(side))
    }
}

#[derive(Debug)]
pub struct Tournament {
    pub outline: Outline,
    pub players: usize,
    /// For each pair, in each seating.
    pub battles: u64,
    pub stop: Stop,
    plan: Plan,
    /// How many pairings the whole study judges.
    pairings_judged: usize,
    all: Results,
    /// The same by the pair of practised players that played them, if any did.
    by_pair: Vec<Results>,
    /// For each player and seat: all its games there.
    records: Vec<[Tally; 2]>,
}

#[derive(Clone, Debug)]
struct Results {
    /// For a against b, at `a * players + b`: battles by a's half-points in the first seat, and then
    /// in the second.
    matches: Vec<[[u64; 3]; 3]>,
    /// Each player's half-points, with all the games of one battle's dice as a trial.
    standings: Vec<Rate>,
}

impl Results {
    fn new(players: usize) -> Self {
        let matches = vec![Default::default(); players * players];
        Self { matches, standings: vec![Rate::default(); players] }
    }

    /// The player's half-points in each seat, and how many battles went so.
    fn outcomes(&self, player: usize, opponent: usize) -> impl Iterator<Item = ([usize; 2], u64)> {
        let results = self.matches[player * self.standings.len() + opponent];
        (0..3).flat_map(move |first| {
            (0..3).map(move |second| ([first, second], results[first][second]))
        })
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Terms {
    pub seed: u64,
    /// The most to play.
    pub battles: u64,
    pub plan: Plan,
    /// How many the study holds, all of which a verdict must allow for, and how many after this.
    pub tournaments: usize,
    pub later: usize,
    /// Each player also meets itself, which shows only what the seats are worth.
    pub mirrors: bool,
}

/// One pair's wave, by the seat of the first of the two.
struct Games {
    pair: [usize; 2],
    tallies: [Tally; 2],
    half_points: [Vec<u8>; 2],
}

impl Tournament {
    /// Every battle of it.
    pub fn tally(&self) -> Tally {
        let mut all = Tally::new(&self.outline);
        self.records.iter().for_each(|seats| all += &seats[0]);
        all
    }

    pub fn pairings(players: usize) -> usize {
        players * (players - 1) / 2
    }

    /// `compile` seats two players, by their numbers.
    pub fn hold(
        players: usize,
        compile: impl Fn([usize; 2]) -> CompiledVariant + Sync,
        Terms { seed, battles, plan, tournaments, later, mirrors }: Terms,
        executor: &impl Executor,
    ) -> Self {
        let outline = compile([0, 1]).game.outline();
        let mut tournament = Self {
            players,
            battles: 0,
            stop: Stop::AllPlayed,
            plan,
            pairings_judged: tournaments * Self::pairings(players),
            all: Results::new(players),
            by_pair: Vec::new(),
            records: vec![Side::BOTH.map(|_| Tally::new(&outline)); players],
            outline,
        };
        let expect = |played: u64, to_come: u64| {
            let each_pair = ((played + to_come) * later as u64).saturating_add(to_come);
            executor.expects(each_pair.saturating_mul(
                (2 * Self::pairings(players) + usize::from(mirrors) * players) as u64,
            ));
        };
        expect(0, plan.battles_expected(battles));
        for wave in plan.waves(battles) {
            tournament.play(&compile, seed, wave, executor);
            for player in (0..players).filter(|_| mirrors) {
                let verdicts = batch::play(&compile([player; 2]), seed, wave, executor).1;
                for (verdict, battle) in verdicts.into_iter().zip(wave.first..) {
                    let first = verdict.half_points(Side::First) as usize;
                    tournament.record(battle, |results| {
                        results.matches[player * players + player][first][2 - first] += 1;
                    });
                }
            }
            if let Some(stop) = plan.stop(&tournament) {
                return Self { stop, ..tournament };
            }
            expect(wave.last(), plan.battles_left(&tournament, wave.last(), battles));
        }
        tournament
    }

    fn play(
        &mut self,
        compile: &(impl Fn([usize; 2]) -> CompiledVariant + Sync),
        seed: u64,
        wave: Wave,
        executor: &impl Executor,
    ) {
        let play_seat = |([a, b], seat): ([usize; 2], Side)| {
            let seating = if seat == Side::First { [a, b] } else { [b, a] };
            let (tally, verdicts) = batch::play(&compile(seating), seed, wave, executor);
            let half_points = verdicts.iter().map(|verdict| verdict.half_points(seat) as u8);
            (tally, half_points.collect())
        };
        let seatings = self.matchups().flat_map(|pair| Side::BOTH.map(|seat| (pair, seat)));
        let mut played = executor.map(seatings, play_seat).into_iter();
        let games = |pair| {
            let [first, second] = Side::BOTH.map(|_| played.next().expect("each seat was played"));
            Games { pair, tallies: [first.0, second.0], half_points: [first.1, second.1] }
        };
        let all: Vec<_> = self.matchups().map(games).collect();

        let (players, tallies) = (self.players, all.iter().flat_map(|games| &games.tallies));
        let practised = tallies.map(|tally| tally.by_pair.len()).max().unwrap_or_default();
        self.by_pair.resize(practised, Results::new(players));
        let mut half_points = vec![vec![0; wave.count]; players];
        for Games { pair: [a, b], tallies, half_points: [firsts, seconds] } in all {
            for seat in Side::BOTH {
                self.records[a][seat] += &tallies[seat];
                self.records[b][seat.enemy()] += &tallies[seat];
            }
            for (battle, (first, second)) in firsts.into_iter().zip(seconds).enumerate() {
                let (first, second) = (usize::from(first), usize::from(second));
                self.record(wave.first + battle as u64, |results| {
                    results.matches[a * players + b][first][second] += 1;
                    results.matches[b * players + a][2 - second][2 - first] += 1;
                });
                half_points[a][battle] += first + second;
                half_points[b][battle] += 4 - first - second;
            }
        }
        let full_marks = 4 * (self.players as u64 - 1);
        for (player, marks) in half_points.into_iter().enumerate() {
            for (marks, battle) in marks.into_iter().zip(wave.first..) {
                self.record(battle, |own| {
                    own.standings[player].record(marks as u64, full_marks, 1)
                });
            }
        }
        self.battles += wave.count as u64;
    }

    fn record(&mut self, battle: u64, record: impl Fn(&mut Results)) {
        let pair = pair_of(battle, self.by_pair.len());
        [&mut self.all].into_iter().chain(self.by_pair.get_mut(pair)).for_each(record);
    }

    fn estimate(
        &self,
        confidence: Confidence,
        rate: impl Fn(&Results) -> Rate,
    ) -> Option<Estimate> {
        with_players(&self.all, &self.by_pair, (confidence, (0.0, 1.0)), |results, confidence| {
            rate(results).estimate(confidence)
        })
    }

    /// How many pairs of practised players took turns in each seating.
    pub fn pairs_of_players(&self) -> usize {
        self.by_pair.len()
    }

    /// Each two entrants, once.
    pub fn matchups(&self) -> impl Iterator<Item = [usize; 2]> + use<> {
        let players = self.players;
        (0..players).flat_map(move |a| (a + 1..players).map(move |b| [a, b]))
    }

    pub fn opponents(&self, player: usize) -> impl Iterator<Item = usize> + Clone + use<> {
        (0..self.players).filter(move |&other| other != player)
    }

    /// For one interval to hold.
    pub fn single(&self) -> Confidence {
        self.plan.confidence(1, self.battles)
    }

    /// For those of all the pairings to hold at once.
    pub fn joint(&self) -> Confidence {
        self.plan.confidence(self.pairings_judged, self.battles)
    }

    /// Whether each won from one seat just what it lost from the other, on every battle's dice.
    pub fn always_level(&self, player: usize, opponent: usize) -> bool {
        self.all
            .outcomes(player, opponent)
            .all(|([first, second], battles)| battles == 0 || first + second == 2)
    }

    /// The player's losses, draws and wins.
    pub fn counts(&self, player: usize, opponent: usize, seats: Seats) -> [u64; 3] {
        let mut counts = [0; 3];
        for (half_points, battles) in self.all.outcomes(player, opponent) {
            seats.sides().for_each(|seat| counts[half_points[seat]] += battles);
        }
        counts
    }

    pub fn score(
        &self,
        player: usize,
        opponent: usize,
        seats: Seats,
        confidence: Confidence,
    ) -> Estimate {
        let rate = |results: &Results| {
            let mut rate = Rate::default();
            for (half_points, battles) in results.outcomes(player, opponent) {
                let marks = seats.sides().map(|seat| half_points[seat] as u64);
                rate.record(marks.clone().sum(), 2 * marks.count() as u64, battles);
            }
            rate
        };
        // A player that has not met itself would score half.
        self.estimate(confidence, rate).unwrap_or(Estimate::exact(0.5))
    }

    /// Its mean score against all the others.
    pub fn standing(&self, player: usize) -> Estimate {
        self.estimate(self.single(), |results| results.standings[player])
            .expect("a tournament has at least one battle")
    }

    /// The mean, over a player's games in `seats`, of something that a tally totals for a side.
    pub fn per_battle(
        &self,
        player: usize,
        seats: Seats,
        total: impl Fn(&Tally, Side) -> f64,
    ) -> f64 {
        let records = seats.sides().map(|seat| (&self.records[player][seat], seat));
        let games: u64 = records.clone().map(|(record, _)| record.battles).sum();
        records.map(|(record, seat)| total(record, seat)).sum::<f64>() / games as f64
    }

    /// Points a battle.
    pub fn booked(&self, player: usize, seats: Seats, flow: Flow) -> f64 {
        self.per_battle(player, seats, |tally, side| {
            tally.ledger.side_total(&self.outline, side, flow) as f64
        })
    }

    /// What a purchase brought, a battle.
    pub fn gained(&self, player: usize, seats: Seats, purchase: usize) -> f64 {
        self.per_battle(player, seats, |tally, side| tally.sides[side].gains[purchase] as f64)
    }

    /// On all purchases, a battle.
    pub fn spent(&self, player: usize) -> f64 {
        let purchases = 0..self.outline.vocabulary.purchases.len();
        purchases.map(|purchase| self.booked(player, Seats::Both, Flow::Spent(purchase))).sum()
    }
}

impl Evidence for Tournament {
    fn single(&self) -> Confidence {
        Self::single(self)
    }

    fn estimates(&self, confidence: Confidence) -> impl Iterator<Item = Estimate> {
        self.matchups()
            .flat_map(move |[a, b]| Seats::ALL.map(|seats| self.score(a, b, seats, confidence)))
    }

    fn has_verdict(&self) -> bool {
        !matches!(self.call(), Call::TooClose { .. })
    }
}
