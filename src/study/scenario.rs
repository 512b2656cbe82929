//! Builds a study's scenario from a built-in one or a file, the changes to it, and its spreadsheets.

use super::expand_units::expand_counts;
use super::file::{beside_its_file, empty_file, namesake, read_named, read_sheet};
use crate::catalog;
use crate::input::{Cursor, List, MOST_ROWS, Node, Problem, Value, gather, merge, suggest};

/// The layers applied so far.
#[derive(Clone, Debug)]
pub struct ScenarioDraft {
    system: &'static catalog::Entry,
    base: Node,
    /// Kept apart from the base, so that a later layer can change the base under them.
    edits: Vec<Node>,
    /// Of the spreadsheets that have been read.
    pub warnings: Vec<Problem>,
}

impl ScenarioDraft {
    pub fn new(system: &'static catalog::Entry) -> Self {
        Self { system, base: Node::empty_table(), edits: Vec::new(), warnings: Vec::new() }
    }

    pub fn apply(&mut self, scenario: &Cursor<'_>) -> Result<(), Problem> {
        match scenario.node.value {
            Value::Text(_) => {
                self.base = self.open(scenario)?;
                self.edits.clear();
            }
            Value::Table(_) => {
                if let Some(base) = scenario.get("base") {
                    self.base = self.open(&base)?;
                } else if self.base.origin.is_none() {
                    self.base.origin.clone_from(&scenario.node.origin);
                }
                let edit = self.own_part(scenario.node)?;
                self.edits.push(edit);
            }
            _ => {
                return Err(
                    scenario.mismatch("the name of a built-in scenario or of a file, or a table")
                );
            }
        }
        Ok(())
    }

    /// As the designer would have written it in one piece.
    pub fn merged(&self) -> Result<Node, Problem> {
        let mut scenario = self.base.clone();
        let usual = self.system.book.usual_scenario();
        for entry in usual.entries().iter().filter(|own| self.base.get(&own.key).is_none()) {
            scenario.set(&entry.key, entry.node.clone());
        }
        self.edits.iter().try_for_each(|edit| lay_over(&mut scenario, edit)).map(|()| scenario)
    }

    fn names(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.system.scenarios.iter().map(|scenario| scenario.name)
    }

    fn built_in(&mut self, name: &Cursor<'_>) -> Result<Option<Node>, Problem> {
        let name = name.text()?;
        let found = self.system.scenarios.iter().find(|scenario| scenario.name == name);
        found.map(|scenario| self.own_part(&scenario.tree())).transpose()
    }

    fn open(&mut self, name: &Cursor<'_>) -> Result<Node, Problem> {
        if let Some(built_in) = self.built_in(name)? {
            return Ok(built_in);
        }
        let path = beside_its_file(name)?;
        if !path.exists() {
            let beside = namesake(&path).filter(|_| path.extension().is_some());
            return Err(name
                .problem("is neither a built-in scenario nor a file")
                .note(format!("looked for {}", path.display()))
                .help(suggest(name.text()?, self.names().map(str::to_owned).chain(beside))));
        }
        let file = read_named(name, &mut self.warnings)?;
        if let Some(origin) = file.origin.as_ref().filter(|_| file.entries().is_empty()) {
            return Err(empty_file(&origin.source)
                .at(&name.node.origin)
                .help("check that the scenario was saved, and in this file"));
        }
        let mut scenario = match Cursor::new(&file, "scenario").get("base") {
            None => Node { origin: file.origin.clone(), ..Node::empty_table() },
            Some(base) => self.built_in(&base)?.ok_or_else(|| {
                base.problem("in a scenario file must be a built-in scenario")
                    .help(suggest(&base.node.plain(), self.names()))
            })?,
        };
        lay_over(&mut scenario, &self.own_part(&file)?).map(|()| scenario)
    }

    /// A scenario table without the keys that only say where it comes from, and with its spreadsheets
    /// read in.
    fn own_part(&mut self, scenario: &Node) -> Result<Node, Problem> {
        let (written, mut own) = (Cursor::new(scenario, "scenario"), scenario.clone());
        written.optional("title", Cursor::text)?;
        own.remove("base");
        own.remove("title");
        let lists =
            self.system.form.lists.iter().filter_map(|list| Some((list, written.get(list.key)?)));
        gather(lists.map(|(list, rows)| {
            own.set(list.key, read_list(&rows, list, &mut self.warnings)?);
            Ok(())
        }))?;
        Ok(own)
    }
}

/// An edit may pick a row that has a `count`, or one of the units that such a row makes.
fn lay_over(scenario: &mut Node, edit: &Node) -> Result<(), Problem> {
    if let (Some(units), Some(change)) = (scenario.get("units"), edit.get("units"))
        && units.items().iter().any(|row| row.get("count").is_some())
        && merge(&mut units.clone(), change).is_err()
    {
        expand_counts(scenario)?;
    }
    merge(scenario, edit)
}

/// A file's name stands for its rows. So does a row with a `file`, whose other keys go to each of
/// them that has none of its own.
fn read_list(
    written: &Cursor<'_>,
    list: &List,
    warnings: &mut Vec<Problem>,
) -> Result<Node, Problem> {
    let too_long = || {
        written
            .problem(format!("has more than {MOST_ROWS} rows"))
            .help("a scenario can have 200 units a side and 200 pieces of terrain: remove some")
    };
    match &written.node.value {
        Value::Text(_) => return read_sheet(written, list, &[], warnings),
        Value::List(rows) if rows.len() > MOST_ROWS => return Err(too_long()),
        Value::List(_) => {}
        _ => return Ok(written.node.clone()),
    }
    let mut rows = Vec::new();
    for row in written.list()? {
        let Some(file) = row.get("file") else {
            rows.push(row.node.clone());
            continue;
        };
        let given: Vec<_> = row.node.entries().iter().map(|entry| entry.key.as_str()).collect();
        for mut own in read_sheet(&file, list, &given, warnings)?.items().iter().cloned() {
            for shared in row.node.entries().iter().filter(|shared| shared.key != "file") {
                if own.get(&shared.key).is_none() {
                    own.set(&shared.key, shared.node.clone());
                }
            }
            rows.push(own);
        }
        if rows.len() > MOST_ROWS {
            return Err(too_long());
        }
    }
    Ok(Node { value: Value::List(rows), origin: written.node.origin.clone() })
}
