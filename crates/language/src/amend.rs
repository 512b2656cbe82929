//! Lays house rules over a rulebook's syntax tree, and finds where two of them clash.

use std::collections::HashMap;

use crate::error::Result;
use crate::library::{HouseRule, Library};
use crate::syntax::{
    Action, Amendment, Block, Changed, Document, Expression, Modifier, Name, Routine, Row, Site,
    Statement, Term, Terms,
};
use crate::{Operation, Span, Value};

/// Steps that house rules may put into a rulebook. Each may be put in many places.
const MOST_ADDED: usize = 20_000;

struct Amender<'l> {
    library: &'l Library,
    document: Document,
    /// By what it is: the part that first said what something is to be, and what it said.
    claims: HashMap<String, (Span, Option<String>)>,
    texts: HashMap<Vec<&'l str>, Span>,
    added: usize,
}

pub fn amend(library: &Library, rules: &[&HouseRule]) -> Result<Document> {
    let (claims, texts) = Default::default();
    let mut amender = Amender { library, document: library.base.clone(), claims, texts, added: 0 };
    rules.iter().try_for_each(|rule| amender.add(rule))?;
    // What is replaced is there for the others to change, and an option that is added too.
    let mut changes: Vec<_> = rules.iter().flat_map(|rule| &rule.own.changes).collect();
    changes.sort_by_key(|(_, change)| match change {
        Amendment::Rule(_) | Amendment::Phase(_) | Amendment::Turn(_) => 0,
        Amendment::Option(..) => 1,
        Amendment::Hook { .. } => 2,
        Amendment::Modify(..) | Amendment::Terms(..) => 3,
    });
    changes.into_iter().try_for_each(|(heading, change)| amender.change(*heading, change))?;
    Ok(amender.document)
}

impl Amender<'_> {
    /// Two parts may claim a `thing` only if both say that it is the same `value`.
    fn claim(&mut self, thing: String, span: Span, value: Option<String>) -> Result<()> {
        match self.claims.get(&thing) {
            Some((other, known)) if value.is_none() || *known != value => {
                Err(self.library.clash(span, *other, &format!("both {thing}")))
            }
            _ => {
                self.claims.insert(thing, (span, value));
                Ok(())
            }
        }
    }

    fn add(&mut self, rule: &HouseRule) -> Result<()> {
        let added = &rule.own.added;
        // A preset and a copy of it would apply twice.
        let words = Vec::from_iter(self.library.text(rule.file).split_whitespace());
        if let Some(other) = self.texts.insert(words, added.head) {
            return Err(self.library.clash(added.head, other, "they are the same rule"));
        }
        let declared = added
            .parameters
            .iter()
            .chain(&added.cells)
            .map(|own| (&own.path, own.span, &own.default));
        for (path, span, value) in
            declared.chain(rule.settings.iter().map(|own| (&own.path, own.span, &own.value)))
        {
            self.claim(format!("set `{path}`"), span, Some(format!("{value:?}")))?;
        }
        for own in &added.purchases {
            let price = self.library.text(own.price.span).to_owned();
            self.claim(format!("put a price on `{}`", own.name.text), own.price.span, Some(price))?;
            let known =
                self.document.purchases.iter_mut().rfind(|known| known.name.text == own.name.text);
            known.expect("it was declared").clone_from(own);
        }
        for own @ (card, copies, phase) in &added.deck {
            let written = format!("{} {}", self.library.text(copies.span), phase.text);
            self.claim(format!("change the card \"{card}\""), copies.span, Some(written))?;
            match self.document.deck.iter_mut().find(|(known, ..)| known == card) {
                Some(known) => known.clone_from(own),
                None => self.document.deck.push(own.clone()),
            }
        }
        added.troops.iter().try_for_each(|row| self.add_row(row, true))?;
        added.terrain.iter().try_for_each(|row| self.add_row(row, false))?;
        let document = &mut self.document;
        document.requirements.extend_from_slice(&added.requirements);
        document.keys.extend_from_slice(&added.keys);
        document.entries.extend_from_slice(&added.entries);
        document.facts.extend_from_slice(&added.facts);
        document.phases.extend_from_slice(&added.phases);
        document.rules.extend_from_slice(&added.rules);
        document.triggers.extend_from_slice(&added.triggers);
        document.summaries.extend_from_slice(&added.summaries);
        document.mechanics.extend_from_slice(&added.mechanics);
        for limit in &added.limits {
            let policy = limit.policy + document.policies.len();
            document.limits.push(crate::syntax::Limit { policy, ..limit.clone() });
        }
        document.policies.extend_from_slice(&added.policies);
        Ok(())
    }

    fn add_row(&mut self, row: &Row, is_troop: bool) -> Result<()> {
        for (column, cell) in &row.cells {
            let (span, thing) =
                (column.span, format!("set the `{}` of `{}`", column.text, row.name.text));
            let written = cell.as_ref().map(|cell| self.library.text(cell.span).to_owned());
            self.claim(thing, span, written)?;
        }
        let rows = if is_troop { &mut self.document.troops } else { &mut self.document.terrain };
        match (rows.iter_mut().find(|known| known.name.text == row.name.text), &row.like) {
            (Some(known), None) => {
                for (column, cell) in &row.cells {
                    match known.cells.iter_mut().find(|(known, _)| known.text == column.text) {
                        Some((_, known)) => known.clone_from(cell),
                        None => known.cells.push((column.clone(), cell.clone())),
                    }
                }
            }
            (Some(known), Some(_)) => {
                let why = format!("there is already a troop called `{}`", row.name.text);
                return Err(self.library.clash(row.name.span, known.name.span, &why));
            }
            (None, like) => {
                let mut columns = self.library.base.troops.iter().flat_map(|own| &own.cells);
                if let Some((lacking, _)) =
                    columns.find(|(own, _)| like.is_none() && row.cell(&own.text).is_none())
                {
                    return Err(row.name.span.error(
                        format!("this new troop has no `{}`", lacking.text),
                        "fill in every column, or add a column `like` that names a troop to take the rest from",
                    ));
                }
                rows.push(row.clone());
            }
        }
        Ok(())
    }

    fn routines(&mut self) -> impl Iterator<Item = &mut Routine> {
        let Document { rules, phases, facts, .. } = &mut self.document;
        rules.iter_mut().chain(phases).chain(facts)
    }

    fn routine(&mut self, name: &Name) -> Result<&mut Routine> {
        let known: Vec<_> = self.routines().map(|own| own.name.text.clone()).collect();
        let found = self.routines().find(|own| own.name.text == name.text);
        found.ok_or_else(|| name.span.unknown("rule, phase or fact", &name.text, known))
    }

    /// Calls `each` for every statement of the rulebook.
    fn statements(&mut self, each: &mut dyn FnMut(&mut Statement)) {
        let Document { rules, phases, triggers, start, .. } = &mut self.document;
        let routines =
            rules.iter_mut().chain(phases).chain(triggers.iter_mut().map(|own| &mut own.routine));
        for block in routines.flat_map(|own| [&mut own.body, &mut own.after]).chain([start]) {
            walk(block, each);
        }
    }

    /// Calls `each` for every option that has one of the `names`.
    fn options(&mut self, names: &[Name], mut each: impl FnMut(&mut Action)) -> Result<()> {
        let mut known = Vec::new();
        self.statements(&mut |statement| {
            let Statement::Choose(choice) = statement else { return };
            for action in &mut choice.options {
                known.push(action.name.text.clone());
                if names.iter().any(|name| name.text == action.name.text) {
                    each(action);
                }
            }
        });
        match names.iter().find(|name| !known.contains(&name.text)) {
            Some(name) => Err(name.span.unknown("option", &name.text, known)),
            None => Ok(()),
        }
    }

    /// Calls `each` for the steps of a site, and with the names of its arguments.
    fn bodies(&mut self, site: &Site, mut each: impl FnMut(&mut Block, &[Name])) -> Result<()> {
        match site {
            Site::Routine(name) => {
                self.routine(name).map(|own| each(&mut own.body, &own.arguments))
            }
            Site::Options(names) => self.options(names, |action| each(&mut action.body, &[])),
        }
    }

    fn change(&mut self, heading: Span, change: &Amendment) -> Result<()> {
        match change {
            Amendment::Rule(new) | Amendment::Phase(new) => {
                self.claim(format!("replace `{}`", new.name.text), new.name.span, None)?;
                let old = self.routine(&new.name)?;
                if old.arguments.len() != new.arguments.len() {
                    let names: Vec<_> = old.arguments.iter().map(|own| own.text.as_str()).collect();
                    let message = format!(
                        "the `{}` that this replaces takes ({})",
                        old.name.text,
                        names.join(", ")
                    );
                    return Err(new.name.span.error(message, "let it take the same"));
                }
                old.clone_from(new);
            }
            Amendment::Turn(steps) => {
                self.claim("replace the turn".to_owned(), heading, None)?;
                self.document.turn.clone_from(steps);
            }
            Amendment::Option(name, action) => {
                self.claim(
                    format!("add an option `{}`", action.name.text),
                    action.name.span,
                    None,
                )?;
                let (mut known, mut copies) =
                    (Vec::new(), Copies::of(heading, &action.body, self.added));
                self.statements(&mut |statement| match statement {
                    Statement::Choose(choice) if !choice.is_purchase => {
                        known.push(choice.name.text.clone());
                        if choice.name.text == name.text && copies.take() {
                            choice.options.push((**action).clone());
                        }
                    }
                    _ => {}
                });
                if !known.contains(&name.text) {
                    return Err(name.span.unknown("choice", &name.text, known));
                }
                self.added = copies.finish()?;
            }
            Amendment::Terms(names, terms) => self.add_terms(heading, names, terms)?,
            Amendment::Modify(site, changed, modifiers) => {
                self.modify(heading, site, changed, modifiers)?
            }
            Amendment::Hook { site, step, is_after, condition, body } => {
                let hook = Statement::Hook(heading, condition.clone(), body.clone());
                let (mut known, mut copies) = (Vec::new(), Copies::of(heading, body, self.added));
                match (site, step) {
                    (Site::Routine(name), None) if *is_after => {
                        self.routine(name)?.after.push(hook)
                    }
                    (_, None) => self.bodies(site, |body, _| {
                        let last = body.len()
                            - usize::from(matches!(body.last(), Some(Statement::Answer(..))));
                        let first = body
                            .iter()
                            .take_while(|own| matches!(own, Statement::Hook(..)))
                            .count();
                        if copies.take() {
                            body.insert(if *is_after { last } else { first }, hook.clone());
                        }
                    })?,
                    (_, Some(step)) => {
                        let mut put = || copies.take().then(|| hook.clone());
                        self.bodies(site, |body, _| {
                            insert(body, (step, *is_after), &mut put, &mut known)
                        })?;
                        if !copies.is_used {
                            return Err(step.span.unknown("step there", &step.text, known));
                        }
                    }
                }
                self.added = copies.finish()?;
            }
        }
        Ok(())
    }

    fn add_terms(&mut self, heading: Span, names: &[Name], terms: &Terms) -> Result<()> {
        let is_limit = terms
            .target
            .as_ref()
            .is_none_or(|own| own.within.is_none() && !own.is_friend && !own.is_listed);
        if terms.route.is_some() || !is_limit {
            let help =
                "change how far it reaches with `change the distance`, or add another option";
            return Err(
                heading.error("a house rule cannot give an option another target or route", help)
            );
        }
        for (name, (span, _)) in
            names.iter().flat_map(|name| terms.stop.iter().map(move |own| (name, own)))
        {
            self.claim(format!("stop the route of `{}`", name.text), *span, None)?;
        }
        for (name, cost) in
            names.iter().flat_map(|name| terms.step_cost.iter().map(move |own| (name, own)))
        {
            self.claim(format!("set the cost of the steps of `{}`", name.text), cost.span, None)?;
        }
        // As a modifier, it is counted whenever it rules something out.
        let restrict = |old: Option<Expression>, added: &Expression| {
            let span = added.span;
            let [yes, no] = [true, false].map(|own| Expression::literal(Value::Switch(own), span));
            let condition = Some(Expression::operation("not", span, [added.clone()]));
            let modifier =
                Modifier { operation: Operation::Set, amount: no, condition, label: None, span };
            let own = Expression { term: Term::Modified(yes.into(), vec![modifier]), span };
            old.into_iter().fold(own, |own, old| Expression::operation("and", old.span, [old, own]))
        };
        let mut lacks_a_target = false;
        self.options(names, |Action { terms: own, .. }| {
            own.weighs.extend_from_slice(&terms.weighs);
            own.needs.extend(terms.needs.iter().map(|need| restrict(None, need)));
            own.costs.splice(..0, terms.costs.iter().cloned());
            own.step_needs.extend(terms.step_needs.iter().map(|need| restrict(None, need)));
            own.step_cost = terms.step_cost.clone().or(own.step_cost.take());
            own.stop = terms.stop.clone().or(own.stop.take());
            let Some(added) = terms.target.as_ref().and_then(|own| own.condition.as_ref()) else {
                return;
            };
            let route = own.route.as_mut().filter(|own| own.kind == crate::RouteKind::Contact);
            match own
                .target
                .as_mut()
                .map(|own| &mut own.condition)
                .or(route.map(|own| &mut own.condition))
            {
                Some(condition) => *condition = Some(restrict(condition.take(), added)),
                None => lacks_a_target = true,
            }
        })?;
        match lacks_a_target {
            true => Err(heading.error("that option has no target of its own", "use `needs`")),
            false => Ok(()),
        }
    }

    fn modify(
        &mut self,
        heading: Span,
        site: &Site,
        changed: &Changed,
        modifiers: &[Modifier],
    ) -> Result<()> {
        let mut copies = Copies { size: modifiers.len(), ..Copies::of(heading, &[], self.added) };
        let mut apply = |value: &mut Expression| {
            if !copies.take() {
                return;
            }
            if !matches!(value.term, Term::Modified(..)) {
                value.term = Term::Modified(value.clone().into(), Vec::new());
            }
            let Term::Modified(_, own) = &mut value.term else {
                unreachable!("it was just made so")
            };
            own.extend_from_slice(modifiers);
        };
        let mut known = Vec::new();
        match (changed, site) {
            (Changed::Distance, Site::Options(names)) => {
                self.options(names, |Action { terms, .. }| {
                    let target = terms.target.iter_mut().flat_map(|own| &mut own.within);
                    target
                        .chain(terms.route.iter_mut().map(|own| &mut own.within))
                        .for_each(&mut apply);
                })?
            }
            (Changed::Distance, _) => {
                return Err(heading.error(
                    "only an option has a distance",
                    "write `in option NAME, change the distance:`",
                ));
            }
            _ => self.bodies(site, |body, arguments| {
                known.extend(arguments.iter().map(|own| own.text.clone()));
                if let Changed::Value(name) = changed
                    && let Some(argument) = arguments.iter().find(|own| own.text == name.text)
                    && !body
                        .iter()
                        .any(|own| matches!(own, Statement::Amend(own, _) if own.text == name.text))
                {
                    body.insert(0, Statement::Amend(argument.clone(), Expression::named(argument)));
                }
                walk(body, &mut |statement| match (statement, changed) {
                    (Statement::Answer(_, values), Changed::Answer) if values.len() == 1 => {
                        apply(&mut values[0])
                    }
                    (Statement::Amend(own, value), Changed::Value(name))
                        if own.text == name.text =>
                    {
                        apply(value)
                    }
                    (Statement::Let(names, value), Changed::Value(name)) if names.len() == 1 => {
                        known.push(names[0].text.clone());
                        if names[0].text == name.text {
                            apply(value);
                        }
                    }
                    _ => {}
                });
            })?,
        }
        match changed {
            _ if copies.is_used => copies.finish().map(|added| self.added = added),
            Changed::Value(name) => Err(name.span.unknown("value there", &name.text, known)),
            Changed::Answer => {
                Err(heading.error("that has no single answer to change", "name one of its values"))
            }
            Changed::Distance => {
                Err(heading.error("that option has no distance of its own", "name another"))
            }
        }
    }
}

/// Counts the steps that one change adds, wherever it is put.
struct Copies {
    heading: Span,
    size: usize,
    added: usize,
    is_used: bool,
}

impl Copies {
    fn of(heading: Span, body: &[Statement], added: usize) -> Self {
        let mut size = 1;
        walk(&mut body.to_vec(), &mut |_| size += 1);
        Self { heading, size, added, is_used: false }
    }

    /// Whether there is room for one more.
    fn take(&mut self) -> bool {
        (self.added, self.is_used) = (self.added + self.size, true);
        self.added <= MOST_ADDED
    }

    fn finish(self) -> Result<usize> {
        if self.added <= MOST_ADDED {
            return Ok(self.added);
        }
        let message = format!("the house rules add more than {MOST_ADDED} steps");
        Err(self.heading.error(message, "put this in fewer places"))
    }
}

/// The steps inside each come before it, so that `each` does not meet what it adds.
fn walk(block: &mut Block, each: &mut dyn FnMut(&mut Statement)) {
    for statement in block {
        statement.blocks_mut().into_iter().for_each(|inner| walk(inner, each));
        each(statement);
    }
}

/// Puts a hook beside each step that names a value, calls a rule, says an event or puts a choice of
/// that name. Adds to `known` the names that it meets.
fn insert(
    block: &mut Block,
    (step, is_after): (&Name, bool),
    hook: &mut dyn FnMut() -> Option<Statement>,
    known: &mut Vec<String>,
) {
    for position in (0..block.len()).rev() {
        let (names, values) = match &block[position] {
            Statement::Hook(..) => continue,
            Statement::Let(names, value) => (names.iter().collect(), vec![value]),
            Statement::Say(name, ..) => (vec![name], Vec::new()),
            Statement::Choose(choice) => (vec![&choice.name], Vec::new()),
            Statement::Change(_, _, value) => (Vec::new(), vec![value]),
            Statement::Effect(.., values) => (Vec::new(), values.iter().collect()),
            _ => Default::default(),
        };
        let is_it = names.iter().any(|own| own.text == step.text)
            || values.iter().any(|own| own.calls(&step.text));
        let called = values.iter().filter_map(|own| match &own.term {
            Term::Call(name, _) if name.text.starts_with(char::is_alphabetic) => Some(name),
            _ => None,
        });
        known.extend(names.into_iter().chain(called).map(|own| own.text.clone()));
        if !is_it {
            block[position]
                .blocks_mut()
                .into_iter()
                .for_each(|own| insert(own, (step, is_after), hook, known));
        } else if let Some(hook) = hook() {
            let earlier =
                block[position + 1..].iter().take_while(|own| matches!(own, Statement::Hook(..)));
            let place = if is_after { position + 1 + earlier.count() } else { position };
            block.insert(place, hook);
        }
    }
}
