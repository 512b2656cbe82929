//! What the games played in inches on an open table have in common: the scenario and its generator,
//! terrain, movement, contact, objectives and victory, and the parts of tactics that rest on those.

mod board;
mod deployment;
mod events;
mod extension;
mod field;
mod generator;
mod hand_out;
mod layout;
mod lists;
mod mover;
mod narration;
mod notes;
mod places;
mod rules;
mod scenario;
pub mod tactics;
#[cfg(test)]
pub mod testing;
mod umpire;
mod units;
mod victory;

pub use board::Board;
pub use events::{Command, TableEvent, sheet_cues, spot, unit_cue};
pub use extension::Extension;
pub use field::{Contact, Field, Status};
pub use generator::{Approach, GeneratorRules};
pub use layout::{Layout, Objective, Piece};
pub use lists::{BRIGADES, FORM, OBJECTIVES, TERRAIN, UNITS};
pub use mover::{Manoeuvre, Mover, Pace};
pub use narration::result_in_words;
pub use rules::{CommonRules, DISTANCES, FRONTAGES, TableRules, TerrainKinds, open_ground};
pub use scenario::{Needs, Scenario};
pub use umpire::Umpire;
pub use units::{Arm, Brigade, BrigadeId, Order, Outfit, Place, Unit, UnitId};
pub use victory::{Ending, Points, VictoryRules};
