//! Lowers the effects that the language has built in.

use sandtable_language::{Effect, Expression, LOSSES, Term, Type, Value};

use super::builtins::HUNDREDTHS;
use super::operand::{Member, Operand};
use super::{Compiler, Result};
use crate::Flow;
use crate::program::{Act, Op, Slot, Supply};
use crate::word::{Arithmetic, Test};

impl<'b> Compiler<'b> {
    pub(super) fn act(&mut self, act: Act) {
        self.emit(Op::Act(act.into()));
    }

    pub(super) fn narrate(&mut self, act: Act) {
        self.emit(Op::Narrate([Op::Act(act.into())].into()));
    }

    pub(super) fn touch_contacts(&mut self, changes: bool) {
        let tables = &self.registers.row.units;
        for table in [tables.defender, tables.contact_number, tables.contacts] {
            self.registers.touch(table, 0..self.setup.units.len(), changes);
        }
    }

    /// Notes all that changes when one of some units moves or leaves.
    fn touch_places(&mut self, units: std::ops::Range<usize>) {
        let tables = &self.registers.row.units;
        let places = [tables.place, tables.last_place, tables.previous];
        for table in places.into_iter().flatten().chain([tables.is_ordered]) {
            self.registers.touch(table, units.clone(), true);
        }
        self.touch_contacts(true);
    }

    pub(super) fn arrivals(&mut self, side: Option<usize>) -> Act {
        let all = 0..self.setup.units.len();
        self.touch_places(all.clone());
        self.registers.touch(self.registers.row.units.arrives, all, true);
        Act::Arrive(side)
    }

    pub(super) fn effect(&mut self, effect: Effect, written: &'b [Expression]) -> Result<()> {
        if let (
            Effect::Receive,
            [brigade, Expression { term: Term::Call(rule, arguments), span, .. }],
        ) = (effect, written)
        {
            let (brigade, operands) = (self.member(brigade)?, self.values(arguments)?);
            return self.receive(brigade, *rule, (operands, arguments), *span);
        }
        let values = self.values(written)?;
        let member = |position: usize| values[position].member(written[position].span);
        let side =
            |position: usize| values[position].side().expect("it was checked to have a side");
        let slot = |compiler: &mut Self, position: usize, places| {
            compiler.slot(&values[position], (written[position].ty, written[position].span), places)
        };
        // The checker has turned a name into its position in its list.
        let listed = |position: usize| match &values[position] {
            Operand::Known(Value::Number(number)) => number.digits() as usize,
            _ => unreachable!("it was checked to be a name"),
        };
        let spot = |position: usize| values[position].spot(written[position].span);
        if matches!(
            effect,
            Effect::Move
                | Effect::Charge
                | Effect::FallBack
                | Effect::Recoil
                | Effect::Advance
                | Effect::Remove
                | Effect::Enter
                | Effect::Reserve
        ) {
            self.touch_places(self.members(member(0)?));
        }
        if matches!(effect, Effect::Remove | Effect::Enter | Effect::Reserve) {
            self.registers.touch(self.registers.row.units.arrives, self.members(member(0)?), true);
        }
        let place = || (values.len() > 1).then(|| spot(1)).transpose();
        let act = match effect {
            Effect::Move | Effect::Charge
                if self.book.has.lines && !self.routed.contains(&spot(values.len() - 1)?) =>
            {
                return Err(written[0].span.error(
                    "a line of squares moves only by a route",
                    "put this in an option that has a `route straight`",
                ));
            }
            // A place that no route has led to may be taken, or out of reach.
            Effect::Move | Effect::Charge if !self.routed.contains(&spot(values.len() - 1)?) => {
                let distance = self.registers.constant(
                    2 * i64::from(sandtable_ground::Length::INCH.0)
                        * sandtable_ground::Length::MOST_INCHES as i64,
                );
                Act::FallBack {
                    unit: member(0)?.who,
                    distance,
                    from: Some(spot(values.len() - 1)?),
                    is_reversed: true,
                }
            }
            Effect::Move if self.is_placing => {
                let unit = member(0)?;
                self.registers.touch(self.registers.row.units.arrives, self.members(unit), true);
                self.act(Act::Move { unit: unit.who, to: spot(1)?, charges: None });
                Act::Enter { unit: unit.who, at: Some(spot(1)?) }
            }
            Effect::Move => Act::Move { unit: member(0)?.who, to: spot(1)?, charges: None },
            Effect::Charge => {
                Act::Move { unit: member(0)?.who, to: spot(2)?, charges: Some(member(1)?.who) }
            }
            Effect::MakeContact if member(0)?.side == member(1)?.side => {
                return Err(written[1]
                    .span
                    .error("a unit cannot make contact with a friend", "name an enemy"));
            }
            Effect::MakeContact => {
                self.touch_contacts(true);
                Act::MakeContact { attacker: member(0)?.who, defender: member(1)?.who }
            }
            Effect::EndAttack => {
                self.touch_contacts(true);
                Act::EndAttack(member(0)?.who)
            }
            Effect::FallBack | Effect::Recoil | Effect::Advance => {
                let (from, is_reversed) = (
                    (effect != Effect::FallBack).then(|| spot(2)).transpose()?,
                    effect == Effect::Advance,
                );
                Act::FallBack {
                    unit: member(0)?.who,
                    distance: slot(self, 1, HUNDREDTHS)?,
                    from,
                    is_reversed,
                }
            }
            Effect::Turn | Effect::TurnToEnemy => {
                let to = (effect == Effect::Turn).then(|| spot(1)).transpose()?;
                let last = 1 + usize::from(to.is_some());
                let most = if values.len() > last {
                    slot(self, last, 0)?
                } else {
                    self.registers.constant(180)
                };
                Act::Turn { unit: member(0)?.who, to, most }
            }
            Effect::TurnBy => Act::TurnBy { unit: member(0)?.who, degrees: slot(self, 1, 0)? },
            Effect::Lay => {
                Act::Lay { kind: slot(self, 0, 0)?, at: spot(1)?, size: slot(self, 2, HUNDREDTHS)? }
            }
            Effect::Note => Act::Book {
                brigade: member(1)?.who,
                flow: Flow::Noted(listed(0) as u16),
                points: slot(self, 2, 0)?,
            },
            Effect::TakeInitiative => Act::Initiative(Some(side(0)), 0),
            Effect::DiceForInitiative => {
                Act::Initiative(None, self.named("the initiative", |own| Ok(own.dice_name()))?)
            }
            Effect::Remove => {
                let how = if let Operand::Known(Value::Word(how)) = &values[1] { how } else { "" };
                let known = LOSSES.iter().position(|known| *known == how);
                let how = known.ok_or_else(|| {
                    written[1].span.unknown("way to leave the table", how, LOSSES)
                })?;
                let (unit, book) = (member(0)?, self.book);
                for queued in
                    (0..book.queued.len()).filter(|&own| book.queued[own].losses.contains(&how))
                {
                    let [x, _] = self.place_of(unit);
                    let is_there =
                        self.compare_with(Test::Unequal, x, sandtable_ground::Point::AWAY.x.into());
                    self.when(is_there, |compiler| {
                        compiler.queue(queued, unit);
                        Ok(())
                    })?;
                }
                Act::Remove { unit: unit.who, how: how as u8 }
            }
            Effect::Arrive => self.arrivals(values.first().map(|_| side(0))),
            Effect::Enter => Act::Enter { unit: member(0)?.who, at: place()? },
            Effect::Reserve => Act::Reserve(member(0)?.who),
            Effect::Put => {
                let orders = self.setup.units.iter().filter_map(|own| own.order);
                if orders.into_iter().any(|own| own.area.min == own.area.max) {
                    return Err(written[0].span.error(
                        "this moves an objective, so no unit can be ordered to one beforehand",
                        "remove each `take` and `hold` of an objective from the scenario",
                    ));
                }
                let (objective, at) = (member(0)?.who, place()?);
                if at.is_none() {
                    self.act(Act::Capture { objective, side: None });
                }
                Act::Put { objective, at }
            }
            Effect::Capture => Act::Capture { objective: member(1)?.who, side: Some(side(0)) },
            Effect::Neutralise => Act::Capture { objective: member(0)?.who, side: None },
            Effect::Open | Effect::Receive | Effect::Forfeit => {
                let flow = match effect {
                    Effect::Open => Flow::Opening,
                    Effect::Receive => Flow::Received,
                    _ => Flow::Forfeited,
                };
                Act::Book { brigade: member(0)?.who, flow, points: slot(self, 1, 0)? }
            }
            Effect::Win => Act::Finish { winner: Some(side(0)), ending: listed(1) },
            Effect::Draw => Act::Finish { winner: None, ending: listed(0) },
            Effect::RecordTest => {
                let mut places = [self.registers.constant(0); 3];
                for ((name, _), position) in self.book.curves.iter().zip(2..values.len()) {
                    let place = sandtable_language::CURVES.iter().position(|own| own == name);
                    places[place.expect("it was checked")] = slot(self, position, 0)?;
                }
                Act::Test { unit: member(0)?.who, failed: values[1].flag(), places }
            }
            Effect::TakeStock => {
                let held = (values.len() > 2).then(|| slot(self, 2, 0)).transpose()?;
                Act::TakeStock { side: side(0), idle: slot(self, 1, 0)?, held }
            }
            Effect::Tally | Effect::Credit => {
                let amount =
                    if values.len() > 2 { slot(self, 2, 0)? } else { self.registers.constant(1) };
                let first = if effect == Effect::Tally { 0 } else { self.book.tallies.len() };
                self.count(side(1), first + listed(0), amount);
                return Ok(());
            }
            Effect::CreditPurchase => {
                let amount = slot(self, 0, 0)?;
                for (side, purchase, is_paid) in self.paying.clone() {
                    self.when(is_paid, |compiler| {
                        compiler.count(side, compiler.book.tallies.len() + purchase, amount);
                        Ok(())
                    })?;
                }
                return Ok(());
            }
            Effect::EndTurn => {
                self.narrate(Act::EndTurn);
                return Ok(());
            }
            Effect::ShowShot => {
                let hits = slot(self, 2, 0)?;
                self.narrate(Act::Shot { from: spot(0)?, to: spot(1)?, hits });
                return Ok(());
            }
        };
        self.act(act);
        Ok(())
    }

    /// No count goes down.
    fn count(&mut self, side: usize, position: usize, mut amount: Slot) {
        let (to, zero) = (
            self.registers.own(self.registers.row.sides[side].counts.start + position, true),
            self.registers.constant(0),
        );
        if amount != self.registers.constant(1) {
            amount = self.arithmetic(Arithmetic::Max, amount, zero);
        }
        self.emit(Op::Accumulate { to, amount });
    }

    /// Points that a rule answers. If at most one number that it is given can vary, the statistics
    /// can set them beside their exact odds.
    fn receive(
        &mut self,
        brigade: Member,
        rule: usize,
        (operands, written): (Vec<Operand>, &[Expression]),
        span: sandtable_language::Span,
    ) -> Result<()> {
        let operands: Vec<_> = operands.into_iter().map(|operand| self.settle(operand)).collect();
        let known = |operand: &Operand| match operand {
            Operand::Known(value) => Some(value.clone()),
            Operand::Member(_) => Some(Value::Nobody),
            _ => None,
        };
        let varying: Vec<_> =
            operands.iter().zip(written).filter(|(operand, _)| known(operand).is_none()).collect();
        let argument = match varying[..] {
            [] => Some(self.registers.constant(0)),
            [(&Operand::Column { slot, .. }, Expression { ty: Type::Whole, .. })] => Some(slot),
            _ => None,
        };
        let (parameters, arguments) =
            (self.usage.parameters_of(rule), operands.iter().map(known).collect());
        let source =
            Supply { rule, parameters, side: brigade.side, segment: self.segment, arguments };
        let answer = self.call(rule, operands, span)?.swap_remove(0);
        let points = self.slot(&answer, (Type::Whole, span), 0)?;
        if let Some(argument) = argument {
            self.act(Act::Supplied { source: self.supplies.len() as u16, argument, points });
            self.supplies.push(source);
        }
        self.act(Act::Book { brigade: brigade.who, flow: Flow::Received, points });
        Ok(())
    }
}
