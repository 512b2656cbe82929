//! What joins the language, the engine and the player to studies and results. Nothing here knows
//! which game it is.

mod additions;
mod batches;
mod briefing;
mod chances;
mod explanation;
mod facts;
mod form;
mod game;
mod grants;
mod incidents;
mod narration;
mod notes;
mod odds;
mod parameters;
mod players;
mod practice;
mod price_list;
mod reading;
mod reference;
mod scenario;
mod sequence;
mod setup;
mod sheet;
mod side_keys;
mod summary;
mod tabletop;
#[cfg(test)]
pub mod tests;
mod texts;
mod uses;
mod values;
mod vocabulary;

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock, Mutex};

use sandtable_language::{Error, Grant, Library, Rulebook, Value};
use sandtable_player::Model;

pub use self::explanation::Explanation;
pub use self::game::Game;
pub use self::parameters::HOUSE_RULES;
pub use self::players::{knobs, spending, strategies, tactics};
pub use self::texts::{StoredTexts, Texts};

use crate::batch::locked;
use crate::game::columns::Form;
use crate::game::{Currency, Vocabulary};
use crate::input::{Node, Parameter, Problem};

/// A checked rulebook and the house rules that a study may put in force, with all that follows from
/// those alone. It lasts as long as the program.
pub struct Book {
    pub texts: Texts,
    pub library: Library,
    /// With no house rule in force.
    pub rules: Arc<Rulebook>,
    /// By the positions of those that are.
    amended: Mutex<BTreeMap<Vec<usize>, &'static Arc<Rulebook>>>,
    pub parameters: Vec<Parameter>,
    pub defaults: Node,
    /// Each a table by name, of tables that each have an `about` and `rules`.
    pub presets: Node,
    pub house_rules: Node,
    pub form: &'static Form,
    /// Under any house rule or none.
    pub has_choices: bool,
    pub vocabulary: Vocabulary,
    /// In full, where the vocabulary may have only the last word.
    points: Currency,
    /// What a grant of points is counted in.
    income: Currency,
    /// For each grant that the rulebook declares.
    currencies: Vec<Currency>,
    /// The chapters of its parameters to which a study may add.
    pub extensible: Vec<&'static str>,
    pub weights: &'static Weights,
    /// Those were learnt on another game, so the players need far more practice.
    pub is_new: bool,
    /// Exact odds are slow, and `tune` asks for the same ones for every setting.
    supply_means: Mutex<BTreeMap<SupplyRoll, Option<f64>>>,
}

/// The house rules in force; a rule; and its arguments and then the parameters that it reads.
type SupplyRoll = (Vec<usize>, usize, Vec<Value>);

fn forever(text: impl Into<String>) -> &'static str {
    text.into().leak()
}

/// What a game's player has learnt.
pub struct Weights {
    pub text: &'static str,
    /// It is read when a battle is first played.
    pub model: LazyLock<Model>,
    /// How fast it learns in practice, as a share of the usual.
    pub practice_rate: f32,
}

impl Book {
    /// `weights` gives the weights for some rules, and whether those are new to them.
    pub fn read(
        texts: Texts,
        weights: impl FnOnce(&Rulebook) -> (&'static Weights, bool),
    ) -> Result<Self, Problem> {
        let problem = |error| texts.problem(error);
        let named = texts.house_rules.iter().map(|(name, own)| (name.as_str(), own.text.as_str()));
        let library =
            Library::read(&texts.rulebook.text, &Vec::from_iter(named)).map_err(problem)?;
        let rules = library.rulebook(&[]).map_err(problem)?;
        let alone = (0..library.house_rules.len())
            .filter_map(|own| Some(library.rulebook(&[own]).ok()?.has));
        let parts: Vec<_> = alone.chain([rules.has]).collect();
        let has_morale = parts.iter().any(|own| own.morale_tests);
        let one = rules.points.as_ref().map_or("point", |points| &points.name);
        let many = rules.points.as_ref().and_then(|own| own.word("plural"));
        let many = many.map_or_else(|| format!("{one}s"), str::to_owned);
        let parameters = parameters::describe(&rules, &texts)?;
        let (weights, is_new) = weights(&rules);
        let currency = |Grant { names, .. }: &Grant| Currency {
            one: forever(&names[0]),
            many: forever(&names[1]),
        };
        let book = Self {
            amended: Mutex::default(),
            has_choices: parts.iter().any(|own| own.choices),
            supply_means: Mutex::default(),
            defaults: crate::input::defaults(&parameters),
            parameters,
            presets: parameters::tables(&rules.presets, Some("rules"), &texts)?,
            house_rules: parameters::house_rules(&library, &texts)?,
            form: form::form(&library, &rules, &texts)?,
            vocabulary: vocabulary::vocabulary(&rules, has_morale).map_err(problem)?,
            income: Currency {
                one: forever(format!("{one} a turn")),
                many: forever(format!("{many} a turn")),
            },
            points: Currency { one: forever(one), many: forever(many) },
            weights,
            is_new,
            currencies: rules.inventory.grants.iter().map(currency).collect(),
            extensible: additions::chapters(&rules).map(forever).chain(["terrain"]).collect(),
            rules: rules.into(),
            library,
            texts,
        };
        let usual = Vec::from_iter(book.rules.parameters.iter().map(|own| own.default.clone()));
        summary::check(&book.rules, &usual).map_err(|error| book.problem(error))?;
        book.check_presets().map(|()| book)
    }

    /// With the house rules at some positions in force.
    fn amended(&self, in_force: &[usize]) -> Result<&'static Arc<Rulebook>, Problem> {
        let mut known = locked(&self.amended);
        if !known.contains_key(in_force) {
            let rules = match in_force {
                [] => Arc::clone(&self.rules),
                _ => self.library.rulebook(in_force).map_err(|error| self.problem(error))?.into(),
            };
            known.insert(in_force.to_vec(), Box::leak(Box::new(rules)));
        }
        Ok(known[in_force])
    }

    /// Each of some endings in words.
    pub fn endings<'a>(&'a self, names: &[&'a str]) -> Vec<&'a str> {
        names
            .iter()
            .map(|&name| {
                self.rules
                    .endings
                    .iter()
                    .find(|own| own.name == name)
                    .map_or(name, |own| &own.in_words)
            })
            .collect()
    }

    fn problem(&self, error: Error) -> Problem {
        self.texts.problem(error)
    }
}
