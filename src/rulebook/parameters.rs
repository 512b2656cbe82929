//! A rulebook's parameters as a study sees them, and a study's values as the rulebook does.

use std::sync::Arc;

use sandtable_ground::Length;
use sandtable_language::{
    self as language, Column, Domain, Exact, Expression, Kind, MOST_CARDS, Number, Rulebook, Term,
    Value,
};
use serde_json::{Value as Json, json};

use super::Book;
use crate::dice::{band_limits, band_moves, read_bands};
use crate::input::{
    Basis, Cursor, Decimal, Faults, Group, KeyPath, Move, Node, Parameter, Problem, Setting,
    Source, gather, look_up, merge, to_each,
};
use crate::open_table::{DISTANCES, GeneratorRules, TableRules, TerrainKinds};

const HIGHEST_CARD: u8 = 100;
const FRONTAGE: &str = "table.frontage";

/// One side's rules, as a study has set them.
pub struct Settings {
    /// For each of the rulebook's parameters.
    pub values: Vec<Value>,
    pub frontage: Length,
    pub terrain: TerrainKinds,
    pub generator: GeneratorRules,
}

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
fn default_of(parameter: &language::Parameter) -> Node {
    let (Value::Bands(bands), Some(Kind::Bands(columns))) =
        (&parameter.default, &parameter.domain.kind)
    else {
        return node_of(&parameter.default);
    };
    let row = |cells: &Vec<Number>| {
        let given = columns
            .iter()
            .zip(&cells[1..])
            .filter(|(column, cell)| column.otherwise != Some(**cell));
        let named = given.map(|(column, cell)| (column.name.as_str(), cell));
        Node::table(
            [("up_to", &cells[0])]
                .into_iter()
                .chain(named)
                .map(|(key, &cell)| (key, node_of(&Value::Number(cell)))),
        )
    };
    Node::list(bands.0.iter().map(row))
}

fn decimals(range: &std::ops::RangeInclusive<i32>) -> std::ops::RangeInclusive<f64> {
    f64::from(*range.start())..=f64::from(*range.end())
}

/// In words, and as JSON Schema.
fn allowed(Domain { kind, words }: &Domain) -> (String, Json) {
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
        Some(Kind::Bands(columns)) => (band_limits(&keys(columns)), list()),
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

fn keys(columns: &[Column]) -> Vec<&str> {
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

/// The rulebook's own, and then the ground's.
pub fn describe(rules: &Rulebook, source: &Arc<Source>) -> Result<Vec<Parameter>, Problem> {
    let mut ground = Vec::new();
    TableRules::describe(&path_of("table"), &mut ground);
    ground.retain(|parameter| parameter.path == path_of(FRONTAGE));
    TerrainKinds::describe(&path_of("terrain"), &mut ground);
    GeneratorRules::describe(&path_of("generator"), &mut ground);
    for setting in &rules.ground {
        let Some(position) = ground.iter().position(|own| own.path == path_of(&setting.path))
        else {
            let known = ground.iter().map(|own| &own.path);
            return Err(super::problem(
                source,
                setting.span.unknown("parameter of the ground", &setting.path, known),
            ));
        };
        ground[position].default = located(setting, source);
    }
    let describe = |parameter: &language::Parameter| {
        let (path, (allowed, schema), domain) =
            (path_of(&parameter.path), allowed(&parameter.domain), parameter.domain.clone());
        if ["terrain", "generator"].contains(&path.0[0].as_str())
            || path.is_within(&path_of(FRONTAGE))
            || path_of(FRONTAGE).is_within(&path)
        {
            let message = format!("`{path}` belongs to the ground");
            return Err(super::problem(
                source,
                parameter.span.error(message, "choose another name"),
            ));
        }
        Ok(Parameter {
            path,
            default: default_of(parameter),
            meaning: parameter.meaning.clone(),
            allowed,
            schema,
            basis: if parameter.is_stated { Basis::Stated } else { Basis::Ruling },
            shared: parameter.is_shared,
            tries: Node::list(parameter.tries.iter().map(node_of)),
            moves_of_its_type: Arc::new(move |value| moves(&domain, value)),
        })
    };
    rules.parameters.iter().map(describe).chain(ground.into_iter().map(Ok)).collect()
}

fn located(setting: &language::Setting, source: &Arc<Source>) -> Node {
    Node {
        origin: source.at(setting.value_span.start..setting.value_span.end),
        ..node_of(&setting.value)
    }
}

/// Each as a table with its `about`, and its settings under a `key` or beside that.
pub fn tables(
    presets: &[language::Preset],
    key: Option<&str>,
    source: &Arc<Source>,
) -> Result<Node, Problem> {
    let table = |preset: &language::Preset| {
        let mut table = Node::table(
            [("about", Node::text(&preset.about))]
                .into_iter()
                .chain(key.map(|key| (key, Node::empty_table()))),
        );
        for setting in &preset.settings {
            let (path, origin) = (
                KeyPath::of(key).then(&path_of(&setting.path)),
                source.at(setting.span.start..setting.span.end),
            );
            merge(&mut table, &path.patch(located(setting, source), &origin))?;
        }
        Ok((preset.name.clone(), table))
    };
    gather(presets.iter().map(table)).map(Node::table)
}

pub fn presets(rules: &Rulebook, source: &Arc<Source>) -> Result<Node, Problem> {
    tables(&rules.presets, Some("rules"), source)
}

pub fn read_value(domain: &Domain, written: &Cursor<'_>) -> Result<Value, Problem> {
    let Domain { kind, words } = domain;
    let decimal = |decimal: Decimal| {
        Value::Number(
            Number::new(decimal.millionths(), Decimal::PLACES).expect("it has six places"),
        )
    };
    let Some(kind) = kind.as_ref().filter(|_| !words.contains(&written.node.plain())) else {
        return written
            .one_of("choice", words)
            .map(|position| Value::Word(words[position].as_str().into()));
    };
    let read = match kind {
        Kind::Whole(range) => written.whole(range.clone()).map(Value::whole),
        Kind::Decimal(range) => written.decimal(decimals(range), Decimal::PLACES).map(decimal),
        Kind::Inches => written.decimal(DISTANCES, 2).map(decimal),
        Kind::Switch => written.switch().map(Value::Switch),
        Kind::Cards => written.list_of(1..=MOST_CARDS, "cards").and_then(|cards| {
            cards
                .iter()
                .map(|card| card.whole(0..=HIGHEST_CARD))
                .collect::<Result<_, _>>()
                .map(Value::Cards)
        }),
        Kind::Bands(columns) => read_rows(columns, written),
    };
    let quoted: Vec<_> = words.iter().map(|word| format!("\"{word}\"")).collect();
    read.map_err(|problem| {
        if words.is_empty() {
            problem
        } else {
            problem.note(format!("{} would also do", quoted.join(" or ")))
        }
    })
}

fn read_rows(columns: &[Column], written: &Cursor<'_>) -> Result<Value, Problem> {
    let cells = |row: &Cursor<'_>| {
        let cell =
            |column: &Column| match column.otherwise.filter(|_| row.get(&column.name).is_none()) {
                Some(otherwise) => Ok(otherwise),
                None => Ok(read_value(&column.domain, &row.require(&column.name)?)?
                    .number()
                    .expect("a column holds numbers")),
            };
        columns.iter().map(cell).collect::<Result<Vec<_>, Problem>>()
    };
    let rows = read_bands(written, &keys(columns), cells)?.into_iter();
    let rows = rows.map(|(up_to, cells)| [vec![Number::whole(up_to.into())], cells].concat());
    Ok(Value::Bands(language::Bands(rows.collect()).into()))
}

pub fn at<'a>(rules: &Cursor<'a>, path: &str) -> Result<Cursor<'a>, Problem> {
    path.split('.').try_fold(rules.clone(), |table, key| table.require(key))
}

/// Refuses any key that the `defaults` lack, down to the parameters themselves.
fn check_keys(
    written: &Cursor<'_>,
    defaults: &Node,
    is_whole: &dyn Fn(&KeyPath) -> bool,
    path: &KeyPath,
    faults: &mut Faults,
) {
    faults.keep(
        written
            .only(&defaults.entries().iter().map(|entry| entry.key.as_str()).collect::<Vec<_>>()),
    );
    for entry in defaults.entries() {
        let path = path.join(&entry.key);
        if let Some(inner) = written.get(&entry.key).filter(|_| !is_whole(&path)) {
            check_keys(&inner, &entry.node, is_whole, &path, faults);
        }
    }
}

impl Book {
    /// Each value is checked by itself.
    pub fn settings(&self, rules: &Cursor<'_>) -> Result<Settings, Problem> {
        let mut faults = Faults::default();
        let is_whole = |path: &KeyPath| {
            ["terrain", "generator"].contains(&path.0[0].as_str())
                || look_up(&self.defaults, path).is_some_and(|own| own.entries().is_empty())
        };
        check_keys(rules, &self.defaults, &is_whole, &KeyPath::default(), &mut faults);
        let read = |parameter: &language::Parameter| {
            read_value(&parameter.domain, &at(rules, &parameter.path)?)
        };
        let values = faults.keep(gather(self.rules.parameters.iter().map(read)));
        let frontage = faults.keep(
            at(rules, FRONTAGE)
                .and_then(|written| Length::read(&written, crate::open_table::FRONTAGES)),
        );
        let terrain =
            faults.keep(rules.require("terrain").and_then(|written| Group::read(&written)));
        let generator =
            faults.keep(rules.require("generator").and_then(|written| Group::read(&written)));
        let whole = || {
            Some(Settings {
                values: values?,
                frontage: frontage?,
                terrain: terrain?,
                generator: generator?,
            })
        };
        faults.finish(whole())
    }

    /// The same, and then what the rulebook requires of them together.
    pub(super) fn playable_settings(&self, rules: &Cursor<'_>) -> Result<Settings, Problem> {
        let settings = self.settings(rules)?;
        for language::Requirement { condition, help } in &self.rules.requirements {
            let holds = Exact::new(&self.rules, [&settings.values; 2], 0).constant(condition);
            if !holds.map_err(|error| self.problem(error))?.is_yes() {
                let problem = Problem::new(format!(
                    "the rules need `{}`",
                    condition.span.of(&self.source.text)
                ));
                let written = self
                    .parameters_in(condition)
                    .into_iter()
                    .filter_map(|own| at(rules, &self.rules.parameters[own].path).ok());
                return Err(written
                    .fold(problem, |problem, own| problem.at(&own.node.origin))
                    .help(help)
                    .clash());
            }
        }
        Ok(settings)
    }

    /// With those in what the rules that it calls answer.
    pub(super) fn parameters_in(&self, expression: &Expression) -> Vec<usize> {
        let mut parts = expression.parts();
        match expression.term {
            Term::Parameter(parameter) => return vec![parameter],
            Term::Call(rule, _) => {
                if let Some(language::Statement::Answer(values)) =
                    self.rules.rules[rule].body.last()
                {
                    parts.extend(values);
                }
            }
            _ => {}
        }
        crate::lists::distinct(parts.into_iter().flat_map(|part| self.parameters_in(part)))
    }

    /// A preset's slip is found when the rulebook is read, and not only by a study that uses it.
    pub(super) fn check_presets(&self) -> Result<(), Problem> {
        self.playable_settings(&Cursor::new(&self.defaults, ""))?;
        for preset in self.presets.entries() {
            let mut rules = self.defaults.clone();
            merge(&mut rules, Cursor::new(&preset.node, "").require("rules")?.node)?;
            self.playable_settings(&Cursor::new(&rules, ""))?;
        }
        Ok(())
    }
}
