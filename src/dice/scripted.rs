//! Dice for tests. Each roll and card is written out, and one missing or left over fails the test.

use std::collections::VecDeque;

use super::{Dice, Purpose, Roll};

#[derive(Clone, Debug)]
pub enum Step {
    Die { faces: i32, shows: i32 },
    Cards(Vec<u8>),
}

pub fn d100(shows: i32) -> Step {
    Step::Die { faces: 100, shows }
}

pub fn d10(shows: i32) -> Step {
    Step::Die { faces: 10, shows }
}

pub fn d6(shows: i32) -> Step {
    Step::Die { faces: 6, shows }
}

pub fn cards(cards: &[u8]) -> Step {
    Step::Cards(cards.to_vec())
}

#[derive(Debug)]
pub struct Scripted(VecDeque<Step>);

impl Scripted {
    pub fn new(steps: impl IntoIterator<Item = Step>) -> Self {
        Self(steps.into_iter().collect())
    }
}

impl Roll for Scripted {
    fn roll(&mut self, wanted: i32) -> i32 {
        match self.0.pop_front() {
            Some(Step::Die { faces, shows }) if faces == wanted => shows,
            other => panic!("the rules rolled a d{wanted}, but the script has {other:?}"),
        }
    }

    fn draw<T: Copy + Into<u8>>(&mut self, deck: &mut [T], count: usize) {
        if count == 0 {
            return;
        }
        match self.0.pop_front() {
            Some(Step::Cards(cards)) if cards.len() == count => {
                for (drawn, card) in cards.into_iter().enumerate() {
                    let place = deck[drawn..].iter().position(|&left| left.into() == card);
                    deck.swap(
                        drawn,
                        drawn + place.unwrap_or_else(|| panic!("no {card} is left in the deck")),
                    );
                }
            }
            other => panic!("the rules drew {count} cards, but the script has {other:?}"),
        }
    }
}

impl Dice for Scripted {
    fn of(&mut self, _: Purpose, _: impl Into<usize>) -> &mut impl Roll {
        self
    }
}

impl Drop for Scripted {
    fn drop(&mut self) {
        assert!(self.0.is_empty() || std::thread::panicking(), "the rules never used {:?}", self.0);
    }
}
