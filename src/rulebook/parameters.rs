//! A rulebook's parameters, presets and house rules, as a study sees them.

use std::sync::Arc;

use sandtable_ground::Length;
use sandtable_language::{
    self as language, Column, Domain, Ground, HIGHEST_CARD, Kind, Library, MOST_CARDS, Number,
    Rulebook, USUAL_TERRAIN, Value,
};
use serde_json::{Value as Json, json};

use super::Texts;
use crate::dice::{band_limits, band_moves};
use crate::input::{
    Basis, Decimal, Group, KeyPath, Move, Node, Parameter, Problem, Setting, gather, merge, to_each,
};
use crate::scenario::{DISTANCES, GeneratorRules, TerrainKinds, frontage, grid_of, open_ground};

pub const FRONTAGE: &str = "table.frontage";
/// The key that names house rules in a study; and among its rules, a switch for each.
pub const HOUSE_RULES: &str = "house_rules";
/// A price that forbids a purchase. A study may give it whatever the range of that price.
pub const OUT_OF_REACH: i64 = 1_000_000;

pub fn path_of(path: &str) -> KeyPath {
    KeyPath::of(path.split('.'))
}

pub fn node_of(value: &Value) -> Node {
    match value {
        Value::Number(number) if number.places() == 0 => Node::whole(number.digits()),
        Value::Number(number) => crate::input::Value::Number(number.to_f64()).into(),
        Value::Word(word) => Node::text(&**word),
        Value::Cards(cards) => Node::list(cards.iter().copied().map(Node::whole)),
        other => Node::switch(other.is_yes()),
    }
}

/// A cell that has its column's usual value is left out, as a study may leave it out.
fn written(value: &Value, domain: &Domain) -> Node {
    let (Value::Bands(bands), Some(Kind::Bands(columns))) = (value, &domain.kind) else {
        return node_of(value);
    };
    let row = |cells: &Vec<Number>| {
        let given = columns
            .iter()
            .zip(&cells[1..])
            .filter(|(column, cell)| column.otherwise != Some(**cell));
        let named = given.map(|(column, &cell)| (column.name.as_str(), column.value(cell)));
        let all = [("up_to", Value::Number(cells[0]))].into_iter().chain(named);
        Node::table(all.map(|(key, cell)| (key, node_of(&cell))))
    };
    Node::list(bands.0.iter().map(row))
}

pub fn decimals(range: &std::ops::RangeInclusive<i32>) -> std::ops::RangeInclusive<f64> {
    f64::from(*range.start())..=f64::from(*range.end())
}

/// Whether it is a band table that was written to take every roll of one.
pub fn is_for_a_d100(parameter: &language::Parameter) -> bool {
    let Value::Bands(bands) = &parameter.default else { return false };
    bands.0[0][0] >= Number::whole(1) && bands.0[bands.0.len() - 1][0] >= Number::whole(100)
}

/// In words, and as JSON Schema.
fn allowed(parameter: &language::Parameter) -> (String, Json) {
    let Domain { kind, words } = &parameter.domain;
    let quoted: Vec<_> = words.iter().map(|word| format!("\"{word}\"")).collect();
    let list = || json!({ "type": ["array", "object"] });
    let (in_words, schema) = match kind {
        None => return (quoted.join(", "), json!({ "enum": words })),
        Some(Kind::Whole(range)) => (i32::allowed(range.clone()), i32::schema(range.clone())),
        Some(Kind::Decimal(range)) => {
            (Decimal::allowed(decimals(range)), Decimal::schema(decimals(range)))
        }
        Some(Kind::Inches) => (Length::allowed(DISTANCES), Length::schema(DISTANCES)),
        Some(Kind::Switch) => (bool::allowed(()), bool::schema(())),
        Some(Kind::Cards) => {
            (format!("a list of 1 to {MOST_CARDS} cards, each 0 to {HIGHEST_CARD}"), list())
        }
        Some(Kind::Bands(columns)) => {
            (band_limits(&keys(columns), is_for_a_d100(parameter)), list())
        }
    };
    if words.is_empty() {
        return (in_words, schema);
    }
    let others = words.iter().map(|word| json!({ "const": word }));
    (
        format!("{in_words}, or {}", quoted.join(" or ")),
        json!({ "anyOf": Vec::from_iter([schema].into_iter().chain(others)) }),
    )
}

pub fn keys(columns: &[Column]) -> Vec<&str> {
    columns.iter().map(|column| column.name.as_str()).collect()
}

/// What `sensitivity` tries in place of a value.
fn moves(Domain { kind, words }: &Domain, value: &Node) -> Vec<Move> {
    match kind {
        Some(Kind::Whole(_)) => i32::moves(value),
        Some(Kind::Decimal(_)) => Decimal::moves(value),
        Some(Kind::Inches) => Length::moves(value),
        Some(Kind::Switch) => bool::moves(value),
        Some(Kind::Bands(columns)) => {
            let with_decimals = columns
                .iter()
                .filter(|column| matches!(column.domain.kind, Some(Kind::Decimal(_))));
            band_moves(value, &with_decimals.map(|column| column.name.as_str()).collect::<Vec<_>>())
        }
        // The highest cards made the lowest, and the other way about. That changes both the mean and
        // how often two cards are equal.
        Some(Kind::Cards) if !value.items().is_empty() => {
            let cards = || value.items().iter().filter_map(Node::as_number).map(|card| card as i64);
            let (lowest, highest) = (cards().min().unwrap_or(0), cards().max().unwrap_or(0));
            let swapped = |(from, to)| {
                Node::list(cards().map(|card| Node::whole(if card == from { to } else { card })))
            };
            to_each([(highest, lowest), (lowest, highest)].map(swapped))
        }
        _ => to_each(words.iter().map(Node::text)),
    }
}

/// Those that the engine has for a kind of ground.
fn of_the_ground(rules: &Rulebook, texts: &Texts) -> Result<Vec<Parameter>, Problem> {
    let mut ground = Vec::new();
    if rules.ground == Ground::Inches {
        ground.push(frontage(path_of(FRONTAGE)));
    }
    if rules.ground != Ground::None {
        TerrainKinds::describe(&path_of("terrain"), &mut ground);
        let added = rules.terrain.iter().filter(|own| !USUAL_TERRAIN.contains(&own.name.as_str()));
        ground.extend(added.flat_map(|own| open_ground(&path_of("terrain").join(&own.name))));
        // A map has only the kinds that have a letter.
        let legend = super::form::legend(rules);
        ground.retain(|own| {
            legend.is_empty() || legend.iter().any(|letter| letter.kind == own.path.0[1])
        });
        ground.extend(GeneratorRules::parameters(&path_of("generator"), grid_of(rules.ground)));
    }
    for setting in &rules.ground_settings {
        let Some(position) = ground.iter().position(|own| own.path == path_of(&setting.path))
        else {
            let known = ground.iter().map(|own| &own.path);
            return Err(texts.problem(setting.span.unknown(
                "parameter of the ground",
                &setting.path,
                known,
            )));
        };
        ground[position].default =
            Node { origin: texts.origin(setting.value_span), ..node_of(&setting.value) };
    }
    Ok(ground)
}

/// The rulebook's own, the ground's, and a switch for each house rule.
pub fn describe(rules: &Rulebook, texts: &Texts) -> Result<Vec<Parameter>, Problem> {
    let ground = of_the_ground(rules, texts)?;
    let describe = |parameter: &language::Parameter| {
        let (path, (allowed, schema), domain) =
            (path_of(&parameter.path), allowed(parameter), parameter.domain.clone());
        let is_a_column =
            |kind: &language::TerrainKind| path.0.len() == 3 && path.0[1] == kind.name;
        let is_kept = match path.0[0].as_str() {
            "terrain" => !rules.terrain.iter().any(is_a_column),
            top => ["generator", HOUSE_RULES].contains(&top),
        };
        if is_kept
            || ground.iter().any(|own| path.is_within(&own.path) || own.path.is_within(&path))
        {
            let message = format!("`{path}` is a name that every game has for itself");
            return Err(texts.problem(parameter.span.error(message, "choose another name")));
        }
        Ok(Parameter {
            path,
            default: written(&parameter.default, &parameter.domain),
            meaning: parameter.meaning.clone(),
            allowed,
            schema,
            basis: if parameter.is_stated { Basis::Stated } else { Basis::Ruling },
            shared: parameter.is_shared,
            tries: Node::list(parameter.tries.iter().map(node_of)),
            moves_of_its_type: Arc::new(move |value| moves(&domain, value)),
        })
    };
    let switch = |(name, _): &(String, _)| Parameter {
        path: KeyPath::of([HOUSE_RULES, name]),
        default: Node::switch(false),
        meaning: "Whether this house rule is in force. Naming it puts it in force.".to_owned(),
        allowed: bool::allowed(()),
        schema: bool::schema(()),
        basis: Basis::Stated,
        shared: true,
        tries: Node::list([]),
        moves_of_its_type: Arc::new(|_| Vec::new()),
    };
    let is_of_a_study = |own: &&language::Parameter| {
        rules.inventory.side_keys.iter().all(|key| key.name != own.path)
    };
    let own = gather(rules.parameters.iter().filter(is_of_a_study).map(describe))?;
    Ok(own.into_iter().chain(ground).chain(texts.house_rules.iter().map(switch)).collect())
}

/// Settings as a patch. A band table takes its columns from the `parameters`.
fn patch(
    settings: &[language::Setting],
    parameters: &[language::Parameter],
    texts: &Texts,
) -> Result<Node, Problem> {
    let mut table = Node::empty_table();
    for setting in settings {
        let own = parameters.iter().find(|own| own.path == setting.path);
        let value =
            own.map_or_else(|| node_of(&setting.value), |own| written(&setting.value, &own.domain));
        let value = Node { origin: texts.origin(setting.value_span), ..value };
        merge(&mut table, &path_of(&setting.path).patch(value, &texts.origin(setting.span)))?;
    }
    Ok(table)
}

/// Each as a table with its `about`, and its settings under a `key` or beside that.
pub fn tables(
    presets: &[language::Preset],
    key: Option<&str>,
    texts: &Texts,
) -> Result<Node, Problem> {
    let table = |preset: &language::Preset| {
        let mut table = Node::table([("about", Node::text(&preset.about))]);
        let settings = patch(&preset.settings, &[], texts)?;
        merge(&mut table, &key.map_or(settings.clone(), |key| Node::table([(key, settings)])))?;
        Ok((preset.name.clone(), table))
    };
    gather(presets.iter().map(table)).map(Node::table)
}

/// Each as a preset that puts it in force.
pub fn house_rules(library: &Library, texts: &Texts) -> Result<Node, Problem> {
    let table = |own: &language::HouseRule| {
        let mut rules = KeyPath::of([HOUSE_RULES, &own.name]).patch(Node::switch(true), &None);
        merge(&mut rules, &patch(&own.settings, library.parameters(), texts)?)?;
        Ok((own.name.clone(), Node::table([("about", Node::text(&own.about)), ("rules", rules)])))
    };
    gather(library.house_rules.iter().map(table)).map(Node::table)
}
