//! Finds the settings of a study that can change no battle.

use super::Study;
use super::reach::{Cause, Shortfall};
use super::rule_paths::for_side;
use crate::catalog::BuiltIn;
use crate::game::Side;
use crate::input::{KeyPath, Origin, Problem, differences};
use crate::lists::distinct;

/// In a larger study, a rule might come into play in a variant that was not looked at.
const MOST_VARIANTS: usize = 2000;

/// A rule that the study sets, and why it has been inactive wherever it has been met so far.
struct InactiveRule {
    origin: Origin,
    rule: KeyPath,
    why: Option<Cause>,
}

impl Study {
    /// A warning for each rule that it sets and that comes into play for no side, variant or entrant;
    /// for each written variant that is the baseline again; and for a variant's rule that
    /// is overridden.
    pub fn idle_settings(&self) -> Vec<Problem> {
        if self.variants.len() > MOST_VARIANTS {
            return Vec::new();
        }
        let mut inactive = Vec::<InactiveRule>::new();
        for resolved in (0..self.variants.len()).map(|variant| self.resolved(variant)) {
            let notes = resolved.notes_with_entrants(&self.entrants);
            for side in Side::BOTH {
                for change in differences(self.system.default_rules(), resolved.rules(side)) {
                    let path = for_side(&resolved.sides[side], &change.path);
                    let is_its_own = |origin: &Origin| !origin.source.name.ends_with(BuiltIn::MARK);
                    let Some(origin) = change.to.origin.filter(is_its_own) else { continue };
                    let why = Cause::in_all(notes.iter().flat_map(|own| &**own), &path);
                    match inactive.iter_mut().find(|known| known.origin.is(&origin)) {
                        Some(known) => known.why = known.why.take().filter(|_| why.is_some()),
                        None if self.system.parameter_at(&path).is_some() => {
                            inactive.push(InactiveRule { origin, rule: change.path, why })
                        }
                        None => {}
                    }
                }
            }
        }
        let rules = inactive.into_iter().filter_map(|InactiveRule { origin, rule, why }| {
            let problem = Problem::new(format!("`{rule}` does nothing here: {}", why?));
            Some(
                problem
                    .at(&Some(origin))
                    .help("it can stay, if these rules are also for other battles"),
            )
        });
        let twins =
            self.variants[1..].iter().filter(|own| own.swept.is_empty() && own.changes_nothing());
        let twins = twins.map(|variant| {
            Problem::new(format!("the variant \"{}\" is the same game as the baseline", variant.name))
                .help("check that its values differ from the study's, and that no `rules_for` overrides them")
        });
        let one_sided = (1..self.variants.len()).flat_map(|variant| {
            let shortfalls = self.reach(variant, &self.entrants).shortfalls;
            shortfalls.into_iter().filter(Shortfall::is_overridden).map(|own| own.to_string())
        });
        let one_sided = distinct(one_sided).into_iter().map(|told| {
            Problem::new(format!("in a variant, {told}")).help(
                "to change it there too, set the units' own values or `rules_for` in the variant",
            )
        });
        rules.chain(twins).chain(one_sided).collect()
    }
}
