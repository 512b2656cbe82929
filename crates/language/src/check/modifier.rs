//! A value and its modifiers. They are applied in one order, however they are listed: set, add,
//! multiply, round, limit.

use super::Checker;
use super::expression::{common_type, constant, fit, make};
use crate::error::Result;
use crate::syntax::{self, Modifier};
use crate::{Expression, Function, Operation, Term, Type, UseKind, Value};

const MOST_MODIFIERS: usize = 40;

pub fn either(
    condition: Expression,
    then: Expression,
    otherwise: Expression,
) -> Result<Expression> {
    let (ty, span) = (common_type(otherwise.ty, &then)?, otherwise.span);
    Ok(make(Term::If([condition, then, otherwise].into()), ty, span))
}

/// Arithmetic on two numbers, or a test of them.
pub fn reckon(function: Function, a: Expression, b: Expression) -> Expression {
    let (span, ty) = (
        a.span,
        match function {
            Function::Less | Function::LessOrEqual | Function::Equal => Type::Switch,
            Function::DivideUp | Function::DivideDown => Type::Whole,
            _ if a.ty == Type::Whole => b.ty,
            _ => a.ty,
        },
    );
    make(Term::Function(function, vec![a, b]), ty, span)
}

impl Checker<'_> {
    pub(super) fn modified(
        &mut self,
        base: &syntax::Expression,
        written: &[Modifier],
    ) -> Result<Expression> {
        if let Some(extra) = written.get(MOST_MODIFIERS) {
            let message = format!("this value has more than {MOST_MODIFIERS} modifiers");
            return Err(extra.span.error(message, "work out some of them as a value of their own"));
        }
        self.check_agreement(written)?;
        let mut modifiers: Vec<_> = written.iter().collect();
        modifiers.sort_by_key(|own| own.operation);
        let mut total = self.value(base)?;
        let (was_whole, mut divisor) = (total.ty == Type::Whole, None);
        let rounding = written.iter().find(|own| own.operation.rounds());
        let (before, limits) =
            modifiers.split_at(modifiers.partition_point(|own| own.operation < Operation::AtLeast));
        for &modifier in before.iter().filter(|own| !own.operation.rounds()) {
            let Modifier { operation, span, .. } = *modifier;
            let (amount, condition) = self.amount(
                modifier,
                if operation == Operation::Set { total.ty } else { Type::Decimal },
            )?;
            let Some(neutral) = operation.neutral() else {
                total = either(condition, amount, total)?;
                continue;
            };
            let (amount, number) = (
                either(condition, amount, constant(Value::whole(neutral), span))?,
                fit(total, Type::Decimal)?,
            );
            total = match operation {
                Operation::Add => reckon(Function::Add, number, amount),
                Operation::Subtract => reckon(Function::Subtract, number, amount),
                Operation::Multiply => reckon(Function::Multiply, number, amount),
                _ if rounding.is_none() => {
                    return Err(span.error(
                        "a division must say how it rounds",
                        "add a line `rounded up` or `rounded down`",
                    ));
                }
                _ => {
                    divisor = Some(
                        divisor
                            .into_iter()
                            .fold(amount, |own, all| reckon(Function::Multiply, all, own)),
                    );
                    number
                }
            };
        }
        if let Some(&Modifier { operation, span, .. }) = rounding {
            let way = if operation == Operation::RoundUp {
                Function::DivideUp
            } else {
                Function::DivideDown
            };
            total = reckon(
                way,
                fit(total, Type::Decimal)?,
                divisor.unwrap_or_else(|| constant(Value::whole(1), span)),
            );
        }
        for &modifier in limits {
            total = self.limited(fit(total, Type::Decimal)?, modifier)?;
        }
        let by_a_house_rule =
            written.iter().rfind(|own| self.library.house_rule_at(own.span).is_some());
        match by_a_house_rule.filter(|_| was_whole && total.ty != Type::Whole) {
            Some(own) => Err(own.span.error(
                format!(
                    "`{}` is a whole number, and its modifiers can give it decimals",
                    self.frame.value
                ),
                "add a line `rounded up` or `rounded down`",
            )),
            None => Ok(total),
        }
    }

    /// With no order between house rules, two cannot each have the last word.
    fn check_agreement(&self, modifiers: &[Modifier]) -> Result<()> {
        let (library, value) = (self.library, &self.frame.value);
        let pairs = modifiers.iter().enumerate().flat_map(|(position, own)| {
            modifiers[..position].iter().map(move |other| (own, other))
        });
        for (own, other) in pairs {
            let [first, second] = [own, other].map(|own| library.house_rule_at(own.span));
            let are_apart = first.is_some() && second.is_some() && first != second;
            if own.operation.rounds()
                && other.operation.rounds()
                && own.operation != other.operation
            {
                return Err(library.clash(
                    own.span,
                    other.span,
                    &format!("`{value}` is rounded both up and down"),
                ));
            }
            if are_apart
                && [own.operation, other.operation] == [Operation::Set; 2]
                && library.text(own.amount.span) != library.text(other.amount.span)
            {
                return Err(library.clash(
                    own.span,
                    other.span,
                    &format!("both say what `{value}` becomes"),
                ));
            }
        }
        Ok(())
    }

    /// Its amount, and when it applies. One that may or may not apply is counted when it does.
    fn amount(&mut self, modifier: &Modifier, ty: Type) -> Result<(Expression, Expression)> {
        let Modifier { operation, span, ref label, .. } = *modifier;
        let amount =
            self.value_as(&modifier.amount, if ty == Type::Whole { Type::Decimal } else { ty })?;
        if !matches!(
            amount.ty,
            Type::Whole | Type::Decimal | Type::Switch | Type::Word | Type::Cards
        ) {
            return Err(span.error(
                format!("{} cannot be modified", amount.ty),
                "change a number, a word or a test",
            ));
        }
        let condition =
            modifier.condition.as_ref().map(|own| self.value_as(own, Type::Switch)).transpose()?;
        let house_rule =
            self.library.house_rule_at(span).map(|own| &self.library.house_rules[own].name);
        let reason = match (label.as_ref().or(house_rule), &modifier.condition) {
            (Some(name), _) => format!("for {name}"),
            (None, Some(condition)) => format!("if {}", self.text(condition.span)),
            (None, None) => return Ok((amount, constant(Value::Switch(true), span))),
        };
        let (value, is_assumed) = (self.frame.value.clone(), house_rule.is_some());
        let written = match modifier.amount.span == span {
            true if modifier.condition.is_none() => format!("becomes {}", self.text(span)),
            _ if modifier.condition.as_ref().is_some_and(|own| own.span == span) => {
                format!("needs {}", self.text(span))
            }
            _ => self.text(span),
        };
        let own = self.use_of(
            UseKind::Modifier { operation, value: value.clone(), reason },
            format!("{value} {written}"),
            span,
        )?;
        let wrap = |term: fn(usize, Box<Expression>) -> Term, value: Expression| {
            let ty = value.ty;
            make(term(own, value.into()), ty, span)
        };
        let assumed = |value| if is_assumed { wrap(Term::Assumed, value) } else { value };
        let condition = condition.map_or_else(|| constant(Value::Switch(true), span), assumed);
        Ok((wrap(Term::Applied, assumed(amount)), condition))
    }

    fn limited(&mut self, total: Expression, modifier: &Modifier) -> Result<Expression> {
        let (bound, span) = (self.pure_as(&modifier.amount, Type::Decimal)?, modifier.span);
        let (amount, condition) = self.amount(modifier, Type::Decimal)?;
        self.with(total, |_, total| {
            let is_past = match modifier.operation {
                Operation::AtLeast => reckon(Function::Less, total.clone(), bound),
                _ => reckon(Function::Less, bound, total.clone()),
            };
            either(either(is_past, condition, constant(Value::Switch(false), span))?, amount, total)
        })
    }

    /// What `inner` makes of a value that it may read many times.
    pub(super) fn with(
        &mut self,
        value: Expression,
        inner: impl FnOnce(&mut Self, Expression) -> Result<Expression>,
    ) -> Result<Expression> {
        let (local, span) = (self.book.locals.len(), value.span);
        self.book.locals.push(crate::Local {
            name: String::new(),
            ty: value.ty,
            is_changed: false,
            uses: 2,
        });
        let made = inner(self, make(Term::Local(local), value.ty, span))?;
        let ty = made.ty;
        Ok(make(Term::With(local, [value, made].into()), ty, span))
    }
}
