//! The parts of a player that rest on the table alone, whatever the system.

mod duties;
mod missions;
mod pilot;
mod prospects;
mod random_moves;
mod strategy;

pub use duties::Duties;
pub use missions::{Errand, Mission, offer_missions};
pub use pilot::{Manner, Motive, Pilot};
pub use prospects::{clear_lead, worth};
pub use random_moves::random_move;
pub use strategy::{Strategy, knobs_by_brigade};
