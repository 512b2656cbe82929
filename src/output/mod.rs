//! Everything that is printed or written. It works from finished tallies and lists of events, and
//! does not know how battles are played.

mod bands;
mod cells;
pub mod check;
pub mod compare;
mod files;
mod folder;
pub mod hand_out;
pub mod listings;
mod partial;
mod preamble;
mod prose;
pub mod replay;
pub mod report;
pub mod run;
pub mod schema;
pub mod sensitivity;
pub mod train;
pub mod tune;

pub use folder::{Document, Folder, replace_page};
pub use partial::{PARTIAL_FILE, write_partial};
