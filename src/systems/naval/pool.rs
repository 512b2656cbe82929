//! The dice that a side has yet to give out.

use std::ops::RangeInclusive;

use super::classes::Class;
use super::rules::{Activation, Rules};
use crate::dice::D6;

/// For each face from 0, how many show it or less.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pool([i32; 1 + D6 as usize]);

pub type Faces = RangeInclusive<i32>;

impl Rules {
    /// The faces that move or turn a ship.
    #[inline(always)]
    pub fn to_move(&self, class: &Class) -> Faces {
        1..=if self.activation == Activation::Piles { self.dice.move_up_to } else { class.moves_on }
    }

    #[inline(always)]
    pub fn to_fire(&self, class: &Class) -> Faces {
        if self.activation == Activation::Piles {
            self.dice.move_up_to + 1..=D6
        } else {
            1..=class.fires_on
        }
    }
}

impl Pool {
    pub const ANY: Faces = 1..=D6;

    #[inline(always)]
    pub fn add(&mut self, face: i32) {
        self.change(face, 1);
    }

    #[inline(always)]
    fn change(&mut self, face: i32, dice: i32) {
        self.0
            .iter_mut()
            .zip(0..)
            .for_each(|(count, own)| *count += if own >= face { dice } else { 0 });
    }

    #[inline(always)]
    pub fn count(&self, faces: Faces) -> i32 {
        self.0[*faces.end() as usize] - self.0[*faces.start() as usize - 1]
    }

    /// Spends the highest that will do: by class, a lower one can do all that it could.
    #[inline]
    pub fn spend(&mut self, faces: Faces) -> Option<i32> {
        let face = faces.rev().find(|&face| self.count(face..=face) > 0)?;
        self.change(face, -1);
        Some(face)
    }

    pub fn faces(&self) -> Vec<i32> {
        Self::ANY
            .flat_map(|face| std::iter::repeat_n(face, self.count(face..=face) as usize))
            .collect()
    }
}
