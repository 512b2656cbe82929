//! Finds the study that a name stands for.

use std::path::Path;

use super::Study;
use super::file::{namesake, read_source};
use super::load::read;
use super::manifest::{self, MANIFEST_FILE};
use crate::catalog::studies;
use crate::input::{Problem, suggest};

/// Opens a study file, a built-in study, or the study in a results folder, and applies each
/// `PATH=VALUE` of `edits`.
pub fn open(name: &Path, edits: &[impl AsRef<str>]) -> Result<Study, Problem> {
    let with_extension = name.with_added_extension("toml");
    let built_in = studies().into_iter().find(|study| name == Path::new(study.name));
    let is_file = |path: &Path| path.exists() && !path.is_dir();

    if name.join(MANIFEST_FILE).is_file() && built_in.is_none() {
        if !edits.is_empty() {
            return Err(Problem::new("--set cannot change the study in a results folder")
                .help("give the study file itself instead of the folder"));
        }
        return manifest::read_study(name);
    }
    // The user's own file comes before a built-in study of the same name.
    match [name, &with_extension].into_iter().find(|path| is_file(path)) {
        Some(path) => {
            let mut warnings = Vec::new();
            let source = read_source(path, &mut warnings)?;
            let mut study =
                read(&path.file_stem().unwrap_or_default().to_string_lossy(), &source, edits)?;
            study.warn(warnings);
            Ok(study)
        }
        None if let Some(built_in) = built_in => read(built_in.name, &built_in.source(), edits),
        None if name.is_dir() => Err(Problem::new(format!(
            "{} is a folder with no {MANIFEST_FILE} in it",
            name.display()
        ))
        .help("give a study file, or a results folder that sandtable wrote")),
        None => Err(Problem::new(format!(
            "there is no file or built-in study called `{}`",
            name.display()
        ))
        .note("`sandtable init NAME` writes a study to start from")
        .help(suggest(
            &name.to_string_lossy(),
            studies().into_iter().map(|study| study.name).chain(namesake(name).as_deref()),
        ))),
    }
}
