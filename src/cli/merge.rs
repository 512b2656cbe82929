//! `merge`: checks that some shards make up one whole run, and then does that run with their
//! battles already known.

use std::collections::BTreeMap;
use std::path::Path;

use super::arguments::{EffortArguments, MergeArguments};
use super::job_options::JobOptions;
use super::resume::{header, with_notes};
use super::{Exit, compare, run, sensitivity};
use crate::batch::{Contents, Shard};
use crate::error::Error;
use crate::input::{Faults, Problem, both};
use crate::output::CHECKPOINT_FILE;
use crate::study::CheckpointMetadata;
use crate::words::listed;

struct Part<'a> {
    folder: &'a Path,
    shard: Shard,
    metadata: CheckpointMetadata,
    contents: Contents,
}

pub fn merge(arguments: &MergeArguments) -> Result<Exit, Error> {
    // After a batch job, one message should name every shard that is still to be played.
    let mut faults = Faults::default();
    let mut folders =
        arguments.parts.iter().filter(|own| faults.keep(check_has_begun(own)).is_some());
    let (Some(first), others) = (folders.next(), folders.collect::<Vec<_>>()) else {
        return faults.finish(None).map_err(Error::input);
    };
    let Part { folder, shard, metadata, contents } = read_part(first, &arguments.out)?;
    faults.keep(check_finished(folder, shard, &contents));
    let mut parts = BTreeMap::from([(shard.number, contents)]);
    for other in others {
        let part = read_part(other, &arguments.out)?;
        check_belongs(&part, folder, &metadata).map_err(Error::input)?;
        faults.keep(check_finished(part.folder, part.shard, &part.contents));
        parts.entry(part.shard.number).or_insert(part.contents);
    }
    both(check_all_are_there(&parts, shard.of), faults.finish(Some(()))).map_err(Error::input)?;

    let task = metadata.task.clone();
    let in_first =
        |problem: Problem| Error::input(problem.note(format!("in {}", folder.display())));
    let mut study = metadata.into_study().map_err(in_first)?;
    study.check_signature().map_err(in_first)?;
    study.recorded = None;
    let effort = EffortArguments {
        threads: arguments.threads,
        resume: arguments.resume,
        ..EffortArguments::default()
    };
    let options = JobOptions {
        out: arguments.out.clone(),
        effort: &effort,
        quiet: arguments.quiet,
        no_report: arguments.no_report,
        parts: parts.into_values().collect(),
    };
    match task.command.as_str() {
        "run" => run::play(&study, options, task.flags.iter().any(|flag| flag == run::BATTLES_CSV)),
        "compare" => compare::play(&study, options),
        "sensitivity" => sensitivity::play(study, options),
        other => Err(in_first(Problem::new(format!("shards of `{other}` cannot be merged")))),
    }
}

fn check_has_begun(folder: &Path) -> Result<(), Problem> {
    let why = match folder {
        _ if folder.join(CHECKPOINT_FILE).exists() => return Ok(()),
        _ if folder.is_dir() => "is not a shard: it has no checkpoint",
        _ if folder.exists() => "is not a folder",
        _ => "does not exist",
    };
    Err(Problem::new(format!("{} {why}", folder.display()))
        .help("name only folders that were written with --shard"))
}

fn read_part<'a>(folder: &'a Path, out: &Path) -> Result<Part<'a>, Error> {
    let (path, name) = (folder.join(CHECKPOINT_FILE), folder.display());
    let refuse =
        |why: &str, cure: &str| Error::input(Problem::new(format!("{name} {why}")).help(cure));
    let no_shard = |why| refuse(why, "name only folders that were written with --shard");
    if folder.canonicalize().ok() == out.canonicalize().ok() {
        return Err(refuse(
            "is both a part and the folder to merge into",
            "choose another folder with --out",
        ));
    }
    let header = header(&path)?.ok_or_else(|| no_shard("has lost its checkpoint"))?;
    let mut contents = Contents::read(&path, header).map_err(Error::file("read", &path))?;
    if let Some(damage) = &contents.damage {
        let cure = "copy it again, or give its command again with --resume --salvage";
        return Err(refuse(&format!("has a damaged {CHECKPOINT_FILE}: {damage}"), cure));
    }
    let metadata = contents.metadata.take().and_then(|bytes| CheckpointMetadata::read(&bytes));
    let metadata = metadata.ok_or_else(|| no_shard("does not say what it is of"))?;
    let shard = metadata.task.shard.ok_or_else(|| no_shard("is not a shard, but a whole run"))?;
    Ok(Part { folder, shard, metadata, contents })
}

fn check_finished(folder: &Path, shard: Shard, contents: &Contents) -> Result<(), Problem> {
    if contents.is_finished {
        return Ok(());
    }
    Err(Problem::new(format!("{} is shard {shard}, but has not finished", folder.display()))
        .help("wait for it, or if it has stopped, give its command again with --resume"))
}

fn check_belongs(
    part: &Part<'_>,
    first: &Path,
    metadata: &CheckpointMetadata,
) -> Result<(), Problem> {
    let mut differences = part.metadata.differences_from(metadata);
    let sizes = |metadata: &CheckpointMetadata| {
        [
            ("the shards number", metadata.task.shard.map(|shard| shard.of.into())),
            ("the battles number", Some(metadata.battles())),
            ("the battles of the skill check number", metadata.skill_check()),
            ("the battles of practice number", metadata.practice().map(|own| own.battles)),
        ]
    };
    for ((what, own), (_, first)) in sizes(&part.metadata).into_iter().zip(sizes(metadata)) {
        let [own, first] = [own, first].map(Option::unwrap_or_default);
        differences.extend((own != first).then(|| format!("{what} {own}, not {first}")));
    }
    differences.extend(part.metadata.other_build(metadata).map(|version| {
        format!("it comes from a build of sandtable {version} that plays differently")
    }));
    if differences.is_empty() {
        return Ok(());
    }
    let [name, first] = [part.folder, first].map(Path::display);
    let problem = Problem::new(format!("{name} is not a part of the same run as {first}"));
    Err(with_notes(problem, differences)
        .help("leave it out, or play it again as the others were played"))
}

fn check_all_are_there(parts: &BTreeMap<u32, Contents>, of: u32) -> Result<(), Problem> {
    const MOST_NAMED: usize = 20;

    let missing = (1..=of).filter(|number| !parts.contains_key(number));
    let mut missing: Vec<_> = missing.map(|number| Shard { number, of }.to_string()).collect();
    if missing.len() > MOST_NAMED {
        let more = missing.split_off(MOST_NAMED).len();
        missing.push(format!("{more} more"));
    }
    let message = match &missing[..] {
        [] => return Ok(()),
        [one] => format!("shard {one} is missing"),
        many => format!("shards {} are missing", listed(many)),
    };
    Err(Problem::new(message)
        .help("name the folder of every shard, and play any that has not been played"))
}
