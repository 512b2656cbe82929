//! What `tune` and `sensitivity` need to know of a variant, from its rulebook and its program.

use sandtable_engine::{Cause, Unused, unused_parameters};
use sandtable_language::{Term, Value};

use super::Game;
use super::grants::{bans, declared, of_supply, optional_cells, tables};
use super::parameters::node_of;
use super::values::parameters_in;
use crate::game::{Notes, Side, rule_path};
use crate::input::Node;

pub fn notes(game: &Game) -> Notes {
    let (scenario, setup, book) = (&game.scenario, &game.program.setup, game.rules);
    let mut notes = scenario.notes(game.kinds.each_ref());
    // The units of a game with no troops are the engine's own.
    let keys = game.book.form.keys_of("units");
    notes.implied.retain(|(path, _)| path.0.last().is_some_and(|key| keys.contains(&key.as_str())));
    if let Some(key) = &book.inventory.facing_key {
        for (unit, posting) in scenario.units.iter().zip(&scenario.layout.postings) {
            let facing =
                posting.facing.unwrap_or_else(|| scenario.layout.edges[unit.side].inwards());
            notes.implied.push((unit.path(key), Node::text(super::narration::bearing(facing))));
        }
    }
    Side::BOTH.into_iter().for_each(|side| find_absent_troops(game, side, &mut notes));
    for (position, attribute) in book.attributes.iter().enumerate() {
        let Some(key) = &attribute.key else { continue };
        let own = scenario
            .units
            .iter()
            .zip(&setup.units)
            .map(|(unit, own)| (unit.path(&key.name), node_of(&own.attributes[position])));
        notes.implied.extend(own);
        Side::BOTH.into_iter().for_each(|side| find_overridden(game, side, position, &mut notes));
    }
    find_dormant(game, &mut notes);
    for side in Side::BOTH {
        note_tables(game, side, &mut notes);
        notes.bans.extend(bans(game, side));
        notes.grants.extend(of_supply(game, side, &mut notes.payouts));
        notes.grants.extend(declared(game, side, &notes));
    }
    notes
}

/// The parameters that give an attribute, where every unit that they are for has its own.
fn find_overridden(game: &Game, side: Side, attribute: usize, notes: &mut Notes) {
    let (scenario, book) = (&game.scenario, game.rules);
    let (cells, Some(key)) =
        (&book.attributes[attribute].by_troop, &book.attributes[attribute].key)
    else {
        return;
    };
    let parameter_of = |unit: usize| match cells[game.program.setup.units[unit].troop].term {
        Term::Parameter(parameter) => Some(parameter),
        _ => None,
    };
    for parameter in crate::lists::distinct(scenario.army(side).filter_map(parameter_of)) {
        if scenario.army(side).all(|unit| {
            parameter_of(unit) != Some(parameter) || scenario.units[unit].gives(&key.name)
        }) {
            notes.add_overridden(
                &scenario.sides[side],
                &book.parameters[parameter].path,
                &key.name,
            );
        }
    }
}

fn lacks(game: &Game, side: Side, troop: &str) -> bool {
    game.scenario.army(side).all(|unit| game.scenario.units[unit].troop != troop)
}

/// The rows and columns of tables that are for troops which a side, or its enemy, does not field.
fn find_absent_troops(game: &Game, side: Side, notes: &mut Notes) {
    let troops = || game.rules.troops.iter().map(|(name, _)| name);
    let mut add = |path: String, why: String| {
        notes.dormant.push((rule_path(&game.scenario.sides[side], &path), why))
    };
    for troop in troops() {
        if lacks(game, side, troop) {
            let rows = super::additions::chapters(game.rules).map(|own| format!("{own}.{troop}"));
            rows.for_each(|path| add(path, format!("the side has no {troop}")));
        }
        if lacks(game, side.enemy(), troop) {
            let charts = game.rules.inventory.charts.iter();
            let cells = charts
                .flat_map(|(chart, _)| troops().map(move |own| format!("{chart}.{own}.{troop}")));
            cells.for_each(|path| add(path, format!("the enemy has no {troop}")));
        }
    }
}

/// Why a side never reads a parameter, if its `path` names troops that are not there. The name alone
/// shows nothing, as any rule may read it.
fn absence(game: &Game, side: Side, path: &str) -> Option<String> {
    let is_absent = |side, name: &&str| {
        game.rules.troops.iter().any(|own| own.0 == *name) && lacks(game, side, name)
    };
    let own = path.split('.').next().filter(|name| is_absent(side, name));
    let enemy = path.rsplit('.').next().filter(|name| is_absent(side.enemy(), name));
    own.map(|troop| format!("the side has no {troop}"))
        .or(enemy.map(|troop| format!("the enemy has no {troop}")))
}

fn find_dormant(game: &Game, notes: &mut Notes) {
    let (scenario, setup, book) = (&game.scenario, &game.program.setup, game.rules);
    for Unused { side, parameter, cause } in unused_parameters(&game.program) {
        let why = match cause {
            Some(Cause::Parameter(cause, side)) => {
                match (&book.parameters[cause].path, &setup.settings[side][cause]) {
                    (path, Value::Switch(is_on)) => {
                        format!("`{path}` is {}", if *is_on { "on" } else { "off" })
                    }
                    (path, Value::Place(_)) => format!("the side has its `{path}`"),
                    (path, value) => format!("`{path}` is {}", node_of(value)),
                }
            }
            Some(Cause::Policy(policy)) => {
                format!("the side plays `{}`", book.policies[policy].name)
            }
            Some(Cause::Scenario(why)) => why.to_owned(),
            None => "nothing in the rules reads it here".to_owned(),
        };
        let path = &book.parameters[parameter].path;
        let why = absence(game, Side::BOTH[side], path).unwrap_or(why);
        notes.dormant.push((rule_path(&scenario.sides[side], path), why));
    }
    for side in Side::BOTH {
        for (effect, _) in ["cover", "advantage"]
            .into_iter()
            .zip(game.program.asks_of_terrain)
            .filter(|(_, is_asked)| !is_asked)
        {
            notes.dormant.extend(
                scenario
                    .effect_paths(side, effect)
                    .map(|path| (path, format!("no rule that is in force asks about {effect}"))),
            );
        }
        if scenario.brigades_of(side).len() == 1 {
            let pooling = book
                .points
                .iter()
                .flat_map(|points| &points.is_pooled)
                .flat_map(|own| parameters_in(book, own));
            let paths = pooling.map(|parameter| {
                rule_path(&scenario.sides[side], &book.parameters[parameter].path)
            });
            notes
                .dormant
                .extend(paths.map(|path| (path, "the side has only one brigade".to_owned())));
        }
    }
}

fn note_tables(game: &Game, side: Side, notes: &mut Notes) {
    for (table, path, _, rows) in tables(game, side) {
        notes.implied.extend(optional_cells(game, side, table, 0));
        let last_bound =
            rule_path(&game.scenario.sides[side], &format!("{path}.{}.up_to", rows.len()));
        notes.dormant.push((last_bound, "the last band takes every higher roll".to_owned()));
    }
}
