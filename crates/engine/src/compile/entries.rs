//! Lowers what is kept for units, brigades, sides and the battle, and what their troops give them.

use sandtable_language::{Expression, Span, Term, Type, Value};

use super::operand::{Member, Operand};
use super::{Compiler, Result};
use crate::program::{Act, Cards, Op, Slot, Table, Who};
use crate::word::{Arithmetic, Test};

impl<'b> Compiler<'b> {
    /// Gives every entry its first value.
    pub(super) fn first_entries(&mut self) -> Result<()> {
        let book = self.book;
        for (position, entry) in book.entries.iter().enumerate() {
            let start = |compiler: &mut Self, owner: Operand| {
                let first =
                    compiler.with_subject(owner.clone(), |own| own.value(&entry.initial))?;
                compiler.write_entry(&owner, position, true, (&first, &entry.initial))
            };
            for side in 0..if entry.owner == Type::Battle { 1 } else { 2 } {
                match entry.owner {
                    Type::Battle => start(self, Operand::Battle)?,
                    Type::Side => start(self, Operand::Known(Value::Side(side)))?,
                    ty => {
                        self.each_member((ty, side), false, entry.initial.span, |compiler, own| {
                            let local =
                                if ty == Type::Unit { book.own_unit } else { book.own_brigade };
                            compiler.locals[local] = Some((Operand::Member(own), 0));
                            start(compiler, Operand::Member(own))
                        })?
                    }
                }
            }
        }
        Ok(())
    }

    /// The column that a table gives for a side or for the battle.
    fn plain_column(&self, table: Table, owner: &Operand) -> usize {
        self.registers.tables[table as usize + owner.side().unwrap_or(0)] as usize
    }

    pub(super) fn read_entry(
        &mut self,
        owner: &Operand,
        entry: usize,
        span: Span,
    ) -> Result<Operand> {
        let (own, row) = (&self.book.entries[entry], &self.registers.row);
        let tables = [row.entries[entry], row.northings[entry]];
        self.secrets |= u8::from(own.is_secret) << owner.side().unwrap_or(0)
            | if own.is_unseen { 0b11 } else { 0 };
        if own.ty == Type::Cards {
            let (to, pile) = (self.registers.hand(), self.plain_column(tables[0], owner));
            self.emit(Op::Cards(Cards::Load { to, pile }.into()));
            return Ok(Operand::Hand(to));
        }
        let mut column = |table| match own.owner {
            Type::Unit | Type::Brigade => Ok(self.look_up(table, owner.member(span)?, 0)),
            _ => {
                Ok(Operand::volatile(self.registers.own(self.plain_column(table, owner), false), 0))
            }
        };
        Ok(match (column(tables[0])?, own.ty) {
            (Operand::Column { slot, .. }, Type::Switch) => {
                Operand::Flag(self.compare_with(Test::Unequal, slot, 0))
            }
            (Operand::Column { slot: east, .. }, Type::Place) => {
                let Operand::Column { slot: north, .. } = column(tables[1])? else {
                    unreachable!("a table gives columns")
                };
                Operand::Place { spot: [east, north], is_volatile: true }
            }
            (number, _) => number,
        })
    }

    /// Sets an entry, or adds to it.
    pub(super) fn write_entry(
        &mut self,
        owner: &Operand,
        entry: usize,
        is_set: bool,
        (value, written): (&Operand, &Expression),
    ) -> Result<()> {
        let (own, row, span) = (&self.book.entries[entry], &self.registers.row, written.span);
        let tables = [row.entries[entry], row.northings[entry]];
        let amounts = match own.ty {
            Type::Cards => {
                let (pile, from) = (self.plain_column(tables[0], owner), value.pack(span)?);
                self.emit(Op::Cards(Cards::Store { pile, from }.into()));
                return Ok(());
            }
            Type::Place => value.spot(span)?.to_vec(),
            ty => vec![self.slot(value, (ty, span), 0)?],
        };
        for (table, amount) in tables.into_iter().zip(amounts) {
            if let Operand::Member(member) = *owner {
                self.change_table(member, table, is_set, amount);
            } else if matches!(own.owner, Type::Side | Type::Battle) {
                let to = self.registers.own(self.plain_column(table, owner), true);
                self.emit(if is_set {
                    Op::Store { to, from: amount }
                } else {
                    Op::Accumulate { to, amount }
                });
            } else {
                owner.member(span)?;
            }
        }
        if own.is_on_sheet || (own.owner == Type::Unit && !own.words.is_empty()) {
            let owner = match *owner {
                Operand::Member(member) => member.who,
                _ => Who::ByLane(self.registers.constant(owner.side().unwrap_or(0) as i64)),
            };
            self.narrate(Act::Mark { owner, entry });
        }
        Ok(())
    }

    pub(super) fn change_table(
        &mut self,
        member: Member,
        table: Table,
        is_set: bool,
        amount: Slot,
    ) {
        self.registers.touch(table, self.members(member), true);
        let op = match self.indexed(table, member) {
            (table, Who::Cursor(cursor)) if is_set => {
                Op::Store { to: Slot { table, cursor }, from: amount }
            }
            (table, Who::Cursor(cursor)) => Op::Accumulate { to: Slot { table, cursor }, amount },
            (table, Who::ByLane(index)) if is_set => Op::Scatter { table, index, from: amount },
            (table, Who::ByLane(index)) => {
                let old = self.column_for(table, member);
                Op::Scatter { table, index, from: self.arithmetic(Arithmetic::Add, old, amount) }
            }
        };
        self.emit(op);
    }

    /// One of some rows of constants, each as long as the first.
    fn two_way(&mut self, rows: Vec<Vec<i64>>, [row, column]: [Slot; 2]) -> Operand {
        let width = self.registers.constant(rows[0].len() as i64);
        let start = self.arithmetic(Arithmetic::Multiply, row, width);
        let index = self.arithmetic(Arithmetic::Add, start, column);
        let table = self.registers.constant_table(rows.concat());
        Operand::settled(self.gather(table, index), 0)
    }

    /// The `wanted` part of a column of a unit, counted from 1, or else how many parts it has.
    pub(super) fn part(
        &mut self,
        column: &'b Expression,
        wanted: Option<&'b Expression>,
    ) -> Result<Operand> {
        let Term::Attribute(unit, attribute) = &column.term else { unreachable!("it was checked") };
        // It is as secret as the column is.
        self.value(column)?;
        let (unit, units) = (self.member(unit)?, &self.setup.units);
        let parts = units.iter().map(|unit| {
            unit.parts.iter().find(|own| own.0 == *attribute).map_or(&[][..], |own| &own.1)
        });
        let Some(wanted) = wanted else {
            return Ok(
                self.fixed(&Vec::from_iter(parts.map(|own| Value::whole(own.len() as i64))), unit)
            );
        };
        // Any number that no part has gives 0.
        let last = parts.clone().map(<[_]>::len).max().unwrap_or(0) + 1;
        let rows = parts.map(|own| [&[0], own, &vec![0; last - own.len()]].concat()).collect();
        let [least, most] = [0, last as i64].map(|own| self.registers.constant(own));
        let wanted = self.number(wanted, 0)?;
        let wanted = self.arithmetic(Arithmetic::Max, wanted, least);
        let cell = [self.index_of(unit), self.arithmetic(Arithmetic::Min, wanted, most)];
        Ok(self.two_way(rows, cell))
    }

    /// The cell of a chart, as the side of the first unit has it.
    pub(super) fn chart(
        &mut self,
        chart: usize,
        units: [Member; 2],
        span: Span,
    ) -> Result<Operand> {
        let (setup, side, name) = (self.setup, units[0].side, &self.book.inventory.charts[chart].0);
        let troops = units.map(|unit| {
            let own = setup.units[self.members(unit)].iter().map(|own| own.troop_name.as_str());
            Vec::from_iter(std::collections::BTreeSet::from_iter(own))
        });
        let mut cell = |own: &str, other: &str| {
            let path = format!("{name}.{own}.{other}");
            let declared = self.book.parameters.iter().position(|own| own.path == path);
            declared.into_iter().for_each(|position| self.usage.read(position, Some(side)));
            let value =
                declared.and_then(|own| setup.settings[side][own].number()).map(|own| own.digits());
            value.or(setup.added_cells[side].get(&path).copied()).ok_or_else(|| {
                span.error(
                    format!(
                        "the {name} chart has a hole: it has nothing for a {own} against a {other}"
                    ),
                    format!("add rules.{path} = ... to the study, with 0 for nothing"),
                )
            })
        };
        let rows =
            troops[0].iter().map(|own| troops[1].iter().map(|other| cell(own, other)).collect());
        let rows: Vec<Vec<_>> = rows.collect::<Result<_>>()?;
        let positions = troops.map(|names| {
            Vec::from_iter(
                setup
                    .units
                    .iter()
                    .map(|own| names.binary_search(&own.troop_name.as_str()).unwrap_or(0)),
            )
        });
        if rows.iter().all(|row| row.iter().all(|own| *own == row[0])) {
            return Ok(self.fixed(
                &Vec::from_iter(positions[0].iter().map(|&own| Value::whole(rows[own][0]))),
                units[0],
            ));
        }
        let cell = [0, 1].map(|own| {
            let table = self
                .registers
                .constant_table(positions[own].iter().map(|&own| own as i64).collect());
            self.column_for(table, units[own])
        });
        Ok(self.two_way(rows, cell))
    }
}
