//! Resolves every name of a rulebook, and gives every value a type.
//!
//! A rule takes the types of its arguments from its first call, and is checked then. No rule may
//! call itself, so every rulebook ends.

mod call;
mod choice;
mod expression;
mod inventory;
mod modifier;
mod names;
mod objectives;
mod paths;
mod routine;
mod sequence;
mod statement;
mod summary;
mod tables;
mod units;

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use crate::error::Result;
use crate::syntax::{self, Document, Name};
use crate::*;

/// How far inside each other steps, values and the rules that they call may be.
const DEEPEST: usize = 250;
const MOST_USES: usize = 1000;
/// Values and steps in all, with the limits written out at each option.
const MOST_PARTS: usize = 200_000;

struct Checker<'d> {
    library: &'d Library,
    document: &'d Document,
    book: Rulebook,
    /// By name: a rule's position, or nothing while it is being checked.
    checked: HashMap<String, Option<usize>>,
    frame: Frame,
    /// Counts the dice and effects met so far, to tell whether a stretch had any.
    effects: usize,
    /// How many rules are being checked, one inside another; how many steps and values; and how
    /// many of those there have been.
    calls: usize,
    depth: usize,
    parts: usize,
    is_in_limit: bool,
    /// The knobs that have been read so far, and those that each rule reads.
    knobs_read: Vec<usize>,
    knobs_of_rules: HashMap<usize, Vec<usize>>,
    /// The words that some value can be, and those that some value is compared with.
    words_made: BTreeSet<Arc<str>>,
    words_compared: Vec<(Arc<str>, Span)>,
    /// Of the troop and terrain tables.
    columns_read: BTreeSet<String>,
    options: BTreeSet<String>,
    /// The local of each set of objectives, but for those that are only said.
    objective_sets: BTreeSet<usize>,
    /// The rules that are queued. They are checked last, as they may lead back to themselves.
    queued: Vec<Name>,
}

/// What is known inside one rule.
#[derive(Default)]
struct Frame {
    /// Each local in scope, with how many loops were round it when it was made.
    scope: Vec<(usize, usize)>,
    loops: usize,
    answers: Option<Vec<Type>>,
    exits: usize,
    is_saying: bool,
    is_in_purchase: bool,
    /// What the rule is called, and the value that is being worked out.
    rule: String,
    value: String,
}

pub fn check(
    library: &Library,
    document: &Document,
    deployment: &syntax::Routine,
) -> Result<Rulebook> {
    let missing = |part: &str, example: &str| {
        document.head.error(format!("this rulebook has no `{part}`"), format!("add `{example}`"))
    };
    let troops = document.troops.iter().map(|row| (row.name.text.clone(), row.name.span));
    let book = Rulebook {
        system: document.system.clone().ok_or_else(|| missing("system", "system \"my-game\""))?,
        credit: document.credit.clone(),
        ground: document.ground.ok_or_else(|| missing("ground", "ground inches"))?,
        ground_settings: document.settings.clone(),
        sides: document.sides.iter().map(|side| side.text.clone()).collect(),
        turns: document.turns,
        parameters: document.parameters.clone(),
        presets: document.presets.clone(),
        troops: troops.collect(),
        tallies: document.tallies.iter().map(|tally| tally.text.clone()).collect(),
        curves: document.curves.iter().map(|axis| (axis.text.clone(), axis.span)).collect(),
        endings: document.endings.clone(),
        knobs: document.knobs.clone(),
        knobs_bear_on: vec![Vec::new(); document.knobs.len()],
        policies: document.policies.clone(),
        strategies: document.strategies.clone(),
        inventory: document.inventory.clone(),
        ..Rulebook::default()
    };
    if document.troops.is_empty() && book.ground != Ground::None {
        return Err(missing("troops", "troops:"));
    }
    if document.turn.is_empty() {
        return Err(missing("turn", "turn:"));
    }
    names::check(library, document)?;

    let (checked, frame, knobs_read, knobs_of_rules, words_compared, options, queued) =
        Default::default();
    let mut checker = Checker {
        library,
        document,
        words_made: book.troops.iter().map(|(troop, _)| troop.as_str().into()).collect(),
        book,
        checked,
        frame,
        effects: 0,
        calls: 0,
        depth: 0,
        parts: 0,
        is_in_limit: false,
        knobs_read,
        knobs_of_rules,
        words_compared,
        columns_read: BTreeSet::new(),
        options,
        objective_sets: BTreeSet::new(),
        queued,
    };
    checker.endings()?;
    checker.units()?;
    checker.points()?;
    checker.inventory()?;
    checker.sequence(deployment)?;
    checker.questions()?;
    checker.queued_rules()?;
    checker.leftovers()?;
    checker.unread_columns()?;
    checker.summaries()?;
    let Checker { mut book, objective_sets, .. } = checker;
    book.has.objectives_only_score = objectives::only_score(&book, objective_sets);
    Ok(book)
}

/// The position of a name among those of some `thing`.
fn find<S: AsRef<str> + ToString>(
    thing: &str,
    name: &Name,
    known: impl IntoIterator<Item = S, IntoIter: Clone>,
) -> Result<usize> {
    let known = known.into_iter();
    (known.clone().position(|known| known.as_ref() == name.text))
        .ok_or_else(|| name.span.unknown(thing, &name.text, known))
}

fn check_depth(depth: usize, span: Span) -> Result<()> {
    if depth <= DEEPEST {
        return Ok(());
    }
    let message = format!("this is inside more than {DEEPEST} other steps and values");
    Err(span.error(message, "work out a part of it beforehand, like `bonus = ...`"))
}

impl Checker<'_> {
    /// Checks a step or a value, which may be inside others.
    fn nested<T>(&mut self, span: Span, inner: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        (self.depth, self.parts) = (self.depth + 1, self.parts + 1);
        check_depth(self.depth, span)?;
        if self.parts > MOST_PARTS {
            let message = format!("the rules have more than {MOST_PARTS} values and steps");
            return Err(span.error(message, "make them shorter"));
        }
        let checked = inner(self);
        self.depth -= 1;
        checked
    }

    /// Its position among the uses, to which it is added if it is new.
    fn use_of(&mut self, kind: UseKind, name: String, span: Span) -> Result<usize> {
        let house_rule =
            self.library.house_rule_at(span).map(|own| self.library.house_rules[own].name.clone());
        let uses = &mut self.book.uses;
        let is_it =
            |own: &Use| (&own.kind, &own.name, &own.house_rule) == (&kind, &name, &house_rule);
        if let Some(position) = uses.iter().position(is_it) {
            return Ok(position);
        }
        if uses.len() == MOST_USES {
            let message = format!("there are more than {MOST_USES} rules, modifiers and options");
            return Err(span.error(message, "use fewer"));
        }
        uses.push(Use { kind, name, house_rule, span });
        Ok(uses.len() - 1)
    }

    /// As it is written, on one line.
    fn text(&self, span: Span) -> String {
        self.library.text(span).split_whitespace().collect::<Vec<_>>().join(" ")
    }

    fn needs_ground(&self, span: Span) -> Result<()> {
        if self.book.ground != Ground::None {
            return Ok(());
        }
        Err(span.error(
            "this needs ground, and the game has none",
            "remove it, or write `ground inches`",
        ))
    }

    fn endings(&mut self) -> Result<()> {
        const ALWAYS: [(&str, &str); 2] = [
            ("broke-off", "as the enemy broke off"),
            ("cut-short", "cut short, as the rules went on too long"),
        ];

        let (endings, ending) = (&mut self.book.endings, |(name, in_words): (&str, &str)| Ending {
            name: name.to_owned(),
            in_words: in_words.to_owned(),
        });
        endings.retain(|own| ALWAYS.iter().all(|(name, _)| *name != own.name));
        let usual = Name::new("time", self.document.head);
        if self.document.at_turn_limit.is_none() && endings.iter().all(|own| own.name != usual.text)
        {
            endings.push(ending((&usual.text, "at the turn limit")));
        }
        let at_turn_limit = self.document.at_turn_limit.as_ref().unwrap_or(&usual);
        self.book.at_turn_limit =
            find("ending", at_turn_limit, endings.iter().map(|own| &own.name))?;
        endings.extend(ALWAYS.map(ending));
        Ok(())
    }

    fn points(&mut self) -> Result<()> {
        let document = self.document;
        if let Some((name, ledger, is_pooled, words)) = &document.points {
            self.book.points = Some(Points {
                name: name.clone(),
                ledger: (ledger.text.clone(), ledger.span),
                is_pooled: self.condition(is_pooled.as_ref())?,
                words: words.clone(),
            });
        }
        for syntax::Purchase { name, price, called, brings, keenness } in &document.purchases {
            if document.points.is_none() {
                let help = "add a line like `points \"order\" in \"orders.csv\"`";
                return Err(name.span.error("there is nothing to pay with", help));
            }
            let knobs = document.knobs.iter().map(|knob| &knob.path);
            let purchase = Purchase {
                name: name.text.clone(),
                price: self.pure_as(price, Type::Whole)?,
                called: called.clone(),
                brings: brings.clone(),
                keenness: keenness.as_ref().map(|knob| find("knob", knob, knobs)).transpose()?,
            };
            purchase.keenness.iter().for_each(|&knob| {
                self.book.knobs_bear_on[knob].push(Some(self.book.purchases.len()))
            });
            self.book.purchases.push(purchase);
        }
        for limit in
            document.limits.iter().filter(|limit| limit.is_on_buying && limit.condition.is_none())
        {
            let named =
                limit.names.iter().map(|name| self.purchase(name)).collect::<Result<Vec<_>>>()?;
            let all = (0..document.purchases.len())
                .filter(|_| named.is_empty())
                .chain(named.iter().copied());
            self.book.policies[limit.policy].rules_out.extend(all);
        }
        Ok(())
    }

    /// What is asked of the rules outside a battle.
    fn questions(&mut self) -> Result<()> {
        let document = self.document;
        for (condition, help) in &document.requirements {
            let condition = self.pure_as(condition, Type::Switch)?;
            self.book.requirements.push(Requirement { condition, help: help.clone() });
        }
        for syntax::Mechanic { routine, question } in &document.mechanics {
            let type_of = |given: &Given| {
                if given.is_unit { Type::Unit } else { expression::type_of(&given.domain, 0) }
            };
            let made = question.givens.iter().flat_map(|given| &given.domain.words);
            self.words_made.extend(made.map(|word| word.as_str().into()));
            let rule =
                self.routine(routine, &Vec::from_iter(question.givens.iter().map(type_of)))?;
            let (wanted, help): (&[_], _) = match question.words.is_empty() {
                true => (
                    &[Type::Whole, Type::Word, Type::Switch],
                    "end them with `answer` and a whole number, a word or a test",
                ),
                false => {
                    (&[Type::Word], "end them with `answer` and one of the words in their brackets")
                }
            };
            if !question.counting.is_empty()
                && rule.answers != vec![Type::Whole; question.counting.len()]
            {
                let help = "answer a whole number for each thing that they count";
                return Err(routine
                    .name
                    .span
                    .error("these odds answer something else than they count", help));
            }
            if rule.answers.first().is_none_or(|own| !wanted.contains(own)) {
                let answers =
                    rule.answers.first().map_or("nothing".to_owned(), ToString::to_string);
                return Err(routine.name.span.error(format!("these odds answer {answers}"), help));
            }
            let mut question = question.clone();
            for given in question.givens.iter_mut().filter(|given| given.is_unit) {
                let words = self.book.troops.iter().map(|(troop, _)| troop.clone()).collect();
                given.domain = Domain { kind: None, words };
                given
                    .default
                    .iter()
                    .try_for_each(|own| given.domain.check(own, routine.name.span))?;
            }
            self.book.mechanics.push(Mechanic { question, rule: self.book.rules.len() });
            self.book.rules.push(rule);
        }
        Ok(())
    }

    /// Whatever nothing refers to is likely a slip, and would otherwise pass without a word.
    fn leftovers(&self) -> Result<()> {
        let (document, library) = (self.document, self.library);
        // A house rule may leave a part of the rulebook with nothing to do.
        let is_amended = self.book.uses.iter().any(|own| own.house_rule.is_some())
            || document.turn.iter().any(|step| library.house_rule_at(step.span()).is_some());
        let is_heard = |name: &Name| !is_amended || library.house_rule_at(name.span).is_some();
        let is_unused = |name: &Name| is_heard(name) && !self.checked.contains_key(&name.text);
        if let Some(rule) = document.rules.iter().find(|rule| is_unused(&rule.name)) {
            let message = format!("nothing uses the rule `{}`", rule.name.text);
            return Err(rule
                .name
                .span
                .error(message, "call it from a phase or a rule, or remove it"));
        }
        for (position, phase) in document.phases.iter().enumerate() {
            if is_heard(&phase.name)
                && !self.book.plays_outside_cards(position)
                && self.book.deck.iter().all(|card| card.phase != position)
            {
                let message = format!("the phase `{}` is never played", phase.name.text);
                return Err(phase
                    .name
                    .span
                    .error(message, "play it in the turn, or give it a card"));
            }
        }
        for limit in &document.limits {
            for name in limit.names.iter().filter(|name| is_heard(name)) {
                match limit.is_on_buying {
                    true => self.purchase(name)?,
                    false => find("option", name, &self.options)?,
                };
            }
        }
        for setting in document.strategies.iter().flat_map(|strategy| &strategy.settings) {
            let name = Name { text: setting.path.clone(), span: setting.span };
            let knob = find("knob", &name, document.knobs.iter().map(|knob| &knob.path))?;
            document.knobs[knob].domain.check(&setting.value, setting.value_span)?;
        }
        let is_stray = |(word, span): &&(Arc<str>, Span)| {
            is_heard(&Name::new("", *span)) && !self.words_made.contains(word)
        };
        match self.words_compared.iter().find(is_stray) {
            Some((word, span)) => Err(span.unknown("word", word, &self.words_made)),
            None => Ok(()),
        }
    }

    fn purchase(&self, name: &Name) -> Result<usize> {
        find("purchase", name, self.document.purchases.iter().map(|own| &own.name.text))
    }
}
