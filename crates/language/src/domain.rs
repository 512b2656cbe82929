//! The values that a parameter, a cell or a key can have.

use std::ops::RangeInclusive;

use crate::error::Result;
use crate::{Number, Span, Value};

/// The longest distance, in inches.
const MOST_INCHES: i64 = 2000;
/// The furthest that a range may reach, and how far one does that is not written.
pub(crate) const FURTHEST: i32 = 1_000_000_000;
const USUAL_REACH: i32 = 1000;

/// Those of a kind, and some words.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Domain {
    pub kind: Option<Kind>,
    pub words: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Kind {
    Whole(RangeInclusive<i32>),
    Decimal(RangeInclusive<i32>),
    Inches,
    Switch,
    Cards,
    /// The columns after `up_to`.
    Bands(Vec<Column>),
}

/// One that holds words keeps each as its position among its domain's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Column {
    pub name: String,
    pub domain: Domain,
    /// The value of a cell that is left out, if one may be.
    pub otherwise: Option<Number>,
    /// In a two-way table, the highest number that picks it.
    pub up_to: Option<Number>,
}

impl Domain {
    /// For `values` that were written with no brackets.
    pub(crate) fn around<'v>(values: impl IntoIterator<Item = &'v Value>) -> Self {
        let (mut domain, mut numbers) = (Self::default(), Vec::new());
        for value in values {
            match value {
                Value::Number(number) => numbers.push(*number),
                Value::Word(word) if !domain.allows(value) => domain.words.push(word.to_string()),
                Value::Switch(_) => domain.kind = Some(Kind::Switch),
                Value::Cards(_) => domain.kind = Some(Kind::Cards),
                _ => {}
            }
        }
        if let Some(largest) = numbers.iter().map(|own| own.to_f64().abs() as i32).max() {
            let most = largest.saturating_mul(10).clamp(USUAL_REACH, FURTHEST);
            let range = if numbers.iter().any(|own| own.digits() < 0) { -most } else { 0 }..=most;
            let is_whole = numbers.iter().all(|own| own.places() == 0);
            domain.kind = Some(if is_whole { Kind::Whole(range) } else { Kind::Decimal(range) });
        }
        domain
    }

    pub fn allows(&self, value: &Value) -> bool {
        let is_within = |number: &Number, least: i64, most: i64, places| {
            (Number::whole(least)..=Number::whole(most)).contains(number)
                && number.places() <= places
        };
        match (value, &self.kind) {
            (Value::Word(word), _) => self.words.iter().any(|known| **known == **word),
            (Value::Number(number), Some(kind @ (Kind::Whole(range) | Kind::Decimal(range)))) => {
                let places = if matches!(kind, Kind::Whole(_)) { 0 } else { 6 };
                is_within(number, (*range.start()).into(), (*range.end()).into(), places)
            }
            (Value::Number(inches), Some(Kind::Inches)) => is_within(inches, 0, MOST_INCHES, 2),
            (Value::Switch(_), Some(Kind::Switch)) | (Value::Cards(_), Some(Kind::Cards)) => true,
            _ => false,
        }
    }

    pub(crate) fn check(&self, value: &Value, span: Span) -> Result<()> {
        if self.allows(value) {
            return Ok(());
        }
        Err(span.error(
            "this is not one of the values that its brackets allow",
            "change the value, or what the brackets say, like `= 5 (0 to 10)`",
        ))
    }
}

impl Column {
    /// A cell as it is written.
    pub fn value(&self, cell: Number) -> Value {
        let word = usize::try_from(cell.digits()).ok().and_then(|own| self.domain.words.get(own));
        word.map_or(Value::Number(cell), |word| Value::Word(word.as_str().into()))
    }

    /// The other way about, for a value that its domain allows.
    pub fn cell(&self, value: &Value) -> Number {
        let word = |word: &String| matches!(value, Value::Word(own) if **own == **word);
        let position = self.domain.words.iter().position(word);
        position.map(|own| Number::whole(own as i64)).or(value.number()).unwrap_or_default()
    }
}
