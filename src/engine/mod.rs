//! The protocol that every rule system follows. It says nothing of units, boards or cards: a
//! [`System`] compiles a variant into a [`Game`], whose rules step a battle, ask [`Player`]s to
//! choose, and announce [`Event`]s to an [`Observer`]. Its [`Imagination`] gives it an expert.

mod credit;
mod cue;
mod game;
mod knob;
mod look_ahead;
mod notes;
mod observer;
mod odds;
mod session;
mod side;
mod system;

pub use cue::{Cue, Gait, Shape, Spot};
pub use game::{Account, Game, Outcome, Outline, Player, Vocabulary};
pub use knob::Knob;
pub(crate) use knob::knobs;
pub use look_ahead::Imagination;
pub use notes::{Ban, Currency, Edit, Grant, Notes, rule_path};
pub use observer::{Axis, Event, Fact, Facts, Flow, LogEntry, Loss, Observer, Recorder};
pub use odds::{Mechanic, Odds};
pub use session::Session;
pub use side::{BOTH, DRAW, Side, read_side_names};
pub use system::{Setup, System};
