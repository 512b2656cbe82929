//! Calls of rules and of built-in functions.

use super::expression::{common_type, constant, make, mismatch};
use super::modifier::reckon;
use super::{Checker, find};
use crate::builtins::FUNCTIONS;
use crate::error::Result;
use crate::syntax::{self, Name, Term as Written};
use crate::{Expression, Function, Ground, Property, Span, Term, Type, Value};

pub fn function_names<'n>() -> impl Iterator<Item = &'n str> + Clone {
    FUNCTIONS
        .iter()
        .map(|row| row.0)
        .filter(|name| !name.contains(' '))
        .chain(["min", "max", "look_up", "count", "any", "all", "sum", "least", "most"])
}

impl Checker<'_> {
    fn fit_all(
        &self,
        name: &Name,
        arguments: Vec<Expression>,
        types: &[Type],
    ) -> Result<Vec<Expression>> {
        check_count(name, arguments.len(), types.len())?;
        arguments.into_iter().zip(types).map(|(argument, &ty)| self.fit(argument, ty)).collect()
    }

    /// A call of which the first so many `answers` are wanted.
    pub(super) fn call(
        &mut self,
        name: &Name,
        written: &[syntax::Expression],
        span: Span,
        answers: usize,
    ) -> Result<Expression> {
        let is_rule = self.document.rules.iter().any(|rule| rule.name.text == name.text);
        if name.text == "is" {
            return self.equality(&written[0], &written[1], span);
        }
        let charts = &self.document.inventory.charts;
        if let [table, own, other] = written
            && name.text == "look_up"
            && answers == 1
            && let Some(chart) =
                charts.iter().position(|(name, _)| table.path().as_ref() == Some(name))
        {
            let units = [self.pure_as(own, Type::Unit)?, self.pure_as(other, Type::Unit)?];
            let cells = self.document.parameters.iter().enumerate();
            let cells =
                cells.filter(|(_, own)| own.path.split('.').next() == Some(&charts[chart].0));
            self.book.parameters_read.extend(cells.map(|(position, _)| position));
            return Ok(make(Term::Chart(chart, units.into()), Type::Whole, span));
        }
        let arguments = written.iter().map(|own| self.value(own)).collect::<Result<Vec<_>>>()?;
        if is_rule {
            return self.call_rule(name, arguments, span, answers);
        }
        let call = self.function(name, arguments, span)?;
        match answers {
            1 => Ok(call),
            0 => Err(span.error("this value is thrown away", "give it a name, like `total = ...`")),
            _ => Err(span.error("this gives only one value", "give it one name")),
        }
    }

    fn function(
        &mut self,
        name: &Name,
        mut arguments: Vec<Expression>,
        span: Span,
    ) -> Result<Expression> {
        use Type::{Decimal, Switch, Whole};

        let has_decimals = arguments.iter().any(|argument| argument.ty == Decimal);
        let (numbers, number) =
            (&[Decimal, Decimal][..], if has_decimals { Decimal } else { Whole });
        if [">", ">="].contains(&name.text.as_str()) {
            arguments.reverse();
        }
        // With a column to pick, `look_up` reads a cell of a two-way table, or of a unit's troop.
        let is_of_a_unit = arguments.first().is_some_and(|own| own.ty == Type::Unit);
        if name.text == "look_up" && arguments.len() == if is_of_a_unit { 2 } else { 3 } {
            let key = arguments.pop().expect("it was counted");
            let owner = if is_of_a_unit {
                arguments.remove(0)
            } else {
                self.function(name, arguments, span)?
            };
            return self.pick(owner, key, span);
        }
        let table = match arguments.first().map(|table| table.ty) {
            Some(Type::Bands(table)) => table,
            _ => usize::MAX,
        };
        let (function, types, ty) = match name.text.as_str() {
            "+" => (Function::Add, numbers, number),
            "-" => (Function::Subtract, numbers, number),
            "x" => (Function::Multiply, numbers, number),
            "min" => (Function::Min, numbers, number),
            "max" => (Function::Max, numbers, number),
            "rounded up" => (Function::DivideUp, numbers, Whole),
            "rounded down" => (Function::DivideDown, numbers, Whole),
            "<" | ">" => (Function::Less, numbers, Switch),
            "<=" | ">=" => (Function::LessOrEqual, numbers, Switch),
            "not" => (Function::Not, &[Switch][..], Switch),
            "look_up" => (Function::LookUp, &[Type::Bands(table), Whole][..], Type::Row(table)),
            joiner @ ("and" | "or") => {
                let [left, right] =
                    <[_; 2]>::try_from(self.fit_all(name, arguments, &[Switch; 2])?)
                        .expect("both sides were parsed");
                let settled = make(Term::Constant(Value::Switch(joiner == "or")), Switch, span);
                let parts =
                    if joiner == "or" { [left, settled, right] } else { [left, right, settled] };
                return Ok(make(Term::If(parts.into()), Switch, span));
            }
            other => match FUNCTIONS.iter().find(|row| row.0 == other) {
                Some(&(_, function, types, ty, _)) => (function, types, ty),
                None => {
                    let rules = self.document.rules.iter().map(|rule| rule.name.text.as_str());
                    let known = rules.chain(function_names());
                    return Err(name.span.unknown("rule or function", other, known));
                }
            },
        };
        let arguments = self.fit_all(name, arguments, types)?;
        match function {
            Function::IsIn => self.check_kind(&arguments[1])?,
            Function::Crosses => self.check_kind(&arguments[2])?,
            Function::WinsFor => self.book.has.winning_objectives = true,
            Function::Faces => self.book.has.facing = true,
            Function::Centre => self.needs_ground(span)?,
            Function::Parts | Function::Part if !matches!(arguments[0].term, Term::Attribute(_, own) if self.book.attributes[own].key.as_ref().is_some_and(|key| key.has_parts)) =>
            {
                return Err(arguments[0].span.error(
                    "this has no parts",
                    "name a column of a unit whose key is `in parts`",
                ));
            }
            Function::Slowed | Function::IsBare | Function::Unmasked | Function::Towards
                if self.book.ground != Ground::Inches =>
            {
                return Err(
                    span.error("this is only for ground that is measured in inches", "remove it")
                );
            }
            _ => {}
        }
        let mut call = make(Term::Function(function, arguments), ty, span);
        call.is_pure &= !function.is_chance();
        self.effects += usize::from(function.is_chance());
        Ok(call)
    }

    fn equality(
        &mut self,
        left: &syntax::Expression,
        right: &syntax::Expression,
        span: Span,
    ) -> Result<Expression> {
        let left = self.value(left)?;
        let mut inner = &left;
        while let Term::For(parts) = &inner.term {
            inner = &parts[0];
        }
        let right = match (&right.term, &inner.term) {
            (Written::Literal(value @ Value::Word(word)), term) => {
                let name = Name { text: word.to_string(), span: right.span };
                match term {
                    Term::Word(position, words) if std::ptr::eq(inner, &left) => {
                        let own = Value::whole(find("word here", &name, words.iter())? as i64);
                        return Ok(Expression {
                            span,
                            ..reckon(Function::Equal, (**position).clone(), constant(own, span))
                        });
                    }
                    Term::Parameter(own) => {
                        let own = &self.book.parameters[*own];
                        find(&format!("value of `{}`", own.path), &name, &own.domain.words)?;
                    }
                    Term::Property(_, Property::Troop) => {
                        find("troop", &name, self.library.troops().collect::<Vec<_>>())?;
                    }
                    Term::Local(own) if self.is_given_as(*own, word) => {}
                    _ if left.ty == Type::Word => {
                        self.words_compared.push((word.clone(), right.span))
                    }
                    _ if left.ty == Type::Side => {
                        let help = "give the rule a number, and set that for each side under `rules_for` in the study";
                        return Err(right
                            .span
                            .error("rules do not know what a scenario calls its sides", help));
                    }
                    _ => return Err(mismatch(&left, Type::Word)),
                }
                make(Term::Constant(value.clone()), Type::Word, right.span)
            }
            _ => {
                let right = self.value(right)?;
                let ty = common_type(left.ty, &right)?;
                if !matches!(
                    ty,
                    Type::Whole
                        | Type::Decimal
                        | Type::Word
                        | Type::Side
                        | Type::Unit
                        | Type::Brigade
                ) {
                    let help = "compare numbers, words, units, brigades or sides";
                    return Err(span.error(format!("`is` cannot compare {ty}"), help));
                }
                right
            }
        };
        Ok(make(Term::Function(Function::Equal, vec![left, right]), Type::Switch, span))
    }

    /// Whether a local is a number that the odds which are being checked may be given a word for.
    fn is_given_as(&self, local: usize, word: &str) -> bool {
        let own = self.document.mechanics.iter().filter(|own| own.question.name == self.frame.rule);
        let mut givens =
            own.flat_map(|own| &own.question.givens).filter(|own| own.domain.kind.is_some());
        givens.any(|own| {
            own.name == self.book.locals[local].name
                && own.domain.words.iter().any(|own| own == word)
        })
    }

    pub(super) fn call_rule(
        &mut self,
        name: &Name,
        arguments: Vec<Expression>,
        span: Span,
        answers: usize,
    ) -> Result<Expression> {
        let mut routines = self.document.rules.iter().chain(&self.document.facts);
        let routine = routines.find(|rule| rule.name.text == name.text).expect("it was found");
        check_count(name, arguments.len(), routine.arguments.len())?;
        let types: Vec<_> = (arguments.iter())
            .map(|argument| if argument.ty == Type::Nobody { Type::Unit } else { argument.ty })
            .collect();
        let earlier = self.knobs_read.len();
        let position = self.rule(routine, name, &types)?;
        let knobs = self
            .knobs_of_rules
            .entry(position)
            .or_insert_with(|| self.knobs_read[earlier..].to_vec());
        if !(self.is_in_limit || knobs.is_empty()) {
            let message = format!(
                "`{}` reads a player's knob, and no rule can depend on who plays",
                name.text
            );
            return Err(span.error(message, "use it only in a limit"));
        }
        self.knobs_read.splice(earlier.., knobs.iter().copied());
        let rule = &self.book.rules[position];
        if answers > rule.answers.len() {
            let message =
                format!("`{}` gives {} answers, not {answers}", name.text, rule.answers.len());
            return Err(span.error(message, "name one value for each that it answers"));
        }
        let types: Vec<_> =
            rule.arguments.iter().map(|&local| self.book.locals[local].ty).collect();
        let ty = rule.answers.first().copied().unwrap_or(Type::Nobody);
        let mut call = make(Term::Call(position, self.fit_all(name, arguments, &types)?), ty, span);
        (call.is_pure, call.depth) = (call.is_pure && rule.is_pure, call.depth.max(rule.depth + 1));
        self.effects += usize::from(!rule.is_pure);
        Ok(call)
    }
}

fn check_count(name: &Name, given: usize, wanted: usize) -> Result<()> {
    if given == wanted {
        return Ok(());
    }
    let message = format!("`{}` takes {wanted} values, but is given {given}", name.text);
    Err(name.span.error(message, format!("give it {wanted}, with commas between")))
}
