//! Keeps of a table's steps only what stands out from their noise.
//!
//! Adam's steps are of one size whether or not there is anything to learn. So under rules that a player
//! knows, they take its weights on a random walk, which opens holes in its play. Here each weight is its
//! first value plus the sum of its steps, shrunk by the non-negative garrote (Breiman, 1995).

use super::matrix::Matrix;
use crate::model::Chunk;

pub struct Shrinkage {
    /// A sum is dropped if it is within so many standard errors of 0.
    threshold: f32,
    /// Of each weight's sum, in the table's basis.
    variances: Vec<Chunk>,
    /// The table's weights before any step.
    pub start: Vec<Chunk>,
}

impl Shrinkage {
    pub fn new(threshold: f32, start: Vec<Chunk>) -> Self {
        Self { threshold, variances: vec![Chunk::default(); start.len()], start }
    }

    /// Adds the `steps` to the `sums`, and returns what is kept of those.
    pub fn add(&mut self, sums: &mut Matrix, mut steps: Matrix) -> Matrix {
        let totals =
            sums.chunks.as_flattened_mut().iter_mut().zip(self.variances.as_flattened_mut());
        for (step, (sum, variance)) in steps.chunks.as_flattened_mut().iter_mut().zip(totals) {
            *sum += *step;
            *variance += *step * *step;
            let (noise, square) = (self.threshold * self.threshold * *variance, *sum * *sum);
            *step = if square > noise { *sum * (1.0 - noise / square) } else { 0.0 };
        }
        steps
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn steps_that_agree_are_kept_and_steps_that_nearly_cancel_are_dropped() {
        let mut shrinkage = Shrinkage::new(2.0, vec![Chunk::default()]);
        let mut sums = Matrix::zeros(1, 8);
        let kept = (0..16).map(|step| {
            let mixed = if step < 11 { 1.0 } else { -1.0 };
            let steps = Matrix::of_chunks(1, vec![[1.0, -0.5, mixed, 0.0, 0.0, 0.0, 0.0, 0.0]]);
            shrinkage.add(&mut sums, steps)
        });
        let last = kept.reduce(|_, later| later).unwrap();
        // The standard error of 16 steps of 1 is 4. A sum of 16 loses 8 * 8 / 16, and one of 6 all.
        assert_eq!(last.row(0)[..4], [12.0, -6.0, 0.0, 0.0]);
    }
}
