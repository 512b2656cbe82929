//! A study's values, as a rulebook sees them.

use std::sync::Arc;

use sandtable_ground::{Grid, Length};
use sandtable_language::{
    self as language, Column, Exact, Expression, Ground, Kind, Rulebook, TERRAIN_EFFECTS, Term,
    Value,
};

use super::Book;
use super::additions::{self, Additions};
use super::parameters::{FRONTAGE, HOUSE_RULES, OUT_OF_REACH, is_for_a_d100, path_of};
use super::reading::{read_rows, read_value};
use super::side_keys::side_keys;
use crate::input::{
    Cursor, Faults, Group, KeyPath, Node, Problem, Setting, defaults, gather, look_up, merge,
};
use crate::scenario::{FRONTAGES, GeneratorRules, GroundRules, TerrainKinds, grid_of};

/// One side's rules, as a study has set them.
pub struct Settings {
    /// The positions of the house rules that are in force, and the rules that those make.
    pub in_force: Vec<usize>,
    pub rules: &'static Arc<Rulebook>,
    /// For each of the rulebook's parameters.
    pub values: Vec<Value>,
    pub ground: GroundRules,
    pub added: Additions,
}

/// A chapter of the ground's, as the rulebook has it or else as it usually is.
fn usual_chapter<G: Group>(name: &str) -> G {
    let mut usual = Vec::new();
    G::describe(&KeyPath::default(), &mut usual);
    G::read(&Cursor::new(&defaults(&usual), name)).expect("defaults are valid")
}

/// No terrain, the usual kinds, and then any others that a side's `rules` have.
pub fn terrain_words(rules: &Cursor<'_>) -> Vec<String> {
    let kinds = rules.node.get("terrain").into_iter().flat_map(Node::entries);
    crate::lists::distinct(
        language::terrain_words().into_iter().chain(kinds.map(|own| own.key.clone())),
    )
}

/// A column of terrain may name any of those.
fn with_kinds(columns: &[Column], rules: &Cursor<'_>) -> Vec<Column> {
    let mut columns = columns.to_vec();
    for column in columns.iter_mut().filter(|own| own.domain.words == language::terrain_words()) {
        column.domain.words = terrain_words(rules);
    }
    columns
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
                || additions::chapters(&self.rules).any(|own| *own == path.0[0])
                || look_up(&self.defaults, path).is_some_and(|own| own.entries().is_empty())
        };
        check_keys(rules, &self.defaults, &is_whole, &KeyPath::default(), &mut faults);
        let is_on =
            |own: &language::HouseRule| rules.require(HOUSE_RULES)?.require(&own.name)?.switch();
        let switches = faults.keep(gather(self.library.house_rules.iter().map(is_on)));
        let in_force = switches.map(|own| Vec::from_iter((0..own.len()).filter(|&rule| own[rule])));
        let amended = in_force.as_ref().and_then(|own| faults.keep(self.amended(own)));
        let read = |(position, parameter): (usize, &language::Parameter)| {
            if side_keys(&self.rules).any(|(key, _)| key.name == parameter.path) {
                return Ok(parameter.default.clone());
            }
            let written = at(rules, &parameter.path)?;
            // A house rule that replaces a table may roll other dice on it.
            let mut set =
                in_force.iter().flatten().flat_map(|&own| &self.library.house_rules[own].settings);
            match &parameter.domain.kind {
                Some(Kind::Bands(columns)) => {
                    let is_for_a_d100 =
                        is_for_a_d100(parameter) && set.all(|own| own.path != parameter.path);
                    read_rows(&with_kinds(columns, rules), &written, is_for_a_d100)
                }
                Some(Kind::Whole(_))
                    if written.node.as_number() == Some(OUT_OF_REACH as f64)
                        && amended.is_some_and(|rules| is_a_price(rules, position)) =>
                {
                    Ok(Value::whole(OUT_OF_REACH))
                }
                _ => read_value(&parameter.domain, &written),
            }
        };
        let values = faults.keep(gather(self.rules.parameters.iter().enumerate().map(read)));
        let frontage = faults.keep(match self.rules.ground {
            Ground::Inches => at(rules, FRONTAGE).and_then(|own| Length::read(&own, FRONTAGES)),
            ground => Ok(grid_of(ground).map_or(Length::INCH, Grid::frontage)),
        });
        let generator = faults.keep(match rules.get("generator") {
            Some(written) if self.rules.ground != Ground::None => {
                GeneratorRules::read_on(&written, grid_of(self.rules.ground))
            }
            _ => Ok(usual_chapter("generator")),
        });
        let terrain = faults.keep(self.terrain(rules));
        let added = faults.keep(Additions::read(&self.rules, rules));
        let whole = || {
            Some(Settings {
                in_force: in_force?,
                rules: amended?,
                values: values?,
                ground: GroundRules {
                    frontage: frontage?,
                    terrain: terrain?,
                    generator: generator?,
                },
                added: added?,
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
                    || additions::chapters(rules).any(|own| own == row)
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

fn is_a_price(rules: &Rulebook, parameter: usize) -> bool {
    rules
        .purchases
        .iter()
        .any(|own| matches!(own.price.term, Term::Parameter(own) if own == parameter))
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
