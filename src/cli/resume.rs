//! Opens a run's checkpoint: a new one, or with `--resume` the last, if it is of the same game.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::arguments::EffortArguments;
use super::autosave::HOW_TO_RESUME;
use super::tell;
use crate::batch::{Checkpoint, Contents, Header};
use crate::error::Error;
use crate::input::Problem;
use crate::output::{CHECKPOINT_FILE, REPLACED_CHECKPOINT, backup, partial};
use crate::study::CheckpointMetadata;

const AFRESH: &str = "leave out --resume to start afresh";

/// Nothing if there is no such file. One that this build must not touch is refused.
pub fn header(path: &Path) -> Result<Option<Header>, Error> {
    let refuse = |why: &str, cure: &str| {
        Err(Error::input(Problem::new(format!("{} {why}", path.display())).help(cure)))
    };
    match Header::of(path) {
        Ok(Header::Foreign) => refuse(
            "was not written by sandtable, or is badly damaged",
            "move it away, or use another folder",
        ),
        Ok(Header::Later) => {
            refuse("is from a later version of sandtable", "use that version, or another folder")
        }
        Ok(header) => Ok(Some(header)),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(error) => Err(Error::file("read", path)(error)),
    }
}

/// `parts` are being merged into it.
pub fn open_checkpoint(
    folder: &Path,
    metadata: &CheckpointMetadata,
    effort: &EffortArguments,
    parts: Vec<Contents>,
) -> Result<Checkpoint, Error> {
    let path = folder.join(CHECKPOINT_FILE);
    match (header(&path)?, effort.resume) {
        (Some(header), true) => {
            let contents = Contents::read(&path, header).map_err(Error::file("read", &path))?;
            check(&contents, metadata, effort.salvage).map_err(Error::input)?;
            if contents.metadata.is_some() {
                return Checkpoint::resume(contents, &metadata.bytes(), parts)
                    .map_err(Error::file("write", &path));
            }
            // Nothing says whose battles it has, so they cannot be used, and may be wanted.
            back_up(&path)?;
        }
        (None, true) => tell(&format!(
            "{} has no checkpoint, so play starts from the beginning.",
            folder.display()
        )),
        (None, false) => {}
        (Some(header), false) => set_aside(&path, header, metadata)?,
    }
    partial::back_up(folder, tell)?;
    Checkpoint::create(&path, &metadata.bytes(), parts).map_err(Error::file("write", &path))
}

/// A fresh start by mistake must lose nothing.
fn set_aside(path: &Path, top: Header, metadata: &CheckpointMetadata) -> Result<(), Error> {
    let contents = Contents::read(path, top).map_err(Error::file("read", path))?;
    if contents.is_finished {
        let last = contents.metadata.as_deref().and_then(CheckpointMetadata::read);
        if let Some(shard) =
            last.and_then(|last| last.task.shard).filter(|&own| Some(own) != metadata.task.shard)
        {
            let problem = Problem::new(format!(
                "{} is shard {shard} of a run, which would be lost",
                path.display()
            ));
            return Err(Error::input(problem.help("choose another folder with --out")));
        }
        let replaced = path.with_file_name(REPLACED_CHECKPOINT);
        if header(&replaced)?.is_some() {
            back_up(&replaced)?;
        }
        return fs::rename(path, &replaced).map_err(Error::file("write", &replaced));
    }
    if contents.stretches.is_empty() && contents.pairs.is_empty() && contents.damage.is_none() {
        return Ok(());
    }
    let earlier = move_aside(path)?;
    let problem = Problem::new("the last run in this folder did not finish, and this one starts afresh")
        .help(format!(
            "to go back to that run, stop this one, rename {} to {CHECKPOINT_FILE}, and {HOW_TO_RESUME}; otherwise delete it",
            earlier.display()
        ));
    tell(&problem.as_warning());
    Ok(())
}

fn move_aside(checkpoint: &Path) -> Result<PathBuf, Error> {
    backup::move_aside(checkpoint, &checkpoint.with_extension(""))
}

fn back_up(checkpoint: &Path) -> Result<(), Error> {
    let earlier = move_aside(checkpoint)?;
    tell(&format!("Moved the earlier checkpoint to {}.", earlier.display()));
    Ok(())
}

/// Once a run has finished. The checkpoint before it is still here if it had no results to be backed
/// up with, as a shard's has none. It is deleted only if it is of this very run.
pub fn clear_replaced(folder: &Path, metadata: &[u8]) -> Result<(), Error> {
    let path = folder.join(REPLACED_CHECKPOINT);
    let Ok(Some(header)) = header(&path) else { return Ok(()) };
    match Contents::read(&path, header).map_err(Error::file("read", &path))?.metadata {
        Some(own) if own == metadata => {
            fs::remove_file(&path).map_err(Error::file("remove", &path))
        }
        _ => back_up(&path),
    }
}

fn check(contents: &Contents, metadata: &CheckpointMetadata, salvage: bool) -> Result<(), Problem> {
    let path = contents.path.display();
    if let Some(damage) = contents.damage.as_ref().filter(|_| !salvage) {
        return Err(Problem::new(format!("{path} is damaged: {damage}")).help(
            "add --salvage to keep the battles that are sound and play the rest again; the results will be the same",
        ));
    }
    let Some(bytes) = &contents.metadata else { return Ok(()) };
    let last = CheckpointMetadata::read(bytes)
        .ok_or_else(|| Problem::new(format!("{path} does not say what it is of")).help(AFRESH))?;
    if let Some(version) = last.other_build(metadata) {
        return Err(Problem::new(format!("{path} comes from a build that plays differently: the same seed gives other battles here"))
            .help(format!("resume it with the build of sandtable {version} that wrote it, or {AFRESH}")));
    }
    let mut differences = metadata.differences_from(&last);
    if metadata.task.shard != last.task.shard {
        let shard = |metadata: &CheckpointMetadata| {
            metadata.task.shard.map_or("the whole run".to_owned(), |own| format!("shard {own}"))
        };
        differences.push(format!("this is {}, not {}", shard(metadata), shard(&last)));
    }
    if !differences.is_empty() {
        let problem = Problem::new(format!("this is not the run that {path} is of"));
        return Err(with_notes(problem, differences)
            .help(format!("give the same study and flags as before, or {AFRESH}")));
    }
    match shortfall(metadata, &last) {
        Some(flag) => {
            Err(Problem::new(format!("{path} is of a run with {flag}, and this one asks for less"))
                .help(format!("add {flag}, or {AFRESH}")))
        }
        None => Ok(()),
    }
}

/// A flag of the `last` run, without which this one would replace its results with poorer ones.
fn shortfall(metadata: &CheckpointMetadata, last: &CheckpointMetadata) -> Option<String> {
    let (now, before) = (metadata.plan(), last.plan());
    if metadata.battles() < last.battles() {
        Some(format!("--battles {}", last.battles()))
    } else if metadata.skill_check() < last.skill_check() {
        Some(format!("--skill-check {}", last.skill_check()?))
    } else {
        Some(format!(
            "--precision {}",
            before.precision.filter(|_| now.precision > before.precision)?
        ))
    }
}

pub fn with_notes(problem: Problem, differences: Vec<String>) -> Problem {
    const MOST_TOLD: usize = 8;

    let untold = differences.len().checked_sub(MOST_TOLD).filter(|&untold| untold > 0);
    let more = untold.map(|untold| format!("and {untold} more"));
    differences.into_iter().take(MOST_TOLD).chain(more).fold(problem, Problem::note)
}
