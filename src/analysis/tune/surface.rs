//! A Bayesian regression of one goal on the knobs, so that every trial says something of the
//! settings around it. It only steers the race: nothing that is reported comes from it.

use nalgebra::{DMatrix, DVector};

use super::scale::Belief;
use crate::lists::distinct;
use crate::study::{Setting, Space};

// How large each kind of term is expected to be, as a share of the spread of the results.

const SLOPE: f64 = 1.5;
const CURVE: f64 = 0.7;
const BUMP: f64 = 0.15;
const CHOICE: f64 = 0.7;
const TOGETHER: f64 = 0.5;
/// The least and the first guess at what the terms cannot explain, as the same share.
const LEAST_MISFIT: f64 = 0.05;
const FIRST_MISFIT: f64 = 0.2;

/// A knob with more values than this shares each bump among neighbours.
const BUMPS: usize = 12;
/// Terms for pairs of knobs grow as the square of their number.
const MOST_PAIRED: usize = 16;

/// The terms of a setting that are not zero, each with its column.
pub type Terms = Vec<(usize, f64)>;

fn columns(space: &Space) -> usize {
    let paired = space.knobs.len().min(MOST_PAIRED);
    1 + space.knobs.iter().map(|knob| 2 + knob.values().min(BUMPS)).sum::<usize>()
        + paired * (paired - 1) / 2
}

/// Each knob has a slope, a curve and a bump at each value, and each pair has a product. All are 0
/// at the designer's own setting.
pub fn terms(space: &Space, setting: &Setting) -> Terms {
    let (mut terms, mut column) = (vec![(0, 1.0)], 1);
    for (knob, &axis_value) in space.knobs.iter().zip(&setting.0) {
        let (offset, bumps) = (knob.offset(axis_value), knob.values().min(BUMPS));
        let bump = column + 2 + axis_value * bumps / knob.values();
        match knob.ends.is_some() {
            _ if axis_value == knob.own => {}
            true => terms.extend([
                (column, SLOPE * offset),
                (column + 1, CURVE * offset * offset),
                (bump, BUMP),
            ]),
            false => terms.extend([(column, CHOICE), (bump, CHOICE)]),
        }
        column += 2 + bumps;
    }
    let turned = space.turned(setting).take_while(|&(position, ..)| position < MOST_PAIRED);
    for (count, (later, knob, axis_value)) in turned.clone().enumerate() {
        for (earlier, other, other_value) in turned.clone().take(count) {
            let product = TOGETHER * knob.offset(axis_value) * other.offset(other_value);
            terms.push((column + later * (later - 1) / 2 + earlier, product));
        }
    }
    terms
}

#[derive(Debug)]
pub struct Surface {
    weights: DVector<f64>,
    covariance: DMatrix<f64>,
    /// The variance of a setting's true value about the surface.
    misfit: f64,
}

/// What a setting showed, in so many battles.
pub struct Observation<'a> {
    pub terms: &'a Terms,
    pub seen: Belief,
    pub battles: u64,
}

impl Surface {
    pub fn fit(space: &Space, observations: &[Observation<'_>]) -> Self {
        let mean = |of: &dyn Fn(Belief) -> f64| {
            observations.iter().map(|own| of(own.seen)).sum::<f64>()
                / observations.len().max(1) as f64
        };
        let middle = mean(&|seen| seen.mean);
        // The floor is for a measure that no trial has yet moved.
        let spread = mean(&|seen| (seen.mean - middle).powi(2) + seen.variance).max(1e-4);

        // Settings that have played about as many battles have had the same dice, and so the same
        // luck. With no term for it, forty of them on twenty unlucky battles would pass for a trend.
        let (lengths, first_luck) =
            (distinct(observations.iter().map(|own| own.battles.ilog2())), columns(space));
        let with_luck = |&Observation { terms, seen, battles }: &Observation<'_>| {
            let length = lengths.iter().take_while(|&&length| length != battles.ilog2()).count();
            let luck = (first_luck + length, (seen.variance / spread).sqrt());
            ([&terms[..], &[luck]].concat(), seen)
        };
        let (results, columns): (Vec<_>, _) =
            (observations.iter().map(with_luck).collect(), first_luck + lengths.len());
        let first = Self::with_misfit(columns, &results, spread, FIRST_MISFIT.powi(2) * spread);
        let misfit = first.misfit_left_out(&results).max(LEAST_MISFIT.powi(2) * spread);
        Self::with_misfit(columns, &results, spread, misfit)
    }

    fn with_misfit(columns: usize, results: &[(Terms, Belief)], spread: f64, misfit: f64) -> Self {
        let mut precision = DMatrix::from_diagonal_element(columns, columns, 1.0 / spread);
        let mut pull = DVector::zeros(columns);
        // A mean may lie far from 0, so next to nothing is assumed of the level.
        precision[(0, 0)] = 1e-4;
        for (terms, seen) in results {
            let weight = 1.0 / (seen.variance + misfit);
            for &(row, term) in terms {
                pull[row] += weight * term * seen.mean;
                terms
                    .iter()
                    .for_each(|&(column, other)| precision[(row, column)] += weight * term * other);
            }
        }
        let covariance =
            precision.cholesky().expect("a ridge makes it positive definite").inverse();
        Self { weights: &covariance * pull, covariance, misfit }
    }

    /// The misfit that would explain how badly each result is foretold by the others.
    fn misfit_left_out(&self, results: &[(Terms, Belief)]) -> f64 {
        let (mut excess, mut weights) = (0.0, f64::MIN_POSITIVE);
        for (terms, seen) in results {
            let (fitted, noise) = (self.at(terms), seen.variance + self.misfit);
            let independence = (1.0 - (fitted.variance - self.misfit) / noise).max(1e-3);
            let (error, expected) =
                ((seen.mean - fitted.mean) / independence, noise / independence);
            excess += (error * error - expected) / (expected * expected);
            weights += 1.0 / (expected * expected);
        }
        self.misfit + excess / weights
    }

    pub fn at(&self, terms: &Terms) -> Belief {
        let along = |row| {
            terms.iter().map(|&(column, term)| term * self.covariance[(column, row)]).sum::<f64>()
        };
        Belief {
            mean: terms.iter().map(|&(row, term)| term * self.weights[row]).sum(),
            variance: terms.iter().map(|&(row, term)| term * along(row)).sum::<f64>().max(0.0)
                + self.misfit,
        }
    }
}
