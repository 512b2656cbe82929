//! `compare`: holds a study's tournaments, saves the results and gives the verdict.

use super::Exit;
use super::arguments::CompareArguments;
use super::job::{Job, open_with_plan};
use crate::analysis;
use crate::error::Error;
use crate::output::compare::{documents, file_names, findings, verdict};

pub fn compare(arguments: &CompareArguments) -> Result<Exit, Error> {
    let study = open_with_plan(&arguments.job, &arguments.plan)?;
    study.check_entrants().map_err(Error::input)?;
    let job = Job::start(&arguments.job, &study, "compare", &file_names(&study))?;
    let comparison = job.play(|| analysis::compare(&study, &job.progress));
    Job::warn_if_imprecise(&study, comparison.stop());

    let saved = job.save(&study, comparison.battles(), documents(&comparison));
    job.say(|| {
        let signpost =
            saved.is_ok().then(|| job.signpost(" and\n--player SIDE=NAME for each side"));
        format!(
            "{}{}\n{}",
            findings(&comparison),
            signpost.unwrap_or_default(),
            verdict(&comparison)
        )
    })?;
    saved.map(|()| Exit::Done)
}
