//! A deck of numbered cards that is shuffled afresh for every draw.

use std::collections::BTreeMap;

use super::Roll;
use crate::input::{Cursor, Move, Node, Problem, Setting, Value, to_each};

pub const MOST_CARDS: usize = 64;
const HIGHEST_CARD: u8 = 100;

#[derive(Clone, Copy, Debug)]
pub struct Deck {
    cards: [u8; MOST_CARDS],
    len: usize,
    total: i32,
}

impl Deck {
    pub fn cards(&self) -> &[u8] {
        &self.cards[..self.len]
    }

    /// The sum of all the cards.
    pub fn total(&self) -> i32 {
        self.total
    }

    pub fn mean(&self) -> f64 {
        f64::from(self.total) / self.len as f64
    }

    /// Draws `count` cards without replacement. They are held in `hand`, to save allocating.
    #[inline]
    pub fn draw<'h>(
        &self,
        count: usize,
        source: &mut impl Roll,
        hand: &'h mut [u8; MOST_CARDS],
    ) -> &'h mut [u8] {
        *hand = self.cards;
        source.draw(&mut hand[..self.len], count);
        &mut hand[..count]
    }

    /// For each size of hand from 0 to `largest`, the exact chance of each summary of it. `add`
    /// folds so many cards of one value into a summary; values come highest first.
    pub fn odds<S: Ord>(
        &self,
        largest: usize,
        empty: S,
        add: impl Fn(&S, u8, usize) -> S,
    ) -> Vec<BTreeMap<S, f64>> {
        let mut copies = BTreeMap::<u8, usize>::new();
        self.cards().iter().for_each(|&card| *copies.entry(card).or_default() += 1);

        // Counting hands in whole numbers keeps the result exact: 64 choose 32 fits in a u64.
        let mut hands = BTreeMap::from([((0, empty), 1_u64)]);
        for (&value, &copies) in copies.iter().rev() {
            let mut longer = BTreeMap::new();
            for ((held, summary), ways) in &hands {
                for taken in 0..=copies.min(largest - held) {
                    *longer.entry((held + taken, add(summary, value, taken))).or_default() +=
                        ways * choose(copies, taken);
                }
            }
            hands = longer;
        }
        let mut by_size: Vec<_> = (0..=largest).map(|_| BTreeMap::new()).collect();
        for ((held, summary), ways) in hands {
            by_size[held].insert(summary, ways as f64 / choose(self.len, held) as f64);
        }
        by_size
    }
}

fn choose(from: usize, taken: usize) -> u64 {
    (0..taken).fold(1_u128, |ways, i| ways * (from - i) as u128 / (i + 1) as u128) as u64
}

impl Setting for Deck {
    type Limits = ();

    fn read(cursor: &Cursor<'_>, (): ()) -> Result<Self, Problem> {
        let written = cursor.list_of(1..=MOST_CARDS, "cards")?;
        let mut cards = [0; MOST_CARDS];
        for (card, written) in cards.iter_mut().zip(&written) {
            *card = written.whole(0..=HIGHEST_CARD)?;
        }
        Ok(Self { cards, len: written.len(), total: cards.iter().copied().map(i32::from).sum() })
    }

    fn allowed((): ()) -> String {
        format!("a list of 1 to {MOST_CARDS} cards, each 0 to {HIGHEST_CARD}")
    }

    /// The highest cards made the lowest, and the other way about. That changes both the mean and
    /// how often two cards are equal.
    fn moves(deck: &Node) -> Vec<Move> {
        let cards = || deck.items().iter().filter_map(Node::as_number).map(|card| card as i64);
        let (lowest, highest) = (cards().min().unwrap_or(0), cards().max().unwrap_or(0));
        let swapped = |(from, to)| {
            let cards =
                cards().map(|card| Value::Whole(if card == from { to } else { card }).into());
            Value::List(cards.collect()).into()
        };
        to_each([(highest, lowest), (lowest, highest)].map(swapped))
    }
}
