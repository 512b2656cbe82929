//! Small helpers for eight lanes of floats.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8, mask32x8};
use sandtable_engine::{GROUP, Lanes};

pub type Point<S> = (f32x8<S>, f32x8<S>);

/// Hundredths of an inch.
pub const INCH: f32 = 100.0;

#[inline(always)]
pub fn mask<S: Simd>(simd: S, lanes: Lanes, group: usize) -> mask32x8<S> {
    mask32x8::from_bitmask(simd, lanes >> (group * GROUP))
}

#[inline(always)]
pub fn lanes<S: Simd>(mask: mask32x8<S>, group: usize) -> Lanes {
    mask.to_bitmask() << (group * GROUP)
}

#[inline(always)]
pub fn has_any(lanes: Lanes, group: usize) -> bool {
    (lanes >> (group * GROUP)) as u8 != 0
}

/// The value where the mask is set, and otherwise 0.
#[inline(always)]
pub fn only<S: Simd>(mask: mask32x8<S>, value: impl SimdInto<f32x8<S>, S>) -> f32x8<S> {
    let mask = mask.to_vector();
    (value.simd_into(mask.simd).bitcast::<i32x8<S>>() & mask).bitcast()
}

#[inline(always)]
pub fn square<S: Simd>(a: Point<S>, b: Point<S>) -> f32x8<S> {
    let (east, north) = (a.0 - b.0, a.1 - b.1);
    east * east + north * north
}

/// In units of `unit`, and no more than `most` of them.
#[inline(always)]
pub fn capped<S: Simd>(distance: f32x8<S>, unit: f32, most: f32) -> f32x8<S> {
    (distance * (1.0 / unit)).min(most)
}

/// For a power of 0 or less, to about one part in ten thousand.
#[inline(always)]
pub fn exp<S: Simd>(power: f32x8<S>) -> f32x8<S> {
    let doublings = power.max(-25.0) * std::f32::consts::LOG2_E;
    let whole = doublings.floor();
    let rest = doublings - whole;
    let within = ((rest * 0.0787 + 0.2262) * rest + 0.6951) * rest + 1.0;
    (within.bitcast::<i32x8<S>>() + (whole.to_int::<i32x8<S>>() << 23)).bitcast()
}
