//! `scenario`: rolls up one battle for a real table.

use std::fs::{self, File};
use std::io::Write;

use super::arguments::ScenarioArguments;
use super::job_options::{check_is_no_file, default_folder};
use super::{open, warn_of_battles};
use crate::error::Error;
use crate::input::Problem;
use crate::output::rolled::Rolled;

/// Returns what to tell the user. Each pair of files gets the next number, so that none that he has
/// edited is ever replaced.
pub fn scenario(arguments: &ScenarioArguments) -> Result<String, Error> {
    let study = open(&arguments.study).map_err(Error::input)?;
    study.check_signature().map_err(Error::input)?;
    warn_of_battles(&arguments.study);
    let resolved = study.resolved(study.find_variant(&arguments.variant).map_err(Error::input)?);
    let folder = arguments.out.clone().unwrap_or_else(|| default_folder(&study.name, "scenario"));
    check_is_no_file(&folder)?;
    let paths =
        |number: u64| ["html", "toml"].map(|kind| folder.join(format!("scenario-{number}.{kind}")));
    let number = (1..)
        .find(|&number| paths(number).iter().all(|path| fs::symlink_metadata(path).is_err()))
        .expect("there is no end of numbers");

    let battle = arguments.battle.unwrap_or(number);
    let (log, scenario) = resolved.game().set_up(study.seed, battle);
    let scenario = scenario.ok_or_else(|| {
        let problem = Problem::new(format!(
            "the scenario of {} is fixed, so there is nothing to roll",
            study.name
        ));
        Error::input(problem.help(match study.system.approaches {
            [] => "this system has no ground to set out: try `sandtable scenario approaches`",
            _ => r#"give the study scenario = "generated", or try `sandtable scenario approaches`"#,
        }))
    })?;
    let rolled = Rolled { study: &study, battle, sides: resolved.sides, log, scenario };

    fs::create_dir_all(&folder).map_err(Error::file("make the folder", &folder))?;
    let paths @ [map, file] = &paths(number);
    for (path, text) in paths.iter().zip([rolled.page(), rolled.file()]) {
        File::create_new(path)
            .and_then(|mut file| file.write_all(text.as_bytes()))
            .map_err(Error::file("write", path))?;
    }
    let told = format!(
        "{}\nThe map to print is {}.\nThe scenario to edit is {}.\n",
        rolled.text(),
        map.display(),
        file.display()
    );
    Ok(if arguments.study.quiet { String::new() } else { told })
}
