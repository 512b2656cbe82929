//! `handout`: writes the pages to play a variant from.

use std::fs;

use super::arguments::HandoutArguments;
use super::cached_executor::CachedExecutor;
use super::job_options::{check_is_no_file, default_folder};
use super::threads::start_threads;
use super::{open, tell};
use crate::analysis::practice;
use crate::batch::{self, Tally};
use crate::error::Error;
use crate::input::Problem;
use crate::output::{handout, replace_page};
use crate::study::{BASELINE, TUNED};
use crate::words::when;

pub const HANDOUT_FILE: &str = "handout.html";
/// The umpire's figures are in whole percents.
const MOST_BATTLES: u64 = 10_000;

/// Returns what to tell the user.
pub fn handout(arguments: &HandoutArguments) -> Result<String, Error> {
    let study = open(&arguments.study).map_err(Error::input)?;
    let is_tuned = study.recorded.as_ref().is_some_and(|own| own.command == "tune");
    let name = arguments.variant.as_deref().unwrap_or(if is_tuned { TUNED } else { BASELINE });
    let variant = study.find_variant(name).map_err(Error::input)?;
    let folder = arguments.out.clone().unwrap_or_else(|| default_folder(&study.name, "handout"));
    check_is_no_file(&folder)?;
    fs::create_dir_all(&folder).map_err(Error::file("make the folder", &folder))?;

    let executor = CachedExecutor::new(&study, &arguments.study);
    let tally = start_threads(arguments.threads.map_or(0, usize::from))?.install(|| {
        let compiled = practice::compiled(&study, variant, |own| own, &executor);
        let mut tally = Tally::new(&compiled.game.outline());
        batch::play_on(
            &mut tally,
            &compiled,
            study.seed,
            study.battles.min(MOST_BATTLES),
            &executor,
        );
        tally
    });
    executor.bar.finish_and_clear();
    let (resolved, path) = (study.resolved(variant), folder.join(HANDOUT_FILE));
    let handout = handout::handout(&study, &resolved, arguments.battle, &tally);
    if !handout.fits_two_pages() {
        let problem = Problem::new("the quick reference is too long for two pages");
        tell(
            &problem
                .help("give the rulebook a `summary`, which is printed in place of its steps")
                .as_warning(),
        );
    }
    replace_page(&path, &handout.page(), tell)?;
    Ok(when(
        !arguments.study.quiet,
        format_args!(
            "Wrote {}. Print it on one side, so that each briefing has its own sheet.\n",
            path.display()
        ),
    ))
}
