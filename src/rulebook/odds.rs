//! The exact odds that a rulebook offers.

use std::collections::BTreeSet;

use sandtable_language::{Exact, Given, Kind, Question, Rulebook, Value};

use super::Book;
use super::parameters::node_of;
use super::reading::read_value;
use super::values::Settings;
use crate::game::{Mechanic, Odds};
use crate::input::{Cursor, Problem, gather};
use crate::lists::distinct;
use crate::words::listed;

/// Says which house rules apply, where only a battle could tell.
const APPLIES: &str = "applies";
/// Whoever types a question will wait longer than one who only checks a file.
const MOST_CASES_ASKED: usize = 10_000_000;

impl Book {
    pub fn mechanics(&'static self) -> &'static [Mechanic] {
        let names = distinct(self.library.questions().map(|own| own.name.as_str()));
        let mechanic = |name: &'static str| {
            let alike = || self.library.questions().filter(move |own| own.name == name);
            let givens = alike().flat_map(|own| &own.givens).map(|given| given.name.as_str());
            let applies = self.library.house_rules.first().map(|_| APPLIES);
            let Question { example, outcome, .. } = alike().next().expect("it has the name of one");
            let odds = move |rules: &Cursor<'_>, keys: &Cursor<'_>| self.answer(name, rules, keys);
            Mechanic {
                name,
                keys: distinct(givens.chain(applies)).leak(),
                example,
                outcome,
                odds: Box::leak(Box::new(odds)),
            }
        };
        names.into_iter().map(mechanic).collect::<Vec<_>>().leak()
    }

    fn answer(&self, name: &str, rules: &Cursor<'_>, keys: &Cursor<'_>) -> Result<Odds, Problem> {
        let settings = self.playable_settings(rules)?;
        let odds_if = |assumed| self.odds(&settings, (name, keys), assumed, Some(MOST_CASES_ASKED));
        let (odds, asked) = odds_if(BTreeSet::new())?;
        if let Some(written) = keys.get(APPLIES) {
            let assumed = assumed(settings.rules, &asked, &written)?;
            return Ok(odds_if(assumed)?.0);
        }
        let unsettled =
            distinct(asked.iter().filter_map(|&own| settings.rules.uses[own].house_rule.as_ref()));
        if !unsettled.is_empty() {
            return Err(Problem::new(format!(
                "only a battle can tell whether {} applies here",
                listed(&unsettled)
            ))
            .help(format!(
                "add {APPLIES}=true or {APPLIES}=false, or a list such as {APPLIES}=[\"{}\"]",
                unsettled[0]
            )));
        }
        Ok(odds)
    }

    /// With the conditions of some uses `assumed` to hold. Also returns those that were asked about.
    pub(super) fn odds(
        &self,
        settings: &Settings,
        (name, keys): (&str, &Cursor<'_>),
        assumed: BTreeSet<usize>,
        most_cases: Option<usize>,
    ) -> Result<(Odds, BTreeSet<usize>), Problem> {
        let mechanic =
            settings.rules.mechanics.iter().find(|own| own.question.name == name).ok_or_else(
                || {
                    Problem::new(format!("`{name}` is of a house rule that is not in force"))
                        .help("name the house rule with --set")
                },
            )?;
        let given = |Given { name, default, domain, .. }: &Given| match default
            .as_ref()
            .filter(|_| keys.get(name).is_none())
        {
            Some(default) => Ok(default.clone()),
            None => match (keys.require(name)?, &domain.kind) {
                (word, Some(Kind::Switch))
                    if ["yes", "no"].contains(&word.node.plain().as_str()) =>
                {
                    Ok(Value::Switch(word.node.plain() == "yes"))
                }
                (written, _) => read_value(domain, &written),
            },
        };
        let arguments =
            mechanic.question.givens.iter().map(given).collect::<Result<Vec<_>, _>>()?;
        let mut exact = Exact::new(settings.rules, [&settings.values; 2], 0);
        (exact.assumed, exact.most_work) = (assumed, most_cases.unwrap_or(exact.most_work));
        let odds = exact.ask(mechanic, &arguments).map_err(|error| self.problem(error))?;
        // The words that the rulebook lists come in its order, even if they cannot happen.
        let mut rows: Odds =
            mechanic.question.words.iter().map(|word| (word.clone(), 0.0)).collect();
        for (outcome, chance) in odds {
            let (outcome, chance) = (node_of(&outcome).plain(), chance.min(1.0));
            match rows.iter_mut().find(|(known, _)| *known == outcome) {
                Some(row) => row.1 = chance,
                None => rows.push((outcome, chance)),
            }
        }
        Ok((rows, exact.asked))
    }
}

/// The uses of every house rule, of none, or of some by name. Where a house rule has several conditions
/// that are `asked` about, they may rule each other out, so one is named by some of its words.
fn assumed(
    rules: &Rulebook,
    asked: &BTreeSet<usize>,
    written: &Cursor<'_>,
) -> Result<BTreeSet<usize>, Problem> {
    let names = distinct(rules.uses.iter().filter_map(|own| own.house_rule.as_ref()));
    let parts = |name: &String| {
        let is_its_own = |own: &usize| rules.uses[*own].house_rule.as_ref() == Some(name);
        (0..rules.uses.len()).filter(is_its_own).partition::<Vec<_>, _>(|own| asked.contains(own))
    };
    let whole = |name: &String| match parts(name) {
        (conditions, _) if conditions.len() > 1 => {
            let each = conditions.iter().map(|&own| format!("`{}`", rules.uses[own].name));
            Err(Problem::new(format!("{name} can apply in more than one way"))
                .note(format!("they are {}", listed(&Vec::from_iter(each))))
                .help(format!(
                    "list each that holds by some words that only it has: {APPLIES}=[\"...\"]"
                )))
        }
        (conditions, later) => Ok([conditions, later].concat()),
    };
    let named = |item: &Cursor<'_>| {
        let words = item.text()?;
        let has_them = |own: &&usize| rules.uses[**own].name.contains(words);
        match Vec::from_iter(asked.iter().filter(has_them))[..] {
            [&own] if names.iter().all(|name| *name != words) => {
                let later = rules.uses[own].house_rule.iter().flat_map(|name| parts(name).1);
                Ok(later.chain([own]).collect())
            }
            _ => whole(names[item.one_of("house rule", &names)?]),
        }
    };
    let each: Vec<Vec<usize>> = match written.list() {
        Ok(list) => gather(list.iter().map(named))?,
        Err(_) if written.switch()? => gather(names.iter().map(|name| whole(name)))?,
        Err(_) => Vec::new(),
    };
    Ok(each.into_iter().flatten().collect())
}
