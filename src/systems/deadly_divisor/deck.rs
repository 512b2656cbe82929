//! A side's movement deck, which is also its life.

use super::rules::DeckRules;
use crate::dice::Roll;

const RECYCLE: u8 = 0;

/// The cards that have been drawn come first. The rest are in no order: each is drawn as it is needed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Deck {
    cards: Vec<u8>,
    drawn: usize,
}

impl Deck {
    /// With so many `numbered` cards, and Recycle.
    pub fn new(rules: &DeckRules, numbered: i32) -> Self {
        let values = rules.highest - rules.lowest + 1;
        let card = |place: i32| (rules.lowest + (2 * place + 1) * values / (2 * numbered)) as u8;
        Self { cards: (0..numbered).map(card).chain([RECYCLE]).collect(), drawn: 0 }
    }

    #[inline]
    pub fn copy_from(&mut self, other: &Self) {
        self.cards.clone_from(&other.cards);
        self.drawn = other.drawn;
    }

    /// Recycle is one of them.
    #[inline(always)]
    pub fn len(&self) -> i32 {
        self.cards.len() as i32
    }

    pub fn numbers(&self) -> impl Iterator<Item = u8> {
        self.cards.iter().copied().filter(|&card| card != RECYCLE)
    }

    /// A number, and whether Recycle came first. There must be a numbered card.
    pub fn draw(&mut self, dice: &mut impl Roll) -> (i32, bool) {
        dice.draw(&mut self.cards[self.drawn..], 1);
        let (last, recycles) = (self.cards.len() - 1, self.cards[self.drawn] == RECYCLE);
        if recycles {
            // Drawing it again would only shuffle again, so it is left out of this one draw.
            self.cards.swap(std::mem::take(&mut self.drawn), last);
            dice.draw(&mut self.cards[..last], 1);
        }
        self.drawn += 1;
        (self.cards[self.drawn - 1].into(), recycles)
    }

    /// Any numbered card, drawn or not, if there is one.
    pub fn lose(&mut self, dice: &mut impl Roll) -> Option<i32> {
        let pick = (self.len() > 1).then(|| dice.roll(self.len() - 1) as usize - 1)?;
        let place =
            (0..self.cards.len()).filter(|&place| self.cards[place] != RECYCLE).nth(pick)?;
        self.drawn -= usize::from(place < self.drawn);
        Some(self.cards.remove(place).into())
    }

    #[cfg(test)]
    pub fn mark(&mut self, number: u8) {
        self.cards[self.drawn..]
            .iter_mut()
            .filter(|card| **card != RECYCLE)
            .for_each(|card| *card = number);
    }
}
