//! The steps of rules and phases, and the sequence of a turn.

use super::Parser;
use super::lines::Line;
use super::tokens::{Token, Tokens};
use crate::builtins::PHRASES;
use crate::error::Result;
use crate::syntax::{Action, Block, Choice, Expression, Name, SayLine, Statement, Step, Term};
use crate::{Change, Piece, RouteKind, Span};

const KEYWORDS: &[&str] = &["if", "for", "repeat", "say", "answer", "stop", "set", "add", "take"];

impl<'t> Parser<'t> {
    /// Of a line, with those that continue it unless it opens a block.
    pub fn tokens(self, line: &Line) -> Result<Tokens<'t>> {
        let mut tokens = Tokens::new(self.text, line.span)?;
        if !tokens.opens_block() {
            let needs_block = matches!(tokens.peek(0), "if" | "else" | "for" | "repeat" | "option");
            for more in line.descendants().into_iter().filter(|_| !needs_block) {
                tokens.continue_with(more.span)?;
            }
        }
        Ok(tokens)
    }

    /// Takes the colon that ends a line, and gives the lines under it.
    pub fn under<'l>(self, tokens: &mut Tokens<'_>, line: &'l Line) -> Result<&'l [Line]> {
        tokens.end_with_colon()?;
        match &line.children[..] {
            [] => Err(line.span.error("nothing is under this line", "indent what belongs to it")),
            children => Ok(children),
        }
    }

    pub fn body(self, tokens: &mut Tokens<'_>, line: &Line) -> Result<Block> {
        self.block(self.under(tokens, line)?)
    }

    pub fn block(self, mut lines: &[Line]) -> Result<Block> {
        let mut block = Vec::new();
        while let Some(line) = lines.split_off_first() {
            let mut tokens = self.tokens(line)?;
            block.push(match tokens.eat("if") {
                true => self.branches(&mut tokens, line, &mut lines, 0)?,
                false => self.statement(&mut tokens, line)?,
            });
            tokens.end()?;
        }
        Ok(block)
    }

    /// What follows an `if`, and any `else` among the `later` lines.
    fn branches(
        self,
        tokens: &mut Tokens<'_>,
        line: &Line,
        later: &mut &[Line],
        earlier: usize,
    ) -> Result<Statement> {
        const MOST_BRANCHES: usize = 30;

        if earlier == MOST_BRANCHES {
            let message = format!("this `if` has more than {MOST_BRANCHES} branches");
            return Err(line.span.error(message, "use a band table"));
        }
        let (condition, body) = (tokens.expression()?, self.body(tokens, line)?);
        let mut otherwise = Vec::new();
        if let Some(next) = later.first()
            && let mut tokens = self.tokens(next)?
            && tokens.eat("else")
        {
            *later = &later[1..];
            otherwise = match tokens.eat("if") {
                true => vec![self.branches(&mut tokens, next, later, earlier + 1)?],
                false => self.body(&mut tokens, next)?,
            };
        }
        Ok(Statement::If(condition, body, otherwise))
    }

    fn statement(self, tokens: &mut Tokens<'_>, line: &Line) -> Result<Statement> {
        if matches!(tokens.peek(1), "=" | ",") {
            let names = tokens.list(Tokens::name)?;
            tokens.expect("=")?;
            return Ok(Statement::Let(names, tokens.formula()?));
        }
        if let Some(effect) = phrase(tokens, None)? {
            return Ok(effect);
        }
        let start = tokens.span();
        Ok(if tokens.eat("for each contact") {
            tokens.expect("of")?;
            let attacker = tokens.name()?;
            tokens.expect("and")?;
            let names = [attacker, tokens.name()?];
            let condition = tokens.after("while", Tokens::expression)?;
            Statement::EachContact(names, condition, self.body(tokens, line)?)
        } else if tokens.eat("for") {
            tokens.expect("each")?;
            Statement::Each(tokens.set()?.into(), self.body(tokens, line)?)
        } else if let Some(times) = tokens.after("repeat", Tokens::expression)? {
            tokens.expect("times")?;
            let condition = tokens.after("while", Tokens::expression)?;
            Statement::Repeat(times, condition, self.body(tokens, line)?)
        } else if let Some(event) = tokens.after("say", Tokens::name)? {
            let is_heading = tokens.eat("as a heading");
            let lines = self.under(tokens, line)?.iter().map(|line| self.say_line(line));
            Statement::Say(event, is_heading, lines.collect::<Result<Vec<_>>>()?.concat())
        } else if tokens.eat("answer") {
            Statement::Answer(start, tokens.list(Tokens::formula)?)
        } else if tokens.eat("stop") {
            Statement::Answer(start, Vec::new())
        } else if let Some(entry) = tokens.after("set", Tokens::fields)? {
            tokens.expect("to")?;
            Statement::Change(Change::Set, entry, tokens.formula()?)
        } else if let Some(amount) = tokens.after("add", Tokens::expression)? {
            tokens.expect("to")?;
            Statement::Change(Change::Add, tokens.fields()?, amount)
        } else if let Some(amount) = tokens.after("take", Tokens::expression)? {
            tokens.expect("from")?;
            Statement::Change(Change::Take, tokens.fields()?, amount)
        } else if tokens.peek(0) == "else" {
            return Err(start.error("this `else` has no `if`", "put it in line with its `if`"));
        } else {
            self.after_subject(tokens.fields()?, tokens, line)?
        })
    }

    /// A statement that starts with a value: a call, a choice, or something that the value does.
    fn after_subject(
        self,
        subject: Expression,
        tokens: &mut Tokens<'_>,
        line: &Line,
    ) -> Result<Statement> {
        if tokens.is_done() && matches!(subject.term, Term::Call(..)) {
            return Ok(Statement::Let(Vec::new(), subject));
        }
        if let Some(way) = ["chooses", "may buy"].into_iter().find(|way| tokens.eat(way)) {
            return self.choice(subject, way == "may buy", tokens, line);
        }
        if let Some(effect) = phrase(tokens, Some(&subject))? {
            return Ok(effect);
        }
        let words = |position| {
            let phrases =
                PHRASES.iter().filter(move |(form, ..)| form.starts_with('_') == (position == 1));
            phrases.filter_map(move |(form, ..)| form.split(' ').nth(position))
        };
        // A slip is likelier in a first word that is one letter from a keyword than in what follows.
        let first = subject.span.of(self.text);
        let starters: Vec<_> = KEYWORDS.iter().copied().chain(words(0)).collect();
        let is_a_slip = |known: &&str| {
            known.len().abs_diff(first.len()) <= 1
                && known.chars().filter(|&letter| !first.contains(letter)).count() <= 1
                && known.chars().next() == first.chars().next()
        };
        Err(if tokens.is_done() || starters.iter().any(is_a_slip) {
            subject.span.unknown("way to start a step", first, starters)
        } else {
            let verbs = words(1).chain(["chooses", "may buy"]);
            tokens.span().unknown("thing to do", tokens.peek(0), verbs)
        })
    }

    fn choice(
        self,
        unit: Expression,
        is_purchase: bool,
        tokens: &mut Tokens<'_>,
        line: &Line,
    ) -> Result<Statement> {
        let name = tokens.name()?;
        let repeats = tokens.eat("while");
        let condition = (repeats || tokens.eat("if")).then(|| tokens.expression()).transpose()?;
        let lines = self.under(tokens, line)?;
        let (preamble, options) = if is_purchase {
            let mut action = self.action(name.clone(), lines)?;
            action.costs.push((name.clone(), None));
            (Vec::new(), vec![action])
        } else {
            let is_option = |line: &Line| line.span.of(self.text).starts_with("option ");
            let (shared, options) =
                lines.split_at(lines.iter().position(is_option).unwrap_or_default());
            let option = |line: &Line| {
                let mut tokens = self.tokens(line)?;
                tokens.expect("option")?;
                self.action(tokens.name()?, self.under(&mut tokens, line)?)
            };
            (self.block(shared)?, options.iter().map(option).collect::<Result<_>>()?)
        };
        Ok(Statement::Choose(Choice { name, unit, condition, repeats, preamble, options }.into()))
    }

    /// The terms of an option, and then its steps.
    fn action(self, name: Name, mut lines: &[Line]) -> Result<Action> {
        const ROUTES: [(&str, RouteKind); 3] = [
            ("anywhere", RouteKind::Anywhere),
            ("home", RouteKind::Home),
            ("into contact", RouteKind::Contact),
        ];

        let (mut needs, mut target, mut route, mut costs) = (Vec::new(), None, None, Vec::new());
        while let Some(line) = lines.first() {
            let mut tokens = self.tokens(line)?;
            if let Some(condition) = tokens.after("needs", Tokens::expression)? {
                needs.push(condition);
            } else if let Some(within) = tokens.after("target within", Tokens::expression)? {
                target = Some((within, tokens.after("where", Tokens::expression)?));
            } else if tokens.eat("route") {
                let Some((_, kind)) = ROUTES.into_iter().find(|(way, _)| tokens.eat(way)) else {
                    let known = ROUTES.map(|(way, _)| way);
                    return Err(tokens.span().unknown("route", tokens.peek(0), known));
                };
                tokens.expect("within")?;
                route = Some((kind, tokens.expression()?));
            } else if let Some(purchase) = tokens.after("costs", Tokens::name)? {
                costs.push((purchase, tokens.after("if", Tokens::expression)?));
            } else {
                break;
            }
            tokens.end()?;
            lines = &lines[1..];
        }
        Ok(Action { name, needs, target, route, costs, body: self.block(lines)? })
    }

    fn say_line(self, line: &Line) -> Result<Vec<SayLine>> {
        let mut tokens = self.tokens(line)?;
        let lines = if tokens.eat("with") {
            tokens.list(|tokens| {
                Ok(SayLine::With(tokens.name()?, tokens.after("=", Tokens::expression)?))
            })?
        } else {
            let pieces = self.template(tokens.quoted()?.span)?;
            vec![SayLine::Clause(pieces, tokens.after("if", Tokens::expression)?)]
        };
        tokens.end().map(|()| lines)
    }

    /// Text with values in braces.
    fn template(self, mut rest: Span) -> Result<Vec<Piece<Expression>>> {
        let mut pieces = Vec::new();
        while let Some((text, braced)) = rest.of(self.text).split_once('{') {
            let start = rest.start + text.len() + 1;
            let Some((inner, _)) = braced.split_once('}') else {
                let brace = Span { start: start - 1, end: start };
                return Err(brace.error("this brace is never closed", "add `}` after the value"));
            };
            let (value, style) = inner.split_once(':').unzip();
            let end = start + value.unwrap_or(inner).len();
            let mut tokens = Tokens::new(self.text, Span { start, end })?;
            pieces.push(Piece::Text(text.to_owned()));
            pieces.push(Piece::Value(tokens.expression()?, style.map(str::to_owned)));
            tokens.end()?;
            rest.start = start + inner.len() + 1;
        }
        pieces.push(Piece::Text(rest.of(self.text).to_owned()));
        Ok(pieces)
    }

    pub fn steps(self, lines: &[Line]) -> Result<Vec<Step>> {
        let step = |line: &Line| {
            let mut tokens = self.tokens(line)?;
            let step = if tokens.eat("for") {
                tokens.expect("each card")?;
                let condition = tokens.after("while", Tokens::expression)?;
                Step::EachCard(line.span, condition, self.steps(self.under(&mut tokens, line)?)?)
            } else if tokens.eat("play the card") {
                Step::PlayCard(line.span)
            } else {
                tokens.expect("play")?;
                Step::Play(tokens.name()?, tokens.after("if", Tokens::expression)?)
            };
            tokens.end().map(|()| step)
        };
        lines.iter().map(step).collect()
    }
}

/// The effect that the tokens spell, if they start like one. Its `subject` may have been read.
fn phrase(tokens: &mut Tokens<'_>, subject: Option<&Expression>) -> Result<Option<Statement>> {
    let (start, mut fault) = (tokens.position, None);
    for &(form, effect, types) in PHRASES {
        let Some(rest) = (if subject.is_some() { form.strip_prefix("_ ") } else { Some(form) })
        else {
            continue;
        };
        tokens.position = start;
        // `take` and `draw` start other things too, so they need their second word.
        let opening = if matches!(tokens.peek(0), "take" | "draw") { 2 } else { 1 };
        let opens =
            rest.split(' ').take(opening).enumerate().all(|(at, word)| tokens.peek(at) == word);
        if !opens || rest.starts_with('_') || tokens.kind() != Some(Token::Word) {
            continue;
        }
        let span = subject.map_or(tokens.span(), |subject| subject.span);
        let mut values: Vec<_> = subject.cloned().into_iter().collect();
        let read = rest.split(' ').try_for_each(|word| match word {
            "_" => tokens.expression().map(|value| values.push(value)),
            word => tokens.expect(word),
        });
        match read {
            Ok(()) => {
                return Ok(Some(Statement::Effect(tokens.since(span), effect, types, values)));
            }
            Err(error) => fault = Some(error),
        }
    }
    tokens.position = start;
    fault.map_or(Ok(None), Err)
}
