//! Everything that is built in. This is the one place that names all the systems.

mod files;

use std::collections::BTreeSet;
use std::fmt;
use std::sync::{Arc, Mutex, OnceLock};

use sandtable_language::{Ground, Library, Rulebook};

#[cfg(test)]
pub use self::files::PROBE;
pub use self::files::{BuiltIn, TEMPLATE};
pub use crate::rulebook::{Book, Explanation, HOUSE_RULES, StoredTexts, Texts};

use self::files::{OPEN_TABLE_SCENARIOS, RULEBOOKS, SIGNATURE, STUDIES, Shipped};
use crate::batch::{DynGame, locked};
use crate::game::columns::Form;
use crate::game::{Knob, Mechanic, Setup};
use crate::input::{Change, Choice, KeyPath, Node, Parameter, Problem, differences, suggest};
use crate::rulebook;
use crate::scenario::Approach;

/// Each is read when it is first wanted.
static SYSTEMS: [OnceLock<Entry>; RULEBOOKS.len()] = [const { OnceLock::new() }; RULEBOOKS.len()];

fn built_in(position: usize) -> &'static Entry {
    SYSTEMS[position].get_or_init(|| {
        let texts = Texts::alone(RULEBOOKS[position].rulebook.source());
        Entry::read(texts).expect("a built-in rulebook is valid")
    })
}

/// The users' own rulebooks, and the sets of house rules, that have been read.
static READ: Mutex<Vec<&Entry>> = Mutex::new(Vec::new());

/// The system that a rulebook is, with some house rules. The same texts are read only once.
pub fn rulebook(texts: Texts) -> Result<&'static Entry, Problem> {
    let (mut read, stored) = (locked(&READ), texts.stored());
    let is_it = |system: &&Entry| system.book.texts.stored() == stored;
    let itself = RULEBOOKS.iter().position(|own| own.rulebook.text == texts.rulebook.text);
    if let Some(system) = itself.map(built_in).into_iter().chain(read.iter().copied()).find(is_it) {
        return Ok(system);
    }
    read.push(Box::leak(Entry::read(texts)?.into()));
    Ok(read[read.len() - 1])
}

/// What ships for a system of that name, which a copy of its rulebook has too.
fn shipped(system: &str) -> Option<&'static Shipped> {
    RULEBOOKS.iter().find(|own| own.rulebook.name == system)
}

/// The weights of the shipped game that a rulebook is a copy of, however it is edited or named. For any
/// other they are the first game's, which serve as far as the two share names; and it is a new game.
fn weights_for(text: &str, rules: &Rulebook) -> (&'static rulebook::Weights, bool) {
    fn names(rules: &Rulebook) -> BTreeSet<&String> {
        rules
            .parameters
            .iter()
            .map(|own| &own.path)
            .chain(rules.rules.iter().map(|own| &own.name))
            .collect()
    }

    let is_mostly = |book: &&Book| {
        let [own, other] = [rules, &book.rules].map(names);
        book.rules.ground == rules.ground
            && 3 * own.intersection(&other).count() >= 2 * own.union(&other).count()
    };
    let itself = RULEBOOKS.iter().find(|own| own.rulebook.text == text).map(|own| &own.weights);
    let known = itself.or_else(|| {
        systems().into_iter().map(|own| own.book).find(is_mostly).map(|own| own.weights)
    });
    (known.unwrap_or(&RULEBOOKS[0].weights), known.is_none())
}

pub fn systems() -> Vec<&'static Entry> {
    (0..SYSTEMS.len()).map(built_in).collect()
}

pub fn studies() -> Vec<&'static BuiltIn> {
    STUDIES.iter().collect()
}

/// A rulebook, and the files that ship with it.
pub struct Entry {
    pub name: &'static str,
    pub credit: &'static str,
    pub tactics: &'static [(&'static str, &'static str)],
    pub spending: &'static [(&'static str, &'static str)],
    pub approaches: &'static [(&'static str, &'static str)],
    pub mechanics: &'static [Mechanic],
    pub form: &'static Form,
    pub scenarios: &'static [BuiltIn],
    pub book: &'static Book,
    /// Those that ship for it. Each is a preset.
    pub house_rules: &'static [BuiltIn],
    /// None of its rules are a user's own.
    pub is_shipped: bool,
    knobs: &'static [Knob],
    presets: Node,
    tricks: Node,
}

impl fmt::Debug for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}

impl Entry {
    fn read(texts: Texts) -> Result<Self, Problem> {
        let text = Arc::clone(&texts.rulebook);
        let book = Book::read(texts, |rules| weights_for(&text.text, rules))?;
        let book: &'static Book = Box::leak(book.into());
        let (shipped, tricks) = (shipped(&book.rules.system), rulebook::strategies(book)?);
        let is_shipped = shipped.is_some_and(|own| {
            let is_built_in = |text: &str| own.house_rules.iter().any(|own| own.text == text);
            own.rulebook.text == book.texts.rulebook.text
                && book.texts.house_rules.iter().all(|(_, own)| is_built_in(&own.text))
        });
        let house_rules = shipped.map_or(&[][..], |own| own.house_rules);
        let mut presets = book.presets.clone();
        for own in house_rules.iter().filter(|own| book.presets.get(own.name).is_none()) {
            let about = Node::table([("about", Node::text(Library::about(own.text)))]);
            presets.set(own.name, book.house_rules.get(own.name).cloned().unwrap_or(about));
        }
        let is_open = book.rules.ground == Ground::Inches;
        Ok(Self {
            name: &book.rules.system,
            credit: &book.rules.credit,
            tactics: rulebook::tactics(book),
            spending: rulebook::spending(book),
            approaches: if book.rules.ground == Ground::None { &[] } else { Approach::MEANINGS },
            mechanics: book.mechanics(),
            form: book.form,
            scenarios: shipped
                .map_or(if is_open { OPEN_TABLE_SCENARIOS } else { &[] }, |own| own.scenarios),
            house_rules,
            is_shipped,
            book,
            knobs: rulebook::knobs(book),
            presets,
            tricks,
        })
    }

    /// Adds to `warnings` whatever is allowed but probably not meant.
    pub fn compile(
        &self,
        setup: &Setup<'_>,
        warnings: &mut Vec<Problem>,
    ) -> Result<Box<dyn DynGame>, Problem> {
        Ok(Box::new(rulebook::Game::read(self.book, setup, warnings)?))
    }

    /// A digest of how this build plays. A build whose signature differs cannot replay another's
    /// results. It is stored, as working it out would slow every run, and a test keeps it true.
    pub fn signature(&self) -> String {
        let stored = SIGNATURE.text.trim();
        // The battles that the stored one is of were played with the first game's weights.
        let own = self.book.weights;
        if std::ptr::eq(own, &RULEBOOKS[0].weights) || own.text.is_empty() {
            return stored.to_owned();
        }
        let all = format!("{stored}{}{}", own.text, own.practice_rate);
        format!("{:016x}", xxhash_rust::xxh3::xxh3_64(all.as_bytes()))
    }

    /// With all that ship for it, unless its rulebook has been edited so that they do not fit.
    pub fn with_its_house_rules(&self) -> &Self {
        if self.house_rules.is_empty() {
            return self;
        }
        let mut house_rules: Vec<_> =
            self.house_rules.iter().map(|own| (own.name.to_owned(), own.source())).collect();
        house_rules.sort_by(|a, b| a.0.cmp(&b.0));
        rulebook(Texts { house_rules, ..self.book.texts.clone() }).unwrap_or(self)
    }

    /// The shipped rulebook that it is an edited copy of, if any.
    pub fn original(&self) -> Option<&'static Library> {
        let is_it = |own: &&Entry| std::ptr::eq(own.book.weights, self.book.weights);
        let original =
            (!self.is_listed() && !self.book.is_new).then(systems)?.into_iter().find(is_it)?;
        Some(&original.book.library)
    }

    /// Whether it is one of those that `sandtable list` shows.
    pub fn is_listed(&self) -> bool {
        SYSTEMS.iter().filter_map(OnceLock::get).any(|system| std::ptr::eq(system, self))
    }

    /// What a command such as `sandtable knobs` takes for it.
    pub fn argument(&self) -> &str {
        let own = &self.book.texts.rulebook;
        let is_shipped =
            shipped(self.name).is_some_and(|shipped| shipped.rulebook.text == own.text);
        if is_shipped { self.name } else { &own.name }
    }

    pub fn find(name: &str) -> Result<&'static Self, Problem> {
        let unknown = || {
            Problem::new(format!("there is no system called `{name}`"))
                .help(suggest(name, RULEBOOKS.iter().map(|own| own.rulebook.name)))
        };
        RULEBOOKS.iter().position(|own| own.rulebook.name == name).map(built_in).ok_or_else(unknown)
    }

    pub fn parameters(&self) -> &[Parameter] {
        &self.book.parameters
    }

    /// The parameter that a path from the top of a study leads to, or into.
    pub fn parameter_at(&self, path: &KeyPath) -> Option<&Parameter> {
        let rule = match &path.0[..] {
            [top, rule @ ..] if top == "rules" => rule,
            [top, _side, rule @ ..] if top == "rules_for" => rule,
            _ => return None,
        };
        self.parameters().iter().find(|parameter| rule.starts_with(&parameter.path.0))
    }

    /// What a side's `rules` have that no parameter declares, such as a new kind of terrain.
    pub fn additions(&self, rules: &Node) -> impl Iterator<Item = (KeyPath, Node)> {
        let is_new = |change: &Change| {
            self.parameters().iter().all(|parameter| !change.path.is_within(&parameter.path))
        };
        differences(self.default_rules(), rules)
            .into_iter()
            .filter(is_new)
            .map(|change| (change.path, change.to))
    }

    pub fn default_rules(&self) -> &Node {
        &self.book.defaults
    }

    /// A table by name, of tables that each have an `about` and `rules`.
    pub fn presets(&self) -> &Node {
        &self.presets
    }

    /// The built-in strategies: a table by name, of tables that each have an `about` and knobs.
    pub fn tricks(&self) -> &Node {
        &self.tricks
    }

    pub fn knobs(&self) -> impl Iterator<Item = &'static Knob> + Clone + use<> {
        self.knobs.iter()
    }
}
