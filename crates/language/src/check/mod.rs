//! Resolves every name of a rulebook, and gives every value a type.
//!
//! A rule takes the types of its arguments from its first call, and is checked then. No rule may
//! call itself, so every rulebook ends.

mod choice;
mod expression;
mod routine;
mod statement;

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use crate::builtins::PROPERTIES;
use crate::error::Result;
use crate::parse::RESERVED;
use crate::syntax::{self, Document, Name};
use crate::*;

const MOST_CARD_KINDS: usize = 32;

struct Checker<'d> {
    document: &'d Document,
    book: Rulebook,
    /// By name: a rule's position, or nothing while it is being checked.
    checked: HashMap<String, Option<usize>>,
    frame: Frame,
    /// Counts the dice and effects met so far, to tell whether a stretch had any.
    effects: usize,
    /// How many rules are being checked, one inside another.
    depth: usize,
    is_in_limit: bool,
    /// The knobs that have been read so far, and those that each rule reads.
    knobs_read: Vec<usize>,
    knobs_of_rules: HashMap<usize, Vec<usize>>,
    /// The words that some value can be, and those that some value is compared with.
    words_made: BTreeSet<Arc<str>>,
    words_compared: Vec<(Arc<str>, Span)>,
    options: BTreeSet<String>,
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
}

pub fn check(document: Document) -> Result<Rulebook> {
    let missing = |part: &str, example: &str| {
        document.head.error(format!("this rulebook has no `{part}`"), format!("add `{example}`"))
    };
    let book = Rulebook {
        system: document.system.clone().ok_or_else(|| missing("system", "system \"my-game\""))?,
        credit: document.credit.clone(),
        ground: document.ground.clone().ok_or_else(|| missing("ground", "ground inches"))?,
        parameters: document.parameters.clone(),
        presets: document.presets.clone(),
        troops: document.troops.iter().map(|troop| (troop.text.clone(), troop.span)).collect(),
        tallies: document.tallies.iter().map(|tally| tally.text.clone()).collect(),
        curves: document.curves.iter().map(|axis| (axis.text.clone(), axis.span)).collect(),
        endings: document.endings.clone(),
        knobs: document.knobs.clone(),
        knobs_bear_on: vec![Vec::new(); document.knobs.len()],
        policies: document.policies.clone(),
        strategies: document.strategies.clone(),
        ..Rulebook::default()
    };
    if document.troops.is_empty() {
        return Err(missing("troops", "troops:"));
    }
    if document.turn.is_empty() {
        return Err(missing("turn", "turn:"));
    }
    let at_turn_limit = document.at_turn_limit.as_ref();
    let at_turn_limit = at_turn_limit
        .ok_or_else(|| missing("at the turn limit", "at the turn limit, draw by \"time\""))?;
    check_names(&document)?;

    let mut checker = Checker {
        document: &document,
        words_made: book.troops.iter().map(|(troop, _)| troop.as_str().into()).collect(),
        book,
        checked: HashMap::new(),
        frame: Frame::default(),
        effects: 0,
        depth: 0,
        is_in_limit: false,
        knobs_read: Vec::new(),
        knobs_of_rules: HashMap::new(),
        words_compared: Vec::new(),
        options: BTreeSet::new(),
    };
    let endings = document.endings.iter().map(|ending| &ending.name);
    checker.book.at_turn_limit = find("ending", at_turn_limit, endings)?;
    checker.units()?;
    checker.points()?;
    checker.sequence()?;
    checker.questions()?;
    checker.leftovers()?;
    Ok(checker.book)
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

/// Refuses two things of a kind with one name.
fn check_names(document: &Document) -> Result<()> {
    fn distinct<'n>(
        taken: impl IntoIterator<Item = &'n str>,
        names: impl IntoIterator<Item = (&'n str, Span)>,
    ) -> Result<()> {
        let mut taken = BTreeSet::from_iter(taken);
        match names.into_iter().find(|(name, _)| !taken.insert(name)) {
            Some((name, span)) => {
                Err(span.error(format!("`{name}` already means something else"), "rename one"))
            }
            None => Ok(()),
        }
    }
    fn named(name: &Name) -> (&str, Span) {
        (&name.text, name.span)
    }

    let Document { parameters, knobs, entries, attributes, facts, rules, phases, .. } = document;
    let paths = || parameters.iter().chain(knobs).map(|own| (own.path.as_str(), own.span));
    distinct(RESERVED.iter().copied().chain(["battle", "enemy"]), paths())?;
    // A study could not write both `morale = 1` and `morale.level = 2`.
    let chapters = parameters
        .iter()
        .flat_map(|own| own.path.match_indices('.').map(|(dot, _)| &own.path[..dot]));
    distinct(chapters, paths().take(parameters.len()))?;
    for owner in [Type::Unit, Type::Side, Type::Battle] {
        let own = entries.iter().filter(|entry| entry.owner == owner).map(|entry| &entry.name);
        let more =
            attributes.iter().map(|(name, _)| name).chain(facts.iter().map(|fact| &fact.name));
        let built_in = PROPERTIES.iter().filter(|row| row.0 == owner).map(|row| row.1);
        distinct(built_in, own.chain(more.filter(|_| owner == Type::Unit)).map(named))?;
    }
    distinct(
        expression::function_names(),
        rules.iter().chain(facts).map(|rule| named(&rule.name)),
    )?;
    distinct([], phases.iter().map(|phase| named(&phase.name)))?;
    distinct([], document.troops.iter().map(named))?;
    distinct([], document.tallies.iter().map(named))?;
    distinct([], document.mechanics.iter().map(|mechanic| named(&mechanic.routine.name)))?;
    let items = ["opening", "received", "forfeited", "unspent"];
    distinct(items, document.purchases.iter().map(|purchase| named(&purchase.name)))
}

impl Checker<'_> {
    fn units(&mut self) -> Result<()> {
        let document = self.document;
        let unit = Name { text: "unit".to_owned(), span: document.head };
        self.book.own_unit = self.bind(&unit, Type::Unit)?;
        for (name, cells) in &document.attributes {
            let by_troop = cells.iter().map(|cell| self.pure(cell)).collect::<Result<Vec<_>>>()?;
            let ty = by_troop.iter().try_fold(by_troop[0].ty, expression::common_type)?;
            if !matches!(ty, Type::Whole | Type::Decimal | Type::Switch) {
                let help = "give each troop a number, or `yes` or `no`";
                return Err(name.span.error(format!("this column holds {ty}"), help));
            }
            let name = name.text.clone();
            self.book.attributes.push(Attribute {
                name,
                ty,
                by_troop,
                key: None,
                is_secret: false,
            });
        }
        for syntax::Key { key, attribute, domain, is_secret } in &document.keys {
            let names = self.book.attributes.iter().map(|own| &own.name);
            let position = find("column of the troop table", attribute, names)?;
            let own = &mut self.book.attributes[position];
            if expression::type_of(domain, 0) != own.ty || !domain.words.is_empty() {
                let message = format!("`{}` is {}", own.name, own.ty);
                return Err(attribute.span.error(message, "let the key allow the same"));
            }
            own.key = Some(Key { name: key.text.clone(), span: key.span, domain: domain.clone() });
            own.is_secret = *is_secret;
        }
        for entry in &document.entries {
            self.frame.scope.clear();
            self.frame.scope.extend((entry.owner == Type::Unit).then_some((self.book.own_unit, 0)));
            let initial = self.pure(&entry.initial)?;
            if !matches!(initial.ty, Type::Whole | Type::Switch) {
                let help = "start it as a whole number, or as `yes` or `no`";
                return Err(initial
                    .span
                    .error(format!("an entry cannot hold {}", initial.ty), help));
            }
            let &syntax::Entry { owner, is_secret, is_on_sheet, .. } = entry;
            let (name, ty) = (entry.name.text.clone(), initial.ty);
            self.book.entries.push(Entry { name, owner, ty, initial, is_secret, is_on_sheet });
        }
        self.frame.scope.clear();
        for fact in &document.facts {
            let rule = self.rule(fact, &fact.name, &[Type::Unit])?;
            if !self.book.rules[rule].is_pure {
                return Err(fact.name.span.error("a fact cannot roll dice", "make it a rule"));
            }
            self.book.facts.push(rule);
        }
        Ok(())
    }

    fn points(&mut self) -> Result<()> {
        let document = self.document;
        if let Some((name, ledger, is_pooled)) = &document.points {
            self.book.points = Some(Points {
                name: name.clone(),
                ledger: (ledger.text.clone(), ledger.span),
                is_pooled: self.condition(is_pooled.as_ref())?,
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

    fn sequence(&mut self) -> Result<()> {
        let document = self.document;
        for phase in &document.phases {
            let types = vec![Type::Side; phase.arguments.len()];
            let Rule { name, arguments, body, .. } = self.without_answers(phase, &types)?;
            self.book.phases.push(Phase { name, side: arguments.first().copied(), body });
        }
        let name = Name { text: "start".to_owned(), span: document.head };
        let start = syntax::Routine { name, arguments: Vec::new(), body: document.start.clone() };
        self.book.start = self.without_answers(&start, &[])?.body;
        for (name, copies, phase) in &document.deck {
            if self.book.deck.len() == MOST_CARD_KINDS {
                let message = format!("the deck has more than {MOST_CARD_KINDS} kinds of card");
                return Err(phase.span.error(message, "use fewer"));
            }
            let (copies, phase) = (self.pure_as(copies, Type::Whole)?, self.phase(phase)?);
            self.book.deck.push(Card { name: name.clone(), copies, phase });
        }
        self.book.turn = self.steps(&document.turn, false)?;
        Ok(())
    }

    fn phase(&self, name: &Name) -> Result<usize> {
        find("phase", name, self.document.phases.iter().map(|phase| &phase.name.text))
    }

    fn steps(&mut self, steps: &[syntax::Step], has_card: bool) -> Result<Vec<Step>> {
        let step = |step: &syntax::Step| match step {
            syntax::Step::Play(name, condition) => Ok(Step::Play {
                phase: self.phase(name)?,
                condition: self.condition(condition.as_ref())?,
            }),
            syntax::Step::EachCard(span, ..) if has_card => {
                Err(span.error("the deck is already being played", "remove this line"))
            }
            syntax::Step::EachCard(span, ..) if self.book.deck.is_empty() => {
                Err(span.error("there is no deck", "add a `deck:` table"))
            }
            syntax::Step::EachCard(span, _, steps)
                if !steps.iter().any(|step| matches!(step, syntax::Step::PlayCard(_))) =>
            {
                Err(span.error("the cards are turned, but never played", "add `play the card`"))
            }
            syntax::Step::EachCard(_, condition, steps) => Ok(Step::EachCard {
                condition: self.condition(condition.as_ref())?,
                steps: self.steps(steps, true)?,
            }),
            syntax::Step::PlayCard(_) if has_card => Ok(Step::PlayCard),
            syntax::Step::PlayCard(span) => {
                Err(span.error("no card has been turned", "put this under `for each card:`"))
            }
        };
        steps.iter().map(step).collect()
    }

    /// What is asked of the rules outside a battle.
    fn questions(&mut self) -> Result<()> {
        let document = self.document;
        for (condition, help) in &document.requirements {
            let condition = self.pure_as(condition, Type::Switch)?;
            self.book.requirements.push(Requirement { condition, help: help.clone() });
        }
        for syntax::Mechanic { routine, outcome, words, example, givens } in &document.mechanics {
            let types: Vec<_> =
                givens.iter().map(|given| expression::type_of(&given.domain, 0)).collect();
            let made = givens.iter().flat_map(|given| &given.domain.words);
            self.words_made.extend(made.map(|word| word.as_str().into()));
            let rule = self.routine(routine, &types)?;
            let wanted = if words.is_empty() { Type::Whole } else { Type::Word };
            if rule.answers != [wanted] {
                let message = format!("these odds must answer {wanted}");
                return Err(routine.name.span.error(message, "end them with `answer ...`"));
            }
            self.book.mechanics.push(Mechanic {
                name: rule.name.clone(),
                outcome: outcome.clone(),
                words: words.clone(),
                example: example.clone(),
                givens: givens.clone(),
                rule: self.book.rules.len(),
            });
            self.book.rules.push(rule);
        }
        Ok(())
    }

    /// Whatever nothing refers to is likely a slip, and would otherwise pass without a word.
    fn leftovers(&self) -> Result<()> {
        let document = self.document;
        if let Some(rule) =
            document.rules.iter().find(|rule| !self.checked.contains_key(&rule.name.text))
        {
            let message = format!("nothing uses the rule `{}`", rule.name.text);
            return Err(rule
                .name
                .span
                .error(message, "call it from a phase or a rule, or remove it"));
        }
        for (position, phase) in document.phases.iter().enumerate() {
            if !self.book.plays_outside_cards(position)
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
            for name in &limit.names {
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
        match self.words_compared.iter().find(|(word, _)| !self.words_made.contains(word)) {
            Some((word, span)) => Err(span.unknown("word", word, &self.words_made)),
            None => Ok(()),
        }
    }

    fn purchase(&self, name: &Name) -> Result<usize> {
        find("purchase", name, self.document.purchases.iter().map(|own| &own.name.text))
    }
}
