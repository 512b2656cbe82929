//! The thread that saves the checkpoint from time to time, and ends a run that is interrupted or
//! cannot go on. It never waits for a battle, so it can stop at once.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use indicatif::HumanCount;

use super::executor::CheckpointedExecutor;
use super::stop_signal::StopSignal;
use super::{Exit, tell};
use crate::batch::locked;
use crate::error::Error;
use crate::output::Folder;
use crate::output::partial::{self, PARTIAL_FILE};

const HEARTBEAT: Duration = Duration::from_millis(25);
/// Between saves: a fiftieth of the time so far, within these limits. Each save adds a tally for
/// every thread, so frequent ones would swell the file of a long run.
const SOONEST: Duration = Duration::from_secs(2);
const LATEST: Duration = Duration::from_secs(60);

pub const HOW_TO_RESUME: &str = "give the same command with --resume to carry on";

pub struct Autosave {
    /// Whether the results are in place. Whoever holds it decides how the run ends.
    is_committed: Arc<Mutex<bool>>,
    news: mpsc::Sender<Option<Error>>,
    thread: Option<JoinHandle<()>>,
}

impl Autosave {
    pub fn start(
        stop_signal: StopSignal,
        executor: Arc<CheckpointedExecutor>,
        folder: PathBuf,
    ) -> Self {
        let StopSignal { is_unattended, is_raised, news: (news, inbox) } = stop_signal;
        let is_committed = Arc::new(Mutex::new(false));
        let committed = Arc::clone(&is_committed);
        is_unattended.store(false, Ordering::SeqCst);
        let thread = thread::spawn(move || {
            let Some(trouble) = watch(&executor, &is_raised, &inbox) else { return };
            let is_committed = locked(&committed);
            if !*is_committed {
                std::process::exit(stop(&executor, &folder, trouble.err()) as i32);
            }
        });
        Self { is_committed, news, thread: Some(thread) }
    }

    /// Does what must not be interrupted, after which it is too late to stop.
    pub fn commit<T>(&self, commit: impl FnOnce() -> T) -> T {
        let mut is_committed = locked(&self.is_committed);
        *is_committed = true;
        commit()
    }
}

impl Drop for Autosave {
    fn drop(&mut self) {
        let _ = self.news.send(None);
        let _ = self.thread.take().map(JoinHandle::join);
    }
}

/// Nothing if the run ends by itself, and otherwise the trouble, if it was not a signal.
fn watch(
    executor: &CheckpointedExecutor,
    is_raised: &AtomicBool,
    inbox: &mpsc::Receiver<Option<Error>>,
) -> Option<Result<(), Error>> {
    let (start, mut saved) = (Instant::now(), Instant::now());
    loop {
        let news = inbox.recv_timeout(HEARTBEAT);
        match news {
            _ if is_raised.load(Ordering::SeqCst) => return Some(Ok(())),
            Ok(trouble) => return trouble.map(Err),
            Err(RecvTimeoutError::Disconnected) => return None,
            Err(RecvTimeoutError::Timeout) => {}
        }
        if saved.elapsed() >= (start.elapsed() / 50).clamp(SOONEST, LATEST) {
            if let Err(error) = save(executor) {
                return Some(Err(error));
            }
            saved = Instant::now();
        }
    }
}

pub fn save(executor: &CheckpointedExecutor) -> Result<(), Error> {
    executor.checkpoint.save().map_err(|cause| {
        Error::file("write", &executor.checkpoint.path)(cause)
            .help(format!("what was saved before is kept: make room, and {HOW_TO_RESUME}"))
    })
}

fn stop(executor: &CheckpointedExecutor, folder: &std::path::Path, trouble: Option<Error>) -> Exit {
    executor.bar.finish_and_clear();
    Folder::discard_unfinished(folder);
    // They are taken first, so that every battle in them is saved.
    let scores = executor.scoreboard.scores();
    let saved = save(executor).and_then(|()| partial::write(folder, &scores, tell));
    if let Some(error) = trouble.as_ref().or(saved.as_ref().err()) {
        tell(&error.to_string());
    }
    if saved.is_ok() {
        let battles = HumanCount(scores.iter().flat_map(|score| score.battles()).sum());
        tell(&format!(
            "Stopped after {battles} battles, which are saved: {HOW_TO_RESUME}.\nThe scores so far are in {}; any other results there are of an earlier run.",
            folder.join(PARTIAL_FILE).display()
        ));
    }
    if saved.is_ok() && trouble.is_none() { Exit::Interrupted } else { Exit::MachineFailed }
}
