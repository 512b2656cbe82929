//! Lowers statements. Every call is expanded where it stands.

use sandtable_language::{
    Change, Expression, MOST_REPEATS, Set, Span, Statement, Term, Type, UseKind, Value,
};

use super::builtins::HUNDREDTHS;
use super::operand::{Member, Operand};
use super::usage::Skipped;
use super::{Compiler, Result};
use crate::program::{Act, Measure, NO, Op, Who, YES};
use crate::word::{Arithmetic, Test};

/// The rule that is being expanded.
#[derive(Default)]
pub struct Frame {
    /// Where its answers go if lanes leave it at different places.
    variables: Vec<Operand>,
    /// The depth of branches and loops at its start.
    pub depth: usize,
    pub has_stops: bool,
    /// Its answers, if all lanes leave it together.
    answers: Option<Vec<Operand>>,
    /// Nothing more of the block that is being lowered can be reached.
    pub has_left: bool,
}

impl<'b> Compiler<'b> {
    pub(super) fn call(
        &mut self,
        rule: usize,
        arguments: Vec<Operand>,
        span: Span,
    ) -> Result<Vec<Operand>> {
        self.spend(span)?;
        self.answers_of((rule, arguments), |compiler, own| compiler.expand(rule, own, span))
    }

    fn expand(&mut self, rule: usize, arguments: Vec<Operand>, span: Span) -> Result<Vec<Operand>> {
        let rule = &self.book.rules[rule];
        let subject = arguments.first().cloned().unwrap_or(Operand::Battle);
        for (&local, argument) in rule.arguments.iter().zip(arguments) {
            self.bind(local, argument, !rule.is_pure, span)?;
        }
        let answers = rule.answers.iter().filter(|_| rule.leaves_early);
        let variables = answers
            .map(|&ty| self.variable(ty, if ty == Type::Decimal { HUNDREDTHS } else { 0 }))
            .collect();
        self.calls += 1;
        let answers = self.with_subject(subject, |compiler| {
            let answers = compiler.routine(&rule.name, &rule.body, variables)?;
            if rule.after.is_empty() {
                return Ok(answers);
            }
            let answers = answers.into_iter().map(|own| compiler.settle(own)).collect();
            compiler.after(&rule.name, &rule.after).map(|()| answers)
        });
        self.calls -= 1;
        answers
    }

    /// What house rules add to a rule or a phase.
    pub(super) fn after(&mut self, name: &str, block: &'b [Statement]) -> Result<()> {
        self.named("after", |compiler| compiler.routine(name, block, Vec::new())).map(drop)
    }

    /// The body of a rule or a phase. What it answers may be in its own temporaries, so they are
    /// left for the caller to free.
    pub(super) fn routine(
        &mut self,
        name: &str,
        body: &'b [Statement],
        variables: Vec<Operand>,
    ) -> Result<Vec<Operand>> {
        let outer = std::mem::replace(
            &mut self.frame,
            Frame { variables, depth: self.depth, ..Frame::default() },
        );
        let (block, ()) = self
            .capture_known(|compiler| compiler.named(name, |compiler| compiler.statements(body)))?;
        let Frame { variables, has_stops, answers, .. } = std::mem::replace(&mut self.frame, outer);
        match has_stops {
            true => self.emit(Op::Scope(block.0)),
            false => self.inline(block),
        }
        Ok(answers.unwrap_or(variables))
    }

    /// A local of a rule that changes nothing need not be copied to keep its value.
    pub(super) fn bind(
        &mut self,
        local: usize,
        value: Operand,
        may_change: bool,
        span: Span,
    ) -> Result<()> {
        let own = &self.book.locals[local];
        let value = if own.is_changed {
            let variable = self.variable(own.ty, 0);
            self.assign(&variable, &value, (own.ty, span))?;
            variable
        } else if may_change {
            self.settle(value)
        } else {
            value
        };
        self.locals[local] = Some((value, self.secrets));
        Ok(())
    }

    pub(super) fn statements(&mut self, block: &'b [Statement]) -> Result<()> {
        // What a step's own condition has queued waits for the whole of that step.
        let outer = self.calls == 0 && std::mem::take(&mut self.has_queued);
        for (position, statement) in block.iter().enumerate() {
            if self.frame.has_left {
                self.usage.skip(Skipped::Block(&block[position..]));
                break;
            }
            // A statement that only acts tells its caller nothing, so its secrets go no further.
            let (in_use, secrets) = (self.registers.in_use(), std::mem::take(&mut self.secrets));
            self.statement(statement)?;
            if self.calls == 0 && self.has_queued {
                self.play_queued()?;
            }
            let names_values = matches!(statement, Statement::Let(locals, _) if !locals.is_empty());
            let is_heard = names_values
                || matches!(
                    statement,
                    Statement::If(..) | Statement::Used(..) | Statement::Answer(_)
                );
            self.secrets = secrets | if is_heard { self.secrets } else { 0 };
            if !names_values && self.frame.answers.is_none() {
                self.release(in_use);
            }
        }
        self.has_queued |= outer;
        Ok(())
    }

    /// All the answers of a call, or else the one value.
    fn answers(&mut self, expression: &'b Expression) -> Result<Vec<Operand>> {
        match &expression.term {
            Term::Call(rule, written) => {
                let arguments = self.values(written)?;
                self.call(*rule, arguments, expression.span)
            }
            _ => Ok(vec![self.value(expression)?]),
        }
    }

    fn statement(&mut self, statement: &'b Statement) -> Result<()> {
        match statement {
            Statement::Let(locals, value) => {
                let name = locals.first().map_or("", |&local| &self.book.locals[local].name);
                let values = self.named(name, |compiler| compiler.answers(value))?;
                locals
                    .iter()
                    .zip(values)
                    .try_for_each(|(&local, own)| self.bind(local, own, true, value.span))?;
            }
            Statement::Change(change, entry, amount) => self.change(*change, entry, amount)?,
            Statement::If(condition, then, otherwise) => match self.holds(condition)? {
                when @ (YES | NO) => {
                    self.usage.skip(Skipped::Block(if when == YES { otherwise } else { then }));
                    self.statements(if when == YES { then } else { otherwise })?;
                }
                when => {
                    let mut branch = |block| {
                        self.branch(|compiler| compiler.statements(block)).map(|(code, ())| code)
                    };
                    let (then, otherwise) = (branch(then)?, branch(otherwise)?);
                    if !(then.is_empty() && otherwise.is_empty()) {
                        self.emit(Op::If { when, then, otherwise });
                    }
                }
            },
            Statement::Each(set, body) => {
                self.each(set, &mut |compiler| {
                    let (code, ()) = compiler.branch(|compiler| compiler.statements(body))?;
                    compiler.code.extend(code);
                    Ok(())
                })?;
            }
            Statement::Nearest(set, place, body) => self.nearest(set, place, body)?,
            Statement::Queue(queued, unit) => {
                let unit = self.member(unit)?;
                self.queue(*queued, unit);
            }
            Statement::Used(own, body) => {
                let book = self.book;
                // A replay must know where the dice of a rule that lists them begin.
                let lists_dice = |saying: &sandtable_language::Saying| {
                    saying.rule == book.uses[*own].name && saying.lists_dice()
                };
                match (&book.uses[*own].kind, &book.uses[*own].house_rule) {
                    // An option names its house rule itself, and only if it is taken.
                    (UseKind::Trigger, Some(_)) if !matches!(body[..], [Statement::Choose(_)]) => {
                        self.note_use(*own, None)
                    }
                    (UseKind::Rule, _) if book.sayings.iter().any(lists_dice) => {
                        self.note_use(*own, None)
                    }
                    _ => self.count_use(*own),
                }
                self.named(&book.uses[*own].name, |compiler| compiler.statements(body))?;
            }
            Statement::EachContact(locals, condition, body) => {
                self.each_contact(*locals, condition.as_ref(), body)?
            }
            Statement::Repeat(times, condition, body) => {
                self.repeat(times, condition.as_ref(), body)?
            }
            Statement::Choose(choice) => self.choice(choice)?,
            Statement::Effect(effect, values) => self.effect(*effect, values)?,
            Statement::Say(saying) => self.say(*saying)?,
            Statement::Answer(written) => self.answer(written)?,
        }
        Ok(())
    }

    fn answer(&mut self, written: &'b [Expression]) -> Result<()> {
        let values = match written {
            [only] => self.answers(only)?,
            several => self.values(several)?,
        };
        self.frame.has_left = true;
        if self.depth == self.frame.depth && !self.frame.has_stops {
            self.frame.answers = Some(values);
            return Ok(());
        }
        for (position, (variable, value)) in
            self.frame.variables.clone().iter().zip(&values).enumerate()
        {
            let own = &written[position.min(written.len() - 1)];
            let ty = if matches!(value, Operand::Known(Value::Word(_))) && own.ty != Type::Whole {
                Type::Word
            } else {
                own.ty
            };
            self.assign(variable, value, (ty, own.span))?;
        }
        self.frame.has_stops = true;
        self.emit(Op::Stop);
        Ok(())
    }

    fn change(
        &mut self,
        change: Change,
        entry: &'b Expression,
        written: &'b Expression,
    ) -> Result<()> {
        let mut value = self.value(written)?;
        if let Term::Local(local) = entry.term {
            let (variable, secrets) = self.locals[local].as_mut().expect("it was bound");
            *secrets |= self.secrets;
            if let variable @ Operand::Flag(_) = variable.clone() {
                return self.assign(&variable, &value, (entry.ty, written.span));
            }
        }
        if change != Change::Set
            && matches!(&value, Operand::Known(amount) if *amount == Value::whole(0))
        {
            return Ok(());
        }
        if change == Change::Take {
            let (zero, amount) =
                (self.registers.constant(0), self.slot(&value, (entry.ty, written.span), 0)?);
            value = Operand::settled(self.arithmetic(Arithmetic::Subtract, zero, amount), 0);
        }
        if let Term::Entry(owner, position) = &entry.term {
            let owner = self.value(owner)?;
            return self.write_entry(&owner, *position, change == Change::Set, (&value, written));
        }
        let (amount, to) =
            (self.slot(&value, (entry.ty, written.span), 0)?, self.number(entry, 0)?);
        self.registers.touch(to.table, 0..1, true);
        self.emit(if change == Change::Set {
            Op::Store { to, from: amount }
        } else {
            Op::Accumulate { to, amount }
        });
        Ok(())
    }

    fn repeat(
        &mut self,
        times: &'b Expression,
        condition: Option<&'b Expression>,
        body: &'b [Statement],
    ) -> Result<()> {
        let count = self.value(times)?;
        if matches!(&count, Operand::Known(once) if *once == Value::whole(1)) {
            let when = self.holds(condition)?;
            return self.when(when, |compiler| compiler.statements(body));
        }
        let left = self.slot(&count, (times.ty, times.span), 0)?;
        let (left, amount) = (self.copy(left), self.registers.constant(-1));
        let (body, again) = self.repeated(|compiler| {
            let zero = compiler.registers.constant(0);
            let (has_more, holds) =
                (compiler.compare(Test::Less, zero, left), compiler.holds(condition)?);
            let again = compiler.both(has_more, holds);
            compiler.emit(Op::Accumulate { to: left, amount });
            compiler.when(again, |compiler| compiler.statements(body))?;
            Ok(again)
        })?;
        let known = if let (Operand::Known(count), None) = (&count, condition) {
            count.number()
        } else {
            None
        };
        if known.is_some_and(|count| count.digits() > MOST_REPEATS.into()) {
            return Err(times
                .span
                .error(format!("this is more than {MOST_REPEATS} times"), "repeat it less often"));
        }
        let charge =
            Some(self.charge(&body, known.map_or(1, |count| count.digits()), times.span)?.into());
        self.emit(Op::Repeat { again, body, charge });
        Ok(())
    }

    /// Of two that are equally near, it takes the one that its player would take first.
    fn nearest(
        &mut self,
        set: &'b Set,
        place: &'b Expression,
        body: &'b [Statement],
    ) -> Result<()> {
        let (from, mut sides) = (self.value(place)?.spot(place.span)?, Vec::new());
        let [picked, least] = [-1, 1 << 29].map(|first| {
            let first = self.registers.constant(first);
            self.copy(first)
        });
        self.each(set, &mut |compiler| {
            let unit =
                compiler.locals[set.local].as_ref().expect("it was bound").0.member(place.span)?;
            let (to, b) = (compiler.registers.temporary(), compiler.place_of(unit));
            sides.push(unit.side);
            compiler.emit(Op::Measure(Measure::Distance { to, a: from, b }.into()));
            let (is_nearer, own) =
                (compiler.compare(Test::Less, to, least), compiler.index_of(unit));
            compiler.when(is_nearer, |compiler| {
                compiler.emit(Op::Store { to: least, from: to });
                compiler.emit(Op::Store { to: picked, from: own });
                Ok(())
            })
        })?;
        sides.into_iter().try_for_each(|side| {
            self.for_picked((side, picked), true, place.span, |compiler, unit| {
                compiler.locals[set.local] = Some((Operand::Member(unit), 0));
                compiler.with_subject(Operand::Member(unit), |compiler| compiler.statements(body))
            })
        })
    }

    fn each_contact(
        &mut self,
        locals: [usize; 2],
        condition: Option<&'b Expression>,
        body: &'b [Statement],
    ) -> Result<()> {
        let (again, found) = (self.registers.flag(), [(); 2].map(|()| self.registers.flag()));
        let [attacker, defender] = [(); 2].map(|()| self.registers.temporary());
        self.touch_contacts(false);
        let (body, ()) = self.repeated(|compiler| {
            compiler.emit(Op::Measure(Measure::OldestContact { found, attacker, defender }.into()));
            compiler.emit(Op::StoreFlag { to: again, from: NO });
            for (side, is_attacking) in found.into_iter().enumerate() {
                let units = [(side, attacker), (1 - side, defender)].map(|(side, slot)| Member {
                    ty: Type::Unit,
                    side,
                    who: Who::ByLane(slot),
                });
                locals.into_iter().zip(units).for_each(|(local, unit)| {
                    compiler.locals[local] = Some((Operand::Member(unit), 0))
                });
                let fight = |compiler: &mut Self| {
                    let holds = compiler.holds(condition)?;
                    compiler.when(holds, |compiler| {
                        compiler.emit(Op::StoreFlag { to: again, from: YES });
                        compiler.statements(body)
                    })
                };
                compiler.when(is_attacking, |compiler| {
                    compiler.with_subject(Operand::Member(units[0]), fight)
                })?;
            }
            Ok(())
        })?;
        let span = condition.map(|own| own.span).unwrap_or_default();
        self.spend(span)?;
        let charge = Some(self.charge(&body, 1, span)?.into());
        self.emit(Op::Repeat { again, body, charge });
        Ok(())
    }

    fn say(&mut self, position: usize) -> Result<()> {
        let was_heard = self.usage.listen(false);
        let (code, ()) = self.capture(|compiler| {
            let mut said = Vec::new();
            for (local, expression) in &compiler.book.sayings[position].values {
                let value = compiler.value(expression)?;
                said.push(value.said(expression.ty));
                local.iter().for_each(|&local| compiler.locals[local] = Some((value.clone(), 0)));
            }
            compiler.emit(Op::Act(Act::Say(position, said).into()));
            Ok(())
        })?;
        self.usage.listen(was_heard);
        self.emit(Op::Narrate(code));
        Ok(())
    }
}
