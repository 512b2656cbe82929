//! Lowers expressions. Whatever the parameters settle is worked out here, and emits nothing.

use sandtable_language::{Expression, Function, Property, Set, Span, Term, Type, Value};

use super::builtins::HUNDREDTHS;
use super::operand::{Member, Operand, parts};
use super::usage::Skipped;
use super::{Compiler, Result};
use crate::program::{Cards, Each, Flag, Measure, NO, Op, Slot, Who, YES};
use crate::word::{Arithmetic, Test};

/// A branch of at most so many plain instructions is quicker run in every lane than jumped over.
const SHORT: usize = 3;

impl<'b> Compiler<'b> {
    pub(super) fn value(&mut self, expression: &'b Expression) -> Result<Operand> {
        let (span, book) = (expression.span, self.book);
        Ok(match &expression.term {
            Term::Constant(value) => Operand::Known(value.clone()),
            Term::Parameter(parameter) => {
                let side = match book.parameters[*parameter].is_shared {
                    true => None,
                    false => Some(self.subject_side(span)?),
                };
                self.usage.read(*parameter, side);
                match &self.setup.settings[side.unwrap_or(0)][*parameter] {
                    Value::Place(place) => Operand::Place {
                        spot: place.map(|along| self.registers.constant(along.into())),
                        is_volatile: false,
                    },
                    value => Operand::Known(value.clone()),
                }
            }
            Term::Knob(knob) => self.knob(*knob, span)?,
            Term::Enemy => Operand::Known(Value::Side(1 - self.subject_side(span)?)),
            Term::Battle => Operand::Battle,
            Term::Local(local) => {
                let (operand, secrets) = self.locals[*local].clone().expect("it was bound");
                self.secrets |= secrets;
                match operand {
                    _ if !book.locals[*local].is_changed => operand,
                    Operand::Flag(flag) => Operand::Flag(self.copy_flag(flag)),
                    Operand::Column { slot, places, .. } => Operand::volatile(slot, places),
                    _ => operand,
                }
            }
            Term::Attribute(unit, attribute) => {
                let unit = self.member(unit)?;
                self.usage.read_attribute(*attribute, unit.side);
                self.secrets |= u8::from(book.attributes[*attribute].is_secret) << unit.side;
                let values: Vec<_> =
                    self.setup.units.iter().map(|own| own.attributes[*attribute].clone()).collect();
                self.fixed(&values, unit)
            }
            Term::Entry(owner, entry) => {
                let owner = self.value(owner)?;
                self.read_entry(&owner, *entry, span)?
            }
            Term::Chart(chart, units) => {
                let units = [self.member(&units[0])?, self.member(&units[1])?];
                self.chart(*chart, units, span)?
            }
            Term::Path(path) => self.path(path, span)?,
            Term::Summary(function, set, value) => self.summary(*function, set, value)?,
            Term::Function(function @ (Function::Parts | Function::Part), written) => {
                self.part(&written[0], written.get(1).filter(|_| *function == Function::Part))?
            }
            Term::Property(owner, property) => {
                let owner = self.value(owner)?;
                self.property(&owner, *property, span)?
            }
            Term::Cell(row, column) => match self.value(row)? {
                Operand::Row(bands, roll) => self.cell(&bands, *column, roll, expression)?,
                Operand::Known(Value::Row(cells)) => Operand::Known(Value::Number(cells[*column])),
                _ => unreachable!("it was checked to be a row"),
            },
            Term::Function(function, written) => {
                let arguments = self.values(written)?;
                self.function(*function, &arguments, written, span)?
            }
            Term::Call(rule, written) => {
                let arguments = self.values(written)?;
                self.call(*rule, arguments, span)?.swap_remove(0)
            }
            Term::If(parts) => self.conditional(parts, expression)?,
            Term::For(parts) => {
                let subject = self.value(&parts[1])?;
                self.with_subject(subject, |compiler| compiler.value(&parts[0]))?
            }
            Term::Word(position, words) => {
                let words = match **words == *sandtable_language::terrain_words() {
                    true => &self.setup.terrain_words[self.subject.side().unwrap_or(0)],
                    false => &**words,
                };
                let word = |own: &String| Operand::Known(Value::Word(own.as_str().into()));
                let position = match self.value(position)? {
                    Operand::Known(Value::Number(own)) => {
                        return Ok(word(&words[own.digits() as usize]));
                    }
                    own => self.slot(&own, (Type::Whole, span), 0)?,
                };
                let mut picked = self.slot(&word(&words[0]), (Type::Word, span), 0)?;
                for (own, number) in words.iter().zip(0..).skip(1) {
                    let (is_it, own) = (
                        self.compare_with(Test::Equal, position, number),
                        self.slot(&word(own), (Type::Word, span), 0)?,
                    );
                    picked = self.select(is_it, own, picked);
                }
                Operand::settled(picked, 0)
            }
            Term::With(local, parts) => {
                let value = self.value(&parts[0])?;
                self.bind(*local, value, !parts[1].is_pure, span)?;
                self.value(&parts[1])?
            }
            Term::Assumed(_, value) => self.value(value)?,
            Term::Applied(own, amount) => {
                let value = self.value(amount)?;
                self.note_modifier(*own, &value, amount)?;
                value
            }
            Term::Count(set) => {
                let [zero, amount] = [0, 1].map(|value| self.registers.constant(value));
                let to = self.copy(zero);
                self.each(set, &mut |compiler| {
                    compiler.emit(Op::Accumulate { to, amount });
                    Ok(())
                })?;
                Operand::settled(to, 0)
            }
            Term::Any(set) if let Some(any) = self.any_within(set)? => any,
            Term::Any(set) => {
                let to = self.copy_flag(NO);
                self.each(set, &mut |compiler| {
                    compiler.emit(Op::StoreFlag { to, from: YES });
                    Ok(())
                })?;
                Operand::Flag(to)
            }
        })
    }

    /// In order. Each keeps the value that it had, whatever the later ones change.
    pub(super) fn values(&mut self, expressions: &'b [Expression]) -> Result<Vec<Operand>> {
        let value = |(position, expression)| {
            let value = self.value(expression)?;
            Ok(if expressions[position + 1..].iter().all(|later| later.is_pure) {
                value
            } else {
                self.settle(value)
            })
        };
        expressions.iter().enumerate().map(value).collect()
    }

    pub(super) fn member(&mut self, expression: &'b Expression) -> Result<Member> {
        self.value(expression)?.member(expression.span)
    }

    /// Of a condition, which holds if there is none.
    pub(super) fn holds(&mut self, condition: impl Into<Option<&'b Expression>>) -> Result<Flag> {
        self.usage.forget_cause();
        condition.into().map_or(Ok(YES), |condition| Ok(self.value(condition)?.flag()))
    }

    /// With so many decimal places.
    pub(super) fn number(&mut self, expression: &'b Expression, places: u32) -> Result<Slot> {
        let value = self.value(expression)?;
        self.slot(&value, (expression.ty, expression.span), places)
    }

    /// Of a set with no members, it is 0.
    fn summary(
        &mut self,
        function: Function,
        set: &'b Set,
        value: &'b Expression,
    ) -> Result<Operand> {
        if function == Function::Min
            && let Some(nearest) = self.least_distance(set, value)?
        {
            return Ok(nearest);
        }
        let (places, zero) =
            (if value.ty == Type::Whole { 0 } else { HUNDREDTHS }, self.registers.constant(0));
        let (to, has_any) = (self.copy(zero), self.copy_flag(NO));
        self.each(set, &mut |compiler| {
            let amount = compiler.number(value, places)?;
            if function == Function::Add {
                compiler.emit(Op::Accumulate { to, amount });
                return Ok(());
            }
            let operation =
                if function == Function::Min { Arithmetic::Min } else { Arithmetic::Max };
            let joined = compiler.arithmetic(operation, to, amount);
            let from = compiler.select(has_any, joined, amount);
            compiler.emit(Op::Store { to, from });
            compiler.emit(Op::StoreFlag { to: has_any, from: YES });
            Ok(())
        })?;
        Ok(Operand::settled(to, places))
    }

    /// With nothing else asked of them, whether any of a side's units is near takes one instruction.
    fn any_within(&mut self, set: &'b Set) -> Result<Option<Operand>> {
        if let Set {
            ty: Type::Unit,
            is_listed: false,
            within: Some([distance, place]),
            condition: None,
            ..
        } = set
            && let Some(owner) = set.owner.as_ref().filter(|own| own.ty == Type::Side)
            && let Some(side) = self.value(owner)?.side()
        {
            let (distance, place) =
                (self.number(distance, 2)?, self.value(place)?.spot(place.span)?);
            return Ok(Some(self.test(|to| Measure::AnyWithin { to, side, place, distance })));
        }
        Ok(None)
    }

    /// The distance from a named place to the nearest of a whole side takes one instruction on squares.
    fn least_distance(&mut self, set: &'b Set, value: &'b Expression) -> Result<Option<Operand>> {
        let local = |place: &Expression| match &place.term {
            Term::Property(unit, Property::PlaceOf) if let Term::Local(own) = unit.term => {
                Some(own)
            }
            &Term::Local(own) => Some(own),
            _ => None,
        };
        if let Set { ty: Type::Unit, is_listed: false, within: None, condition: None, .. } = set
            && let Some(owner) = set.owner.as_ref().filter(|own| own.ty == Type::Side)
            && let Term::Function(Function::Distance, places) = &value.term
            && local(&places[0]).is_some_and(|own| own != set.local)
            && local(&places[1]) == Some(set.local)
            && self.setup.squares().is_some()
            && let Some(side) = self.value(owner)?.side()
        {
            let place = self.value(&places[0])?.spot(places[0].span)?;
            return Ok(Some(self.length(|to| Measure::Nearest { to, side, place })));
        }
        Ok(None)
    }

    pub(super) fn knob(&mut self, knob: usize, span: sandtable_language::Span) -> Result<Operand> {
        let (setup, own) =
            (self.setup, |brigade: usize| self.setup.brigades[brigade].knobs[knob].clone());
        // A side has those of its first brigade.
        if let Operand::Known(Value::Side(side)) = self.subject {
            return Ok(Operand::Known(own(setup.brigades.partition_point(|own| own.side < side))));
        }
        let member = self.subject.member(span)?;
        let values: Vec<_> = match member.ty {
            Type::Unit => setup.units.iter().map(|unit| own(unit.brigade)).collect(),
            _ => (0..setup.brigades.len()).map(own).collect(),
        };
        Ok(self.fixed(&values, member))
    }

    /// A cell of whichever row a roll picks. The last row takes whatever the others do not.
    fn cell(
        &mut self,
        bands: &sandtable_language::Bands,
        column: usize,
        roll: Slot,
        written: &Expression,
    ) -> Result<Operand> {
        let places = bands.0.iter().map(|row| row[column].places()).max().unwrap_or(0);
        let mut rows = Vec::<[i64; 2]>::new();
        for row in bands.0.iter().rev() {
            let value = parts(row[column], places, written.span)?;
            if rows.len() != 1 || rows[0][1] != value {
                rows.push([if rows.is_empty() { 0 } else { row[0].digits() }, value]);
            }
        }
        if let [[_, only]] = rows[..] {
            return Ok(Operand::settled(self.registers.constant(only), places));
        }
        let to = self.registers.temporary();
        self.emit(Op::LookUp { to, roll, bands: self.registers.bands.len() });
        self.registers.bands.push(rows);
        Ok(Operand::settled(to, places))
    }

    fn conditional(
        &mut self,
        [condition, then, otherwise]: &'b [Expression; 3],
        whole: &Expression,
    ) -> Result<Operand> {
        let when = self.value(condition)?.flag();
        if when == YES || when == NO {
            let (taken, skipped) = if when == YES { (then, otherwise) } else { (otherwise, then) };
            self.usage.skip(Skipped::Expression(skipped));
            return self.value(taken);
        }
        let hand = (whole.ty == Type::Cards).then(|| self.registers.hand());
        let mut branch = |expression: &'b Expression| {
            self.capture_known(|compiler| {
                let value = compiler.value(expression)?;
                if let Some(to) = hand {
                    compiler.emit(Op::Cards(
                        Cards::Copy { to, from: value.pack(expression.span)? }.into(),
                    ));
                }
                Ok(value)
            })
        };
        let ((then_block, a), (otherwise_block, b)) = (branch(then)?, branch(otherwise)?);
        let is_plain = |op: &Op| {
            matches!(
                op,
                Op::Arithmetic { .. }
                    | Op::Compare { .. }
                    | Op::CompareFixed { .. }
                    | Op::Mux { .. }
                    | Op::Select { .. }
            )
        };
        let both = || then_block.0.iter().chain(&otherwise_block.0);
        if both().count() <= SHORT && both().all(is_plain) {
            self.inline(then_block);
            self.inline(otherwise_block);
        } else {
            self.emit(Op::If { when, then: then_block.0, otherwise: otherwise_block.0 });
        }
        Ok(match (hand, whole.ty) {
            (Some(hand), _) => Operand::Hand(hand),
            (_, Type::Switch) => Operand::switch(self.mux(when, a.flag(), b.flag())),
            (_, ty) => {
                let places = a.places().max(b.places());
                let (a, b) = (
                    self.slot(&a, (ty, then.span), places)?,
                    self.slot(&b, (ty, otherwise.span), places)?,
                );
                Operand::settled(self.select(when, a, b), places)
            }
        })
    }

    /// Emits `body` for each member of a set, in the lanes where it is one.
    pub(super) fn each(
        &mut self,
        set: &'b Set,
        body: &mut dyn FnMut(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let owner = set.owner.as_ref().map(|owner| self.value(owner)).transpose()?;
        let within = match &set.within {
            Some([distance, place]) => {
                let mut circle = [self.value(distance)?, self.value(place)?];
                // Each side has a loop of its own, and the first must not move the second's circle.
                if owner.is_none() && !set.is_a_query {
                    circle = circle.map(|own| self.settle(own));
                }
                let radius = self.slot(&circle[0], (distance.ty, distance.span), HUNDREDTHS)?;
                Some((radius, circle[1].spot(place.span)?))
            }
            None => None,
        };
        if !set.is_a_query {
            self.forget_all();
        }
        let sides = match &owner {
            Some(owner) => Vec::from_iter(owner.side()),
            None if set.ty == Type::Objective => vec![0],
            None => vec![0, 1],
        };
        for side in sides {
            if set.ty == Type::Side {
                self.spend(set.parts().next().map(|part| part.span).unwrap_or_default())?;
                let (side, dice) =
                    (Operand::Known(Value::Side(side)), ["first side", "second side"][side]);
                self.named(dice, |compiler| compiler.for_member(set, side, body))?;
                continue;
            }
            let list_cursor = match owner {
                Some(Operand::Member(Member { who: Who::Cursor(cursor), .. })) => Some(cursor),
                _ => None,
            };
            let (cursor, span) =
                (self.cursor + 1, set.parts().next().map(|part| part.span).unwrap_or_default());
            let member = Member { ty: set.ty, side, who: Who::Cursor(cursor) };
            let (code, ()) = self.in_loop(span, |compiler| {
                let mut takes_part = YES;
                if set.is_listed {
                    let listed =
                        compiler.column_for(compiler.registers.row.units.takes_part, member);
                    takes_part = compiler.compare_with(Test::Unequal, listed, 0);
                }
                if let Some(Operand::Member(Member { who: Who::ByLane(brigade), .. })) = owner {
                    let own = compiler.column_for(compiler.registers.row.units.brigade, member);
                    let is_of_it = compiler.compare(Test::Equal, own, brigade);
                    takes_part = compiler.both(takes_part, is_of_it);
                }
                compiler.when(takes_part, |compiler| {
                    compiler.for_member(set, Operand::Member(member), body)
                })
            })?;
            let lists = self.lists(member, list_cursor.is_some());
            let (list_cursor, needs_presence) =
                (list_cursor.unwrap_or(0), set.ty == Type::Unit && !set.is_listed);
            if !code.is_empty() {
                self.emit(Op::Each(
                    Each {
                        cursor,
                        lists,
                        list_cursor,
                        needs_presence,
                        within,
                        is_picked: false,
                        body: code,
                    }
                    .into(),
                ));
            }
        }
        Ok(())
    }

    /// Emits `body` for each of a side's units or brigades: units on the table if it `needs_presence`.
    pub(super) fn each_member(
        &mut self,
        (ty, side): (Type, usize),
        needs_presence: bool,
        span: Span,
        body: impl FnOnce(&mut Self, Member) -> Result<()>,
    ) -> Result<()> {
        let (cursor, in_use) = (self.cursor + 1, self.registers.in_use());
        let unit = Member { ty, side, who: Who::Cursor(cursor) };
        self.forget_all();
        let ((body, ()), lists) =
            (self.in_loop(span, |compiler| body(compiler, unit))?, self.lists(unit, false));
        self.emit(Op::Each(
            Each {
                cursor,
                lists,
                list_cursor: 0,
                needs_presence,
                within: None,
                is_picked: false,
                body,
            }
            .into(),
        ));
        self.release(in_use);
        Ok(())
    }

    /// Emits `body` for the unit that a column picks in each lane. It then has a cursor, so its
    /// choices are weighed as any other unit's are.
    pub(super) fn for_picked(
        &mut self,
        (side, picked): (usize, Slot),
        needs_presence: bool,
        span: Span,
        body: impl FnOnce(&mut Self, Member) -> Result<()>,
    ) -> Result<()> {
        self.each_member((Type::Unit, side), needs_presence, span, |compiler, unit| {
            let own = compiler.index_of(unit);
            let is_it = compiler.compare(Test::Equal, own, picked);
            compiler.when(is_it, |compiler| body(compiler, unit))
        })?;
        if let Some(Op::Each(each)) = self.code.last_mut() {
            each.is_picked = true;
        }
        Ok(())
    }

    fn for_member(
        &mut self,
        set: &'b Set,
        member: Operand,
        body: &mut dyn FnMut(&mut Self) -> Result<()>,
    ) -> Result<()> {
        self.locals[set.local] = Some((member.clone(), 0));
        let in_use = self.registers.in_use();
        let is_passive = set.is_a_query && self.subject.side().is_some();
        self.with_subject(if is_passive { self.subject.clone() } else { member }, |compiler| {
            let when = compiler.holds(set.condition.as_ref())?;
            compiler.when(when, body)
        })?;
        self.release(in_use);
        Ok(())
    }

    /// The members of a side, or of each brigade, each with the name of its dice.
    pub(super) fn lists(&self, member: Member, is_by_brigade: bool) -> Vec<Vec<(u32, u64)>> {
        let (setup, side) = (self.setup, member.side);
        let named =
            |position: usize, name: &str| (position as u32, crate::dice::named(side as u64, name));
        let units = setup.sequence[side]
            .iter()
            .map(|&unit| (setup.units[unit].brigade, named(unit, &setup.units[unit].name)));
        match member.ty {
            Type::Unit if is_by_brigade => {
                let mut lists = vec![Vec::new(); setup.brigades.len()];
                units.for_each(|(brigade, unit)| lists[brigade].push(unit));
                lists
            }
            Type::Unit => vec![units.map(|(_, unit)| unit).collect()],
            // In the order of their first units, so that the order of a list changes nothing.
            Type::Brigade => {
                let mut is_met = vec![false; setup.brigades.len()];
                let brigades = units.filter(|&(own, _)| !std::mem::replace(&mut is_met[own], true));
                vec![brigades.map(|(own, _)| named(own, &setup.brigades[own].name)).collect()]
            }
            _ => vec![self.members(member).map(|own| (own as u32, own as u64)).collect()],
        }
    }
}
