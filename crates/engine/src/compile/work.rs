//! Bounds the work that rules can ask for, so that those of a stranger always end.

use sandtable_language::Span;

use super::{Compiler, Result};
use crate::Setup;
use crate::program::Op;

/// Steps are counted in lots of so many, so that a turn's fit in a narrow lane.
const LOT: i64 = 64;

/// What one turn may take. Most rules compare each unit with every other, so it grows as the square.
pub fn most_work(setup: &Setup) -> i64 {
    (50_000_000 + 20_000 * (setup.units.len() as i64).pow(2)) / LOT
}

/// Tests, payments and the like, in one battle.
pub fn most_records(setup: &Setup) -> usize {
    (10_000 + 100 * setup.units.len() * usize::from(setup.turns)).min(20_000_000)
}

impl Compiler<'_> {
    /// The most steps that some code can take, with each `repeat` played once. A step is about what
    /// it takes to add two columns.
    pub(super) fn steps(&self, code: &[Op]) -> i64 {
        let steps = |op: &Op| match op {
            Op::If { then, otherwise, .. } => {
                self.steps(then).saturating_add(self.steps(otherwise))
            }
            Op::Repeat { body, .. } | Op::Scope(body) | Op::Narrate(body) => self.steps(body),
            Op::Each(each) => {
                let members = each.lists.iter().map(Vec::len).max().unwrap_or(0) as i64;
                let played = if each.is_picked { 1 } else { members };
                played.saturating_mul(self.steps(&each.body)).saturating_add(5 * members)
            }
            Op::Choose(decision) => {
                let tests = self.decisions[*decision].options.iter().map(|own| {
                    self.steps(&own.test.code).saturating_add(self.steps(&own.test.weighing))
                });
                let is_listed =
                    |own: &crate::DecisionOption| own.route.is_none_or(|route| route.is_listed());
                let lists_few = self.decisions[*decision].options.iter().all(is_listed);
                let tested = self
                    .setup
                    .grid
                    .map_or(0, |grid| if lists_few { 32 } else { grid.columns * grid.rows })
                    .max(self.setup.units.len() as i32);
                tests.fold(0, i64::saturating_add).saturating_mul(tested.into()).saturating_add(500)
            }
            Op::LookUp { bands, .. } => 2 * (self.registers.bands[*bands].len() as i64 - 1),
            // Each cell is counted as it is reached.
            Op::Pool(_) | Op::Path(_) => 200,
            Op::Act(_) | Op::Cards(_) | Op::Measure(_) | Op::Roll { .. } | Op::Divide { .. } => 20,
            _ => 1,
        };
        code.iter().map(steps).fold(1, i64::saturating_add)
    }

    /// What so many `times` of some code count for. It refuses what could never fit in a turn.
    pub(super) fn charge(&self, code: &[Op], times: i64, span: Span) -> Result<(i64, Span)> {
        let (charge, most) = (self.steps(code) / LOT + 2, most_work(self.setup));
        if charge.saturating_mul(times) <= most {
            return Ok((charge, span));
        }
        Err(span.error(
            format!("this could take more than the {} steps that a turn may have", most * LOT),
            "put fewer loops inside each other, or repeat them less often",
        ))
    }
}
