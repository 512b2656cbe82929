//! A rulebook with the house rules that may be laid over it.
//!
//! Whatever a study's results are written in terms of, such as parameters and purchases, is declared
//! by all of them together. So variants agree on it, whichever house rules each has in force.

use crate::error::Result;
use crate::syntax::{Amendments, Document, Expression, Routine, Row};
use crate::{
    Error, Kind, Parameter, Question, Rulebook, Setting, Span, Value, amend, check, parse,
};

pub const MOST_HOUSE_RULES: usize = 64;

/// Any rulebook has this phase, where a scenario gives zones.
const DEPLOYMENT: &str = "rulebook 1
phase deployment for side:
  for each unit of side where unit.deploys:
    unit chooses deployment:
      option deploy:
        route in its zone
        unit moves to place";

#[derive(Debug)]
pub struct Library {
    /// Of each file, and then of the deployment.
    pub(crate) text: String,
    /// The rulebook, with what the house rules declare.
    pub(crate) base: Document,
    deployment: Routine,
    pub house_rules: Vec<HouseRule>,
}

#[derive(Debug)]
pub struct HouseRule {
    pub name: String,
    pub about: String,
    /// The parameters that it sets as it comes into force.
    pub settings: Vec<Setting>,
    pub(crate) file: Span,
    pub(crate) own: Amendments,
}

/// The file that a span is in, and its place there. The rulebook comes before the house rules.
pub fn locate<'t>(texts: impl IntoIterator<Item = &'t str>, span: Span) -> (usize, Span) {
    let mut first = 0;
    for (file, text) in texts.into_iter().enumerate() {
        if span.start <= first + text.len() {
            return (
                file,
                Span {
                    start: span.start - first,
                    end: text.len().min(span.end.max(span.start) - first),
                },
            );
        }
        first += text.len() + 1;
    }
    (0, Span::default())
}

/// The system that a text names, if it starts as house rules do.
pub fn system_amended_by(text: &str) -> Option<String> {
    parse::amended_system(text)
}

impl Library {
    /// Each house rule is a name and a text.
    pub fn read(rulebook: &str, house_rules: &[(&str, &str)]) -> Result<Self> {
        let mut text = String::new();
        let mut add = |own: &str| {
            text.extend([own, "\n"]);
            Span { start: text.len() - 1 - own.len(), end: text.len() - 1 }
        };
        let (first, files) =
            (add(rulebook), Vec::from_iter(house_rules.iter().map(|own| add(own.1))));
        let last = add(DEPLOYMENT);
        if let Some(&Span { start, .. }) = files.get(MOST_HOUSE_RULES) {
            let message = format!("there are more than {MOST_HOUSE_RULES} house rules");
            return Err(Span { start, end: start }.error(message, "join some of them in one file"));
        }
        let mut base = parse::rulebook(&text, first)?;
        base.parameters.append(&mut base.cells);
        let deployment = parse::rulebook(&text, last)?.phases.remove(0);
        let mut library = Self { text, base, deployment, house_rules: Vec::new() };
        for (&(name, _), file) in house_rules.iter().zip(files) {
            let own = parse::house_rule(&library.text, file)?;
            let settings = library.declare(&own, first)?;
            let (name, about) = (name.to_owned(), own.about.clone());
            library.house_rules.push(HouseRule { name, about, settings, file, own });
        }
        Ok(library)
    }

    /// What a house rule says of itself, if it can be read.
    pub fn about(house_rule: &str) -> String {
        let whole = Span { start: 0, end: house_rule.len() };
        parse::house_rule(house_rule, whole).map(|own| own.about).unwrap_or_default()
    }

    /// Adds what a house rule declares, and returns its settings. The `rulebook` is a part of the text.
    fn declare(&mut self, house_rule: &Amendments, rulebook: Span) -> Result<Vec<Setting>> {
        let (Amendments { system, added, tables, .. }, base) = (house_rule, &mut self.base);
        if let Some(own) = base.system.as_ref().filter(|own| **own != system.text) {
            let message =
                format!("these house rules are for {}, but the game is {own}", system.text);
            return Err(system.span.error(message, "leave them out, or change the name"));
        }
        let mut settings = added.settings.clone();
        let declared = added.parameters.iter().map(|own| (own, false));
        for (own, is_a_cell) in declared.chain(added.cells.iter().map(|own| (own, true))) {
            let (path, span, value) = (own.path.clone(), own.span, own.default.clone());
            match base.parameters.iter().find(|known| known.path == path) {
                None => base.parameters.push(own.clone()),
                Some(known) if known.span.end <= rulebook.end && !is_a_cell => {
                    let help = format!("to give it another value, write `{path} = ...` alone");
                    return Err(span.error(format!("the rulebook already has `{path}`"), help));
                }
                Some(known) if known.default == value => {}
                Some(known) if known.domain.allows(&value) || known.domain == own.domain => {
                    settings.push(Setting { path, span, value, value_span: span })
                }
                Some(known) => {
                    let message =
                        format!("`{path}` is also declared elsewhere, with other brackets");
                    return Err(Error {
                        other: Some(known.span),
                        ..span.error(message, "rename one")
                    });
                }
            }
        }
        for (name, cells) in tables {
            let tables = base.parameters.iter().filter_map(|own| match &own.domain.kind {
                Some(Kind::Bands(columns)) => Some((&own.path, columns)),
                _ => None,
            });
            let Some((path, columns)) = tables.clone().find(|(path, _)| **path == name.text) else {
                return Err(name.span.unknown("band table", &name.text, tables.map(|own| own.0)));
            };
            let (value, span) = (cells.under(columns, name.span)?, name.span);
            settings.push(Setting { path: path.clone(), span, value, value_span: span });
        }
        let is_new = |known: Vec<&str>, name: &str| !known.contains(&name);
        for own in &added.purchases {
            let known = base.purchases.iter().filter(|own| own.name.span.end > rulebook.end);
            if is_new(known.map(|own| &*own.name.text).collect(), &own.name.text) {
                // Its price may read what only its own house rule has.
                let price = Expression::literal(Value::whole(0), own.price.span);
                base.purchases.push(crate::syntax::Purchase { price, ..own.clone() });
            }
        }
        for own in &added.tallies {
            if is_new(base.tallies.iter().map(|own| &*own.text).collect(), &own.text) {
                base.tallies.push(own.clone());
            }
        }
        for own in &added.endings {
            if is_new(base.endings.iter().map(|own| &*own.name).collect(), &own.name) {
                base.endings.push(own.clone());
            }
        }
        for own in &added.terrain {
            if is_new(base.terrain.iter().map(|own| &*own.name.text).collect(), &own.name.text) {
                base.terrain.push(Row { cells: Vec::new(), ..own.clone() });
            }
        }
        match (&added.points, &base.points) {
            (Some((_, own, ..)), Some((_, known, ..))) if own.text != known.text => {
                let error =
                    own.span.error("the game already has points of another kind", "use those");
                return Err(Error { other: Some(known.span), ..error });
            }
            (Some(_), None) => base.points.clone_from(&added.points),
            _ => {}
        }
        Ok(settings)
    }

    /// The rulebook's, and then the house rules'.
    pub fn parameters(&self) -> &[Parameter] {
        &self.base.parameters
    }

    /// Those that can be asked of the rulebook, or under some house rule.
    pub fn questions(&self) -> impl Iterator<Item = &Question> {
        self.documents().flat_map(|own| &own.mechanics).map(|own| &own.question)
    }

    /// The names that a scenario may use, under some house rule or none.
    pub fn troops(&self) -> impl Iterator<Item = &str> {
        self.documents().flat_map(|own| &own.troops).map(|row| row.name.text.as_str())
    }

    /// Likewise, the keys of its units.
    pub fn keys(&self) -> impl Iterator<Item = (&str, &crate::Domain)> {
        self.documents().flat_map(|own| &own.keys).map(|own| (own.key.text.as_str(), &own.domain))
    }

    /// The other headings that a spreadsheet may give a key.
    pub fn headings(&self, key: &str) -> &str {
        let mut all = self.documents().flat_map(|own| &own.inventory.headings);
        all.find(|(own, _)| own == key).map_or("", |(_, headings)| headings)
    }

    fn documents(&self) -> impl Iterator<Item = &Document> {
        [&self.base].into_iter().chain(self.house_rules.iter().map(|rule| &rule.own.added))
    }

    pub fn text(&self, span: Span) -> &str {
        span.of(&self.text)
    }

    /// The position of the house rule that a span is in.
    pub fn house_rule_at(&self, span: Span) -> Option<usize> {
        self.house_rules
            .iter()
            .position(|own| (own.file.start..=own.file.end).contains(&span.start))
    }

    /// With the house rules at some positions in force.
    pub fn rulebook(&self, in_force: &[usize]) -> Result<Rulebook> {
        let error = match self.amended(in_force) {
            Err(error) if in_force.len() > 1 && error.other.is_none() => error,
            settled => return settled,
        };
        // Two that are each sound alone may still be at odds, as if one takes away what the other reads.
        let Some(own) = self.house_rule_at(error.span).filter(|&own| self.amended(&[own]).is_ok())
        else {
            return Err(error);
        };
        let mut others = in_force.iter().copied().filter(|&other| other != own);
        Err(match others.find(|&other| self.amended(&[own, other]).is_err()) {
            Some(other) => {
                self.clash(error.span, self.house_rules[other].own.added.head, &error.message)
            }
            None => error,
        })
    }

    fn amended(&self, in_force: &[usize]) -> Result<Rulebook> {
        // The order in which a study names them must change nothing.
        let mut rules: Vec<_> = in_force.iter().map(|&own| &self.house_rules[own]).collect();
        rules.sort_by_key(|own| &own.name);
        check::check(self, &amend::amend(self, &rules)?, &self.deployment)
    }

    /// Of two parts, which may be of different house rules.
    pub(crate) fn clash(&self, one: Span, other: Span, why: &str) -> Error {
        let error = match [one, other].map(|span| self.house_rule_at(span)) {
            [Some(first), Some(second)] if first != second => {
                let [first, second] =
                    [first.min(second), first.max(second)].map(|own| &self.house_rules[own].name);
                one.error(
                    format!("the house rules `{first}` and `{second}` clash: {why}"),
                    "try them in different variants, or write one house rule that says how they go together",
                )
            }
            _ => one.error(why, "keep only one of them, or rename it"),
        };
        Error { other: Some(other), ..error }
    }
}
