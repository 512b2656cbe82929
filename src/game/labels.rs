//! Parts of events that any system may use.

use std::fmt;

use serde::{Serialize, Serializer};

use super::{Cue, Side};

/// A side, written as its name.
#[derive(Clone, Copy, Debug)]
pub struct Named<'a> {
    pub side: Side,
    pub name: &'a str,
}

impl fmt::Display for Named<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}

impl Serialize for Named<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.name.serialize(serializer)
    }
}

/// A unit's record sheet, under the system's own headings.
#[derive(Clone, Copy, Debug)]
pub struct Entries<'a>(pub &'a [(&'static str, i32)]);

impl Serialize for Entries<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().copied())
    }
}

impl Entries<'_> {
    /// Writes them on a unit's sheet on the map.
    pub fn cues(self, unit: usize) -> impl Iterator<Item = Cue> {
        self.0.iter().map(move |&(entry, to)| Cue::Set { unit, entry: entry.to_owned(), to })
    }
}
