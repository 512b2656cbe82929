//! A study: which variants to play, how often, and what is expected of them.

mod expectation;
mod file;
mod load;
mod manifest;
mod measure;
mod resolve;
mod signature;
mod sweep;

pub use expectation::Expectation;
pub use load::{MOST_BATTLES, open, rules_alone};
pub use manifest::{MANIFEST_FILE, Manifest};
pub use measure::{Measure, Quantity};

use crate::batch::Contest;
use crate::catalog;
use crate::input::{Change, KeyPath, Node, Problem, differences, merge, suggest};

pub const BASELINE: &str = "baseline";

#[derive(Debug)]
pub struct Study {
    /// The file's name without its extension, or the built-in study's.
    pub name: String,
    pub title: Option<String>,
    pub system: &'static catalog::Entry,
    pub battles: u64,
    pub seed: u64,
    /// The baseline is the first.
    pub variants: Vec<Variant>,
    /// The swept paths, as they were written.
    pub swept: Vec<String>,
    pub expectations: Vec<Expectation>,
    pub warnings: Vec<Problem>,
    /// Set if the study was read from a results folder.
    pub recorded: Option<manifest::Recorded>,
    /// Its `scenario`, `rules_for` each side and `players`, with nothing left to a default.
    baseline: Node,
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
}

impl Variant {
    /// Whether it is the baseline under another name.
    pub fn changes_nothing(&self) -> bool {
        self.changes.entries().is_empty()
    }
}

impl Study {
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
            if self.warnings.len() < MOST_WARNINGS
                && self.warnings.iter().all(|known| known.message() != warning.message())
            {
                self.warnings.push(warning);
            }
        }
    }

    fn try_resolve(&self, variant: usize) -> Result<Node, Problem> {
        let mut resolved = self.baseline.clone();
        merge(&mut resolved, &self.variants[variant].changes).map(|()| resolved)
    }

    fn try_compile(&self, variant: usize) -> Result<Box<dyn Contest>, Problem> {
        resolve::compile(self.system, &self.try_resolve(variant)?, &mut Vec::new())
    }

    pub fn compile(&self, variant: usize) -> Box<dyn Contest> {
        self.try_compile(variant).expect("every variant was compiled when the study was read")
    }

    /// Who plays a side in the baseline, as `tactics/spending`.
    pub fn player(&self, side: &str) -> String {
        let player = self.baseline.get("players").and_then(|players| players.get(side));
        ["tactics", "spending"]
            .map(|key| {
                player.and_then(|player| player.get(key)).map(Node::plain).unwrap_or_default()
            })
            .join("/")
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

    /// How a variant differs from the baseline.
    pub fn changes(&self, variant: usize) -> Vec<Change> {
        let resolved =
            self.try_resolve(variant).expect("every variant was resolved when the study was read");
        shared_once(differences(&self.baseline, &resolved))
    }
}

/// Gives a change that is the same for both sides once, under `rules`.
fn shared_once(changes: Vec<Change>) -> Vec<Change> {
    let as_shared = |change: &Change| match &change.path.0[..] {
        [top, _side, rule @ ..] if top == "rules_for" => {
            Some(Change { path: KeyPath([&["rules".to_owned()], rule].concat()), ..change.clone() })
        }
        _ => None,
    };
    let shared: Vec<_> = changes.iter().map(as_shared).collect();
    let mut once = Vec::new();
    for (change, as_shared) in changes.into_iter().zip(&shared) {
        match as_shared {
            Some(both) if shared.iter().filter(|other| *other == as_shared).count() == 2 => {
                if !once.contains(both) {
                    once.push(both.clone());
                }
            }
            _ => once.push(change),
        }
    }
    once
}

#[cfg(test)]
pub use load::from_text;
#[cfg(test)]
mod tests;
