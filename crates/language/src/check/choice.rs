//! Choices, and the limits that policies put on each of their options.

use super::Checker;
use crate::error::Result;
use crate::syntax::{self, Name};
use crate::{Action, Choice, Cost, Limit, Route, RouteKind, Target, Type};

const MOST_OPTIONS: usize = 16;

impl Checker<'_> {
    pub(super) fn choice(&mut self, written: &syntax::Choice) -> Result<Choice> {
        if written.options.len() > MOST_OPTIONS {
            let message = format!("this choice has more than {MOST_OPTIONS} options");
            return Err(written.name.span.error(message, "split it into two"));
        }
        self.effects += 1;
        let unit = self.pure_as(&written.unit, Type::Unit)?;
        self.scoped(written.repeats, |checker| {
            let condition = checker.condition(written.condition.as_ref())?;
            let effects = checker.effects;
            let preamble = checker.statements(&written.preamble)?;
            if checker.effects != effects
                || !written.preamble.iter().all(|own| matches!(own, syntax::Statement::Let(..)))
            {
                let help = "move every other step into an option, or above the choice";
                return Err(written
                    .name
                    .span
                    .error("only names for values can come before the options", help));
            }
            let known = checker.frame.scope.iter().map(|&(local, _)| local).collect();
            let chooser = checker.scoped(false, |checker| {
                checker.bind(&called("unit", &written.name), Type::Unit)
            })?;
            let action = |action| checker.scoped(false, |checker| checker.action(action, chooser));
            let options = written.options.iter().map(action).collect::<Result<_>>()?;
            let (name, repeats) = (written.name.text.clone(), written.repeats);
            Ok(Choice { name, unit, chooser, condition, repeats, preamble, options, known })
        })
    }

    fn action(&mut self, written: &syntax::Action, chooser: usize) -> Result<Action> {
        let name = &written.name;
        self.options.insert(name.text.clone());
        let needs = written.needs.iter().map(|need| self.pure_as(need, Type::Switch));
        let needs = needs.collect::<Result<_>>()?;
        let limits =
            self.limits((chooser, None), |limit| !limit.is_on_buying && names(limit, name))?;
        let cost = |(purchase, condition): &(Name, Option<syntax::Expression>)| {
            let condition = self.condition(condition.as_ref())?;
            self.scoped(false, |checker| {
                let price = checker.bind(&called("price", purchase), Type::Whole)?;
                let position = checker.purchase(purchase)?;
                let limits = checker.limits((chooser, Some(position)), |limit| {
                    limit.is_on_buying && names(limit, purchase)
                })?;
                Ok(Cost { purchase: position, condition, price, limits })
            })
        };
        let costs: Vec<_> = written.costs.iter().map(cost).collect::<Result<_>>()?;

        let route = match &written.route {
            Some((kind, within)) => Some((*kind, self.pure_as(within, Type::Decimal)?)),
            None => None,
        };
        let (within, condition) = match (&written.target, &route) {
            (Some(_), Some(_)) => {
                let help = "use `route into contact` alone, or make two options";
                return Err(name
                    .span
                    .error("an option cannot have both a target and a route", help));
            }
            (Some((within, condition)), None) => {
                (Some(self.pure_as(within, Type::Decimal)?), condition.as_ref())
            }
            (None, Some((RouteKind::Contact, within))) => (Some(within.clone()), None),
            (None, _) => (None, None),
        };
        let target = within.map(|within| {
            let local = self.bind(&called("target", name), Type::Unit)?;
            Ok(Target { local, within, condition: self.condition(condition)? })
        });
        let target = target.transpose()?;
        let route = route.map(|(kind, within)| {
            Ok(Route { kind, within, place: self.bind(&called("place", name), Type::Place)? })
        });
        let route = route.transpose()?;

        let was_in_purchase = std::mem::replace(&mut self.frame.is_in_purchase, !costs.is_empty());
        let body = self.block(&written.body)?;
        self.frame.is_in_purchase = was_in_purchase;
        Ok(Action { name: name.text.clone(), needs, target, route, costs, limits, body })
    }

    /// A limit's condition is read where the option stands, so it can use the locals there.
    fn limits(
        &mut self,
        (chooser, purchase): (usize, Option<usize>),
        fits: impl Fn(&syntax::Limit) -> bool,
    ) -> Result<Vec<Limit>> {
        let document = self.document;
        let was_in_limit = std::mem::replace(&mut self.is_in_limit, true);
        self.frame.scope.push((chooser, self.frame.loops));
        let limit = |limit: &syntax::Limit| {
            let condition = self.condition(limit.condition.as_ref())?;
            Ok(Limit { policy: limit.policy, is_always: limit.is_always, condition })
        };
        let limits = document.limits.iter().filter(|limit| fits(limit)).map(limit).collect();
        self.frame.scope.pop();
        self.knobs_read.drain(..).for_each(|knob| self.book.knobs_bear_on[knob].push(purchase));
        self.is_in_limit = was_in_limit;
        limits
    }
}

fn called(text: &str, beside: &Name) -> Name {
    Name { text: text.to_owned(), span: beside.span }
}

fn names(limit: &syntax::Limit, name: &Name) -> bool {
    limit.names.is_empty() || limit.names.iter().any(|own| own.text == name.text)
}
