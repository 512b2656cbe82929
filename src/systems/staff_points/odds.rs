//! Exact chances of each mechanic, by counting faces and hands through the rules' own arithmetic.

use std::collections::BTreeMap;

use super::melee::Fighter;
use super::melee_odds::MeleeOdds;
use super::rules::{MOST_FIGURES, MOST_LEVEL, Morale, Rules};
use crate::dice::D100;
use crate::engine::{Mechanic, Odds, by_faces};
use crate::input::{Cursor, Problem};

const MOST_PIPS: i32 = 100_000;
const MOST_UNITS: i64 = 1000;

pub const MECHANICS: &[Mechanic] = &[
    Mechanic {
        name: "fire",
        keys: &["men", "rapid", "cover"],
        example: "men=10 rapid=true",
        outcome: "hits",
        odds: &fire,
    },
    Mechanic {
        name: "cards",
        keys: &["pips"],
        example: "pips=2",
        outcome: "level lost",
        odds: &cards,
    },
    Mechanic {
        name: "supply",
        keys: &["units"],
        example: "units=4",
        outcome: "points",
        odds: &supply,
    },
    Mechanic {
        name: "morale",
        keys: &["level", "pips"],
        example: "level=70 pips=2",
        outcome: "test",
        odds: &morale,
    },
    Mechanic {
        name: "melee",
        keys: &["attacker_men", "attacker_level", "defender_men", "defender_level", "advantage"],
        example: "attacker_men=10 attacker_level=80 defender_men=5 defender_level=110 advantage=defender",
        outcome: "winner",
        odds: &melee,
    },
];

fn fire(rules: &Cursor<'_>, arguments: &Cursor<'_>) -> Result<Odds, Problem> {
    let fire = Rules::read_playable(rules)?.fire;
    let men = arguments.require("men")?.whole(0..=MOST_FIGURES)?;
    let modifier = fire.modifier(men, arguments.switch_at("rapid")?, arguments.switch_at("cover")?);
    // A unit with no men does not fire.
    if men == 0 {
        return Ok(by_faces([(0, D100)].into_iter(), D100));
    }
    Ok(by_faces(fire.table.faces(modifier).map(|(hits, faces)| (hits.0.into(), faces)), D100))
}

fn supply(rules: &Cursor<'_>, arguments: &Cursor<'_>) -> Result<Odds, Problem> {
    let supply = Rules::read_playable(rules)?.supply;
    let units = arguments.require("units")?.whole(0..=MOST_UNITS)?;
    Ok(by_faces(
        supply.table.faces(0).map(|(band, faces)| (supply.points(band, units), faces)),
        D100,
    ))
}

fn cards(rules: &Cursor<'_>, arguments: &Cursor<'_>) -> Result<Odds, Problem> {
    let totals = card_totals(&Rules::read_playable(rules)?.morale, arguments)?;
    Ok(totals.into_iter().map(|(total, chance)| (total.to_string(), chance)).collect())
}

fn card_totals(rules: &Morale, arguments: &Cursor<'_>) -> Result<BTreeMap<i32, f64>, Problem> {
    let (whole_decks, cards) =
        rules.decks_and_cards(arguments.require("pips")?.whole(0..=MOST_PIPS)?);
    let add = |total: &i32, value, count| total + i32::from(value) * count as i32;
    Ok(rules.deck.odds(cards, whole_decks * rules.deck.total(), add).swap_remove(cards))
}

fn morale(rules: &Cursor<'_>, arguments: &Cursor<'_>) -> Result<Odds, Problem> {
    let level = arguments.require("level")?.whole(-MOST_LEVEL..=MOST_LEVEL)?;
    let totals = card_totals(&Rules::read_playable(rules)?.morale, arguments)?;
    let chance_of = |faces: fn(i32) -> i32| {
        let each = totals
            .iter()
            .map(|(total, chance)| chance * f64::from(faces((level - total).clamp(0, D100))));
        each.sum::<f64>() / f64::from(D100)
    };
    Ok(vec![
        ("pass".to_owned(), chance_of(|passing| passing)),
        ("fail".to_owned(), chance_of(|passing| D100 - passing)),
    ])
}

fn melee(rules: &Cursor<'_>, arguments: &Cursor<'_>) -> Result<Odds, Problem> {
    const ADVANTAGES: [&str; 3] = ["none", "attacker", "defender"];

    let melee = Rules::read_playable(rules)?.melee;
    let advantage =
        arguments.optional("advantage", |side| side.one_of("advantage", &ADVANTAGES))?.unwrap_or(0);
    let fighter = |role: &str| {
        Ok(Fighter {
            figures: arguments.require(&format!("{role}_men"))?.whole(1..=MOST_FIGURES)?,
            level: arguments.require(&format!("{role}_level"))?.whole(-MOST_LEVEL..=MOST_LEVEL)?,
            advantage: ADVANTAGES[advantage] == role,
        })
    };
    let chances = MeleeOdds::new(&melee, &melee)
        .between([&melee; 2], [fighter("attacker")?, fighter("defender")?]);
    Ok([("attacker", chances.attacker), ("defender", chances.defender), ("level", chances.level)]
        .map(|(who, chance)| (who.to_owned(), chance))
        .into())
}
