//! One number in each of 64 battles, and the vectors that hold such a column.

use std::ops::{Deref, DerefMut};

use fearless_simd::prelude::*;
use fearless_simd::{Level, f32x16, i32x4, i32x8, mask32x16};

pub const LANES: usize = 64;
/// Lanes in one vector. A processor with narrower registers uses several for it.
pub const GROUP: usize = 16;
pub const GROUPS: usize = LANES / GROUP;

/// A bit for each lane.
pub type Lanes = u64;

#[inline(always)]
pub fn each_lane(mut lanes: Lanes) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (lanes != 0).then(|| lanes.trailing_zeros() as usize % LANES)?;
        lanes &= lanes - 1;
        Some(lane)
    })
}

/// Those that have any of the lanes.
#[inline(always)]
pub fn each_group(mut lanes: Lanes) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let group = (lanes != 0).then(|| lanes.trailing_zeros() as usize / GROUP % GROUPS)?;
        lanes &= !(0xffff << (group * GROUP));
        Some(group)
    })
}

/// Those of some `lanes` that are in a group.
#[inline(always)]
pub fn in_group(lanes: Lanes, group: usize) -> Lanes {
    lanes & 0xffff << (group * GROUP)
}

#[inline(always)]
pub fn has_any(lanes: Lanes, group: usize) -> bool {
    (lanes >> (group * GROUP)) as u16 != 0
}

/// Calls `each` for the groups that have any of the lanes, and perhaps for others. Where there is
/// little to do for each, telling them apart would take longer.
#[inline(always)]
pub fn for_groups(lanes: Lanes, mut each: impl FnMut(usize)) {
    for group in 0..GROUPS {
        if group < GROUPS / 2 || lanes >> (LANES / 2) != 0 {
            each(group);
        }
    }
}

#[inline(always)]
pub fn mask<S: Simd>(simd: S, lanes: Lanes, group: usize) -> mask32x16<S> {
    mask32x16::from_bitmask(simd, lanes >> (group * GROUP))
}

#[inline(always)]
pub fn lanes_of<S: Simd>(mask: mask32x16<S>, group: usize) -> Lanes {
    mask.to_bitmask() << (group * GROUP)
}

#[inline(always)]
pub fn lanes_where(lanes: Lanes, mut holds: impl FnMut(usize) -> bool) -> Lanes {
    each_lane(lanes).fold(0, |found, lane| found | Lanes::from(holds(lane)) << lane)
}

/// Every set gives the same results.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum InstructionSet {
    /// The widest vectors that this machine has and that there is code for.
    #[default]
    Detected,
    /// What most laptops would use.
    WithoutAvx512,
    /// What every machine of this kind has.
    Baseline,
}

impl InstructionSet {
    pub fn level(self) -> Level {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::WithoutAvx512 if let Some(avx2) = Level::new().as_avx2() => avx2.level(),
            Self::Detected | Self::WithoutAvx512 => Level::new(),
            Self::Baseline => Level::baseline(),
        }
    }
}

/// For code that is too seldom run to be built for each level.
pub fn baseline() -> impl Simd {
    #[cfg(target_arch = "x86_64")]
    return Level::baseline().as_sse2().expect("every x86-64 has SSE2");
    #[cfg(target_arch = "aarch64")]
    return Level::baseline().as_neon().expect("every ARM64 has Neon");
    #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
    fearless_simd::Fallback::new()
}

/// Evaluates an expression with `$simd` as the token of an [`InstructionSet`]'s level.
#[macro_export]
macro_rules! with_simd {
    ($level:expr, $simd:ident => $body:expr) => {{
        let level = $level;
        // SSE4.2 would add as much to the build as each of these.
        #[cfg(target_arch = "x86_64")]
        let result = match (level.as_avx512(), level.as_avx2()) {
            (Some($simd), _) => $body,
            (None, Some($simd)) => $body,
            (None, None) => {
                let $simd = level.as_sse2().expect("every x86-64 has SSE2");
                $body
            }
        };
        #[cfg(not(target_arch = "x86_64"))]
        let result = $crate::fearless_simd::dispatch!(level, $simd => $body);
        result
    }};
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(align(64))]
pub struct Column<T>(pub [T; LANES]);

pub type Floats = Column<f32>;

impl<T> Deref for Column<T> {
    type Target = [T; LANES];

    #[inline(always)]
    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<T> DerefMut for Column<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}

impl<T: Copy + Default> Default for Column<T> {
    fn default() -> Self {
        Self::filled(T::default())
    }
}

impl<T: Copy> Column<T> {
    #[inline(always)]
    pub const fn filled(value: T) -> Self {
        Self([value; LANES])
    }

    #[inline(always)]
    pub(crate) fn group(&self, group: usize) -> &[T; GROUP] {
        &self.0.as_chunks().0[group % GROUPS]
    }

    #[inline(always)]
    pub(crate) fn group_mut(&mut self, group: usize) -> &mut [T; GROUP] {
        &mut self.0.as_chunks_mut().0[group % GROUPS]
    }
}

impl Floats {
    #[inline(always)]
    pub fn get<S: Simd>(&self, simd: S, group: usize) -> f32x16<S> {
        f32x16::load_array_ref(simd, self.group(group))
    }

    #[inline(always)]
    pub fn set<S: Simd>(&mut self, group: usize, values: f32x16<S>) {
        values.store_array(self.group_mut(group));
    }
}

pub const BLOCK: usize = 8;

/// Eight neighbouring numbers of one battle that is waiting in the pool.
pub type Block<W> = [W; BLOCK];

/// Eight vectors from eight blocks, with rows for columns. `load` gives the first or second half
/// of a block: each half of a vector is turned by itself, which the shuffles of AVX2 do at once.
#[inline(always)]
pub fn transpose<S: Simd>(load: impl Fn(usize, usize) -> i32x4<S>) -> [i32x8<S>; BLOCK] {
    let mut turned = [i32x8::splat(load(0, 0).simd, 0); BLOCK];
    for (half, rows) in turned.as_chunks_mut::<4>().0.iter_mut().enumerate() {
        for (block, row) in rows.iter_mut().enumerate() {
            *row = load(block, half).combine(load(block + 4, half));
        }
        for _ in 0..2 {
            let ((a, b), (c, d)) = (zip_halves(rows[0], rows[2]), zip_halves(rows[1], rows[3]));
            *rows = [a, b, c, d];
        }
    }
    turned
}

#[inline(always)]
fn zip_halves<S: Simd>(a: i32x8<S>, b: i32x8<S>) -> (i32x8<S>, i32x8<S>) {
    let (a, b) = (a.split(), b.split());
    (a.0.zip_low(b.0).combine(a.1.zip_low(b.1)), a.0.zip_high(b.0).combine(a.1.zip_high(b.1)))
}

/// The blocks of a column, eight lanes in each.
impl<T> Column<T> {
    #[inline(always)]
    pub(crate) fn blocks(&self) -> &[Block<T>] {
        self.0.as_chunks().0
    }

    #[inline(always)]
    pub(crate) fn blocks_mut(&mut self) -> &mut [Block<T>] {
        self.0.as_chunks_mut().0
    }
}
