//! `train`: searches for a player, saves it and says how much it gained.

use super::arguments::TrainArguments;
use super::job::Job;
use super::{Exit, open};
use crate::analysis::{self, Regimen, Request};
use crate::error::Error;
use crate::output::train::{PLAYER_FILE, documents, file_names, findings};
use crate::study::Plan;

/// What the results folder's study calls the player, so that its battles can be replayed.
const TRAINED: &str = "trained";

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
    let regimen = Regimen::new(&study, &request).map_err(Error::input)?;
    let job = Job::start(&arguments.job, &study, "train", file_names())?;
    let training = job.play(|| analysis::train(&study, regimen, &job.progress));

    study.add_strategy(TRAINED, &training.trained.player);
    let saved = job.save(&study, study.battles, documents(&study, &training));
    job.say(|| findings(&study, &training))?;
    saved?;
    job.say(|| {
        let file = job.folder.path.join(PLAYER_FILE);
        let signpost = job.signpost(&format!(" and\n--player SIDE={TRAINED}"));
        format!(
            "{signpost}To use the player, give {} as a side's entry under [players].\n",
            file.display()
        )
    })?;
    Ok(Exit::Done)
}
