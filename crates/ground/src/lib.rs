//! The arithmetic of an open table: distance, sight, going and room to stand.
//!
//! Places are whole hundredths of an inch, so "exactly at range" is exact. Floats appear only in
//! the operations that IEEE 754 fixes to the bit, so every platform plays the same battle.

mod block;
mod buckets;
mod crowd;
mod geometry;
mod grid;
mod home_zone;
mod polygon;
mod sight;
mod spatial_index;
mod square_set;
mod steering;
mod terrain;

pub use block::{Block, Square};
pub use crowd::{Crowd, Route};
pub use geometry::{Edge, Length, Point, Ray, Rect, towards_zero};
pub use grid::{Cells, Grid};
pub use home_zone::HomeZone;
pub use polygon::Polygon;
pub use sight::Sight;
pub use square_set::{Room, SquareSet};
pub use steering::Steering;
pub use terrain::{Effects, Ground};

/// Property tests run the same cases every time, so that a failure can be repeated.
#[cfg(test)]
fn seeded_cases(cases: u32) -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config { cases, rng_seed: RngSeed::Fixed(1990), failure_persistence: None, ..Config::default() }
}
