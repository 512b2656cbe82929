//! Refuses, in so many words, what belongs to another system than the study's.

use sandtable_language::Library;

use crate::catalog::{BuiltIn, Entry, HOUSE_RULES, systems};
use crate::input::{Cursor, KeyPath, Node, Problem, look_up};
use crate::words::listed;

/// The problem with a `thing` that only other systems have.
fn elsewhere(
    system: &Entry,
    (subject, thing): (&str, &str),
    has: impl Fn(&Entry) -> bool,
) -> Option<Problem> {
    // Reading the other rulebooks would take longer than all else at start-up.
    if has(system) {
        return None;
    }
    let owners: Vec<_> =
        systems().into_iter().filter(|other| has(other)).map(|other| other.name).collect();
    let why = format!(
        "`{subject}` is {thing} of {}, but this study's system is {}",
        listed(&owners),
        system.name
    );
    (!owners.is_empty()).then(|| Problem::new(why))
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
    if let Some(switches) = rules.get(HOUSE_RULES) {
        return Err(switches.problem("cannot be set as a rule is").help(
            "name a house rule in `house_rules` or `presets`, for the study or for a variant; both sides play by it",
        ));
    }
    check_house_rules(system, rules)?;
    walk(system, rules, &KeyPath::default())
}

/// Refuses the parameters of a built-in house rule that the study does not name.
fn check_house_rules(system: &Entry, rules: &Cursor<'_>) -> Result<(), Problem> {
    let book = system.book;
    for entry in
        rules.node.entries().iter().filter(|own| system.default_rules().get(&own.key).is_none())
    {
        let declares_it = |own: &&BuiltIn| {
            let library = Library::read(&book.texts.rulebook.text, &[(own.name, own.text)]);
            library.is_ok_and(|own| {
                own.parameters().iter().any(|own| own.path.split('.').next() == Some(&entry.key))
            })
        };
        if let Some(BuiltIn { name, .. }) = system.house_rules.iter().find(declares_it) {
            return Err(Problem::new(format!(
                "`{}.{}` belongs to the preset `{name}`, which this study does not name",
                rules.path, entry.key
            ))
            .at(&entry.key_origin)
            .help(format!("add presets = [\"{name}\"]")));
        }
    }
    Ok(())
}

pub fn check_preset(system: &Entry, name: &Node) -> Result<(), Problem> {
    let has = |system: &Entry| system.presets().get(&name.plain()).is_some();
    let own: Vec<_> = system.presets().entries().iter().map(|preset| &preset.key).collect();
    let problem = elsewhere(system, (&name.plain(), "a preset"), has);
    problem.map_or(Ok(()), |problem| {
        Err(problem.at(&name.origin).help(format!("its own are {}", listed(&own))))
    })
}
