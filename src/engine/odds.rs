//! Exact chances of a system's mechanics.

use std::collections::BTreeMap;

use crate::input::{Cursor, Problem};

/// Each outcome and its chance.
pub type Odds = Vec<(String, f64)>;

/// From the rules, and the keys of the question.
type WorkOut = dyn Fn(&Cursor<'_>, &Cursor<'_>) -> Result<Odds, Problem> + Sync;

/// Something that `sandtable odds` can work out.
pub struct Mechanic {
    pub name: &'static str,
    pub keys: &'static [&'static str],
    pub example: &'static str,
    /// What the outcomes are, as a column heading.
    pub outcome: &'static str,
    pub odds: &'static WorkOut,
}

/// Adds up the faces, of so many `in_all`, that give each number. It leaves out those that none
/// gives.
pub fn by_faces(results: impl Iterator<Item = (i64, i32)>, in_all: i32) -> Odds {
    let mut totals = BTreeMap::<i64, i32>::new();
    results
        .filter(|(_, faces)| *faces > 0)
        .for_each(|(result, faces)| *totals.entry(result).or_default() += faces);
    let chance = |faces| f64::from(faces) / f64::from(in_all);
    totals.into_iter().map(|(result, faces)| (result.to_string(), chance(faces))).collect()
}

/// The chance of each number of successes, from none, in so many `tries` of a chance `each`.
pub fn binomial(tries: i32, each: f64) -> Vec<f64> {
    let one_more = |chances: Vec<f64>, _| {
        let (failing, succeeding) = (chances.iter().chain(&[0.0]), [0.0].iter().chain(&chances));
        failing.zip(succeeding).map(|(same, fewer)| same * (1.0 - each) + fewer * each).collect()
    };
    (0..tries).fold(vec![1.0], one_more)
}

/// Two outcomes, of which the first has `chance`.
pub fn either([first, second]: [&str; 2], chance: f64) -> Odds {
    // A sum of chances can come to a hair over 1.
    let chance = chance.clamp(0.0, 1.0);
    vec![(first.to_owned(), chance), (second.to_owned(), 1.0 - chance)]
}
