//! Products of small matrices. Each sum is taken in order, so every processor gives the same bits.

use fearless_simd::f32x8;
use fearless_simd::prelude::*;
use sandtable_engine::{InstructionSet, with_simd};

use crate::model::{CHUNK, Chunk};

/// Each row is a whole number of chunks, with zeros past its last column.
#[derive(Clone)]
pub struct Matrix {
    rows: usize,
    columns: usize,
    pub chunks: Vec<Chunk>,
}

impl Matrix {
    pub fn zeros(rows: usize, columns: usize) -> Self {
        Self { rows, columns, chunks: vec![Chunk::default(); rows * columns.div_ceil(CHUNK)] }
    }

    pub fn of_chunks(rows: usize, chunks: Vec<Chunk>) -> Self {
        Self { rows, columns: chunks.len() / rows * CHUNK, chunks }
    }

    pub fn rows(&self) -> usize {
        self.rows
    }

    fn stride(&self) -> usize {
        self.columns.next_multiple_of(CHUNK)
    }

    pub fn row(&self, row: usize) -> &[f32] {
        &self.chunks.as_flattened()[row * self.stride()..][..self.columns]
    }

    /// Two that differ.
    pub fn rows_mut(&mut self, rows: [usize; 2]) -> [&mut [f32]; 2] {
        let ranges = rows.map(|row| row * self.stride()..row * self.stride() + self.columns);
        self.chunks.as_flattened_mut().get_disjoint_mut(ranges).expect("they differ")
    }

    pub fn each_row_mut(&mut self) -> impl Iterator<Item = &mut [f32]> {
        let stride = self.stride();
        self.chunks.as_flattened_mut().chunks_exact_mut(stride)
    }

    pub fn transposed(&self) -> Self {
        let mut turned = Self::zeros(self.columns, self.rows);
        for row in 0..self.rows {
            turned.each_row_mut().zip(self.row(row)).for_each(|(to, &value)| to[row] = value);
        }
        turned
    }

    pub fn times(&self, other: &Self) -> Self {
        let mut product = Self::zeros(self.rows, other.columns);
        with_simd!(InstructionSet::Detected.level(), simd => simd.vectorize(
            #[inline(always)]
            || self.multiply(simd, other, &mut product.chunks)
        ));
        product
    }

    /// A few rows and chunks at a time, whose sums stay in registers. The last may be done twice.
    #[inline(always)]
    fn multiply<S: Simd>(&self, simd: S, other: &Self, product: &mut [Chunk]) {
        const ROWS: usize = 4;

        let width = other.stride() / CHUNK;
        for first in (0..self.rows).step_by(ROWS) {
            let rows: [_; ROWS] = std::array::from_fn(|own| (first + own).min(self.rows - 1));
            let [a, b, c, d] = rows.map(|row| self.row(row));
            for left in (0..width).step_by(2) {
                let chunks = [left, (left + 1).min(width - 1)];
                let mut sums = [[f32x8::splat(simd, 0.0); 2]; ROWS];
                let factors = a.iter().zip(b).zip(c).zip(d);
                for ((((a, b), c), d), row) in factors.zip(other.chunks.chunks_exact(width)) {
                    for (half, chunk) in chunks.into_iter().enumerate() {
                        let values = f32x8::load_array_ref(simd, &row[chunk]);
                        for (sums, &factor) in sums.iter_mut().zip([a, b, c, d]) {
                            sums[half] += values * factor;
                        }
                    }
                }
                for (row, sums) in rows.into_iter().zip(sums) {
                    for (chunk, sum) in chunks.into_iter().zip(sums) {
                        sum.store_array(&mut product[row * width + chunk]);
                    }
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_product_of_any_shape_is_the_sum_of_each_row_times_each_column() {
        let filled = |rows, columns| {
            let mut matrix = Matrix::zeros(rows, columns);
            for (row, own) in matrix.each_row_mut().enumerate() {
                (0..columns).for_each(|column| own[column] = ((3 * row + 7 * column) % 11) as f32);
            }
            matrix
        };
        for (rows, shared, columns) in [(1, 1, 1), (5, 9, 17), (8, 3, 32)] {
            let (a, b) = (filled(rows, shared), filled(columns, shared));
            let product = a.times(&b.transposed());
            for (i, j) in (0..rows).flat_map(|i| (0..columns).map(move |j| (i, j))) {
                let expected: f32 = a.row(i).iter().zip(b.row(j)).map(|(a, b)| a * b).sum();
                assert_eq!(product.row(i)[j], expected);
            }
        }
    }
}
