//! `learn`: teaches a rulebook's player, and saves its weights.

use std::path::Path;

use sandtable_player::Model;

use super::arguments::LearnArguments;
use super::threads::start_threads;
use super::{Exit, open, progress, tell};
use crate::analysis;
use crate::error::Error;
use crate::input::Problem;
use crate::output::backup::write_file;
use crate::study::read_bytes;

pub fn learn(arguments: &LearnArguments) -> Result<Exit, Error> {
    let (study, out) = (open(&arguments.study).map_err(Error::input)?, &arguments.out);
    // A slip in the name is found now, and not after all the battles.
    let folder = Path::new(".").join(out.parent().unwrap_or(out));
    if out.is_dir() || !folder.is_dir() {
        let problem = Problem::new(format!("the weights cannot be saved as {}", out.display()));
        return Err(Error::input(problem.help("give a file's name, in a folder that exists")));
    }
    let first = arguments.from.as_deref().map(read_weights).transpose().map_err(Error::input)?;
    let pool = start_threads(arguments.threads.map_or(0, usize::from))?;
    let bar = progress::bar(arguments.study.quiet);
    bar.set_length(study.battles);
    let model = pool.install(|| {
        analysis::learn(&study, first.unwrap_or_default(), |battles| bar.inc(battles), &())
    });
    bar.finish_and_clear();
    let text = serde_json::to_string(&model).expect("it is plain data");
    // With a row on each line, two sets of weights can be compared.
    let text = text.replace("],", "],\n").replace("},", "},\n") + "\n";
    write_file(out, text.as_bytes(), tell).map(|()| Exit::Done)
}

fn read_weights(path: &Path) -> Result<Model, Problem> {
    const LARGEST: u64 = 64 << 20;

    serde_json::from_slice(&read_bytes(path, LARGEST)?).map_err(|error| {
        Problem::new(format!("{} is not a file of weights: {error}", path.display()))
            .help("give a file that `sandtable learn` has written")
    })
}
