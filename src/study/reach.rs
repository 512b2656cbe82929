//! Finds the rules that a variant changes to no purpose, as they reach one side only or nobody.

use std::fmt;

use super::rule_paths::{for_both, for_side, rule_of};
use super::{ResolvedVariant, Study};
use crate::game::{Notes, Side};
use crate::input::{KeyPath, Node, differences, look_up};
use crate::lists::distinct;

/// A changed rule that falls short of the sides that it was written for.
#[derive(Debug, PartialEq)]
pub struct Shortfall {
    /// As the study would write it.
    rule: KeyPath,
    /// The side that it does reach.
    reached: Option<String>,
    /// Each side that it misses, and why.
    missed: Vec<(String, Cause)>,
}

/// Why a rule misses a side.
#[derive(Clone, Debug, PartialEq)]
pub enum Cause {
    RulesFor,
    /// Every unit has a value of its own.
    Units(String),
    /// It has nothing to apply to, as with a cavalry rule and no cavalry. That is often meant.
    Dormant(String),
}

#[derive(Debug, Default)]
pub struct Reach {
    /// Those that are overridden; or if nobody is reached, all.
    pub shortfalls: Vec<Shortfall>,
    /// The variant changes something, and none of it reaches anybody.
    pub is_nobody: bool,
}

impl fmt::Display for Shortfall {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let whom = self.reached.as_ref().map_or("nobody".to_owned(), |side| format!("only {side}"));
        let why = match &self.missed[..] {
            [(_, why), (_, other)] if why == other => why.to_string(),
            missed => {
                let each = missed.iter().map(|(side, why)| format!("for {side}, {why}"));
                each.collect::<Vec<_>>().join("; ")
            }
        };
        write!(f, "{} reaches {whom}: {why}", self.rule)
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::RulesFor => "`rules_for` overrides it",
            Self::Units(why) | Self::Dormant(why) => why,
        })
    }
}

impl Cause {
    /// Why a setting cannot come into play, if that is so in all the `notes`.
    pub fn in_all<'n>(notes: impl IntoIterator<Item = &'n Notes>, path: &KeyPath) -> Option<Self> {
        let cause = |notes: &Notes| {
            let why = notes.why_dormant(path)?.to_owned();
            Some(if notes.overridden.contains(path) {
                Self::Units(why)
            } else {
                Self::Dormant(why)
            })
        };
        notes.into_iter().map(cause).collect::<Option<Vec<_>>>()?.into_iter().next()
    }
}

impl Shortfall {
    /// Of a `rule` that is written for both `sides`. Nothing if it reaches both.
    pub fn of_both(rule: KeyPath, sides: &[String; 2], why: [Option<Cause>; 2]) -> Option<Self> {
        let reached = Side::BOTH.into_iter().find(|&side| why[side].is_none());
        let missed = sides.iter().cloned().zip(why).filter_map(|(side, why)| Some((side, why?)));
        let missed: Vec<_> = missed.collect();
        (!missed.is_empty()).then(|| Self {
            rule,
            reached: reached.map(|side| sides[side].clone()),
            missed,
        })
    }

    /// By `rules_for`, or by the units themselves.
    pub fn is_overridden(&self) -> bool {
        self.missed.iter().any(|(_, cause)| !matches!(cause, Cause::Dormant(_)))
    }
}

/// The rules that differ between two sets of `shared` rules, and that `rules_for` keeps from a side of
/// the `resolved` variant: it stays as in the `baseline`, or if this is the baseline, it has another value.
pub(super) fn overridden(
    shared: [&Node; 2],
    resolved: &ResolvedVariant,
    baseline: Option<&Node>,
) -> Vec<KeyPath> {
    let mut found = Vec::new();
    for change in differences(shared[0], shared[1]) {
        let is_overridden = |path: &KeyPath| {
            let own = look_up(&resolved.tree, path);
            baseline.map_or(own != Some(&change.to), |baseline| own == look_up(baseline, path))
        };
        found.extend(
            resolved.sides.iter().map(|side| for_side(side, &change.path)).filter(is_overridden),
        );
    }
    found
}

impl Study {
    /// That of a variant's changes, or of the baseline's house rules. A house rule is often meant for
    /// one side, so there only those that reach nobody count. In a tournament, the `entrants` may
    /// bring a rule into play.
    pub fn reach(&self, variant: usize, entrants: &[String]) -> Reach {
        let (resolved, overridden) = (self.resolved(variant), &self.variants[variant].overridden);
        let changed: Vec<_> = if variant == 0 {
            let own = |side: Side| {
                let changes = differences(self.system.default_rules(), resolved.rules(side));
                let side = &resolved.sides[side];
                changes.into_iter().map(move |change| for_side(side, &change.path))
            };
            Side::BOTH.into_iter().flat_map(own).collect()
        } else {
            self.changed_paths(variant)
        };
        let rules = distinct(changed.iter().chain(overridden).filter_map(rule_of));
        if rules.is_empty() {
            return Reach::default();
        }
        let notes = resolved.notes_with_entrants(entrants);
        let shortfall = |rule: &KeyPath| {
            let paths = resolved.sides.each_ref().map(|side| for_side(side, rule));
            let is_written = |path: &KeyPath| changed.contains(path) || overridden.contains(path);
            // In the baseline, a rule that is overridden may still differ from the system's own.
            let why = |path: &KeyPath| match overridden.contains(path) {
                true => Some(Cause::RulesFor),
                false => Cause::in_all(notes.iter().flat_map(|own| &**own), path),
            };
            if paths.iter().all(is_written) {
                return Shortfall::of_both(
                    for_both(rule),
                    &resolved.sides,
                    paths.each_ref().map(why),
                );
            }
            let (side, path) =
                resolved.sides.iter().zip(&paths).find(|(_, path)| is_written(path))?;
            Some(Shortfall {
                rule: path.clone(),
                reached: None,
                missed: vec![(side.clone(), why(path)?)],
            })
        };
        let mut shortfalls: Vec<_> = rules.iter().filter_map(shortfall).collect();
        let unreached = shortfalls.iter().filter(|own| own.reached.is_none()).count();
        let is_only_rules = changed.iter().all(|path| rule_of(path).is_some());
        let is_nobody = variant > 0 && is_only_rules && unreached == rules.len();
        shortfalls.retain(|own| {
            is_nobody || own.is_overridden() && (variant > 0 || own.reached.is_none())
        });
        Reach { is_nobody, shortfalls }
    }
}
