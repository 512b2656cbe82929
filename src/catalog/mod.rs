//! Everything that is built in. This is the one place that names all the systems.

#[macro_use]
mod files;

use std::collections::BTreeSet;
use std::fmt;
use std::sync::{Arc, LazyLock, Mutex, OnceLock};

use sandtable_language::{Ground, Library, Rulebook};
use sandtable_player::Model;

pub use self::files::{BuiltIn, TEMPLATE};
pub use crate::rulebook::{Book, Explanation, HOUSE_RULES, StoredTexts, Texts};

use self::files::{
    GRID_SCENARIOS, NAVAL_SCENARIOS, OPEN_TABLE_SCENARIOS, RULEBOOK_PROBE, RULEBOOK_SIGNATURE,
    RULEBOOKS, STUDIES, Shipped,
};
use crate::batch::{DynGame, locked};
use crate::engine::columns::Form;
use crate::engine::{Knob, Mechanic, Setup, System};
use crate::input::{
    Change, Choice, Cursor, Group, KeyPath, Node, Parameter, Problem, defaults, differences,
    suggest,
};
use crate::open_table::Approach;
use crate::rulebook;
use crate::systems::brigadier::Brigadier;
use crate::systems::deadly_divisor::DeadlyDivisor;
use crate::systems::dice_assignment::DiceAssignment;
use crate::systems::naval::Naval;

macro_rules! system {
    ($system:ty, $name:literal, $scenarios:expr) => {
        Entry::of::<$system>(
            built_in!("presets/", $name),
            built_in!("strategies/", $name),
            $scenarios,
            built_in!("signatures/", $name),
        )
    };
}

/// Staff Points comes first, and then the games that are not yet rulebooks.
static SYSTEMS: LazyLock<Vec<Entry>> = LazyLock::new(|| {
    let read = |own: &Shipped| {
        Entry::of_rulebook(Texts::alone(own.rulebook.source()))
            .expect("a built-in rulebook is valid")
    };
    let mut systems: Vec<_> = RULEBOOKS.iter().map(read).collect();
    let by_hand = [
        system!(Brigadier, "brigadier", OPEN_TABLE_SCENARIOS),
        system!(DiceAssignment, "dice-assignment", OPEN_TABLE_SCENARIOS),
        system!(DeadlyDivisor, "deadly-divisor", GRID_SCENARIOS),
        system!(Naval, "naval", NAVAL_SCENARIOS),
    ];
    systems.splice(1..1, by_hand);
    systems
});

/// The users' own rulebooks, and the sets of house rules, that have been read.
static READ: Mutex<Vec<&Entry>> = Mutex::new(Vec::new());

/// The system that a rulebook is, with some house rules. The same texts are read only once.
pub fn rulebook(texts: Texts) -> Result<&'static Entry, Problem> {
    let (mut read, stored) = (locked(&READ), texts.stored());
    let is_it = |system: &&Entry| system.book.is_some_and(|book| book.texts.stored() == stored);
    if let Some(system) = SYSTEMS.iter().chain(read.iter().copied()).find(is_it) {
        return Ok(system);
    }
    read.push(Box::leak(Entry::of_rulebook(texts)?.into()));
    Ok(read[read.len() - 1])
}

/// What ships for a system of that name, which a copy of its rulebook has too.
fn shipped(system: &str) -> Option<&'static Shipped> {
    RULEBOOKS.iter().find(|own| own.rulebook.name == system)
}

/// The weights of the shipped game that a rulebook is a copy of, however it is edited or named. For any
/// other they are the first game's, which serve as far as the two share names; and it is a new game.
fn weights_for(text: &str, rules: &Rulebook) -> (&'static LazyLock<Model>, bool) {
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
    let known = itself
        .or_else(|| SYSTEMS.iter().filter_map(|own| own.book).find(is_mostly).map(|own| own.model));
    (known.unwrap_or(&RULEBOOKS[0].weights), known.is_none())
}

pub fn systems() -> Vec<&'static Entry> {
    SYSTEMS.iter().collect()
}

pub fn studies() -> Vec<&'static BuiltIn> {
    STUDIES.iter().collect()
}

type Compile =
    dyn Fn(&Setup<'_>, &mut Vec<Problem>) -> Result<Box<dyn DynGame>, Problem> + Send + Sync;
type Check = dyn Fn(&Cursor<'_>) -> Result<(), Problem> + Send + Sync;

/// A rulebook, or a [`System`] with its type hidden; and the files that ship with it.
pub struct Entry {
    pub name: &'static str,
    pub credit: &'static str,
    pub tactics: &'static [(&'static str, &'static str)],
    pub spending: &'static [(&'static str, &'static str)],
    pub approaches: &'static [(&'static str, &'static str)],
    pub mechanics: &'static [Mechanic],
    pub form: &'static Form,
    pub extensible: &'static [&'static str],
    pub scenarios: &'static [BuiltIn],
    /// The study whose results are the system's signature of play.
    pub probe: BuiltIn,
    /// Once it has been worked out.
    pub signature: OnceLock<String>,
    pub compile: Box<Compile>,
    pub check_rules: Box<Check>,
    /// If it is written as a rulebook.
    pub book: Option<&'static Book>,
    /// Those that ship for it. Each is a preset.
    pub house_rules: &'static [BuiltIn],
    /// None of its rules are a user's own.
    pub is_shipped: bool,
    knobs: &'static [&'static [Knob]],
    tables: LazyLock<Tables, Box<dyn FnOnce() -> Tables + Send>>,
}

impl fmt::Debug for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}

struct Tables {
    parameters: Vec<Parameter>,
    defaults: Node,
    presets: Node,
    tricks: Node,
}

impl Entry {
    fn of<S: System + 'static>(
        presets_file: BuiltIn,
        tricks_file: BuiltIn,
        scenarios: &'static [BuiltIn],
        probe: BuiltIn,
    ) -> Self {
        Self {
            name: S::NAME,
            credit: S::CREDIT,
            tactics: S::TACTICS,
            spending: S::SPENDING,
            approaches: S::APPROACHES,
            mechanics: S::MECHANICS,
            form: S::FORM,
            extensible: S::EXTENSIBLE,
            scenarios,
            probe,
            compile: Box::new(|setup, warnings| Ok(Box::new(S::compile(setup, warnings)?))),
            check_rules: Box::new(|rules| S::Rules::read(rules).map(drop)),
            book: None,
            house_rules: &[],
            is_shipped: true,
            knobs: S::KNOBS,
            signature: OnceLock::new(),
            tables: LazyLock::new(Box::new(move || {
                let mut parameters = Vec::new();
                S::Rules::describe(&KeyPath::default(), &mut parameters);
                Tables {
                    defaults: defaults(&parameters),
                    parameters,
                    presets: presets_file.tree(),
                    tricks: tricks_file.tree(),
                }
            })),
        }
    }

    fn of_rulebook(texts: Texts) -> Result<Self, Problem> {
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
        let tables = move || {
            let mut presets = book.presets.clone();
            for own in house_rules.iter().filter(|own| book.presets.get(own.name).is_none()) {
                let about = Node::table([("about", Node::text(Library::about(own.text)))]);
                presets.set(own.name, book.house_rules.get(own.name).cloned().unwrap_or(about));
            }
            Tables {
                parameters: book.parameters.clone(),
                defaults: book.defaults.clone(),
                presets,
                tricks,
            }
        };
        let is_open = book.rules.ground == Ground::Inches;
        Ok(Self {
            name: &book.rules.system,
            credit: &book.rules.credit,
            tactics: rulebook::tactics(book),
            spending: rulebook::spending(book),
            approaches: if is_open { Approach::MEANINGS } else { &[] },
            mechanics: book.mechanics(),
            form: book.form,
            extensible: &["terrain"],
            scenarios: shipped
                .map_or(if is_open { OPEN_TABLE_SCENARIOS } else { &[] }, |own| own.scenarios),
            house_rules,
            is_shipped,
            probe: RULEBOOK_PROBE,
            signature: RULEBOOK_SIGNATURE.text.trim().to_owned().into(),
            compile: Box::new(move |setup, warnings| {
                Ok(Box::new(rulebook::Game::read(book, setup, warnings)?))
            }),
            check_rules: Box::new(move |rules| book.settings(rules).map(drop)),
            book: Some(book),
            knobs: vec![rulebook::knobs(book)].leak(),
            tables: LazyLock::new(Box::new(tables)),
        })
    }

    /// With all that ship for it, unless its rulebook has been edited so that they do not fit.
    pub fn with_its_house_rules(&self) -> &Self {
        let Some(book) = self.book.filter(|_| !self.house_rules.is_empty()) else { return self };
        let mut house_rules: Vec<_> =
            self.house_rules.iter().map(|own| (own.name.to_owned(), own.source())).collect();
        house_rules.sort_by(|a, b| a.0.cmp(&b.0));
        rulebook(Texts { house_rules, ..book.texts.clone() }).unwrap_or(self)
    }

    /// Whether it is one of those that `sandtable list` shows.
    pub fn is_listed(&self) -> bool {
        systems().into_iter().any(|system| std::ptr::eq(system, self))
    }

    /// What a command such as `sandtable knobs` takes for it.
    pub fn argument(&self) -> &str {
        let own = self.book.map(|book| &book.texts.rulebook);
        own.filter(|own| shipped(self.name).is_none_or(|shipped| shipped.rulebook.text != own.text))
            .map_or(self.name, |own| &own.name)
    }

    pub fn find(name: &str) -> Result<&'static Self, Problem> {
        let unknown = || {
            Problem::new(format!("there is no system called `{name}`"))
                .help(suggest(name, systems().iter().map(|system| system.name)))
        };
        systems().into_iter().find(|system| system.name == name).ok_or_else(unknown)
    }

    pub fn parameters(&self) -> &[Parameter] {
        &self.tables.parameters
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
        &self.tables.defaults
    }

    /// A table by name, of tables that each have an `about` and `rules`.
    pub fn presets(&self) -> &Node {
        &self.tables.presets
    }

    /// The built-in strategies: a table by name, of tables that each have an `about` and knobs.
    pub fn tricks(&self) -> &Node {
        &self.tables.tricks
    }

    pub fn knobs(&self) -> impl Iterator<Item = &'static Knob> + Clone + use<> {
        self.knobs.iter().copied().flatten()
    }
}
