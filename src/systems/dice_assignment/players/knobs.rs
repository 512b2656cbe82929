//! The numbers behind the players' judgement. Each scales something taken from the rules in force:
//! a volley, a range or a move. The defaults come from `sandtable train`.

use crate::engine::{Knob, knobs};

const THINKERS: &[&str] = &["regular", "expert"];
const JUDGES: &[&str] = &["balanced", "guns-first", "spread"];

pub const ALL: &[&[Knob]] = &[Style::KNOBS, Doctrine::KNOBS];

knobs! {
    /// How a brigade uses its dice. A worth is in volleys, and the move that is worth most gets the
    /// first die.
    pub struct Style for brigade {
        /// It stays where it is until this turn.
        [THINKERS] advance_from: i32 = 1, in 1..=1001, step 1;
        /// The share of its range at which a regiment stops to fire.
        [THINKERS] stand_off: f32 = 0.78, in 0..=1, step 0.12;
        /// The same for a battery.
        [THINKERS] gun_stand_off: f32 = 1.0, in 0..=1, step 0.12;
        /// How far a unit goes out of its way for cover, in moves.
        [THINKERS] detour: f32 = 0.61, in 0..=10, step 0.25;
        /// How far from its objectives it goes to fight when it is ahead, in moves.
        [THINKERS] leash: f32 = 1.0, in 0..=100, step 0.4;
        /// How far inside an objective's rim a keeper goes, as a share of its radius.
        [THINKERS] depth: f32 = 0.7, in 0.02..=1, step 0.2;
        /// The worth of a keeper's move towards its objective.
        [THINKERS] claim: f32 = 3.9, in 0..=100, step 0.8;
        /// The worth of a move towards the enemy, for a regiment with no target.
        [THINKERS] seeking: f32 = 0.68, in 0..=100, step 0.3;
        /// The same for a battery.
        [THINKERS] gun_seeking: f32 = 4.2, in 0..=100, step 0.3;
        /// The worth of a move that brings a unit nearer to its target.
        [THINKERS] closing: f32 = 0.63, in 0..=100, step 0.2;
        /// The worth of a move into cover.
        [THINKERS] sheltering: f32 = 0.064, in 0..=100, step 0.2;
        /// How much more a move is worth for each move that a unit is nearer to its goal.
        [THINKERS] arriving: f32 = 0.42, in -1..=1, step 0.1;
        /// A brigade with this many EP or fewer leaves the table.
        [THINKERS] spent_at: i32 = 9, in 0..=10_000, step 3;
        /// What falling back is thought to cost a unit.
        [THINKERS] repulse: f32 = 0.28, in 0..=100, step 0.4;
        /// What a charge must look likely to gain.
        [THINKERS] charge_bar: f32 = 1.2, in -100..=100, step 0.4;
    }
}

knobs! {
    /// What the whole side has to agree on.
    pub struct Doctrine for side {
        /// Imagined battles for each idea in a half-bound, in a close battle. More play better, and
        /// slower.
        [&["expert"]] rollouts: i32 = 40, in 1..=10_000, step 0;
        /// Units sent to stand on each objective that the enemy is near.
        [THINKERS] keepers: i32 = 4, in 0..=200, step 1;
        /// How much an enemy's distance from the objectives counts against going after it.
        [THINKERS] objective_pull: f32 = 1.0, in 0..=10, step 0.4;
        /// How much more a hit is worth on a brigade that has lost a usual grade of EP.
        [THINKERS] focus: f32 = 0.67, in 0..=20, step 0.8;
        /// The worth, in volleys, of each victory point that rides on a unit's place.
        [THINKERS] storm: f32 = 0.27, in 0..=10, step 0.25;
        /// What a failure must cost for the reserve to go on a test, in volleys for each half-bound
        /// that is left.
        [JUDGES] reserve_bar: f32 = 1.9, in 0..=100, step 0.4;
    }
}
