//! Choices, their options, and the terms of each.

use super::Parser;
use super::lines::Line;
use super::tokens::Tokens;
use crate::RouteKind;
use crate::error::Result;
use crate::syntax::{Action, Choice, Expression, Name, Route, Statement, Target, Terms};

pub const CHOOSING: [&str; 5] = ["chooses", "must choose", "may buy", "must buy", "may"];

const ROUTES: [(&str, RouteKind); 9] = [
    ("straight", RouteKind::Straight),
    ("ahead", RouteKind::Ahead),
    ("abeam", RouteKind::Abeam),
    ("off the table", RouteKind::Off),
    ("anywhere", RouteKind::Anywhere),
    ("home", RouteKind::Home),
    ("into contact", RouteKind::Contact),
    ("in its zone", RouteKind::Zone),
    ("onto the table", RouteKind::Table),
];

impl Parser<'_> {
    /// What follows one of the ways of [`CHOOSING`].
    pub fn choice(
        self,
        chooser: Expression,
        way: &str,
        tokens: &mut Tokens<'_>,
        line: &Line,
    ) -> Result<Statement> {
        let (name, is_purchase, is_compulsory) =
            (tokens.name()?, way.ends_with("buy"), way.starts_with("must"));
        let (chooser, player) = match tokens.after("for", Tokens::fields)? {
            Some(unit) => (unit, Some(chooser)),
            None => (chooser, None),
        };
        let repeats = tokens.eat("while");
        let condition = (repeats || tokens.eat("if")).then(|| tokens.expression()).transpose()?;
        let lines = self.under(tokens, line)?;
        let (preamble, options) = if is_purchase || way == "may" {
            let mut action = self.action(name.clone(), None, &lines)?;
            action.terms.costs.extend(is_purchase.then(|| (name.clone(), None)));
            (Vec::new(), vec![action])
        } else {
            let is_option = |line: &Line| line.span.of(self.text).starts_with("option ");
            let (shared, options) =
                lines.split_at(lines.iter().position(is_option).unwrap_or_default());
            let option = |line: &Line| {
                let mut tokens = self.tokens(line)?;
                tokens.expect("option")?;
                self.option(&mut tokens, line)
            };
            (self.block(shared)?, options.iter().map(option).collect::<Result<_>>()?)
        };
        let choice = Choice {
            name,
            chooser,
            player,
            condition,
            repeats,
            is_purchase,
            is_compulsory,
            preamble,
            options,
        };
        Ok(Statement::Choose(choice.into()))
    }

    /// What follows `option`.
    pub fn option(self, tokens: &mut Tokens<'_>, line: &Line) -> Result<Action> {
        let (name, like) = (tokens.name()?, tokens.after(", like", Tokens::name)?);
        self.action(name, like, &self.under(tokens, line)?)
    }

    fn action(self, name: Name, like: Option<Name>, mut lines: &[Line]) -> Result<Action> {
        Ok(Action { name, like, terms: self.terms(&mut lines)?, body: self.block(lines)? })
    }

    /// Takes those that the `lines` start with.
    pub fn terms(self, lines: &mut &[Line]) -> Result<Terms> {
        let mut terms = Terms::default();
        while let Some(line) = lines.first() {
            let mut tokens = self.tokens(line)?;
            let is_a_target = tokens.peek(0) == "target"
                && matches!(tokens.peek(1), "" | "listed" | "friend" | "within" | "where");
            let mut is_second = false;
            if let Some(condition) = tokens.after("needs", Tokens::expression)? {
                terms.needs.push(condition);
            } else if is_a_target && tokens.eat("target") {
                let (is_listed, is_friend) = (tokens.eat("listed"), tokens.eat("friend"));
                let within = tokens.after("within", Tokens::expression)?;
                let condition = tokens.after("where", Tokens::expression)?;
                let target = Target { is_friend, is_listed, within, condition };
                is_second = terms.target.replace(target).is_some();
            } else if let Some(cost) = tokens.after("each step costs", Tokens::formula)? {
                is_second = terms.step_cost.replace(cost).is_some();
            } else if tokens.eat("each step") {
                tokens.expect("needs")?;
                terms.step_needs.push(tokens.expression()?);
            } else if let Some(route) = tokens.after("route", route)? {
                is_second = terms.route.replace(route).is_some();
            } else if let Some(distance) = tokens.after("stop within", Tokens::sum)? {
                tokens.expect("of the enemy")?;
                is_second = terms.stop.replace((line.span, distance)).is_some();
            } else if tokens.peek(2) == "=" && tokens.eat("weigh") {
                let name = tokens.name()?;
                tokens.expect("=")?;
                terms.weighs.push((name, tokens.formula()?));
            } else if let Some(purchase) = tokens.after("costs", Tokens::name)? {
                terms.costs.push((purchase, tokens.after("if", Tokens::expression)?));
            } else {
                break;
            }
            if is_second {
                return Err(line.span.error("the option already has such a term", "join the two"));
            }
            tokens.end()?;
            *lines = &lines[1..];
        }
        Ok(terms)
    }
}

fn route(tokens: &mut Tokens<'_>) -> Result<Route> {
    let Some((_, kind)) = ROUTES.into_iter().find(|(way, _)| tokens.eat(way)) else {
        return Err(tokens.span().unknown("route", tokens.peek(0), ROUTES.map(|(way, _)| way)));
    };
    let within = match kind.is_a_placement() {
        true => Expression::literal(crate::Value::whole(0), tokens.span()),
        false => tokens.expect("within").and_then(|()| tokens.expression())?,
    };
    let may_stay = kind == RouteKind::Anywhere && tokens.eat(", or stay");
    let is_unhindered = tokens.eat(", whatever the going");
    tokens.eat(",");
    Ok(Route {
        kind,
        within,
        may_stay,
        is_unhindered,
        condition: tokens.after("where", Tokens::expression)?,
    })
}
