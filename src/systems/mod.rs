//! The rule systems, a folder each. None knows of another, of files, or of statistics.

pub mod staff_points;
