//! Small helpers for a group of lanes.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i32x16, mask32x16};
use sandtable_engine::Points;

/// Hundredths of an inch.
pub const INCH: f32 = 100.0;

/// Runs a `kernel` in vectors, as a function of its own.
#[inline(never)]
pub fn apart<S: Simd, R>(simd: S, kernel: impl FnOnce() -> R) -> R {
    simd.vectorize(kernel)
}

/// Counts the lanes of masks, which takes fewer instructions in whole numbers.
#[derive(Clone, Copy)]
pub struct Count<S: Simd>(i32x16<S>);

impl<S: Simd> Count<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        Self(i32x16::splat(simd, 0))
    }

    #[inline(always)]
    pub fn add(&mut self, mask: mask32x16<S>) {
        self.0 -= mask.to_vector();
    }

    #[inline(always)]
    pub fn total(self) -> f32x16<S> {
        self.0.to_float()
    }
}

/// The value where the mask is set, and otherwise 0.
#[inline(always)]
pub fn only<S: Simd>(mask: mask32x16<S>, value: impl SimdInto<f32x16<S>, S>) -> f32x16<S> {
    let mask = mask.to_vector();
    (value.simd_into(mask.simd).bitcast::<i32x16<S>>() & mask).bitcast()
}

/// `a * b + c` with one rounding, so that every processor gives the same bits.
#[inline(always)]
pub fn fused<S: Simd, F: SimdFloat<S>>(a: F, b: impl SimdInto<F, S>, c: F) -> F {
    #[inline(never)]
    fn called<S: Simd, F: SimdFloat<S>>(a: F, b: F, c: F) -> F {
        a.mul_add_precise(b, c)
    }

    let b = b.simd_into(a.token());
    // SSE2 takes dozens of instructions for it, which would be slow to compile at every use.
    if const { cfg!(target_arch = "x86_64") && S::f32s::LEN == 4 } {
        called(a, b, c)
    } else {
        a.mul_add_precise(b, c)
    }
}

#[inline(always)]
pub fn square<S: Simd>(a: Points<S>, b: Points<S>) -> f32x16<S> {
    let (east, north) = (a.0 - b.0, a.1 - b.1);
    east * east + north * north
}

/// In units of `unit`, and no more than `most` of them.
#[inline(always)]
pub fn capped<S: Simd>(distance: f32x16<S>, unit: f32, most: f32) -> f32x16<S> {
    (distance * (1.0 / unit)).min(most)
}

/// For a power of 0 or less, to about one part in ten thousand.
#[inline(always)]
pub fn exp<S: Simd>(power: f32x16<S>) -> f32x16<S> {
    let doublings = power.max(-25.0) * std::f32::consts::LOG2_E;
    let whole = doublings.floor();
    let rest = doublings - whole;
    let within = ((rest * 0.0787 + 0.2262) * rest + 0.6951) * rest + 1.0;
    (within.bitcast::<i32x16<S>>() + (whole.to_int::<i32x16<S>>() << 23)).bitcast()
}
