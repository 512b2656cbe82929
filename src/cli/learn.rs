//! `learn`: teaches a rulebook's player, and saves its weights.

use super::arguments::LearnArguments;
use super::job::start_threads;
use super::{Exit, open, progress, tell};
use crate::analysis;
use crate::error::Error;
use crate::input::Problem;
use crate::output::backup::write_file;

pub fn learn(arguments: &LearnArguments) -> Result<Exit, Error> {
    let (study, out) = (open(&arguments.study).map_err(Error::input)?, &arguments.out);
    // A slip in the name is found now, and not after all the battles.
    let folder = std::path::Path::new(".").join(out.parent().unwrap_or(out));
    if out.is_dir() || !folder.is_dir() {
        let problem = Problem::new(format!("the weights cannot be saved as {}", out.display()));
        return Err(Error::input(problem.help("give a file's name, in a folder that exists")));
    }
    let pool = start_threads(arguments.threads.map_or(0, usize::from))?;
    let bar = progress::bar(arguments.study.quiet);
    bar.set_length(study.battles);
    let model = pool.install(|| analysis::learn(&study, |battles| bar.inc(battles), &()));
    bar.finish_and_clear();
    let text = serde_json::to_string(&model.map_err(Error::input)?).expect("it is plain data");
    // With a row on each line, two sets of weights can be compared.
    let text = text.replace("],", "],\n").replace("},", "},\n") + "\n";
    write_file(out, text.as_bytes(), tell).map(|()| Exit::Done)
}
