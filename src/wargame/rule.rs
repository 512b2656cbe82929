//! A game's numbers, as parameters that studies can change.

use std::marker::PhantomData;
use std::ops::RangeInclusive;

use super::Wargame;
use crate::input::{
    Basis, Cursor, Group, KeyPath, Node, Parameter, Problem, Setting, Value, both, gather,
};

/// A whole number that a study can change: as `rules.NAME` for both sides, or as
/// `rules_for.SIDE.NAME` for one. Its name is small letters, digits and underscores.
#[derive(Clone, Debug)]
pub struct Rule {
    pub(super) name: &'static str,
    pub(super) default: i32,
    pub(super) limits: RangeInclusive<i32>,
    meaning: &'static str,
    basis: Basis,
}

impl Rule {
    /// One whose `default` the rulebook states.
    pub const fn stated(
        name: &'static str,
        default: i32,
        limits: RangeInclusive<i32>,
        meaning: &'static str,
    ) -> Self {
        Self { name, default, limits, meaning, basis: Basis::Stated }
    }

    /// One whose `default` is your own choice, where the rulebook is silent.
    pub const fn ruling(
        name: &'static str,
        default: i32,
        limits: RangeInclusive<i32>,
        meaning: &'static str,
    ) -> Self {
        Self { name, default, limits, meaning, basis: Basis::Ruling }
    }
}

/// One side's value of each of a game's rules.
pub struct Values<W>(pub Vec<i32>, PhantomData<W>);

impl<W: Wargame> Group for Values<W> {
    fn read(cursor: &Cursor<'_>) -> Result<Self, Problem> {
        let names: Vec<_> = W::RULES.iter().map(|rule| rule.name).collect();
        let value = |rule: &Rule| cursor.require(rule.name)?.whole(rule.limits.clone());
        let ((), values) = both(cursor.only(&names), gather(W::RULES.iter().map(value)))?;
        Ok(Self(values, PhantomData))
    }

    fn describe(path: &KeyPath, parameters: &mut Vec<Parameter>) {
        parameters.extend(W::RULES.iter().map(|rule| Parameter {
            path: path.join(rule.name),
            default: Value::Whole(rule.default.into()).into(),
            meaning: rule.meaning.to_owned(),
            allowed: i32::allowed(rule.limits.clone()),
            schema: i32::schema(rule.limits.clone()),
            basis: rule.basis,
            shared: false,
            tries: Node::list([]),
            moves_of_its_type: std::sync::Arc::new(i32::moves),
        }));
    }
}
