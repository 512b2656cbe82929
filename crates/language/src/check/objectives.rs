//! Finds whether objectives matter only for what the scenario says that they are worth.

use std::collections::BTreeSet;

use crate::{Effect, Expression, Function, Rulebook, Statement, Term, Value};

/// `sets` are the locals of every `each objective`. Any whose purpose is not plain is taken for another use.
pub(super) fn only_score(book: &Rulebook, sets: BTreeSet<usize>) -> bool {
    let routines = book.rules.iter().map(|own| [&own.body, &own.after]);
    let routines = routines.chain(book.phases.iter().map(|own| [&own.body, &own.after]));
    let mut uses = Uses { book, sets };
    routines.flatten().chain([&book.start]).flatten().for_each(|step| uses.step(step));
    uses.sets.is_empty()
}

struct Uses<'b> {
    book: &'b Rulebook,
    /// Those that have not been explained.
    sets: BTreeSet<usize>,
}

impl Uses<'_> {
    fn step(&mut self, step: &Statement) {
        let is_read = |&local: &usize| self.book.locals[local].uses > 0;
        match step {
            Statement::Each(set, _) if !step.any(&|own| does_more_than_capture(own, set.local)) => {
                self.sets.remove(&set.local);
            }
            Statement::Let(locals, value) if value.is_pure && !locals.iter().any(is_read) => {
                self.value(value, true)
            }
            Statement::Choose(choice) => {
                let weighs = choice.options.iter().flat_map(|option| &option.weighs);
                weighs.for_each(|(_, value)| self.value(value, true));
            }
            _ => {}
        }
        let (values, blocks) = step.parts();
        values.into_iter().for_each(|value| self.value(value, false));
        blocks.into_iter().flatten().for_each(|step| self.step(step));
    }

    /// One that `is_advice` is read only by a player.
    fn value(&mut self, value: &Expression, is_advice: bool) {
        if let Term::Any(set) | Term::Count(set) = &value.term
            && (is_advice || set.condition.as_ref().is_some_and(|own| needs_a_win(own, set.local)))
        {
            self.sets.remove(&set.local);
        }
        value.parts().into_iter().for_each(|part| self.value(part, is_advice));
    }
}

fn is_local(value: &Expression, local: usize) -> bool {
    matches!(value.term, Term::Local(own) if own == local)
}

fn does_more_than_capture(step: &Statement, objective: usize) -> bool {
    let is_plain = match step {
        Statement::Each(..) | Statement::If(..) | Statement::Let(..) | Statement::Say(_) => true,
        Statement::Effect(Effect::Capture | Effect::Neutralise, values) => {
            values.iter().any(|own| is_local(own, objective))
        }
        _ => false,
    };
    !is_plain || step.parts().0.iter().any(|value| !value.is_pure)
}

/// Whether a condition holds only of an `objective` that wins the battle.
fn needs_a_win(condition: &Expression, objective: usize) -> bool {
    match &condition.term {
        Term::Function(Function::WinsFor, values) => is_local(&values[0], objective),
        // That is how `and` is written out.
        Term::If(parts) if matches!(parts[2].term, Term::Constant(Value::Switch(false))) => {
            parts[..2].iter().any(|part| needs_a_win(part, objective))
        }
        _ => false,
    }
}
