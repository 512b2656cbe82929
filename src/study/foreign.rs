//! Refuses, in so many words, what belongs to another system than the study's.

use crate::catalog::{Entry, systems};
use crate::input::{Cursor, KeyPath, Node, Problem, look_up};
use crate::words::listed;

/// The problem with a `thing` that only other systems have.
fn elsewhere(
    system: &Entry,
    (subject, thing): (&str, &str),
    has: impl Fn(&Entry) -> bool,
) -> Option<Problem> {
    let owners: Vec<_> =
        systems().into_iter().filter(|other| has(other)).map(|other| other.name).collect();
    let why = format!(
        "`{subject}` is {thing} of {}, but this study's system is {}",
        listed(&owners),
        system.name
    );
    (!owners.is_empty() && !has(system)).then(|| Problem::new(why))
}

/// `rules` are a layer's, for both sides or for one.
pub fn check_rules(system: &Entry, rules: &Cursor<'_>) -> Result<(), Problem> {
    fn walk(system: &Entry, table: &Cursor<'_>, path: &KeyPath) -> Result<(), Problem> {
        for entry in table.node.entries() {
            let (path, value) = (path.join(&entry.key), table.require(&entry.key)?);
            walk(system, &value, &path)?;
            let has = |system: &Entry| look_up(system.default_rules(), &path).is_some();
            if let Some(problem) = elsewhere(system, (&value.path, "a parameter"), has) {
                return Err(problem.at(&entry.key_origin).help(format!(
                    "`sandtable rules {}` shows those that it has",
                    system.argument()
                )));
            }
        }
        Ok(())
    }
    walk(system, rules, &KeyPath::default())
}

pub fn check_preset(system: &Entry, name: &Node) -> Result<(), Problem> {
    let has = |system: &Entry| system.presets().get(&name.plain()).is_some();
    let own: Vec<_> = system.presets().entries().iter().map(|preset| &preset.key).collect();
    let problem = elsewhere(system, (&name.plain(), "a preset"), has);
    problem.map_or(Ok(()), |problem| {
        Err(problem.at(&name.origin).help(format!("its own are {}", listed(&own))))
    })
}
