//! What each request of the page does.

use std::path::Path;
use std::sync::Arc;

use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::evaluator::Evaluator;
use super::folder::Folder;
use super::job::Job;
use super::session::{Journal, Session};
use crate::batch::CompiledVariant;
use crate::catalog;
use crate::error::Error;
use crate::input::Problem;
use crate::output::workbench::{Command, picker};
use crate::study::editing::{Edit, Opened, starter};
use crate::study::{self, read_bytes};

const LARGEST_PAGE: u64 = 256 << 20;

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "snake_case")]
pub enum Request {
    Open {
        study: String,
    },
    New {
        system: String,
        name: String,
    },
    Write {
        file: String,
        text: String,
        seen: Option<u32>,
    },
    Undo,
    Redo,
    Pin,
    Save,
    Reload {
        file: String,
    },
    Start {
        command: Command,
    },
    Cancel,
    ApplyTuned,
    #[serde(untagged)]
    Edit(Edit),
}

pub struct Bench {
    pub folder: Folder,
    /// Each request names its study, so a page is never shown another's. The last to be changed is the one that is played.
    sessions: Vec<Session>,
    /// It rises with each change, so that an answer can be told from that of an earlier state.
    revision: u64,
    evaluator: Evaluator,
    job: Option<Job>,
}

fn refusal(why: &str, cure: &str) -> Error {
    Error::input(Problem::new(why).help(cure))
}

impl Bench {
    pub fn new(folder: Folder) -> Self {
        Self {
            folder,
            sessions: Vec::new(),
            revision: 0,
            evaluator: Evaluator::default(),
            job: None,
        }
    }

    /// It becomes the last.
    fn session(&mut self, study: &str) -> Result<&mut Session, Error> {
        let session = match self.sessions.iter().position(|own| own.files.study == study) {
            Some(position) => self.sessions.remove(position),
            None => {
                let name = self.folder.find_study(Path::new(study)).map_err(Error::input)?;
                if name != study {
                    return self.session(&name);
                }
                Session::open(&self.folder, &name).map_err(Error::input)?
            }
        };
        Ok(self.sessions.push_mut(session))
    }

    pub fn picker(&self) -> String {
        let journals = self
            .folder
            .journals()
            .into_iter()
            .filter_map(|name| Journal::read(&self.folder, &name).ok()?);
        let mut studies = Vec::from_iter(journals.map(|own| (own.files.study, true)));
        let saved = Vec::from_iter(
            self.folder
                .studies()
                .into_iter()
                .filter(|name| studies.iter().all(|own| own.0 != *name)),
        );
        studies.extend(saved.into_iter().map(|name| (name, false)));
        studies.sort();
        picker(&studies).0
    }

    /// Returns the view of the study, with any refusal; or the refusal alone, if no study can be opened.
    pub fn handle(&mut self, study: &str, request: Request) -> Result<Json, Error> {
        let (played, only_looks) = (
            self.sessions.last().map(|own| own.files.study.clone()),
            matches!(request, Request::Open { .. }),
        );
        match &request {
            Request::Open { study } => drop(self.session(study)?),
            Request::New { system, name } => {
                let files = catalog::Entry::find(system)
                    .and_then(|own| starter(own, name))
                    .map_err(Error::input)?;
                self.sessions.push(Session::start(&self.folder, files)?);
            }
            _ => drop(self.session(study)?),
        }
        let outcome = self.carry_out(request);
        // A new or renamed study takes the place of a built-in one of that name that was only looked at.
        let session = self.sessions.pop().expect("one was opened above");
        self.sessions.retain(|own| own.files.study != session.files.study);
        let session = self.sessions.push_mut(session);
        // To look is no change, or two pages of one study would make each other look for ever.
        if session.watch_disk() || !only_looks || played.as_ref() != Some(&session.files.study) {
            self.changed();
        }
        let mut reply = self.sessions.last().expect("it is still there").view().to_json();
        (reply["revision"], reply["refusal"]) =
            (json!(self.revision), json!(outcome.err().map(|own| own.to_string())));
        Ok(reply)
    }

    fn carry_out(&mut self, request: Request) -> Result<(), Error> {
        let session = self.sessions.last_mut().expect("one has been opened");
        if !matches!(request, Request::Open { .. }) {
            session.warnings.clear();
        }
        match request {
            Request::Open { .. } | Request::New { .. } => {}
            Request::Edit(edit) => session.edit(&edit)?,
            Request::Write { file, text, seen } => session.write(&file, &text, seen)?,
            Request::Undo => session.undo()?,
            Request::Redo => session.redo()?,
            Request::Pin => session.pin()?,
            Request::Reload { file } => session.reload(&file)?,
            Request::Save => {
                let fault = session.save()?.err().filter(|_| session.problem.is_none());
                session.warnings.extend(
                    fault.map(|own| own.note("the study is saved, but a command will refuse it")),
                );
            }
            Request::Start { command } => {
                if self.job.as_mut().is_some_and(Job::is_running) {
                    return Err(refusal("a job is running", "wait for it, or cancel it"));
                }
                let study = session.save()?.map_err(Error::input)?;
                self.job =
                    Some(Job::start(&self.folder, command, (&session.files.study, &study.name))?);
            }
            Request::Cancel => self.job.iter_mut().for_each(Job::cancel),
            Request::ApplyTuned => {
                let job = self
                    .job
                    .as_mut()
                    .filter(|own| own.command == Command::Tune && own.study == session.files.study);
                let out = job
                    .and_then(|own| own.has_results().then_some(&own.out))
                    .ok_or_else(|| refusal("this study has not been tuned", "tune it first"))?;
                let results = self.folder.subfolder(out).and_then(|own| study::open_folder(&own));
                session.apply_tuned(&results.map_err(Error::input)?)?;
            }
        }
        Ok(())
    }

    fn changed(&mut self) {
        self.revision += 1;
        let session = self.sessions.last();
        let states = session.and_then(|own| Some([own.good.as_ref()?, own.pinned.as_ref()?]));
        self.evaluator.want(states, self.folder.cache().ok());
    }

    /// The answer so far, and the job. If the revision is not the page's, it must ask for the view again.
    pub fn status(&mut self, study: &str) -> Json {
        let is_played = self.sessions.last().is_some_and(|own| own.files.study == study);
        if is_played && self.sessions.last_mut().is_some_and(Session::watch_disk) {
            self.changed();
        }
        let answer = self.evaluator.answer().filter(|_| is_played);
        let job = self.job.as_mut().map(Job::view);
        json!({
            "revision": self.revision,
            "isPlayed": is_played,
            "answer": answer.as_ref().map(|own| own.0.markup().0),
            "isPlaying": answer.is_none_or(|own| own.1),
            "hasError": self.sessions.last().is_some_and(|own| own.problem.is_some()),
            "hasFailed": self.evaluator.has_failed(),
            "job": job.map(|own| own.markup(study).0).unwrap_or_default(),
        })
    }

    /// The state that a page shows, and the pinned one.
    pub fn states(&self, study: &str) -> Result<[Arc<Opened>; 2], Error> {
        let session =
            self.sessions.iter().find(|own| own.files.study == study && own.problem.is_none());
        let states = session.and_then(|own| Some([own.good.clone()?, own.pinned.clone()?]));
        states.ok_or_else(|| {
            refusal("the study is not open, or has an error", "open it, and mend the error")
        })
    }

    /// The game whose battles the answer counts.
    pub fn played(&self, study: &str) -> Option<Arc<CompiledVariant>> {
        let is_played = self.sessions.last().is_some_and(|own| own.files.study == study);
        self.evaluator.answer().filter(|_| is_played).map(|own| own.0.now.compiled)
    }

    /// The report or the handout of the last job.
    pub fn result(&mut self) -> Result<Vec<u8>, Error> {
        let page = self.job.as_mut().and_then(|own| own.has_results().then(|| own.page()));
        let page =
            page.ok_or_else(|| refusal("no job has finished", "start one, and wait for it"))?;
        self.folder.path(page).and_then(|own| read_bytes(&own, LARGEST_PAGE)).map_err(Error::input)
    }
}
