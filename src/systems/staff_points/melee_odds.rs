//! The exact chances of the card game in a melee, for `odds` and for players to judge a charge by.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use super::melee::{Fighter, rounds_taken};
use super::rules::{MOST_ROUNDS, Melee};
use crate::input::{Cursor, Problem};

/// Every pair of kept hands is compared in every order, so their number must be bounded.
/// Thirteen different cards and three rounds make 455.
const MOST_KEPT_HANDS: usize = 500;

/// The best cards of a hand, highest first, and how many there are so far.
type Kept = ([u8; MOST_ROUNDS], usize);

/// The chances that one fight goes to the attacker, to the defender, or finishes level.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Chances {
    pub attacker: f64,
    pub defender: f64,
    pub level: f64,
}

impl Chances {
    fn add(&mut self, weight: f64, other: Self) {
        self.attacker += weight * other.attacker;
        self.defender += weight * other.defender;
        self.level += weight * other.level;
    }
}

impl Melee {
    /// Checks that a hand can be played for every round. `cursor` is where these rules were read.
    pub fn check(&self, cursor: &Cursor<'_>) -> Result<(), Problem> {
        let (rounds, deck) = (cursor.require("rounds")?, cursor.require("deck")?);
        if self.largest_hand() < self.rounds as usize {
            let small =
                if self.most_cards < self.rounds { cursor.require("most_cards")? } else { deck };
            return Err(small
                .problem(format!(
                    "allows {} cards, too few for {} rounds",
                    self.largest_hand(),
                    self.rounds
                ))
                .at(&rounds.node.origin)
                .help("allow at least one card for each round")
                .clash());
        }
        let mut values = self.deck.cards().to_vec();
        values.sort_unstable();
        values.dedup();
        let kept_hands = (0..self.rounds as usize)
            .fold(1, |hands, round| hands * (values.len() + round) / (round + 1));
        if kept_hands > MOST_KEPT_HANDS {
            return Err(deck
                .problem(format!(
                    "has {} different cards, too many to work out the odds of {} rounds",
                    values.len(),
                    self.rounds
                ))
                .at(&rounds.node.origin)
                .help("use fewer different cards or fewer rounds: three rounds allow thirteen"));
        }
        Ok(())
    }

    /// Each hand size that a fighter may draw, with its chance.
    pub fn hand_sizes(&self, own: Fighter, enemy: Fighter) -> impl Iterator<Item = (usize, f64)> {
        let (rolls, faces) = if self.rolls_advantage_die(own) {
            (1..=self.advantage_die, self.advantage_die)
        } else {
            (0..=0, 1)
        };
        rolls.map(move |die| (self.hand_size(own, enemy, die), 1.0 / f64::from(faces)))
    }

    /// For each hand size, the chance of each set of best cards.
    fn kept_hands(&self) -> Vec<BTreeMap<Kept, f64>> {
        let rounds = self.rounds as usize;
        let keep = |&(mut best, held): &Kept, value, count: usize| {
            let now_held = (held + count).min(rounds);
            best[held..now_held].fill(value);
            (best, now_held)
        };
        let mut by_size = self.deck.odds(self.largest_hand(), ([0; MOST_ROUNDS], 0), keep);
        by_size[..rounds].iter_mut().for_each(BTreeMap::clear);
        by_size
    }
}

/// The chances for every pair of hand sizes.
#[derive(Clone, Debug)]
pub struct MeleeOdds {
    by_hands: Vec<Vec<Chances>>,
}

impl MeleeOdds {
    pub fn new(attacker: &Melee, defender: &Melee) -> Self {
        let (attacker_hands, defender_hands) = (attacker.kept_hands(), defender.kept_hands());
        let rounds = attacker.rounds as usize;
        let orders = orders(if attacker.random_order { rounds } else { 1 });

        // The smallest hand can be left with any set of best cards that a larger one can.
        let against_each_size = |&(own, _): &Kept| {
            let shuffles: Vec<_> =
                orders.iter().map(|order| order.map(|place| own[place])).collect();
            let mut row = vec![Chances::default(); defender_hands.len()];
            for enemy in defender_hands[rounds].keys() {
                let mut fight = Chances::default();
                for played in &shuffles {
                    *match attacker.judge(rounds_taken(&played[..rounds], &enemy.0)) {
                        Ordering::Greater => &mut fight.attacker,
                        Ordering::Less => &mut fight.defender,
                        Ordering::Equal => &mut fight.level,
                    } += 1.0;
                }
                for (cell, hands) in row.iter_mut().zip(&defender_hands) {
                    cell.add(hands.get(enemy).unwrap_or(&0.0) / shuffles.len() as f64, fight);
                }
            }
            row
        };
        let mut by_hands =
            vec![vec![Chances::default(); defender_hands.len()]; attacker_hands.len()];
        for own in attacker_hands[rounds].keys() {
            let against = against_each_size(own);
            for (row, hands) in by_hands.iter_mut().zip(&attacker_hands) {
                let chance = *hands.get(own).unwrap_or(&0.0);
                row.iter_mut().zip(&against).for_each(|(cell, &fight)| cell.add(chance, fight));
            }
        }
        Self { by_hands }
    }

    #[inline]
    pub fn with_hands(&self, attacker: usize, defender: usize) -> Chances {
        self.by_hands[attacker][defender]
    }

    /// The chances of one fight, over every roll of the advantage die.
    pub fn between(&self, rules: [&Melee; 2], [attacker, defender]: [Fighter; 2]) -> Chances {
        let mut chances = Chances::default();
        for (own, own_chance) in rules[0].hand_sizes(attacker, defender) {
            for (enemy, enemy_chance) in rules[1].hand_sizes(defender, attacker) {
                chances.add(own_chance * enemy_chance, self.with_hands(own, enemy));
            }
        }
        chances
    }
}

/// Every order of the first so many cards.
fn orders(rounds: usize) -> Vec<[usize; MOST_ROUNDS]> {
    (1..rounds).fold(vec![std::array::from_fn(|place| place)], |orders, last| {
        let swapped = |mut order: [usize; MOST_ROUNDS], place| {
            order.swap(place, last);
            order
        };
        orders
            .into_iter()
            .flat_map(|order| (0..=last).map(move |place| swapped(order, place)))
            .collect()
    })
}
