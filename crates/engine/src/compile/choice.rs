//! Lowers a choice: which options are open, what the player may weigh, and what each then does.

use sandtable_language::{Action, Choice, Limit, RouteKind, Span, Type, Value};

use super::builtins::HUNDREDTHS;
use super::operand::{Member, Operand};
use super::usage::{Cause, Skipped};
use super::{Compiler, Result};
use crate::program::{
    Act, Decision, DecisionOption, Flag, HEARS_WANTS, NO, Op, Slot, Spot, Who, YES,
};
use crate::word::Test;

/// A keenness has so many decimal places. At 0 a player never buys, and at 100 whenever it can.
const MILLIONTHS: u32 = 6;
const KEENEST: i64 = 100;
/// In hundredths. Every unit on the table is so near every other.
const ANY_DISTANCE: i64 = 1_000_000;

/// An option that may be open.
struct Open<'b> {
    action: &'b Action,
    option: DecisionOption,
    /// Each purchase that may pay for it, with the lanes in which it does.
    costs: Vec<(usize, Flag)>,
}

/// The lanes in which the policies say always, and those in which they say never.
#[derive(Clone, Copy)]
pub struct Verdict {
    always: Flag,
    pub never: Flag,
}

impl<'b> Compiler<'b> {
    pub(super) fn choice(&mut self, choice: &'b Choice) -> Result<()> {
        let mut is_there = YES;
        let unit = match self.value(&choice.chooser)? {
            // A side's choice is weighed as its first unit's; but it pays with the points of its first brigade.
            Operand::Known(Value::Side(side)) => {
                let setup = self.setup;
                let account = |unit: usize| setup.brigades[setup.units[unit].brigade].account;
                let listed = setup.units.partition_point(|unit| unit.side < side);
                let mut in_order = setup.sequence[side].iter().copied();
                let is_free = choice.options.iter().all(|own| own.costs.is_empty());
                let first = in_order
                    .find(|&own| is_free || account(own) == account(listed))
                    .unwrap_or(listed);
                Member {
                    ty: Type::Unit,
                    side,
                    who: Who::ByLane(self.registers.constant(first as i64)),
                }
            }
            // A brigade's choice is weighed as that of the first of its units on the table.
            Operand::Member(brigade @ Member { ty: Type::Brigade, side, .. }) => {
                let first = self.registers.constant(self.setup.sequence[side][0] as i64);
                let (picked, wanted) = (self.copy(first), self.index_of(brigade));
                is_there = self.copy_flag(NO);
                self.each_member(
                    (Type::Unit, side),
                    true,
                    choice.chooser.span,
                    |compiler, unit| {
                        let own = compiler.column_for(compiler.registers.row.units.brigade, unit);
                        let is_of_it = compiler.compare(Test::Equal, own, wanted);
                        let (is_first, from) =
                            (compiler.but_not(is_of_it, is_there), compiler.index_of(unit));
                        compiler.when(is_first, |compiler| {
                            compiler.emit(Op::Store { to: picked, from });
                            compiler.emit(Op::StoreFlag { to: is_there, from: YES });
                            Ok(())
                        })
                    },
                )?;
                Member { ty: Type::Unit, side, who: Who::ByLane(picked) }
            }
            unit => unit.member(choice.chooser.span)?,
        };
        let again = self.registers.flag();
        self.locals[choice.unit] = Some((Operand::Member(unit), 0));
        let (body, ()) = self.repeated(|compiler| {
            let holds = compiler.holds(choice.condition.as_ref())?;
            if holds == NO {
                choice
                    .options
                    .iter()
                    .for_each(|action| compiler.usage.skip(Skipped::Action(action)));
            }
            let holds = compiler.both(holds, is_there);
            compiler.when(holds, |compiler| {
                compiler.named(&choice.name, |compiler| compiler.put(choice, unit, again))
            })
        })?;
        if !choice.repeats {
            self.code.extend(body);
        } else if body.iter().any(asks) {
            let body = std::iter::once(Op::StoreFlag { to: again, from: NO }).chain(body).collect();
            let body: Box<[Op]> = body;
            let charge = Some(self.charge(&body, 1, choice.chooser.span)?.into());
            self.emit(Op::Repeat { again, body, charge });
        }
        Ok(())
    }

    /// Sets `again` in the lanes that take an option.
    fn put(&mut self, choice: &'b Choice, unit: Member, again: Flag) -> Result<()> {
        let player = choice.player.as_ref().map(|own| self.value(own)).transpose()?;
        let player = player.and_then(|own| own.side()).unwrap_or(unit.side);
        self.statements(&choice.preamble)?;
        let (mut open, mut asked, is_of_a_side) = (Vec::new(), NO, choice.chooser.ty == Type::Side);
        let (target, end) =
            (self.registers.temporary(), [(); 2].map(|()| self.registers.temporary()));
        let was_offering = std::mem::replace(&mut self.is_offering, true);
        for action in &choice.options {
            match self.offer(action, (unit, player), (choice, end))? {
                Some(own) => {
                    let is_heard = self.either(own.option.affordable, HEARS_WANTS);
                    let own_lanes = self.both(own.option.open, is_heard);
                    asked = self.either(asked, own_lanes);
                    open.push(own);
                }
                None => self.usage.skip(Skipped::Action(action)),
            }
        }
        self.is_offering = was_offering;
        self.when(asked, |compiler| {
            let middle = compiler.setup.table.centre();
            let tables = compiler.registers.row.units.clone();
            compiler.registers.touch(tables.is_ordered, compiler.members(unit), false);
            let [place, previous] = [tables.place, tables.previous].map(|own| match is_of_a_side {
                true => [middle.x, middle.y].map(|along| compiler.registers.constant(along.into())),
                false => own.map(|table| compiler.column_for(table, unit)),
            });
            let policies = &compiler.setup.policies[unit.side];
            let decision = Decision {
                name: choice.name.clone(),
                side: unit.side,
                player,
                inputs: compiler.inputs(choice, unit, player)?,
                options: open.iter().map(|own| own.option.clone()).collect(),
                is_manoeuvre: choice
                    .options
                    .iter()
                    .any(|own| own.target.is_some() || own.route.is_some()),
                aims_at_nearest: player == unit.side && policies
                    .iter()
                    .any(|&policy| compiler.book.policies[policy].aims_at_nearest),
                is_compulsory: choice.is_compulsory,
                is_automatic: choice.is_compulsory
                    && matches!(&choice.options[..], [only] if only.target.is_none() && only.route.is_none()),
                is_of_a_side,
                unit: unit.who,
                place,
                previous,
                target,
                end,
                dice: crate::dice::named(compiler.dice_name(), "the player's own"),
            };
            compiler.has_routes |= player == unit.side && decision.options.iter().any(|option| option.route.is_some());
            compiler.emit(Op::Choose(compiler.decisions.len()));
            compiler.decisions.push(decision);
            // No unit has been given room at a place that a side has chosen.
            let routed = compiler.routed.len();
            compiler.routed.extend((!is_of_a_side).then_some(end));
            for own in &open {
                own.action.target.iter().for_each(|own| {
                    let side = if own.is_friend { unit.side } else { 1 - unit.side };
                    let picked = Member { ty: Type::Unit, side, who: Who::ByLane(target) };
                    compiler.locals[own.local] = Some((Operand::Member(picked), 0));
                });
                own.action.route.iter().for_each(|route| {
                    compiler.locals[route.place] =
                        Some((Operand::Place { spot: end, is_volatile: false }, 0))
                });
                compiler.named(&own.action.name, |compiler| compiler.take(own, (unit, target), again, choice.chooser.ty == Type::Unit && player == unit.side))?;
            }
            compiler.routed.truncate(routed);
            Ok(())
        })
    }

    fn take(
        &mut self,
        Open { action, option, costs }: &Open<'b>,
        (unit, target): (Member, Slot),
        again: Flag,
        is_for_it: bool,
    ) -> Result<()> {
        let count = |compiler: &mut Self, when, own: usize, is_told: bool| {
            compiler.when(when, |compiler| {
                compiler.with_subject(Operand::Member(unit), |compiler| {
                    if is_told {
                        compiler.note_use(own, None)
                    } else {
                        compiler.count_use(own)
                    };
                    Ok(())
                })
            })
        };
        count(self, option.offered, action.uses[0], false)?;
        let for_each_cost = |compiler: &mut Self, act: &dyn Fn(u16) -> Act| {
            costs.iter().try_for_each(|&(purchase, is_paid)| {
                compiler.when(is_paid, |compiler| {
                    compiler.act(act(purchase as u16));
                    Ok(())
                })
            })
        };
        self.when(option.wanted, |compiler| {
            for_each_cost(compiler, &|purchase| Act::Want { unit: unit.who, purchase })
        })?;
        let paying =
            costs.iter().map(|&(purchase, is_paid)| (unit.side, purchase, is_paid)).collect();
        let outer = std::mem::replace(&mut self.paying, paying);
        let is_placing = option.route.map_or(self.is_placing, RouteKind::is_a_placement);
        let was_placing = std::mem::replace(&mut self.is_placing, is_placing);
        self.when(option.taken, |compiler| {
            compiler.emit(Op::StoreFlag { to: again, from: YES });
            for_each_cost(compiler, &|purchase| Act::Pay {
                unit: unit.who,
                is_for_it,
                purchase,
                price: option.price,
            })?;
            count(
                compiler,
                YES,
                action.uses[1],
                compiler.book.uses[action.uses[1]].house_rule.is_some(),
            )?;
            if let Some(((_, has_stopped), (_, own))) = option.stop.zip(
                action
                    .route
                    .as_ref()
                    .filter(|_| action.target.is_none())
                    .and_then(|own| own.stop.as_ref()),
            ) {
                count(compiler, has_stopped, *own, true)?;
            }
            if !compiler.book.has.stock && is_for_it {
                let (table, one) =
                    (compiler.registers.row.units.acted, compiler.registers.constant(1));
                compiler.change_table(unit, table, true, one);
            }
            match action.target.as_ref().filter(|own| own.is_friend) {
                Some(own) => compiler.for_picked(
                    (unit.side, target),
                    !own.is_listed,
                    compiler.book.uses[action.uses[1]].span,
                    |compiler, friend| {
                        compiler.locals[own.local] = Some((Operand::Member(friend), 0));
                        compiler.statements(&action.body)
                    },
                ),
                None => compiler.statements(&action.body),
            }
        })?;
        (self.paying, self.is_placing) = (outer, was_placing);
        Ok(())
    }

    /// Nothing if it can never be taken.
    fn offer(
        &mut self,
        action: &'b Action,
        (unit, player): (Member, usize),
        (choice, end): (&Choice, Spot),
    ) -> Result<Option<Open<'b>>> {
        let mut open = YES;
        for need in &action.needs {
            let holds = self.holds(need)?;
            open = self.both(open, holds);
            if open == NO {
                return Ok(None);
            }
        }
        // Where the rules leave a player no say, neither have its policies any.
        let is_forced = choice.is_compulsory && choice.options.len() == 1;
        let Verdict { always: mut forced, never } = self
            .verdict(if is_forced || player != unit.side { &[] } else { &action.limits }, unit)?;
        open = self.but_not(open, never);
        let (mut is_free, mut costs, mut keenness) = (YES, Vec::new(), None);
        let mut price = self.registers.constant(0);
        for cost in action.costs.iter().take(if open == NO { 0 } else { usize::MAX }) {
            let holds = self.holds(cost.condition.as_ref())?;
            let is_paid = self.both(is_free, holds);
            if is_paid == NO {
                self.usage.skip(Skipped::Expression(&self.book.purchases[cost.purchase].price));
                continue;
            }
            is_free = self.but_not(is_free, is_paid);
            self.on_sale[unit.side][cost.purchase] = true;
            let (own_price, verdict, own_keenness) = self
                .with_subject(Operand::Member(unit), |compiler| {
                    compiler.terms(cost, unit, is_forced)
                })?;
            let [always, never] =
                [verdict.always, verdict.never].map(|flag| self.both(is_paid, flag));
            (forced, open) = (self.either(forced, always), self.but_not(open, never));
            if verdict.never != YES {
                price = self.select(is_paid, own_price, price);
                costs.push((cost.purchase, is_paid));
            }
            if let Some(own) = own_keenness {
                let others =
                    keenness.unwrap_or_else(|| self.registers.constant(10_i64.pow(MILLIONTHS)));
                keenness = Some(self.select(is_paid, own, others));
            }
        }
        if open == NO {
            return Ok(None);
        }
        let purse = self.column_for(self.registers.row.units.points, unit);
        let affordable =
            if costs.is_empty() { YES } else { self.compare(Test::LessOrEqual, price, purse) };
        if choice.is_compulsory {
            open = self.both(open, affordable);
            forced = if is_forced { YES } else { forced };
        }
        let within = action.target.as_ref().and_then(|own| own.within.as_ref());
        let within = within.or(action.route.as_ref().map(|route| &route.within));
        let (within, range) = match within {
            Some(written) => {
                let value = self.value(written)?;
                let within = self.slot(&value, (written.ty, written.span), HUNDREDTHS)?;
                let range = match value {
                    Operand::Column { slot, places, .. } if slot.cursor != 0 => {
                        Some((slot, places))
                    }
                    value => matches!(value, Operand::Known(_)).then_some((within, HUNDREDTHS)),
                };
                (within, range)
            }
            None => (self.registers.constant(ANY_DISTANCE), None),
        };
        let stop = action.route.as_ref().and_then(|route| route.stop.as_ref());
        let stop = stop.map(|(distance, _)| self.number(distance, HUNDREDTHS)).transpose()?;
        let [taken, wanted, offered, has_stopped] = [(); 4].map(|()| self.registers.flag());
        let span = self.book.uses[action.uses[0]].span;
        if action.route.as_ref().is_some_and(|own| own.kind == RouteKind::Zone)
            && self.setup.zones[unit.side].is_none()
        {
            return Err(span.error(
                "this is for a side's zone, and the scenario gives one side none",
                "give each side a `zone`, or write `route onto the table, where` and a test",
            ));
        }
        let (test, steps, weighed) = self.test_of(action, (unit, player), end)?;
        let is_tested = action.route.as_ref().is_some_and(|own| {
            own.kind.has_goal() && (own.condition.is_some() || own.steps.is_some())
        });
        let (work, _) = self.charge(&test.code, 1, span)?;
        let option = DecisionOption {
            name: action.name.clone(),
            like: action.like.clone(),
            route: action.route.as_ref().map(|route| route.kind),
            may_stay: action.route.as_ref().is_some_and(|route| route.may_stay),
            has_target: action.target.is_some(),
            is_open_to_the_absent: action.is_open_to_the_absent(&choice.chooser),
            lists_all: action.target.as_ref().is_some_and(|own| own.is_listed),
            end_test: is_tested.then_some((work, span)),
            steps,
            target_side: if action.target.as_ref().is_some_and(|own| own.is_friend) {
                unit.side
            } else {
                1 - unit.side
            },
            stop: stop.map(|distance| (distance, has_stopped)),
            offered,
            open,
            affordable,
            forced,
            price,
            keenness,
            within,
            range,
            test,
            weighs: action.weighs.iter().map(|(name, _)| name.clone()).collect(),
            weighed,
            is_unhindered: action.route.as_ref().is_some_and(|route| route.is_unhindered),
            taken,
            wanted,
        };
        Ok(Some(Open { action, option, costs }))
    }

    /// A purchase's price, what the policies say of it, and the player's keenness if it is not 1.
    fn terms(
        &mut self,
        cost: &'b sandtable_language::Cost,
        unit: Member,
        is_forced: bool,
    ) -> Result<(Slot, Verdict, Option<Slot>)> {
        let purchase = &self.book.purchases[cost.purchase];
        // A price that is never paid has no effect, so it counts as read only if it may be.
        let was_heard = self.usage.listen(false);
        let price = self.value(&purchase.price)?;
        self.usage.listen(was_heard);
        let price = self.settle(price);
        self.locals[cost.price] = Some((price.clone(), 0));
        let price = self.slot(&price, (Type::Whole, purchase.price.span), 0)?;
        let (mut verdict, mut keenness) =
            (self.verdict(if is_forced { &[] } else { &cost.limits }, unit)?, None);
        if let Some(knob) = purchase.keenness.filter(|_| verdict.never != YES && !is_forced) {
            let own = self.knob(knob, Span::default())?;
            if !matches!(&own, Operand::Known(usual) if *usual == Value::whole(1)) {
                let own =
                    self.slot(&own, (Type::Decimal, self.book.knobs[knob].span), MILLIONTHS)?;
                let never = self.compare_with(Test::LessOrEqual, own, 0);
                let is_less = self.compare_with(Test::Less, own, KEENEST * 10_i64.pow(MILLIONTHS));
                let always = self.but_not(YES, is_less);
                verdict = self.then(verdict, false, never);
                (verdict, keenness) = (self.then(verdict, true, always), Some(own));
            }
        }
        match verdict.never {
            YES => self.usage.skip(Skipped::Expression(&purchase.price)),
            _ => self.usage.read_all(&purchase.price, unit.side),
        }
        Ok((price, verdict, keenness))
    }

    /// Adds a line that decides only the lanes that the earlier ones have not.
    fn then(
        &mut self,
        Verdict { always, never }: Verdict,
        is_always: bool,
        holds: Flag,
    ) -> Verdict {
        let own = self.but_not(holds, if is_always { never } else { always });
        match is_always {
            true => Verdict { always: self.either(always, own), never },
            false => Verdict { always, never: self.either(never, own) },
        }
    }

    pub(super) fn verdict(&mut self, limits: &'b [Limit], unit: Member) -> Result<Verdict> {
        let (mut verdict, setup) = (Verdict { always: NO, never: NO }, self.setup);
        let was_heard = self.usage.listen(false);
        for &policy in &setup.policies[unit.side] {
            for limit in limits.iter().filter(|limit| limit.policy == policy) {
                if verdict.always != YES && verdict.never != YES {
                    let holds = self.with_subject(Operand::Member(unit), |compiler| {
                        compiler.holds(limit.condition.as_ref())
                    })?;
                    verdict = self.then(verdict, limit.is_always, holds);
                    self.usage.set_cause(Cause::Policy(policy));
                }
            }
        }
        self.usage.listen(was_heard);
        Ok(verdict)
    }
}

/// Whether a player is asked anything in it.
fn asks(op: &Op) -> bool {
    match op {
        Op::If { then, otherwise, .. } => then.iter().chain(otherwise).any(asks),
        op => matches!(op, Op::Choose(_)),
    }
}
