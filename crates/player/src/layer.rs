//! A decision's network, for just the lanes that are asked.
//!
//! Those are often few and scattered. So a vector here holds eight sums of one lane, and not one
//! sum of eight lanes, and a lane that is not asked costs nothing.

use fearless_simd::prelude::*;
use fearless_simd::{f32x4, f32x8};
use sandtable_engine::{Floats, GROUP, LANES, Lanes, each_lane, transpose};

use crate::model::{CHUNK, Chunk, WIDEST};

/// Up to [`WIDEST`] chunks for each lane.
type ByLane = [[Chunk; WIDEST]; LANES];

pub struct Layer {
    /// As in [`crate::network::forward`], the first is linear and the last is 1.
    pub units: Box<ByLane>,
    /// The weights of one option's features, in blocks.
    blocks: Vec<ByLane>,
}

impl Default for Layer {
    fn default() -> Self {
        Self { units: Box::new([Default::default(); LANES]), blocks: Vec::new() }
    }
}

/// The rows that weigh an option's features, turned so that each is of one unit of the layer.
pub struct Readout {
    features: usize,
    /// A row for each unit, and then the same for the next block of features.
    weights: Vec<Chunk>,
}

impl Readout {
    pub fn new(weights: &[Chunk], rows: &[usize], chunks: usize) -> Self {
        let width = if rows.len() <= CHUNK { 1 } else { WIDEST };
        let mut turned = Vec::new();
        for block in rows.chunks(width * CHUNK) {
            for unit in 0..chunks * CHUNK {
                let weight = |&row: &usize| weights[row + unit / CHUNK][unit % CHUNK];
                turned.extend((0..width).map(|chunk| {
                    std::array::from_fn(|own| block.get(chunk * CHUNK + own).map_or(0.0, weight))
                }));
            }
        }
        Self { features: rows.len(), weights: turned }
    }
}

/// For each lane: `start`, plus each row times its value there, and no less than `floor`. It takes
/// a `FEW` lanes at once, as many as keep their sums in sixteen registers.
#[inline(always)]
fn add_up<'a, S: Simd, V: Copy, const CHUNKS: usize, const FEW: usize>(
    simd: S,
    (start, floor): (&[Chunk; CHUNKS], &[Chunk; CHUNKS]),
    rows: impl Iterator<Item = (&'a [Chunk; CHUNKS], V)> + Clone,
    value: impl Fn(V, usize) -> f32,
    (mut lanes, all): (Lanes, &mut ByLane),
) {
    while lanes != 0 {
        // Past the last, the first lane is worked out again.
        let mut few = [lanes.trailing_zeros() as usize; FEW];
        for lane in &mut few {
            *lane = if lanes == 0 { *lane } else { lanes.trailing_zeros() as usize } % LANES;
            lanes &= lanes.wrapping_sub(1);
        }
        let mut first = [f32x8::splat(simd, 0.0); CHUNKS];
        for chunk in 0..CHUNKS {
            first[chunk] = f32x8::load_array_ref(simd, &start[chunk]);
        }
        let mut sums = [first; FEW];
        for (row, input) in rows.clone() {
            for own in 0..FEW {
                let value = f32x8::splat(simd, value(input, few[own]));
                for chunk in 0..CHUNKS {
                    let weights = f32x8::load_array_ref(simd, &row[chunk]);
                    sums[own][chunk] = value.mul_add_precise(weights, sums[own][chunk]);
                }
            }
        }
        for own in 0..FEW {
            for chunk in 0..CHUNKS {
                let floor = f32x8::load_array_ref(simd, &floor[chunk]);
                sums[own][chunk].max(floor).store_array(&mut all[few[own]][chunk]);
            }
        }
    }
}

impl Layer {
    #[inline(always)]
    pub fn forward<S: Simd, const CHUNKS: usize>(
        &mut self,
        simd: S,
        start: &[Chunk; CHUNKS],
        inputs: &[(&[Chunk; CHUNKS], &Floats)],
        lanes: Lanes,
    ) {
        let mut floor = [Chunk::default(); CHUNKS];
        floor[0][0] = f32::MIN;
        let (ends, rows, to) = ((start, &floor), inputs.iter().copied(), (lanes, &mut *self.units));
        let value = |values: &Floats, lane: usize| values[lane];
        match CHUNKS {
            ..=2 => add_up::<_, _, CHUNKS, 6>(simd, ends, rows, value, to),
            _ => add_up::<_, _, CHUNKS, 3>(simd, ends, rows, value, to),
        }
        for lane in each_lane(lanes) {
            self.units[lane][CHUNKS - 1][CHUNK - 1] = 1.0;
        }
    }

    /// Works out what each feature of an option weighs, from a layer of so many `CHUNKS`.
    #[inline(always)]
    pub fn read<S: Simd, const CHUNKS: usize>(&mut self, simd: S, readout: &Readout, lanes: Lanes) {
        let blocks = readout.features.div_ceil(WIDEST * CHUNK);
        if self.blocks.len() < blocks {
            self.blocks.resize(blocks, [Default::default(); LANES]);
        }
        if readout.features <= CHUNK {
            self.read_blocks::<S, CHUNKS, 1, 8>(simd, readout, lanes);
        } else {
            self.read_blocks::<S, CHUNKS, WIDEST, 3>(simd, readout, lanes);
        }
    }

    #[inline(always)]
    fn read_blocks<S: Simd, const CHUNKS: usize, const WIDTH: usize, const FEW: usize>(
        &mut self,
        simd: S,
        readout: &Readout,
        lanes: Lanes,
    ) {
        let (units, rows) = (&*self.units, readout.weights.as_chunks::<WIDTH>().0);
        let ends = (&[Chunk::default(); WIDTH], &[[f32::MIN; CHUNK]; WIDTH]);
        for (rows, block) in rows.chunks_exact(CHUNKS * CHUNK).zip(&mut self.blocks) {
            let value = |unit: usize, lane: usize| units[lane].as_flattened()[unit];
            let rows = rows.iter().zip(0..CHUNKS * CHUNK);
            add_up::<_, _, WIDTH, FEW>(simd, ends, rows, value, (lanes, block));
        }
    }

    /// The weights that were last read, with a vector for each feature.
    #[inline(always)]
    pub fn weights<S: Simd>(&self, simd: S, group: usize, weights: &mut [[[f32; GROUP]; CHUNK]]) {
        for (chunk, weights) in weights.iter_mut().enumerate() {
            let lanes = &self.blocks[chunk / WIDEST].as_chunks::<GROUP>().0[group];
            let turned = transpose(
                #[inline(always)]
                |lane, half| {
                    let half = &lanes[lane][chunk % WIDEST].as_chunks().0[half];
                    f32x4::load_array_ref(simd, half).bitcast()
                },
            );
            for feature in 0..CHUNK {
                turned[feature].bitcast::<f32x8<S>>().store_array(&mut weights[feature]);
            }
        }
    }
}
