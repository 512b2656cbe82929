//! Evaluates rules outside a battle, over every way that their dice and cards can fall.
//!
//! Ways that leave a rule's locals the same are merged after each step, and a rule is evaluated
//! once for each set of arguments, so the work follows the outcomes and not the paths to them.

use std::collections::BTreeMap;
use std::rc::Rc;

use crate::error::Result;
use crate::value::at_most;
use crate::{
    Change, Effect, Error, Expression, Function, Number, Rulebook, Span, Statement, Term, Value,
};

/// Outcomes that one question may go through.
const MOST_WORK: usize = 3_000_000;

/// Each outcome that can happen, with its chance.
pub type Chances<T> = BTreeMap<T, f64>;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Held {
    Known(Value),
    /// So many cards of a deck, not yet looked at. Their total, or the best few, has far fewer
    /// outcomes than they have.
    Unseen(usize, Vec<u8>),
}

/// The locals of one rule.
type Locals = BTreeMap<usize, Held>;

/// A rule, the subject's side, and the arguments.
type Call = (usize, usize, Vec<Held>);

pub struct Exact<'r> {
    book: &'r Rulebook,
    /// Each side's value for each parameter.
    settings: [&'r [Value]; 2],
    side: usize,
    /// Those of the unit that is being equipped, so far.
    attributes: Vec<Value>,
    answered: BTreeMap<Call, Rc<Chances<Vec<Held>>>>,
    work: usize,
}

fn certainly<T: Ord>(outcome: T) -> Chances<T> {
    Chances::from([(outcome, 1.0)])
}

fn add<T: Ord>(chances: &mut Chances<T>, outcome: T, chance: f64) {
    *chances.entry(outcome).or_default() += chance;
}

fn needs_a_battle(span: Span) -> Error {
    span.error("this is only known in a battle", "here, use only parameters, dice and given values")
}

impl<'r> Exact<'r> {
    /// With one of the two sides as the subject.
    pub fn new(book: &'r Rulebook, settings: [&'r [Value]; 2], side: usize) -> Self {
        Self { book, settings, side, attributes: Vec::new(), answered: BTreeMap::new(), work: 0 }
    }

    /// The value of an expression that rolls no dice.
    pub fn constant(&mut self, expression: &Expression) -> Result<Value> {
        let locals = Locals::from([(self.book.own_unit, Held::Known(Value::Nobody))]);
        let (value, _) = self.known(expression, &locals)?.pop_first().expect("there is an outcome");
        Ok(value)
    }

    /// The attributes of a unit of a `troop`, where `own` gives any that the scenario has set.
    pub fn equip(&mut self, troop: usize, own: &[Option<Value>]) -> Result<Vec<Value>> {
        for (attribute, own) in self.book.attributes.iter().zip(own) {
            let value =
                own.clone().map_or_else(|| self.constant(&attribute.by_troop[troop]), Ok)?;
            if !matches!(value, Value::Number(_) | Value::Switch(_)) {
                return Err(not_a_number(attribute.by_troop[troop].span));
            }
            self.attributes.push(value);
        }
        Ok(std::mem::take(&mut self.attributes))
    }

    /// The chance of each first answer of a rule.
    pub fn odds(&mut self, rule: usize, arguments: &[Value]) -> Result<Chances<Value>> {
        self.work = 0;
        let arguments = arguments.iter().cloned().map(Held::Known).collect();
        let mut odds = Chances::new();
        for (answers, chance) in self.call(rule, arguments, Span::default())?.iter() {
            for (value, share) in self.reveal(answers[0].clone(), Span::default())? {
                add(&mut odds, value, chance * share);
            }
        }
        Ok(odds)
    }

    fn spend(&mut self, outcomes: usize, span: Span) -> Result<()> {
        self.work += outcomes;
        if self.work <= MOST_WORK {
            return Ok(());
        }
        Err(span.error(
            format!("the exact odds of this have more than {MOST_WORK} cases"),
            "ask of fewer dice, or of a deck with fewer different cards",
        ))
    }

    fn call(
        &mut self,
        rule: usize,
        arguments: Vec<Held>,
        span: Span,
    ) -> Result<Rc<Chances<Vec<Held>>>> {
        let key = (rule, self.side, arguments);
        if let Some(known) = self.answered.get(&key) {
            return Ok(Rc::clone(known));
        }
        let rule = &self.book.rules[rule];
        let (mut states, mut answers) = (Chances::new(), Chances::new());
        self.bind(&mut states, (Locals::new(), 1.0), &rule.arguments, &key.2, span)?;
        for (_, chance) in self.block(&rule.body, states, &mut answers)? {
            add(&mut answers, Vec::new(), chance);
        }
        let answers = Rc::new(answers);
        self.answered.insert(key, Rc::clone(&answers));
        Ok(answers)
    }

    /// Adds to `states` a state with the locals set. Cards that are read twice are looked at now.
    fn bind(
        &mut self,
        states: &mut Chances<Locals>,
        (mut state, chance): (Locals, f64),
        locals: &[usize],
        values: &[Held],
        span: Span,
    ) -> Result<()> {
        for (position, (&local, value)) in locals.iter().zip(values).enumerate() {
            match (value, self.book.locals[local].uses) {
                (_, 0) => {}
                (Held::Unseen(..), 2..) => {
                    for (cards, share) in self.reveal(value.clone(), span)? {
                        state.insert(local, Held::Known(cards));
                        let (later, rest) = (&locals[position + 1..], &values[position + 1..]);
                        self.bind(states, (state.clone(), chance * share), later, rest, span)?;
                    }
                    return Ok(());
                }
                _ => drop(state.insert(local, value.clone())),
            }
        }
        add(states, state, chance);
        self.spend(1, span)
    }

    /// Returns the states that come out at the end, and adds the others to `answers`.
    fn block(
        &mut self,
        block: &[Statement],
        mut states: Chances<Locals>,
        answers: &mut Chances<Vec<Held>>,
    ) -> Result<Chances<Locals>> {
        for statement in block {
            let mut next = Chances::new();
            for (state, chance) in states {
                self.statement(statement, (state, chance), &mut next, answers)?;
            }
            states = next;
        }
        Ok(states)
    }

    fn statement(
        &mut self,
        statement: &Statement,
        (state, chance): (Locals, f64),
        next: &mut Chances<Locals>,
        answers: &mut Chances<Vec<Held>>,
    ) -> Result<()> {
        match statement {
            Statement::Let(locals, value) => {
                for (values, share) in self.all(std::slice::from_ref(value), &state)? {
                    self.bind(next, (state.clone(), chance * share), locals, &values, value.span)?;
                }
            }
            Statement::Change(change, entry, amount) => {
                let Term::Local(local) = entry.term else { return Err(needs_a_battle(entry.span)) };
                for (amount, share) in self.known(amount, &state)? {
                    let value = match (change, &state[&local]) {
                        (Change::Add, Held::Known(old)) => {
                            Function::Add.apply(&[old.clone(), amount])
                        }
                        (Change::Take, Held::Known(old)) => {
                            Function::Subtract.apply(&[old.clone(), amount])
                        }
                        _ => Some(amount),
                    };
                    let value = Held::Known(value.ok_or_else(|| not_a_number(entry.span))?);
                    self.bind(
                        next,
                        (state.clone(), chance * share),
                        &[local],
                        &[value],
                        entry.span,
                    )?;
                }
            }
            Statement::If(condition, then, otherwise) => {
                for (holds, share) in self.known(condition, &state)? {
                    let start = Chances::from([(state.clone(), chance * share)]);
                    let taken = if holds.is_yes() { then } else { otherwise };
                    for (end, chance) in self.block(taken, start, answers)? {
                        add(next, only(&state, end), chance);
                    }
                }
            }
            Statement::Repeat(times, condition, body) => {
                for (count, share) in self.known(times, &state)? {
                    let count = count.number().ok_or_else(|| not_a_number(times.span))?;
                    let mut going = Chances::from([(state.clone(), chance * share)]);
                    for _ in 0..count.digits().min(crate::MOST_REPEATS.into()) {
                        let mut entering = Chances::new();
                        for (own, chance) in std::mem::take(&mut going) {
                            let holds = match condition {
                                Some(condition) => {
                                    self.known(condition, &own)?.contains_key(&Value::Switch(true))
                                }
                                None => true,
                            };
                            add(if holds { &mut entering } else { next }, own, chance);
                        }
                        for (end, chance) in self.block(body, entering, answers)? {
                            add(&mut going, only(&state, end), chance);
                        }
                        self.spend(1, times.span)?;
                    }
                    going.into_iter().for_each(|(end, chance)| add(next, end, chance));
                }
            }
            Statement::Answer(values) => {
                for (values, share) in self.all(values, &state)? {
                    add(answers, values, chance * share);
                }
            }
            // What is only said or counted changes no odds.
            Statement::Say(_)
            | Statement::Effect(Effect::Tally | Effect::Credit | Effect::ShowShot, _) => {
                add(next, state, chance);
            }
            Statement::Effect(_, values) => {
                return Err(needs_a_battle(
                    values.first().map(|value| value.span).unwrap_or_default(),
                ));
            }
            Statement::Choose(choice) => return Err(needs_a_battle(choice.unit.span)),
            Statement::Each(..) | Statement::EachContact(..) => {
                return Err(needs_a_battle(Span::default()));
            }
        }
        Ok(())
    }

    /// The values of several expressions together. A call gives all of its answers.
    fn all(&mut self, expressions: &[Expression], state: &Locals) -> Result<Chances<Vec<Held>>> {
        let mut lists = certainly(Vec::new());
        for expression in expressions {
            let own = match &expression.term {
                Term::Call(rule, arguments) => {
                    let mut own = Chances::new();
                    for (arguments, chance) in self.all(arguments, state)? {
                        for (answers, share) in self.call(*rule, arguments, expression.span)?.iter()
                        {
                            add(&mut own, answers.clone(), chance * share);
                        }
                    }
                    own
                }
                _ => self
                    .held(expression, state)?
                    .into_iter()
                    .map(|(one, chance)| (vec![one], chance))
                    .collect(),
            };
            self.spend(lists.len() * own.len(), expression.span)?;
            let joined = lists.iter().flat_map(|(list, chance)| {
                own.iter().map(move |(more, share)| ([&list[..], more].concat(), chance * share))
            });
            lists = joined.collect();
        }
        Ok(lists)
    }

    fn known(&mut self, expression: &Expression, state: &Locals) -> Result<Chances<Value>> {
        let mut values = Chances::new();
        for (held, chance) in self.held(expression, state)? {
            for (value, share) in self.reveal(held, expression.span)? {
                add(&mut values, value, chance * share);
            }
        }
        Ok(values)
    }

    fn held(&mut self, expression: &Expression, state: &Locals) -> Result<Chances<Held>> {
        let (span, mut outcomes) = (expression.span, Chances::new());
        let known = |value: &Value| Ok(certainly(Held::Known(value.clone())));
        match &expression.term {
            Term::Constant(value) => return known(value),
            Term::Parameter(parameter) => return known(&self.settings[self.side][*parameter]),
            Term::Enemy => return known(&Value::Side(1 - self.side)),
            Term::Local(local) => return Ok(certainly(state[local].clone())),
            Term::Attribute(_, own) => {
                return self.attributes.get(*own).map_or(Err(needs_a_battle(span)), known);
            }
            Term::Cell(row, column) => {
                for (row, chance) in self.known(row, state)? {
                    let Value::Row(cells) = row else { unreachable!("it was checked to be a row") };
                    add(&mut outcomes, Held::Known(Value::Number(cells[*column])), chance);
                }
            }
            Term::If(parts) => {
                for (holds, chance) in self.known(&parts[0], state)? {
                    for (value, share) in
                        self.held(&parts[if holds.is_yes() { 1 } else { 2 }], state)?
                    {
                        add(&mut outcomes, value, chance * share);
                    }
                }
            }
            Term::For(parts) => {
                let outer = self.side;
                if let Some((Value::Side(side), _)) = self.known(&parts[1], state)?.pop_first() {
                    self.side = side;
                }
                outcomes = self.held(&parts[0], state)?;
                self.side = outer;
            }
            Term::Call(..) => {
                for (mut answers, chance) in self.all(std::slice::from_ref(expression), state)? {
                    add(&mut outcomes, answers.swap_remove(0), chance);
                }
            }
            Term::Function(function, arguments) => {
                for (arguments, chance) in self.all(arguments, state)? {
                    for (value, share) in self.function(*function, arguments, span)? {
                        add(&mut outcomes, value, chance * share);
                    }
                }
            }
            _ => return Err(needs_a_battle(span)),
        }
        Ok(outcomes)
    }

    fn function(
        &mut self,
        function: Function,
        mut arguments: Vec<Held>,
        span: Span,
    ) -> Result<Chances<Held>> {
        use Held::{Known, Unseen};

        let values = match (function, &arguments[..]) {
            (Function::Roll, [Known(Value::Number(faces))]) => {
                let faces = faces.digits().clamp(1, crate::MOST_FACES.into());
                self.spend(faces as usize, span)?;
                (1..=faces).map(|face| (Value::whole(face), 1.0 / faces as f64)).collect()
            }
            (Function::Draw, [Known(Value::Number(count)), Known(Value::Cards(deck))]) => {
                return Ok(certainly(Unseen(at_most(*count, deck), deck.clone())));
            }
            (Function::Total, [Unseen(count, deck)]) => {
                let add = |total: &i64, card, copies| total + i64::from(card) * copies as i64;
                let totals = self.summaries(*count, deck, 0, add, span)?;
                totals.into_iter().map(|(total, chance)| (Value::whole(total), chance)).collect()
            }
            (Function::Best, [Known(Value::Number(kept)), Unseen(count, deck)]) => {
                self.best(at_most(*kept, deck), *count, deck, span)?
            }
            (Function::Shuffle, [Known(Value::Cards(cards))]) => self.orders(cards, span)?,
            _ if let Some(position) =
                arguments.iter().position(|own| matches!(own, Unseen(..))) =>
            {
                let mut outcomes = Chances::new();
                for (cards, chance) in self.reveal(arguments[position].clone(), span)? {
                    arguments[position] = Known(cards);
                    for (value, share) in self.function(function, arguments.clone(), span)? {
                        add(&mut outcomes, value, chance * share);
                    }
                }
                return Ok(outcomes);
            }
            _ => {
                let known = arguments
                    .into_iter()
                    .filter_map(|own| if let Known(value) = own { Some(value) } else { None });
                certainly(
                    function.apply(&known.collect::<Vec<_>>()).ok_or_else(|| not_a_number(span))?,
                )
            }
        };
        Ok(values.into_iter().map(|(value, chance)| (Known(value), chance)).collect())
    }

    /// Drawn cards come highest first, here and in a battle.
    fn reveal(&mut self, held: Held, span: Span) -> Result<Chances<Value>> {
        match held {
            Held::Known(value) => Ok(certainly(value)),
            Held::Unseen(count, deck) => self.best(count, count, &deck, span),
        }
    }

    fn best(
        &mut self,
        kept: usize,
        count: usize,
        deck: &[u8],
        span: Span,
    ) -> Result<Chances<Value>> {
        let add = |hand: &Vec<u8>, card, copies: usize| {
            hand.iter().copied().chain(std::iter::repeat_n(card, copies)).take(kept).collect()
        };
        let hands = self.summaries(count, deck, Vec::new(), add, span)?;
        Ok(hands.into_iter().map(|(hand, chance)| (Value::Cards(hand), chance)).collect())
    }

    /// The chance of each summary of a hand of `count` cards. `add` folds so many copies of a card
    /// into a summary, and the highest come first.
    fn summaries<S: Ord>(
        &mut self,
        count: usize,
        deck: &[u8],
        empty: S,
        add: impl Fn(&S, u8, usize) -> S,
        span: Span,
    ) -> Result<Chances<S>> {
        // Counting hands in whole numbers keeps the result exact: 64 choose 32 fits in a u64.
        let mut ways = BTreeMap::from([((0, empty), 1_u64)]);
        for (card, copies) in copies(deck).into_iter().rev() {
            let mut next = BTreeMap::new();
            self.spend(ways.len() * (copies + 1), span)?;
            for ((drawn, summary), hands) in &ways {
                for taken in 0..=copies.min(count - drawn) {
                    *next.entry((drawn + taken, add(summary, card, taken))).or_default() +=
                        hands * choose(copies, taken);
                }
            }
            ways = next;
        }
        let (all, full) = (
            choose(deck.len(), count) as f64,
            ways.into_iter().filter(|((drawn, _), _)| *drawn == count),
        );
        Ok(full.map(|((_, summary), hands)| (summary, hands as f64 / all)).collect())
    }

    /// Every order of some cards.
    fn orders(&mut self, cards: &[u8], span: Span) -> Result<Chances<Value>> {
        let mut starts = certainly((Vec::new(), copies(cards)));
        for left in (1..=cards.len()).rev() {
            let mut longer = Chances::new();
            for ((start, rest), chance) in starts {
                self.spend(rest.len(), span)?;
                for (&card, &copies) in rest.iter().filter(|(_, copies)| **copies > 0) {
                    let (mut start, mut rest) = (start.clone(), rest.clone());
                    start.push(card);
                    rest.insert(card, copies - 1);
                    add(&mut longer, (start, rest), chance * copies as f64 / left as f64);
                }
            }
            starts = longer;
        }
        Ok(starts.into_iter().map(|((order, _), chance)| (Value::Cards(order), chance)).collect())
    }
}

/// Drops the locals that a block made, so that states which differ only in those merge.
fn only(outer: &Locals, mut inner: Locals) -> Locals {
    inner.retain(|local, _| outer.contains_key(local));
    inner
}

fn copies(cards: &[u8]) -> BTreeMap<u8, usize> {
    let mut copies = BTreeMap::new();
    cards.iter().for_each(|&card| *copies.entry(card).or_default() += 1);
    copies
}

fn choose(from: usize, taken: usize) -> u64 {
    (0..taken).fold(1_u128, |ways, own| ways * (from - own) as u128 / (own + 1) as u128) as u64
}

/// For a parameter that is a word such as "none" where it is reckoned with, or for an overflow.
pub fn not_a_number(span: Span) -> Error {
    span.error(
        format!(
            "this is not a number of at most 18 digits and {} decimal places",
            Number::MOST_PLACES
        ),
        "if it can be a word such as \"none\", ask that first with `is`",
    )
}
