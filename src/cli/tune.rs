//! `tune`: searches a study's knobs, saves the tuned study and says whether the goals were met.

use super::arguments::TuneArguments;
use super::job::Job;
use super::job_options::JobOptions;
use super::story::{ShownVariant, story};
use super::{Exit, open, tell};
use crate::analysis::Judgement;
use crate::analysis::tune::{self, Allowance, USUAL_BUDGET};
use crate::error::Error;
use crate::output::report::Story;
use crate::output::tune::{
    FILE_NAMES, STUDY_FILE, Tuned, amendments, documents, findings, summary, variants,
};
use crate::study::{Practice, Space, TUNED};

pub fn tune(arguments: &TuneArguments) -> Result<Exit, Error> {
    let mut study = open(&arguments.job.study).map_err(Error::input)?;
    study.tune_table.budget = arguments.budget.or(study.tune_table.budget);
    study.tune_table.skill_check = arguments.skill_check.or(study.tune_table.skill_check);
    // A long search is no quick try, however few battles the study has.
    if study.is_quick_try()
        && study.tune_table.budget >= Some(USUAL_BUDGET * Practice::FROM_BATTLES)
    {
        study.practice = Some(study.usual_practice());
    }
    let space = Space::new(&study).map_err(Error::input)?;
    space.warnings.iter().for_each(|warning| tell(&warning.as_warning()));
    let allowance = Allowance::new(&study, &space, arguments.retrain).map_err(Error::input)?;
    let options = JobOptions::new(&arguments.job, &study, "tune")?;
    let flags = arguments.retrain.then(|| "--retrain".to_owned()).into_iter().collect();
    let job = Job::start(options, &study, "tune", flags, FILE_NAMES)?;
    let tuning = job.play(|executor| tune::tune(&study, &space, allowance, executor));

    let labels = space.knobs.iter().map(|knob| knob.label.clone()).collect();
    study.replace_variants(labels, variants(&space, &tuning));
    // With fewer battles than it took here, a run of the tuned study could not show its goals to be
    // met.
    study.raise_battles(tuning.best().confirmation.tally.battles);
    let tuned = Tuned { study: &study, space: &space, tuning: &tuning };
    let battles = tuning.confirmations().fold(allowance.experts, u64::max);
    let best = &tuning.best().confirmation;
    let shown = ShownVariant {
        variant: TUNED,
        resolved: &best.resolved,
        players: None,
        battles: best.tally.battles,
    };
    let summary = summary(tuned);
    let story = Story {
        amendments: amendments(tuned),
        ..job.play(|executor| story(&study, shown, summary.clone(), executor))
    };
    let mut documents = documents(tuned, &job.folder.path);
    documents.push(story.document());
    let saved = job.save(&study, battles, documents);
    job.announce(&summary, || [findings(tuned), String::new()])?;
    saved?;
    job.say(|| {
        let file = job.folder.path.join(STUDY_FILE);
        format!(
            "{}To play the tuned game, give {} to `sandtable run`.\n",
            job.results_location(&format!(" --variant {TUNED}")),
            file.display()
        )
    })?;
    let is_met = tuning.best().confirmation.verdict(&study.tune_table.goals) == Judgement::Met;
    Ok(if is_met { Exit::Done } else { Exit::NotMet })
}
