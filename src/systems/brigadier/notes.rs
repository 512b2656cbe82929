//! What `tune` and `sensitivity` need to know of Brigadier.

use super::events::Use;
use super::game::Variant;
use super::players::SpendingName;
use crate::engine::{Ban, Currency, Grant, Notes, Side, rule_path};
use crate::input::Node;

const FACTOR: Currency = Currency { one: "BF point", many: "BF points" };
const CIRCLES: Currency = Currency { one: "circle", many: "circles" };

pub fn notes(game: &Variant) -> Notes {
    let scenario = &game.scenario;
    let mut notes = scenario.notes(game.rules.each_ref().map(|rules| &rules.terrain));
    for unit in &scenario.units {
        notes.implied.push((unit.path("roster"), Node::whole(game.rosters[unit.id].circles())));
    }
    for side in Side::BOTH {
        let (rules, path) = (&game.rules[side], |rule| rule_path(&scenario.sides[side], rule));
        let on_sale = [
            (Use::Absorbed, "brigadier.absorbs", rules.brigadier.absorbs),
            (Use::Melee, "melee.backing", rules.melee.backing),
        ];
        for (purchase, switch, _) in on_sale.into_iter().filter(|&(.., is_on)| is_on) {
            notes.bans.push(Ban {
                side,
                purchase: purchase as usize,
                edits: vec![(path(switch), Node::switch(false))],
            });
        }
        let edits = vec![(path("brigadier.factor"), Node::whole(rules.brigadier.factor + 1))];
        notes.grants.push(Grant {
            side,
            currency: &FACTOR,
            amount: scenario.brigades_of(side).len(),
            edits,
        });
        notes.grants.push(more_circles(game, side));
        find_inactive_rules(game, side, &mut notes);
    }
    notes
}

/// One more on each roster that has room for it.
fn more_circles(game: &Variant, side: Side) -> Grant {
    let (rules, units) = (&game.rules[side].roster, &game.scenario.units[game.scenario.army(side)]);
    let larger = units
        .iter()
        .filter(|unit| !unit.has_a_twin && !rules.blind)
        .map(|unit| (unit, game.rosters[unit.id].circles() + 1));
    let edits: Vec<_> = larger
        .filter(|&(_, circles)| circles <= rules.most)
        .map(|(unit, circles)| (unit.path("roster"), Node::whole(circles)))
        .collect();
    Grant { side, currency: &CIRCLES, amount: edits.len(), edits }
}

fn find_inactive_rules(game: &Variant, side: Side, notes: &mut Notes) {
    let (scenario, rules) = (&game.scenario, &game.rules[side]);
    let mut inactive = scenario.inactive(side, notes);
    inactive.add(
        true,
        &["roster.least", "roster.most", "brigadier.regiments"],
        "it only limits what a scenario may have",
    );
    inactive.add(rules.roster.blind, &["roster.usual"], "`roster.blind` is on");
    inactive.add(
        rules.artillery.canister_least == 0,
        &["artillery.canister_range"],
        "`artillery.canister_least` is 0",
    );
    inactive.add(
        !rules.brigadier.absorbs,
        &["brigadier.circles_a_point"],
        "`brigadier.absorbs` is off",
    );
    let gamble =
        ["second_action.chance", "second_action.after_failure", "second_action.standing_bonus"];
    inactive.add(!rules.second_action.allowed, &gamble, "`second_action.allowed` is off");
    let spends_nothing = game.strategies[side].spending == SpendingName::None;
    inactive.add(
        spends_nothing,
        &["brigadier.absorbs", "brigadier.circles_a_point", "melee.backing"],
        "the side spends nothing",
    );
    inactive.add(
        !scenario.has_cover(side),
        &["fire.cover_halves", "fire.halves_last"],
        "nothing on the table gives cover",
    );
    scenario.note_if_all_give(side, "roster", "roster.usual", notes);
    if rules.melee.advantage == 0 {
        notes.dormant.extend(
            scenario
                .effect_paths(side, "advantage")
                .map(|path| (path, "`melee.advantage` is 0".to_owned())),
        );
    }
}
