//! `train`: searches for a player, saves it and says how much it gained.

use super::arguments::TrainArguments;
use super::job::Job;
use super::job_options::JobOptions;
use super::{Exit, open};
use crate::analysis::{self, Request, TrainingSettings};
use crate::error::Error;
use crate::output::train::{FILE_NAMES, PLAYER_FILE, documents, findings};
use crate::study::Plan;

pub fn train(arguments: &TrainArguments) -> Result<Exit, Error> {
    let mut study = open(&arguments.job.study).map_err(Error::input)?;
    study.plan = Plan::default();
    let request = Request {
        side: arguments.side.as_deref(),
        variants: &arguments.variant,
        brigade: arguments.brigade.as_deref(),
        knobs: &arguments.knobs,
        fixed: &arguments.fixed,
        budget: arguments.budget,
    };
    let settings = TrainingSettings::new(&study, &request).map_err(Error::input)?;
    let options = JobOptions::new(&arguments.job, &study, "train")?;
    let job = Job::start(options, &study, "train", flags(arguments), FILE_NAMES)?;
    let training = job.play(|executor| analysis::train(&study, settings, executor));

    // The folder's own study names the player, so that its battles can be replayed.
    let name = study.add_strategy("trained", &training.trained.player);
    let saved = job.save(&study, study.battles, documents(&study, &training));
    job.say(|| findings(&study, &training))?;
    saved?;
    job.say(|| {
        let file = job.folder.path.join(PLAYER_FILE);
        let results_location = job.results_location(&format!(" and\n--player SIDE={name}"));
        match training.trained.gain.value > 0.0 {
            true => format!(
                "{results_location}To use the player, give {} as a side's entry under [players].\n",
                file.display()
            ),
            false => results_location,
        }
    })?;
    Ok(Exit::Done)
}

/// Those that say who is trained, and how.
fn flags(arguments: &TrainArguments) -> Vec<String> {
    let given = [
        ("side", arguments.side.as_slice()),
        ("variant", &arguments.variant),
        ("brigade", arguments.brigade.as_slice()),
        ("knobs", &arguments.knobs),
        ("fixed", &arguments.fixed),
    ];
    let used = given.into_iter().filter(|(_, values)| !values.is_empty());
    used.map(|(flag, values)| format!("--{flag}={}", values.join(","))).collect()
}
