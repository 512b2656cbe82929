//! Typed reading of a tree. Every refusal names the path, the place and what would do.

use std::ops::RangeInclusive;

use super::node::quote_key;
use super::{Decimal, Node, Problem, Value, gather, suggest};

const LONGEST_NAME: usize = 250;

/// A node, and the path by which it was reached.
#[derive(Clone, Debug)]
pub struct Cursor<'a> {
    pub node: &'a Node,
    pub path: String,
}

impl<'a> Cursor<'a> {
    /// `path` is empty for the top of a file.
    pub fn new(node: &'a Node, path: impl Into<String>) -> Self {
        Self { node, path: path.into() }
    }

    /// A problem with this value, as "`path` {complaint}".
    pub fn problem(&self, complaint: impl AsRef<str>) -> Problem {
        let subject =
            if self.path.is_empty() { "this".to_owned() } else { format!("`{}`", self.path) };
        Problem::new(format!("{subject} {}", complaint.as_ref())).at(&self.node.origin)
    }

    /// A problem for a value that is not `wanted`, such as "a whole number".
    pub fn mismatch(&self, wanted: &str) -> Problem {
        let found = match &self.node.value {
            Value::Text(_) => format!("the text {}", self.node),
            Value::List(_) => "a list".to_owned(),
            Value::Table(_) => "a table".to_owned(),
            _ => self.node.to_string(),
        };
        self.problem(format!("must be {wanted}, but is {found}")).help(format!("write {wanted}"))
    }

    /// As [`Self::mismatch`], for a value that takes no quotes.
    fn unquoted_mismatch(&self, wanted: &str) -> Problem {
        match self.node.value {
            Value::Text(ref text) if text.contains(',') && text.replacen(',', ".", 1).parse::<f64>().is_ok() => {
                self.mismatch(wanted).help("write it without quotes, with a point for a decimal comma and no comma in thousands")
            }
            Value::Text(_) => self.mismatch(wanted).help(format!("write {wanted}, without quotes")),
            _ => self.mismatch(wanted),
        }
    }

    fn child(&self, key: &str, node: &'a Node) -> Self {
        let dot = if self.path.is_empty() { "" } else { "." };
        Self { node, path: [&self.path, dot, &quote_key(key)].concat() }
    }

    pub fn get(&self, key: &str) -> Option<Self> {
        self.node.get(key).map(|node| self.child(key, node))
    }

    /// As [`Self::get`], but "none" counts as left out: a variant cannot remove a key, so it writes
    /// that.
    pub fn get_unless_none(&self, key: &str) -> Option<Self> {
        self.get(key).filter(|value| value.node.plain() != "none")
    }

    pub fn require(&self, key: &str) -> Result<Self, Problem> {
        self.get(key).ok_or_else(|| {
            let is_a_row = self.node.origin.as_ref().is_some_and(|origin| origin.label().is_some());
            self.problem(format!("has no `{key}`")).help(match is_a_row {
                true => format!("fill in its `{key}`, in a column with that heading"),
                false => format!("add `{key} = ...`"),
            })
        })
    }

    /// Reads `key` if it is there.
    pub fn optional<T>(
        &self,
        key: &str,
        read: impl FnOnce(&Self) -> Result<T, Problem>,
    ) -> Result<Option<T>, Problem> {
        self.get(key).as_ref().map(read).transpose()
    }

    /// The entries of a table whose keys are the user's own.
    pub fn entries(&self) -> Result<Vec<(&'a str, Self)>, Problem> {
        let Value::Table(entries) = &self.node.value else {
            return Err(self.mismatch("a table, like { key = value }"));
        };
        Ok(entries
            .iter()
            .map(|entry| (entry.key.as_str(), self.child(&entry.key, &entry.node)))
            .collect())
    }

    /// Checks that this is a table with no key outside `known`.
    pub fn only(&self, known: &[&str]) -> Result<(), Problem> {
        let Value::Table(entries) = &self.node.value else {
            let example = known.first().unwrap_or(&"key");
            return Err(self.mismatch(&format!("a table, like {{ {example} = ... }}")));
        };
        let unknown = entries.iter().filter(|entry| !known.contains(&entry.key.as_str()));
        let refusals = unknown.map(|entry| {
            Err::<(), _>(
                Problem::new(format!("unknown key `{}`", self.child(&entry.key, &entry.node).path))
                    .at(&entry.key_origin)
                    .help(suggest(&entry.key, known)),
            )
        });
        gather(refusals).map(drop)
    }

    /// The entries of a list, each with the path that picks it.
    pub fn list(&self) -> Result<Vec<Self>, Problem> {
        let Value::List(items) = &self.node.value else {
            return Err(self.mismatch("a list, in square brackets"));
        };
        let key = |position: usize, item: &Node| {
            item.get("name").and_then(Node::as_name).unwrap_or_else(|| (position + 1).to_string())
        };
        Ok(items
            .iter()
            .enumerate()
            .map(|(position, item)| self.child(&key(position, item), item))
            .collect())
    }

    /// The entries of a list that must have so many of `things`.
    pub fn list_of(
        &self,
        count: RangeInclusive<usize>,
        things: &str,
    ) -> Result<Vec<Self>, Problem> {
        let items = self.list()?;
        if count.contains(&items.len()) {
            return Ok(items);
        }
        let wanted = match count.into_inner() {
            (least, most) if least == most => format!("exactly {most} {things}"),
            (least, most) => format!("from {least} to {most} {things}"),
        };
        Err(self
            .problem(format!("must have {wanted}, but has {}", items.len()))
            .help(format!("give {wanted}")))
    }

    /// The entries of the list at `key`; none if the key is left out.
    pub fn list_at(&self, key: &str) -> Result<Vec<Self>, Problem> {
        Ok(self.optional(key, Self::list)?.unwrap_or_default())
    }

    /// The switch at `key`, which is off if it is left out.
    pub fn switch_at(&self, key: &str) -> Result<bool, Problem> {
        self.optional(key, Self::switch).map(Option::unwrap_or_default)
    }

    pub fn switch(&self) -> Result<bool, Problem> {
        match self.node.value {
            Value::Switch(switch) => Ok(switch),
            _ => Err(self.unquoted_mismatch("true or false")),
        }
    }

    pub fn whole<T: Copy + Into<i64> + TryFrom<i64>>(
        &self,
        range: RangeInclusive<T>,
    ) -> Result<T, Problem> {
        let (least, most) = ((*range.start()).into(), (*range.end()).into());
        // In much of Europe, 20.000 is twenty thousand.
        if let (Value::Number(number), Some(origin)) = (&self.node.value, &self.node.origin)
            && origin.text().ends_with(".000")
            && number * 1000.0 <= most as f64
            && *number >= 1.0
        {
            return Err(self
                .problem(format!("is {}, which could be thousands or a decimal", origin.text()))
                .help(format!("write {number}_000 or {number}")));
        }
        let whole = match self.node.value {
            Value::Whole(whole) => Some(whole),
            Value::Number(number) if number.fract() == 0.0 && number.abs() < 1e15 => {
                Some(number as i64)
            }
            _ => None,
        };
        whole
            .filter(|whole| (least..=most).contains(whole))
            .and_then(|whole| T::try_from(whole).ok())
            .ok_or_else(|| {
                self.unquoted_mismatch(&format!("a whole number from {least} to {most}"))
            })
    }

    pub fn number(&self, range: RangeInclusive<f64>) -> Result<f64, Problem> {
        self.node.as_number().filter(|number| range.contains(number)).ok_or_else(|| {
            self.unquoted_mismatch(&format!("a number from {} to {}", range.start(), range.end()))
        })
    }

    pub fn decimal(&self, range: RangeInclusive<f64>, places: u32) -> Result<Decimal, Problem> {
        Decimal::from_f64(self.number(range)?, places)
            .ok_or_else(|| self.mismatch(&format!("a number with at most {places} decimal places")))
    }

    pub fn text(&self) -> Result<&'a str, Problem> {
        match &self.node.value {
            Value::Text(text) => Ok(text),
            _ => Err(self.mismatch("text in double quotes")),
        }
    }

    /// Text that is fit to label a row, a column or a line of a replay.
    pub fn name(&self) -> Result<String, Problem> {
        let name = self.node.as_name().ok_or_else(|| self.mismatch("a name in double quotes"))?;
        if name.trim().is_empty()
            || name.chars().count() > LONGEST_NAME
            || name.contains(char::is_control)
        {
            return Err(self
                .problem("cannot be used as a name")
                .help(format!("write 1 to {LONGEST_NAME} characters on one line")));
        }
        Ok(name)
    }

    /// The position of this value among the `known` names of some `thing`.
    pub fn one_of<S: AsRef<str>>(&self, thing: &str, known: &[S]) -> Result<usize, Problem> {
        let written = self.node.plain();
        known.iter().position(|name| name.as_ref() == written).ok_or_else(|| {
            self.problem(format!("is {}, which is not a known {thing}", self.node))
                .help(suggest(&written, known))
        })
    }
}
