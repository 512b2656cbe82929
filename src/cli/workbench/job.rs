//! A long job. It is this program's own command, so it ends as that would from a terminal.

use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{self, Child, Stdio};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};

use super::folder::Folder;
use crate::batch::locked;
use crate::cli::handout::HANDOUT_FILE;
use crate::cli::job_options::default_folder;
use crate::cli::{Exit, cache, progress};
use crate::error::Error;
use crate::output::report::REPORT_FILE;
use crate::output::workbench::{Command, JobView};

/// In bytes. A sweep's findings can be far longer than anyone reads.
const MOST_OUTPUT: usize = 50_000;

#[derive(Default)]
struct Told {
    output: String,
    progress: (u64, u64, bool),
}

pub struct Job {
    pub command: Command,
    pub study: String,
    pub out: PathBuf,
    child: Child,
    told: Arc<Mutex<Told>>,
    reader: JoinHandle<()>,
    is_cancelled: bool,
}

impl Job {
    /// The study has been saved, and has been read inside the folder.
    pub fn start(
        folder: &Folder,
        command: Command,
        (file, name): (&str, &str),
    ) -> Result<Self, Error> {
        let out = folder.subfolder(default_folder(name, command.name())).map_err(Error::input)?;
        let (cache, told) = (folder.cache().map_err(Error::input)?, Arc::<Mutex<Told>>::default());
        let spawn = || -> io::Result<_> {
            let (pipe, into) = io::pipe()?;
            let mut process = process::Command::new(std::env::current_exe()?);
            // The dot keeps a name from being taken for a flag.
            process
                .arg(command.name())
                .arg(Path::new(".").join(file))
                .env(cache::VARIABLE, cache)
                .env(progress::IN_LINES, "1");
            Ok((process.stdin(Stdio::null()).stdout(into.try_clone()?).stderr(into).spawn()?, pipe))
        };
        let (child, pipe) = spawn().map_err(|cause| Error::machine("start the job", cause))?;
        let shared = Arc::clone(&told);
        let reader = thread::spawn(move || {
            for line in BufReader::new(pipe).lines().map_while(Result::ok) {
                let mut told = locked(&shared);
                match progress::read_line(&line) {
                    Some(progress) => told.progress = progress,
                    None if told.output.len() < MOST_OUTPUT => told.output += &(line + "\n"),
                    None => {}
                }
            }
        });
        Ok(Self { command, study: file.to_owned(), out, child, told, reader, is_cancelled: false })
    }

    pub fn is_running(&mut self) -> bool {
        !self.reader.is_finished() || matches!(self.child.try_wait(), Ok(None))
    }

    pub fn has_results(&mut self) -> bool {
        let code = (!self.is_running()).then(|| self.child.try_wait().ok()??.code()).flatten();
        [Exit::Done, Exit::NotMet].iter().any(|&own| code == Some(own as i32))
    }

    /// A results folder is whole at whatever moment its command is killed.
    pub fn cancel(&mut self) {
        self.is_cancelled |= self.is_running() && self.child.kill().is_ok();
    }

    pub fn page(&self) -> PathBuf {
        self.out.join(if self.command == Command::Handout { HANDOUT_FILE } else { REPORT_FILE })
    }

    pub fn view(&mut self) -> JobView {
        let (is_running, has_results) = (self.is_running(), self.has_results());
        let told = locked(&self.told);
        JobView {
            command: self.command,
            study: self.study.clone(),
            folder: self.out.display().to_string(),
            progress: is_running.then_some(told.progress),
            has_results,
            is_cancelled: self.is_cancelled,
            output: told.output.clone(),
        }
    }
}
