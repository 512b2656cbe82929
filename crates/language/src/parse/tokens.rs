//! The words and signs of one line, and a position in them.

use logos::Logos;

use super::lines::is_quote;
use crate::error::Result;
use crate::syntax::Name;
use crate::{Error, Number, Operation, Span};

/// An expression is nested no deeper than it is long, so this bounds every recursion over one.
const LONGEST: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Logos)]
#[logos(skip r"[ \t\u{a0}]+")]
pub enum Token {
    #[regex("[A-Za-z_][A-Za-z0-9_]*")]
    Word,
    #[regex(r"[0-9][0-9_]*(\.[0-9]+)?")]
    Number,
    #[regex("[\"“”][^\"“”]*[\"“”]")]
    Text,
    #[regex(r"[-+/=<>:;,.()\[\]]|<=|>=")]
    Sign,
    /// Starts a line that changes the value above it.
    Modifier,
}

#[derive(Clone, Debug)]
pub struct Tokens<'t> {
    pub text: &'t str,
    tokens: Vec<(Token, Span)>,
    /// How many have been taken.
    pub position: usize,
    whole: Span,
    /// The last value was some dice whose number could be read as a part of a product.
    pub is_after_pool: bool,
}

impl<'t> Tokens<'t> {
    pub fn new(text: &'t str, span: Span) -> Result<Self> {
        let mut tokens =
            Self { text, tokens: Vec::new(), position: 0, whole: span, is_after_pool: false };
        tokens.extend(span)?;
        Ok(tokens)
    }

    /// Adds a line that continues this one.
    pub fn continue_with(&mut self, span: Span) -> Result<()> {
        let starts = |sign: &str| {
            let rest = span.of(self.text).strip_prefix(sign);
            let is_word = sign.starts_with(char::is_alphabetic);
            rest.is_some_and(|rest| {
                !(is_word && rest.starts_with(|next: char| next.is_alphabetic() || next == '_'))
            })
        };
        if Operation::ALL.into_iter().map(Operation::sign).any(starts) {
            self.tokens.push((Token::Modifier, Span { end: span.start, ..span }));
        }
        self.whole.end = span.end;
        self.extend(span)
    }

    fn extend(&mut self, line: Span) -> Result<()> {
        for (token, range) in Token::lexer(line.of(self.text)).spanned() {
            let span = Span { start: line.start + range.start, end: line.start + range.end };
            self.tokens.push((token.map_err(|()| stray(self.text, span))?, span));
            if self.tokens.len() > LONGEST {
                return Err(line.error(
                    format!("this step has more than {LONGEST} words and signs"),
                    "work out a part of it on a line of its own, like `bonus = ...`",
                ));
            }
        }
        Ok(())
    }

    /// The text of the token so many ahead, or nothing at the end.
    pub fn peek(&self, ahead: usize) -> &'t str {
        self.tokens.get(self.position + ahead).map_or("", |(_, span)| span.of(self.text))
    }

    pub fn kind(&self) -> Option<Token> {
        self.tokens.get(self.position).map(|&(token, _)| token)
    }

    pub fn is_done(&self) -> bool {
        self.position == self.tokens.len()
    }

    pub fn opens_block(&self) -> bool {
        self.tokens.last().is_some_and(|(_, span)| span.of(self.text) == ":")
    }

    pub fn has_colon(&self) -> bool {
        self.tokens.iter().any(|(_, span)| span.of(self.text) == ":")
    }

    /// Of the next token, or of the last at the end.
    pub fn span(&self) -> Span {
        self.tokens.get(self.position).or(self.tokens.last()).map_or(self.whole, |&(_, span)| span)
    }

    /// Takes a sign that follows the last token with no space between.
    pub fn eat_joined(&mut self, sign: &str) -> bool {
        self.tokens[self.position - 1].1.end == self.span().start && self.eat(sign)
    }

    pub fn skip_to_end(&mut self) {
        self.position = self.tokens.len();
    }

    /// From `start` to the last token that was taken.
    pub fn since(&self, start: Span) -> Span {
        start.to(self.tokens[self.position - 1].1)
    }

    pub fn take(&mut self, kind: Token) -> Option<Name> {
        let taken = Name { text: self.peek(0).to_owned(), span: self.span() };
        (self.kind() == Some(kind)).then(|| self.position += 1).map(|()| taken)
    }

    /// Takes the words of `phrase`, if they all come next.
    pub fn eat(&mut self, phrase: &str) -> bool {
        let is_next = phrase.split(' ').enumerate().all(|(ahead, word)| self.peek(ahead) == word);
        self.position += if is_next { phrase.split(' ').count() } else { 0 };
        is_next
    }

    pub fn expect(&mut self, phrase: &str) -> Result<()> {
        for word in phrase.split(' ') {
            if !self.eat(word) {
                return Err(self.expected(&format!("`{word}`")));
            }
        }
        Ok(())
    }

    pub fn expected(&self, wanted: &str) -> Error {
        match self.peek(0) {
            _ if self.is_done() => self
                .span()
                .error(format!("{wanted} is missing after this"), format!("add {wanted}")),
            "=" if ["`:`", "`)`"].contains(&wanted) => {
                self.span().error("`=` does not compare", "write `is`")
            }
            found => self.span().error(
                format!("expected {wanted}, but found `{found}`"),
                format!("write {wanted} here"),
            ),
        }
    }

    pub fn name(&mut self) -> Result<Name> {
        self.take(Token::Word).ok_or_else(|| self.expected("a name"))
    }

    /// What is between the quotes.
    pub fn quoted(&mut self) -> Result<Name> {
        let Name { text, span } =
            self.take(Token::Text).ok_or_else(|| self.expected("text in double quotes"))?;
        let inner = text.trim_matches(is_quote);
        let start = span.start + text.chars().next().map_or(0, char::len_utf8);
        Ok(Name { text: inner.to_owned(), span: Span { start, end: start + inner.len() } })
    }

    pub fn number(&mut self) -> Result<Number> {
        let sign = Number::whole(if self.eat("-") { -1 } else { 1 });
        let Name { text, span } =
            self.take(Token::Number).ok_or_else(|| self.expected("a number"))?;
        Number::parse(&text)
            .and_then(|size| size.times(sign))
            .ok_or_else(|| span.error("this number has too many digits", "write a shorter one"))
    }

    /// Reads `item` once, and again after each comma.
    pub fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.eat(",") {
            items.push(item(self)?);
        }
        Ok(items)
    }

    /// Reads `item` if `phrase` comes next.
    pub fn after<T>(
        &mut self,
        phrase: &str,
        item: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<Option<T>> {
        self.eat(phrase).then(|| item(self)).transpose()
    }

    pub fn end(&self) -> Result<()> {
        if self.is_done() {
            return Ok(());
        }
        let help = match self.peek(0) {
            "=" => "compare two values with `is`",
            _ => "remove it, or check the word before it",
        };
        Err(self.span().error(format!("`{}` was not expected here", self.peek(0)), help))
    }
}

fn stray(text: &str, span: Span) -> Error {
    let letter = text[span.start..].chars().next().unwrap_or_default();
    let span = Span { end: span.start + letter.len_utf8(), ..span };
    match letter {
        _ if is_quote(letter) => span.error("this text never ends", "close it with a double quote"),
        '*' | '×' => span.error("this sign means nothing here", "multiply with `x`"),
        '–' | '—' | '−' => span.error("this dash is not a minus sign", "type `-`"),
        '%' => span
            .error("`%` means nothing here", "write 50 to compare with a d100, or 0.5 for a half"),
        '\'' | '‘' | '’' => span.error("text needs double quotes", "write it like \"this\""),
        _ => span.error(
            format!("`{}` means nothing here", letter.escape_debug()),
            "names have only the letters a to z, digits and `_`",
        ),
    }
}
