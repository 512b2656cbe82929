//! Plays many battles on many threads and adds up what happened, for any system.
//!
//! Tallies are integers and each battle's dice depend only on its number, so the totals are the
//! same however the work is shared out.

mod contest;
mod contrast;
mod counter;
mod course;
mod measure;
mod runner;
mod tally;
mod waves;

pub use contest::Contest;
pub use contrast::{Contrast, Yardstick};
pub use measure::{Form, Measure, Overall, Quantity};
pub use runner::{Watcher, play, play_on, play_variants};
pub use tally::{Curve, Tally, TurnTally, Verdict};
pub use waves::Wave;
