//! How to forbid a purchase to one side, and how to give it more of something.

use sandtable_language::{self as language, Column, Exact, Kind, Number, Term, Type, Value};

use super::Game;
use super::parameters::{OUT_OF_REACH, node_of};
use crate::batch::locked;
use crate::game::{Ban, Currency, Edit, Grant, Notes, Side, rule_path};
use crate::input::Node;

const FIGURES: Currency = Currency { one: "figure", many: "figures" };

/// A purchase is forbidden as its rulebook says, or else is priced out of reach.
pub fn bans(game: &Game, side: Side) -> impl Iterator<Item = Ban> {
    let book = game.rules;
    let on_sale = book
        .purchases
        .iter()
        .enumerate()
        .filter(move |(purchase, _)| game.program.on_sale[side][*purchase]);
    on_sale.filter_map(move |(purchase, own)| {
        if let Some(ban) = book.inventory.bans.iter().find(|ban| ban.name == own.name) {
            let edit = |own: &language::Setting| {
                (rule_path(&game.scenario.sides[side], &own.path), node_of(&own.value))
            };
            let values = || book.parameters.iter().zip(&game.program.setup.settings[side]);
            let is_so = |own: &language::Setting| {
                values()
                    .any(|(parameter, value)| (&parameter.path, value) == (&own.path, &own.value))
            };
            return (!ban.settings.iter().all(is_so)).then(|| Ban {
                side,
                purchase,
                edits: ban.settings.iter().map(edit).collect(),
            });
        }
        let Term::Parameter(price) = own.price.term else { return None };
        let Some(Kind::Whole(_)) = &book.parameters[price].domain.kind else { return None };
        let path = rule_path(&game.scenario.sides[side], &book.parameters[price].path);
        Some(Ban { side, purchase, edits: vec![(path, Node::whole(OUT_OF_REACH))] })
    })
}

/// One more point on each brigade's every supply roll, if a column of a table gives exactly that;
/// and one more figure in each unit but the guns. Adds to `payouts` what each row of that table
/// brings the side's smallest brigade and its largest.
pub fn of_supply(
    game: &Game,
    side: Side,
    payouts: &mut Vec<(crate::input::KeyPath, Vec<f64>)>,
) -> Vec<Grant> {
    let (scenario, program, book) = (&game.scenario, &game.program, game.rules);
    let supply = program.supply_of(side.into()).filter(|_| game.book.vocabulary.has_supply);
    let Some((supply, rolls)) = supply else { return Vec::new() };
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

/// Those that the rulebook declares, where they would raise something that the `notes` say is in play.
pub fn declared(game: &Game, side: Side, notes: &Notes) -> Vec<Grant> {
    let scenario = &game.scenario;
    let grant = |(grant, currency): (&language::Grant, _)| {
        let paths = || grant.paths.iter().map(|(path, _)| path.as_str());
        let of_units =
            Vec::from_iter(paths().flat_map(|key| raised_key(game, side, key, grant.amount)));
        let mut edits =
            Vec::from_iter(paths().flat_map(|path| raised(game, side, path, grant.amount)));
        edits.retain(|(path, _)| notes.why_dormant(path).is_none());
        let holders = match grant.each {
            Type::Unit => of_units.len(),
            _ if edits.is_empty() => 0,
            Type::Brigade => scenario.brigades_of(side).len(),
            _ => 1,
        };
        edits.extend(of_units);
        Grant { side, currency, amount: holders * grant.amount as usize, edits }
    };
    game.rules.inventory.grants.iter().zip(&game.book.currencies).map(grant).collect()
}

/// A parameter, or each cell of a column of a table.
fn raised(game: &Game, side: Side, path: &str, amount: i64) -> Vec<Edit> {
    let edit = |path: &str, own: Number| {
        (rule_path(&game.scenario.sides[side], path), Node::whole(own.digits() + amount))
    };
    let values = game.rules.parameters.iter().zip(&game.program.setup.settings[side]);
    let plain = values.filter(|(own, _)| own.path == path).filter_map(|(_, value)| value.number());
    let mut edits = Vec::from_iter(plain.map(|own| edit(path, own)));
    for (_, table, columns, rows) in tables(game, side) {
        for (position, column) in
            (1..).zip(columns).filter(|(_, own)| path == format!("{table}.{}", own.name))
        {
            let cells = (1..).zip(rows);
            edits.extend(cells.map(|(number, row)| {
                edit(&format!("{table}.{number}.{}", column.name), row[position])
            }));
        }
    }
    edits
}

/// A key of each of a side's units that has a row to itself.
fn raised_key(game: &Game, side: Side, key: &str, amount: i64) -> Vec<Edit> {
    let is_it = |own: &language::Attribute| own.key.as_ref().is_some_and(|own| own.name == key);
    let edit = |unit: usize| {
        let own = &game.program.setup.units[unit].attributes
            [game.rules.attributes.iter().position(is_it)?];
        Some((game.scenario.units[unit].path(key), Node::whole(own.number()?.digits() + amount)))
    };
    game.scenario
        .army(side)
        .filter(|&unit| !game.scenario.units[unit].has_a_twin)
        .filter_map(edit)
        .collect()
}

/// Each band table of a side: its position and path, its columns, and its rows.
pub fn tables(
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
pub fn optional_cells(game: &Game, side: Side, table: usize, more: i64) -> Vec<Edit> {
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
