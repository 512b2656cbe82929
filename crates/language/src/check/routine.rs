//! Rules and phases, and the locals inside them.

use super::{Checker, check_depth};
use crate::error::Result;
use crate::parse::RESERVED;
use crate::syntax::{Name, Routine};
use crate::{Local, Rule, Statement, Type, UseKind};

const DEEPEST_CALL: usize = 16;

impl Checker<'_> {
    /// Makes a local, which lasts until the end of its block.
    pub(super) fn bind(&mut self, name: &Name, ty: Type) -> Result<usize> {
        if RESERVED.contains(&name.text.as_str()) || name.text == "battle" {
            let message = format!("`{}` is a word of the language", name.text);
            return Err(name.span.error(message, "choose another name"));
        }
        let local = self.book.locals.len();
        self.book.locals.push(Local { name: name.text.clone(), ty, is_changed: false, uses: 0 });
        self.frame.scope.push((local, self.frame.loops));
        Ok(local)
    }

    pub(super) fn local(&self, name: &str) -> Option<(usize, usize)> {
        let scope = self.frame.scope.iter().rev();
        scope.copied().find(|&(local, _)| self.book.locals[local].name == name)
    }

    /// Forgets afterwards the locals that `inner` makes.
    pub(super) fn scoped<T>(
        &mut self,
        is_loop: bool,
        inner: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let outer = (self.frame.scope.len(), self.frame.loops);
        self.frame.loops += usize::from(is_loop);
        let result = inner(self);
        self.frame.scope.truncate(outer.0);
        self.frame.loops = outer.1;
        result
    }

    /// The position of a rule, which is checked now if this is its first `call`.
    pub(super) fn rule(&mut self, routine: &Routine, call: &Name, types: &[Type]) -> Result<usize> {
        let name = &routine.name.text;
        match self.checked.get(name) {
            Some(Some(rule)) => return Ok(*rule),
            Some(None) => {
                let message = format!("`{name}` is used inside itself, so it might never end");
                return Err(call
                    .span
                    .error(message, "use `repeat`, or have it played afterwards with `queue`"));
            }
            None if self.calls == DEEPEST_CALL => {
                let message = format!("this call is inside more than {DEEPEST_CALL} others");
                return Err(call.span.error(message, "join some of the rules"));
            }
            None => self.checked.insert(name.clone(), None),
        };
        let mut rule = self.routine(routine, types)?;
        // One that only works out a value may be asked any number of times.
        if !rule.is_pure || self.library.house_rule_at(routine.name.span).is_some() {
            let own = Statement::Used(
                self.use_of(UseKind::Rule, name.clone(), routine.name.span)?,
                Vec::new(),
            );
            // One that is all under an `if` comes into play only if that holds.
            match &mut rule.body[..] {
                [Statement::If(_, body, otherwise)] if otherwise.is_empty() => body.insert(0, own),
                _ => rule.body.insert(0, own),
            }
        }
        self.checked.insert(name.clone(), Some(self.book.rules.len()));
        self.book.rules.push(rule);
        Ok(self.book.rules.len() - 1)
    }

    pub(super) fn routine(&mut self, routine: &Routine, types: &[Type]) -> Result<Rule> {
        let (outer, effects) = (std::mem::take(&mut self.frame), self.effects);
        (self.calls, self.frame.value) = (self.calls + 1, routine.name.text.clone());
        self.frame.rule.clone_from(&routine.name.text);
        // The first call settles the types, but one that is called `place` takes units and places alike.
        let bound = routine.arguments.iter().zip(types).map(|(name, &ty)| {
            let is_a_place = name.text == "place" && matches!(ty, Type::Unit | Type::Objective);
            self.bind(name, if is_a_place { Type::Place } else { ty })
        });
        let arguments = bound.collect::<Result<_>>()?;
        let body = self.block(&routine.body)?;
        let (answers, exits) =
            (self.frame.answers.replace(Vec::new()).unwrap_or_default(), self.frame.exits);
        let after = self.block(&routine.after)?;
        (self.calls, self.frame) = (self.calls - 1, outer);
        let steps = || body.iter().chain(&after);
        let changes_battle = steps().any(|step| step.changes_battle(&self.book.rules));
        let depth = steps().map(Statement::depth).max().unwrap_or(0);
        check_depth(depth, routine.name.span)?;
        if !answers.is_empty() && !always_answers(&body) {
            let message = format!("`{}` can end with no answer", routine.name.text);
            return Err(routine.name.span.error(message, "end it with `answer ...`"));
        }
        Ok(Rule {
            name: routine.name.text.clone(),
            arguments,
            answers,
            leaves_early: exits > usize::from(matches!(body.last(), Some(Statement::Answer(_)))),
            body,
            after,
            changes_battle,
            depth,
            is_pure: std::mem::replace(&mut self.effects, effects) == effects,
        })
    }

    pub(super) fn without_answers(&mut self, routine: &Routine, types: &[Type]) -> Result<Rule> {
        let rule = self.routine(routine, types)?;
        if rule.answers.is_empty() {
            return Ok(rule);
        }
        Err(routine.name.span.error("a phase has nobody to answer", "leave it early with `stop`"))
    }
}

fn always_answers(block: &[Statement]) -> bool {
    match block.last() {
        Some(Statement::If(_, then, otherwise)) => {
            always_answers(then) && always_answers(otherwise)
        }
        last => matches!(last, Some(Statement::Answer(_))),
    }
}
