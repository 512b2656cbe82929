//! Parameters and knobs: their defaults, the values that they allow, and their meanings.

use super::Parser;
use super::lines::Line;
use super::tokens::{Token, Tokens};
use crate::error::Result;
use crate::syntax::Name;
use crate::{Bands, Column, Domain, Kind, Number, Parameter, Setting, Span, Value};

/// The longest distance, in inches.
const MOST_INCHES: i64 = 2000;

/// What the brackets after a default can say.
#[derive(Default)]
pub struct Terms {
    pub domain: Domain,
    tries: Vec<Value>,
    step: Number,
    otherwise: Option<Number>,
}

impl Domain {
    pub fn allows(&self, value: &Value) -> bool {
        let is_within = |number: &Number, least: i64, most: i64, places| {
            (Number::whole(least)..=Number::whole(most)).contains(number)
                && number.places() <= places
        };
        match (value, &self.kind) {
            (Value::Word(word), _) => self.words.iter().any(|known| **known == **word),
            (Value::Number(number), Some(kind @ (Kind::Whole(range) | Kind::Decimal(range)))) => {
                let places = if matches!(kind, Kind::Whole(_)) { 0 } else { 6 };
                is_within(number, (*range.start()).into(), (*range.end()).into(), places)
            }
            (Value::Number(inches), Some(Kind::Inches)) => is_within(inches, 0, MOST_INCHES, 2),
            (Value::Switch(_), Some(Kind::Switch)) | (Value::Cards(_), Some(Kind::Cards)) => true,
            _ => false,
        }
    }

    pub(crate) fn check(&self, value: &Value, span: Span) -> Result<()> {
        if self.allows(value) {
            return Ok(());
        }
        Err(span.error(
            "this is not one of the values that its brackets allow",
            "change the value, or what the brackets say, like `= 5 (0 to 10)`",
        ))
    }
}

impl Tokens<'_> {
    /// Names joined by dots. A row of a table is named by its number.
    pub fn path(&mut self) -> Result<Name> {
        let start = self.name()?.span;
        while self.eat(".") {
            if self.take(Token::Number).is_none() {
                self.name()?;
            }
        }
        let span = self.since(start);
        Ok(Name { text: span.of(self.text).replace(' ', ""), span })
    }

    pub fn setting(&mut self) -> Result<Setting> {
        let Name { text: path, span } = self.path()?;
        self.expect("=")?;
        let start = self.span();
        let value = self.literal()?;
        self.end().map(|()| Setting { path, span, value, value_span: self.since(start) })
    }

    /// A switch needs no brackets.
    pub fn terms(&mut self) -> Result<Terms> {
        let mut terms = Terms::default();
        if !self.eat("(") {
            terms.domain.kind = Some(Kind::Switch);
            return Ok(terms);
        }
        self.list(|tokens| {
            match tokens.kind() {
                Some(Token::Text) => terms.domain.words.push(tokens.quoted()?.text),
                _ => terms.domain.kind = Some(tokens.domain_kind()?),
            }
            Ok(())
        })?;
        while self.eat(";") {
            match self.name()? {
                word if word.text == "try" => terms.tries = self.list(Self::literal)?,
                word if word.text == "step" => terms.step = self.number()?,
                word if word.text == "else" => terms.otherwise = Some(self.number()?),
                word => return Err(word.span.unknown("term", &word.text, ["try", "step", "else"])),
            }
        }
        self.expect(")").map(|()| terms)
    }

    fn domain_kind(&mut self) -> Result<Kind> {
        if self.kind() == Some(Token::Word) {
            return match self.name()? {
                word if word.text == "inches" => Ok(Kind::Inches),
                word if word.text == "cards" => Ok(Kind::Cards),
                word => Err(word.span.unknown("kind of value", &word.text, ["inches", "cards"])),
            };
        }
        let least = self.bound()?;
        self.expect("to")?;
        let range = least..=self.bound()?;
        Ok(if self.eat("with decimals") { Kind::Decimal(range) } else { Kind::Whole(range) })
    }

    fn bound(&mut self) -> Result<i32> {
        const FURTHEST: i64 = 1_000_000_000;

        let (start, number) = (self.span(), self.number()?);
        if number.places() > 0 || number.digits().abs() > FURTHEST {
            let help = format!("write a whole number from -{FURTHEST} to {FURTHEST}");
            return Err(self.since(start).error("this cannot be the end of a range", help));
        }
        Ok(number.digits() as i32)
    }
}

impl Parser<'_> {
    /// Lines of plain words, as one text.
    pub fn prose<'l>(self, lines: impl IntoIterator<Item = &'l Line>) -> String {
        lines.into_iter().map(|line| line.span.of(self.text)).collect::<Vec<_>>().join(" ")
    }

    /// What follows `stated`, `ruling` or `knob`.
    pub fn parameter(
        self,
        tokens: &mut Tokens<'_>,
        line: &Line,
        is_stated: bool,
    ) -> Result<Parameter> {
        let is_shared = tokens.peek(1) != "=" && tokens.peek(1) != "." && tokens.eat("shared");
        let Name { text: path, span } = tokens.path()?;
        tokens.expect("=")?;
        let mut prose = line.descendants();
        let (default, terms) = if tokens.eat("bands") {
            let is_row = |line: &&Line| line.span.of(self.text).contains('|');
            let rows = prose.split_off(prose.iter().position(is_row).unwrap_or(prose.len()));
            self.bands(line.span, &rows)?
        } else {
            let (start, default) = (tokens.span(), tokens.literal()?);
            let (written, terms) = (tokens.since(start), tokens.terms()?);
            terms.domain.check(&default, written)?;
            terms.tries.iter().try_for_each(|tried| terms.domain.check(tried, line.span))?;
            (default, terms)
        };
        let (Terms { domain, tries, step, .. }, meaning) = (terms, self.prose(prose));
        Ok(Parameter { path, span, meaning, default, domain, is_stated, is_shared, tries, step })
    }

    pub fn knob(self, tokens: &mut Tokens<'_>, line: &Line) -> Result<Parameter> {
        match self.parameter(tokens, line, false)? {
            knob @ Parameter {
                domain: Domain { kind: Some(Kind::Whole(_) | Kind::Decimal(_)), .. },
                ..
            } if knob.domain.words.is_empty() && !knob.path.contains('.') => Ok(knob),
            _ => Err(line.span.error(
                "a knob is one name for a number",
                "write it like `knob reserve = 0 (0 to 10)`",
            )),
        }
    }

    fn bands(self, head: Span, lines: &[&Line]) -> Result<(Value, Terms)> {
        let table = self.table(head, lines.iter().copied(), &["up_to"], true)?;
        let column = |&heading: &Span| {
            let mut tokens = Tokens::new(self.text, heading)?;
            let (name, Terms { domain, otherwise, .. }) = (tokens.name()?.text, tokens.terms()?);
            if !matches!(domain.kind, Some(Kind::Whole(_) | Kind::Decimal(_)))
                || !domain.words.is_empty()
            {
                let help = "give its range, like `hits (0 to 100)`";
                return Err(heading.error("a column of a band table holds numbers", help));
            }
            tokens.end().map(|()| Column { name, domain, otherwise })
        };
        let columns = table.headings[1..].iter().map(column).collect::<Result<Vec<_>>>()?;
        let mut rows = Vec::<Vec<Number>>::new();
        for cells in &table.rows {
            let up_to = self.cell(cells[0], Tokens::number)?;
            if rows.last().is_some_and(|last| last[0] >= up_to) || up_to.places() > 0 {
                let help = "make each `up_to` a whole number, higher than the one before";
                return Err(cells[0].error("the bands do not rise", help));
            }
            let mut row = vec![up_to];
            for (&cell, column) in cells[1..].iter().zip(&columns) {
                let number = match column.otherwise {
                    Some(otherwise) if cell.start == cell.end => otherwise,
                    _ => self.cell(cell, Tokens::number)?,
                };
                column.domain.check(&Value::Number(number), cell)?;
                row.push(number);
            }
            rows.push(row);
        }
        let domain = Domain { kind: Some(Kind::Bands(columns)), words: Vec::new() };
        Ok((Value::Bands(Bands(rows).into()), Terms { domain, ..Terms::default() }))
    }
}
