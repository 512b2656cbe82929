//! Expressions, from the loosest binding to the tightest.

use super::tokens::{Token, Tokens};
use crate::error::Result;
use crate::syntax::{Expression, Name, Set, Term};
use crate::{Span, Type, Value};

const SETS: [(&str, Type); 4] = [
    ("unit", Type::Unit),
    ("brigade", Type::Brigade),
    ("side", Type::Side),
    ("objective", Type::Objective),
];

/// Words that join values, and so cannot name one.
pub const RESERVED: &[&str] =
    &["and", "else", "for", "if", "is", "no", "nobody", "not", "or", "rounded", "sees", "x", "yes"];

fn literal(value: Value, span: Span) -> Expression {
    Expression { term: Term::Literal(value), span }
}

fn operation(operator: &str, span: Span, operands: impl Into<Vec<Expression>>) -> Expression {
    let name = Name { text: operator.to_owned(), span };
    Expression { term: Term::Call(name, operands.into()), span }
}

fn binary(operator: &str, left: Expression, right: Expression) -> Expression {
    operation(operator, left.span.to(right.span), [left, right])
}

impl Tokens<'_> {
    /// An expression, and the modifiers on the lines under it.
    pub fn formula(&mut self) -> Result<Expression> {
        let mut total = self.expression()?;
        while self.take(Token::Modifier).is_some() {
            let sign = self.take(Token::Sign).expect("a modifier starts with its sign");
            let mut amount = self.product()?;
            if let Some(condition) = self.after("if", Self::logic)? {
                let span = amount.span.to(condition.span);
                let parts = [condition, amount, literal(Value::whole(0), span)];
                amount = Expression { term: Term::If(parts.into()), span };
            }
            total = binary(&sign.text, total, amount);
        }
        Ok(total)
    }

    pub fn expression(&mut self) -> Result<Expression> {
        let value = self.logic()?;
        let Some(condition) = self.after("if", Self::logic)? else { return Ok(value) };
        self.expect("else")?;
        let otherwise = self.expression()?;
        let span = value.span.to(otherwise.span);
        Ok(Expression { term: Term::If([condition, value, otherwise].into()), span })
    }

    /// An expression with no `if` outside brackets.
    pub fn logic(&mut self) -> Result<Expression> {
        let mut all = self.negation()?;
        let joiner = self.peek(0);
        while matches!(self.peek(0), "and" | "or") {
            if !self.eat(joiner) {
                return Err(self.span().error(
                    "`and` and `or` together could be read in two ways",
                    "put brackets round the part that belongs together",
                ));
            }
            all = binary(joiner, all, self.negation()?);
        }
        Ok(all)
    }

    fn negation(&mut self) -> Result<Expression> {
        let start = self.span();
        match self.after("not", Self::negation)? {
            Some(inner) => Ok(operation("not", self.since(start), [inner])),
            None => self.comparison(),
        }
    }

    fn comparison(&mut self) -> Result<Expression> {
        let left = self.sum()?;
        if let Some(distance) = self.after("is within", Self::sum)? {
            self.expect("of")?;
            let right = self.sum()?;
            return Ok(operation("within", left.span.to(right.span), [left, distance, right]));
        }
        if let Some(right) = self.after("is not", Self::sum)? {
            let equal = binary("is", left, right);
            return Ok(operation("not", equal.span, [equal]));
        }
        match ["is", "sees", "<", "<=", ">", ">="].into_iter().find(|sign| self.eat(sign)) {
            Some(sign) => Ok(binary(sign, left, self.sum()?)),
            None => Ok(left),
        }
    }

    fn sum(&mut self) -> Result<Expression> {
        let mut total = self.product()?;
        while let Some(sign) = ["+", "-"].into_iter().find(|sign| self.eat(sign)) {
            total = binary(sign, total, self.product()?);
        }
        Ok(total)
    }

    fn product(&mut self) -> Result<Expression> {
        let mut total = self.signed()?;
        loop {
            if let Some(factor) = self.after("x", Self::signed)? {
                total = binary("x", total, factor);
                continue;
            }
            let divisor = self.after("/", Self::signed)?;
            let rounding = ["rounded up", "rounded down"].into_iter().find(|way| self.eat(way));
            let span = self.since(total.span);
            total = match (divisor, rounding) {
                (None, None) => return Ok(total),
                (Some(_), None) => {
                    return Err(span.error(
                        "a division must say how it rounds",
                        "add `rounded up` or `rounded down`",
                    ));
                }
                (divisor, Some(way)) => {
                    let divisor = divisor.unwrap_or_else(|| literal(Value::whole(1), span));
                    operation(way, span, [total, divisor])
                }
            };
        }
    }

    fn signed(&mut self) -> Result<Expression> {
        let start = self.span();
        if let Some(size) = self.after("-", Self::signed)? {
            return Ok(binary("-", literal(Value::whole(0), start), size));
        }
        let value = self.fields()?;
        let Some(subject) = self.after("for", Self::fields)? else { return Ok(value) };
        Ok(Expression { term: Term::For([value, subject].into()), span: self.since(start) })
    }

    pub fn fields(&mut self) -> Result<Expression> {
        let mut owner = self.atom()?;
        while let Some(field) = self.after(".", Self::name)? {
            let span = owner.span.to(field.span);
            owner = Expression { term: Term::Field(owner.into(), field), span };
        }
        Ok(owner)
    }

    fn atom(&mut self) -> Result<Expression> {
        let start = self.span();
        let term = match (self.kind(), self.peek(0)) {
            (Some(Token::Number | Token::Text), _) | (_, "yes" | "no" | "[") => {
                Term::Literal(self.literal()?)
            }
            _ if self.eat("nobody") => Term::Literal(Value::Nobody),
            _ if self.eat("(") => {
                let inner = self.expression()?;
                self.expect(")")?;
                inner.term
            }
            (Some(Token::Word), word) if !RESERVED.contains(&word) => self.named()?,
            _ => return Err(self.expected("a value")),
        };
        Ok(Expression { term, span: self.since(start) })
    }

    /// A name, a die such as `d100`, or a call.
    fn named(&mut self) -> Result<Term> {
        let name = self.name()?;
        if let Some(Ok(faces)) = name.text.strip_prefix('d').map(str::parse::<i32>) {
            return Ok(operation("d", name.span, [literal(Value::whole(faces), name.span)]).term);
        }
        let term = if self.eat("( each") {
            Term::Query(name, self.set()?.into())
        } else if self.eat("(") {
            let has_none = self.peek(0) == ")";
            Term::Call(name, if has_none { Vec::new() } else { self.list(Self::expression)? })
        } else {
            return Ok(Term::Name(name.text));
        };
        self.expect(")").map(|()| term)
    }

    /// What follows `each`.
    pub fn set(&mut self) -> Result<Set> {
        let is_listed = self.eat("listed");
        let mut name = self.name()?;
        let Some(&(_, ty)) = SETS.iter().find(|(word, _)| *word == name.text) else {
            return Err(name.span.unknown("kind of thing", &name.text, SETS.map(|(word, _)| word)));
        };
        name = self.after("called", Self::name)?.unwrap_or(name);
        let owner = self.after("of", Self::fields)?;
        let within = self.after("within", |tokens| {
            let distance = tokens.sum()?;
            tokens.expect("of")?;
            Ok([distance, tokens.fields()?])
        })?;
        let condition = self.after("where", Self::expression)?;
        Ok(Set { ty, name, owner, is_listed, within, condition })
    }

    /// A number, a word in quotes, `yes`, `no`, or cards in square brackets.
    pub fn literal(&mut self) -> Result<Value> {
        Ok(match (self.kind(), self.peek(0)) {
            (Some(Token::Text), _) => Value::Word(self.quoted()?.text.into()),
            (_, "yes" | "no") => Value::Switch(self.name()?.text == "yes"),
            (_, "[") => Value::Cards(self.cards()?),
            (Some(Token::Number), _) | (_, "-") => Value::Number(self.number()?),
            _ => return Err(self.expected("a number, a word in quotes, `yes` or `no`")),
        })
    }

    fn cards(&mut self) -> Result<Vec<u8>> {
        let start = self.span();
        self.expect("[")?;
        let numbers = self.list(Self::number)?;
        self.expect("]")?;
        let card = |number: &crate::Number| {
            u8::try_from(number.digits()).ok().filter(|&card| number.places() == 0 && card <= 100)
        };
        let cards = numbers.iter().map(card).collect::<Option<Vec<_>>>();
        cards.filter(|cards| cards.len() <= crate::MOST_CARDS).ok_or_else(|| {
            self.since(start).error(
                "these are not cards",
                format!("list at most {} whole numbers, each from 0 to 100", crate::MOST_CARDS),
            )
        })
    }
}
