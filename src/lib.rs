//! A Monte Carlo balance simulator for tabletop wargame rules.
//!
//! Most people want the `sandtable` command. The library opens a [`Study`], runs it, and gives
//! back its [`Results`]:
//!
//! ```
//! let study = sandtable::Study::open("meeting", &["battles=200", "players.confederate.tactics=random"])?;
//! let results = study.run();
//! let score = results.measure("baseline", "score.union")?.expect("battles were played");
//! assert!(score.low > 0.5);
//! # Ok::<(), sandtable::Error>(())
//! ```
//!
//! To play rules of your own, write them as a rulebook and name its file as the study's `system`.

// Imports run one way, down this list; `docs/architecture.md` says what each layer must not know.
mod api;

mod cli;

mod output;

mod analysis;

mod study;

mod catalog;

mod rulebook;

mod batch;

mod scenario;

mod game;

mod dice;
mod stats;

mod disk;
mod error;
mod input;
mod lists;
mod words;

pub use api::{Results, Study};
pub use cli::command_line;
pub use error::Error;
pub use stats::Estimate;

/// Property tests run the same cases every time, so that a failure can be repeated.
#[cfg(test)]
fn seeded_cases(cases: u32) -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config { cases, rng_seed: RngSeed::Fixed(1990), failure_persistence: None, ..Config::default() }
}
