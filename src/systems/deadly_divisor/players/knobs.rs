//! The numbers behind the players' judgement. A worth is in enemy cards. The defaults come from
//! `sandtable train`.

use crate::engine::knobs;

const THINKERS: &[&str] = &["regular", "expert"];

knobs! {
    /// How a side moves and fights.
    pub struct Doctrine for side {
        /// Imagined battles for each idea on a draw, in a close battle. More play better, and slower.
        [&["expert"]] rollouts: i32 = 200, in 1..=10_000, step 0;
        /// The worth of a box on an enemy's sheet.
        [THINKERS] wear: f32 = 0.1, in 0..=10, step 0.03;
        /// How much the volley that a unit would draw counts against coming into range.
        [THINKERS] caution: f32 = 0.048, in 0..=10, step 0.25;
        /// What the melee must look likely to gain, for a unit to charge.
        [THINKERS] charge_bar: f32 = -0.13, in -10..=10, step 0.12;
        /// How much more dearly it holds its cards when it has fewer to spare than the enemy.
        [THINKERS] thrift: f32 = 0.55, in 0..=1, step 0.25;
        /// The worth of a move towards the fight.
        [THINKERS] advance: f32 = 0.068, in 0..=10, step 0.05;
        /// How much more that is worth for each move that a unit is from the enemy.
        [THINKERS] rally: f32 = 0.5, in -1..=10, step 0.15;
        /// How far off a unit halts that cannot yet come into range, as a share of a fast move and
        /// its range.
        [THINKERS] lurk: f32 = 0.44, in 0..=3, step 0.15;
        /// A defender goes out to meet an enemy that is so many moves from it.
        [THINKERS] sally: f32 = 7.8, in 0..=64, step 1.0;
        /// The share of the turns after which it goes out to any, since a draw is no win.
        [THINKERS] patience: f32 = 0.25, in 0..=1, step 0;
        /// A defender makes for its city when an enemy is so many moves from that.
        [THINKERS] alarm: f32 = 1.5, in 0..=64, step 0.8;
        /// An attacker makes for the city, unless an enemy is so many moves from it.
        [THINKERS] engage: f32 = 5.6, in 0..=64, step 1.0;
        /// The worth of getting a unit out of reach, for each 1 in 1 that it would fail a test.
        [THINKERS] retire: f32 = 0.03, in 0..=10, step 0.3;
        /// The worth of an enemy volley that it escapes by keeping a move back.
        [&["balanced"]] reserve: f32 = 0.56, in 0..=10, step 0.1;
    }
}
