//! Exact chances of each mechanic.

use std::collections::BTreeMap;

use super::rules::{Activation, Rules};
use crate::dice::D6;
use crate::engine::{Mechanic, Odds, binomial, either};
use crate::grid::MOST_SQUARES;
use crate::input::{Cursor, Group, Problem};

pub const MECHANICS: &[Mechanic] = &[
    Mechanic { name: "flak", keys: &["dice"], example: "dice=9", outcome: "squadron", odds: &flak },
    Mechanic {
        name: "air",
        keys: &["distance"],
        example: "distance=7",
        outcome: "squadrons",
        odds: &air,
    },
    Mechanic {
        name: "dice",
        keys: &["ships", "class"],
        example: "ships=7",
        outcome: "move dice",
        odds: &dice,
    },
];

/// That a d6 shows `least` or more.
pub fn at_least(least: i32) -> f64 {
    f64::from(D6 + 1 - least) / f64::from(D6)
}

fn by_count(chances: impl Iterator<Item = (i32, f64)>) -> Odds {
    let mut totals = BTreeMap::new();
    chances.for_each(|(count, chance)| *totals.entry(count).or_insert(0.0) += chance);
    totals.into_iter().map(|(count, chance)| (count.to_string(), chance)).collect()
}

/// For one squadron that takes all the hits.
fn flak(rules: &Cursor<'_>, arguments: &Cursor<'_>) -> Result<Odds, Problem> {
    let hits = binomial(
        arguments.require("dice")?.whole(0..=1000)?,
        at_least(Rules::read(rules)?.flak.hits_on),
    );
    let diverted = hits
        .into_iter()
        .zip(0..)
        .map(|(chance, hits)| chance * f64::from(hits.min(D6)) / f64::from(D6));
    Ok(either(["diverted", "through"], diverted.sum()))
}

/// The squadrons that can reach a target.
fn air(rules: &Cursor<'_>, arguments: &Cursor<'_>) -> Result<Odds, Problem> {
    let air = Rules::read(rules)?.air;
    let price = air.price(arguments.require("distance")?.whole(0..=MOST_SQUARES)?);
    Ok(by_count(
        (0..)
            .map(|flying| price.map_or(0, |price| flying / price))
            .zip(binomial(air.dice, at_least(air.flies_on))),
    ))
}

/// Of a fleet's dice, how many could move a ship of a class.
fn dice(rules: &Cursor<'_>, arguments: &Cursor<'_>) -> Result<Odds, Problem> {
    let rules = Rules::read(rules)?;
    let faces = match (rules.activation, arguments.get("class")) {
        (Activation::Piles, None) => rules.dice.move_up_to,
        _ => *rules.to_move(&rules.classes.find(&arguments.require("class")?)?.1).end(),
    };
    let count =
        rules.dice.each_ship * arguments.require("ships")?.whole(1..=200)? + rules.dice.extra;
    Ok(by_count((0..).zip(binomial(count, f64::from(faces) / f64::from(D6)))))
}
