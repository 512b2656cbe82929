//! The Python process that talks to Dask. `driver.py` is its other half.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, Write};
use std::process::{ChildStdin, ChildStdout, Command, Stdio};

use serde::{Deserialize, Serialize};

use crate::error::Error;
use crate::input::Problem;

/// Tasks are numbered from 0 as they are sent.
pub struct Sending(ChildStdin);

pub struct Receiving {
    address: String,
    replies: BufReader<ChildStdout>,
    /// Its standard error, which is shown only if it dies without a word.
    log: File,
    notify: fn(&str),
}

pub enum Reply {
    /// How many tasks the workers can play at once.
    Threads(usize),
    Played {
        task: u64,
        answer: Vec<u8>,
    },
}

#[derive(Deserialize)]
enum Line {
    Threads { count: usize },
    Played { task: u64, length: usize },
    Note { text: String },
    Failed { why: String, cure: String, is_bad_input: bool },
}

pub fn failure(address: &str, why: &str, cure: &str) -> Error {
    Error::machine(format!("use the cluster at {address}"), io::Error::other(why)).help(cure)
}

/// The driver leaves the cluster, and ends, when [`Sending`] is dropped or this process dies.
pub fn start(
    address: &str,
    recipe: &[String],
    notify: fn(&str),
) -> Result<(Sending, Receiving), Error> {
    let usual = if cfg!(windows) { "python" } else { "python3" };
    let python = std::env::var_os("SANDTABLE_PYTHON").unwrap_or_else(|| OsString::from(usual));
    let prepare = |cause| Error::machine("prepare the driver for Dask", cause);
    let executable = std::env::current_exe().map_err(prepare)?;
    let log = tempfile::tempfile().map_err(prepare)?;
    let mut command = Command::new(&python);
    // Left alone, Python would import the user's own files from the working folder.
    let source = "import sys; sys.path[:] = filter(None, sys.path); exec(sys.argv[1])";
    command.args(["-c", source, include_str!("driver.py")]).env("PYTHONIOENCODING", "utf-8");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(log.try_clone().map_err(prepare)?);
    let mut child = command.spawn().map_err(|error| {
        let why = format!("{} would not start ({error})", python.display());
        let cure = "install Python 3.10 or later and its package `distributed`, or set SANDTABLE_PYTHON to a Python that has it";
        failure(address, &why, cure)
    })?;
    let (tasks, replies) = child.stdin.take().zip(child.stdout.take()).expect("both are piped");
    std::thread::spawn(move || child.wait());

    let mut sending = Sending(tasks);
    sending.send(&serde_json::json!({
        "address": address,
        "executable": executable.to_string_lossy(),
        "recipe": serde_json::json!(recipe).to_string(),
    }));
    Ok((
        sending,
        Receiving { address: address.to_owned(), replies: BufReader::new(replies), log, notify },
    ))
}

impl Sending {
    /// If the driver has gone, it is for [`Receiving`] to say why.
    pub fn send(&mut self, line: &impl Serialize) {
        let line = serde_json::to_string(line).expect("it is plain data");
        let _ = self.0.write_all((line + "\n").as_bytes());
    }
}

impl Receiving {
    pub fn receive(&mut self) -> Result<Reply, Error> {
        let mut line = String::new();
        let read = self.replies.read_line(&mut line).ok();
        match read
            .and_then(|_| serde_json::from_str(&line).ok())
            .ok_or_else(|| self.exit_error())?
        {
            Line::Threads { count } => Ok(Reply::Threads(count)),
            Line::Note { text } => {
                (self.notify)(&text);
                self.receive()
            }
            Line::Played { task, length } => {
                let mut answer = vec![0; length];
                self.replies.read_exact(&mut answer).map_err(|_| self.exit_error())?;
                Ok(Reply::Played { task, answer })
            }
            Line::Failed { why, cure, is_bad_input: true } => Err(Error::input(
                Problem::new(format!("--cluster {}: {why}", self.address)).help(cure),
            )),
            Line::Failed { why, cure, .. } => Err(failure(&self.address, &why, &cure)),
        }
    }

    fn exit_error(&self) -> Error {
        let log =
            (&self.log).rewind().and_then(|()| io::read_to_string(&self.log)).unwrap_or_default();
        let why = format!("Python stopped. {}", log.lines().last().unwrap_or_default());
        let cure = "check that it is Python 3.10 or later, or set SANDTABLE_PYTHON to one that is";
        failure(&self.address, why.trim_end(), cure)
    }
}
