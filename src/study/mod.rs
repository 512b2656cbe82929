//! A study: which variants to play, how often, and what is expected of them.

mod arrivals;
mod axis;
mod bases;
mod changes;
pub mod editing;
mod edits;
mod entrants;
mod expand_units;
mod expectation;
mod file;
mod foreign;
mod house_rules;
mod idle;
mod keys;
mod load;
mod manifest;
mod matchup;
mod metadata;
mod migration;
mod open;
mod plan;
mod player;
mod practice;
mod reach;
mod real_games;
mod recipe;
mod resolve;
mod resolved;
mod rule_paths;
mod scenario;
#[cfg(test)]
mod signature_tests;
mod strategies;
mod survey;
mod sweep;
mod tuning;
mod variants;
mod workspace;

pub use expectation::Expectation;
pub use file::{check_kind, read_bytes};
pub use house_rules::names_a_rulebook;
pub use keys::{LARGEST_SEED, MOST_BATTLES};
pub use load::{open_rules, open_system, rules_alone};
pub use manifest::{FINISHED_FOLDER, MANIFEST_FILE, Manifest, Recorded, read_study as open_folder};
pub use matchup::{MIXED_ARMIES, Matchup};
pub use metadata::{CheckpointMetadata, Task};
pub use open::open;
pub use resolved::ResolvedVariant;

pub use plan::{Plan, expert_battles};
pub use player::{DEFAULT_TACTICS, EXPERT, Player};
pub use practice::{FEWEST_PAIRS, MOST_PAIRS, MOST_PRACTICE, Practice};
pub use reach::Reach;
pub use real_games::{RealGame, RealGames};
pub use recipe::follow_recipe;
pub use survey::{Kind, Probe, Purpose, Scope, Survey};
pub use tuning::{Setting, Space, TuneTable, TuningKnob};
pub use workspace::{Workspace, name_inside};

use self::changes::{changes_between, shared_once};
use crate::batch::DynGame;
use crate::catalog;
use crate::input::{Basis, Change, KeyPath, Node, Problem, differences, merge, suggest};
use crate::lists::distinct;

pub const BASELINE: &str = "baseline";
/// The name of the variant that has a tuning's best setting.
pub const TUNED: &str = "tuned";

#[derive(Clone, Debug)]
pub struct Study {
    /// The file's name without its extension, or the built-in study's.
    pub name: String,
    pub title: Option<String>,
    pub system: &'static catalog::Entry,
    pub battles: u64,
    pub seed: u64,
    /// As they were asked for. [`Self::practice`] gives what is in force.
    pub practice: Option<u64>,
    pub pairs: Option<u16>,
    /// It began as a quick try, however many battles it has now.
    stays_quick: bool,
    /// The baseline is the first.
    pub variants: Vec<Variant>,
    /// The swept paths, as they were written.
    pub swept: Vec<String>,
    pub expectations: Vec<Expectation>,
    /// The names of the players that `compare` sets against each other.
    pub entrants: Vec<String>,
    pub tune_table: TuneTable,
    pub plan: Plan,
    /// What `sensitivity` was asked for.
    pub scope: Scope,
    /// Those that `price` has played.
    pub matchups: Vec<Matchup>,
    pub warnings: Vec<Problem>,
    /// The retired knobs that it names.
    dropped: Vec<&'static str>,
    /// Set if the study was read from a results folder.
    pub recorded: Option<manifest::Recorded>,
    /// Its `scenario`, `rules_for`, `players` and `strategies`, with nothing left to a default.
    baseline: Node,
    /// Those of its scenario, before they were shared out among the units. A results folder has none.
    brigades: Vec<Node>,
}

#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct Variant {
    pub name: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub about: Option<String>,
    /// A value for each swept path; none for the baseline.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub swept: Vec<Node>,
    /// A patch on the baseline. Keeping only this lets a study hold a very large sweep.
    changes: Node,
    /// The rules that it sets for both sides, under each side whose `rules_for` overrides them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    overridden: Vec<KeyPath>,
    /// The variant whose practice its players share, if they have none of their own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    shares_practice: Option<usize>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    is_mixed: bool,
}

impl Variant {
    pub fn new(name: String, resolved: &ResolvedVariant, baseline: &ResolvedVariant) -> Self {
        let changes = resolved.as_patch_on(&baseline.tree).expect("both were resolved");
        Self {
            name,
            about: None,
            swept: Vec::new(),
            changes,
            overridden: Vec::new(),
            shares_practice: None,
            is_mixed: resolved.is_mixed,
        }
    }

    /// Whether it is the baseline under another name.
    pub fn changes_nothing(&self) -> bool {
        self.changes.entries().is_empty()
    }

    /// Variants for which this is the same hold the same tournament, since that replaces their
    /// `players`.
    pub fn changes_but_for_players(&self) -> String {
        let mut changes = self.changes.clone();
        changes.remove("players");
        changes.to_string()
    }
}

impl Study {
    /// Its title, or else its name.
    pub fn heading(&self) -> &str {
        self.title.as_ref().unwrap_or(&self.name)
    }

    pub fn find_variant(&self, name: &str) -> Result<usize, Problem> {
        let names = || self.variants.iter().map(|variant| &variant.name);
        let unknown = || {
            Problem::new(format!("this study has no variant called `{name}`"))
                .help(suggest(name, names()))
        };
        names().position(|known| known == name).ok_or_else(unknown)
    }

    /// Every variant repeats the baseline's warnings, so each is kept once, and only so many as
    /// anyone would read.
    fn warn(&mut self, warnings: Vec<Problem>) {
        const MOST_WARNINGS: usize = 50;

        for warning in warnings {
            let is_it = |knob: &&str| migration::mention(knob).message() == warning.message();
            if let Some(knob) = migration::retired_knobs(self.system).find(is_it) {
                self.dropped.extend((!self.dropped.contains(&knob)).then_some(knob));
            } else if self.warnings.len() < MOST_WARNINGS
                && self.warnings.iter().all(|known| known.message() != warning.message())
            {
                self.warnings.push(warning);
            }
        }
    }

    fn try_resolved(&self, variant: usize) -> Result<ResolvedVariant, Problem> {
        let mut tree = self.baseline.clone();
        merge(&mut tree, &self.variants[variant].changes)?;
        Ok(ResolvedVariant {
            name: self.variants[variant].name.clone(),
            is_mixed: self.variants[variant].is_mixed,
            ..ResolvedVariant::new(self.system, tree)?
        })
    }

    pub fn resolved(&self, variant: usize) -> ResolvedVariant {
        self.try_resolved(variant).expect("every variant was resolved when the study was read")
    }

    /// The variant under which a variant's players practise.
    pub fn practised_under(&self, variant: usize) -> usize {
        self.variants[variant].shares_practice.filter(|&other| other < variant).unwrap_or(variant)
    }

    pub fn compile(&self, variant: usize) -> Box<dyn DynGame> {
        self.resolved(variant).game()
    }

    /// Puts a command's own variants after the baseline, so that the manifest can replay them.
    pub fn replace_variants(&mut self, swept: Vec<String>, variants: Vec<Variant>) {
        self.swept = swept;
        self.variants.splice(1.., variants);
    }

    /// The same study with another baseline, and no variants.
    pub fn rebased(&self, resolved: &ResolvedVariant) -> Self {
        Self {
            baseline: resolved.tree.clone(),
            variants: vec![Variant { name: resolved.name.clone(), ..self.variants[0].clone() }],
            ..self.clone()
        }
    }

    /// Whether there is a tournament to hold.
    pub fn check_entrants(&self) -> Result<(), Problem> {
        entrants::check(&self.entrants)
    }

    /// Whether the entrants differ in their approach to a generated battle.
    pub fn compares_approaches(&self) -> bool {
        let resolved = self.resolved(0);
        let approach = |name: &String| resolved.strategy(name).ok()?.approach().cloned();
        distinct(self.entrants.iter().map(approach)).len() > 1
    }

    /// Adds a strategy, with a number after its name if that is taken. Returns the name.
    pub fn add_strategy(&mut self, wanted: &str, player: &Player) -> String {
        let layers =
            || self.variants.iter().map(|variant| &variant.changes).chain([&self.baseline]);
        let is_free = |name: &String| {
            layers().all(|layer| layer.get("strategies").is_none_or(|all| all.get(name).is_none()))
        };
        let mut names = [wanted.to_owned()]
            .into_iter()
            .chain((2..).map(|number: u64| format!("{wanted}-{number}")));
        let name = names.find(is_free).expect("there is no end of numbers");
        let patch = Node::table([("strategies", Node::table([(&name, player.node.clone())]))]);
        merge(&mut self.baseline, &patch).expect("a new key always merges");
        name
    }

    /// How the baseline's rules differ from the system's own.
    pub fn house_rules(&self) -> Vec<Change> {
        let own = Node::table([(
            "rules_for",
            self.baseline.get("rules_for").cloned().unwrap_or_else(Node::empty_table),
        )]);
        let sides = own.entries()[0]
            .node
            .entries()
            .iter()
            .map(|side| (&side.key, self.system.default_rules().clone()));
        shared_once(differences(&Node::table([("rules_for", Node::table(sides))]), &own))
    }

    /// How the baseline differs from an `earlier` study's.
    pub fn changes_since(&self, earlier: &Self) -> Vec<Change> {
        let mut changes = changes_between(&earlier.baseline, &self.baseline);
        changes.retain(|change| change.path.0[0] != "strategies");
        shared_once(changes)
    }

    /// Whether a variant differs from the baseline in nothing but rulings.
    pub fn changes_only_rulings(&self, variant: usize) -> bool {
        let is_ruling = |change: &Change| {
            self.system
                .parameter_at(&change.path)
                .is_some_and(|parameter| parameter.basis == Basis::Ruling)
        };
        self.changes(variant).iter().all(is_ruling)
    }

    /// What a variant changes, with each side's rules apart.
    pub fn changed_paths(&self, variant: usize) -> Vec<KeyPath> {
        let changes = differences(&self.baseline, &self.resolved(variant).tree);
        changes.into_iter().map(|change| change.path).collect()
    }

    /// How a variant differs from the baseline.
    pub fn changes(&self, variant: usize) -> Vec<Change> {
        shared_once(differences(&self.baseline, &self.resolved(variant).tree))
    }
}

#[cfg(test)]
pub use load::from_text;
#[cfg(test)]
mod tests;
