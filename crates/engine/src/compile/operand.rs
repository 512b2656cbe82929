//! What an expression comes to: a value that the parameters settle, or the registers that hold it.

use std::ops::Range;
use std::sync::Arc;

use sandtable_language::{Bands, Number, Span, Type, Value, not_a_number};

use super::{Compiler, Result};
use crate::program::{
    Cards, Flag, Hand, NO, Op, Pack, Said, Slot, Spot, Table, Who, YES, opposite,
};
use crate::word::{Arithmetic, Test};

#[derive(Clone, Debug, PartialEq)]
pub enum Operand {
    Known(Value),
    /// A number with so many decimal places, or a word by its position in the program's words.
    Column {
        slot: Slot,
        places: u32,
        is_volatile: bool,
    },
    Flag(Flag),
    Hand(Hand),
    /// The row of a table that a roll picks.
    Row(Arc<Bands>, Slot),
    Member(Member),
    Place {
        spot: Spot,
        is_volatile: bool,
    },
    Battle,
}

/// A unit, a brigade or an objective. Its side is always known; an objective's is 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Member {
    pub ty: Type,
    pub side: usize,
    pub who: Who,
}

impl Operand {
    /// A column that nothing will change.
    pub fn settled(slot: Slot, places: u32) -> Self {
        Self::Column { slot, places, is_volatile: false }
    }

    pub fn volatile(slot: Slot, places: u32) -> Self {
        Self::Column { slot, places, is_volatile: true }
    }

    pub fn switch(flag: Flag) -> Self {
        match flag {
            NO | YES => Self::Known(Value::Switch(flag == YES)),
            _ => Self::Flag(flag),
        }
    }

    /// Whether a later step may change it.
    pub fn is_volatile(&self) -> bool {
        matches!(
            self,
            Self::Column { is_volatile: true, .. } | Self::Place { is_volatile: true, .. }
        )
    }

    pub fn places(&self) -> u32 {
        match self {
            Self::Known(Value::Number(number)) => number.places(),
            Self::Column { places, .. } => *places,
            _ => 0,
        }
    }

    pub fn flag(&self) -> Flag {
        match self {
            Self::Flag(flag) => *flag,
            Self::Known(Value::Switch(true)) => YES,
            _ => NO,
        }
    }

    pub fn side(&self) -> Option<usize> {
        match *self {
            Self::Known(Value::Side(side))
            | Self::Member(Member { side, ty: Type::Unit | Type::Brigade, .. }) => Some(side),
            _ => None,
        }
    }

    pub fn member(&self, span: Span) -> Result<Member> {
        match self {
            Self::Member(member) => Ok(*member),
            _ => {
                Err(span
                    .error("this is `nobody`, who is in no battle", "use `nobody` only in odds"))
            }
        }
    }

    pub fn spot(&self, span: Span) -> Result<Spot> {
        match self {
            Self::Place { spot, .. } => Ok(*spot),
            _ => {
                Err(span
                    .error("this is `nobody`, who is in no battle", "use `nobody` only in odds"))
            }
        }
    }

    pub fn said(&self, ty: Type) -> Said {
        match *self {
            Self::Known(ref value) => Said::Known(value.clone()),
            Self::Column { slot, .. } if ty == Type::Word => Said::Word(slot),
            Self::Column { slot, places, .. } => Said::Number(slot, places),
            Self::Flag(flag) => Said::Switch(flag),
            Self::Hand(hand) => Said::Cards(hand),
            Self::Member(Member { ty: Type::Unit, who, .. }) => Said::Unit(who),
            Self::Member(Member { ty: Type::Brigade, who, .. }) => Said::Brigade(who),
            Self::Member(Member { who, .. }) => Said::Objective(who),
            Self::Place { spot, .. } => Said::Place(spot),
            Self::Row(..) | Self::Battle => {
                unreachable!("it was checked to be something that can be said")
            }
        }
    }

    pub fn pack(&self, span: Span) -> Result<Pack> {
        match self {
            Self::Known(Value::Cards(cards)) => Ok(Pack::Fixed(cards.clone())),
            Self::Hand(hand) => Ok(Pack::Held(*hand)),
            _ => Err(span.error("this is a word here, and not cards", "ask that first with `is`")),
        }
    }
}

/// A number as a count of parts with so many decimal places, rounded down.
pub fn parts(number: Number, places: u32, span: Span) -> Result<i64> {
    let parts = number.times(Number::whole(10_i64.pow(places)));
    let parts = parts.and_then(|parts| parts.divided(Number::whole(1), false));
    Ok(parts.ok_or_else(|| not_a_number(span))?.digits())
}

impl Compiler<'_> {
    pub(super) fn word(&mut self, word: &Arc<str>) -> i64 {
        let position = self.words.iter().position(|known| known == word).unwrap_or_else(|| {
            self.words.push(Arc::clone(word));
            self.words.len() - 1
        });
        position as i64
    }

    /// The column of an operand of a type, as a count of parts with so many decimal places. Any
    /// more that it has are rounded down.
    pub(super) fn slot(
        &mut self,
        operand: &Operand,
        (ty, span): (Type, Span),
        places: u32,
    ) -> Result<Slot> {
        let power = |places: u32| 10_i64.pow(places);
        Ok(match *operand {
            Operand::Known(Value::Word(ref word)) if ty == Type::Word => {
                let word = self.word(word);
                self.registers.constant(word)
            }
            Operand::Known(Value::Number(number)) => {
                self.registers.constant(parts(number, places, span)?)
            }
            Operand::Known(Value::Switch(_)) | Operand::Flag(_) => {
                let [a, b] = [1, 0].map(|value| self.registers.constant(value));
                self.select(operand.flag(), a, b)
            }
            Operand::Column { slot, places: own, .. } if own == places => slot,
            Operand::Column { slot, places: own, .. } if own < places => {
                let factor = self.registers.constant(power(places - own));
                self.arithmetic(Arithmetic::Multiply, slot, factor)
            }
            Operand::Column { slot, places: own, .. } => {
                let b = self.registers.constant(power(own - places));
                self.divide(slot, b, false)
            }
            _ => return Err(not_a_number(span)),
        })
    }

    pub(super) fn arithmetic(&mut self, operation: Arithmetic, a: Slot, b: Slot) -> Slot {
        self.column(|to| Op::Arithmetic { operation, to, a, b })
    }

    pub(super) fn divide(&mut self, a: Slot, b: Slot, rounds_up: bool) -> Slot {
        self.column(|to| Op::Divide { to, a, b, rounds_up })
    }

    pub(super) fn gather(&mut self, table: Table, index: Slot) -> Slot {
        self.column(|to| Op::Gather { to, table, index })
    }

    pub(super) fn compare(&mut self, test: Test, a: Slot, b: Slot) -> Flag {
        match self.registers.is_fixed(a) && self.registers.is_fixed(b) {
            true => self.flag(|to| Op::CompareFixed { test, to, a, b }),
            false => self.flag(|to| Op::Compare { test, to, a, b }),
        }
    }

    pub(super) fn compare_with(&mut self, test: Test, a: Slot, constant: i64) -> Flag {
        let b = self.registers.constant(constant);
        self.compare(test, a, b)
    }

    pub(super) fn select(&mut self, when: Flag, a: Slot, b: Slot) -> Slot {
        match when {
            YES => a,
            NO => b,
            _ => self.column(|to| Op::Select { to, when, a, b }),
        }
    }

    /// In a register of its own, which may be written.
    pub(super) fn copy(&mut self, slot: Slot) -> Slot {
        let to = self.registers.temporary();
        self.emit(Op::Select { to, when: YES, a: slot, b: slot });
        to
    }

    pub(super) fn mux(&mut self, when: Flag, a: Flag, b: Flag) -> Flag {
        match (when, a, b) {
            (YES, ..) => a,
            (NO, ..) => b,
            (_, YES, NO) => when,
            (_, NO, YES) => opposite(when),
            _ if a == b => a,
            _ => self.flag(|to| Op::Mux { to, when, a, b }),
        }
    }

    pub(super) fn copy_flag(&mut self, flag: Flag) -> Flag {
        let to = self.registers.flag();
        self.emit(Op::Mux { to, when: flag, a: YES, b: NO });
        to
    }

    pub(super) fn both(&mut self, a: Flag, b: Flag) -> Flag {
        self.mux(a, b, NO)
    }

    pub(super) fn either(&mut self, a: Flag, b: Flag) -> Flag {
        self.mux(a, YES, b)
    }

    pub(super) fn but_not(&mut self, a: Flag, b: Flag) -> Flag {
        self.mux(b, NO, a)
    }

    /// The operand as it is now, whatever later steps change.
    pub(super) fn settle(&mut self, operand: Operand) -> Operand {
        match operand {
            Operand::Column { slot, places, is_volatile: true } => {
                Operand::settled(self.copy(slot), places)
            }
            Operand::Place { spot, is_volatile: true } => {
                Operand::Place { spot: spot.map(|slot| self.copy(slot)), is_volatile: false }
            }
            _ => operand,
        }
    }

    /// Registers of its own for a value of a type, to be filled by [`Self::assign`].
    pub(super) fn variable(&mut self, ty: Type, places: u32) -> Operand {
        match ty {
            Type::Switch => Operand::Flag(self.registers.flag()),
            Type::Cards => Operand::Hand(self.registers.hand()),
            _ => Operand::settled(self.registers.temporary(), places),
        }
    }

    /// In the active lanes.
    pub(super) fn assign(
        &mut self,
        variable: &Operand,
        value: &Operand,
        written: (Type, Span),
    ) -> Result<()> {
        let op = match *variable {
            Operand::Flag(to) => Op::StoreFlag { to, from: value.flag() },
            Operand::Hand(to) => Op::Cards(Cards::Copy { to, from: value.pack(written.1)? }.into()),
            Operand::Column { places, .. } if value.places() > places => {
                let help = format!("round it, or keep it to {places} decimal places");
                return Err(written
                    .1
                    .error("this has too many decimal places to be an answer", help));
            }
            Operand::Column { slot, places, .. } => {
                Op::Store { to: slot, from: self.slot(value, written, places)? }
            }
            _ => unreachable!("no other kind of value is kept in a variable"),
        };
        self.emit(op);
        Ok(())
    }

    pub(super) fn members(&self, member: Member) -> Range<usize> {
        let (setup, side) = (self.setup, member.side);
        match member.ty {
            Type::Unit => {
                setup.units.partition_point(|own| own.side < side)
                    ..setup.units.partition_point(|own| own.side <= side)
            }
            Type::Brigade => {
                setup.brigades.partition_point(|own| own.side < side)
                    ..setup.brigades.partition_point(|own| own.side <= side)
            }
            _ => 0..setup.objectives,
        }
    }

    /// The brigade of the unit that a loop has come to is the same in every lane, and needs no search.
    pub(super) fn indexed(&mut self, table: Table, member: Member) -> (Table, Who) {
        match member.who {
            Who::ByLane(index)
                if member.ty == Type::Brigade
                    && index.cursor != 0
                    && index.table == self.registers.row.units.brigade =>
            {
                (self.registers.by_unit(self.setup, table), Who::Cursor(index.cursor))
            }
            who => (table, who),
        }
    }

    /// The column that a table gives for a member.
    pub(super) fn look_up(&mut self, table: Table, member: Member, places: u32) -> Operand {
        self.registers.touch(table, self.members(member), false);
        let (table, who) = self.indexed(table, member);
        match who {
            Who::Cursor(cursor) => Operand::volatile(Slot { table, cursor }, places),
            Who::ByLane(index) => Operand::settled(self.gather(table, index), places),
        }
    }

    pub(super) fn column_for(&mut self, table: Table, member: Member) -> Slot {
        match self.look_up(table, member, 0) {
            Operand::Column { slot, .. } => slot,
            _ => unreachable!("a table gives columns"),
        }
    }

    /// A table of constants, with the decimal places that it takes to hold them all.
    pub(super) fn fixed_table(&mut self, values: &[Value]) -> (Table, u32) {
        let places = values.iter().filter_map(Value::number).map(Number::places).max().unwrap_or(0);
        let parts = |value: &Value| match value {
            Value::Number(number) => {
                number.digits().saturating_mul(10_i64.pow(places - number.places()))
            }
            Value::Word(word) => self.word(word),
            switch => switch.is_yes().into(),
        };
        let parts = values.iter().map(parts).collect();
        (self.registers.constant_table(parts), places)
    }

    /// A member's own of some fixed values, which is known if all that it can be have the same.
    pub(super) fn fixed(&mut self, values: &[Value], member: Member) -> Operand {
        let own = &values[self.members(member)];
        if let Some(first) = own.first().filter(|first| own.iter().all(|other| other == *first)) {
            return Operand::Known(first.clone());
        }
        let (table, places) = self.fixed_table(values);
        let slot = self.column_for(table, member);
        match own.first() {
            Some(Value::Switch(_)) => Operand::Flag(self.compare_with(Test::Unequal, slot, 0)),
            _ => Operand::settled(slot, places),
        }
    }

    /// A member's position in its list.
    pub(super) fn index_of(&mut self, member: Member) -> Slot {
        match member.who {
            Who::ByLane(slot) => slot,
            Who::Cursor(cursor) => {
                let positions = (0..self.members(member).end as i64).collect();
                Slot { table: self.registers.constant_table(positions), cursor }
            }
        }
    }
}
