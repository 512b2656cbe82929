//! A system that is written as a rulebook: what joins the language, the engine and the player to
//! studies and results. Nothing here knows which game it is.

mod facts;
mod game;
mod narration;
mod notes;
mod odds;
mod parameters;
mod players;
mod practice;
mod sequence;
mod setup;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock, Mutex};

use sandtable_language::{Error, Help, Rulebook, Span, Value};
use sandtable_player::Model;

pub use self::game::Game;
pub use self::players::{knobs, spending, strategies, tactics};

use crate::engine::{Axis, Currency, Vocabulary};
use crate::input::{Node, Parameter, Problem, Source, suggest};
use crate::open_table::Arm;

/// The keys of a scenario's units that a rulebook can take a number from.
const UNIT_KEYS: [&str; 3] = ["figures", "morale", "stands"];
const USUAL_LEDGER: &str = "command_points.csv";

/// A checked rulebook, with all that follows from it alone. Like every system, it lasts as long
/// as the program.
pub struct Book {
    pub source: Arc<Source>,
    pub rules: Arc<Rulebook>,
    pub parameters: Vec<Parameter>,
    pub defaults: Node,
    /// A table by name, of tables that each have an `about` and `rules`.
    pub presets: Node,
    vocabulary: Vocabulary,
    /// What a grant of points is counted in.
    income: Currency,
    /// It is read when a battle is first played.
    pub model: &'static LazyLock<Model>,
    /// Exact odds are slow, and `tune` asks for the same ones for every setting.
    supply_means: Mutex<BTreeMap<SupplyRoll, Option<f64>>>,
}

/// A rule, with its arguments and then the parameters that it reads.
type SupplyRoll = (usize, Vec<Value>);

fn forever(text: impl Into<String>) -> &'static str {
    text.into().leak()
}

fn problem(source: &Arc<Source>, Error { message, span, help }: Error) -> Problem {
    let help = match help {
        Help::Text(text) => text,
        Help::Choose { written, known } => suggest(&written, known),
    };
    Problem::new(message).at(&source.at(span.start..span.end)).help(help)
}

impl Book {
    pub fn read(source: &Arc<Source>, model: &'static LazyLock<Model>) -> Result<Self, Problem> {
        let rules =
            sandtable_language::read(&source.text).map_err(|error| problem(source, error))?;
        let vocabulary = check_fit(&rules)
            .and_then(|()| vocabulary(&rules))
            .map_err(|error| problem(source, error))?;
        let points = rules.points.as_ref().map_or("point", |points| &points.name);
        let mut book = Self {
            source: Arc::clone(source),
            supply_means: Mutex::default(),
            parameters: parameters::describe(&rules, source)?,
            defaults: Node::empty_table(),
            presets: parameters::presets(&rules, source)?,
            vocabulary,
            income: Currency {
                one: forever(format!("{points} a turn")),
                many: forever(format!("{points}s a turn")),
            },
            model,
            rules: rules.into(),
        };
        book.defaults = crate::input::defaults(&book.parameters);
        book.check_presets().map(|()| book)
    }

    fn problem(&self, error: Error) -> Problem {
        problem(&self.source, error)
    }
}

/// Refuses what the language can say, but a scenario cannot yet give.
fn check_fit(rules: &Rulebook) -> Result<(), Error> {
    if let Some((troop, span)) =
        rules.troops.iter().find(|(troop, _)| !Arm::NAMES.contains(&troop.as_str()))
    {
        return Err(span.unknown("arm of a scenario's units", troop, Arm::NAMES));
    }
    let keys = rules.attributes.iter().filter_map(|attribute| attribute.key.as_ref());
    match keys.into_iter().find(|key| !UNIT_KEYS.contains(&key.name.as_str())) {
        Some(key) => Err(key.span.unknown("key of a scenario's units", &key.name, UNIT_KEYS)),
        None => Ok(()),
    }
}

fn vocabulary(rules: &Rulebook) -> Result<Vocabulary, Error> {
    fn all<'t>(names: impl Iterator<Item = &'t String>) -> &'static [&'static str] {
        names.map(forever).collect::<Vec<_>>().leak()
    }

    let (noun, ledger) = match &rules.points {
        Some(points) => {
            (points.name.rsplit(' ').next().unwrap_or_default(), ledger(&points.ledger)?)
        }
        None => ("point", USUAL_LEDGER),
    };
    let curves: Vec<_> = rules.curves.iter().map(|(name, _)| name.as_str()).collect();
    let axes = match rules.curves.first() {
        None => &[Axis::Turn][..],
        Some(_) if curves.iter().copied().eq(Axis::ALL[1..].iter().map(|axis| axis.name())) => {
            &Axis::ALL
        }
        Some((_, span)) => {
            let names =
                Axis::ALL[1..].iter().map(|axis| axis.name()).collect::<Vec<_>>().join(", ");
            return Err(span.error(
                "results have no room for these curves",
                format!("write `curves {names}`"),
            ));
        }
    };
    let with_points = |item| rules.points.as_ref().map(|_| item);
    Ok(Vocabulary {
        ledger,
        currency: Currency { one: forever(noun), many: forever(format!("{noun}s")) },
        received: with_points("received"),
        forfeited: with_points("forfeited"),
        unspent: with_points("unspent"),
        has_supply: rules.points.is_some(),
        journal: None,
        purchases: all(rules.purchases.iter().map(|purchase| &purchase.name)),
        gains: all(rules.purchases.iter().map(|purchase| &purchase.brings)),
        reasons: all(rules.endings.iter().map(|ending| &ending.name)),
        counts: all(rules.tallies.iter()),
        highlights: &[],
        axes,
    })
}

/// It becomes a file in a results folder, so it can name no other place and no other file there.
fn ledger((name, span): &(String, Span)) -> Result<&'static str, Error> {
    let is_plain = |stem: &str| {
        stem.len() < 60 && stem.chars().all(|letter| letter.is_ascii_lowercase() || letter == '_')
    };
    match name.strip_suffix("_points.csv").filter(|stem| is_plain(stem)) {
        Some(_) => Ok(forever(name)),
        None => Err(span.error(
            "this cannot be the name of a ledger",
            format!("use small letters and end in `_points.csv`, like \"{USUAL_LEDGER}\""),
        )),
    }
}
