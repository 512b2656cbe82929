//! Adam (Kingma and Ba, 2015) in each table's own basis, which is one-sided SOAP (Vyas and others,
//! 2024); and a running average of the weights that it goes through.

use super::Gradient;
use super::basis::Basis;
use super::matrix::Matrix;
use crate::Model;
use crate::critic::is_the_critics;
use crate::model::Chunk;

const MOMENTUM: f32 = 0.8;
const MEMORY: f32 = 0.99;
/// Steps in which a table's basis is refreshed more often.
const SETTLING: u32 = 40;
const STEPS_A_REFRESH: u32 = 20;
/// Draws towards 0 a weight that nothing holds up, and that would mislead on another map.
const DECAY: f32 = 0.02;
/// The average is mostly of about this share of the latest steps.
const WINDOW: f32 = 0.1;

#[derive(Clone, Copy, Debug)]
pub struct Rates {
    /// Steps in which a table's rate rises from nothing, while its basis and its squares settle.
    pub warm_up: u32,
    /// The critic's rate, as a share of the policy's.
    pub critic: f32,
}

/// What is kept of one of the model's tables.
struct Table {
    /// Where its chunks are in the model.
    chunks: Vec<usize>,
    rate: f32,
    basis: Basis,
    /// Of the gradient, in the basis.
    means: Matrix,
    squares: Vec<Chunk>,
    steps: u32,
    /// What is left of the zeros that the squares started from.
    unseen: f32,
}

pub struct Optimizer {
    tables: Vec<Table>,
    warm_up: u32,
    steps: u32,
    average: Model,
}

fn tables(model: &Model, critic: f32) -> Vec<Table> {
    let table = |(name, rows): (&String, &crate::model::Rows)| {
        let chunks: Vec<_> = rows.values().flat_map(|&(start, len)| start..start + len).collect();
        let squares = vec![Chunk::default(); chunks.len()];
        let means = Matrix::of_chunks(rows.len(), squares.clone());
        let rate = if is_the_critics(name) { critic } else { 1.0 };
        Table { chunks, rate, basis: Basis::new(rows.len()), means, squares, steps: 0, unseen: 1.0 }
    };
    model.rows.iter().map(table).collect()
}

impl Table {
    fn step(&mut self, weights: &mut [Chunk], gradient: &[Chunk], (rate, warm_up): (f32, u32)) {
        let gradient: Vec<_> = self.chunks.iter().map(|&chunk| gradient[chunk]).collect();
        // These battles never came to its choice.
        if gradient.as_flattened().iter().all(|&slope| slope == 0.0) {
            return;
        }
        let gradient = Matrix::of_chunks(self.means.rows(), gradient);
        self.steps += 1;
        self.basis.note(&gradient);
        if self.steps % if self.steps < SETTLING { 4 } else { STEPS_A_REFRESH } == 1 {
            let means = self.basis.rotate_back(&self.means);
            self.basis.refresh();
            self.means = self.basis.rotate(&means);
        }
        self.unseen = if self.unseen < 1e-9 { 0.0 } else { self.unseen * MEMORY };
        let mut steps = self.basis.rotate(&gradient);
        let moments =
            self.means.chunks.as_flattened_mut().iter_mut().zip(self.squares.as_flattened_mut());
        for (step, (mean, square)) in steps.chunks.as_flattened_mut().iter_mut().zip(moments) {
            *mean += (1.0 - MOMENTUM) * (*step - *mean);
            *square += (1.0 - MEMORY) * (*step * *step - *square);
            *step = *mean / ((*square / (1.0 - self.unseen)).sqrt() + 1e-2);
        }
        let rate = rate * self.rate * self.steps.min(warm_up) as f32 / warm_up as f32;
        for (&chunk, step) in self.chunks.iter().zip(self.basis.rotate_back(&steps).chunks) {
            for (weight, step) in weights[chunk].iter_mut().zip(step) {
                *weight += rate * (step - DECAY * *weight);
            }
        }
    }
}

impl Optimizer {
    pub fn new(model: &Model, Rates { warm_up, critic }: Rates) -> Self {
        Self { tables: tables(model, critic), warm_up, steps: 0, average: model.clone() }
    }

    pub fn step(&mut self, model: &mut Model, Gradient(gradient): &Gradient, rate: f32) {
        for table in &mut self.tables {
            table.step(&mut model.weights, gradient, (rate, self.warm_up));
        }
        self.steps += 1;
        let newest = (2.0 / (WINDOW * self.steps as f32 + 1.0)).min(1.0);
        let averages = self.average.weights.as_flattened_mut();
        for (average, weight) in averages.iter_mut().zip(model.weights.as_flattened()) {
            *average += newest * (weight - *average);
        }
    }

    /// It plays better than the last weights do, which carry the noise of the last few steps.
    pub fn average(&self) -> &Model {
        &self.average
    }
}
