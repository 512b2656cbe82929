//! The terrain of each lane, and the tests of sight and ground on it.

use super::places::{Bounds, Places, Points};
use crate::lanes::{Lanes, each_group, lanes_of};
use fearless_simd::mask32x16;
use fearless_simd::prelude::*;
use sandtable_ground::{Ground, Rect};

/// A rectangle in each lane. For a polygon it is one inside that, and is good only for a player.
#[derive(Clone, Debug)]
pub struct Area {
    pub min: Places,
    pub max: Places,
    pub bounds: Bounds,
}

/// The features that have each effect.
#[derive(Clone, Debug, Default)]
pub struct Terrain {
    pub screens: Vec<Area>,
    pub going: Vec<Area>,
    pub(crate) cover: Vec<Area>,
    pub(crate) advantage: Vec<Area>,
    /// Whether the rules ask about those two.
    pub(super) is_asked: [bool; 2],
    /// Those of each kind that the rules ask about by name.
    pub kinds: Vec<Vec<Area>>,
}

impl Area {
    /// The border counts as inside.
    #[inline(always)]
    pub fn contains<S: Simd>(&self, group: usize, (x, y): Points<S>) -> mask32x16<S> {
        let ((west, south), (east, north)) =
            (self.min.get(x.simd, group), self.max.get(x.simd, group));
        x.simd_ge(west) & x.simd_le(east) & y.simd_ge(south) & y.simd_le(north)
    }

    /// Whether it lies across the line from `a` to `b` with both ends outside it; and whether
    /// that is too near to call.
    #[inline(always)]
    pub fn lies_between<S: Simd>(
        &self,
        group: usize,
        a: Points<S>,
        b: Points<S>,
    ) -> (mask32x16<S>, mask32x16<S>) {
        let ((west, south), (east, north)) =
            (self.min.get(a.0.simd, group), self.max.get(a.0.simd, group));
        let overlaps = a.0.max(b.0).simd_gt(west)
            & a.0.min(b.0).simd_lt(east)
            & a.1.max(b.1).simd_gt(south)
            & a.1.min(b.1).simd_lt(north);
        if !overlaps.any_true() {
            return (overlaps, overlaps);
        }
        let is_possible = overlaps & !(self.contains(group, a) | self.contains(group, b));
        // The line misses if it is further from the centre than the furthest corner is.
        let (along_x, along_y) = (b.0 - a.0, b.1 - a.1);
        let (first, second) =
            (along_x * (south + north - a.1 - a.1), along_y * (west + east - a.0 - a.0));
        let corner = along_y.abs() * (east - west) + along_x.abs() * (north - south);
        let (clearance, error) =
            ((first - second).abs() - corner, (first.abs() + second.abs() + corner) * 1e-6);
        (is_possible & clearance.simd_lt(0.0), is_possible & clearance.abs().simd_le(error))
    }
}

impl Terrain {
    /// None if no rule asks about it. A player that saw it would turn an idle rule into an effect.
    pub fn cover(&self) -> &[Area] {
        if self.is_asked[0] { &self.cover } else { &[] }
    }

    /// Likewise.
    pub fn advantage(&self) -> &[Area] {
        if self.is_asked[1] { &self.advantage } else { &[] }
    }

    /// The lanes in which a place is in one of `areas`.
    #[inline(always)]
    pub(crate) fn any_contains<S: Simd>(
        simd: S,
        areas: &[Area],
        places: &Places,
        lanes: Lanes,
    ) -> Lanes {
        let mut inside = 0;
        for group in each_group(lanes) {
            for area in areas {
                inside |= lanes_of(area.contains(group, places.get(simd, group)), group);
            }
        }
        inside
    }

    /// The lanes of a group in which sight is blocked, and those too near to call.
    #[inline(always)]
    pub(crate) fn blocks_sight<S: Simd>(
        &self,
        group: usize,
        a: Points<S>,
        b: Points<S>,
    ) -> (Lanes, Lanes) {
        let mut blocked = mask32x16::splat(a.0.simd, false);
        let mut doubtful = blocked;
        for screen in &self.screens {
            let (blocks, is_doubtful) = screen.lies_between(group, a, b);
            (blocked, doubtful) = (blocked | blocks, doubtful | is_doubtful);
        }
        (lanes_of(blocked, group), lanes_of(doubtful, group))
    }

    /// The lanes of a group in which a screen is within a `margin` of the rectangle between two ends.
    #[inline(always)]
    pub(crate) fn has_screens_round<S: Simd>(
        &self,
        group: usize,
        [a, b]: [Points<S>; 2],
        margin: f32,
    ) -> Lanes {
        let (simd, min, max) = (
            a.0.simd,
            (a.0.min(b.0) - margin, a.1.min(b.1) - margin),
            (a.0.max(b.0) + margin, a.1.max(b.1) + margin),
        );
        let mut near = mask32x16::splat(simd, false);
        for screen in &self.screens {
            let ((west, south), (east, north)) =
                (screen.min.get(simd, group), screen.max.get(simd, group));
            near |= max.0.simd_ge(west)
                & min.0.simd_le(east)
                & max.1.simd_ge(south)
                & min.1.simd_le(north);
        }
        lanes_of(near, group)
    }

    pub(super) fn lists(&mut self) -> impl Iterator<Item = &mut Vec<Area>> {
        [&mut self.screens, &mut self.going, &mut self.cover, &mut self.advantage]
            .into_iter()
            .chain(&mut self.kinds)
    }

    pub(super) fn lay(&mut self, lane: usize, ground: &Ground, kinds: &[u16]) {
        let (mut used, mut of_kinds) = ([0; 4], vec![0; kinds.len()]);
        for (feature, (bounds, effects)) in ground.features().iter().enumerate() {
            let area = ground.outline(feature).map_or(bounds, |own| &own.inner);
            let lists = [
                (effects.blocks_sight, &mut self.screens),
                (effects.movement != 1.0, &mut self.going),
                (effects.cover, &mut self.cover),
                (effects.advantage, &mut self.advantage),
            ];
            for ((is_in_it, list), used) in lists.into_iter().zip(&mut used) {
                if is_in_it {
                    put(list, used, lane, area);
                }
            }
            if let Some(kind) = kinds.iter().position(|&own| own == effects.kind) {
                put(&mut self.kinds[kind], &mut of_kinds[kind], lane, area);
            }
        }
    }
}

/// In the first of a list's areas that a lane has not `used`.
#[inline(always)]
fn put(list: &mut Vec<Area>, used: &mut usize, lane: usize, area: &Rect) {
    if *used == list.len() {
        list.push(Area { min: Places::default(), max: Places::default(), bounds: Bounds::EMPTY });
    }
    let own = &mut list[*used];
    own.min.put(lane, area.min);
    own.max.put(lane, area.max);
    own.bounds.include(area.min);
    own.bounds.include(area.max);
    *used += 1;
}
