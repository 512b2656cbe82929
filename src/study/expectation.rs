//! `[[expect]]`: a measure of the baseline, and the bounds that it should lie within.

use std::fmt;

use crate::batch::{Form, Measure};
use crate::game::Outline;
use crate::input::{Cursor, Node, Problem};

const LARGEST_BOUND: f64 = 1e12;

#[derive(Clone, Debug)]
pub struct Expectation {
    pub name: String,
    pub measure: Measure,
    /// Infinite where there is no bound.
    pub least: f64,
    pub most: f64,
    pub(super) written: Node,
}

impl Expectation {
    pub fn read(cursor: &Cursor<'_>, outline: &Outline) -> Result<Self, Problem> {
        cursor.only(&["measure", "between", "at_least", "at_most", "target", "within"])?;
        let written = cursor.require("measure")?;
        let measure = Measure::find(written.text()?, outline)
            .map_err(|problem| problem.at(&written.node.origin))?;
        let bound = |bound: &Cursor<'_>| {
            let as_fraction = |problem: Problem| {
                problem.help("write a rate as a fraction from 0 to 1: 45% is 0.45")
            };
            match measure.form() {
                Form::Rate => bound.number(0.0..=1.0).map_err(as_fraction),
                Form::Gap => bound.number(-1.0..=1.0).map_err(as_fraction),
                Form::Mean => bound.number(0.0..=LARGEST_BOUND),
            }
        };
        let [at_least, at_most, target] =
            ["at_least", "at_most", "target"].map(|key| cursor.optional(key, bound));
        let (least, most) = match (
            cursor.get("between"),
            at_least?,
            at_most?,
            target?,
            cursor.get("within"),
        ) {
            (Some(between), None, None, None, None) => {
                let ends = between.list_of(2..=2, "numbers")?;
                (bound(&ends[0])?, bound(&ends[1])?)
            }
            (None, None, None, Some(target), Some(within)) => {
                let within = bound(&within).and(within.number(0.0..=LARGEST_BOUND))?;
                (target - within, target + within)
            }
            (None, least, most, None, None) if least.or(most).is_some() => {
                (least.unwrap_or(f64::NEG_INFINITY), most.unwrap_or(f64::INFINITY))
            }
            _ => {
                return Err(cursor
                    .problem("must say in just one way what it expects")
                    .help("give `between = [low, high]`; or `at_least`, `at_most` or both; or `target` and `within`"));
            }
        };
        if least > most {
            return Err(cursor
                .get("between")
                .unwrap_or_else(|| cursor.clone())
                .problem(format!("can never be met, as {least} is above {most}"))
                .help("give the lower bound first"));
        }
        Ok(Self {
            name: written.text()?.to_owned(),
            measure,
            least,
            most,
            written: cursor.node.clone(),
        })
    }
}

impl Expectation {
    /// Its bounds, kept to the values that its measure can take.
    pub fn possible_bounds(&self) -> (f64, f64) {
        let (floor, ceiling) = self.measure.form().limits();
        (self.least.max(floor), self.most.min(ceiling))
    }
}

impl fmt::Display for Expectation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // A target and a tolerance leave rounding dust in the last places.
        let [least, most] = [self.least, self.most].map(|bound| (bound * 1e9).round() / 1e9);
        match (least.is_finite(), most.is_finite()) {
            (true, true) => write!(f, "{} between {least} and {most}", self.name),
            (true, false) => write!(f, "{} at least {least}", self.name),
            _ => write!(f, "{} at most {most}", self.name),
        }
    }
}
