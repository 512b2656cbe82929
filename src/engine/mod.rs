//! The protocol that every rule system follows. It says nothing of units, boards or cards: a
//! [`System`] compiles a variant into a [`Game`], whose rules step a battle, ask [`Player`]s to
//! choose, and announce [`Event`]s to an [`Observer`]. Its [`Imagination`] gives it an expert.

mod army;
mod battle;
pub mod columns;
mod credit;
mod cue;
mod game;
mod knob;
mod labels;
mod look_ahead;
mod notes;
mod observer;
mod odds;
mod session;
mod side;
mod system;
mod tactics;

pub use army::{MOST_UNITS_A_SIDE, Recruit, deploy, is_placed, seat};
pub use battle::Battle;
pub use cue::{Cue, Gait, Shape, Spot};
pub use game::{
    Account, Encounter, Game, HandOut, Journal, Outcome, Outline, Player, RuleUse, Vocabulary,
};
pub(crate) use knob::knobs;
pub use knob::{Knob, Knobs};
pub use labels::{Entries, Named};
pub use look_ahead::{Imagination, squashed};
pub use notes::{Ban, Currency, Edit, Grant, InactiveRules, Notes, rule_path};
pub use observer::{Axis, Event, Fact, Facts, Flow, LogEntry, Loss, Observer, Recorder};
pub use odds::{Mechanic, Odds, binomial, by_faces, either};
pub use session::Session;
pub use side::{ANY_APPROACH, BOTH, DRAW, Side, read_side_names};
pub use system::{Setup, System};
pub use tactics::{BEST_REPLY, NOVICE, Tactics, TacticsName, USUAL_SPENDING, usual_player};
