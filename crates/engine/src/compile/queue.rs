//! Lowers the rules that are played once a step of a phase is over.

use sandtable_language::Span;

use super::operand::{Member, Operand};
use super::{Compiler, Result};
use crate::Excess;
use crate::program::{Act, Op, YES, header};
use crate::word::Test;

/// Rounds in which queued rules may set off others.
const LONGEST_CHAIN: i64 = 100;

impl Compiler<'_> {
    pub(super) fn queue(&mut self, queued: usize, unit: Member) {
        let (to, one) = (self.registers.own(header::QUEUED, true), self.registers.constant(1));
        self.emit(Op::Store { to, from: one });
        self.change_table(
            unit,
            self.registers.row.entries[self.book.queued[queued].entry],
            true,
            one,
        );
        self.has_queued = true;
    }

    /// Each round takes the rules in order, and for each the units in theirs.
    pub(super) fn play_queued(&mut self) -> Result<()> {
        let (book, in_use) = (self.book, self.registers.in_use());
        let [zero, one] = [0, 1].map(|value| self.registers.constant(value));
        let (waiting, rounds, span) =
            (self.registers.own(header::QUEUED, true), self.copy(zero), book.queued[0].span);
        let (body, again) = self.repeated(|compiler| {
            let again = compiler.compare(Test::Unequal, waiting, zero);
            compiler.when(again, |compiler| {
                compiler.emit(Op::Store { to: waiting, from: zero });
                compiler.emit(Op::Accumulate { to: rounds, amount: one });
                let goes_on = compiler.compare_with(Test::LessOrEqual, rounds, LONGEST_CHAIN);
                for (own, side) in book.queued.iter().flat_map(|own| [(own, 0), (own, 1)]) {
                    compiler.each_member(
                        (sandtable_language::Type::Unit, side),
                        false,
                        own.span,
                        |compiler, unit| {
                            let entry = compiler
                                .column_for(compiler.registers.row.entries[own.entry], unit);
                            let waits = compiler.compare(Test::Unequal, entry, zero);
                            compiler.when(waits, |compiler| {
                                compiler.cut_short_unless(goes_on, Excess::Chain, own.span)?;
                                compiler.change_table(
                                    unit,
                                    compiler.registers.row.entries[own.entry],
                                    true,
                                    zero,
                                );
                                compiler
                                    .call(own.rule, vec![Operand::Member(unit)], own.span)
                                    .map(drop)
                            })
                        },
                    )?;
                }
                Ok(())
            })?;
            Ok(again)
        })?;
        let charge = Some(self.charge(&body, 1, span)?.into());
        let is_any = self.compare(Test::Unequal, waiting, zero);
        self.emit(Op::If {
            when: is_any,
            then: [Op::Repeat { again, body, charge }].into(),
            otherwise: Box::default(),
        });
        self.has_queued = false;
        self.release(in_use);
        Ok(())
    }

    pub(super) fn cut_short_unless(
        &mut self,
        holds: crate::program::Flag,
        excess: Excess,
        span: Span,
    ) -> Result<()> {
        let fails = self.but_not(YES, holds);
        self.when(fails, |compiler| {
            compiler.act(Act::CutShort(excess, span));
            Ok(())
        })
    }
}
