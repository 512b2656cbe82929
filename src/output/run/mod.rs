//! What `run` prints and writes.

mod battle_log;
mod character;
mod doubt;
mod findings;
mod kinds;
mod ladder;
mod ledger;
mod play;
mod purchases;
mod skill;
mod spread;
mod summary;
mod tables;
mod uses;

pub use battle_log::BattleLog;
pub use findings::findings;
pub use summary::{answer, summary};

use self::ledger::LedgerFile;
use super::Document;
use super::cells::Table;
use super::files;
use super::layouts::Layout;
use super::report::STORY_FILE;
use crate::analysis::Run;
use crate::game::Vocabulary;
use crate::study::Study;

fn ledger_files(vocabulary: &Vocabulary) -> impl Iterator<Item = LedgerFile> + use<> {
    LedgerFile::ledger(vocabulary).into_iter().chain(LedgerFile::journal(vocabulary))
}

pub fn file_names(study: &Study, with_battles: bool) -> Vec<&'static str> {
    let ledgers = ledger_files(study.compile(0).outline().vocabulary).map(|ledger| ledger.name);
    let check = study.plan.skill_check.map(|_| files::SKILL_CHECK);
    let log = with_battles.then_some(files::BATTLES);
    tables::all()
        .iter()
        .map(|table| table.layout.name)
        .chain(spread::tables().map(|table| table.layout.name))
        .chain(ledgers)
        .chain([files::RULES_USED])
        .chain(check)
        .chain(study.plan.ladder.then_some(files::LADDER))
        .chain(log)
        .chain([STORY_FILE])
        .collect()
}

pub fn documents<'a>(run: &'a Run<'a>, log: Option<BattleLog>) -> Vec<Document<'a>> {
    let ledgers =
        ledger_files(run.baseline().outline.vocabulary).map(|ledger| ledger.document(run));
    let document = |table: Table<_>, run: &'a Run<'a>| {
        table.document(run.study, |variant| &run.variants[variant])
    };
    let check = run.by_experts.as_ref().map(|experts| {
        let win_rates = tables::all().swap_remove(0);
        document(
            Table { layout: Layout { name: files::SKILL_CHECK, ..win_rates.layout }, ..win_rates },
            experts,
        )
    });
    let log = log.map(|log| Document::new(files::BATTLES, |file| log.write(run, file)));
    tables::all()
        .into_iter()
        .chain(spread::tables())
        .chain([uses::table()])
        .map(|table| document(table, run))
        .chain(ledgers)
        .chain(check)
        .chain(ladder::document(run))
        .chain(log)
        .collect()
}
