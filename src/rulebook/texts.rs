//! The files that a system is written in.

use std::sync::Arc;

use sandtable_language::{Error, Help, Span, locate};
use serde::{Deserialize, Serialize};

use crate::input::{Origin, Problem, Source, suggest};

#[derive(Clone, Debug)]
pub struct Texts {
    pub rulebook: Arc<Source>,
    /// All that a study names, in the order of their names. A built-in one's has no extension.
    pub house_rules: Vec<(String, Arc<Source>)>,
}

/// The same, as a manifest or a recipe holds them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct StoredTexts {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rulebook: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub house_rules: Vec<(String, String)>,
}

impl Texts {
    pub fn alone(rulebook: Arc<Source>) -> Self {
        Self { rulebook, house_rules: Vec::new() }
    }

    pub fn stored(&self) -> StoredTexts {
        let house_rules =
            self.house_rules.iter().map(|(name, own)| (name.clone(), own.text.clone()));
        StoredTexts {
            rulebook: Some(self.rulebook.text.clone()),
            house_rules: house_rules.collect(),
        }
    }

    fn sources(&self) -> impl Iterator<Item = &Arc<Source>> {
        [&self.rulebook].into_iter().chain(self.house_rules.iter().map(|(_, source)| source))
    }

    pub fn origin(&self, span: Span) -> Option<Origin> {
        let (file, span) = locate(self.sources().map(|source| source.text.as_str()), span);
        self.sources().nth(file)?.at(span.start..span.end)
    }

    pub fn problem(&self, Error { message, span, other, help }: Error) -> Problem {
        let help = match help {
            Help::Text(text) => text,
            Help::Choose { written, known } => suggest(&written, known),
        };
        let other = other.and_then(|span| self.origin(span));
        Problem::new(message).at(&self.origin(span)).at(&other).help(help)
    }
}

impl StoredTexts {
    /// Nothing in a folder of format 1.
    pub fn texts(&self) -> Option<Texts> {
        let house_rule =
            |(name, text): &(String, String)| (name.clone(), Source::new(name, text, ""));
        Some(Texts {
            rulebook: Source::new("the stored rulebook", self.rulebook.as_ref()?, ""),
            house_rules: self.house_rules.iter().map(house_rule).collect(),
        })
    }
}
