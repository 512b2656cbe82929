//! Numbers that are exact, as on paper: 1.1 x 10 is 11.

use std::cmp::Ordering;
use std::fmt;

/// `digits` with the point so many `places` from the right, and no zero at the end of a fraction.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Number {
    digits: i64,
    places: u32,
}

impl Number {
    /// A product of two numbers of six places has twelve.
    pub const MOST_PLACES: u32 = 12;

    pub const fn whole(digits: i64) -> Self {
        Self { digits, places: 0 }
    }

    /// Nothing if it has too many digits or places to hold.
    pub fn new(digits: impl Into<i128>, mut places: u32) -> Option<Self> {
        let mut digits = digits.into();
        while places > 0 && digits % 10 == 0 {
            (digits, places) = (digits / 10, places - 1);
        }
        (places <= Self::MOST_PLACES).then_some(Self { digits: digits.try_into().ok()?, places })
    }

    /// From digits, with perhaps a point, and `_` between thousands.
    pub fn parse(text: &str) -> Option<Self> {
        let places = text.split_once('.').map_or(0, |(_, fraction)| fraction.len());
        Self::new(text.replace(['.', '_'], "").parse::<i64>().ok()?, places.try_into().ok()?)
    }

    pub fn digits(self) -> i64 {
        self.digits
    }

    pub fn places(self) -> u32 {
        self.places
    }

    pub fn to_f64(self) -> f64 {
        self.digits as f64 / 10_i64.pow(self.places) as f64
    }

    /// The digits of both, with the point in the same place, and that place.
    fn aligned(self, other: Self) -> (i128, i128, u32) {
        let places = self.places.max(other.places);
        let digits = |own: Self| i128::from(own.digits) * 10_i128.pow(places - own.places);
        (digits(self), digits(other), places)
    }

    pub fn plus(self, other: Self) -> Option<Self> {
        let (a, b, places) = self.aligned(other);
        Self::new(a + b, places)
    }

    pub fn minus(self, other: Self) -> Option<Self> {
        let (a, b, places) = self.aligned(other);
        Self::new(a - b, places)
    }

    pub fn times(self, other: Self) -> Option<Self> {
        Self::new(i128::from(self.digits) * i128::from(other.digits), self.places + other.places)
    }

    /// Rounded to a whole number. Dividing by 0 gives 0.
    pub fn divided(self, by: Self, rounds_up: bool) -> Option<Self> {
        let (a, b, _) = self.aligned(by);
        let (a, b) = if b < 0 { (-a, -b) } else { (a, b) };
        Self::new((a + if rounds_up { b - 1 } else { 0 }).checked_div_euclid(b).unwrap_or(0), 0)
    }
}

impl Ord for Number {
    fn cmp(&self, other: &Self) -> Ordering {
        let (a, b, _) = self.aligned(*other);
        a.cmp(&b)
    }
}

impl PartialOrd for Number {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (size, one) = (self.digits.unsigned_abs(), 10_u64.pow(self.places));
        write!(f, "{}{}", if self.digits < 0 { "-" } else { "" }, size / one)?;
        match self.places as usize {
            0 => Ok(()),
            places => write!(f, ".{:0places$}", size % one),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn number(text: &str) -> Number {
        Number::parse(text).unwrap()
    }

    #[test]
    fn decimals_are_exact_and_print_as_they_were_written() {
        assert_eq!(number("1.1").times(number("10")), Some(Number::whole(11)));
        assert_eq!(number("0.1").plus(number("0.20")).unwrap().to_string(), "0.3");
        assert_eq!(number("0.5").minus(number("0.55")).unwrap().to_string(), "-0.05");
        assert!(number("2.5") < number("10"));
    }

    #[test]
    fn a_division_rounds_the_way_that_it_says_whatever_the_signs() {
        let divided = |a, b, up| Number::whole(a).divided(Number::whole(b), up).unwrap().digits();
        assert_eq!([divided(7, 2, false), divided(7, 2, true), divided(6, 2, true)], [3, 4, 3]);
        assert_eq!([divided(-7, 2, false), divided(-7, 2, true)], [-4, -3]);
        assert_eq!([divided(7, -2, false), divided(7, -2, true), divided(7, 0, true)], [-4, -3, 0]);
    }

    #[test]
    fn a_number_too_large_to_hold_is_refused() {
        assert_eq!(Number::whole(i64::MAX).plus(Number::whole(1)), None);
        assert_eq!(Number::parse("99999999999999999999"), None);
    }
}
