//! Exact chances of each mechanic, by counting faces through the rules' own arithmetic.

use super::rules::{Activation, MOST_STANDS, Rules};
use crate::dice::D100;
use crate::engine::{Mechanic, Odds, binomial, either};
use crate::input::{Cursor, Group, Problem, Setting};
use crate::lists::distinct;
use crate::open_table::Arm;

pub const MECHANICS: &[Mechanic] = &[
    Mechanic {
        name: "fire",
        keys: &["cover", "canister"],
        example: "cover=true",
        outcome: "markers",
        odds: &fire,
    },
    Mechanic {
        name: "melee",
        keys: &["attacker", "defender", "attacker_stands", "defender_stands"],
        example: "attacker=cavalry defender=artillery",
        outcome: "winner",
        odds: &melee,
    },
    Mechanic {
        name: "dice",
        keys: &["units"],
        example: "units=4",
        outcome: "move dice",
        odds: &dice,
    },
];

fn fire(rules: &Cursor<'_>, arguments: &Cursor<'_>) -> Result<Odds, Problem> {
    let fire = Rules::read(rules)?.fire;
    let chance = fire.chance_of(arguments.switch_at("cover")?, arguments.switch_at("canister")?);
    let results = || (1..=D100).map(|roll| fire.markers(chance, roll));
    let outcome = |markers: [i32; 2]| {
        let name = match markers {
            [big, 0] => format!("{big}D"),
            [0, little] => format!("{little}d"),
            [big, little] => format!("{big}D+{little}d"),
        };
        (name, results().filter(|&other| other == markers).count() as f64 / f64::from(D100))
    };
    Ok(distinct(results()).into_iter().map(outcome).collect())
}

fn melee(rules: &Cursor<'_>, arguments: &Cursor<'_>) -> Result<Odds, Problem> {
    let rules = Rules::read(rules)?;
    let strength = |role: &str| {
        let arm = arguments.optional(role, |arm| Arm::read(arm, ()))?.unwrap_or(Arm::Infantry);
        let stands = arguments
            .optional(&format!("{role}_stands"), |stands| stands.whole(1..=MOST_STANDS))?;
        Ok::<_, Problem>(stands.unwrap_or(rules.usual_stands(arm)) + rules.bonus(arm))
    };
    Ok(either(
        ["attacker", "defender"],
        rules.melee.duel().chance([strength("attacker")?, strength("defender")?]),
    ))
}

/// Of a brigade's dice, how many are move dice.
fn dice(rules: &Cursor<'_>, arguments: &Cursor<'_>) -> Result<Odds, Problem> {
    let Rules { activation, dice, .. } = Rules::read(rules)?;
    if activation == Activation::Pips {
        return Err(rules
            .require("activation")?
            .problem("gives each unit a die of its own, so a brigade has no move dice")
            .help("leave it at \"dice\" for this mechanic"));
    }
    let rules = dice;
    let count =
        rules.each_brigade + rules.each_unit * arguments.require("units")?.whole(1..=200)?;
    let each = f64::from(rules.move_up_to.min(rules.faces)) / f64::from(rules.faces);
    Ok(binomial(count, each)
        .into_iter()
        .enumerate()
        .map(|(moves, chance)| (moves.to_string(), chance))
        .collect())
}
