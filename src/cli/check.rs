//! `check`: reads a study, and tells it back without playing.

use super::arguments::CheckArguments;
use super::{open, tell};
use crate::error::Error;
use crate::input::Problem;
use crate::output::check::Summary;
use crate::output::{explanation, replace_page};
use crate::study::{self, Space};

/// Returns what to tell the user.
pub fn check(arguments: &CheckArguments) -> Result<String, Error> {
    let (file, edits) = (&arguments.study.study, &arguments.study.set);
    if study::names_a_rulebook(&file.to_string_lossy()) {
        if arguments.map.is_some() {
            return Err(Error::input(
                Problem::new("rules alone have no map").help("check a study instead"),
            ));
        }
        let told = study::open_rules(file, edits)
            .and_then(|(system, rules)| explanation::of_a_file(system, &rules));
        return told
            .map(|told| if arguments.study.quiet { String::new() } else { told })
            .map_err(Error::input);
    }
    let study = open(&arguments.study).map_err(Error::input)?;
    let space = study
        .tune_table
        .is_in_use()
        .then(|| Space::new(&study))
        .transpose()
        .map_err(Error::input)?;
    let idle = study.idle_settings();
    space
        .iter()
        .flat_map(|space| &space.warnings)
        .chain(&idle)
        .for_each(|warning| tell(&warning.as_warning()));

    let summary = Summary::new(&study, space.as_ref());
    let mut told = summary.text() + &explanation::of_house_rules(&study).map_err(Error::input)?;
    if let Some(path) = &arguments.map {
        if !summary.has_map() {
            let problem = Problem::new(format!("{} has no map", study.system.name));
            return Err(Error::input(problem.help("leave out --map")));
        }
        replace_page(path, &summary.page(), tell)?;
        told += &format!("\nThe map is {}.\n", path.display());
    }
    Ok(if arguments.study.quiet { String::new() } else { told })
}
