//! The command line: arguments in, text and an exit code out.

mod arguments;
mod autosave;
mod cache;
mod cached_executor;
mod check;
mod compare;
mod executor;
mod games;
mod handout;
mod init;
mod job;
mod job_options;
mod learn;
mod manuals;
mod merge;
mod odds;
mod price;
mod progress;
mod replay;
mod report;
mod resume;
mod run;
mod scenario;
mod sensitivity;
mod stop_signal;
mod story;
mod threads;
mod train;
mod tune;
mod workbench;
mod worker;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::Parser;

use self::arguments::{Arguments, Command, StudyArguments};
use crate::catalog;
use crate::error::Error;
use crate::input::Problem;
use crate::output::{listings, schema};
use crate::study::{self, Study};

#[derive(Clone, Copy)]
enum Exit {
    Done = 0,
    MachineFailed = 1,
    BadInput = 2,
    NotMet = 3,
    Interrupted = 130,
}

/// Runs the `sandtable` command on this process's arguments.
pub fn command_line() -> ExitCode {
    let exit = execute(Arguments::parse().command).unwrap_or_else(|error| {
        tell(&error.to_string());
        if error.is_bad_input() { Exit::BadInput } else { Exit::MachineFailed }
    });
    ExitCode::from(exit as u8)
}

fn execute(command: Command) -> Result<Exit, Error> {
    let text = match command {
        Command::Run(arguments) => return run::run(&arguments),
        Command::Compare(arguments) => return compare::compare(&arguments),
        Command::Tune(arguments) => return tune::tune(&arguments),
        Command::Sensitivity(arguments) => return sensitivity::sensitivity(&arguments),
        Command::Price(arguments) => return price::price(&arguments),
        Command::Games(arguments) => return games::games(&arguments),
        Command::Train(arguments) => return train::train(&arguments),
        Command::Learn(arguments) => return learn::learn(&arguments),
        Command::Workbench(arguments) => return workbench::workbench(&arguments),
        Command::Merge(arguments) => return merge::merge(&arguments),
        Command::PlayTask { recipe } => return worker::work(&recipe),
        Command::Report { folder, against } => Ok(report::report(&folder, against.as_deref())?),
        Command::Init { name } => Ok(init::init(&name)?),
        Command::Scenario(arguments) => Ok(scenario::scenario(&arguments)?),
        Command::Handout(arguments) => Ok(handout::handout(&arguments)?),
        Command::Replay(arguments) => replay::replay(&arguments),
        Command::Odds(arguments) => odds::odds(&arguments),
        Command::Rules { system, csv } => {
            study::open_system(&system).map(if csv { listings::rules_csv } else { listings::rules })
        }
        Command::Knobs { system, csv } => {
            study::open_system(&system).map(if csv { listings::knobs_csv } else { listings::knobs })
        }
        Command::Rulebook { system } => listings::house_rule(&system).map_or_else(
            || study::open_system(&system).map(|own| own.book.texts.rulebook.text.clone()),
            Ok,
        ),
        Command::Reference { page } => manuals::reference(&page),
        Command::List => Ok(listings::built_ins()),
        Command::Check(arguments) => Ok(check::check(&arguments)?),
        Command::Schema { system: None } => Ok(schema::study_schema(&catalog::systems())),
        Command::Schema { system: Some(system) } => {
            study::open_system(&system).map(|system| schema::study_schema(&[system]))
        }
        Command::Completions { shell } => Ok(manuals::completions(shell)),
        Command::Man => Ok(manuals::man_page()),
    };
    print(&text.map_err(Error::input)?).map(|()| Exit::Done)
}

/// A reader that has had enough, as `head` soon has, is no failure.
fn print(text: &str) -> Result<(), Error> {
    let mut out = io::stdout().lock();
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::machine("write to standard output", error))
        }
        _ => Ok(()),
    }
}

/// If standard error cannot be written, there is nowhere left to say so.
fn tell(message: &str) {
    let _ = writeln!(io::stderr(), "{message}");
}

fn open(arguments: &StudyArguments) -> Result<Study, Problem> {
    let mut study = study::open(&arguments.study, &arguments.set)?;
    study.warnings.iter().for_each(|warning| tell(&warning.as_warning()));
    study.battles = arguments.battles.unwrap_or(study.battles);
    study.seed = arguments.seed.unwrap_or(study.seed);
    study.practice = arguments.practice.or(study.practice);
    study.pairs = arguments.pairs.or(study.pairs);
    study.untaught().iter().for_each(|warning| tell(&warning.as_warning()));
    Ok(study)
}

/// A command that shows one battle takes `--battles` as any other does, but has no use for it.
fn warn_of_battles(arguments: &StudyArguments) {
    if arguments.battles.is_some() {
        let problem = Problem::new("--battles does nothing here, as only one battle is shown");
        tell(&problem.help("did you mean --battle?").as_warning());
    }
}
