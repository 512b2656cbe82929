//! What the games played on squares have in common: the map, the bones of a scenario, and the
//! events that begin and end a battle.

mod area;
mod board;
mod deployment;
mod events;
mod map;
mod ranks;
mod sight;
mod strategy;

pub use area::{Area, Square};
pub use board::{Board, Needs, Rows, Token, UnitId};
pub use deployment::Footing;
pub use events::{GridEvent, Standing};
pub use map::{Legend, MOST_SQUARES, Map};
pub use ranks::Ranks;
pub use strategy::Strategy;
