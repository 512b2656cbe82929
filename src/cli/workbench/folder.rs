//! The folder that the workbench was started in. It reads and writes nothing outside it.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use xxhash_rust::xxh3::{xxh3_64, xxh3_128};

use crate::catalog::{self, BuiltIn};
use crate::disk;
use crate::error::Error;
use crate::input::{LARGEST_FILE, Problem, Source, decode, parse_toml, suggest};
use crate::study::{self, Workspace, name_inside};

/// It holds unsaved work, and the cache.
const OWN: &str = ".sandtable";
const UNSAVED: &str = ".sandtable/unsaved";
const CACHE: &str = ".sandtable/cache";
/// Of one kind, in one folder.
const MOST_FILES: usize = 200;
/// Of a text that is edited.
pub const LARGEST_TEXT: u64 = 1 << 20;

#[derive(Clone)]
pub struct Folder {
    root: PathBuf,
}

impl Folder {
    pub fn here() -> Result<Self, Error> {
        Ok(Self { root: fs::canonicalize(".").map_err(Error::file("open", Path::new(".")))? })
    }

    pub fn workspace(&self) -> Workspace {
        Workspace { root: self.root.clone(), ..Workspace::default() }
    }

    pub fn path(&self, name: impl AsRef<Path>) -> Result<PathBuf, Problem> {
        name_inside(&self.root, name.as_ref()).map(PathBuf::from)
    }

    /// The same for a folder, none of whose entries may lead out either.
    pub fn subfolder(&self, name: impl AsRef<Path>) -> Result<PathBuf, Problem> {
        let path = self.path(name)?;
        fs::read_dir(&path)
            .into_iter()
            .flatten()
            .flatten()
            .try_for_each(|own| self.path(own.path()).map(drop))?;
        Ok(path)
    }

    /// Two workbenches would overwrite each other's unsaved work. The lock lasts as long as the file is held.
    pub fn lock(&self) -> Result<File, Error> {
        let [own, unsaved] = [OWN, UNSAVED].map(|name| self.subfolder(name).map_err(Error::input));
        let (path, unsaved) = (own?.join("lock"), unsaved?);
        fs::create_dir_all(&unsaved).map_err(Error::file("make the folder", &unsaved))?;
        let file = File::options()
            .append(true)
            .create(true)
            .open(&path)
            .map_err(Error::file("write", &path))?;
        let is_taken = || {
            Problem::new("a workbench is already open in this folder")
                .help("use its page, or stop it first")
        };
        file.try_lock().map(|()| file).map_err(|_| Error::input(is_taken()))
    }

    pub fn cache(&self) -> Result<PathBuf, Problem> {
        self.subfolder(CACHE)
    }

    pub fn journal_of(study: &str) -> String {
        format!("{UNSAVED}/{:016x}.json", xxh3_64(study.as_bytes()))
    }

    pub fn journals(&self) -> Vec<String> {
        self.names_in(UNSAVED, ".json")
    }

    /// Nothing if there is no such file.
    pub fn bytes(&self, name: &str, largest: u64) -> Result<Option<Vec<u8>>, Problem> {
        let path = self.path(name)?;
        study::check_kind(&path)?;
        path.exists().then(|| study::read_bytes(&path, largest)).transpose()
    }

    pub fn text(&self, name: &str) -> Result<Option<String>, Problem> {
        self.bytes(name, LARGEST_TEXT)?.map(|own| decode(name, &own, &mut Vec::new())).transpose()
    }

    /// As a [`Workspace`] notes it.
    pub fn digest(&self, name: &str) -> u128 {
        xxh3_128(&self.bytes(name, LARGEST_FILE).ok().flatten().unwrap_or_default())
    }

    /// Whole or not at all. A link stays a link, and a file keeps its permissions.
    pub fn write(&self, name: &str, text: &str) -> Result<(), Error> {
        let path = self.path(name).map_err(Error::input)?;
        let permissions = path.metadata().ok().map(|own| own.permissions());
        if permissions.as_ref().is_some_and(fs::Permissions::readonly) {
            return Err(Error::input(
                Problem::new(format!("{name} is read-only")).help("allow it to be written"),
            ));
        }
        let write = disk::replace(&path, |file| {
            permissions.into_iter().try_for_each(|own| file.get_ref().set_permissions(own))?;
            file.write_all(text.as_bytes())
        });
        write.map_err(Error::file("write", &path))
    }

    pub fn remove(&self, name: &str) -> Result<(), Error> {
        let path = self.path(name).map_err(Error::input)?;
        path.exists()
            .then(|| fs::remove_file(&path))
            .transpose()
            .map(drop)
            .map_err(Error::file("remove", &path))
    }

    /// The files of a folder that have an ending, but for any link that leads out.
    pub fn names_in(&self, folder: &str, ending: &str) -> Vec<String> {
        let entries = self
            .path(folder)
            .ok()
            .and_then(|own| fs::read_dir(self.root.join(own)).ok())
            .into_iter()
            .flatten()
            .flatten();
        let names = entries.filter_map(|own| name_inside(&self.root, &own.path()).ok());
        let mut names = Vec::from_iter(names.filter(|own| own.ends_with(ending)).take(MOST_FILES));
        names.sort();
        names.dedup();
        names
    }

    pub fn studies(&self) -> Vec<String> {
        let is_a_study = |name: &String| {
            let tree =
                self.text(name).ok().flatten().map(|text| parse_toml(&Source::new(name, text, "")));
            // One that is not TOML may be a study with a slip in it.
            tree.is_some_and(|own| {
                own.ok().is_none_or(|own| own.get("system").or(own.get("base")).is_some())
            })
        };
        self.names_in("", ".toml").into_iter().filter(is_a_study).collect()
    }

    /// The name of its file. A built-in study has the one that it would be saved in.
    pub fn find_study(&self, asked: &Path) -> Result<String, Problem> {
        let has_ending = asked.extension().is_some_and(|own| own.eq_ignore_ascii_case("toml"));
        let name = name_inside(
            &self.root,
            &if has_ending { asked.to_owned() } else { asked.with_added_extension("toml") },
        )?;
        if Path::new(&name).is_file()
            || built_in(&name).is_some()
            || Path::new(&Self::journal_of(&name)).is_file()
        {
            return Ok(name);
        }
        let known = self
            .studies()
            .into_iter()
            .chain(catalog::studies().into_iter().map(|own| own.name.to_owned()));
        Err(Problem::new(format!(
            "there is no study file or built-in study called `{}`",
            asked.display()
        ))
        .help(suggest(&asked.to_string_lossy(), known)))
    }
}

pub fn built_in(file: &str) -> Option<&'static BuiltIn> {
    catalog::studies().into_iter().find(|own| file.strip_suffix(".toml") == Some(own.name))
}
