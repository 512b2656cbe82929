//! What `tune` and `sensitivity` need to know of Dice Assignment.

use super::events::Use;
use super::game::Variant;
use super::players::SpendingName;
use super::rules::Activation;
use crate::engine::{Ban, Currency, Grant, Notes, Side, rule_path};
use crate::input::Node;
use crate::open_table::Arm;

const EFFICIENCY: Currency = Currency { one: "EP", many: "EP" };
const DICE: Currency = Currency { one: "die a roll", many: "dice a roll" };
const RESERVE: Currency = Currency { one: "reserve point", many: "reserve points" };
/// Grants that are large enough to measure.
const MORE_EFFICIENCY: i32 = 3;
const MORE_RESERVE: i32 = 200;

pub fn notes(game: &Variant) -> Notes {
    let scenario = &game.scenario;
    let mut notes = scenario.notes(game.rules.each_ref().map(|rules| &rules.terrain));
    for unit in &scenario.units {
        notes
            .implied
            .extend(game.entries(unit.id).map(|(key, value)| (unit.path(key), Node::whole(value))));
    }
    for side in Side::BOTH {
        let (rules, path) =
            (&game.rules[side], |rule: &str| rule_path(&scenario.sides[side], rule));
        let on_sale = [
            (Use::Charge, "melee.charges", rules.melee.charges),
            (Use::Reply, "reply", rules.reply),
        ];
        for (purchase, switch, _) in on_sale.into_iter().filter(|&(.., is_on)| is_on) {
            notes.bans.push(Ban {
                side,
                purchase: purchase as usize,
                edits: vec![(path(switch), Node::switch(false))],
            });
        }

        let brigades = scenario.brigades_of(side).len();
        let grades = rules.efficiency.table.faces(0).zip(1..);
        let higher = grades.map(|((grade, _), row)| {
            (
                path(&format!("efficiency.table.{row}.points")),
                Node::whole(grade.0 + MORE_EFFICIENCY),
            )
        });
        let dice = (path("dice.each_brigade"), Node::whole(rules.dice.each_brigade + 1));
        let reserve = (path("morale.reserve"), Node::whole(rules.morale.reserve + MORE_RESERVE));
        notes.grants.extend([
            Grant {
                side,
                currency: &EFFICIENCY,
                amount: brigades * MORE_EFFICIENCY as usize,
                edits: higher.collect(),
            },
            Grant {
                side,
                currency: &DICE,
                amount: if rules.activation == Activation::Dice { brigades } else { 0 },
                edits: vec![dice],
            },
            Grant { side, currency: &RESERVE, amount: MORE_RESERVE as usize, edits: vec![reserve] },
        ]);
        find_inactive_rules(game, side, &mut notes);
    }
    notes
}

fn find_inactive_rules(game: &Variant, side: Side, notes: &mut Notes) {
    let (scenario, rules) = (&game.scenario, &game.rules[side]);
    let mut inactive = scenario.inactive(side, notes);
    inactive.add(rules.activation == Activation::Dice, &["pips"], "`activation` is \"dice\"");
    inactive.add(rules.activation == Activation::Pips, &["dice"], "`activation` is \"pips\"");
    inactive.add(
        !rules.exploring.draws,
        &["exploring.cards", "exploring.ahead", "exploring.size"],
        "`exploring.draws` is off",
    );
    inactive.add(
        !scenario.has(side, Arm::Artillery),
        &["fire.canister", "dice.guns_compete"],
        "the side has no artillery",
    );
    let spends_nothing = game.strategies[side].spending == SpendingName::None;
    inactive.add(
        spends_nothing,
        &["morale.reserve", "morale.reserve_worth"],
        "the side spends nothing",
    );
    scenario.find_overridden(side, "stands", notes);
    if rules.melee.advantage == 0 {
        notes.dormant.extend(
            scenario
                .effect_paths(side, "advantage")
                .map(|path| (path, "`melee.advantage` is 0".to_owned())),
        );
    }
}
