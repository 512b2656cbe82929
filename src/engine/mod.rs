//! The protocol that every rule system follows. It says nothing of units, boards or cards: a
//! [`System`] compiles a variant into a [`Game`], whose rules step a battle, ask [`Player`]s to
//! choose, and announce [`Event`]s to an [`Observer`].

mod game;
mod observer;
mod odds;
mod side;
mod system;

pub use game::{Account, Game, Outcome, Outline, Player, Session, Vocabulary};
pub use observer::{Axis, Event, Fact, Facts, Flow, LogEntry, Loss, Observer, Recorder};
pub use odds::{Mechanic, Odds};
pub use side::{DRAW, Side, read_side_names};
pub use system::{Setup, System};
