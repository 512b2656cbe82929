//! What `run` prints and writes.

mod battle_log;
mod character;
mod findings;
mod kinds;
mod skill;
mod summary;
mod tables;

pub use battle_log::BattleLog;
pub use findings::{expectations, findings};
pub use summary::summary;

use super::Document;
use super::cells::Table;
use super::files;
use super::report::STORY_FILE;
use crate::analysis::Run;
use crate::study::Study;

pub fn file_names(study: &Study, with_battles: bool) -> Vec<&'static str> {
    let tables = tables::all(study.compile(0).outline().vocabulary);
    let check = study.plan.skill_check.map(|_| files::SKILL_CHECK);
    let log = with_battles.then_some(files::BATTLES);
    tables.iter().map(|table| table.name).chain(check).chain(log).chain([STORY_FILE]).collect()
}

pub fn documents<'a>(run: &'a Run<'a>, log: Option<BattleLog>) -> Vec<Document<'a>> {
    let tables = || tables::all(run.baseline().outline.vocabulary);
    let document = |table: Table<_>, run: &'a Run<'a>| {
        table.document(run.study, |variant| &run.variants[variant])
    };
    let check = run.by_experts.as_ref().map(|experts| {
        let win_rates = tables().swap_remove(0);
        document(Table { name: files::SKILL_CHECK, ..win_rates }, experts)
    });
    let log = log.map(|log| Document::new(files::BATTLES, |file| log.write(run, file)));
    tables().into_iter().map(|table| document(table, run)).chain(check).chain(log).collect()
}
