//! What `tune` and `sensitivity` need to know of a variant, from its rulebook and its program.

use sandtable_engine::{Cause, Unused, unused_parameters};
use sandtable_language::{Column, Exact, Kind, Number, Term, Value};

use super::Game;
use super::parameters::node_of;
use super::values::parameters_in;
use crate::batch::locked;
use crate::engine::{Ban, Currency, Edit, Grant, Notes, Side, rule_path};
use crate::input::Node;

const FIGURES: Currency = Currency { one: "figure", many: "figures" };

pub fn notes(game: &Game) -> Notes {
    let (scenario, setup, book) = (&game.scenario, &game.program.setup, game.rules);
    let mut notes = scenario.notes(game.kinds.each_ref());
    // The units of a game with no troops are the engine's own.
    notes.implied.retain(|_| !book.troops.is_empty());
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
        notes.grants.extend(grants(game, side, &mut notes.payouts));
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

fn find_dormant(game: &Game, notes: &mut Notes) {
    let (scenario, setup, book) = (&game.scenario, &game.program.setup, game.rules);
    for Unused { side, parameter, cause } in unused_parameters(&game.program) {
        let why = match cause {
            Some(Cause::Parameter(cause, side)) => {
                match (&book.parameters[cause].path, &setup.settings[side][cause]) {
                    (path, Value::Switch(is_on)) => {
                        format!("`{path}` is {}", if *is_on { "on" } else { "off" })
                    }
                    (path, value) => format!("`{path}` is {}", node_of(value)),
                }
            }
            Some(Cause::Policy(policy)) => {
                format!("the side plays `{}`", book.policies[policy].name)
            }
            Some(Cause::Scenario(why)) => why.to_owned(),
            None => "nothing in the rules reads it here".to_owned(),
        };
        notes
            .dormant
            .push((rule_path(&scenario.sides[side], &book.parameters[parameter].path), why));
    }
    for side in Side::BOTH {
        for (effect, _) in ["cover", "advantage"]
            .into_iter()
            .zip(game.program.asks_of_terrain[side])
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

/// Each band table of a side: its position and path, its columns, and its rows.
fn tables(
    game: &Game,
    side: Side,
) -> impl Iterator<Item = (usize, &str, &[Column], &[Vec<Number>])> {
    let values = game.rules.parameters.iter().zip(&game.program.setup.settings[side]).enumerate();
    values.filter_map(|(position, (parameter, value))| match (&parameter.domain.kind, value) {
        (Some(Kind::Bands(columns)), Value::Bands(bands)) => {
            Some((position, parameter.path.as_str(), &columns[..], &bands.0[..]))
        }
        _ => None,
    })
}

/// Every cell of the columns that a study may leave out, with `more` added.
fn optional_cells(game: &Game, side: Side, table: usize, more: i64) -> Vec<Edit> {
    let mut cells = Vec::new();
    for (_, path, columns, rows) in tables(game, side).filter(|own| own.0 == table) {
        for (row, number) in rows.iter().zip(1..) {
            for (column, cell) in
                columns.iter().zip(&row[1..]).filter(|(column, _)| column.otherwise.is_some())
            {
                let (path, cell) = (
                    format!("{path}.{number}.{}", column.name),
                    cell.plus(Number::whole(more)).unwrap_or(*cell),
                );
                cells.push((
                    rule_path(&game.scenario.sides[side], &path),
                    node_of(&Value::Number(cell)),
                ));
            }
        }
    }
    cells
}

fn note_tables(game: &Game, side: Side, notes: &mut Notes) {
    for (table, path, _, rows) in tables(game, side) {
        notes.implied.extend(optional_cells(game, side, table, 0));
        let last_bound =
            rule_path(&game.scenario.sides[side], &format!("{path}.{}.up_to", rows.len()));
        notes.dormant.push((last_bound, "the last band takes every higher roll".to_owned()));
    }
}

/// A purchase is priced out of reach, so that no player can make it.
pub fn bans(game: &Game, side: Side) -> impl Iterator<Item = Ban> {
    let book = game.rules;
    let on_sale = book
        .purchases
        .iter()
        .enumerate()
        .filter(move |(purchase, _)| game.program.on_sale[side][*purchase]);
    on_sale.filter_map(move |(purchase, own)| {
        let Term::Parameter(price) = own.price.term else { return None };
        let Some(Kind::Whole(prices)) = &book.parameters[price].domain.kind else { return None };
        let path = rule_path(&game.scenario.sides[side], &book.parameters[price].path);
        Some(Ban { side, purchase, edits: vec![(path, Node::whole(*prices.end()))] })
    })
}

/// One more point on each brigade's every supply roll, if a column of a table gives exactly that;
/// and one more figure in each unit but the guns. Adds to `payouts` what each row of that table
/// brings the side's smallest brigade and its largest.
fn grants(
    game: &Game,
    side: Side,
    payouts: &mut Vec<(crate::input::KeyPath, Vec<f64>)>,
) -> Vec<Grant> {
    let (scenario, program, book) = (&game.scenario, &game.program, game.rules);
    let Some((supply, rolls)) = program.supply_of(side.into()) else { return Vec::new() };
    let sizes = scenario.brigades[scenario.brigades_of(side)]
        .iter()
        .map(|brigade| brigade.units.len() as i64);
    let brigades = sizes.len();
    let with_table = |table: usize, rows: Vec<Vec<Number>>, units: i64| {
        let mut settings = program.setup.settings[side].clone();
        settings[table] = Value::Bands(sandtable_language::Bands(rows).into());
        let arguments = supply.arguments_for(units);
        let read = supply.parameters.iter().map(|&parameter| &settings[parameter]);
        let roll =
            (game.in_force.clone(), supply.rule, arguments.iter().chain(read).cloned().collect());
        *locked(&game.book.supply_means).entry(roll).or_insert_with(|| {
            let odds = Exact::new(book, [&settings; 2], 0).odds(supply.rule, &arguments).ok()?;
            let each = |(points, chance): (&Value, &f64)| Some(points.number()?.to_f64() * chance);
            Some(odds.iter().filter_map(each).sum())
        })
    };
    let mut grants = Vec::new();
    for (table, path, columns, rows) in
        tables(game, side).filter(|own| supply.parameters.contains(&own.0))
    {
        // So many units that rounding cannot hide which of two rows pays more.
        const MANY: i64 = 1000;

        for units in [sizes.clone().min(), sizes.clone().max()].into_iter().flatten() {
            let unrounded = |row: &Vec<Number>| {
                let [some, more] =
                    [MANY, 2 * MANY].map(|units| with_table(table, vec![row.clone()], units));
                let (some, each) = (some?, (more? - some?) / MANY as f64);
                Some(((some + each * (units - MANY) as f64) * 1e6).round() / 1e6)
            };
            payouts.extend(
                rows.iter()
                    .map(unrounded)
                    .collect::<Option<_>>()
                    .map(|points| (rule_path(&scenario.sides[side], path), points)),
            );
        }
        let raised = |row: &Vec<Number>| {
            let cells = columns.iter().zip(&row[1..]).map(|(column, cell)| {
                cell.plus(Number::whole(column.otherwise.is_some().into())).unwrap_or(*cell)
            });
            [row[0]].into_iter().chain(cells).collect()
        };
        let gain = with_table(table, rows.iter().map(raised).collect(), MANY).zip(with_table(
            table,
            rows.to_vec(),
            MANY,
        ));
        if grants.is_empty()
            && gain.is_some_and(|(raised, plain)| (raised - plain - 1.0).abs() < 1e-6)
        {
            grants.push(Grant {
                side,
                currency: &game.book.income,
                amount: brigades * rolls,
                edits: optional_cells(game, side, table, 1),
            });
        }
    }
    let figures = book
        .attributes
        .iter()
        .position(|own| own.key.as_ref().is_some_and(|key| key.name == FIGURES.many));
    if let Some(figures) = figures.filter(|_| !grants.is_empty()) {
        let regiments = scenario
            .army(side)
            .filter(|&unit| !scenario.outfits[unit].is_gun && !scenario.units[unit].has_a_twin);
        let stronger = |unit: usize| {
            let own = program.setup.units[unit].attributes[figures].number()?;
            Some((scenario.units[unit].path(FIGURES.many), Node::whole(own.digits() + 1)))
        };
        let edits: Vec<_> = regiments.filter_map(stronger).collect();
        grants.push(Grant { side, currency: &FIGURES, amount: edits.len(), edits });
    }
    grants
}

/// For a hand-out: what a stand is, if the rules make it a figure.
pub fn on_stands(game: &Game) -> Option<String> {
    let (attributes, units) = (&game.rules.attributes, &game.program.setup.units);
    let figures = attributes
        .iter()
        .position(|own| own.key.as_ref().is_some_and(|key| key.name == FIGURES.many))?;
    let mut regiments = (0..units.len()).filter(|&unit| !game.scenario.outfits[unit].is_gun);
    let is_so = regiments.all(|unit| {
        units[unit].attributes[figures] == Value::whole(game.scenario.outfits[unit].stands)
    });
    is_so.then(|| "Each figure of a regiment is a stand.".to_owned())
}
