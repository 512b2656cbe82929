//! What every command that plays batches does: take the folder, open the checkpoint, start the
//! threads, and save the results whole or not at all.

use std::sync::Arc;

use rayon::ThreadPool;

use super::autosave::{self, Autosave, HOW_TO_RESUME};
use super::cache::Cache;
use super::executor::CheckpointedExecutor;
use super::job_options::JobOptions;
use super::resume::{clear_replaced, open_checkpoint};
use super::stop_signal::StopSignal;
use super::threads::start_threads;
use super::{Exit, print, progress, tell};
use crate::analysis::Stop;
use crate::batch::{Cluster, Executor, Scoreboard, locked};
use crate::error::Error;
use crate::input::Problem;
use crate::output::players::{self, PLAYERS_FILE};
use crate::output::report::{Finding, REPORT_FILE, STORY_FILE};
use crate::output::{Document, Folder, partial, warnings};
use crate::study::{CheckpointMetadata, Study, Task};

pub struct Job {
    // It is dropped first, so that it has stopped before the folder is let go.
    autosave: Autosave,
    pub folder: Folder,
    pub executor: Arc<CheckpointedExecutor>,
    pool: ThreadPool,
    /// What its checkpoint is of.
    metadata: Vec<u8>,
    quiet: bool,
    wants_report: bool,
}

impl Job {
    /// `flags` are those of its [`Task`]. `files` are the names of all that it will write, but for
    /// the manifest.
    pub fn start(
        JobOptions { out, effort, quiet, no_report, parts }: JobOptions<'_>,
        study: &Study,
        command: &str,
        flags: Vec<String>,
        files: &[&str],
    ) -> Result<Self, Error> {
        let (stop_signal, shard) = (StopSignal::set()?, effort.shard);
        let join = |address: &String| {
            Cluster::join(
                address,
                study.resolved(0).compiled().recipe,
                tell,
                stop_signal.failure_reporter(),
            )
        };
        let cluster = effort.cluster.as_ref().map(join).transpose()?;
        let players = study.practice().map(|_| PLAYERS_FILE);
        let files = &Vec::from_iter(files.iter().copied().chain(players));
        let folder = match shard {
            Some(_) => Folder::prepare_shard(&out, tell),
            None => Folder::prepare(&out, command, files, tell),
        }?;
        let metadata =
            CheckpointMetadata::new(Task { command: command.to_owned(), flags, shard }, study);
        let has_parts = !parts.is_empty();
        let checkpoint = open_checkpoint(&out, &metadata, effort, parts)?;

        // With a cluster, each thread here only waits for one request, and many must be on their way.
        let waiters = cluster.as_ref().map(|cluster| (4 * cluster.threads).clamp(64, 1024));
        let threads = waiters.or(effort.threads.map(usize::from)).unwrap_or_default();
        let pool = start_threads(threads)?;
        let (scoreboard, bar) = (Scoreboard::default(), progress::bar(quiet));
        let executor = Arc::new(CheckpointedExecutor {
            checkpoint,
            cache: Cache::open(),
            pairs: Default::default(),
            scoreboard,
            is_meant_to_play: (!has_parts).into(),
            shard,
            cluster,
            bar,
        });
        let autosave = Autosave::start(stop_signal, Arc::clone(&executor), out);
        let wants_report = files.contains(&STORY_FILE) && !no_report;
        Ok(Self {
            autosave,
            folder,
            executor,
            pool,
            metadata: metadata.bytes(),
            quiet,
            wants_report,
        })
    }

    pub fn play<T: Send>(&self, battles: impl FnOnce(&CheckpointedExecutor) -> T + Send) -> T {
        let played = self.pool.install(|| battles(&self.executor));
        self.executor.bar.finish_and_clear();
        self.executor.cluster.iter().for_each(Cluster::leave);
        played
    }

    pub fn is_a_shard(&self) -> bool {
        self.executor.shard.is_some()
    }

    /// A shard has no results but its checkpoint.
    pub fn finish_shard(&self) -> Result<Exit, Error> {
        autosave::save(&self.executor)?;
        self.autosave.commit(|| self.mark_finished())?;
        let path = self.folder.path.display();
        self.say(|| format!("This shard is in {path}. When all are done, give their folders to `sandtable merge`.\n"))?;
        Ok(Exit::Done)
    }

    fn mark_finished(&self) -> Result<(), Error> {
        self.executor
            .checkpoint
            .finish()
            .map_err(Error::file("write", &self.executor.checkpoint.path))?;
        partial::remove(&self.folder.path, tell)?;
        clear_replaced(&self.folder.path, &self.metadata)
    }

    pub fn save(
        &self,
        study: &Study,
        battles: u64,
        documents: Vec<Document<'_>>,
    ) -> Result<(), Error> {
        autosave::save(&self.executor)?;
        let pairs = Vec::from_iter(locked(&self.executor.pairs).iter().copied());
        let players = (!pairs.is_empty())
            .then(|| players::document(pairs, |key| self.executor.recall_pair(key)));
        let documents = documents.into_iter().chain(players).collect();
        let staged = self.folder.stage(study, battles, documents);
        let report = staged
            .and_then(|()| if self.wants_report { self.folder.stage_report() } else { Ok(()) });
        // The figures are worth keeping even if no report can be made of them.
        match report {
            Err(error) if !error.is_bad_input() => {
                Folder::discard_unfinished(&self.folder.path);
                Err(error.help(format!(
                    "the battles and any earlier results are kept: make room, and {HOW_TO_RESUME}"
                )))
            }
            report => self
                .autosave
                .commit(|| self.folder.commit().and_then(|()| self.mark_finished()))
                .and(report),
        }
    }

    pub fn warn_if_imprecise(study: &Study, stop: Stop) {
        let Some(precision) = study.plan.precision else { return };
        let (why, cure) = match stop {
            Stop::AllPlayed => {
                ("the battles ran out before every score was", "raise --battles, or leave it out")
            }
            Stop::TooFewPairs => (
                "the pairs of players differ too much for every score to be",
                "raise --pairs: four times as many more than halve their part of a range",
            ),
            Stop::Precise | Stop::Verdict => return,
        };
        tell(&Problem::new(format!("{why} known to within {precision}")).help(cure).as_warning());
    }

    pub fn say(&self, text: impl FnOnce() -> String) -> Result<(), Error> {
        if self.quiet { Ok(()) } else { print(&text()) }
    }

    /// Prints the findings, which `text` gives in two parts. Between those go the warnings of the
    /// report's `summary` that they lack. Under `--quiet`, only the warnings are told.
    pub fn announce(
        &self,
        summary: &[Finding],
        text: impl FnOnce() -> [String; 2],
    ) -> Result<(), Error> {
        if self.quiet {
            warnings::alone(summary).for_each(|warning| tell(&warning));
        }
        self.say(|| {
            let parts = text();
            parts.join(&warnings::section(summary, &parts.concat()))
        })
    }

    /// Where the figures are, and the flags with which `replay` shows a battle.
    pub fn results_location(&self, flags: &str) -> String {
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
