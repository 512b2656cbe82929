//! Decimals that are exact, as on paper: 1.1 x 10 is 11, not a hair over.

use std::fmt;

use super::{Node, Value};

/// A number with up to six decimal places, held as a count of millionths.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Decimal(i64);

impl Decimal {
    pub const PLACES: u32 = 6;
    /// Below this size every count of millionths is a distinct `f64`.
    pub const LARGEST: i64 = 1_000_000_000;
    const ONE: i64 = 10_i64.pow(Self::PLACES);

    /// The decimal that was written as `number`, if it has no more than `places` decimal places.
    pub fn from_f64(number: f64, places: u32) -> Option<Self> {
        let scale = 10_i64.pow(places);
        let scaled = (number * scale as f64).round();
        let exact = number.abs() <= Self::LARGEST as f64 && scaled / scale as f64 == number;
        exact.then(|| Self(scaled as i64 * (Self::ONE / scale)))
    }

    pub fn millionths(self) -> i64 {
        self.0
    }

    pub fn to_f64(self) -> f64 {
        self.0 as f64 / Self::ONE as f64
    }

    pub fn times_rounded_up(self, count: i64) -> i64 {
        (self.0 * count + Self::ONE - 1).div_euclid(Self::ONE)
    }

    /// `self`, `self + step` and so on, as far as `last`. The step is positive.
    pub fn steps(self, last: Self, step: Self) -> impl ExactSizeIterator<Item = Self> {
        let count = ((last.0 - self.0).div_euclid(step.0) + 1).max(0) as usize;
        (0..count).map(move |index| Self(self.0 + index as i64 * step.0))
    }
}

impl From<Decimal> for Node {
    fn from(decimal: Decimal) -> Self {
        match decimal.0 % Decimal::ONE {
            0 => Value::Whole(decimal.0 / Decimal::ONE).into(),
            _ => Value::Number(decimal.to_f64()).into(),
        }
    }
}

impl fmt::Display for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_f64().fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn decimal(number: f64) -> Decimal {
        Decimal::from_f64(number, Decimal::PLACES).unwrap()
    }

    #[test]
    fn rounding_up_is_exact() {
        assert_eq!(decimal(1.1).times_rounded_up(10), 11);
        assert_eq!(decimal(1.1).times_rounded_up(50), 55);
        assert_eq!(decimal(0.5).times_rounded_up(3), 2);
        assert_eq!(decimal(0.5).times_rounded_up(0), 0);
    }

    #[test]
    fn steps_land_on_the_last_value() {
        let steps: Vec<_> =
            decimal(0.1).steps(decimal(0.3), decimal(0.1)).map(|d| d.to_string()).collect();
        assert_eq!(steps, ["0.1", "0.2", "0.3"]);
        assert_eq!(decimal(2.0).steps(decimal(1.5), decimal(1.0)).len(), 0);
    }

    #[test]
    fn refuses_what_it_cannot_hold() {
        for number in [0.125, f64::NAN, f64::INFINITY, 1e300] {
            assert_eq!(Decimal::from_f64(number, 2), None);
        }
    }
}
