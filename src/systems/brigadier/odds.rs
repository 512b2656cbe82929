//! Exact chances of each mechanic, by counting faces through the rules' own arithmetic.

use super::melee::chance_of_winning;
use super::rules::{MOST_FACTOR, Rules};
use crate::dice::D100;
use crate::engine::{Mechanic, Odds, by_faces, either};
use crate::input::{Cursor, Problem, Setting};
use crate::open_table::{Arm, DISTANCES};
use sandtable_ground::Length;

pub const MECHANICS: &[Mechanic] = &[
    Mechanic {
        name: "fire",
        keys: &["distance", "arm", "cover", "stands", "stood"],
        example: "distance=15 cover=true stands=3",
        outcome: "circles",
        odds: &fire,
    },
    Mechanic {
        name: "melee",
        keys: &["attacker_cf", "defender_cf"],
        example: "attacker_cf=10 defender_cf=8",
        outcome: "winner",
        odds: &melee,
    },
    Mechanic {
        name: "morale",
        keys: &["cf", "bf", "distance"],
        example: "cf=8 bf=9 distance=5",
        outcome: "test",
        odds: &morale,
    },
];

fn fire(rules: &Cursor<'_>, arguments: &Cursor<'_>) -> Result<Odds, Problem> {
    let rules = Rules::read_playable(rules)?;
    let distance = Length::read(&arguments.require("distance")?, DISTANCES)?;
    let arm = arguments.optional("arm", |arm| Arm::read(arm, ()))?.unwrap_or(Arm::Infantry);
    let able = arguments
        .optional("stands", |stands| stands.whole(1..=rules.stands))?
        .unwrap_or(rules.stands);
    let bonus = if arguments.switch_at("stood")? { rules.second_action.standing_bonus } else { 0 };
    let (cover, least) =
        (arguments.switch_at("cover")?, rules.canister(arm, distance.squared()).unwrap_or(0));

    let die = rules.fire.range_die;
    let reaching = (1..=die).filter(|&roll| rules.reach(arm) * roll >= distance).count() as i32;
    let hits = rules.fire.table.faces(bonus).map(|(circles, faces)| {
        (rules.fire.modified(circles.0, rules.stands - able, cover), faces * reaching)
    });
    let all = hits.chain([(0, D100 * (die - reaching))]);
    Ok(by_faces(all.map(|(circles, faces)| (circles.max(least).into(), faces)), die * D100))
}

fn melee(rules: &Cursor<'_>, arguments: &Cursor<'_>) -> Result<Odds, Problem> {
    let rules = Rules::read_playable(rules)?;
    let factor = |key| arguments.require(key)?.whole(1..=3 * MOST_FACTOR);
    let pair_off = rules.melee.duel().chance([factor("attacker_cf")?, factor("defender_cf")?]);
    Ok(either(["attacker", "defender"], chance_of_winning(pair_off, [rules.stands; 2])))
}

fn morale(_: &Cursor<'_>, arguments: &Cursor<'_>) -> Result<Odds, Problem> {
    let factor = |key| arguments.require(key)?.whole(0..=MOST_FACTOR);
    let inches =
        arguments.optional("distance", |inches| inches.whole(0..=Length::MOST_INCHES as i32))?;
    let level = factor("cf")? * factor("bf")? - inches.unwrap_or(0);
    Ok(either(["pass", "fail"], f64::from(level.clamp(0, D100)) / f64::from(D100)))
}
