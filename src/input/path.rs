//! Dotted paths from the top of a study, as `--set` and `[sweep]` write them.

use std::borrow::Cow;
use std::fmt;

use super::node::quote_key;
use super::{Entry, Node, Origin, Problem, Value};

/// Far deeper than any real key, and shallow enough for every recursion over a tree.
const DEEPEST: usize = 16;

#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct KeyPath(pub Vec<String>);

impl KeyPath {
    /// Unlike a TOML key, a step needs quotes only if it holds a dot or starts with a quote.
    pub fn parse(text: &str, origin: &Option<Origin>) -> Result<Self, Problem> {
        let refuse = |why: &str| {
            Problem::new(format!("`{text}` is not a path: {why}"))
                .at(origin)
                .help(r#"write keys joined by dots, like rules.costs.charge or scenario.units."St. Louis".figures"#)
        };
        let mut steps = Vec::new();
        let mut rest = text.trim();
        loop {
            let (step, after) = match rest.chars().next() {
                Some(quote @ ('"' | '\'')) => {
                    rest[1..].split_once(quote).ok_or_else(|| refuse("a quote is not closed"))?
                }
                _ => {
                    let (step, after) = rest.split_at(rest.find('.').unwrap_or(rest.len()));
                    (step.trim_end(), after)
                }
            };
            if step.is_empty() {
                return Err(refuse("a key is missing"));
            }
            if steps.len() == DEEPEST {
                return Err(refuse("it has too many keys"));
            }
            steps.push(step.to_owned());
            if after.trim().is_empty() {
                return Ok(Self(steps));
            }
            let after_dot = after.trim_start().strip_prefix('.');
            rest = after_dot.ok_or_else(|| refuse("a dot must follow a quoted name"))?.trim_start();
        }
    }

    pub fn of<K: Into<String>>(keys: impl IntoIterator<Item = K>) -> Self {
        Self(keys.into_iter().map(Into::into).collect())
    }

    /// This path, and then another from where it ends.
    pub fn then(&self, rest: &Self) -> Self {
        Self([&self.0[..], &rest.0].concat())
    }

    /// Whether this is `whole`, or a part of it.
    pub fn is_within(&self, whole: &Self) -> bool {
        self.0.starts_with(&whole.0)
    }

    pub fn join(&self, key: impl Into<String>) -> Self {
        Self(self.0.iter().cloned().chain([key.into()]).collect())
    }

    /// As the key of a line of TOML, whatever its names hold.
    pub fn to_toml(&self) -> String {
        let key = |key: &String| match quote_key(key) {
            Cow::Borrowed(bare) => bare.to_owned(),
            Cow::Owned(_) => Node::text(key).to_string(),
        };
        self.0.iter().map(key).collect::<Vec<_>>().join(".")
    }

    /// The nested tables that put `value` at this path when merged. The keys were written at
    /// `origin`.
    pub fn patch(&self, value: Node, origin: &Option<Origin>) -> Node {
        self.0.iter().rev().fold(value, |node, key| Node {
            value: Value::Table(vec![Entry { key: key.clone(), key_origin: origin.clone(), node }]),
            origin: origin.clone(),
        })
    }
}

impl fmt::Display for KeyPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.iter().map(|key| quote_key(key)).collect::<Vec<_>>().join("."))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn steps(text: &str) -> Vec<String> {
        KeyPath::parse(text, &None).unwrap().0
    }

    #[test]
    fn names_need_quotes_only_for_dots() {
        assert_eq!(
            steps("scenario.terrain.Bilbo's Hill.x"),
            ["scenario", "terrain", "Bilbo's Hill", "x"]
        );
        assert_eq!(steps(r#"units."union/St. Louis".x"#), ["units", "union/St. Louis", "x"]);
        assert_eq!(steps("units.'St. Louis'"), ["units", "St. Louis"]);
    }

    #[test]
    fn refuses_broken_paths() {
        for text in ["", "a..b", "a.", "a.\"b", "\"a\"b", &"a.".repeat(99)] {
            assert!(KeyPath::parse(text, &None).is_err(), "{text}");
        }
    }
}
