//! Everything that is printed or written. It works from finished tallies and lists of events, and
//! does not know how battles are played.

pub mod backup;
mod bands;
mod cells;
pub mod check;
pub mod compare;
mod document;
pub mod explanation;
pub mod files;
mod folder;
pub mod games;
pub mod handout;
mod layouts;
pub mod listings;
pub mod partial;
pub mod players;
pub mod practice;
mod preamble;
pub mod price;
mod prose;
mod reach;
pub mod reference;
pub mod replay;
pub mod report;
pub mod rolled;
pub mod run;
pub mod schema;
pub mod sensitivity;
pub mod train;
pub mod tune;
mod uses;
pub mod warnings;
pub mod workbench;

pub use document::Document;
pub use folder::{CHECKPOINT_FILE, Folder, REPLACED_CHECKPOINT, replace_page};
