//! Dice for tests. Each roll is written out, and one missing or left over fails the test.

use std::collections::VecDeque;

use super::{Dice, Roll};

#[derive(Clone, Debug)]
pub struct Step {
    pub faces: i32,
    pub shows: i32,
}

pub fn d6(shows: i32) -> Step {
    Step { faces: 6, shows }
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
            Some(Step { faces, shows }) if faces == wanted => shows,
            other => panic!("the rules rolled a d{wanted}, but the script has {other:?}"),
        }
    }
}

impl Dice for Scripted {
    fn of(&mut self, _: impl Into<usize>) -> &mut impl Roll {
        self
    }
}

impl Drop for Scripted {
    fn drop(&mut self) {
        assert!(self.0.is_empty() || std::thread::panicking(), "the rules never used {:?}", self.0);
    }
}
