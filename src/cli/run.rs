//! `run`: plays a study, saves the results and prints the findings.

use super::arguments::RunArguments;
use super::job::{Job, open_with_plan};
use super::progress::Progress;
use super::report::{Stage, story};
use super::{Exit, tell};
use crate::analysis::{self, Judgement};
use crate::batch::{Watcher, Wave};
use crate::engine::Outcome;
use crate::error::Error;
use crate::output::run::{BattleLog, documents, expectations, file_names, findings, summary};
use crate::study::BASELINE;

struct Spectator<'a> {
    progress: &'a Progress,
    log: Option<BattleLog>,
}

impl Watcher for Spectator<'_> {
    fn expects(&self, battles: u64) {
        self.progress.expects(battles);
    }

    fn played(&self, battles: u64) {
        self.progress.played(battles);
    }

    fn outcomes(&self, variant: usize, wave: Wave, outcomes: &[Outcome]) {
        if let Some(log) = &self.log {
            log.record(variant, wave, outcomes);
        }
    }
}

pub fn run(arguments: &RunArguments) -> Result<Exit, Error> {
    let study = open_with_plan(&arguments.job, &arguments.plan)?;
    let job =
        Job::start(&arguments.job, &study, "run", &file_names(&study, arguments.battles_csv))?;
    let scratch = arguments.battles_csv.then(|| job.folder.scratch_file()).transpose()?;
    let log = scratch.map(|file| BattleLog::new(file, study.variants.len()));
    let spectator = Spectator { progress: &job.progress, log };
    let run = job.play(|| analysis::run(&study, &spectator));
    Job::warn_if_imprecise(&study, run.stop);

    let stage =
        Stage { variant: BASELINE, arena: &study.arena(0), players: None, battles: run.battles() };
    let mut documents = documents(&run, spectator.log);
    documents.push(job.play(|| story(&study, stage, summary(&run))).document());
    // Even if the results cannot be saved, the findings are worth having.
    let saved = job.save(&study, run.battles(), documents);
    job.say(|| findings(&run))?;
    saved?;
    job.say(|| job.signpost(""))?;
    let all_met = run.judgements().all(|judgement| judgement == Judgement::Met);
    if arguments.job.study.quiet && !all_met {
        tell(expectations(&run).trim_end());
    }
    Ok(if all_met { Exit::Done } else { Exit::NotMet })
}
