//! `sensitivity`: moves each rule in turn, saves the effects and ranks them.

use super::arguments::SensitivityArguments;
use super::job::Job;
use super::report::{Stage, story};
use super::{Exit, open};
use crate::analysis;
use crate::error::Error;
use crate::output::sensitivity::{FILE_NAMES, documents, findings, summary};
use crate::study::{BASELINE, Plan, Scope, Survey};

pub fn sensitivity(arguments: &SensitivityArguments) -> Result<Exit, Error> {
    let mut study = open(&arguments.job.study).map_err(Error::input)?;
    let scope = Scope {
        measures: arguments.measure.clone(),
        only: arguments.only.clone(),
        placebos: arguments.placebos,
        skill_check: arguments.skill_check,
    };
    // Without any flags, a results folder keeps its own.
    if scope != Scope::default() {
        study.scope = scope;
    }
    study.plan = Plan::default();
    let survey = Survey::plan(&mut study).map_err(Error::input)?;
    let job = Job::start(&arguments.job, &study, "sensitivity", FILE_NAMES)?;
    let sensitivity = job.play(|| analysis::sensitivity(&study, &survey, &job.progress));

    let stage =
        Stage { variant: BASELINE, arena: &study.arena(0), players: None, battles: study.battles };
    let mut documents = documents(&sensitivity);
    documents.push(job.play(|| story(&study, stage, summary(&sensitivity))).document());
    let saved = job.save(&study, study.battles, documents);
    job.say(|| findings(&sensitivity))?;
    saved?;
    job.say(|| job.signpost(" and\na --variant from sensitivity.csv"))?;
    Ok(Exit::Done)
}
