//! A study's values, as a rulebook sees them.

use std::sync::Arc;

use sandtable_ground::{Grid, Length};
use sandtable_language::{
    self as language, Column, Domain, Exact, Expression, Ground, HIGHEST_CARD, Kind, MOST_CARDS,
    Number, Rulebook, TERRAIN_EFFECTS, Term, Value,
};

use super::Book;
use super::parameters::{FRONTAGE, HOUSE_RULES, decimals, is_for_a_d100, keys, path_of};
use crate::dice::read_bands;
use crate::input::{
    Cursor, Decimal, Faults, Group, KeyPath, Node, Problem, Setting, defaults, gather, look_up,
    merge,
};
use crate::open_table::{DISTANCES, GeneratorRules, TerrainKinds};

/// One side's rules, as a study has set them.
pub struct Settings {
    /// The positions of the house rules that are in force, and the rules that those make.
    pub in_force: Vec<usize>,
    pub rules: &'static Arc<Rulebook>,
    /// For each of the rulebook's parameters.
    pub values: Vec<Value>,
    pub frontage: Length,
    pub terrain: TerrainKinds,
    pub generator: GeneratorRules,
}

/// A chapter of the open table's, as the rulebook has it or else as it usually is.
pub fn chapter<G: Group>(rules: &Cursor<'_>, name: &str) -> Result<G, Problem> {
    rules.get(name).map_or_else(|| Ok(usual_chapter(name)), |written| G::read(&written))
}

pub fn usual_chapter<G: Group>(name: &str) -> G {
    let mut usual = Vec::new();
    G::describe(&KeyPath::default(), &mut usual);
    G::read(&Cursor::new(&defaults(&usual), name)).expect("defaults are valid")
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
        Kind::Bands(columns) => read_rows(columns, written, false),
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

fn read_rows(
    columns: &[Column],
    written: &Cursor<'_>,
    is_for_a_d100: bool,
) -> Result<Value, Problem> {
    let cells = |row: &Cursor<'_>| {
        let cell =
            |column: &Column| match column.otherwise.filter(|_| row.get(&column.name).is_none()) {
                Some(otherwise) => Ok(otherwise),
                None => Ok(column.cell(&read_value(&column.domain, &row.require(&column.name)?)?)),
            };
        columns.iter().map(cell).collect::<Result<Vec<_>, Problem>>()
    };
    let rows = read_bands(written, (&keys(columns), is_for_a_d100), cells)?.into_iter();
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
            (self.rules.ground != Ground::None
                && ["terrain", "generator"].contains(&path.0[0].as_str()))
                || look_up(&self.defaults, path).is_some_and(|own| own.entries().is_empty())
        };
        check_keys(rules, &self.defaults, &is_whole, &KeyPath::default(), &mut faults);
        let is_on =
            |own: &language::HouseRule| rules.require(HOUSE_RULES)?.require(&own.name)?.switch();
        let switches = faults.keep(gather(self.library.house_rules.iter().map(is_on)));
        let in_force = switches.map(|own| Vec::from_iter((0..own.len()).filter(|&rule| own[rule])));
        let amended = in_force.as_ref().and_then(|own| faults.keep(self.amended(own)));
        let read = |parameter: &language::Parameter| {
            let written = at(rules, &parameter.path)?;
            // A house rule that replaces a table may roll other dice on it.
            let mut set =
                in_force.iter().flatten().flat_map(|&own| &self.library.house_rules[own].settings);
            match &parameter.domain.kind {
                Some(Kind::Bands(columns)) if is_for_a_d100(parameter) => {
                    read_rows(columns, &written, set.all(|own| own.path != parameter.path))
                }
                _ => read_value(&parameter.domain, &written),
            }
        };
        let values = faults.keep(gather(self.rules.parameters.iter().map(read)));
        let frontage = faults.keep(match self.rules.ground {
            Ground::Inches => {
                at(rules, FRONTAGE).and_then(|own| Length::read(&own, crate::open_table::FRONTAGES))
            }
            Ground::None => Ok(Length::INCH),
            _ => Ok(Length(Grid::HEX_PITCH)),
        });
        let has_generator = self.rules.ground == Ground::Inches;
        let generator = faults.keep(if has_generator {
            chapter(rules, "generator")
        } else {
            Ok(usual_chapter("generator"))
        });
        let terrain = faults.keep(self.terrain(rules));
        let whole = || {
            Some(Settings {
                in_force: in_force?,
                rules: amended?,
                values: values?,
                frontage: frontage?,
                terrain: terrain?,
                generator: generator?,
            })
        };
        faults.finish(whole())
    }

    /// Without the columns that only the rulebook reads.
    fn terrain(&self, rules: &Cursor<'_>) -> Result<TerrainKinds, Problem> {
        let Some(written) = rules.get("terrain").filter(|_| self.rules.ground != Ground::None)
        else {
            return Ok(usual_chapter("terrain"));
        };
        let mut usual = written.node.clone();
        for parameter in &self.rules.parameters {
            if let [top, kind, column] = &path_of(&parameter.path).0[..]
                && top == "terrain"
                && !TERRAIN_EFFECTS.contains(&column.as_str())
            {
                usual.get_mut(kind).map(|kind| kind.remove(column));
            }
        }
        let mut kinds = TerrainKinds::read(&Cursor::new(&usual, &written.path))?;
        kinds.declared.extend(self.rules.terrain.iter().map(|own| own.name.clone()));
        Ok(kinds)
    }

    /// The same, and then what the rulebook requires of them together.
    pub(super) fn playable_settings(&self, rules: &Cursor<'_>) -> Result<Settings, Problem> {
        let settings = self.settings(rules)?;
        for language::Requirement { condition, help } in &settings.rules.requirements {
            let holds = Exact::new(settings.rules, [&settings.values; 2], 0).constant(condition);
            if !holds.map_err(|error| self.problem(error))?.is_yes() {
                let problem =
                    Problem::new(format!("the rules need `{}`", self.library.text(condition.span)));
                let written = parameters_in(settings.rules, condition)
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

    /// A warning of each that is declared, by the rulebook or a house rule in force, and never named.
    pub(super) fn unread_parameters(&self, rules: &Rulebook, in_force: &[usize]) -> Vec<Problem> {
        let is_a_cell = |path: &str| {
            let row = path.strip_prefix("terrain.").unwrap_or(path).split_once('.');
            row.is_some_and(|(row, column)| {
                rules.terrain.iter().any(|own| own.name == row)
                    || rules.attributes.iter().any(|own| own.name == column)
            })
        };
        let unread = rules.parameters.iter().enumerate().filter(|(position, own)| {
            let is_in_force =
                self.library.house_rule_at(own.span).is_none_or(|own| in_force.contains(&own));
            // A house rule may replace all that read one of the rulebook's.
            let is_read =
                [rules, &self.rules].iter().any(|rules| rules.parameters_read.contains(position));
            is_in_force && !is_read && !is_a_cell(&own.path)
        });
        let warn =
            |(_, own): (usize, &language::Parameter)| {
                self.problem(own.span.error(
                    format!("no rule reads `{}`", own.path),
                    "use it in a rule, or remove it",
                ))
            };
        unread.map(warn).collect()
    }

    /// A preset's slip is found when the rulebook is read, and not only by a study that uses it.
    pub(super) fn check_presets(&self) -> Result<(), Problem> {
        self.playable_settings(&Cursor::new(&self.defaults, ""))?;
        for preset in self.presets.entries() {
            let mut rules = self.defaults.clone();
            merge(&mut rules, Cursor::new(&preset.node, "").require("rules")?.node)?;
            self.playable_settings(&Cursor::new(&rules, ""))?;
        }
        for setting in self.library.house_rules.iter().flat_map(|own| &own.settings) {
            if self.parameters.iter().all(|own| own.path != path_of(&setting.path)) {
                let known = self.parameters.iter().map(|own| &own.path);
                return Err(self.problem(setting.span.unknown("parameter", &setting.path, known)));
            }
        }
        Ok(())
    }
}

/// With those in what the rules that it calls answer.
pub fn parameters_in(rules: &Rulebook, expression: &Expression) -> Vec<usize> {
    let (mut found, mut unseen, mut called) = (Vec::new(), vec![expression], Vec::new());
    while let Some(expression) = unseen.pop() {
        match expression.term {
            Term::Parameter(parameter) => found.push(parameter),
            Term::Call(rule, _) if !called.contains(&rule) => {
                called.push(rule);
                if let Some(language::Statement::Answer(values)) = rules.rules[rule].body.last() {
                    unseen.extend(values.iter().rev());
                }
            }
            _ => {}
        }
        unseen.extend(expression.parts().into_iter().rev());
    }
    crate::lists::distinct(found)
}
