//! The parts of the rules whose coming into play is counted, and the limits on their work.

use std::sync::Arc;

use sandtable_engine::{Excess, Program};
use sandtable_language::{Error, MOST_DICE, Span, Use, UseKind};

use crate::game::RuleUse;

pub fn listed(program: &Program) -> Arc<[RuleUse]> {
    let uses = &program.setup.book.uses;
    let describe = |(count, own): (usize, &Use)| {
        let is_its_offer = |other: &Use| (&other.kind, other.span) == (&UseKind::Offer, own.span);
        let offers = uses.iter().position(is_its_offer);
        let kind = match own.kind {
            UseKind::Rule => "rule",
            UseKind::Trigger => "trigger",
            UseKind::Modifier { .. } => "modifier",
            UseKind::Term => "term",
            UseKind::Option => "option",
            UseKind::Offer => return None,
        };
        let reachable = program.reachable[offers.unwrap_or(count)];
        let deployment = program.setup.book.deployment.as_ref();
        if reachable == [false; 3]
            && deployment.is_some_and(|phase| phase.span.start < own.span.start)
        {
            return None;
        }
        Some(RuleUse {
            house_rule: own.house_rule.clone(),
            kind,
            name: own.name.clone(),
            count,
            offers,
            reachable,
        })
    };
    uses.iter().enumerate().filter_map(describe).collect()
}

pub fn refusal((excess, span): (Excess, Span)) -> Error {
    let (why, help) = match excess {
        Excess::Work => (
            "takes too many steps in one turn".to_owned(),
            "give each `while` an end that it reaches, and let each option use up what it needs",
        ),
        Excess::Records => (
            "makes too many tests and payments".to_owned(),
            "check that nothing repeats without end, such as an option that uses up nothing",
        ),
        Excess::Chain => (
            "has rules that set each other off without end".to_owned(),
            "give the trigger a condition that it uses up",
        ),
        Excess::Rounds => (
            "repeats a part of the turn without end".to_owned(),
            "give `repeat while` a condition that comes to fail",
        ),
        Excess::Dice => (
            format!("rolls more than {MOST_DICE} dice at once, or sorts too many"),
            "put `at most` on their number",
        ),
    };
    span.error(format!("a battle was cut short, as it {why}"), help)
}
