//! Values that are known without playing, and the arithmetic on them.

use std::sync::Arc;

use crate::{Function, Number};

/// The most cards in a deck or a hand.
pub const MOST_CARDS: usize = 64;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Value {
    Number(Number),
    Switch(bool),
    Word(Arc<str>),
    Cards(Vec<u8>),
    Bands(Arc<Bands>),
    /// The cells of one band.
    Row(Vec<Number>),
    /// 0 or 1.
    Side(usize),
    /// Hundredths of an inch east and north.
    Place([i32; 2]),
    /// Stands for a unit, a brigade or a place where there is no battle, as in exact odds.
    Nobody,
    /// Likewise for a fresh unit: the position of what was given for it, and its troop.
    Fresh(usize, usize),
}

/// The rows of a band table. Each starts with its `up_to`, which rises.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Bands(pub Vec<Vec<Number>>);

impl Bands {
    /// The last row also takes any roll above it.
    pub fn look_up(&self, roll: Number) -> &[Number] {
        &self.0[self.0.partition_point(|row| row[0] < roll).min(self.0.len() - 1)]
    }
}

impl Value {
    pub fn whole(number: impl Into<i64>) -> Self {
        Self::Number(Number::whole(number.into()))
    }

    pub fn number(&self) -> Option<Number> {
        if let Self::Number(number) = self { Some(*number) } else { None }
    }

    pub fn is_yes(&self) -> bool {
        *self == Self::Switch(true)
    }
}

/// A number of cards as a count of those that there are.
pub(crate) fn at_most(count: Number, cards: &[u8]) -> usize {
    count.digits().clamp(0, cards.len() as i64) as usize
}

/// How many of some cards are higher than the others in the same place. One that meets none is not.
pub fn beats(own: &[u8], other: &[u8]) -> usize {
    own.iter().zip(other).filter(|(card, other)| card > other).count()
}

impl Function {
    /// Nothing if it needs dice or a battle, or if a number would grow too large to hold.
    pub fn apply(self, arguments: &[Value]) -> Option<Value> {
        use Value::{Cards, Number as N, Switch};

        let count = |count: usize| Value::whole(count as i64);
        Some(match (self, arguments) {
            (Self::Add, [N(a), N(b)]) => N(a.plus(*b)?),
            (Self::Subtract, [N(a), N(b)]) => N(a.minus(*b)?),
            (Self::Multiply, [N(a), N(b)]) => N(a.times(*b)?),
            (Self::DivideUp, [N(a), N(b)]) => N(a.divided(*b, true)?),
            (Self::DivideDown, [N(a), N(b)]) => N(a.divided(*b, false)?),
            (Self::Min, [N(a), N(b)]) => N(*a.min(b)),
            (Self::Max, [N(a), N(b)]) => N(*a.max(b)),
            (Self::Less, [N(a), N(b)]) => Switch(a < b),
            (Self::LessOrEqual, [N(a), N(b)]) => Switch(a <= b),
            (Self::Equal, [a, b]) => Switch(a == b),
            (Self::Not, [Switch(a)]) => Switch(!a),
            (Self::LookUp, [Value::Bands(bands), N(roll)]) => {
                Value::Row(bands.look_up(*roll).to_vec())
            }
            (Self::Size, [Cards(cards)]) => count(cards.len()),
            (Self::Total, [Cards(cards)]) => count(cards.iter().copied().map(usize::from).sum()),
            (Self::Best, [N(wanted), Cards(cards)]) => {
                let mut best = cards.clone();
                best.sort_unstable_by(|a, b| b.cmp(a));
                best.truncate(at_most(*wanted, cards));
                Cards(best)
            }
            (Self::Without, [Cards(cards), Cards(gone)]) => {
                let mut left = cards.clone();
                for card in gone {
                    if let Some(position) = left.iter().position(|own| own == card) {
                        left.remove(position);
                    }
                }
                Cards(left)
            }
            (Self::Plus, [Cards(cards), N(card)]) => {
                let card = card.digits().clamp(0, u8::MAX.into()) as u8;
                Cards(cards.iter().copied().chain([card]).take(MOST_CARDS).collect())
            }
            (Self::Beats, [Cards(own), Cards(other)]) => count(beats(own, other)),
            (Self::Reaching, [Cards(cards), N(least)]) => {
                count(cards.iter().filter(|&&card| i64::from(card) >= least.digits()).count())
            }
            _ => return None,
        })
    }
}
