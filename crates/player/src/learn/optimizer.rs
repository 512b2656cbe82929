//! Adam (Kingma and Ba, 2015) in each table's own basis, which is one-sided SOAP (Vyas and others,
//! 2024); and a running average of the weights that it goes through.

use super::Gradient;
use super::basis::Basis;
use super::matrix::Matrix;
use super::shrinkage::Shrinkage;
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
    /// If there is one, the policy keeps only changes of more than so many standard errors.
    pub threshold: Option<f32>,
}

/// What is kept of one of the model's tables.
struct Table {
    /// Where its chunks are in the model.
    chunks: Vec<usize>,
    rate: f32,
    basis: Basis,
    /// In the basis: the running mean of the gradient or, with shrinkage, the sum of the steps.
    history: Matrix,
    /// Of the gradient, in the basis.
    squares: Vec<Chunk>,
    shrinkage: Option<Shrinkage>,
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

fn tables(model: &Model, rates: Rates) -> Vec<Table> {
    let table = |(name, rows): (&String, &crate::model::Rows)| {
        let chunks: Vec<_> = rows.values().flat_map(|&(start, len)| start..start + len).collect();
        let squares = vec![Chunk::default(); chunks.len()];
        let (rate, threshold) =
            if is_the_critics(name) { (rates.critic, None) } else { (1.0, rates.threshold) };
        let start = || chunks.iter().map(|&chunk| model.weights[chunk]).collect();
        Table {
            shrinkage: threshold.map(|threshold| Shrinkage::new(threshold, start())),
            history: Matrix::of_chunks(rows.len(), squares.clone()),
            basis: Basis::new(rows.len()),
            chunks,
            rate,
            squares,
            steps: 0,
            unseen: 1.0,
        }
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
        let mut steps = self.rotate(&Matrix::of_chunks(self.history.rows(), gradient));
        let rate = rate * self.rate * self.steps.min(warm_up) as f32 / warm_up as f32;
        self.unseen = if self.unseen < 1e-9 { 0.0 } else { self.unseen * MEMORY };
        let size = |square: &mut f32, slope: f32| {
            *square += (1.0 - MEMORY) * (slope * slope - *square);
            (*square / (1.0 - self.unseen)).sqrt() + 1e-2
        };
        let each = steps.chunks.as_flattened_mut().iter_mut().zip(self.squares.as_flattened_mut());
        if let Some(shrinkage) = &mut self.shrinkage {
            each.for_each(|(step, square)| *step *= rate / size(square, *step));
            let changes = self.basis.rotate_back(&shrinkage.add(&mut self.history, steps)).chunks;
            for ((&chunk, start), change) in self.chunks.iter().zip(&shrinkage.start).zip(changes) {
                weights[chunk] = std::array::from_fn(|unit| start[unit] + change[unit]);
            }
            return;
        }
        for ((step, square), mean) in each.zip(self.history.chunks.as_flattened_mut()) {
            *mean += (1.0 - MOMENTUM) * (*step - *mean);
            *step = *mean / size(square, *step);
        }
        for (&chunk, step) in self.chunks.iter().zip(self.basis.rotate_back(&steps).chunks) {
            for (weight, step) in weights[chunk].iter_mut().zip(step) {
                *weight += rate * (step - DECAY * *weight);
            }
        }
    }

    /// Counts a step, brings the basis up to date, and turns the `gradient` into it.
    fn rotate(&mut self, gradient: &Matrix) -> Matrix {
        self.steps += 1;
        self.basis.note(gradient);
        if self.steps % if self.steps < SETTLING { 4 } else { STEPS_A_REFRESH } == 1 {
            let history = self.basis.rotate_back(&self.history);
            self.basis.refresh();
            self.history = self.basis.rotate(&history);
        }
        self.basis.rotate(gradient)
    }
}

impl Optimizer {
    pub fn new(model: &Model, rates: Rates) -> Self {
        Self {
            tables: tables(model, rates),
            warm_up: rates.warm_up,
            steps: 0,
            average: model.clone(),
        }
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
