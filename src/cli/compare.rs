//! `compare`: holds a study's tournaments, saves the results and gives the verdict.

use super::Exit;
use super::arguments::CompareArguments;
use super::job::Job;
use super::job_options::{JobOptions, open_with_plan};
use super::story::{ShownVariant, story};
use crate::analysis;
use crate::error::Error;
use crate::output::compare::{documents, file_names, findings, summary, verdict};
use crate::output::practice::with_practice;
use crate::output::report::Story;
use crate::study::{BASELINE, Study};
use crate::words::counted;

pub fn compare(arguments: &CompareArguments) -> Result<Exit, Error> {
    let study = open_with_plan(&arguments.job, &arguments.plan)?;
    study.check_entrants().map_err(Error::input)?;
    play(&study, JobOptions::new(&arguments.job, &study, "compare")?)
}

pub fn play(study: &Study, options: JobOptions<'_>) -> Result<Exit, Error> {
    let job = Job::start(options, study, "compare", Vec::new(), &file_names(study))?;
    if job.is_a_shard() {
        // Which pair the experts should check is not known until the shards are merged.
        let mut study = study.clone();
        study.plan.skill_check = None;
        job.play(|executor| drop(analysis::compare(&study, executor)));
        return job.finish_shard();
    }
    let comparison = job.play(|executor| analysis::compare(study, executor));
    Job::warn_if_imprecise(study, comparison.stop());

    // The battles to watch are those of the two best players.
    let (resolved, tournament) = (study.resolved(0), &comparison.under(0).tournament);
    let ranking = tournament.ranking();
    let names = [0, 1].map(|rank| &study.entrants[ranking[rank]]);
    let players =
        Some(format!("{} {}, {} {}", resolved.sides[0], names[0], resolved.sides[1], names[1]));
    let shown = ShownVariant {
        variant: BASELINE,
        resolved: &analysis::seat_entrants(study, resolved, [ranking[0], ranking[1]]),
        players,
        battles: tournament.battles,
    };
    let mut documents = documents(&comparison);
    let played = format!(
        "{}, each pair for {} from each seat.",
        counted(study.entrants.len(), "player"),
        counted(tournament.battles, "battle")
    );
    let played = with_practice(study, &played);
    let summary = summary(&comparison);
    documents.push(
        Story { played, ..job.play(|executor| story(study, shown, summary.clone(), executor)) }
            .document(),
    );
    let saved = job.save(study, comparison.battles(), documents);
    job.announce(&summary, || {
        let results_location =
            saved.is_ok().then(|| job.results_location(" and\n--player SIDE=NAME for each side"));
        [
            findings(&comparison),
            format!("{}\n{}", results_location.unwrap_or_default(), verdict(&comparison)),
        ]
    })?;
    saved.map(|()| Exit::Done)
}
