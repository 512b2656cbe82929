//! The results folder. Files are written aside and moved in only when all are complete, and none
//! that sandtable did not write is ever replaced.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::report::{self, REPORT_FILE, STORY_FILE};
use crate::error::Error;
use crate::input::Problem;
use crate::study::{MANIFEST_FILE, Manifest, Study};

// Files that are written only on request.
pub(super) const APPROACHES_FILE: &str = "approaches.csv";
pub(super) const BATTLES_FILE: &str = "battles.csv";
pub(super) const SKILL_CHECK_FILE: &str = "skill_check.csv";

pub struct Folder {
    pub path: PathBuf,
    command: &'static str,
    /// What the last run here wrote.
    earlier: Vec<String>,
}

/// A file that is yet to be written.
pub struct Document<'a> {
    name: String,
    write: Writing<'a>,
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

/// A run's files, complete but not yet in place. Dropping it removes them.
pub struct Staged {
    aside: TempDir,
    names: Vec<String>,
}

impl Staged {
    /// It is made from the files, just as `sandtable report` would make it.
    pub fn add_report(&mut self) -> Result<(), Error> {
        let page = report::build(self.aside.path(), None).map_err(Error::input)?.page;
        let path = self.aside.path().join(REPORT_FILE);
        fs::write(&path, page).map_err(Error::file("write", &path))?;
        self.names.push(REPORT_FILE.to_owned());
        Ok(())
    }
}

/// Replaces one of our own pages whole, or not at all.
pub fn replace_page(path: &Path, page: &str) -> Result<(), Error> {
    let folder = path.parent().unwrap_or(path);
    if !Path::new(".").join(folder).is_dir() {
        let problem = Problem::new(format!("there is no folder to put {} in", path.display()));
        return Err(Error::input(problem.help("make the folder first")));
    }
    let aside = Folder::staging_path(folder);
    if path.exists() && !is_a_report(path) {
        let problem = Problem::new(format!(
            "{} was not written by sandtable, and would be lost",
            path.display()
        ));
        return Err(Error::input(problem.help("move it, or give it another name")));
    }
    let written = fs::write(&aside, page).and_then(|()| fs::rename(&aside, path));
    if written.is_err() {
        let _ = fs::remove_file(&aside);
    }
    written.map_err(Error::file("write", path))
}

fn is_a_report(path: &Path) -> bool {
    let mut top = Vec::new();
    let read = File::open(path).and_then(|file| file.take(256).read_to_end(&mut top));
    read.is_ok() && String::from_utf8_lossy(&top).contains(report::MARK)
}

/// A manifest may have been edited, so only the kinds of file that a run writes are ever removed.
fn is_ours(path: &Path) -> bool {
    path.is_file()
        && (path.ends_with(REPORT_FILE) || path.extension().is_some_and(|own| own == "csv"))
}

fn staging_name() -> String {
    format!(".unfinished-{}", std::process::id())
}

impl Folder {
    /// Makes the folder and tries it, so that a long run does not end in finding that it cannot be
    /// saved.
    pub fn prepare(path: &Path, command: &'static str, names: &[&str]) -> Result<Self, Error> {
        let refuse =
            |why: String| Error::input(Problem::new(why).help("choose another folder with --out"));
        if path.exists() && !path.is_dir() {
            return Err(refuse(format!("{} is a file, not a folder", path.display())));
        }
        let last = Manifest::last_in(path);
        let has_results = last.is_some();
        let mut earlier = match last {
            Some((other, _)) if other != command => {
                return Err(refuse(format!(
                    "{} holds the results of `{other}`, which would be lost",
                    path.display()
                )));
            }
            last => last.map(|(_, files)| files).unwrap_or_default(),
        };
        // A report can be made later, so it is known by its mark and is not listed.
        if has_results && is_a_report(&path.join(REPORT_FILE)) {
            earlier.push(REPORT_FILE.to_owned());
        }
        let report = names.contains(&STORY_FILE).then_some(&REPORT_FILE);
        let names = names.iter().chain([&MANIFEST_FILE]).chain(report);
        if let Some(foreign) = names
            .filter(|name| earlier.iter().all(|earlier| earlier != *name))
            .map(|name| path.join(name))
            .find(|file| file.exists())
        {
            return Err(refuse(format!(
                "{} was not written by the last run there, and would be lost",
                foreign.display()
            )));
        }
        fs::create_dir_all(path).map_err(Error::file("make the folder", path))?;
        let folder = Self { path: path.to_owned(), command, earlier };
        folder.scratch_file().map(|_| folder)
    }

    pub fn scratch_file(&self) -> Result<File, Error> {
        tempfile::tempfile_in(&self.path).map_err(Error::file("write in", &self.path))
    }

    /// Where [`Self::stage`] writes, for whoever must clear up after an interruption.
    pub fn staging_path(folder: &Path) -> PathBuf {
        folder.join(staging_name())
    }

    /// Writes every file aside. Nothing in the folder itself changes until they are committed.
    pub fn stage(
        &self,
        study: &Study,
        battles: u64,
        mut documents: Vec<Document<'_>>,
    ) -> Result<Staged, Error> {
        // Left by a run that was killed, and whose process number this one has inherited.
        let _ = fs::remove_dir_all(Self::staging_path(&self.path));
        let aside = tempfile::Builder::new()
            .prefix(&staging_name())
            .rand_bytes(0)
            .tempdir_in(&self.path)
            .map_err(Error::file("write in", &self.path))?;
        let mut names: Vec<_> = documents.iter().map(|document| document.name.clone()).collect();
        let manifest = Manifest::new(study, self.command, battles, names.clone());
        documents.push(Document::new(MANIFEST_FILE, move |file| {
            serde_json::to_writer_pretty(&mut *file, &manifest)?;
            writeln!(file)
        }));
        names.push(MANIFEST_FILE.to_owned());

        for Document { name, write } in documents {
            let written = File::create(aside.path().join(&name))
                .map(BufWriter::new)
                .and_then(|mut file| write(&mut file).and_then(|()| file.flush()));
            written.map_err(Error::file("write", &self.path.join(name)))?;
        }
        Ok(Staged { aside, names })
    }

    pub fn commit(&self, Staged { aside, names }: Staged) -> Result<(), Error> {
        // One that an earlier run wrote and this one does not would pass for this one's.
        let is_stale = |name: &&String| {
            !names.contains(name) && Path::new(name).file_name() == Some(name.as_ref())
        };
        for stale in self.earlier.iter().filter(is_stale).map(|name| self.path.join(name)) {
            if is_ours(&stale) {
                fs::remove_file(&stale).map_err(Error::file("remove", &stale))?;
            }
        }
        names.iter().try_for_each(|name| {
            let place = self.path.join(name);
            fs::rename(aside.path().join(name), &place).map_err(Error::file("replace", &place))
        })
    }
}
