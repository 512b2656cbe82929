//! What a system can say of one variant without playing it, for `tune` and `sensitivity`.

use super::Side;
use crate::input::{Basis, KeyPath, Node};

/// A value, and its path from the top of a resolved study.
pub type Edit = (KeyPath, Node);

#[derive(Debug, Default)]
pub struct Notes {
    /// The values in force where a scenario or a table may leave a key out.
    pub implied: Vec<Edit>,
    /// Settings that can have no effect, each with the reason.
    pub dormant: Vec<(KeyPath, String)>,
    /// Those of them that are rules for which every unit has a value of its own.
    pub overridden: Vec<KeyPath>,
    /// For a band table whose rows give more than one number: its path, and what each row comes to.
    /// A table may have several, as for the smallest brigade and the largest.
    pub payouts: Vec<(KeyPath, Vec<f64>)>,
    /// The scenario's numbers that are as good as rules.
    pub scenario_rules: Vec<(KeyPath, Basis)>,
    pub bans: Vec<Ban>,
    /// For each side, the first is what the others are priced against.
    pub grants: Vec<Grant>,
}

impl Notes {
    /// Notes that every unit of a `side` that a `rule` is for gives its own `key`.
    pub fn add_overridden(&mut self, side: &str, rule: &str, key: &str) {
        let path = rule_path(side, rule);
        self.dormant.push((path.clone(), format!("every unit has its own `{key}`")));
        self.overridden.push(path);
    }

    pub fn why_dormant(&self, path: &KeyPath) -> Option<&str> {
        self.dormant
            .iter()
            .find(|(dormant, _)| path.is_within(dormant))
            .map(|(_, why)| why.as_str())
    }
}

/// Collects the rules of one side that cannot come into play.
pub struct InactiveRules<'a> {
    pub side: &'a str,
    pub found: &'a mut Vec<(KeyPath, String)>,
}

impl InactiveRules<'_> {
    pub fn add(&mut self, is_dormant: bool, rules: &[&str], why: &str) {
        let rules = rules.iter().filter(|_| is_dormant);
        self.found.extend(rules.map(|rule| (rule_path(self.side, rule), why.to_owned())));
    }
}

/// How to forbid one purchase to one side.
#[derive(Debug)]
pub struct Ban {
    pub side: Side,
    /// A position in the vocabulary's `purchases`.
    pub purchase: usize,
    pub edits: Vec<Edit>,
}

/// How to give one side more of something.
#[derive(Debug)]
pub struct Grant {
    pub side: Side,
    pub currency: &'static Currency,
    /// How many of it the edits give.
    pub amount: usize,
    pub edits: Vec<Edit>,
}

/// Something that a side can have more of.
#[derive(Debug, PartialEq, Eq)]
pub struct Currency {
    pub one: &'static str,
    pub many: &'static str,
}

impl Currency {
    /// "1 die", "1,200 dice".
    pub fn counted(&self, count: impl std::fmt::Display) -> String {
        crate::words::counted_as(count, [self.one, self.many])
    }
}

/// The path of one of a side's rules, which is given as keys joined by dots.
pub fn rule_path(side: &str, rule: &str) -> KeyPath {
    KeyPath::of(["rules_for", side].into_iter().chain(rule.split('.')))
}
