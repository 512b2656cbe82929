//! What `train` prints and writes.

mod findings;

pub use findings::findings;

use std::io::{self, Write};

use super::Document;
use super::cells::{estimate, number, text};
use crate::analysis::Training;
use crate::study::Study;

pub const PLAYER_FILE: &str = "player.toml";
const SCORES_FILE: &str = "training.csv";
const KNOBS_FILE: &str = "knobs.csv";
pub const FILE_NAMES: &[&str] = &[PLAYER_FILE, SCORES_FILE, KNOBS_FILE];

pub fn documents<'a>(study: &'a Study, training: &'a Training) -> Vec<Document<'a>> {
    vec![
        Document::new(PLAYER_FILE, |file| file.write_all(player(study, training).as_bytes())),
        Document::new(SCORES_FILE, |file| scores(study, training, file)),
        Document::new(KNOBS_FILE, |file| knobs(training, file)),
    ]
}

fn player(study: &Study, training: &Training) -> String {
    let about = format!("{} {}", findings::setting(study, training), findings::result(training));
    // A control character in a name would end the comment.
    let lines = textwrap::wrap(&about.replace(char::is_control, " "), 98)
        .into_iter()
        .map(|line| format!("# {line}\n"))
        .collect::<String>();
    format!("{lines}\n{}", training.trained.player.to_toml())
}

fn scores(study: &Study, training: &Training, file: impl Write) -> io::Result<()> {
    let mut writer = csv::Writer::from_writer(file);
    writer.write_record(
        "player,side,battles,score,score_low,score_high,gain,gain_low,gain_high".split(','),
    )?;
    for showing in [&training.untrained, &training.trained].into_iter().chain(&training.tricks) {
        let battles = study.battles * training.regimen.fixtures();
        let start = [showing.name.clone(), text(training.seats()), battles.to_string()];
        writer.write_record(
            [start, estimate(Some(showing.score)), estimate(Some(showing.gain))].concat(),
        )?;
    }
    writer.flush()
}

fn knobs(Training { regimen, trained, .. }: &Training, file: impl Write) -> io::Result<()> {
    let mut writer = csv::Writer::from_writer(file);
    writer.write_record(["knob", "untrained", "trained"])?;
    for knob in &regimen.knobs {
        let [before, after] =
            [&regimen.start, &trained.player].map(|player| number(regimen.value(player, knob)));
        writer.write_record([knob.name, &before, &after])?;
    }
    writer.flush()
}
