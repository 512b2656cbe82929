//! The rulebooks, the engine and the player together.

mod battles;
mod conformance;
mod expert;
mod generated;
mod lanes;
mod players;
mod random;
mod scripted;

use std::path::Path;

use sandtable_engine::{Event, Options, Start};

use super::Game;
use crate::catalog::{BuiltIn, Entry, studies};

/// That of the tests which do not say.
const SYSTEM: &str = "staff-points";
const CONFIGS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/configs");

/// The name of each that is in `configs/`.
fn rulebooks() -> Vec<String> {
    let files = std::fs::read_dir(Path::new(CONFIGS).join("rulebooks")).unwrap();
    let names = files.map(|file| file.unwrap().file_name().into_string().unwrap());
    let mut names =
        Vec::from_iter(names.filter_map(|name| name.strip_suffix(".rules").map(str::to_owned)));
    names.sort();
    names
}

fn system(name: &str) -> &'static Entry {
    Entry::find(name).unwrap()
}

/// The baseline of a study.
pub fn rulebook_game(study: &str, edits: &[&str]) -> Result<Game, String> {
    let study = crate::study::from_text(study, edits).map_err(|problem| problem.to_string())?;
    Ok(*(study.compile(0) as Box<dyn std::any::Any>).downcast().expect("it is a rulebook"))
}

fn game(lines: &str) -> Game {
    rulebook_game(&format!("system = '{SYSTEM}'\n{lines}"), &[])
        .unwrap_or_else(|refusal| panic!("{refusal}"))
}

/// Those of each battle, in the order of their numbers.
fn events(
    game: &Game,
    mut starts: impl Iterator<Item = Start>,
    options: Options,
) -> Vec<Vec<Event>> {
    let mut all = std::collections::BTreeMap::new();
    game.play(
        game.model(),
        &mut starts,
        (Options { keeps_events: true, ..options }, None),
        &mut |battle| {
            all.insert(battle.number, battle.events.to_vec());
        },
    );
    all.into_values().collect()
}
