//! Catches a slip in a name that would quietly make a new group of units.

use std::collections::HashMap;

use super::{Cursor, Problem};

/// A name without its case and spaces, and with a plain apostrophe for a spreadsheet's curly one.
pub fn loosely(name: &str) -> String {
    name.to_lowercase().replace(' ', "").replace('’', "'")
}

/// Refuses two of the `names` that units give for a `thing`, if only case or spaces tell them apart.
pub fn check_spellings<'a>(
    names: impl Iterator<Item = Cursor<'a>>,
    thing: &str,
) -> Result<(), Problem> {
    let mut spellings = HashMap::new();
    for written in names {
        let name = written.name()?;
        let first = spellings.entry(loosely(&name)).or_insert_with(|| written.clone());
        if first.name()? != name {
            return Err(written
                .problem(format!(
                    "is \"{name}\", but another unit's {thing} is \"{}\"",
                    first.name()?
                ))
                .at(&first.node.origin)
                .help("spell them alike, or give the two names that differ more"));
        }
    }
    Ok(())
}
