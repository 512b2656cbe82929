//! Finds the settings of a study that can change no battle.

use super::{Arena, Study};
use crate::catalog::BuiltIn;
use crate::engine::{Notes, Side};
use crate::input::{KeyPath, Origin, Problem, differences};

/// In a larger study, a rule might come into play in a variant that was not looked at.
const MOST_VARIANTS: usize = 2000;

/// A rule that the study sets, and why it has slept wherever it has been met so far.
struct Sleeper {
    origin: Origin,
    rule: KeyPath,
    why: Option<String>,
}

impl Study {
    /// A warning for each rule that it sets and that comes into play for no side, variant or entrant;
    /// and for each written variant that is the baseline again.
    pub fn idle_settings(&self) -> Vec<Problem> {
        if self.variants.len() > MOST_VARIANTS {
            return Vec::new();
        }
        let mut sleepers = Vec::<Sleeper>::new();
        for arena in (0..self.variants.len()).map(|variant| self.arena(variant)) {
            let notes = self.notes_for_every_player(&arena);
            for side in Side::BOTH {
                for change in differences(self.system.default_rules(), arena.rules(side)) {
                    let path = KeyPath::of(["rules_for", &arena.sides[side]]).then(&change.path);
                    let is_its_own = |origin: &Origin| !origin.source.name.ends_with(BuiltIn::MARK);
                    let Some(origin) = change.to.origin.filter(is_its_own) else { continue };
                    let reasons: Option<Vec<_>> =
                        notes.iter().map(|notes| notes.why_dormant(&path)).collect();
                    let why = reasons.and_then(|reasons| Some((*reasons.first()?).to_owned()));
                    match sleepers.iter_mut().find(|known| known.origin.is(&origin)) {
                        Some(known) => known.why = known.why.take().filter(|_| why.is_some()),
                        None if self.system.parameter_at(&path).is_some() => {
                            sleepers.push(Sleeper { origin, rule: change.path, why })
                        }
                        None => {}
                    }
                }
            }
        }
        let rules = sleepers.into_iter().filter_map(|Sleeper { origin, rule, why }| {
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
        rules.chain(twins).collect()
    }

    fn notes_for_every_player(&self, arena: &Arena) -> Vec<Notes> {
        let entrants = self.entrants.iter().filter_map(|name| arena.strategy(name).ok());
        let seated = entrants.map(|player| arena.with_players([player.clone(), player]));
        [arena.clone()].into_iter().chain(seated).filter_map(|arena| arena.notes().ok()).collect()
    }
}
