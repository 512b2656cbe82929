//! The rule systems, a folder each. None knows of another, of files, or of statistics.

pub mod brigadier;
pub mod deadly_divisor;
pub mod dice_assignment;
pub mod naval;
