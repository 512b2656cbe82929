//! Lowers a choice: which options are open, what the player may weigh, and what each then does.

use sandtable_language::{Action, Choice, Limit, Span, Type, Value};

use super::builtins::HUNDREDTHS;
use super::operand::{Member, Operand};
use super::usage::{Cause, Skipped};
use super::{Compiler, Result};
use crate::lanes::Test;
use crate::program::{
    Act, Decision, DecisionOption, Flag, HEARS_WANTS, Input, NO, Op, Slot, Who, YES,
};

/// A keenness has so many decimal places. At 0 a player never buys, and at 100 whenever it can.
const MILLIONTHS: u32 = 6;
const KEENEST: i64 = 100;

/// An option that may be open.
struct Open<'b> {
    action: &'b Action,
    option: DecisionOption,
    /// Each purchase that may pay for it, with the lanes in which it does.
    costs: Vec<(usize, Flag)>,
}

/// The lanes in which the policies say always, and those in which they say never.
#[derive(Clone, Copy)]
struct Verdict {
    always: Flag,
    never: Flag,
}

impl<'b> Compiler<'b> {
    pub(super) fn choice(&mut self, choice: &'b Choice) -> Result<()> {
        let (unit, again) = (self.member(&choice.unit)?, self.registers.flag());
        self.locals[choice.chooser] = Some((Operand::Member(unit), 0));
        let (body, ()) = self.branch(|compiler| {
            let holds = compiler.holds(choice.condition.as_ref())?;
            if holds == NO {
                choice
                    .options
                    .iter()
                    .for_each(|action| compiler.usage.skip(Skipped::Action(action)));
            }
            compiler.when(holds, |compiler| {
                compiler.named(&choice.name, |compiler| compiler.put(choice, unit, again))
            })
        })?;
        if !choice.repeats {
            self.code.extend(body);
        } else if body.iter().any(asks) {
            let body = std::iter::once(Op::StoreFlag { to: again, from: NO }).chain(body).collect();
            self.emit(Op::Repeat { again, body });
        }
        Ok(())
    }

    /// Sets `again` in the lanes that take an option.
    fn put(&mut self, choice: &'b Choice, unit: Member, again: Flag) -> Result<()> {
        self.statements(&choice.preamble)?;
        let (mut open, mut asked) = (Vec::new(), NO);
        for action in &choice.options {
            match self.offer(action, unit)? {
                Some(own) => {
                    let is_heard = self.either(own.option.affordable, HEARS_WANTS);
                    let own_lanes = self.both(own.option.open, is_heard);
                    asked = self.either(asked, own_lanes);
                    open.push(own);
                }
                None => self.usage.skip(Skipped::Action(action)),
            }
        }
        self.when(asked, |compiler| {
            let (target, end) =
                (compiler.registers.temporary(), [(); 2].map(|()| compiler.registers.temporary()));
            let tables = compiler.registers.row.units.clone();
            compiler.registers.touch(tables.is_ordered, compiler.members(unit), false);
            let policies = &compiler.setup.policies[unit.side];
            let decision = Decision {
                name: choice.name.clone(),
                side: unit.side,
                inputs: compiler.inputs(choice, unit)?,
                options: open.iter().map(|own| own.option.clone()).collect(),
                is_manoeuvre: choice
                    .options
                    .iter()
                    .any(|own| own.target.is_some() || own.route.is_some()),
                aims_at_nearest: policies
                    .iter()
                    .any(|&policy| compiler.book.policies[policy].aims_at_nearest),
                unit: unit.who,
                place: compiler.place_of(unit),
                previous: tables.previous.map(|table| compiler.column_for(table, unit)),
                target,
                end,
                dice: crate::dice::named(compiler.dice_name(), "the player's own"),
            };
            compiler.has_routes |= decision.options.iter().any(|option| option.route.is_some());
            compiler.emit(Op::Choose(compiler.decisions.len()));
            compiler.decisions.push(decision);
            for own in &open {
                own.action.target.iter().for_each(|own| {
                    let enemy =
                        Member { ty: Type::Unit, side: 1 - unit.side, who: Who::ByLane(target) };
                    compiler.locals[own.local] = Some((Operand::Member(enemy), 0));
                });
                own.action.route.iter().for_each(|route| {
                    compiler.locals[route.place] =
                        Some((Operand::Place { spot: end, is_volatile: false }, 0))
                });
                compiler.named(&own.action.name, |compiler| compiler.take(own, unit, again))?;
            }
            Ok(())
        })
    }

    fn take(
        &mut self,
        Open { action, option, costs }: &Open<'b>,
        unit: Member,
        again: Flag,
    ) -> Result<()> {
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
        self.when(option.taken, |compiler| {
            compiler.emit(Op::StoreFlag { to: again, from: YES });
            for_each_cost(compiler, &|purchase| Act::Pay {
                unit: unit.who,
                purchase,
                price: option.price,
            })?;
            compiler.statements(&action.body)
        })?;
        self.paying = outer;
        Ok(())
    }

    /// Nothing if it can never be taken.
    fn offer(&mut self, action: &'b Action, unit: Member) -> Result<Option<Open<'b>>> {
        let mut open = YES;
        for need in &action.needs {
            let holds = self.holds(need)?;
            open = self.both(open, holds);
            if open == NO {
                return Ok(None);
            }
        }
        let Verdict { always: mut forced, never } = self.verdict(&action.limits, unit)?;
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
            let (own_price, verdict, own_keenness) =
                self.with_subject(Operand::Member(unit), |compiler| compiler.terms(cost, unit))?;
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
        let within = action
            .target
            .as_ref()
            .map(|target| &target.within)
            .or(action.route.as_ref().map(|route| &route.within));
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
            None => (price, None),
        };
        let (taken, wanted) = (self.registers.flag(), self.registers.flag());
        let option = DecisionOption {
            name: action.name.clone(),
            route: action.route.as_ref().map(|route| route.kind),
            has_target: action.target.is_some(),
            open,
            affordable,
            forced,
            price,
            keenness,
            within,
            range,
            test: self.target_test(action, unit)?,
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
    ) -> Result<(Slot, Verdict, Option<Slot>)> {
        let purchase = &self.book.purchases[cost.purchase];
        // A price that is never paid has no effect, so it counts as read only if it may be.
        let was_heard = self.usage.listen(false);
        let price = self.value(&purchase.price)?;
        self.usage.listen(was_heard);
        let price = self.settle(price);
        self.locals[cost.price] = Some((price.clone(), 0));
        let price = self.slot(&price, (Type::Whole, purchase.price.span), 0)?;
        let (mut verdict, mut keenness) = (self.verdict(&cost.limits, unit)?, None);
        if let Some(knob) = purchase.keenness.filter(|_| verdict.never != YES) {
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

    fn verdict(&mut self, limits: &'b [Limit], unit: Member) -> Result<Verdict> {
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

    fn target_test(&mut self, action: &'b Action, unit: Member) -> Result<(u8, Box<[Op]>, Flag)> {
        let Some(target) = &action.target else { return Ok((0, Box::default(), YES)) };
        let cursor = self.cursor + 1;
        let enemy = Member { ty: Type::Unit, side: 1 - unit.side, who: Who::Cursor(cursor) };
        self.touch_contacts(false);
        for input in self.unit_inputs.clone().iter().filter(|input| !input.is_secret) {
            self.registers.touch(input.table, self.members(enemy), false);
        }
        self.locals[target.local] = Some((Operand::Member(enemy), 0));
        // The test runs inside the choice, when later options have taken registers, so it keeps its own.
        let outer = std::mem::replace(&mut self.cursor, cursor);
        self.check_cursor(target.within.span)?;
        let (code, result) = self.capture(|compiler| compiler.holds(target.condition.as_ref()))?;
        self.cursor = outer;
        Ok((cursor, code, result))
    }

    fn inputs_of(&mut self, unit: Member) -> Vec<Input> {
        let (mut inputs, members) = (self.unit_inputs.clone(), self.members(unit));
        for input in &mut inputs {
            self.registers.touch(input.table, members.clone(), false);
            (input.who, input.is_fixed) =
                (unit.who, input.is_fixed && matches!(unit.who, Who::Cursor(_)));
        }
        inputs
    }

    /// All that the unit's side knows of it, of the battle, and of the rule that is being played.
    fn inputs(&mut self, choice: &'b Choice, unit: Member) -> Result<Vec<Input>> {
        let (book, was_heard) = (self.book, self.usage.listen(false));
        let mut inputs = self.battle_inputs[unit.side].clone();
        inputs.retain(|input| !input.is_secret);
        inputs.extend(self.inputs_of(unit));
        let mut named = Vec::new();
        for &fact in &book.facts {
            self.secrets = 0;
            let value =
                self.call(fact, vec![Operand::Member(unit)], choice.unit.span)?.swap_remove(0);
            named.push((
                book.rules[fact].name.clone(),
                book.rules[fact].answers[0],
                value,
                self.secrets,
            ));
        }
        for &local in &choice.known {
            let (value, secrets) = self.locals[local].clone().expect("it is in scope");
            named.push((
                format!("here {}", book.locals[local].name),
                book.locals[local].ty,
                value,
                secrets,
            ));
        }
        for (name, ty, value, _) in
            named.into_iter().filter(|(.., secrets)| secrets & 1 << (1 - unit.side) == 0)
        {
            let plain =
                |name, slot, scale, is_fixed| Input { is_fixed, scale, ..Input::new(name, slot) };
            match (value, ty) {
                (Operand::Known(Value::Word(word)), _) => inputs.push(plain(
                    format!("{name} {word}"),
                    self.registers.constant(1),
                    1.0,
                    true,
                )),
                (Operand::Member(enemy), Type::Unit) if enemy.side != unit.side => {
                    let seen = self.inputs_of(enemy).into_iter().filter(|input| !input.is_secret);
                    inputs.extend(seen.map(|input| Input {
                        name: format!("{name} {}", input.name),
                        is_fixed: false,
                        ..input
                    }));
                }
                (value, Type::Whole | Type::Decimal | Type::Switch) => {
                    let (places, is_fixed) = (value.places(), matches!(value, Operand::Known(_)));
                    inputs.push(plain(
                        name,
                        self.slot(&value, (ty, choice.unit.span), places)?,
                        super::scale(places),
                        is_fixed,
                    ));
                }
                _ => {}
            }
        }
        self.usage.listen(was_heard);
        Ok(inputs)
    }
}

/// Whether a player is asked anything in it.
fn asks(op: &Op) -> bool {
    match op {
        Op::If { then, otherwise, .. } => then.iter().chain(otherwise).any(asks),
        op => matches!(op, Op::Choose(_)),
    }
}
