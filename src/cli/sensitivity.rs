//! `sensitivity`: moves each rule in turn, saves the effects and ranks them.

use super::arguments::SensitivityArguments;
use super::job::Job;
use super::job_options::JobOptions;
use super::story::{ShownVariant, story};
use super::{Exit, open};
use crate::analysis;
use crate::error::Error;
use crate::output::sensitivity::{FILE_NAMES, documents, findings, summary};
use crate::study::{BASELINE, Plan, Scope, Study, Survey};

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
    let options = JobOptions::new(&arguments.job, &study, "sensitivity")?;
    play(study, options)
}

pub fn play(mut study: Study, options: JobOptions<'_>) -> Result<Exit, Error> {
    let survey = Survey::plan(&mut study).map_err(Error::input)?;
    let outline = study.compile(0).outline();
    let measures = survey.measures.iter().map(|one| format!("--measure={}", one.name(&outline)));
    let flags = measures.chain([format!("--placebos={}", study.scope.placebos)]).collect();
    let job = Job::start(options, &study, "sensitivity", flags, FILE_NAMES)?;
    let sensitivity = job.play(|executor| analysis::sensitivity(&study, &survey, executor));
    if job.is_a_shard() {
        return job.finish_shard();
    }

    let shown = ShownVariant {
        variant: BASELINE,
        resolved: &study.resolved(0),
        players: None,
        battles: study.battles,
    };
    let mut documents = documents(&sensitivity);
    let summary = summary(&sensitivity);
    documents.push(job.play(|executor| story(&study, shown, summary.clone(), executor)).document());
    let saved = job.save(&study, study.battles, documents);
    job.announce(&summary, || [findings(&sensitivity), String::new()])?;
    saved?;
    job.say(|| job.results_location(" and\na --variant from sensitivity.csv"))?;
    Ok(Exit::Done)
}
