//! A layer of a network: forwards in lanes for play, and backwards for one case in training.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, f32x16};

use sandtable_engine::{Floats, Lanes, Scale, each_group};

use crate::model::{CHUNK, Chunk, Model};
use crate::vector::{apart, fused};

/// Finds a network's rows in a model, or makes those that it lacks.
pub trait Rows {
    fn model(&self) -> &Model;

    fn scale(&self, input: &str) -> Scale {
        self.model().scale(input)
    }

    /// `is_input` says whether a new row would feed a layer or read one.
    fn row(&mut self, table: &str, name: &str, chunks: usize, is_input: bool) -> Option<usize>;

    /// One that reads a layer. If its own table lacks it, it starts as that of another.
    fn row_like(&mut self, [table, other]: [&str; 2], name: &str, chunks: usize) -> Option<usize> {
        self.model().row(table, name, chunks).or_else(|| self.model().row(other, name, chunks))
    }
}

impl Rows for &Model {
    fn model(&self) -> &Model {
        self
    }

    fn row(&mut self, table: &str, name: &str, chunks: usize, _: bool) -> Option<usize> {
        Model::row(self, table, name, chunks)
    }
}

/// The first unit of a layer is linear, so that it holds a linear model. The last is always 1,
/// so that whatever reads the layer has a bias. The others are rectified.
pub fn forward<S: Simd, const CHUNKS: usize>(
    simd: S,
    start: &[Chunk],
    inputs: &[(&[Chunk; CHUNKS], &Floats)],
    (lanes, units): (Lanes, &mut [Floats]),
) {
    /// So many sums stay in registers.
    const FEW: usize = 4;

    apart(
        simd,
        #[inline(always)]
        || {
            for group in each_group(lanes) {
                for part in 0..CHUNKS * CHUNK / FEW {
                    let own = |row: &[Chunk]| row.as_flattened().as_chunks::<FEW>().0[part];
                    let mut sums = [f32x16::splat(simd, 0.0); FEW];
                    for (sum, start) in sums.iter_mut().zip(own(start)) {
                        *sum = f32x16::splat(simd, start);
                    }
                    for &(weights, values) in inputs {
                        let values = values.get(simd, group);
                        for (sum, weight) in sums.iter_mut().zip(own(weights)) {
                            *sum = fused(values, weight, *sum);
                        }
                    }
                    for (unit, sum) in (part * FEW..).zip(sums) {
                        units[unit].set(group, if unit == 0 { sum } else { sum.max(0.0) });
                    }
                }
                units[CHUNKS * CHUNK - 1].set(group, f32x16::splat(simd, 1.0));
            }
        },
    );
}

#[inline(always)]
pub fn row<const CHUNKS: usize>(weights: &[Chunk], row: usize) -> &[Chunk; CHUNKS] {
    weights[row..].first_chunk().expect("a row is whole")
}

/// One row's reading of a layer.
#[inline(always)]
pub fn read<S: Simd>(simd: S, weights: &[f32], units: &[Floats], group: usize) -> f32x16<S> {
    let mut sums = [units[0].get(simd, group) * weights[0], units[1].get(simd, group) * weights[1]];
    for (units, weights) in units.as_chunks::<2>().0.iter().zip(weights.as_chunks::<2>().0).skip(1)
    {
        for own in 0..2 {
            sums[own] = fused(units[own].get(simd, group), weights[own], sums[own]);
        }
    }
    sums[0] + sums[1]
}

/// Adds a multiple of one row to another.
#[inline(always)]
pub fn add_times(to: &mut [Chunk], factor: f32, from: &[Chunk]) {
    for (to, from) in to.iter_mut().zip(from) {
        for unit in 0..CHUNK {
            to[unit] += factor * from[unit];
        }
    }
}

/// The same in vectors, for rows of a known width, with the first at the start of `to`.
#[inline(always)]
pub fn add_row<S: Simd, const CHUNKS: usize>(
    simd: S,
    to: &mut [Chunk],
    factor: f32,
    from: &[Chunk; CHUNKS],
) {
    let to: &mut [Chunk; CHUNKS] = to.first_chunk_mut().expect("a row is whole");
    for chunk in 0..CHUNKS {
        let (sum, from) =
            (f32x8::load_array_ref(simd, &to[chunk]), f32x8::load_array_ref(simd, &from[chunk]));
        fused(from, factor, sum).store_array(&mut to[chunk]);
    }
}

/// Turns the gradient at a layer's units into that at their sums.
#[inline(always)]
pub fn through_units(gradient: &mut [Chunk], units: &[Chunk]) {
    let linear = gradient[0][0];
    for (gradient, units) in gradient.iter_mut().zip(units) {
        for unit in 0..CHUNK {
            gradient[unit] = if units[unit] > 0.0 { gradient[unit] } else { 0.0 };
        }
    }
    gradient[0][0] = linear;
    gradient[units.len() - 1][CHUNK - 1] = 0.0;
}
