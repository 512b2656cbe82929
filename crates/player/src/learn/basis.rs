//! The eigenvectors of the covariance of a table's gradient, over its rows.
//!
//! Inputs overlap: a unit's figures, men and hits say nearly the same. In this basis they do not.
//! Jacobi's method is written out here because it must give the same bits on every machine.

use crate::model::Chunk;
use crate::network::add_times;

/// The share of the covariance that the newest gradient makes up.
const NEWEST: f32 = 0.01;

pub struct Basis {
    size: usize,
    covariance: Vec<f32>,
    /// One in each row.
    vectors: Vec<f32>,
}

fn dot(a: &[f32], b: &[f32]) -> f32 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

impl Basis {
    pub fn new(size: usize) -> Self {
        let vectors = (0..size * size).map(|at| f32::from(at / size == at % size)).collect();
        Self { size, covariance: vec![0.0; size * size], vectors }
    }

    /// The gradient has its rows one after another.
    pub fn note(&mut self, gradient: &[Chunk]) {
        let rows = || gradient.chunks(gradient.len() / self.size).map(<[Chunk]>::as_flattened);
        for (i, a) in rows().enumerate() {
            for (j, b) in rows().enumerate().take(i + 1) {
                let old = self.covariance[i * self.size + j];
                let new = old + NEWEST * (dot(a, b) - old);
                self.covariance[i * self.size + j] = new;
                self.covariance[j * self.size + i] = new;
            }
        }
    }

    /// Into the basis, or `back` out of it.
    pub fn rotate(&self, table: &[Chunk], back: bool) -> Vec<Chunk> {
        let (width, mut rotated) = (table.len() / self.size, vec![Chunk::default(); table.len()]);
        for (i, to) in rotated.chunks_mut(width).enumerate() {
            for (j, from) in table.chunks(width).enumerate() {
                let (vector, along) = if back { (j, i) } else { (i, j) };
                add_times(to, self.vectors[vector * self.size + along], from);
            }
        }
        rotated
    }

    /// One sweep from the last vectors, so that each stays near where it was.
    pub fn refresh(&mut self) {
        let size = self.size;
        let times_transposed = |a: &[f32], b: &[f32]| -> Vec<f32> {
            a.chunks(size).flat_map(|a| b.chunks(size).map(move |b| dot(a, b))).collect()
        };
        let mut matrix =
            times_transposed(&times_transposed(&self.vectors, &self.covariance), &self.vectors);
        for (i, j) in (0..size).flat_map(|i| (0..i).map(move |j| (i, j))) {
            let [a, b, both] = [(i, i), (j, j), (i, j)].map(|(i, j)| matrix[i * size + j]);
            if both * both <= 1e-3 * a * b + 1e-30 {
                continue;
            }
            let cotangent = (a - b) / (2.0 * both);
            let tangent =
                cotangent.signum() / (cotangent.abs() + (cotangent * cotangent + 1.0).sqrt());
            let cosine = 1.0 / (tangent * tangent + 1.0).sqrt();
            let turn = |values: &mut [f32], i: usize, j: usize| {
                (values[i], values[j]) = (
                    cosine * (values[i] + tangent * values[j]),
                    cosine * (values[j] - tangent * values[i]),
                );
            };
            for k in 0..size {
                turn(&mut matrix, i * size + k, j * size + k);
                turn(&mut self.vectors, i * size + k, j * size + k);
            }
            (0..size).for_each(|k| turn(&mut matrix, k * size + i, k * size + j));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn three_rows_that_say_the_same_become_one_and_can_be_turned_back() {
        let gradient = [1.0, 2.0, -2.0].map(|size| [size; 8]);
        let mut basis = Basis::new(3);
        basis.note(&gradient);
        (0..3).for_each(|_| basis.refresh());
        let rotated = basis.rotate(&gradient, false);
        let mut sizes: Vec<_> = rotated.iter().map(|row| (row[0].abs() * 100.0).round()).collect();
        sizes.sort_by(f32::total_cmp);
        assert_eq!(sizes, [0.0, 0.0, 300.0]);
        for (back, row) in basis.rotate(&rotated, true).iter().zip(gradient) {
            assert!((back[0] - row[0]).abs() < 1e-5);
        }
    }
}
