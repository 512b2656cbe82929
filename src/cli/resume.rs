//! Opens a run's checkpoint: a new one, or with `--resume` the last, if it is of the same game.

use std::path::Path;
use std::{fs, io};

use super::arguments::EffortArguments;
use super::keeper::HOW_TO_RESUME;
use super::tell;
use crate::batch::{Checkpoint, Contents, Header};
use crate::error::Error;
use crate::input::Problem;
use crate::study::Cover;

pub const CHECKPOINT_FILE: &str = "checkpoint.bin";
/// An unfinished one that a fresh start would have lost.
const EARLIER_FILE: &str = "checkpoint.earlier";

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
    cover: &Cover,
    effort: &EffortArguments,
    parts: Vec<Contents>,
) -> Result<Checkpoint, Error> {
    let path = folder.join(CHECKPOINT_FILE);
    match (header(&path)?, effort.resume) {
        (Some(header), true) => {
            let contents = Contents::read(&path, header).map_err(Error::file("read", &path))?;
            check(&contents, cover, effort.salvage).map_err(Error::input)?;
            if contents.cover.is_some() {
                return Checkpoint::resume(contents, &cover.bytes())
                    .map_err(Error::file("write", &path));
            }
        }
        (None, true) => tell(&format!(
            "{} has no checkpoint, so play starts from the beginning.",
            folder.display()
        )),
        (None | Some(Header::Sound { is_finished: true, .. }), false) => {}
        (Some(_), false) => set_aside(&path)?,
    }
    Checkpoint::create(&path, &cover.bytes(), parts).map_err(Error::file("write", &path))
}

fn set_aside(path: &Path) -> Result<(), Error> {
    let earlier = path.with_file_name(EARLIER_FILE);
    // Two starts by mistake must not lose hours of play to the few seconds between them.
    let size = |path: &Path| fs::metadata(path).map_or(0, |file| file.len());
    if header(&earlier)?.is_none() || size(&earlier) <= size(path) {
        fs::rename(path, &earlier).map_err(Error::file("write", &earlier))?;
    }
    let problem = Problem::new("the last run in this folder did not finish, and this one starts afresh")
        .help(format!(
            "to go back to the unfinished run, stop this one, rename {} to {CHECKPOINT_FILE}, and {HOW_TO_RESUME}",
            earlier.display()
        ));
    tell(&problem.as_warning());
    Ok(())
}

fn check(contents: &Contents, cover: &Cover, salvage: bool) -> Result<(), Problem> {
    let path = contents.path.display();
    if let Some(damage) = contents.damage.as_ref().filter(|_| !salvage) {
        return Err(Problem::new(format!("{path} is damaged: {damage}")).help(
            "add --salvage to keep the battles that are sound and play the rest again; the results will be the same",
        ));
    }
    let Some(bytes) = &contents.cover else { return Ok(()) };
    let last = Cover::read(bytes)
        .ok_or_else(|| Problem::new(format!("{path} does not say what it is of")).help(AFRESH))?;
    if let Some(version) = last.other_build(cover) {
        return Err(Problem::new(format!("{path} comes from a build that plays differently: the same seed gives other battles here"))
            .help(format!("resume it with the build of sandtable {version} that wrote it, or {AFRESH}")));
    }
    let mut differences = cover.differences_from(&last);
    if cover.task.shard != last.task.shard {
        let shard = |cover: &Cover| {
            cover.task.shard.map_or("the whole run".to_owned(), |own| format!("shard {own}"))
        };
        differences.push(format!("this is {}, not {}", shard(cover), shard(&last)));
    }
    if !differences.is_empty() {
        let problem = Problem::new(format!("this is not the run that {path} is of"));
        return Err(with_notes(problem, differences)
            .help(format!("give the same study and flags as before, or {AFRESH}")));
    }
    match cover.battles().zip(last.battles()) {
        Some((now, before)) if now < before => Err(Problem::new(format!(
            "{path} is of a run of {before} battles, and this one has only {now}"
        ))
        .help(format!("add --battles {before}, or {AFRESH}"))),
        _ => Ok(()),
    }
}

pub fn with_notes(problem: Problem, differences: Vec<String>) -> Problem {
    const MOST_TOLD: usize = 8;

    let untold = differences.len().checked_sub(MOST_TOLD).filter(|&untold| untold > 0);
    let more = untold.map(|untold| format!("and {untold} more"));
    differences.into_iter().take(MOST_TOLD).chain(more).fold(problem, Problem::note)
}
