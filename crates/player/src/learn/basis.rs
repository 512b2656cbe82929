//! The eigenvectors of the covariance of a table's gradient, over its rows.
//!
//! Inputs overlap: a unit's figures, men and hits say nearly the same. In this basis they do not.
//! Jacobi's method is written out here because it must give the same bits on every machine.

use super::matrix::Matrix;

/// The share of the covariance that the newest gradient makes up.
const NEWEST: f32 = 0.01;

pub struct Basis {
    covariance: Matrix,
    /// One in each row; and the same in each column.
    vectors: Matrix,
    transposed: Matrix,
}

impl Basis {
    pub fn new(size: usize) -> Self {
        let mut vectors = Matrix::zeros(size, size);
        vectors.each_row_mut().enumerate().for_each(|(row, own)| own[row] = 1.0);
        Self { covariance: Matrix::zeros(size, size), transposed: vectors.clone(), vectors }
    }

    pub fn note(&mut self, gradient: &Matrix) {
        let newest = gradient.times(&gradient.transposed());
        let each = self.covariance.chunks.as_flattened_mut().iter_mut();
        each.zip(newest.chunks.as_flattened()).for_each(|(old, new)| *old += NEWEST * (new - *old));
    }

    pub fn rotate(&self, table: &Matrix) -> Matrix {
        self.vectors.times(table)
    }

    pub fn rotate_back(&self, table: &Matrix) -> Matrix {
        self.transposed.times(table)
    }

    /// One sweep from the last vectors, so that each stays near where it was.
    pub fn refresh(&mut self) {
        let mut matrix = self.vectors.times(&self.covariance).times(&self.transposed);
        for (i, j) in (0..matrix.rows()).flat_map(|i| (0..i).map(move |j| (i, j))) {
            let [a, b, both] = [(i, i), (j, j), (i, j)].map(|(i, j)| matrix.row(i)[j]);
            if both * both <= 1e-3 * a * b + 1e-30 {
                continue;
            }
            let cotangent = (a - b) / (2.0 * both);
            let tangent =
                cotangent.signum() / (cotangent.abs() + (cotangent * cotangent + 1.0).sqrt());
            let cosine = 1.0 / (tangent * tangent + 1.0).sqrt();
            let turned = |a: f32, b: f32| (cosine * (a + tangent * b), cosine * (b - tangent * a));
            for [first, second] in [matrix.rows_mut([i, j]), self.vectors.rows_mut([i, j])] {
                first.iter_mut().zip(second).for_each(|(a, b)| (*a, *b) = turned(*a, *b));
            }
            matrix.each_row_mut().for_each(|row| (row[i], row[j]) = turned(row[i], row[j]));
        }
        self.transposed = self.vectors.transposed();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn three_rows_that_say_the_same_become_one_and_can_be_turned_back() {
        let gradient = Matrix::of_chunks(3, [1.0, 2.0, -2.0].map(|size| [size; 8]).into());
        let mut basis = Basis::new(3);
        basis.note(&gradient);
        (0..3).for_each(|_| basis.refresh());
        let rotated = basis.rotate(&gradient);
        let mut sizes: Vec<_> =
            rotated.chunks.iter().map(|row| (row[0].abs() * 100.0).round()).collect();
        sizes.sort_by(f32::total_cmp);
        assert_eq!(sizes, [0.0, 0.0, 300.0]);
        for (back, row) in basis.rotate_back(&rotated).chunks.iter().zip(gradient.chunks) {
            assert!((back[0] - row[0]).abs() < 1e-5);
        }
    }
}
