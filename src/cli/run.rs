//! `run`: plays a study, saves the results and prints the findings.

use super::Exit;
use super::arguments::RunArguments;
use super::job::Job;
use super::job_options::{JobOptions, open_with_plan};
use super::story::{ShownVariant, story};
use crate::analysis::{self, Judgement};
use crate::batch::Log;
use crate::error::Error;
use crate::input::Problem;
use crate::output::files;
use crate::output::report::Story;
use crate::output::run::{BattleLog, answer, documents, file_names, findings, summary};
use crate::study::{BASELINE, Study};

pub const BATTLES_CSV: &str = "--battles-csv";

pub fn run(arguments: &RunArguments) -> Result<Exit, Error> {
    let mut study = open_with_plan(&arguments.job, &arguments.plan)?;
    study.plan.ladder |= arguments.ladder;
    if study.plan.ladder && study.practice().is_none() {
        let problem = Problem::new(format!(
            "{} has no novice, as its rules leave no choice to a player",
            study.system.name
        ));
        return Err(Error::input(problem.help("leave out --ladder")));
    }
    // To repeat a folder's run is to write all that it wrote.
    let had_battles = study.recorded.as_ref().is_some_and(|last| last.wrote(files::BATTLES));
    play(
        &study,
        JobOptions::new(&arguments.job, &study, "run")?,
        arguments.battles_csv || had_battles,
    )
}

pub fn play(study: &Study, options: JobOptions<'_>, battles_csv: bool) -> Result<Exit, Error> {
    let flags = [battles_csv.then_some(BATTLES_CSV), study.plan.ladder.then_some("--ladder")];
    let flags = flags.into_iter().flatten().map(str::to_owned).collect();
    let job = Job::start(options, study, "run", flags, &file_names(study, battles_csv))?;
    let scratch =
        (battles_csv && !job.is_a_shard()).then(|| job.folder.scratch_file()).transpose()?;
    let log = scratch.map(|file| BattleLog::new(file, study.variants.len()));
    let record: Log<'_> = &|variant, wave, outcomes| {
        log.iter().for_each(|log| log.record(variant, wave, outcomes));
    };
    let run = job.play(|executor| analysis::run(study, battles_csv.then_some(record), executor));
    if job.is_a_shard() {
        return job.finish_shard();
    }
    Job::warn_if_imprecise(study, run.stop);

    let shown = ShownVariant {
        variant: BASELINE,
        resolved: &study.resolved(0),
        players: None,
        battles: run.battles(),
    };
    let mut documents = documents(&run, log);
    let summary = summary(&run);
    let story = job.play(|executor| Story {
        answer: Some(answer(&run)),
        heat_maps: analysis::heat_maps(study, run.battles(), executor),
        ..story(study, shown, summary.clone(), executor)
    });
    documents.push(story.document());
    // Even if the results cannot be saved, the findings are worth having.
    let saved = job.save(study, run.battles(), documents);
    job.announce(&summary, || [findings(&run), String::new()])?;
    saved?;
    job.say(|| job.results_location(""))?;
    let all_met = run.judgements().all(|judgement| judgement == Judgement::Met);
    Ok(if all_met { Exit::Done } else { Exit::NotMet })
}
