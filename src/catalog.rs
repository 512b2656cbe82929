//! Everything that is built in, and the games that a program has added. This is the one place that
//! names all the systems.

use std::fmt;
use std::sync::{Arc, LazyLock, Mutex, OnceLock};

use sandtable_player::Model;

use crate::batch::{Contest, locked};
use crate::engine::columns::Form;
use crate::engine::{Knob, Mechanic, Setup, System};
use crate::input::{
    Change, Choice, Cursor, Group, KeyPath, Node, Parameter, Problem, Source, defaults,
    differences, parse_toml, suggest,
};
use crate::open_table::{self, Approach};
use crate::rulebook::{self, Book};
use crate::systems::brigadier::Brigadier;
use crate::systems::deadly_divisor::DeadlyDivisor;
use crate::systems::dice_assignment::DiceAssignment;
use crate::systems::naval::Naval;
use crate::wargame::{Files, Plugged, Wargame};

/// A file of `configs/`, built into the binary.
#[derive(Clone, Copy, Debug)]
pub struct BuiltIn {
    pub name: &'static str,
    pub path: &'static str,
    pub text: &'static str,
}

macro_rules! built_in {
    ($folder:literal, $name:literal) => {
        built_in!($folder, $name, ".toml")
    };
    ($folder:literal, $name:literal, $extension:literal) => {
        BuiltIn {
            name: $name,
            path: concat!("configs/", $folder, $name, $extension),
            text: include_str!(concat!("../configs/", $folder, $name, $extension)),
        }
    };
}

static STUDIES: &[BuiltIn] = &[
    built_in!("", "bilbos-hill"),
    built_in!("", "meeting"),
    built_in!("", "buyoff-vs-boost"),
    built_in!("", "ladder"),
    built_in!("", "supply-tables"),
    built_in!("", "fair-bilbos-hill"),
    built_in!("", "crossroads"),
    built_in!("", "two-towns"),
    built_in!("", "approaches"),
    built_in!("", "philadelphia"),
    built_in!("", "convoy"),
    built_in!("", "carriers"),
];

/// What `init` writes.
pub static TEMPLATE: BuiltIn = built_in!("templates/", "study");

/// Any system that is played in inches can play any of these.
static OPEN_TABLE_SCENARIOS: &[BuiltIn] = &[
    built_in!("scenarios/", "bilbos-hill"),
    built_in!("scenarios/", "meeting"),
    built_in!("scenarios/", "ridge"),
    built_in!("scenarios/", "raid"),
    built_in!("scenarios/", "wilderness"),
    built_in!("scenarios/", "crossroads"),
    built_in!("scenarios/", "two-towns"),
    built_in!("scenarios/", "generated"),
];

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

static RULEBOOK: BuiltIn = built_in!("rulebooks/", "staff-points", ".rules");
/// Its battles are the signature of play of every rulebook, as one engine and one player play all.
static RULEBOOK_PROBE: BuiltIn = built_in!("signatures/", "staff-points");
static RULEBOOK_SIGNATURE: BuiltIn = built_in!("signatures/", "staff-points", ".txt");
/// They go by names, so they serve any rulebook as far as it shares those.
static WEIGHTS: LazyLock<Model> = LazyLock::new(|| {
    serde_json::from_str(built_in!("weights/", "staff-points", ".json").text)
        .expect("the shipped weights are valid")
});

static SYSTEMS: LazyLock<[Entry; 5]> = LazyLock::new(|| {
    [
        Entry::of_rulebook(&RULEBOOK.source()).expect("the built-in rulebook is valid"),
        system!(Brigadier, "brigadier", OPEN_TABLE_SCENARIOS),
        system!(DiceAssignment, "dice-assignment", OPEN_TABLE_SCENARIOS),
        system!(DeadlyDivisor, "deadly-divisor", GRID_SCENARIOS),
        system!(Naval, "naval", NAVAL_SCENARIOS),
    ]
});
static GRID_SCENARIOS: &[BuiltIn] =
    &[built_in!("scenarios/", "philadelphia"), built_in!("scenarios/", "village-green")];
static NAVAL_SCENARIOS: &[BuiltIn] =
    &[built_in!("scenarios/", "convoy"), built_in!("scenarios/", "carriers")];

/// The users' own rulebooks that have been read.
static READ: Mutex<Vec<&Entry>> = Mutex::new(Vec::new());

/// The system that a rulebook is. A text is read only once.
pub fn rulebook(source: &Arc<Source>) -> Result<&'static Entry, Problem> {
    let mut read = locked(&READ);
    let is_it = |system: &&Entry| system.book.is_some_and(|book| book.source.text == source.text);
    if let Some(system) = SYSTEMS.iter().chain(read.iter().copied()).find(is_it) {
        return Ok(system);
    }
    read.push(Box::leak(Entry::of_rulebook(source)?.into()));
    Ok(read[read.len() - 1])
}

/// Each added game, with its study.
static ADDED: Mutex<Vec<&(Entry, BuiltIn)>> = Mutex::new(Vec::new());

/// An added game hides its namesakes, so that a new built-in name breaks no program.
fn is_added(name: &str, added: &[&(Entry, BuiltIn)]) -> bool {
    added.iter().any(|(system, _)| system.name == name)
}

pub fn systems() -> Vec<&'static Entry> {
    let added = locked(&ADDED);
    let built_in = SYSTEMS.iter().filter(|system| !is_added(system.name, &added));
    built_in.chain(added.iter().map(|(system, _)| system)).collect()
}

pub fn studies() -> Vec<&'static BuiltIn> {
    let added = locked(&ADDED);
    let built_in = STUDIES.iter().filter(|study| !is_added(study.name, &added));
    built_in.chain(added.iter().map(|(_, study)| study)).collect()
}

/// Adds a game for as long as the program runs.
pub fn add<W: Wargame>() -> Result<(), Problem> {
    let (Files { scenario, study, probe }, mut added) = (Files::of::<W>()?, locked(&ADDED));
    if is_added(W::NAME, &added) {
        return Err(Problem::new(format!("a game called `{}` is already registered", W::NAME))
            .help("register each game once, with a NAME of its own"));
    }
    let file = |text: String| BuiltIn { name: W::NAME, path: W::NAME, text: text.leak() };
    let [presets, tricks] = Default::default();
    let scenarios = vec![file(scenario)].leak();
    let system = Entry::of::<Plugged<W>>(file(presets), file(tricks), scenarios, file(probe));
    added.push(Box::leak(Box::new((system, file(study)))));
    Ok(())
}

impl BuiltIn {
    /// What the name of its source ends with.
    pub const MARK: &str = " (built in)";

    pub fn source(&self) -> Arc<Source> {
        Source::new([self.path, Self::MARK].concat(), self.text, "")
    }

    pub fn tree(&self) -> Node {
        parse_toml(&self.source()).expect("built-in files are valid TOML")
    }

    pub fn title(&self) -> String {
        self.tree().get("title").map(Node::plain).unwrap_or_default()
    }
}

type Compile =
    dyn Fn(&Setup<'_>, &mut Vec<Problem>) -> Result<Box<dyn Contest>, Problem> + Send + Sync;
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

    fn of_rulebook(source: &Arc<Source>) -> Result<Self, Problem> {
        let book = Book::read(source, &WEIGHTS)?;
        let book: &'static Book = Box::leak(book.into());
        let (parameters, defaults, presets) =
            (book.parameters.clone(), book.defaults.clone(), book.presets.clone());
        let tables = Tables { parameters, defaults, presets, tricks: rulebook::strategies(book)? };
        Ok(Self {
            name: &book.rules.system,
            credit: &book.rules.credit,
            tactics: rulebook::tactics(book),
            spending: rulebook::spending(book),
            approaches: Approach::MEANINGS,
            mechanics: book.mechanics(),
            form: &open_table::FORM,
            extensible: &["terrain"],
            scenarios: OPEN_TABLE_SCENARIOS,
            probe: RULEBOOK_PROBE,
            signature: RULEBOOK_SIGNATURE.text.trim().to_owned().into(),
            compile: Box::new(move |setup, warnings| {
                let game = rulebook::Game::read(book, setup, warnings)?;
                if book.source.text != RULEBOOK.text {
                    warnings.extend(game.untaught());
                }
                Ok(Box::new(game))
            }),
            check_rules: Box::new(move |rules| book.settings(rules).map(drop)),
            book: Some(book),
            knobs: vec![rulebook::knobs(book)].leak(),
            tables: LazyLock::new(Box::new(|| tables)),
        })
    }

    /// Whether it is one of those that `sandtable list` shows.
    pub fn is_listed(&self) -> bool {
        systems().into_iter().any(|system| std::ptr::eq(system, self))
    }

    /// What a command such as `sandtable knobs` takes for it.
    pub fn argument(&self) -> &str {
        self.book.filter(|_| !self.is_listed()).map_or(self.name, |book| &book.source.name)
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
