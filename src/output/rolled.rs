//! One generated battle for a real table: what to print, a map, and a scenario file to edit.

use super::prose::{comment, paragraph};
use super::report::rolled_page;
use crate::game::{LogEntry, RolledScenario};
use crate::input::{Entry, Node, Value};
use crate::study::Study;

pub struct Rolled<'a> {
    pub study: &'a Study,
    pub battle: u64,
    pub sides: [String; 2],
    /// Of the set-up.
    pub log: Vec<LogEntry>,
    pub scenario: RolledScenario,
}

impl Rolled<'_> {
    fn title(&self) -> String {
        let mut letters = self.scenario.title.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
    }

    fn about(&self) -> String {
        let Study { name, seed, system, .. } = self.study;
        format!(
            "The set-up of battle {} of {name}, with seed {seed}, for {}.",
            self.battle, system.name
        )
    }

    /// The generator's own, without what a system deals in secret.
    fn rolls(&self) -> Vec<&str> {
        self.log
            .iter()
            .filter(|entry| entry.data["event"] == "generated")
            .map(|entry| entry.text.trim())
            .collect()
    }

    pub fn text(&self) -> String {
        let rolls: String = self.rolls().iter().map(|line| paragraph(2, line)).collect();
        let victory: String = self.scenario.victory.iter().map(|line| paragraph(2, line)).collect();
        format!(
            "{}{}\nHow it was rolled\n{rolls}\nVictory\n{victory}",
            paragraph(0, &self.title()),
            paragraph(0, &self.about())
        )
    }

    pub fn page(&self) -> String {
        let cues: Vec<_> = self.log.iter().flat_map(|entry| entry.cues.clone()).collect();
        rolled_page(
            &self.title(),
            &self.about(),
            (&cues, &self.sides),
            &self.scenario,
            &self.rolls(),
        )
    }

    /// A list has a line for each of its rows.
    pub fn file(&self) -> String {
        let line = |Entry { key, node, .. }: &Entry| match &node.value {
            Value::List(rows) if !rows.is_empty() => {
                format!(
                    "\n{key} = [\n{}]\n",
                    rows.iter().map(|row| format!("  {row},\n")).collect::<String>()
                )
            }
            Value::List(_) => format!("\n{key} = []\n"),
            _ => format!("{key} = {node}\n"),
        };
        let about = format!(
            "{} To play it, give this file's name as a study's `scenario`. A feature's x and y are its south-west corner.",
            self.about()
        );
        let keys: String = self.scenario.keys.entries().iter().map(line).collect();
        format!("{}title = {}\n{keys}", comment(&about), Node::text(self.title()))
    }
}
