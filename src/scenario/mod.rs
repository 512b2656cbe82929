//! A scenario: its ground, its armies, where they start, and the generator that deals it afresh.

mod coordinates;
mod deployment;
mod events;
mod field;
mod generator;
mod layout;
mod lists;
mod map;
mod narration;
mod notes;
mod places;
mod reading;
mod rolled;
mod rules;
mod terms;
#[cfg(test)]
pub mod testing;
mod units;
mod victory;

pub use events::{Board, Points, TableEvent, sheet_cues, spot, unit_cue};
pub use field::Field;
pub use generator::{Approach, GeneratorRules};
pub use layout::{Kind, Layout, Objective, Piece};
pub use lists::{BRIGADES, FORM, GENERATOR, OBJECTIVES, TERRAIN, UNITS};
pub use map::{Letter, Map};
pub use narration::{entries_at_the_start, result_in_words};
pub use places::grid_of;
pub use reading::{Needs, Scenario};
pub use rules::{DISTANCES, FRONTAGES, GroundRules, TerrainKinds, frontage, open_ground};
pub use units::{Brigade, BrigadeId, Order, Outfit, Place, Unit, UnitId};
