//! A fault in a rulebook: its cause, its place and its cure.

/// Bytes of a rulebook's text and its house rules', one after another. [`crate::locate`] parts them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Span {
    pub start: usize,
    pub end: usize,
}

impl Span {
    pub fn to(self, last: Self) -> Self {
        Self { start: self.start, end: last.end }
    }

    pub fn of(self, text: &str) -> &str {
        &text[self.start..self.end]
    }

    pub fn error(self, message: impl Into<String>, help: impl Into<String>) -> Error {
        Error { message: message.into(), span: self, other: None, help: Help::Text(help.into()) }
    }

    /// For a word that is not one of the `known` names of some `thing`.
    pub fn unknown<S: ToString>(
        self,
        thing: &str,
        written: &str,
        known: impl IntoIterator<Item = S>,
    ) -> Error {
        let mut seen = std::collections::BTreeSet::new();
        let known = known
            .into_iter()
            .map(|name| name.to_string())
            .filter(|name| seen.insert(name.clone()))
            .collect();
        Error {
            message: format!("`{written}` is not a known {thing}"),
            span: self,
            other: None,
            help: Help::Choose { written: written.to_owned(), known },
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    pub message: String,
    pub span: Span,
    /// A second place, as where two house rules clash.
    pub other: Option<Span>,
    pub help: Help,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Help {
    Text(String),
    /// The cure is whichever of the `known` words was meant.
    Choose {
        written: String,
        known: Vec<String>,
    },
}

pub type Result<T> = std::result::Result<T, Error>;
