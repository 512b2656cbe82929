//! The names and types of statements.

use super::expression::{constant, make};
use super::modifier::reckon;
use super::{Checker, find};
use crate::error::Result;
use crate::syntax::{self, Name, SayLine, Statement as Written};
use crate::{
    Block, Change, Effect, Expression, Function, Piece, Property, Saying, Span, Statement, Term,
    Type, UseKind, Value,
};

impl Checker<'_> {
    pub(super) fn block(&mut self, written: &[Written]) -> Result<Block> {
        self.scoped(false, |checker| checker.statements(written))
    }

    /// Leaves their locals in scope.
    pub(super) fn statements(&mut self, written: &[Written]) -> Result<Block> {
        if let Some(Written::Answer(span, _)) =
            written.iter().rev().skip(1).find(|own| matches!(own, Written::Answer(..)))
        {
            let help = "put it under an `if`, or remove them";
            return Err(span.error("the steps after this can never be reached", help));
        }
        let span = self.document.head;
        written.iter().map(|own| self.nested(span, |checker| checker.statement(own))).collect()
    }

    fn statement(&mut self, written: &Written) -> Result<Statement> {
        Ok(match written {
            Written::Let(names, value) => self.naming(names, value)?,
            Written::Amend(name, value) => {
                self.frame.value.clone_from(&name.text);
                let value = self.value(value)?;
                Statement::Let(vec![self.bind(name, value.ty)?], value)
            }
            Written::Change(change, entry, amount) => self.change(*change, entry, amount)?,
            Written::Hook(heading, condition, body) => {
                let own = self.use_of(UseKind::Trigger, self.text(*heading), *heading)?;
                let condition =
                    condition.as_ref().map(|own| self.value_as(own, Type::Switch)).transpose()?;
                let condition =
                    condition.unwrap_or_else(|| constant(Value::Switch(true), *heading));
                let assumed = make(Term::Assumed(own, condition.into()), Type::Switch, *heading);
                Statement::If(assumed, vec![Statement::Used(own, self.block(body)?)], Vec::new())
            }
            Written::Queue(rule, unit) => {
                self.effects += 1;
                Statement::Queue(self.queue(rule)?, self.pure_as(unit, Type::Unit)?)
            }
            Written::Nearest(set, place, body) => {
                if !matches!(set.ty, Type::Unit) || set.is_listed {
                    return Err(set
                        .name
                        .span
                        .error("only a unit on the table can be the nearest", "write `unit`"));
                }
                let place = self.pure_as(place, Type::Place)?;
                self.scoped(true, |checker| {
                    Ok(Statement::Nearest(checker.set(set)?.into(), place, checker.block(body)?))
                })?
            }
            Written::If(condition, then, otherwise) => Statement::If(
                self.value_as(condition, Type::Switch)?,
                self.block(then)?,
                self.block(otherwise)?,
            ),
            Written::Each(set, body) => self.scoped(true, |checker| {
                Ok(Statement::Each(checker.set(set)?.into(), checker.block(body)?))
            })?,
            Written::EachContact([attacker, defender], condition, body) => {
                self.scoped(true, |checker| {
                    let units =
                        [checker.bind(attacker, Type::Unit)?, checker.bind(defender, Type::Unit)?];
                    let condition = checker.condition(condition.as_ref())?;
                    Ok(Statement::EachContact(units, condition, checker.block(body)?))
                })?
            }
            Written::Repeat(times, condition, body) => {
                let times = self.value_as(times, Type::Whole)?;
                self.scoped(true, |checker| {
                    let condition = checker.condition(condition.as_ref())?;
                    Ok(Statement::Repeat(times, condition, checker.block(body)?))
                })?
            }
            Written::Choose(choice) => Statement::Choose(self.choice(choice)?.into()),
            Written::Effect(span, effect, (_, types), values) => {
                self.effect(*span, *effect, types, values)?
            }
            Written::Say(event, is_heading, lines) => {
                let was_saying = std::mem::replace(&mut self.frame.is_saying, true);
                let saying = self.scoped(false, |checker| checker.saying(event, lines))?;
                self.frame.is_saying = was_saying;
                self.effects += 1;
                self.book.sayings.push(Saying { is_heading: *is_heading, ..saying });
                Statement::Say(self.book.sayings.len() - 1)
            }
            Written::Answer(span, values) => self.answer(*span, values)?,
        })
    }

    fn naming(&mut self, names: &[Name], written: &syntax::Expression) -> Result<Statement> {
        self.frame.value = names.first().map(|name| name.text.clone()).unwrap_or_default();
        let value = match &written.term {
            syntax::Term::Call(name, arguments) => {
                self.call(name, arguments, written.span, names.len())?
            }
            _ if names.len() == 1 => self.value(written)?,
            _ => return Err(written.span.error("this gives only one value", "give it one name")),
        };
        let types = match value.term {
            Term::Call(rule, _) => self.book.rules[rule].answers.clone(),
            _ => vec![value.ty],
        };
        let bind = |(name, ty): (&Name, Type)| {
            if self.local(&name.text).is_some() {
                let help = format!("change it with `set {} to ...`", name.text);
                return Err(name.span.error(format!("`{}` already has a value", name.text), help));
            }
            self.bind(name, ty)
        };
        Ok(Statement::Let(names.iter().zip(types).map(bind).collect::<Result<_>>()?, value))
    }

    fn change(
        &mut self,
        change: Change,
        entry: &syntax::Expression,
        amount: &syntax::Expression,
    ) -> Result<Statement> {
        self.frame.value = self.text(entry.span);
        let entry = self.pure(entry)?;
        if let Term::Word(state, words) = &entry.term
            && matches!(state.term, Term::Entry(..))
        {
            self.effects += 1;
            return Ok(Statement::Change(
                Change::Set,
                (**state).clone(),
                self.next_state(change, state, words, amount)?,
            ));
        }
        match (&entry.term, entry.ty) {
            (Term::Local(local), Type::Whole | Type::Switch | Type::Word) => {
                self.book.locals[*local].is_changed = true;
            }
            (Term::Entry(..), _) => self.effects += 1,
            (Term::Property(_, Property::Score), _) => {
                self.effects += 1;
                self.book.has.score = true;
            }
            _ => {
                return Err(entry.span.error(
                    "this cannot be changed",
                    "change an entry of a sheet, a marker, a side's score or a named whole number",
                ));
            }
        }
        if change != Change::Set && entry.ty != Type::Whole {
            return Err(entry.span.error(format!("this is {}", entry.ty), "change it with `set`"));
        }
        let amount = self.value_as(amount, entry.ty)?;
        Ok(Statement::Change(change, entry, amount))
    }

    /// A state is set to one of its words, or goes so many along them, but not past either end.
    fn next_state(
        &mut self,
        change: Change,
        state: &Expression,
        words: &[String],
        amount: &syntax::Expression,
    ) -> Result<Expression> {
        if change == Change::Set {
            let word = self.value(amount)?;
            return self.position_among(word, words);
        }
        let way = if change == Change::Add { Function::Add } else { Function::Subtract };
        let moved = reckon(way, state.clone(), self.value_as(amount, Type::Whole)?);
        let [first, last] =
            [0, words.len() as i64 - 1].map(|end| constant(Value::whole(end), state.span));
        Ok(reckon(Function::Min, reckon(Function::Max, moved, first), last))
    }

    /// A unit or a brigade stands for its side, and a unit or a side for its brigade.
    fn argument(&mut self, written: &syntax::Expression, wanted: Type) -> Result<Expression> {
        if !matches!(wanted, Type::Side | Type::Brigade) {
            return self.value_as(written, wanted);
        }
        let value = self.value(written)?;
        let property = match (value.ty, wanted) {
            (Type::Unit | Type::Brigade, Type::Side) => Property::SideOf,
            (Type::Unit | Type::Side, Type::Brigade) => Property::BrigadeOf,
            _ => return super::expression::fit(value, wanted),
        };
        Ok(make(Term::Property(value.into(), property), wanted, written.span))
    }

    /// What an effect needs of the rest of the rulebook.
    fn check_effect(&mut self, span: Span, effect: Effect, values: &[Expression]) -> Result<()> {
        let (book, refuse) =
            (&self.book, |message: &str, help: &str| Err(span.error(message, help)));
        let lacks = |item| book.points.as_ref().is_some_and(|own| own.item(item).is_none());
        match effect {
            Effect::RecordTest if values.len() > 2 && values.len() - 2 != book.curves.len() => {
                refuse(
                    "this does not give one number for each of the `curves`",
                    "list them alike, like `curves hits, level`",
                )
            }
            Effect::Receive if lacks("received") => {
                refuse("the ledger has no word for this", "add `received = \"...\"` under `points`")
            }
            Effect::Forfeit if lacks("forfeited") => refuse(
                "the ledger has no word for this",
                "add `forfeited = \"...\"` under `points`",
            ),
            Effect::Enter if book.has.lines && values.len() > 1 => {
                refuse("a line of squares arrives only where it started", "write `arrives` alone")
            }
            Effect::Advance | Effect::Recoil if book.has.lines => refuse(
                "a line of squares cannot move so",
                "give it a `route straight`, or write `falls back` alone",
            ),
            Effect::Lay if book.ground != crate::Ground::Inches => {
                refuse("this is only for ground that is measured in inches", "remove it")
            }
            Effect::Lay => {
                let Some(kinds) = self.words_of(&values[0]) else {
                    return refuse(
                        "it cannot be told which kinds this can lay",
                        "write here a kind in quotes, or a cell of a column of `(terrain)`",
                    );
                };
                if kinds != crate::terrain_words() {
                    for kind in kinds.into_iter().filter(|own| own != crate::NO_TERRAIN) {
                        self.check_kind(&constant(
                            Value::Word(kind.as_str().into()),
                            values[0].span,
                        ))?;
                        self.book.laid.push(kind);
                    }
                }
                Ok(())
            }
            _ => Ok(()),
        }
    }

    fn effect(
        &mut self,
        span: Span,
        effect: Effect,
        types: &[Type],
        written: &[syntax::Expression],
    ) -> Result<Statement> {
        let values = written.iter().zip(types).map(|(value, &ty)| self.argument(value, ty));
        let mut values = values.collect::<Result<Vec<_>>>()?;
        self.check_effect(span, effect, &values)?;
        self.effects += 1;
        let has = &mut self.book.has;
        match effect {
            Effect::Turn | Effect::TurnToEnemy | Effect::TurnBy => has.facing = true,
            Effect::TakeInitiative | Effect::DiceForInitiative => has.initiative = true,
            Effect::RecordTest => has.morale_tests = true,
            Effect::Arrive => has.arrivals = true,
            Effect::Enter | Effect::Reserve => has.returns = true,
            Effect::Put => has.placed_objectives = true,
            Effect::EndTurn => has.end_of_turn = true,
            Effect::TakeStock => has.stock = true,
            _ => {}
        }
        if matches!(effect, Effect::FallBack | Effect::TurnToEnemy | Effect::TurnBy | Effect::Put) {
            self.needs_ground(span)?;
        }
        let book = &self.book;
        let (thing, known): (_, Vec<_>) = match effect {
            Effect::Win | Effect::Draw => {
                ("ending", book.endings.iter().map(|own| &own.name).collect())
            }
            Effect::Tally => ("tally", book.tallies.iter().collect()),
            Effect::Note => (
                "item of the journal",
                book.inventory.journal.iter().flat_map(|own| &own.items).collect(),
            ),
            Effect::Credit => ("purchase", book.purchases.iter().map(|own| &own.name).collect()),
            Effect::CreditPurchase if !self.frame.is_in_purchase => {
                let help = "move it into an option that costs something";
                return Err(span.error("there is no purchase here", help));
            }
            Effect::Open | Effect::Receive | Effect::Forfeit if book.points.is_none() => {
                let help = "add a line like `points \"order\" in \"orders.csv\"`";
                return Err(span.error("this game has no points", help));
            }
            _ => return Ok(Statement::Effect(effect, values)),
        };
        // The word becomes its position in the list that it is from.
        let word = values.iter_mut().find(|value| value.ty == Type::Word).expect("it takes a word");
        let Term::Constant(Value::Word(text)) = &word.term else {
            return Err(word
                .span
                .error(format!("this must name the {thing}"), "write it in quotes"));
        };
        let position = find(thing, &Name { text: text.to_string(), span: word.span }, known)?;
        (word.term, word.ty) = (Term::Constant(Value::whole(position as i64)), Type::Whole);
        Ok(Statement::Effect(effect, values))
    }

    fn answer(&mut self, span: Span, written: &[syntax::Expression]) -> Result<Statement> {
        (self.frame.exits, self.frame.value) = (self.frame.exits + 1, self.frame.rule.clone());
        let mut values = Vec::new();
        let mut types = Vec::new();
        for value in written {
            // A rule can pass on all the answers of another.
            if let (syntax::Term::Call(name, arguments), 1) = (&value.term, written.len())
                && self.document.rules.iter().any(|rule| rule.name.text == name.text)
            {
                values.push(self.call(name, arguments, value.span, 0)?);
            } else {
                values.push(self.value(value)?);
            }
            match values.last().expect("it was just added") {
                Expression { term: Term::Call(rule, _), .. } if written.len() == 1 => {
                    types.extend(&self.book.rules[*rule].answers)
                }
                value => types.push(value.ty),
            }
        }
        let is_plain = |ty: &Type| {
            matches!(ty, Type::Whole | Type::Decimal | Type::Switch | Type::Word | Type::Cards)
        };
        if types.len() < values.len() || !types.iter().all(is_plain) {
            let help = "answer a number, a word, cards, or `yes` or `no`";
            return Err(span.error("a rule cannot answer this", help));
        }
        if *self.frame.answers.get_or_insert_with(|| types.clone()) != types {
            let help = "let every way out of a rule answer the same kinds of value";
            return Err(span.error("this is unlike the rule's earlier answer", help));
        }
        Ok(Statement::Answer(values))
    }

    fn saying(&mut self, event: &Name, lines: &[SayLine]) -> Result<Saying> {
        let (values, fields, clauses) = Default::default();
        let mut saying = Saying {
            event: event.text.clone(),
            span: event.span,
            rule: self.frame.rule.clone(),
            is_heading: false,
            values,
            fields,
            clauses,
        };
        for line in lines {
            match line {
                SayLine::With(name, written) => {
                    let itself = syntax::Expression {
                        term: syntax::Term::Name(name.text.clone()),
                        span: name.span,
                    };
                    let position =
                        self.said(written.as_ref().unwrap_or(&itself), Some(name), &mut saying)?;
                    let value = &mut saying.values[position];
                    value.0 = Some(self.bind(name, value.1.ty)?);
                }
                SayLine::Clause(written, condition) => {
                    let condition = self.condition(condition.as_ref())?.map(|condition| {
                        saying.values.push((None, condition));
                        saying.values.len() - 1
                    });
                    let piece = |piece: &Piece<syntax::Expression>| match piece {
                        Piece::Text(text) => Ok(Piece::Text(text.clone())),
                        Piece::Dice => Ok(Piece::Dice),
                        Piece::Modifiers(value) => Ok(Piece::Modifiers(value.clone())),
                        Piece::Value(value, style) => {
                            Ok(Piece::Value(self.said(value, None, &mut saying)?, style.clone()))
                        }
                    };
                    let pieces = written.iter().map(piece).collect::<Result<_>>()?;
                    saying.clauses.push((condition, pieces));
                }
            }
        }
        Ok(saying)
    }

    /// Adds a value to a saying, and makes it a field if it has a name that no other has taken.
    fn said(
        &mut self,
        written: &syntax::Expression,
        name: Option<&Name>,
        saying: &mut Saying,
    ) -> Result<usize> {
        let value = self.pure(written)?;
        if matches!(value.ty, Type::Bands(_) | Type::Row(_) | Type::Battle | Type::Nobody) {
            return Err(value
                .span
                .error(format!("{} cannot be said", value.ty), "say a part of it"));
        }
        let field = match (name, &written.term) {
            (Some(name), _) | (None, syntax::Term::Field(_, name)) => Some(&name.text),
            (None, syntax::Term::Name(name)) => Some(name),
            _ => None,
        };
        let is_free = |field: &&String| {
            *field != "event" && saying.fields.iter().all(|(taken, _)| taken != *field)
        };
        let field = field.filter(is_free).map(|field| (field.clone(), saying.values.len()));
        saying.fields.extend(field);
        saying.values.push((None, value));
        Ok(saying.values.len() - 1)
    }
}
