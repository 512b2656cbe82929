//! The command line: arguments in, text and an exit code out.

mod arguments;
mod check;
mod compare;
mod hall;
mod init;
mod job;
mod keeper;
mod manuals;
mod merge;
mod progress;
mod replay;
mod report;
mod resume;
mod run;
mod scenario;
mod sensitivity;
mod train;
mod tune;
mod worker;

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use clap::Parser;

use self::arguments::{Arguments, Command, OddsArguments, StudyArguments};
use crate::catalog;
use crate::error::Error;
use crate::input::{Cursor, Node, Problem, merge, parse_assignment, suggest};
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
        Command::Train(arguments) => return train::train(&arguments),
        Command::Merge(arguments) => return merge::merge(&arguments),
        Command::PlayTask { recipe } => return worker::work(&recipe),
        Command::Report { folder, against } => Ok(report::report(&folder, against.as_deref())?),
        Command::Init { name } => Ok(init::init(&name)?),
        Command::Scenario(arguments) => Ok(scenario::scenario(&arguments)?),
        Command::Replay(arguments) => replay::replay(&arguments),
        Command::Odds(arguments) => odds(&arguments),
        Command::Rules { system, csv } => catalog::Entry::find(&system).map(if csv {
            listings::rules_csv
        } else {
            listings::rules
        }),
        Command::Knobs { system, csv } => catalog::Entry::find(&system).map(if csv {
            listings::knobs_csv
        } else {
            listings::knobs
        }),
        Command::List => Ok(listings::built_ins()),
        Command::Check(arguments) => Ok(check::check(&arguments)?),
        Command::Schema => Ok(schema::study_schema()),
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
    Ok(study)
}

fn odds(arguments: &OddsArguments) -> Result<String, Problem> {
    let system = catalog::Entry::find(&arguments.system)?;
    let mechanic = system
        .mechanics
        .iter()
        .find(|mechanic| mechanic.name == arguments.mechanic)
        .ok_or_else(|| {
            Problem::new(format!("{} has no mechanic called `{}`", system.name, arguments.mechanic))
                .help(suggest(
                    &arguments.mechanic,
                    system.mechanics.iter().map(|mechanic| mechanic.name),
                ))
        })?;
    let rules = study::rules_alone(system, &arguments.set)?;
    let work_out = || {
        let mut keys = Node::empty_table();
        for key in &arguments.keys {
            let given = parse_assignment(key, "the command line", Path::new(""))?;
            if let Some(twice) = given.entries().iter().find(|entry| keys.get(&entry.key).is_some())
            {
                return Err(Problem::new(format!("`{}` is given twice", twice.key))
                    .at(&twice.key_origin)
                    .help("remove one"));
            }
            merge(&mut keys, &given)?;
        }
        let keys = Cursor::new(&keys, mechanic.name);
        keys.only(mechanic.keys)?;
        (mechanic.odds)(&Cursor::new(&rules, "rules"), &keys)
    };
    let odds = work_out().map_err(|problem| {
        problem.note(format!(
            "for example: sandtable odds {} {} {}",
            system.name, mechanic.name, mechanic.example
        ))
    })?;
    Ok(if arguments.csv { listings::odds_csv(&odds) } else { listings::odds(mechanic, &odds) })
}
