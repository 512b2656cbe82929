//! Proves `docs/new-system.md`: a game from outside the crate gets the library and the commands.
//!
//! With `SKIRMISH` set, this program is `sandtable` with that game added. The tests run it so.

mod game;
mod tests;

use std::process::ExitCode;

use game::Skirmish;

fn command() -> ExitCode {
    sandtable::register::<Skirmish>().expect("its names and defaults are in order");
    sandtable::command_line()
}

fn main() -> ExitCode {
    if std::env::var_os("SKIRMISH").is_some() { command() } else { tests::run() }
}
