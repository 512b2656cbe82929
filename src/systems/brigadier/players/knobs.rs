//! The numbers behind the players' judgement. Each scales something taken from the rules in force:
//! a casualty roll, a range or a move. The defaults come from `sandtable train`.

use crate::engine::{Knob, knobs};

const THINKERS: &[&str] = &["regular", "expert"];
const RESCUERS: &[&str] = &["balanced", "always-gamble", "never-gamble"];
const BACKERS: &[&str] = &["balanced", "absorb", "always-gamble", "never-gamble"];
const GAMBLERS: &[&str] = &["balanced", "absorb", "melee", "none"];

pub const ALL: &[&[Knob]] = &[Thrift::KNOBS, Style::KNOBS, Doctrine::KNOBS];

knobs! {
    /// What a brigadier does with his BF.
    pub struct Thrift for brigade {
        /// The most BF that he crosses off to keep a unit on the table.
        [RESCUERS] rescue: i32 = 1, in 0..=50, step 1;
        /// The BF that he keeps back from that, but for the last turn or a brigade's last unit.
        [RESCUERS] keep: i32 = 6, in 0..=50, step 1;
        /// He takes any loss for as long as he has more BF than this.
        [RESCUERS] shield_above: i32 = 10, in 0..=50, step 1;
        /// What a point of BF must gain in a melee, in casualty rolls.
        [BACKERS] backing_price: f32 = 0.36, in 0..=100, step 0.15;
        /// The least chance at which he tries for a second action, out of the enemy's range.
        [GAMBLERS] gamble_marching: i32 = 65, in 0..=101, step 10;
        /// The same within it.
        [GAMBLERS] gamble_fighting: i32 = 80, in 0..=101, step 6;
    }
}

knobs! {
    /// How a brigade moves and fights. A worth is in casualty rolls.
    pub struct Style for brigade {
        /// It stays where it is until this turn.
        [THINKERS] advance_from: i32 = 1, in 1..=1001, step 1;
        /// The share of its longest range at which a regiment stops to fire.
        [THINKERS] stand_off: f32 = 0.1, in 0..=1, step 0.1;
        /// The same for a battery.
        [THINKERS] gun_stand_off: f32 = 0.41, in 0..=1, step 0.1;
        /// How far a unit goes out of its way for cover, in moves.
        [THINKERS] detour: f32 = 1.0, in 0..=10, step 0.25;
        /// How far from its objectives it goes to fight when it is ahead, in moves.
        [THINKERS] leash: f32 = 2.5, in 0..=100, step 0.5;
        /// How far inside an objective's rim a keeper goes, as a share of its radius.
        [THINKERS] depth: f32 = 0.05, in 0.02..=1, step 0.2;
        /// The worth of a keeper's move towards its objective.
        [THINKERS] claim: f32 = 0.15, in 0..=100, step 0.15;
        /// The worth of a move that brings a unit nearer to its target.
        [THINKERS] closing: f32 = 0.13, in 0..=100, step 0.1;
        /// The worth of a move into cover.
        [THINKERS] sheltering: f32 = 0.25, in 0..=100, step 0.15;
        /// A unit with this many circles or fewer leaves the table.
        [THINKERS] spent_at: i32 = 0, in 0..=1000, step 2;
        /// What falling back from a melee is thought to cost.
        [THINKERS] repulse: f32 = 0.2, in 0..=100, step 0.3;
        /// What a charge must look likely to gain.
        [THINKERS] charge_bar: f32 = 0.3, in -100..=100, step 0.2;
        /// A unit backs out of contact if its chance in the melee is under this.
        [THINKERS] back_away: f32 = 0.33, in 0..=1, step 0.12;
    }
}

knobs! {
    /// What the whole side has to agree on.
    pub struct Doctrine for side {
        /// Imagined battles for each idea in a phase, in a close battle. More play better, and slower.
        [&["expert"]] rollouts: i32 = 60, in 1..=10_000, step 0;
        /// Units sent to stand on each objective that the enemy is near.
        [THINKERS] keepers: i32 = 1, in 0..=200, step 1;
        /// How much an enemy's distance from the objectives counts against going after it.
        [THINKERS] objective_pull: f32 = 0.05, in 0..=10, step 0.3;
        /// How much more a hit is worth on a unit that is thought to have half a roster left.
        [THINKERS] focus: f32 = 0.15, in 0..=5, step 0.2;
        /// How much more a hit on a gun is worth.
        [THINKERS] gun: f32 = 0.18, in -0.9..=5, step 0.2;
        /// The worth, in casualty rolls, of each victory point that rides on a unit's place.
        [THINKERS] storm: f32 = 0.15, in 0..=10, step 0.15;
    }
}
