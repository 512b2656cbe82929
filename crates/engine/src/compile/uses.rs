//! Counts each time that a rule, a modifier or an option comes into play.

use sandtable_language::{Expression, UseKind, Value};

use super::operand::Operand;
use super::{Compiler, Result};
use crate::program::{Act, Op, Said, YES};
use crate::word::Test;

impl Compiler<'_> {
    /// In the active lanes, for the subject's side. What is only said or weighed is not counted.
    pub(super) fn count_use(&mut self, own: usize) {
        if self.usage.is_heard {
            let side = self.subject.side().unwrap_or(2);
            self.reachable[own][side] = true;
            let column = self.registers.row.uses + side * self.book.uses.len() + own;
            let (to, amount) = (self.registers.own(column, true), self.registers.constant(1));
            self.emit(Op::Accumulate { to, amount });
        }
    }

    /// The same, and a replay names it.
    pub(super) fn note_use(&mut self, own: usize, amount: Option<Said>) {
        self.count_use(own);
        if self.usage.is_heard && !self.is_offering {
            self.narrate(Act::Used(own, amount));
        }
    }

    /// One that adds 0, or multiplies by 1, has not come into play.
    pub(super) fn note_modifier(
        &mut self,
        own: usize,
        amount: &Operand,
        written: &Expression,
    ) -> Result<()> {
        let UseKind::Modifier { operation, ref value, .. } = self.book.uses[own].kind else {
            unreachable!("it is a modifier's")
        };
        let counts = match (operation.neutral(), amount) {
            _ if !self.usage.is_heard => return Ok(()),
            // What it forbids does not happen, so a replay has no line to name it in.
            (None, Operand::Known(Value::Switch(false)))
                if self.book.rules.iter().any(|rule| rule.is_pure && rule.name == *value) =>
            {
                self.count_use(own);
                return Ok(());
            }
            (Some(neutral), Operand::Known(amount)) if *amount == Value::whole(neutral) => {
                return Ok(());
            }
            (Some(neutral), &Operand::Column { slot, places, .. }) => {
                self.compare_with(Test::Unequal, slot, neutral * 10_i64.pow(places))
            }
            _ => YES,
        };
        self.when(counts, |compiler| {
            compiler.note_use(own, Some(amount.said(written.ty)));
            Ok(())
        })
    }
}
