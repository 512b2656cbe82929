//! Reads the ground's own values: a length, which is written in inches, and an edge.

use std::ops::RangeInclusive;

use sandtable_ground::{Edge, Length};

use super::{Cursor, Decimal, Move, Node, Problem, Setting, to_each, up_and_down};

impl Setting for Length {
    type Limits = RangeInclusive<f64>;
    fn read(cursor: &Cursor<'_>, inches: Self::Limits) -> Result<Self, Problem> {
        Ok(Self(cursor.decimal(inches, 2)?.times_rounded_up(Self::INCH.0.into()) as i32))
    }
    fn allowed(inches: Self::Limits) -> String {
        format!("{} to {} inches", inches.start(), inches.end())
    }
    fn schema(inches: Self::Limits) -> serde_json::Value {
        Decimal::schema(inches)
    }
    fn moves(inches: &Node) -> Vec<Move> {
        to_each(up_and_down(inches, 1))
    }
}

impl Cursor<'_> {
    pub fn edge(&self) -> Result<Edge, Problem> {
        self.one_of("choice", Edge::NAMES).map(|position| Edge::ALL[position])
    }
}
