//! The rulebook, the engine and the player together, on Staff Points.

mod battles;
mod lanes;
mod players;
mod scripted;

use sandtable_engine::{Event, Options, Start};

use super::Game;
use crate::conformance::rulebook_game;

const SYSTEM: &str = "staff-points";

fn try_game(lines: &str) -> Result<Game, String> {
    rulebook_game(&format!("system = '{SYSTEM}'\n{}", lines.replace("FIRST", "union")), &[])
}

fn game(lines: &str) -> Game {
    try_game(lines).unwrap_or_else(|refusal| panic!("{refusal}"))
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
        Options { keeps_events: true, ..options },
        &mut |battle| {
            all.insert(battle.number, battle.events.to_vec());
        },
    );
    all.into_values().collect()
}
