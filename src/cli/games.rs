//! `games`: sets a sheet of real games beside the simulated ones.

use super::arguments::GamesArguments;
use super::job::Job;
use super::job_options::JobOptions;
use super::story::{ShownVariant, story};
use super::{Exit, open, tell};
use crate::analysis::games::{candidates, compare};
use crate::error::Error;
use crate::output::games::{Compared, FILE_NAMES, documents, findings, played, summary};
use crate::output::practice::with_practice;
use crate::output::report::Story;
use crate::study::{BASELINE, Plan, RealGames, Variant, expert_battles};

pub fn games(arguments: &GamesArguments) -> Result<Exit, Error> {
    let (mut study, mut warnings) = (open(&arguments.job.study).map_err(Error::input)?, Vec::new());
    let outline = study.compile(0).outline();
    let real = RealGames::read(&arguments.file, &outline, &mut warnings);
    warnings.iter().for_each(|warning| tell(&warning.as_warning()));
    let real = real.map_err(Error::input)?;
    study.plan =
        Plan { skill_check: arguments.skill_check.or(study.plan.skill_check), ..Plan::default() };
    let candidates = candidates(&study, expert_battles(study.plan.skill_check, study.battles))
        .map_err(Error::input)?;
    let baseline = &candidates[0].resolved;
    let others = candidates[1..]
        .iter()
        .map(|own| Variant::new(own.resolved.name().to_owned(), &own.resolved, baseline));
    study.replace_variants(Vec::new(), others.collect());

    let options = JobOptions::new(&arguments.job, &study, "games")?;
    let job = Job::start(options, &study, "games", Vec::new(), FILE_NAMES)?;
    let comparison = job.play(|executor| compare(&study, &candidates, &real, executor));
    let shown = ShownVariant {
        variant: BASELINE,
        resolved: baseline,
        players: None,
        battles: study.battles,
    };
    let compared = Compared {
        study: &study,
        sides: outline.sides,
        real: &real,
        candidates: &candidates,
        comparison,
    };
    let (summary, mut documents) = (summary(&compared), documents(&compared));
    let story = job.play(|executor| story(&study, shown, summary.clone(), executor));
    documents.push(Story { played: with_practice(&study, &played(&compared)), ..story }.document());
    let saved = job.save(&study, study.battles, documents);
    job.announce(&summary, || [findings(&compared), String::new()])?;
    saved?;
    job.say(|| job.results_location(""))?;
    Ok(Exit::Done)
}
