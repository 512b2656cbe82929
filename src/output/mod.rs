//! Everything that is printed or written. It works from finished tallies and lists of events, and
//! does not know how battles are played.

mod battle_log;
mod cells;
pub mod findings;
mod folder;
pub mod listings;
mod prose;
pub mod replay;
mod tables;

pub use battle_log::BattleLog;
pub use folder::Folder;
