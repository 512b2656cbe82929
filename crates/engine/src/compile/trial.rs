//! Lowers what is worked out for each target of an option, or for each end of its route.

use sandtable_language::{Action, Type};

use super::operand::{Member, Operand};
use super::{Compiler, Result};
use crate::lanes::BLOCK;
use crate::program::{Copied, Op, Slot, Spot, Steps, Trial, Who};

/// Where each value that an option weighs is left, and what it is multiplied by.
type Weighed = Vec<(Slot, f32)>;

/// Copying a battle takes about as long as so many steps.
const COPYING: i64 = 100;

impl<'b> Compiler<'b> {
    /// The test of each target, or of the `end` of a route; that of its steps; and where it leaves
    /// what is weighed.
    pub(super) fn test_of(
        &mut self,
        action: &'b Action,
        (unit, player): (Member, usize),
        end: Spot,
    ) -> Result<(Trial, Option<Steps>, Weighed)> {
        let (outer, mut cursor, mut condition) = (self.cursor, 0, None);
        if let Some(target) = &action.target {
            let side = if target.is_friend { unit.side } else { 1 - unit.side };
            (cursor, condition) = (self.cursor + 1, target.condition.as_ref());
            let other = Member { ty: Type::Unit, side, who: Who::Cursor(cursor) };
            self.touch_contacts(false);
            for input in self.unit_inputs.clone().iter().filter(|input| !input.is_secret) {
                self.registers.touch(input.table, self.members(other), false);
            }
            (self.locals[target.local], self.cursor) = (Some((Operand::Member(other), 0)), cursor);
            self.check_cursor(self.book.uses[action.uses[0]].span)?;
        }
        if let Some(route) = &action.route {
            self.locals[route.place] = Some((Operand::Place { spot: end, is_volatile: false }, 0));
            condition = condition.or(route.condition.as_ref());
        }
        // A test runs inside the choice, when later options have taken registers. So it keeps all that
        // it has used, even those of a loop that has ended. It holds no choice, so these do not nest.
        self.registers.highest = self.registers.in_use();
        let (earlier, before) = (self.registers.in_use(), self.registers.take_touched());
        let (code, result) = self.capture(|compiler| {
            let holds = compiler.holds(condition)?;
            let aims = if player == unit.side { &action.aims[..] } else { &[] };
            let never = compiler.verdict(aims, unit)?.never;
            Ok(compiler.but_not(holds, never))
        })?;
        let (weighing, weighed) = self.capture(|compiler| compiler.weigh(action, unit, player))?;
        let [reads, writes] = self.registers.take_touched();
        let columns = |blocks: &[usize]| -> Vec<_> {
            blocks.iter().flat_map(|block| block * BLOCK..(block + 1) * BLOCK).collect()
        };
        let can_be_copied = action.route.is_some()
            && code.iter().chain(&weighing).all(only_reckons)
            && writes.iter().all(|block| block * BLOCK >= self.registers.row.uses)
            && self.steps(&code).saturating_add(self.steps(&weighing)) > COPYING;
        let copied = can_be_copied.then(|| Copied {
            columns: [columns(&reads), self.registers.temporaries_in(earlier)].concat(),
            flags: earlier.flags,
            counts: columns(&writes),
        });
        self.registers.touch_again(&before);
        self.registers.touch_again(&[reads, writes]);
        let steps = action.route.as_ref().and_then(|own| own.steps.as_ref());
        let steps = steps
            .map(|own| self.each_step(own, self.book.uses[action.uses[0]].span))
            .transpose()?;
        self.release(self.registers.highest);
        self.cursor = outer;
        Ok((Trial { cursor, code, result, weighing, copied }, steps, weighed))
    }

    fn weigh(&mut self, action: &'b Action, unit: Member, player: usize) -> Result<Weighed> {
        let (was_heard, outer) = (self.usage.listen(false), self.secrets);
        let weigh = |(_, written): &'b (String, sandtable_language::Expression)| {
            self.secrets = 0;
            let value =
                self.with_subject(Operand::Member(unit), |compiler| compiler.value(written))?;
            if self.secrets & 1 << (1 - player) != 0 {
                return Err(written.span.error(
                    "this depends on something that the player cannot see",
                    "weigh only what its side knows",
                ));
            }
            let places = value.places();
            Ok((
                self.slot(&value, (written.ty, written.span), places)?,
                1.0 / 10_i64.pow(places) as f32,
            ))
        };
        let weighed = action.weighs.iter().map(weigh).collect();
        self.usage.listen(was_heard);
        self.secrets = outer;
        weighed
    }
}

/// Whether it needs nothing of a battle but its numbers and its table, and tells nothing.
fn only_reckons(op: &Op) -> bool {
    match op {
        Op::If { then, otherwise, .. } => then.iter().chain(otherwise).all(only_reckons),
        Op::Each(each) => each.body.iter().all(only_reckons),
        Op::Scope(body) => body.iter().all(only_reckons),
        Op::Roll { .. }
        | Op::Cards(_)
        | Op::Pool(_)
        | Op::Act(_)
        | Op::Choose(_)
        | Op::Path(_)
        | Op::Repeat { .. }
        | Op::Narrate(_) => false,
        _ => true,
    }
}
