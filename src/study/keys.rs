//! A study's own keys, and the limits of their values.

pub const MOST_BATTLES: u64 = 1_000_000_000_000;
/// The largest whole number that TOML can hold.
pub const LARGEST_SEED: i64 = i64::MAX;
pub(super) const OWN_KEYS: &[&str] = &[
    "format", "title", "system", "battles", "seed", "variants", "sweep", "expect", "compare",
    "tune", "practice", "pairs",
];
