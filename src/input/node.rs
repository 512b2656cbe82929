//! The tree that studies, scenarios, presets and `--set` edits are all read into.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A text that values were read from: a file, a built-in, or one command-line argument.
#[derive(Debug)]
pub struct Source {
    pub name: String,
    pub text: String,
    /// Files that the text names are looked for here.
    pub folder: PathBuf,
    /// What to call some spans of it: the cells and rows of a sheet.
    pub labels: Vec<(Range<usize>, String)>,
}

impl Source {
    pub fn new(
        name: impl Into<String>,
        text: impl Into<String>,
        folder: impl Into<PathBuf>,
    ) -> Arc<Self> {
        Arc::new(Self {
            name: name.into(),
            text: text.into(),
            folder: folder.into(),
            labels: Vec::new(),
        })
    }

    pub fn labelled(name: &str, text: String, labels: Vec<(Range<usize>, String)>) -> Arc<Self> {
        Arc::new(Self { name: name.to_owned(), text, folder: PathBuf::new(), labels })
    }

    pub fn at(self: &Arc<Self>, span: Range<usize>) -> Option<Origin> {
        Some(Origin { source: Arc::clone(self), span })
    }
}

/// Where a key or a value was written.
#[derive(Clone, Debug)]
pub struct Origin {
    pub source: Arc<Source>,
    pub span: Range<usize>,
}

impl Origin {
    pub fn is(&self, other: &Self) -> bool {
        self.span == other.span
            && self.source.name == other.source.name
            && (Arc::ptr_eq(&self.source, &other.source) || self.source.text == other.source.text)
    }

    pub fn text(&self) -> &str {
        self.source.text.get(self.span.clone()).unwrap_or_default()
    }

    pub fn label(&self) -> Option<&str> {
        self.source
            .labels
            .iter()
            .find(|(span, _)| *span == self.span)
            .map(|(_, label)| label.as_str())
    }
}

/// A value and its origin. Defaults have none. Equality ignores origins and the order of keys.
#[derive(Clone, Debug)]
pub struct Node {
    pub value: Value,
    pub origin: Option<Origin>,
}

#[derive(Clone, Debug)]
pub enum Value {
    Switch(bool),
    Whole(i64),
    Number(f64),
    Text(String),
    List(Vec<Node>),
    /// In the order written.
    Table(Vec<Entry>),
}

#[derive(Clone, Debug)]
pub struct Entry {
    pub key: String,
    pub key_origin: Option<Origin>,
    pub node: Node,
}

impl Node {
    pub fn table<K: Into<String>>(entries: impl IntoIterator<Item = (K, Node)>) -> Self {
        let entry = |(key, node): (K, Node)| Entry { key: key.into(), key_origin: None, node };
        let mut entries: Vec<_> = entries.into_iter().map(entry).collect();
        // A sweep holds very many tables of one entry.
        entries.shrink_to_fit();
        Value::Table(entries).into()
    }

    pub fn empty_table() -> Self {
        Value::Table(Vec::new()).into()
    }

    pub fn text(text: impl Into<String>) -> Self {
        Value::Text(text.into()).into()
    }

    pub fn whole(number: impl Into<i64>) -> Self {
        Value::Whole(number.into()).into()
    }

    pub fn switch(switch: bool) -> Self {
        Value::Switch(switch).into()
    }

    pub fn list(items: impl IntoIterator<Item = Self>) -> Self {
        Value::List(items.into_iter().collect()).into()
    }

    /// A table's entries; none for any other value.
    pub fn entries(&self) -> &[Entry] {
        match &self.value {
            Value::Table(entries) => entries,
            _ => &[],
        }
    }

    /// A list's items; none for any other value.
    pub fn items(&self) -> &[Node] {
        match &self.value {
            Value::List(items) => items,
            _ => &[],
        }
    }

    pub fn get(&self, key: &str) -> Option<&Node> {
        self.entries().iter().find(|entry| entry.key == key).map(|entry| &entry.node)
    }

    pub fn get_mut(&mut self, key: &str) -> Option<&mut Node> {
        let Value::Table(entries) = &mut self.value else { return None };
        entries.iter_mut().find(|entry| entry.key == key).map(|entry| &mut entry.node)
    }

    /// Of a table.
    pub fn set(&mut self, key: &str, node: Node) {
        match (self.get_mut(key), node) {
            (Some(old), node) => *old = node,
            (None, node) => {
                if let Value::Table(entries) = &mut self.value {
                    entries.push(Entry {
                        key: key.to_owned(),
                        key_origin: node.origin.clone(),
                        node,
                    });
                }
            }
        }
    }

    pub fn remove(&mut self, key: &str) -> Option<Node> {
        let Value::Table(entries) = &mut self.value else { return None };
        let position = entries.iter().position(|entry| entry.key == key)?;
        Some(entries.remove(position).node)
    }

    /// The value as a name. Regiments are often called by a bare number, so a whole number will do.
    pub fn as_name(&self) -> Option<String> {
        match &self.value {
            Value::Text(text) => Some(text.clone()),
            Value::Whole(whole) => Some(whole.to_string()),
            _ => None,
        }
    }

    pub fn as_number(&self) -> Option<f64> {
        match self.value {
            Value::Whole(whole) => Some(whole as f64),
            Value::Number(number) => Some(number),
            _ => None,
        }
    }

    /// The value for a sentence or a spreadsheet cell: as TOML, but text goes without its quotes.
    pub fn plain(&self) -> String {
        self.as_name().unwrap_or_else(|| self.to_string())
    }

    fn from_json(json: serde_json::Value) -> Result<Self, &'static str> {
        use serde_json::Value as Json;
        Ok(match json {
            Json::Null => return Err("null is not a value that a study can hold"),
            Json::Bool(switch) => Value::Switch(switch).into(),
            Json::Number(number) => match (number.as_i64(), number.as_f64()) {
                (Some(whole), _) => Value::Whole(whole).into(),
                (None, number) => Value::Number(number.ok_or("a number is out of range")?).into(),
            },
            Json::String(text) => Self::text(text),
            Json::Array(items) => {
                Value::List(items.into_iter().map(Self::from_json).collect::<Result<_, _>>()?)
                    .into()
            }
            Json::Object(fields) => {
                let entries =
                    fields.into_iter().map(|(key, json)| Ok((key, Self::from_json(json)?)));
                Self::table(entries.collect::<Result<Vec<_>, &str>>()?)
            }
        })
    }
}

impl From<Value> for Node {
    fn from(value: Value) -> Self {
        Self { value, origin: None }
    }
}

impl PartialEq for Node {
    fn eq(&self, other: &Self) -> bool {
        use Value::{List, Number, Switch, Table, Text, Whole};
        match (&self.value, &other.value) {
            (Switch(a), Switch(b)) => a == b,
            (Whole(a), Whole(b)) => a == b,
            (Number(a), Number(b)) => a == b,
            (Whole(a), Number(b)) | (Number(b), Whole(a)) => *a as f64 == *b,
            (Text(a), Text(b)) => a == b,
            (List(a), List(b)) => a == b,
            (Table(a), Table(b)) => {
                a.len() == b.len()
                    && a.iter().all(|entry| other.get(&entry.key) == Some(&entry.node))
            }
            _ => false,
        }
    }
}

/// The value as it would be written on one line of a study.
impl fmt::Display for Node {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.value {
            Value::Switch(switch) => write!(f, "{switch}"),
            Value::Whole(whole) => write!(f, "{whole}"),
            Value::Number(number) => write!(f, "{number}"),
            Value::Text(text) => write!(f, "{}", serde_json::Value::from(text.as_str())),
            Value::List(items) => {
                write!(f, "[{}]", items.iter().map(Node::to_string).collect::<Vec<_>>().join(", "))
            }
            Value::Table(entries) => {
                let pair = |entry: &Entry| format!("{} = {}", quote_key(&entry.key), entry.node);
                write!(f, "{{ {} }}", entries.iter().map(pair).collect::<Vec<_>>().join(", "))
            }
        }
    }
}

impl Serialize for Node {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match &self.value {
            Value::Switch(switch) => switch.serialize(serializer),
            Value::Whole(whole) => whole.serialize(serializer),
            Value::Number(number) => number.serialize(serializer),
            Value::Text(text) => text.serialize(serializer),
            Value::List(items) => items.serialize(serializer),
            Value::Table(entries) => {
                serializer.collect_map(entries.iter().map(|entry| (&entry.key, &entry.node)))
            }
        }
    }
}

impl<'de> Deserialize<'de> for Node {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::from_json(serde_json::Value::deserialize(deserializer)?)
            .map_err(serde::de::Error::custom)
    }
}

/// The key as a study file would have to write it.
pub(super) fn quote_key(key: &str) -> Cow<'_, str> {
    if !key.is_empty() && key.chars().all(|c| c.is_ascii_alphanumeric() || c == '_' || c == '-') {
        key.into()
    } else if key.contains('"') {
        format!("'{key}'").into()
    } else {
        format!("\"{key}\"").into()
    }
}
