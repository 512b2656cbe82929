//! `run`: plays a study, saves the results and prints the findings.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::{fs, io};

use indicatif::ProgressBar;

use super::arguments::RunArguments;
use super::{Exit, open, print, progress, tell};
use crate::analysis::{self, Judgement};
use crate::batch::Watcher;
use crate::engine::Outcome;
use crate::error::Error;
use crate::input::Problem;
use crate::output::findings::{self, findings};
use crate::output::{BattleLog, Folder};
use crate::study::Study;

/// Whether the results have been moved into place. It is held while they are, so that Ctrl-C cannot
/// leave a folder half old and half new.
static COMMITTED: Mutex<bool> = Mutex::new(false);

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
    check_repeat(&study, &arguments.study.study, &path).map_err(Error::input)?;
    let bar = progress::bar(study.battles * study.variants.len() as u64, quiet);
    stop_on_interrupt(bar.clone(), Folder::staging_path(&path));
    let folder =
        Folder::prepare(&path, study.compile(0).outline().vocabulary, arguments.battles_csv)?;
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(arguments.threads.map_or(0, usize::from))
        .build();
    let pool =
        pool.map_err(|error| Error::machine("start the threads", io::Error::other(error)))?;

    let spectator = Spectator {
        bar,
        log: arguments.battles_csv.then(|| folder.battle_log(study.battles)).transpose()?,
    };

    let run = pool.install(|| analysis::run(&study, &spectator));
    spectator.bar.finish_and_clear();

    // Even if the results cannot be saved, the findings are worth having.
    let saved = folder.stage(&run, spectator.log).and_then(|staged| {
        let mut committed = COMMITTED.lock().unwrap_or_else(PoisonError::into_inner);
        *committed = true;
        folder.commit(staged)
    });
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

/// A build that plays differently may run an old folder's study, but not over results that it could
/// never get back.
fn check_repeat(study: &Study, source: &Path, out: &Path) -> Result<(), Problem> {
    let Some(Err(problem)) =
        study.recorded.as_ref().map(|recorded| recorded.check_signature(study.system))
    else {
        return Ok(());
    };
    if fs::canonicalize(source).ok() == fs::canonicalize(out).ok() {
        return Err(problem.note("to play the same study afresh and keep these results, choose another folder with --out"));
    }
    tell(&problem.as_warning());
    Ok(())
}

/// A study's name becomes one folder under `results`, whatever it holds.
fn default_folder(study: &str) -> PathBuf {
    let name = study.replace(['/', '\\', ':'], "_");
    Path::new("results")
        .join(if name.chars().all(|c| c == '.') { "study" } else { &name })
        .join("run")
}

fn stop_on_interrupt(bar: ProgressBar, unfinished: PathBuf) {
    // Without a handler Ctrl-C still stops the run, so failing to set one is no reason to give up.
    let _ = ctrlc::set_handler(move || {
        let committed = COMMITTED.lock().unwrap_or_else(PoisonError::into_inner);
        if !*committed {
            bar.finish_and_clear();
            let _ = fs::remove_dir_all(&unfinished);
            tell("interrupted: nothing was written");
            std::process::exit(Exit::Interrupted as i32);
        }
    });
}
