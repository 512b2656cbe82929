//! What the flags ask of a command that plays batches, and where its results go.

use std::fs;
use std::path::{Path, PathBuf};

use super::arguments::{EffortArguments, JobArguments, PlanArguments};
use super::{open, tell};
use crate::batch::Contents;
use crate::error::Error;
use crate::input::Problem;
use crate::study::{MOST_BATTLES, Plan, Study};

pub struct JobOptions<'a> {
    pub out: PathBuf,
    pub effort: &'a EffortArguments,
    pub quiet: bool,
    pub no_report: bool,
    /// The shards that are being merged.
    pub parts: Vec<Contents>,
}

impl<'a> JobOptions<'a> {
    pub fn new(arguments: &'a JobArguments, study: &Study, command: &str) -> Result<Self, Error> {
        let JobArguments { out, effort, no_report, .. } = arguments;
        let name = match effort.shard {
            Some(shard) => format!("{command}-{}-of-{}", shard.number, shard.of),
            None => command.to_owned(),
        };
        let out = out.clone().unwrap_or_else(|| default_folder(&study.name, &name));
        study.check_arrivals().map_err(Error::input)?;
        check_repeat(study, &arguments.study.study, &out).map_err(Error::input)?;
        if effort.shard.is_some() {
            check_can_be_shared(study, command).map_err(Error::input)?;
        }
        let (quiet, no_report) = (arguments.study.quiet, *no_report);
        Ok(Self { out, effort, quiet, no_report, parts: Vec::new() })
    }
}

/// Shards never hear from each other, so all their battles must be known beforehand.
fn check_can_be_shared(study: &Study, command: &str) -> Result<(), Problem> {
    let (what, cure) = match study.plan {
        _ if command == "games" => {
            return Err(
                Problem::new("`games` cannot be cut into shards").help("use --cluster instead")
            );
        }
        _ if matches!(command, "tune" | "train" | "price") => (command, "use --cluster"),
        Plan { precision: Some(_), .. } => ("--precision", "give --battles, or use --cluster"),
        Plan { until_verdict: true, .. } => ("--until-verdict", "give --battles, or use --cluster"),
        _ => return Ok(()),
    };
    let why = "it decides what to play next from all that has been played";
    Err(Problem::new(format!("`{what}` cannot be cut into shards: {why}"))
        .help(format!("{cure} instead")))
}

/// The study, with the plan that the flags give. Without any, a results folder keeps its own.
pub fn open_with_plan(job: &JobArguments, plan: &PlanArguments) -> Result<Study, Error> {
    let mut study = open(&job.study).map_err(Error::input)?;
    let PlanArguments { precision, until_verdict, skill_check } = *plan;
    if precision.is_some() || until_verdict || job.study.battles.is_some() {
        study.plan = Plan { precision, until_verdict, ..study.plan };
    }
    // A folder of `games` may have asked for no experts.
    study.plan.skill_check = skill_check.or(study.plan.skill_check).filter(|&battles| battles > 0);
    if precision.is_some() && job.study.battles.is_none() {
        study.battles = MOST_BATTLES;
    }
    Ok(study)
}

/// A build that plays differently may run an old folder's study, but not over results that it could
/// never get back.
fn check_repeat(study: &Study, source: &Path, out: &Path) -> Result<(), Problem> {
    let Err(problem) = study.check_signature() else { return Ok(()) };
    if fs::canonicalize(source).ok() == fs::canonicalize(out).ok() {
        return Err(problem.note("to play the same study afresh and keep these results, choose another folder with --out"));
    }
    tell(&problem.as_warning());
    Ok(())
}

/// A study's name becomes one folder under `results`, whatever it holds.
pub fn default_folder(study: &str, command: &str) -> PathBuf {
    let name = study.replace(['/', '\\', ':'], "_");
    Path::new("results")
        .join(if name.chars().all(|c| c == '.') { "study" } else { &name })
        .join(command)
}

/// Refuses a file where a command is to write into a folder.
pub fn check_is_no_file(folder: &Path) -> Result<(), Error> {
    if folder.exists() && !folder.is_dir() {
        let problem = Problem::new(format!("{} is a file, not a folder", folder.display()));
        return Err(Error::input(problem.help("choose another folder with --out")));
    }
    Ok(())
}
