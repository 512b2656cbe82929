//! Lowers paths, and what the rules say of each step of a path or a route.

use sandtable_language::{self as language, Span};

use super::builtins::HUNDREDTHS;
use super::operand::Operand;
use super::{Compiler, Result};
use crate::program::{Op, Path, Steps, WAYS, YES};

impl<'b> Compiler<'b> {
    pub(super) fn path(&mut self, path: &'b language::Path, span: Span) -> Result<Operand> {
        let (to, from) = (self.registers.flag(), self.value(&path.from)?.spot(path.from.span)?);
        let within = path.within.as_ref().map(|own| self.number(own, HUNDREDTHS)).transpose()?;
        // A replay tells nothing of the cells that are tried.
        let was_offering = std::mem::replace(&mut self.is_offering, true);
        let mut steps = self.each_step(&path.steps, span)?;
        let goal = self.branch(|compiler| compiler.holds(&path.goal))?;
        self.is_offering = was_offering;
        steps.charge.0 += self.charge(&goal.0, 1, span)?.0;
        self.emit(Op::Path(Path { to, from, within, steps, goal }.into()));
        Ok(Operand::Flag(to))
    }

    pub(super) fn each_step(&mut self, steps: &'b language::Steps, span: Span) -> Result<Steps> {
        let ends = steps.ends.map(|local| {
            let spot = [(); 2].map(|()| self.registers.temporary());
            self.locals[local] = Some((Operand::Place { spot, is_volatile: false }, 0));
            spot
        });
        let (code, (allowed, cost)) = self.branch(|compiler| {
            let allowed = steps.needs.iter().try_fold(YES, |all, need| {
                compiler.holds(need).map(|holds| compiler.both(all, holds))
            })?;
            let cost = steps.cost.as_ref().map(|own| compiler.number(own, HUNDREDTHS));
            Ok((allowed, cost.transpose()?))
        })?;
        let charge = (self.charge(&code, WAYS as i64, span)?.0 * WAYS as i64, span);
        Ok(Steps { ends, code, allowed, cost, charge })
    }
}
