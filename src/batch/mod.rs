//! Plays many battles on many threads and adds up what happened, for any system.
//!
//! Tallies are integers and each battle's dice depend only on its number, so the totals are the
//! same however the work is shared out.

mod checkpoint;
mod cluster;
mod contrast;
mod counter;
mod course;
mod executor;
mod game;
mod measure;
mod practice;
mod request;
mod runner;
mod scoreboard;
mod shard;
mod tally;
mod unspent;
mod verdict;
mod waves;

pub use checkpoint::{Checkpoint, Contents, Header};
pub use cluster::{Cluster, play_task};
pub use contrast::{BaselineReadings, Contrast};
pub use counter::Counter;
pub use executor::{Executor, InMemory};
pub use game::{DynGame, Learner, Round};
pub use measure::{Form, Measure, Overall, Quantity, Scarcity};
pub use practice::PracticeRequest;
pub use request::{BatchRequest, CompiledVariant, Detail, Label, Played, key_of};
pub use runner::{Log, Total, outcomes, play, play_on, play_variants, readings};
pub use scoreboard::{Score, Scoreboard};
pub use shard::Shard;
pub use tally::{Counts, Curve, PackedTally, Tally, TurnTally, UseTally};
pub use verdict::{Verdict, Verdicts};
pub use waves::Wave;

use std::sync::{Mutex, MutexGuard, PoisonError};

/// What has been played is still worth saving if another thread has panicked.
pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
