//! Choices, and the limits that policies put on each of their options.

use super::{Checker, find};
use crate::error::Result;
use crate::syntax::{self, Name, Terms};
use crate::{Action, Choice, Cost, Limit, Route, RouteKind, Target, Type, UseKind};

const MOST_OPTIONS: usize = 16;

impl Checker<'_> {
    pub(super) fn choice(&mut self, written: &syntax::Choice) -> Result<Choice> {
        if written.options.len() > MOST_OPTIONS {
            let message = format!("this choice has more than {MOST_OPTIONS} options");
            return Err(written.name.span.error(message, "split it into two"));
        }
        self.effects += 1;
        self.book.has.choices = true;
        let chooser = self.pure(&written.chooser)?;
        if !matches!(chooser.ty, Type::Unit | Type::Brigade | Type::Side) {
            return Err(chooser.span.error(
                format!("{} cannot choose", chooser.ty),
                "name a unit, a brigade or a side",
            ));
        }
        let player = written.player.as_ref().map(|own| self.player(own, &chooser, written));
        let (player, mut seen) = (player.transpose()?, Vec::new());
        for syntax::Action { name, terms, .. } in &written.options {
            if seen.contains(&&name.text) {
                return Err(name
                    .span
                    .error("this choice already has such an option", "rename one"));
            }
            let is_measured =
                |own: &syntax::Route| chooser.ty == Type::Brigade || !own.kind.is_a_placement();
            if chooser.ty != Type::Unit
                && (terms.route.as_ref().is_some_and(is_measured)
                    || terms.target.as_ref().is_some_and(|own| own.within.is_some()))
            {
                return Err(name.span.error(
                    format!("{} has no place to measure from", chooser.ty),
                    "let a unit choose this",
                ));
            }
            seen.push(&name.text);
        }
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
            let unit = checker.scoped(false, |checker| {
                checker.bind(&called("unit", &written.name), Type::Unit)
            })?;
            let action = |own| {
                checker.scoped(false, |checker| {
                    checker.action(own, terms_of(own, written)?, (unit, written.is_purchase))
                })
            };
            let options = written.options.iter().map(action).collect::<Result<_>>()?;
            let &syntax::Choice { repeats, is_compulsory, .. } = written;
            let name = written.name.text.clone();
            Ok(Choice {
                name,
                chooser,
                player,
                unit,
                condition,
                repeats,
                is_compulsory,
                preamble,
                options,
                known,
            })
        })
    }

    /// The side that makes a choice for a `unit`.
    fn player(
        &mut self,
        written: &syntax::Expression,
        unit: &crate::Expression,
        choice: &syntax::Choice,
    ) -> Result<crate::Expression> {
        let side = self.pure(written)?;
        if (side.ty, unit.ty) != (Type::Side, Type::Unit) {
            return Err(side.span.to(unit.span).error(
                "only a side can choose for another, and only for a unit",
                "write it like `unit.side.enemy chooses retreat for unit:`",
            ));
        }
        match choice.options.iter().flat_map(|own| &own.terms.costs).next() {
            Some((purchase, _)) => Err(purchase.span.error(
                "it is not clear whose points would pay for this",
                "buy it in a choice of its own",
            )),
            None => Ok(side),
        }
    }

    fn action(
        &mut self,
        written: &syntax::Action,
        terms: Terms,
        (chooser, is_purchase): (usize, bool),
    ) -> Result<Action> {
        let name = &written.name;
        self.options.insert(name.text.clone());
        self.frame.value = format!("option {}", name.text);
        let [offer, option] = [UseKind::Offer, UseKind::Option]
            .map(|kind| self.use_of(kind, name.text.clone(), name.span));
        let needs = terms.needs.iter().map(|need| self.pure_as(need, Type::Switch));
        let needs = needs.collect::<Result<_>>()?;
        let limits = self.limits((chooser, None), |limit| {
            let is_named = [name].into_iter().chain(&written.like).any(|name| names(limit, name));
            !limit.is_on_buying
                && !limit.is_on_aim
                && if limit.is_on_others { !is_named && !is_purchase } else { is_named }
        })?;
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
        let costs: Vec<_> = terms.costs.iter().map(cost).collect::<Result<_>>()?;
        // A player picks most places itself, so nothing can be worked out for each beforehand.
        let has_no_list = terms
            .route
            .as_ref()
            .is_some_and(|own| !own.kind.is_listed() && own.kind != RouteKind::Contact);
        let (written_weighs, mut weighs) = (terms.weighs.clone(), Vec::new());
        if has_no_list {
            weighs = self.weighs(&written_weighs)?;
        }
        let (target, route) = self.target_and_route(name, terms)?;
        if !has_no_list {
            weighs = self.weighs(&written_weighs)?;
        }
        let aims = self.limits((chooser, None), |limit| limit.is_on_aim && names(limit, name))?;

        let was_in_purchase = std::mem::replace(&mut self.frame.is_in_purchase, !costs.is_empty());
        let body = self.block(&written.body)?;
        self.frame.is_in_purchase = was_in_purchase;
        let (name, like) = (name.text.clone(), written.like.as_ref().map(|like| like.text.clone()));
        Ok(Action {
            name,
            like,
            uses: [offer?, option?],
            needs,
            target,
            route,
            costs,
            limits,
            aims,
            weighs,
            body,
        })
    }

    fn weighs(
        &mut self,
        written: &[(Name, syntax::Expression)],
    ) -> Result<Vec<(String, crate::Expression)>> {
        const MOST: usize = 24;
        let weigh = |(position, (name, value)): (usize, &(Name, _))| {
            if position == MOST
                || written[..position].iter().any(|(other, _)| other.text == name.text)
            {
                return Err(name.span.error(
                    "the option cannot weigh this too",
                    format!("weigh at most {MOST} things, each with a name of its own"),
                ));
            }
            self.frame.value.clone_from(&name.text);
            let value = self.pure(value)?;
            let ty = if value.ty == Type::Switch { Type::Switch } else { Type::Decimal };
            Ok((name.text.clone(), super::expression::fit(value, ty)?))
        };
        written.iter().enumerate().map(weigh).collect()
    }

    /// Leaves `target` and `place` in scope.
    fn target_and_route(
        &mut self,
        name: &Name,
        terms: Terms,
    ) -> Result<(Option<Target>, Option<Route>)> {
        let steps = self.steps_of_route(&terms)?;
        let Terms { mut target, route: mut written, stop, .. } = terms;
        if target.as_ref().is_some_and(|own| own.is_listed && own.within.is_some()) {
            let message = "a `listed` target may be off the table, and so within no distance";
            return Err(name.span.error(message, "remove `listed` or `within`"));
        }
        if target.is_some() && written.is_some() {
            let help = "use `route into contact` alone; or make two options, or put a second choice in its steps";
            return Err(name.span.error("an option cannot have both a target and a route", help));
        }
        if let Some((span, _)) =
            stop.as_ref().filter(|_| written.as_ref().is_none_or(|own| own.kind.is_a_placement()))
        {
            let help = "put it in one that has a `route` across the table";
            return Err(span.error("this option has no move to stop", help));
        }
        if let Some(route) = &written {
            let is_straight = route.kind.is_listed() || route.kind == RouteKind::Off;
            if is_straight
                && (stop.is_some() || !matches!(self.book.ground, crate::Ground::Squares { .. }))
            {
                return Err(name.span.error(
                    "this route is only for squares, and no enemy stops it",
                    "use `route anywhere`",
                ));
            }
            if self.book.has.lines && route.kind != RouteKind::Straight {
                return Err(name.span.error(
                    "a line of squares cannot take this route",
                    "use `route straight`; or to bring one on, `arrives`",
                ));
            }
            // A unit that is off the table can be placed, and may have been lost.
            self.book.has.returns |= route.kind.is_a_placement();
            self.book.has.facing |= is_straight && route.kind != RouteKind::Straight;
        }
        let mut distance = |own: &syntax::Expression| {
            self.needs_ground(own.span).and_then(|()| self.pure_as(own, Type::Decimal))
        };
        let reach = written.as_ref().map(|own| distance(&own.within)).transpose()?;
        let mut within =
            target.as_ref().and_then(|own| own.within.as_ref()).map(&mut distance).transpose()?;
        let stop = stop.map(|(span, own)| Ok((distance(&own)?, span))).transpose()?;
        let stop = stop
            .map(|(own, span)| Ok((own, self.use_of(UseKind::Term, self.text(span), span)?)))
            .transpose()?;
        if let Some(route) = written.as_mut().filter(|own| own.kind == RouteKind::Contact) {
            target = Some(syntax::Target {
                is_friend: false,
                is_listed: false,
                within: None,
                condition: route.condition.take(),
            });
            within.clone_from(&reach);
        }
        let target = target.map(|syntax::Target { is_friend, is_listed, condition, .. }| {
            if self.book.troops.is_empty() {
                return Err(name
                    .span
                    .error("this game has no troops to be a target", "add a `troops:` table"));
            }
            let local = self.bind(&called("target", name), Type::Unit)?;
            Ok(Target {
                local,
                is_friend,
                is_listed,
                within,
                condition: self.condition(condition.as_ref())?,
            })
        });
        let target = target.transpose()?;
        let route = written.zip(reach).map(
            |(syntax::Route { kind, may_stay, is_unhindered, condition, .. }, within)| {
                let place = self.bind(&called("place", name), Type::Place)?;
                Ok(Route {
                    kind,
                    place,
                    within,
                    may_stay,
                    is_unhindered,
                    stop,
                    steps,
                    condition: self.condition(condition.as_ref())?,
                })
            },
        );
        Ok((target, route.transpose()?))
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

/// An option's own terms, and of each kind that it lacks, those of the one that it is like.
fn terms_of(action: &syntax::Action, choice: &syntax::Choice) -> Result<Terms> {
    let Terms { needs, target, route, stop, step_needs, step_cost, costs, weighs } =
        action.terms.clone();
    let Some(like) = &action.like else { return Ok(action.terms.clone()) };
    let models: Vec<_> = choice.options.iter().filter(|own| own.like.is_none()).collect();
    let other = models
        [find("option of this choice", like, models.iter().map(|own| &own.name.text))?]
    .terms
    .clone();
    let is_aimed = target.is_some() || route.is_some();
    let has_target = |target: &Option<syntax::Target>, route: &Option<syntax::Route>| {
        (
            target.is_some(),
            route.as_ref().map(|own| (own.kind == RouteKind::Contact, own.kind.is_listed())),
        )
    };
    let is_alike =
        !is_aimed || has_target(&target, &route) == has_target(&other.target, &other.route);
    let (target, route) = if is_aimed { (target, route) } else { (other.target, other.route) };
    let can_stop = route
        .as_ref()
        .is_some_and(|own| own.kind != RouteKind::Contact && !own.kind.is_a_placement());
    let has_steps = route.as_ref().is_some_and(|own| !own.kind.is_a_placement());
    Ok(Terms {
        step_needs: if step_needs.is_empty() && has_steps { other.step_needs } else { step_needs },
        step_cost: step_cost.or(other.step_cost.filter(|_| has_steps)),
        needs: if needs.is_empty() { other.needs } else { needs },
        stop: stop.or(other.stop.filter(|_| can_stop)),
        costs: if costs.is_empty() { other.costs } else { costs },
        weighs: if weighs.is_empty() && is_alike { other.weighs } else { weighs },
        target,
        route,
    })
}

fn called(text: &str, beside: &Name) -> Name {
    Name::new(text, beside.span)
}

fn names(limit: &syntax::Limit, name: &Name) -> bool {
    limit.names.is_empty() || limit.names.iter().any(|own| own.text == name.text)
}
