//! The results folder. Files are written aside and moved in only when all are complete, and none
//! that sandtable did not write is ever replaced.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::{BattleLog, battle_log, tables};
use crate::analysis::Run;
use crate::engine::Vocabulary;
use crate::error::Error;
use crate::input::Problem;
use crate::study::{MANIFEST_FILE, Manifest};

pub struct Folder {
    path: PathBuf,
    /// What the last run here wrote.
    earlier: Vec<String>,
}

/// A run's files, complete but not yet in place. Dropping it removes them.
pub struct Staged {
    aside: TempDir,
    names: Vec<String>,
}

fn staging_name() -> String {
    format!(".unfinished-{}", std::process::id())
}

impl Folder {
    /// Makes the folder and tries it, so that a long run does not end in finding that it cannot be
    /// saved.
    pub fn prepare(
        path: &Path,
        vocabulary: &Vocabulary,
        with_battles: bool,
    ) -> Result<Self, Error> {
        let refuse =
            |why: String| Error::input(Problem::new(why).help("choose another folder with --out"));
        if path.exists() && !path.is_dir() {
            return Err(refuse(format!("{} is a file, not a folder", path.display())));
        }
        let earlier = Manifest::files_in(path);
        let names =
            file_names(vocabulary, with_battles).into_iter().chain([MANIFEST_FILE.to_owned()]);
        if let Some(foreign) = names
            .filter(|name| !earlier.contains(name))
            .map(|name| path.join(name))
            .find(|file| file.exists())
        {
            return Err(refuse(format!(
                "{} was not written by the last run there, and would be lost",
                foreign.display()
            )));
        }
        fs::create_dir_all(path).map_err(Error::file("make the folder", path))?;
        let folder = Self { path: path.to_owned(), earlier };
        folder.scratch_file().map(|_| folder)
    }

    fn scratch_file(&self) -> Result<File, Error> {
        tempfile::tempfile_in(&self.path).map_err(Error::file("write in", &self.path))
    }

    pub fn battle_log(&self, battles: u64) -> Result<BattleLog, Error> {
        Ok(BattleLog::new(self.scratch_file()?, battles))
    }

    /// Where [`Self::stage`] writes, for whoever must clear up after an interruption.
    pub fn staging_path(folder: &Path) -> PathBuf {
        folder.join(staging_name())
    }

    /// Writes every file aside. Nothing in the folder itself changes until they are committed.
    pub fn stage(&self, run: &Run<'_>, battles: Option<BattleLog>) -> Result<Staged, Error> {
        // Left by a run that was killed, and whose process number this one has inherited.
        let _ = fs::remove_dir_all(Self::staging_path(&self.path));
        let aside = tempfile::Builder::new()
            .prefix(&staging_name())
            .rand_bytes(0)
            .tempdir_in(&self.path)
            .map_err(Error::file("write in", &self.path))?;
        let vocabulary = run.baseline().outline.vocabulary;
        let mut names = file_names(vocabulary, battles.is_some());

        for table in tables::all(vocabulary) {
            self.write_aside(aside.path(), &table.file_name(), |file| table.write(run, file))?;
        }
        if let Some(log) = battles {
            self.write_aside(aside.path(), battle_log::FILE_NAME, |file| log.write(run, file))?;
        }
        let manifest = Manifest::new(run.study, "run", names.clone());
        self.write_aside(aside.path(), MANIFEST_FILE, |file| {
            serde_json::to_writer_pretty(&mut *file, &manifest)?;
            writeln!(file)
        })?;

        names.push(MANIFEST_FILE.to_owned());
        Ok(Staged { aside, names })
    }

    pub fn commit(&self, Staged { aside, names }: Staged) -> Result<(), Error> {
        // A log left by an earlier run would pass for this one's.
        let stale_log = self.path.join(battle_log::FILE_NAME);
        if self.earlier.iter().any(|name| name == battle_log::FILE_NAME) && stale_log.exists() {
            fs::remove_file(&stale_log).map_err(Error::file("remove", &stale_log))?;
        }
        names.iter().try_for_each(|name| {
            let place = self.path.join(name);
            fs::rename(aside.path().join(name), &place).map_err(Error::file("replace", &place))
        })
    }

    fn write_aside(
        &self,
        aside: &Path,
        name: &str,
        write: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>,
    ) -> Result<(), Error> {
        let written = File::create(aside.join(name))
            .map(BufWriter::new)
            .and_then(|mut file| write(&mut file).and_then(|()| file.flush()));
        written.map_err(Error::file("write", &self.path.join(name)))
    }
}

fn file_names(vocabulary: &Vocabulary, with_battles: bool) -> Vec<String> {
    let log = with_battles.then(|| battle_log::FILE_NAME.to_owned());
    tables::all(vocabulary).iter().map(tables::Table::file_name).chain(log).collect()
}
