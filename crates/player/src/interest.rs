//! How much a player heeds an objective that is worth far less than the dearest.
//!
//! The lessons have no such objective, so the network would be drawn to it as to any other, and
//! practice is too short to mend that.

use fearless_simd::f32x16;
use fearless_simd::prelude::*;
use sandtable_engine::{AWAY, Floats};

use crate::vector::INCH;

/// No objective of any lesson is worth less than the dearest's value over this.
const WIDEST_RATIO: f32 = 3.0;
/// One that has half of a player's interest counts as so much further off, and a move to it scores so
/// much less.
const FURTHER: f32 = 24.0 * INCH;
const RELUCTANCE: f32 = 2.0;

#[derive(Clone, Default)]
pub struct Interest {
    /// From 0 for a worthless objective to 1.
    pub share: Floats,
    /// What is added to any distance from it.
    pub further: Floats,
}

impl Interest {
    /// For an objective whose `worth` is that share of the dearest's.
    #[inline(always)]
    pub fn set<S: Simd>(&mut self, group: usize, worth: f32x16<S>) {
        let share = (worth * WIDEST_RATIO).min(1.0);
        self.share.set(group, share);
        self.further.set(group, ((-share + 1.0) * FURTHER / share).min(2.0 * AWAY));
    }

    /// What a `distance` from it counts as. A step towards it gains only its share.
    #[inline(always)]
    pub fn distance<S: Simd>(&self, distance: f32x16<S>, group: usize) -> f32x16<S> {
        distance * self.share.get(distance.simd, group) + self.further.get(distance.simd, group)
    }

    /// What is taken from the score of a move towards it.
    #[inline(always)]
    pub fn reluctance<S: Simd>(&self, simd: S, group: usize) -> f32x16<S> {
        self.further.get(simd, group) * (RELUCTANCE / FURTHER)
    }
}
