//! What every command that plays batches does: make the folder, start the threads, show progress,
//! and save the results whole or not at all.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::{fs, io};

use indicatif::ProgressBar;
use rayon::ThreadPool;

use super::arguments::{JobArguments, PlanArguments};
use super::progress::Progress;
use super::{Exit, open, print, tell};
use crate::analysis::Stop;
use crate::error::Error;
use crate::input::Problem;
use crate::output::report::{REPORT_FILE, STORY_FILE};
use crate::output::{Document, Folder};
use crate::study::{MOST_BATTLES, Plan, Study};

/// Whether the results have been moved into place. It is held while they are, so that Ctrl-C cannot
/// leave a folder half old and half new.
static COMMITTED: Mutex<bool> = Mutex::new(false);

pub struct Job {
    pub folder: Folder,
    pub progress: Progress,
    pool: ThreadPool,
    quiet: bool,
    wants_report: bool,
}

/// The study, with the plan that the flags give. Without any, a results folder keeps its own.
pub fn open_with_plan(job: &JobArguments, plan: &PlanArguments) -> Result<Study, Error> {
    let mut study = open(&job.study).map_err(Error::input)?;
    let PlanArguments { precision, until_verdict, skill_check } = *plan;
    if precision.is_some() || until_verdict || job.study.battles.is_some() {
        study.plan = Plan { precision, until_verdict, ..study.plan };
    }
    study.plan.skill_check = skill_check.or(study.plan.skill_check);
    if precision.is_some() && job.study.battles.is_none() {
        study.battles = MOST_BATTLES;
    }
    Ok(study)
}

impl Job {
    /// `files` are the names of all that it will write, but for the manifest.
    pub fn start(
        arguments: &JobArguments,
        study: &Study,
        command: &'static str,
        files: &[&str],
    ) -> Result<Self, Error> {
        let path = arguments.out.clone().unwrap_or_else(|| default_folder(&study.name, command));
        check_repeat(study, &arguments.study.study, &path).map_err(Error::input)?;
        let progress = Progress::new(arguments.study.quiet);
        stop_on_interrupt(progress.bar.clone(), Folder::staging_path(&path));
        let folder = Folder::prepare(&path, command, files)?;
        let has_story = files.contains(&STORY_FILE);
        let threads = arguments.threads.map_or(0, usize::from);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        let pool =
            pool.map_err(|error| Error::machine("start the threads", io::Error::other(error)))?;
        Ok(Self {
            folder,
            progress,
            pool,
            quiet: arguments.study.quiet,
            wants_report: has_story && !arguments.no_report,
        })
    }

    pub fn play<T: Send>(&self, battles: impl FnOnce() -> T + Send) -> T {
        let played = self.pool.install(battles);
        self.progress.bar.finish_and_clear();
        played
    }

    pub fn save(
        &self,
        study: &Study,
        battles: u64,
        documents: Vec<Document<'_>>,
    ) -> Result<(), Error> {
        let mut staged = self.folder.stage(study, battles, documents)?;
        // The figures are worth keeping even if their report cannot be made.
        let report = if self.wants_report { staged.add_report() } else { Ok(()) };
        let mut committed = COMMITTED.lock().unwrap_or_else(PoisonError::into_inner);
        *committed = true;
        self.folder.commit(staged).and(report)
    }

    pub fn warn_if_imprecise(study: &Study, stop: Stop) {
        if let (Some(precision), Stop::AllPlayed) = (study.plan.precision, stop) {
            let problem = Problem::new(format!(
                "the battles ran out before every score was known to within {precision}"
            ));
            tell(&problem.help("raise --battles, or leave it out").as_warning());
        }
    }

    pub fn say(&self, text: impl FnOnce() -> String) -> Result<(), Error> {
        if self.quiet { Ok(()) } else { print(&text()) }
    }

    /// Where the figures are, and the flags with which `replay` shows a battle.
    pub fn signpost(&self, flags: &str) -> String {
        let path = self.folder.path.display();
        let report = if self.wants_report {
            format!(" Open {REPORT_FILE} there for the charts.")
        } else {
            String::new()
        };
        format!(
            "\nThe figures are in {path}.{report}\nTo see a battle, give that folder to `sandtable replay`, with --battle 1{flags}.\n"
        )
    }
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
pub fn default_folder(study: &str, command: &str) -> PathBuf {
    let name = study.replace(['/', '\\', ':'], "_");
    Path::new("results")
        .join(if name.chars().all(|c| c == '.') { "study" } else { &name })
        .join(command)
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
