//! `run`: plays a study, saves the results and prints the findings.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use indicatif::ProgressBar;

use super::arguments::RunArguments;
use super::{Exit, open, print, progress, tell};
use crate::analysis::{self, Judgement};
use crate::batch::Watcher;
use crate::engine::Outcome;
use crate::error::Error;
use crate::output::findings::{self, findings};
use crate::output::{BattleLog, Folder};

/// Held while results are saved, so that Ctrl-C cannot leave a folder half old and half new.
static SAVING: Mutex<()> = Mutex::new(());

struct Spectator {
    bar: ProgressBar,
    log: Option<BattleLog>,
}

impl Watcher for Spectator {
    fn played(&self, battles: u64) {
        self.bar.inc(battles);
    }

    fn outcomes(&self, variant: usize, first: u64, outcomes: &[Outcome]) {
        if let Some(log) = &self.log {
            log.record(variant, first, outcomes);
        }
    }
}

pub fn run(arguments: &RunArguments) -> Result<Exit, Error> {
    let (study, quiet) = (open(&arguments.study).map_err(Error::input)?, arguments.study.quiet);
    let path = arguments.out.clone().unwrap_or_else(|| default_folder(&study.name));
    let folder =
        Folder::prepare(&path, study.compile(0).outline().vocabulary, arguments.battles_csv)?;
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(arguments.threads.map_or(0, usize::from))
        .build();
    let pool =
        pool.map_err(|error| Error::machine("start the threads", io::Error::other(error)))?;

    let spectator = Spectator {
        bar: progress::bar(study.battles * study.variants.len() as u64, quiet),
        log: arguments.battles_csv.then(|| folder.battle_log(study.battles)).transpose()?,
    };
    stop_on_interrupt(spectator.bar.clone());
    let run = pool.install(|| analysis::run(&study, &spectator));
    spectator.bar.finish_and_clear();

    // Even if the results cannot be saved, the findings are worth having.
    let saved = {
        let _saving = SAVING.lock();
        folder.save(&run, spectator.log)
    };
    if !quiet {
        print(&findings(&run))?;
    }
    saved?;
    if !quiet {
        print(&format!(
            "\nThe figures are in {}.\nTo see a battle, give that folder to `sandtable replay`, with --battle 1.\n",
            path.display()
        ))?;
    }
    let all_met = run.expectations().all(|(.., judgement)| judgement == Judgement::Met);
    if quiet && !all_met {
        tell(findings::expectations(&run).trim_end());
    }
    Ok(if all_met { Exit::Done } else { Exit::NotMet })
}

/// A study's name becomes one folder under `results`, whatever it holds.
fn default_folder(study: &str) -> PathBuf {
    let name = study.replace(['/', '\\', ':'], "_");
    Path::new("results")
        .join(if name.chars().all(|c| c == '.') { "study" } else { &name })
        .join("run")
}

fn stop_on_interrupt(bar: ProgressBar) {
    // Without a handler Ctrl-C still stops the run, so failing to set one is no reason to give up.
    let _ = ctrlc::set_handler(move || {
        let _saving = SAVING.lock();
        bar.finish_and_clear();
        tell("interrupted");
        std::process::exit(Exit::Interrupted as i32);
    });
}
