//! Parameters and knobs: their defaults, the values that they allow, and their meanings.

use super::Parser;
use super::lines::Line;
use super::tokens::{Token, Tokens};
use crate::domain::FURTHEST;
use crate::error::Result;
use crate::syntax::Name;
use crate::{Domain, Kind, Number, Parameter, Setting, Value};

/// Of a domain. Each is one more test wherever a value is turned into a word.
const MOST_WORDS: usize = 32;

/// What the brackets after a default can say.
#[derive(Default)]
pub struct Brackets {
    pub domain: Domain,
    tries: Vec<Value>,
    step: Number,
    pub otherwise: Option<Number>,
}

impl Brackets {
    /// In place of any that were not written.
    pub fn around<'v>(values: impl IntoIterator<Item = &'v Value>) -> Self {
        Self { domain: Domain::around(values), ..Self::default() }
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

    /// Nothing if there are none.
    pub fn brackets(&mut self) -> Result<Option<Brackets>> {
        let (start, mut terms) = (self.span(), Brackets::default());
        if !self.eat("(") {
            return Ok(None);
        }
        self.list(|tokens| {
            match tokens.kind() {
                Some(Token::Text) => terms.domain.words.push(tokens.quoted()?.text),
                _ if tokens.eat("terrain") => terms.domain.words = crate::terrain_words(),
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
        if terms.domain.words.len() > MOST_WORDS {
            let message = format!("this allows more than {MOST_WORDS} words");
            return Err(self.since(start).error(message, "use fewer"));
        }
        self.expect(")").map(|()| Some(terms))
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
        let (start, number) = (self.span(), self.number()?);
        if number.places() > 0 || number.digits().abs() > FURTHEST.into() {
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
            let (bands, domain) = self.bands(line.span, &rows, tokens.brackets()?)?;
            (bands, Brackets { domain, ..Brackets::default() })
        } else {
            let (start, default) = (tokens.span(), tokens.literal()?);
            let written = tokens.since(start);
            let terms = tokens.brackets()?.unwrap_or_else(|| Brackets::around([&default]));
            terms.domain.check(&default, written)?;
            terms.tries.iter().try_for_each(|tried| terms.domain.check(tried, line.span))?;
            (default, terms)
        };
        let beside = (tokens.kind() == Some(Token::Text)).then(|| tokens.quoted()).transpose()?;
        let meaning = [beside.map(|own| own.text).unwrap_or_default(), self.prose(prose)].join(" ");
        let (Brackets { domain, tries, step, .. }, meaning) = (terms, meaning.trim().to_owned());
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
}
