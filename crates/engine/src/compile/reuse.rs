//! Common subexpressions: a value that is still in its register is not worked out again.
//!
//! Calls are expanded where they stand, so the same test comes up many times in one choice. What is
//! known is a stack. A value stays on it until its block ends, a register under it is freed or written,
//! or the battle changes.

use super::operand::Operand;
use super::registers::InUse;
use super::{Compiler, Result};
use crate::program::{Act, Cards, Flag, Op, Slot};

/// Only so many of the latest values are looked through, so that compiling takes linear time.
const RECALLED: usize = 200;

#[derive(PartialEq)]
enum Source {
    /// With no register to write to.
    Op(Op),
    /// A rule, with its subject, its arguments and the secrets that went into those.
    Call(usize, Operand, Vec<Operand>, u8),
}

pub struct Known {
    source: Source,
    values: Vec<Operand>,
    secrets: u8,
    /// All that it was made from is in these registers, or in the battle's row.
    in_use: InUse,
    /// The compiler's count of instructions when it was made.
    made: usize,
}

impl Compiler<'_> {
    fn recall(&self, source: &Source) -> Option<&Known> {
        self.known.iter().rev().take(RECALLED).find(|own| own.source == *source)
    }

    fn remember(&mut self, source: Source, values: Vec<Operand>) {
        let (secrets, in_use, made) = (self.secrets, self.registers.in_use(), self.instructions);
        self.known.push(Known { source, values, secrets, in_use, made });
    }

    /// The column of an instruction that changes nothing else.
    pub(super) fn column(&mut self, op: impl Fn(Slot) -> Op) -> Slot {
        let source = Source::Op(op(Slot { table: 0, cursor: 0 }));
        if let Some(&[Operand::Column { slot, .. }]) = self.recall(&source).map(Known::values) {
            return slot;
        }
        let to = self.registers.temporary();
        self.emit(op(to));
        self.remember(source, vec![Operand::settled(to, 0)]);
        to
    }

    /// The same for a flag.
    pub(super) fn flag(&mut self, op: impl Fn(Flag) -> Op) -> Flag {
        let source = Source::Op(op(0));
        if let Some(&[Operand::Flag(flag)]) = self.recall(&source).map(Known::values) {
            return flag;
        }
        let to = self.registers.flag();
        self.emit(op(to));
        self.remember(source, vec![Operand::Flag(to)]);
        to
    }

    /// A rule's answers. One that the rules themselves call is always expanded, since its uses are counted.
    pub(super) fn answers_of(
        &mut self,
        (rule, arguments): (usize, Vec<Operand>),
        expand: impl FnOnce(&mut Self, Vec<Operand>) -> Result<Vec<Operand>>,
    ) -> Result<Vec<Operand>> {
        if self.usage.is_heard || !self.book.rules[rule].is_pure {
            return expand(self, arguments);
        }
        let source = Source::Call(rule, self.subject.clone(), arguments.clone(), self.secrets);
        if let Some(Known { values, secrets, .. }) = self.recall(&source) {
            let values = values.clone();
            self.secrets = *secrets;
            return Ok(values);
        }
        let before = self.code.len();
        let values = expand(self, arguments)?;
        // Whoever reads a column of the row must also note that it needs it.
        if self.code.len() > before && !values.iter().any(Operand::is_volatile) {
            self.remember(source, values.clone());
        }
        Ok(values)
    }

    /// Takes off the stack what has been made since the count of instructions was `start`.
    pub(super) fn known_since(&mut self, start: usize) -> Vec<Known> {
        self.known.split_off(self.known.partition_point(|own| own.made <= start))
    }

    /// Frees the registers that have been taken since these were `in_use`.
    pub(super) fn release(&mut self, in_use: InUse) {
        self.registers.set_in_use(in_use);
        self.forget_beyond(in_use);
    }

    fn forget_beyond(&mut self, in_use: InUse) {
        self.known.truncate(self.known.partition_point(|own| own.in_use.is_within(in_use)));
    }

    /// For a loop whose later steps may change what its earlier ones read.
    pub(super) fn forget_all(&mut self) {
        self.known.clear();
    }

    /// Forgets whatever an instruction may make untrue. Those inside it have had their turn.
    pub(super) fn forget_for(&mut self, op: &Op) {
        match op {
            &Op::Store { to, .. } | &Op::Accumulate { to, .. } => {
                if let Some(under) = self.registers.under_column(to) {
                    self.forget_beyond(under);
                } else if !self.registers.is_a_count(to) {
                    self.forget_all();
                }
            }
            &Op::StoreFlag { to, .. } => self.forget_beyond(self.registers.under_flag(to)),
            Op::Cards(own) if matches!(**own, Cards::Copy { .. } | Cards::Store { .. }) => {
                self.forget_all()
            }
            Op::Act(own) if matches!(**own, Act::Say(..) | Act::Shot { .. }) => {}
            Op::Scatter { .. } | Op::Act(_) | Op::Choose(_) => self.forget_all(),
            _ => {}
        }
    }
}

impl Known {
    fn values(&self) -> &[Operand] {
        &self.values
    }
}
