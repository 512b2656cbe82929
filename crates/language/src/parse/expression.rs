//! Expressions, from the loosest binding to the tightest.

use super::tokens::{Token, Tokens};
use crate::error::Result;
use crate::syntax::{Expression, Modifier, Path, Set, Term};
use crate::{HIGHEST_CARD, MOST_CARDS, Operation, Type, Value};

const SETS: [(&str, Type); 4] = [
    ("unit", Type::Unit),
    ("brigade", Type::Brigade),
    ("side", Type::Side),
    ("objective", Type::Objective),
];

/// By one `min` or `max`.
const MOST_COMPARED: usize = 8;

/// Words that join values, and so cannot name one.
pub const RESERVED: &[&str] =
    &["and", "else", "for", "if", "is", "no", "nobody", "not", "or", "rounded", "sees", "x", "yes"];

fn binary(operator: &str, left: Expression, right: Expression) -> Expression {
    Expression::operation(operator, left.span.to(right.span), [left, right])
}

fn faces_of(word: &str) -> Option<i32> {
    word.strip_prefix('d')?.parse().ok()
}

impl Tokens<'_> {
    /// An expression, and the modifiers on the lines under it.
    pub fn formula(&mut self) -> Result<Expression> {
        let (base, modifiers) = (self.expression()?, self.modifiers()?);
        let Some(last) = modifiers.last() else { return Ok(base) };
        Ok(Expression {
            span: base.span.to(last.span),
            term: Term::Modified(base.into(), modifiers),
        })
    }

    pub fn modifiers(&mut self) -> Result<Vec<Modifier>> {
        std::iter::from_fn(|| self.take(Token::Modifier).map(|_| self.modifier())).collect()
    }

    pub fn modifier(&mut self) -> Result<Modifier> {
        let start = self.span();
        let Some(operation) = Operation::ALL.into_iter().find(|own| self.eat(own.sign())) else {
            let known = Operation::ALL.map(Operation::sign);
            return Err(start.unknown("way to start a modifier", self.peek(0), known));
        };
        let amount = match operation {
            Operation::Add | Operation::Subtract | Operation::Multiply => self.product()?,
            Operation::Divide => self.signed()?,
            Operation::RoundUp | Operation::RoundDown => {
                Expression::literal(Value::whole(1), start)
            }
            _ => self.logic()?,
        };
        let condition = if operation.rounds() { None } else { self.after("if", Self::logic)? };
        let span = self.since(start);
        let label = self.after(", for", Self::quoted)?.map(|label| label.text);
        Ok(Modifier { operation, amount, condition, label, span })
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
            Some(inner) => Ok(Expression::operation("not", self.since(start), [inner])),
            None => self.comparison(),
        }
    }

    fn comparison(&mut self) -> Result<Expression> {
        let left = self.sum()?;
        if let Some(distance) = self.after("is within", Self::sum)? {
            self.expect("of")?;
            let right = self.sum()?;
            return Ok(Expression::operation(
                "within",
                left.span.to(right.span),
                [left, distance, right],
            ));
        }
        if let Some(kind) = self.after("is in", Self::sum)? {
            return Ok(binary("is in", left, kind));
        }
        if let Some(kind) = self.after("is not in", Self::sum)? {
            let inside = binary("is in", left, kind);
            return Ok(Expression::operation("not", inside.span, [inside]));
        }
        if let Some(right) = self.after("is not", Self::sum)? {
            let equal = binary("is", left, right);
            return Ok(Expression::operation("not", equal.span, [equal]));
        }
        match ["is", "sees", "<", "<=", ">", ">="].into_iter().find(|sign| self.eat(sign)) {
            Some(sign) => Ok(binary(sign, left, self.sum()?)),
            None => Ok(left),
        }
    }

    pub fn sum(&mut self) -> Result<Expression> {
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
                if self.is_after_pool {
                    return Err(total.span.to(factor.span).error(
                        "this could multiply the number of dice, or what they come to",
                        "use brackets, like `(2 x figures) d6` or `2 x (figures d6)`",
                    ));
                }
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
                    let divisor =
                        divisor.unwrap_or_else(|| Expression::literal(Value::whole(1), span));
                    Expression::operation(way, span, [total, divisor])
                }
            };
        }
    }

    fn signed(&mut self) -> Result<Expression> {
        let start = self.span();
        if let Some(size) = self.after("-", Self::signed)? {
            return Ok(binary("-", Expression::literal(Value::whole(0), start), size));
        }
        let value = self.fields()?;
        self.is_after_pool = false;
        if self.is_at_a_die() {
            return self.pool(value);
        }
        let Some(subject) = self.after("for", Self::fields)? else { return Ok(value) };
        Ok(Expression { term: Term::For([value, subject].into()), span: self.since(start) })
    }

    fn is_at_a_die(&self) -> bool {
        faces_of(self.peek(0)).is_some() || (self.peek(0), self.peek(1)) == ("d", "(")
    }

    /// So many dice: added up, counted against a number, or sorted.
    fn pool(&mut self, count: Expression) -> Result<Expression> {
        let (start, is_joined) = (count.span, count.span.end == self.span().start);
        let Term::Call(_, faces) = self.named()? else { unreachable!("a die is a call") };
        let mut operands = [vec![count], faces].concat();
        let name = if let Some(number) = self.after("needing", Self::fields)? {
            operands.push(number);
            if self.eat_joined("+") || self.eat("or more") {
                "dice or more"
            } else if self.eat("or less") {
                "dice or less"
            } else {
                return Err(self.since(start).error(
                    "this does not say which rolls succeed",
                    "write `needing 4+`, `needing (armour - 1) or more` or `needing 2 or less`",
                ));
            }
        } else if self.eat("sorted") {
            "dice sorted"
        } else {
            "dice total"
        };
        self.is_after_pool = !(is_joined && name == "dice total");
        Ok(Expression::operation(name, self.since(start), operands))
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
        if let Some(faces) = faces_of(&name.text) {
            return Ok(Expression::operation(
                "d",
                name.span,
                [Expression::literal(Value::whole(faces), name.span)],
            )
            .term);
        }
        let term = if self.eat("( each") {
            let mut set = self.set()?;
            if name.text == "all" {
                // That all are so is that none is not.
                let span = self.since(name.span);
                let test = set.condition.take().ok_or_else(|| {
                    span.error("this asks nothing of them", "add `where` and a test")
                })?;
                set.condition = Some(Expression::operation("not", test.span, [test]));
                let any = Term::Query(crate::syntax::Name::new("any", name.span), set.into());
                Expression::operation("not", span, [Expression { term: any, span }]).term
            } else if self.eat(":") {
                Term::Summary(name, set.into(), self.expression()?.into())
            } else {
                Term::Query(name, set.into())
            }
        } else if name.text == "path" && self.eat("( from") {
            Term::Path(self.path_from()?.into())
        } else if self.eat("(") {
            let has_none = self.peek(0) == ")";
            let mut arguments = if has_none { Vec::new() } else { self.list(Self::expression)? };
            if name.text == "path" && self.peek(0) != ")" {
                let help = "write `path(from unit, through TEST, to TEST)`";
                return Err(self.since(name.span).error("this path has no `from`", help));
            }
            while matches!(name.text.as_str(), "min" | "max")
                && (3..=MOST_COMPARED).contains(&arguments.len())
            {
                let last = arguments.split_off(arguments.len() - 2);
                arguments.push(Expression {
                    span: last[0].span.to(last[1].span),
                    term: Term::Call(name.clone(), last),
                });
            }
            Term::Call(name, arguments)
        } else {
            return Ok(Term::Name(name.text));
        };
        self.expect(")").map(|()| term)
    }

    /// What follows `path(from`.
    fn path_from(&mut self) -> Result<Path> {
        let (from, within) = (self.fields()?, self.after("within", Self::sum)?);
        let through = self.after(", through", Self::expression)?;
        self.expect(", to")?;
        Ok(Path { from, within, through, goal: self.expression()? })
    }

    /// What follows `each`.
    pub fn set(&mut self) -> Result<Set> {
        let set = self.members()?;
        Ok(Set { condition: self.after("where", Self::expression)?, ..set })
    }

    /// The same, as far as its `where`.
    pub fn members(&mut self) -> Result<Set> {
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
        Ok(Set { ty, name, owner, is_listed, within, condition: None })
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
        let numbers = if self.peek(0) == "]" { Vec::new() } else { self.list(Self::number)? };
        self.expect("]")?;
        let card = |number: &crate::Number| {
            u8::try_from(number.digits())
                .ok()
                .filter(|&card| number.places() == 0 && card <= HIGHEST_CARD)
        };
        let cards = numbers.iter().map(card).collect::<Option<Vec<_>>>();
        cards.filter(|cards| cards.len() <= MOST_CARDS).ok_or_else(|| {
            self.since(start).error(
                "these are not cards",
                format!("list at most {MOST_CARDS} whole numbers, each from 0 to {HIGHEST_CARD}"),
            )
        })
    }
}
