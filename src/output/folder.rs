//! The results folder. One run holds it at a time, and no file that sandtable did not write is ever
//! replaced.
//!
//! Results are written in a folder of their own inside it. When all are on the disk, that folder is
//! renamed, which is the one step that decides between old results and new. Then its files are
//! moved up; if that is cut off, the next run here completes it.

use std::fs::{self, File, TryLockError};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use super::partial::{self, PARTIAL_FILE};
use super::report::{self, REPORT_FILE, STORY_FILE};
use crate::disk;
use crate::error::Error;
use crate::input::Problem;
use crate::study::{FINISHED_FOLDER, MANIFEST_FILE, Manifest, Study};

const LOCK_FILE: &str = ".lock";
const UNFINISHED_FOLDER: &str = ".sandtable-unfinished";

pub struct Folder {
    pub path: PathBuf,
    command: String,
    /// The system lets go of it however this process ends.
    _lock: File,
}

/// A file that is yet to be written.
pub struct Document<'a> {
    name: String,
    pub(super) write: Writing<'a>,
}

type Writing<'a> = Box<dyn FnOnce(&mut BufWriter<File>) -> io::Result<()> + 'a>;

impl<'a> Document<'a> {
    pub fn new(
        name: impl Into<String>,
        write: impl FnOnce(&mut BufWriter<File>) -> io::Result<()> + 'a,
    ) -> Self {
        Self { name: name.into(), write: Box::new(write) }
    }
}

/// Replaces one of our own pages whole, or not at all.
pub fn replace_page(path: &Path, page: &str) -> Result<(), Error> {
    let folder = path.parent().unwrap_or(path);
    if !Path::new(".").join(folder).is_dir() {
        let problem = Problem::new(format!("there is no folder to put {} in", path.display()));
        return Err(Error::input(problem.help("make the folder first")));
    }
    if path.exists() && !is_marked(path, report::MARK) {
        let problem = Problem::new(format!(
            "{} was not written by sandtable, and would be lost",
            path.display()
        ));
        return Err(Error::input(problem.help("move it, or give it another name")));
    }
    disk::replace(path, |file| file.write_all(page.as_bytes())).map_err(Error::file("write", path))
}

fn is_marked(path: &Path, mark: &str) -> bool {
    let mut top = Vec::new();
    let read = File::open(path).and_then(|file| file.take(256).read_to_end(&mut top));
    read.is_ok() && String::from_utf8_lossy(&top).contains(mark)
}

fn refuse(why: String) -> Error {
    Error::input(Problem::new(why).help("choose another folder with --out"))
}

/// The command that last wrote in a folder, and the files there that are sandtable's to replace.
fn own_files(folder: &Path) -> (Option<String>, Vec<String>) {
    let (command, files) = Manifest::last_in(folder).unzip();
    let mut files = files.unwrap_or_default();
    // These two come and go without the manifest, so they are known by their marks.
    if command.is_some() && is_marked(&folder.join(REPORT_FILE), report::MARK) {
        files.push(REPORT_FILE.to_owned());
    }
    if is_marked(&folder.join(PARTIAL_FILE), partial::HEADINGS) {
        files.push(PARTIAL_FILE.to_owned());
    }
    (command, files)
}

fn check_nothing_is_lost(path: &Path, command: &str, names: &[&str]) -> Result<(), Error> {
    let (last, own) = own_files(path);
    if let Some(other) = last.filter(|other| other != command) {
        let path = path.display();
        return Err(refuse(format!("{path} holds the results of `{other}`, which would be lost")));
    }
    let report = names.contains(&STORY_FILE).then_some(&REPORT_FILE);
    let names = names.iter().chain(&[MANIFEST_FILE, PARTIAL_FILE]).chain(report);
    let mut foreign =
        names.filter(|name| own.iter().all(|own| own != *name)).map(|name| path.join(name));
    foreign.find(|file| file.exists()).map_or(Ok(()), |file| {
        let file = file.display();
        Err(refuse(format!("{file} was not written by the last run there, and would be lost")))
    })
}

impl Folder {
    /// Makes the folder, takes it and tries it, so that a long run does not end in finding that it
    /// cannot be saved. `names` are those of all that will be written, but for the manifest.
    pub fn prepare(path: &Path, command: &str, names: &[&str]) -> Result<Self, Error> {
        if path.exists() && !path.is_dir() {
            return Err(refuse(format!("{} is a file, not a folder", path.display())));
        }
        // Not even a lock is left in a folder that is refused.
        if !path.join(LOCK_FILE).exists() {
            check_nothing_is_lost(path, command, names)?;
        }
        fs::create_dir_all(path).map_err(Error::file("make the folder", path))?;
        let lock = File::options().append(true).create(true).open(path.join(LOCK_FILE));
        let lock = lock.map_err(Error::file("write in", path))?;
        match lock.try_lock() {
            Ok(()) => {}
            Err(TryLockError::WouldBlock) => {
                let problem = Problem::new(format!("another run is using {}", path.display()));
                return Err(Error::input(
                    problem.help("wait for it, or choose another folder with --out"),
                ));
            }
            Err(TryLockError::Error(error)) => {
                let cure = "choose a folder on a disk that can lock files, with --out";
                return Err(Error::file("lock", path)(error).help(cure));
            }
        }
        let folder = Self { path: path.to_owned(), command: command.to_owned(), _lock: lock };
        folder.move_in_finished()?;
        Self::discard_unfinished(path);
        check_nothing_is_lost(path, command, names)?;
        folder.scratch_file().map(|_| folder)
    }

    /// A shard writes no results, and goes by a name that no command has, so that it is refused the
    /// folder of any.
    pub fn prepare_shard(path: &Path) -> Result<Self, Error> {
        Self::prepare(path, "shard", &[])
    }

    pub fn scratch_file(&self) -> Result<File, Error> {
        tempfile::tempfile_in(&self.path).map_err(Error::file("write in", &self.path))
    }

    /// Removes what was being written aside, by this run or by one that was killed.
    pub fn discard_unfinished(path: &Path) {
        let _ = fs::remove_dir_all(path.join(UNFINISHED_FOLDER));
        let entries = fs::read_dir(path).into_iter().flatten().flatten();
        for file in
            entries.filter(|file| file.file_name().to_string_lossy().starts_with(disk::ASIDE))
        {
            let _ = fs::remove_file(file.path());
        }
    }

    /// Writes every file aside. Nothing in the folder itself changes until they are committed.
    pub fn stage(
        &self,
        study: &Study,
        battles: u64,
        mut documents: Vec<Document<'_>>,
    ) -> Result<(), Error> {
        let aside = self.path.join(UNFINISHED_FOLDER);
        fs::create_dir(&aside).map_err(Error::file("write in", &self.path))?;
        let names = documents.iter().map(|document| document.name.clone()).collect();
        let manifest = Manifest::new(study, &self.command, battles, names);
        documents.push(Document::new(MANIFEST_FILE, move |file| {
            serde_json::to_writer_pretty(&mut *file, &manifest)?;
            writeln!(file)
        }));
        documents.into_iter().try_for_each(|document| self.stage_one(document))
    }

    fn stage_one(&self, Document { name, write }: Document<'_>) -> Result<(), Error> {
        let aside = self.path.join(UNFINISHED_FOLDER).join(&name);
        disk::write(&aside, write).map_err(Error::file("write", &self.path.join(name)))
    }

    /// It is made from the staged files, just as `sandtable report` would make it.
    pub fn stage_report(&self) -> Result<(), Error> {
        let report =
            report::build(&self.path.join(UNFINISHED_FOLDER), None).map_err(Error::input)?;
        self.stage_one(Document::new(REPORT_FILE, |file| file.write_all(report.page.as_bytes())))
    }

    pub fn commit(&self) -> Result<(), Error> {
        let aside = self.path.join(UNFINISHED_FOLDER);
        disk::settle(&aside);
        fs::rename(&aside, self.path.join(FINISHED_FOLDER))
            .map_err(Error::file("write in", &self.path))?;
        disk::settle(&self.path);
        self.move_in_finished()
    }

    /// It can be cut off at any step, and done again.
    fn move_in_finished(&self) -> Result<(), Error> {
        let finished = self.path.join(FINISHED_FOLDER);
        let (_, mut names) = own_files(&finished);
        if !names.is_empty() {
            // One that an earlier run wrote and this one does not would pass for this one's.
            let (_, earlier) = own_files(&self.path);
            for stale in earlier.iter().filter(|name| !names.contains(name) && is_removable(name)) {
                let stale = self.path.join(stale);
                if stale.is_file() {
                    fs::remove_file(&stale).map_err(Error::file("remove", &stale))?;
                }
            }
            names.sort_by_key(|name| [MANIFEST_FILE, REPORT_FILE].map(|late| name == late));
        }
        for name in names.iter().filter(|name| is_plain(name) && finished.join(name).exists()) {
            let place = self.path.join(name);
            fs::rename(finished.join(name), &place).map_err(Error::file("replace", &place))?;
        }
        disk::settle(&self.path);
        let _ = fs::remove_dir(finished);
        Ok(())
    }
}

/// A manifest may have been edited, so no name from one may lead out of the folder.
fn is_plain(name: &str) -> bool {
    Path::new(name).file_name() == Some(name.as_ref())
}

/// For the same reason, only the kinds of file that a run writes are ever removed.
fn is_removable(name: &str) -> bool {
    is_plain(name) && (name == REPORT_FILE || name.ends_with(".csv"))
}
