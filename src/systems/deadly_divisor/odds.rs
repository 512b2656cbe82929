//! Exact chances of each mechanic, through the rules' own arithmetic.

use super::blow::{Blow, melee_chance};
use super::rules::{MOST_DIVISOR, MOST_MEN, Method, Nation, Rules};
use crate::dice::{D100, Duel};
use crate::engine::{Mechanic, Odds, either};
use crate::input::{Cursor, Problem, Setting};

pub const MECHANICS: &[Mechanic] = &[
    Mechanic {
        name: "fire",
        keys: &["men", "divisor", "cover"],
        example: "men=5 divisor=3",
        outcome: "boxes",
        odds: &fire,
    },
    Mechanic {
        name: "melee",
        keys: &["attacker_men", "attacker_divisor", "defender_men", "defender_divisor"],
        example: "attacker_men=5 attacker_divisor=5 defender_men=4 defender_divisor=3",
        outcome: "winner",
        odds: &melee,
    },
    Mechanic {
        name: "morale",
        keys: &["nation", "boxes"],
        example: "nation=british boxes=12",
        outcome: "test",
        odds: &morale,
    },
];

/// From the arguments that start with `whose`.
fn fighter(rules: &Rules, arguments: &Cursor<'_>, whose: &str) -> Result<(i32, Blow), Problem> {
    let (men, key) = (
        arguments.require(&format!("{whose}men"))?.whole(1..=MOST_MEN)?,
        format!("{whose}divisor"),
    );
    let divisor = match (rules.method, arguments.get(&key)) {
        (Method::Impact, _) => arguments.require(&key)?.whole(1..=MOST_DIVISOR)?,
        (Method::Handful, None) => rules.handful.divisor,
        (Method::Handful, Some(own)) => {
            return Err(own
                .problem("is not used by a handful of dice")
                .help("leave it out, and see `rules.handful.divisor`"));
        }
    };
    Ok((men, rules.blow(men, divisor, arguments.switch_at("cover")?)))
}

fn fire(rules: &Cursor<'_>, arguments: &Cursor<'_>) -> Result<Odds, Problem> {
    let (_, blow) = fighter(&Rules::read_playable(rules)?, arguments, "")?;
    Ok(blow.odds().into_iter().map(|(boxes, chance)| (boxes.to_string(), chance)).collect())
}

/// Before a tie is rolled again.
fn melee(rules: &Cursor<'_>, arguments: &Cursor<'_>) -> Result<Odds, Problem> {
    let rules = Rules::read_playable(rules)?;
    let (attacker, defender) =
        (fighter(&rules, arguments, "attacker_")?, fighter(&rules, arguments, "defender_")?);
    let [wins, loses] = [[attacker, defender], [defender, attacker]]
        .map(|fighters| melee_chance(Duel { rerolls: 0, ..rules.melee.duel() }, fighters));
    Ok([("attacker", wins), ("defender", loses), ("level", (1.0 - wins - loses).max(0.0))]
        .map(|(name, chance)| (name.to_owned(), chance))
        .into())
}

fn morale(rules: &Cursor<'_>, arguments: &Cursor<'_>) -> Result<Odds, Problem> {
    let (rules, nation) =
        (Rules::read_playable(rules)?, Nation::read(&arguments.require("nation")?, ())?);
    let level = rules.of(nation).morale
        - rules.morale.per_box * arguments.require("boxes")?.whole(0..=1000)?;
    Ok(either(["pass", "fail"], f64::from(level.clamp(0, D100)) / f64::from(D100)))
}
