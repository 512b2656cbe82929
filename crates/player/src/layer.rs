//! A decision's network, for just the lanes that are asked.
//!
//! Those are often few and scattered. So a vector here holds several sums of one lane, and not one
//! sum of several lanes, and a lane that is not asked costs nothing.

use fearless_simd::prelude::*;
use fearless_simd::{f32x4, f32x8, f32x16};
use sandtable_engine::{BLOCK, Floats, LANES, Lanes, each_lane, transpose};

use crate::model::{CHUNK, Chunk, WIDEST};
use crate::vector::fused;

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
    /// For each block of features, a row for each unit: of one chunk if that holds the block.
    blocks: Vec<Vec<Chunk>>,
}

impl Readout {
    pub fn new(weights: &[Chunk], rows: &[usize], chunks: usize) -> Self {
        let turned = |block: &[usize]| {
            let (width, mut turned) = (if block.len() <= CHUNK { 1 } else { WIDEST }, Vec::new());
            for unit in 0..chunks * CHUNK {
                let weight = |&row: &usize| weights[row + unit / CHUNK][unit % CHUNK];
                turned.extend((0..width).map(|chunk| {
                    std::array::from_fn(|own| block.get(chunk * CHUNK + own).map_or(0.0, weight))
                }));
            }
            turned
        };
        Self { blocks: rows.chunks(WIDEST * CHUNK).map(turned).collect() }
    }
}

/// For each lane: `start`, plus each row times its value there, and no less than `floor`. A row is
/// so many `VECTORS`. It takes a `FEW` lanes at once, as many as keep their sums in registers.
#[inline(always)]
fn add_up<
    'a,
    S: Simd,
    F: SimdFloat<S, Element = f32>,
    V: Copy,
    const VECTORS: usize,
    const FEW: usize,
>(
    simd: S,
    (start, floor): (&[f32], &[f32]),
    rows: impl Iterator<Item = (&'a [f32], V)> + Clone,
    value: impl Fn(V, usize) -> f32,
    (mut lanes, all): (Lanes, &mut ByLane),
) {
    let (start, floor) = (load::<S, F, VECTORS>(simd, start), load::<S, F, VECTORS>(simd, floor));
    while lanes != 0 {
        // Past the last, the first lane is worked out again.
        let mut few = [lanes.trailing_zeros() as usize; FEW];
        for lane in &mut few {
            *lane = if lanes == 0 { *lane } else { lanes.trailing_zeros() as usize } % LANES;
            lanes &= lanes.wrapping_sub(1);
        }
        let mut sums = [start; FEW];
        for (row, input) in rows.clone() {
            let weights = load::<S, F, VECTORS>(simd, row);
            for own in 0..FEW {
                let value = F::splat(simd, value(input, few[own]));
                for part in 0..VECTORS {
                    sums[own][part] = fused(value, weights[part], sums[own][part]);
                }
            }
        }
        for own in 0..FEW {
            for part in 0..VECTORS {
                let to = &mut all[few[own]].as_flattened_mut()[part * F::LEN..][..F::LEN];
                sums[own][part].max(floor[part]).store_slice(to);
            }
        }
    }
}

#[inline(always)]
fn load<S: Simd, F: SimdFloat<S, Element = f32>, const VECTORS: usize>(
    simd: S,
    row: &[f32],
) -> [F; VECTORS] {
    let mut vectors = [F::splat(simd, 0.0); VECTORS];
    for part in 0..VECTORS {
        vectors[part] = F::from_slice(simd, &row[part * F::LEN..][..F::LEN]);
    }
    vectors
}

/// The same for rows of so many `CHUNKS`.
#[inline(always)]
fn add_up_rows<'a, S: Simd, V: Copy, const CHUNKS: usize>(
    simd: S,
    (start, floor): (&[Chunk; CHUNKS], &[Chunk; CHUNKS]),
    rows: impl Iterator<Item = (&'a [Chunk; CHUNKS], V)> + Clone,
    value: impl Fn(V, usize) -> f32,
    to: (Lanes, &mut ByLane),
) {
    let ends = (start.as_flattened(), floor.as_flattened());
    let rows = rows.map(|(row, input)| (row.as_flattened(), input));
    // Constant, so that only one way is compiled for each level. Eight registers of sums keep a
    // processor busy, and with twelve AVX2 has too few left for the weights.
    if const { CHUNKS == 1 } {
        add_up::<_, f32x8<S>, _, 1, 8>(simd, ends, rows, value, to)
    } else if const { CHUNKS == 2 } {
        add_up::<_, f32x16<S>, _, 1, 4>(simd, ends, rows, value, to)
    } else if const { S::f32s::LEN == 16 } {
        add_up::<_, f32x16<S>, _, 2, 5>(simd, ends, rows, value, to)
    } else {
        add_up::<_, f32x16<S>, _, 2, 2>(simd, ends, rows, value, to)
    }
}

#[inline(always)]
fn read_block<S: Simd, const CHUNKS: usize, const WIDTH: usize>(
    simd: S,
    units: &ByLane,
    rows: &[Chunk],
    to: (Lanes, &mut ByLane),
) {
    let ends = (&[Chunk::default(); WIDTH], &[[f32::MIN; CHUNK]; WIDTH]);
    let rows = rows.as_chunks::<WIDTH>().0[..CHUNKS * CHUNK].iter().zip(0..CHUNKS * CHUNK);
    add_up_rows(simd, ends, rows, |unit, lane| units[lane].as_flattened()[unit], to);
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
        add_up_rows(simd, ends, rows, value, to);
        for lane in each_lane(lanes) {
            self.units[lane][CHUNKS - 1][CHUNK - 1] = 1.0;
        }
    }

    /// Works out what each feature of an option weighs, from a layer of so many `CHUNKS`.
    #[inline(always)]
    pub fn read<S: Simd, const CHUNKS: usize>(&mut self, simd: S, readout: &Readout, lanes: Lanes) {
        if self.blocks.len() < readout.blocks.len() {
            self.blocks.resize(readout.blocks.len(), [Default::default(); LANES]);
        }
        for (rows, block) in readout.blocks.iter().zip(&mut self.blocks) {
            if rows.len() == CHUNKS * CHUNK {
                read_block::<S, CHUNKS, 1>(simd, &self.units, rows, (lanes, block));
            } else {
                read_block::<S, CHUNKS, WIDEST>(simd, &self.units, rows, (lanes, block));
            }
        }
    }

    /// The weights that were last read, with a column for each feature.
    #[inline(always)]
    pub fn weights<S: Simd>(&self, simd: S, lanes: Lanes, weights: &mut [[Floats; CHUNK]]) {
        for (chunk, weights) in weights.iter_mut().enumerate() {
            for (block, own) in
                self.blocks[chunk / WIDEST].as_chunks::<BLOCK>().0.iter().enumerate()
            {
                if (lanes >> (block * BLOCK)) as u8 == 0 {
                    continue;
                }
                let turned = transpose(
                    #[inline(always)]
                    |lane, half| {
                        let half = &own[lane][chunk % WIDEST].as_chunks().0[half];
                        f32x4::load_array_ref(simd, half).bitcast()
                    },
                );
                for feature in 0..CHUNK {
                    let to = &mut weights[feature].as_chunks_mut().0[block];
                    turned[feature].bitcast::<f32x8<S>>().store_array(to);
                }
            }
        }
    }
}
