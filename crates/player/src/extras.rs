//! The features that only some games have: those of facing, and of kinds of terrain that the rules
//! ask about by name. They follow the features that every game has.

use fearless_simd::f32x16;
use fearless_simd::prelude::*;
use sandtable_engine::{Field, Points, Program};

use crate::situation::{CLOSE, is_in_any};
use crate::vector::{only, square};

/// The cosine of the angle from a unit's front at which its flank begins.
const FLANK: f32 = 0.707;

/// Of a place at which a unit stands, or might. It keeps its facing there.
pub fn of_places(program: &Program) -> Vec<String> {
    let facing = [
        "the enemy is ahead",
        "on the enemy's flank",
        "enemies on its flank",
        "enemies ahead in range",
        "enemies that face it",
    ];
    let facing = facing.into_iter().filter(|_| program.setup.book.has.facing).map(String::from);
    facing.chain(kinds(program)).collect()
}

pub fn of_targets(program: &Program) -> Vec<String> {
    let facing =
        ["is ahead", "shows its flank"].into_iter().filter(|_| program.setup.book.has.facing);
    facing.map(String::from).chain(kinds(program)).collect()
}

fn kinds(program: &Program) -> impl Iterator<Item = String> {
    program
        .asks_of_kinds
        .iter()
        .map(|&kind| format!("is in {}", program.setup.kinds[usize::from(kind)]))
}

/// The cosine of the angle between a `front` and the way from one place to another.
#[inline(always)]
fn ahead<S: Simd>(front: Points<S>, from: Points<S>, to: Points<S>) -> f32x16<S> {
    along(front, from, to) / square(from, to).sqrt().max(1.0)
}

#[inline(always)]
fn along<S: Simd>(front: Points<S>, from: Points<S>, to: Points<S>) -> f32x16<S> {
    (to.0 - from.0) * front.0 + (to.1 - from.1) * front.1
}

/// A unit, in one group of lanes.
#[derive(Clone, Copy)]
pub struct Stance<'a, S: Simd> {
    pub program: &'a Program,
    pub field: &'a Field,
    pub side: usize,
    pub group: usize,
    pub range: f32,
    pub front: Points<S>,
    /// The nearest enemy's place and front.
    pub enemy: [Points<S>; 2],
}

impl<S: Simd> Stance<'_, S> {
    /// Gives `each` the features of [`of_places`], in order. `enemies` are all that may be near.
    #[inline(always)]
    pub fn at(
        &self,
        at: Points<S>,
        enemies: impl Iterator<Item = usize>,
        mut each: impl FnMut(f32x16<S>),
    ) {
        let Self { program, field, group, front, enemy: [nearest, its_front], .. } = *self;
        let (simd, zero) = (at.0.simd, f32x16::splat(at.0.simd, 0.0));
        if !field.fronts.is_empty() {
            let (mut flanking, mut targets, mut facing) = (zero, zero, zero);
            for enemy in enemies {
                let (place, reach) =
                    (field.units[enemy].get(simd, group), program.ranges[enemy].max(CLOSE));
                let square = square(at, place);
                let (is_near, is_in_range) =
                    (square.simd_le(reach * reach), square.simd_le(self.range * self.range));
                if !(is_near | is_in_range).any_true() {
                    continue;
                }
                let distance = square.sqrt().max(1.0);
                let is_ahead = (along(front, at, place) / distance).simd_ge(FLANK);
                flanking += only(is_near & !is_ahead, 1.0);
                targets += only(is_in_range & is_ahead, 1.0);
                let its_front = field.fronts[enemy].get(simd, group);
                facing +=
                    only(is_near & (along(its_front, place, at) / distance).simd_ge(FLANK), 1.0);
            }
            each(ahead(front, at, nearest) * 2.0 - 1.5);
            each(only(
                ahead(its_front, nearest, at).simd_lt(FLANK)
                    & square(at, nearest).simd_le(4.0 * CLOSE * CLOSE),
                1.5,
            ));
            each(flanking.min(2.0));
            each(targets.min(1.0) * 1.5);
            each(facing.min(6.0) * 0.6);
        }
        for areas in &field.terrain[self.side].kinds {
            each(only(is_in_any(areas, group, at), 1.5));
        }
    }

    /// Likewise those of [`of_targets`].
    #[inline(always)]
    pub fn aiming(&self, at: Points<S>, target: usize, mut each: impl FnMut(f32x16<S>)) {
        let Self { field, group, front, .. } = *self;
        let place = field.units[target].get(at.0.simd, group);
        if let Some(its_front) = field.fronts.get(target) {
            each(ahead(front, at, place) * 2.0 - 1.5);
            each(only(ahead(its_front.get(at.0.simd, group), place, at).simd_lt(FLANK), 2.0));
        }
        for areas in &field.terrain[self.side].kinds {
            each(only(is_in_any(areas, group, place), 1.0));
        }
    }

    /// The place so far from the nearest enemy, a little behind whichever of its flanks is nearer.
    #[inline(always)]
    pub fn flank(&self, here: Points<S>, distance: f32) -> Points<S> {
        let [(x, y), (east, north)] = self.enemy;
        let is_right = ((here.0 - x) * north - (here.1 - y) * east).simd_ge(0.0);
        let (across, back) = ((only(is_right, 2.0) - 1.0) * (0.98 * distance), 0.17 * distance);
        (x + north * across - east * back, y - east * across - north * back)
    }
}
