//! Paths from cell to cell, and the steps that those and routes are made of.

use super::Checker;
use crate::error::Result;
use crate::syntax::{self, Name, Terms};
use crate::{Ground, Path, Span, Steps, Type};

impl Checker<'_> {
    pub(super) fn path(&mut self, written: &syntax::Path, span: Span) -> Result<Path> {
        self.needs_cells(span)?;
        let from = self.pure_as(&written.from, Type::Place)?;
        let within = written.within.as_ref().map(|own| self.pure_as(own, Type::Decimal));
        let within = within.transpose()?;
        self.scoped(true, |checker| {
            let steps = checker.each_step(written.through.as_slice(), None, span)?;
            Ok(Path { from, within, steps, goal: checker.pure_as(&written.goal, Type::Switch)? })
        })
    }

    /// Nothing if the terms say nothing of them.
    pub(super) fn steps_of_route(&mut self, terms: &Terms) -> Result<Option<Steps>> {
        let Some(span) = terms.step_cost.iter().chain(&terms.step_needs).map(|own| own.span).next()
        else {
            return Ok(None);
        };
        if !terms.route.as_ref().is_some_and(|own| own.kind.has_steps()) {
            return Err(span.error(
                "this option has no route that is made of steps",
                "give it a `route anywhere`, `home` or `into contact`",
            ));
        }
        if terms.step_cost.is_some() {
            self.needs_cells(span)?;
        }
        self.scoped(true, |checker| {
            checker.each_step(&terms.step_needs, terms.step_cost.as_ref(), span).map(Some)
        })
    }

    /// Leaves `there` in scope.
    fn each_step(
        &mut self,
        needs: &[syntax::Expression],
        cost: Option<&syntax::Expression>,
        span: Span,
    ) -> Result<Steps> {
        let there = self.bind(&Name::new("there", span), Type::Place)?;
        self.scoped(false, |checker| {
            let here = checker.bind(&Name::new("here", span), Type::Place)?;
            let needs = needs.iter().map(|own| checker.pure_as(own, Type::Switch));
            let needs = needs.collect::<Result<_>>()?;
            if cost.is_some() {
                "the cost of a step".clone_into(&mut checker.frame.value);
            }
            let cost = cost.map(|own| checker.pure_as(own, Type::Decimal)).transpose()?;
            Ok(Steps { ends: [here, there], needs, cost })
        })
    }

    fn needs_cells(&self, span: Span) -> Result<()> {
        match self.book.ground {
            Ground::Squares { .. } | Ground::Hexes => Ok(()),
            Ground::Inches | Ground::None => Err(span.error(
                "this is only for squares and hexes",
                "in inches, ask whether a straight line `crosses` terrain or is `masked`",
            )),
        }
    }
}
