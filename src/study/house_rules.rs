//! Finds every house rule that a study names, in any variant, so that its system can have them all.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use super::file::{beside_its_file, check_kind, namesake, read_sheet, read_source, split_sheet};
use crate::catalog::{self, Book, Entry, HOUSE_RULES, Texts};
use crate::input::{Cursor, Node, Problem, Source, Value, gather, suggest};

/// Notepad adds .txt unasked.
pub fn names_a_rulebook(name: &str) -> bool {
    [".rules", ".rules.txt"].iter().any(|ending| name.to_lowercase().ends_with(ending))
}

/// What results call the house rule that an item of `house_rules` names: its file, without the folder.
pub fn name_of(written: &str) -> &str {
    written.rsplit(['/', '\\']).next().unwrap_or(written)
}

/// The `system` with the house rules that any of the `layers` names.
pub fn with_those_named<'n>(
    system: &'static Entry,
    layers: impl IntoIterator<Item = &'n Node>,
    warnings: &mut Vec<Problem>,
) -> Result<&'static Entry, Problem> {
    let mut named = Vec::new();
    layers.into_iter().for_each(|layer| find(layer, None, &mut named));
    let book = system.book;
    let (mut sources, mut read) = (BTreeMap::<String, Arc<Source>>::new(), Vec::new());
    let each = named.into_iter().map(|(key, name)| {
        let (written, text) = (Cursor::new(name, key), name.plain());
        let place = (text.clone(), name.origin.as_ref().map(|own| own.source.folder.clone()));
        let built_in = system
            .house_rules
            .iter()
            .find(|own| own.name == text && book.presets.get(&text).is_none());
        let source = match built_in {
            Some(own) => own.source(),
            None if key != HOUSE_RULES || read.contains(&place) => return Ok(()),
            None => open(system, book, &written, warnings)?,
        };
        read.push(place);
        match sources.entry(name_of(&text).to_owned()).or_insert_with(|| Arc::clone(&source)) {
            known if known.text == source.text => Ok(()),
            known => Err(written
                .problem(format!("has the same name as {}", known.name))
                .help("rename one, so that results can tell them apart")),
        }
    });
    gather(each)?;
    catalog::rulebook(Texts {
        rulebook: Arc::clone(&book.texts.rulebook),
        house_rules: sources.into_iter().collect(),
    })
}

/// Each text under `presets` or `house_rules`, with which of the two it is under. A sweep has them as
/// paths.
fn find<'n>(
    node: &'n Node,
    under: Option<&'static str>,
    found: &mut Vec<(&'static str, &'n Node)>,
) {
    match (&node.value, under) {
        (Value::Text(_), Some(key)) => found.push((key, node)),
        (Value::List(items), _) => items.iter().for_each(|item| find(item, under, found)),
        (Value::Table(entries), _) => {
            for entry in entries
                .iter()
                .filter(|own| !["rules", "rules_for", "scenario"].contains(&own.key.as_str()))
            {
                find(
                    &entry.node,
                    ["presets", HOUSE_RULES].into_iter().find(|key| *key == entry.key),
                    found,
                );
            }
        }
        _ => {}
    }
}

fn open(
    system: &Entry,
    book: &Book,
    written: &Cursor<'_>,
    warnings: &mut Vec<Problem>,
) -> Result<Arc<Source>, Problem> {
    let (name, path) = (written.text()?, beside_its_file(written)?);
    let folder = written.node.origin.as_ref().map_or(Path::new(""), |own| &own.source.folder);
    let (file, _) = split_sheet(folder, name);
    if Path::new(file).extension().is_none() {
        let known = system.house_rules.iter().map(|own| own.name.to_owned());
        let beside = namesake(&path.with_extension("rules"))
            .or(path.with_extension("rules").is_file().then(|| format!("{name}.rules")));
        return Err(written
            .problem("is neither a built-in house rule nor the name of a file")
            .note("a file's name is written in full, with its .rules")
            .help(suggest(name, known.chain(beside))));
    }
    if names_a_rulebook(name) || name.to_lowercase().ends_with(".txt") {
        let source = check_kind(&path).and_then(|()| read_source(&path, warnings));
        return source.map_err(|problem| problem.at(&written.node.origin));
    }
    let rows = read_sheet(written, &book.sheet_columns(), &[], warnings)?;
    let text = book.house_rule_from(&Cursor::new(&rows, name))?;
    Ok(Source::new(format!("{} (as a house rule)", path.display()), text, ""))
}
