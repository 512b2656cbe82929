//! The generator's parameters. Both sides share them all. Troops move and die at a different rate in
//! each system, so each has its own defaults for those that keep the approaches in balance.

use crate::input::{Decimal, choices, parameters};
use crate::scenario::DISTANCES;
use sandtable_ground::Length;

parameters! {
    pub struct GeneratorRules {
        /// Uses the table of approaches as printed, in which the first side's flank march against
        /// an attack is a flank attack on a defender. Otherwise it is a meeting, for either side.
        [Ruling, shared] printed_table: bool = false;
        /// Pairs of approaches that may go again, before the battle is meeting 1.
        [Ruling, shared] agains: i32 = 10, in 1..=100;
        /// How far a zone stops short of the centre line.
        [Ruling, shared] centre_gap: Length = 12, in DISTANCES;
        /// How far a zone stops short of the table's ends.
        [Ruling, shared] end_gap: Length = 12, in DISTANCES;
        /// The same for a frontal attacker, and for both sides in a flank attack.
        [Ruling, shared] wide_end_gap: Length = 24, in DISTANCES;
        /// The width of a flank attacker's strip along one end of the table.
        [Ruling, shared] flank_strip: Length = 12, in DISTANCES;
        /// The share of its stands that a flank attacker sends there, by whole brigades.
        [Ruling, shared] flank_share: Decimal = 0.5, in 0.0..=1.0;
        /// How far apart units are deployed, if that is more than their frontage.
        [Ruling, shared] spacing: Length = 4, in DISTANCES;
        /// The share of a retiring army's stands that is its rearguard, rounded up to whole units.
        [Stated, shared] rearguard_share: Decimal = 0.25, in 0.0..=1.0;
        /// The rearguard deploys within this of the centre line, and the rest behind it.
        [Stated, shared] rearguard_depth: Length = 12, in DISTANCES;
        /// The first turn in which a retiring side may move towards its edge.
        [Ruling, shared] retires_from: i32 = 3, in 1..=1000;
        /// It wins as soon as this share of its stands has left by that edge.
        [Ruling, shared] escapes_with: Decimal = 0.5, in 0.01..=1.0;
        /// The share of a flank or frontal defender's stands that is away watching other roads: the
        /// last units of its list, rounded up.
        [Ruling, shared] reserve_share: Decimal = 0, in 0.0..=0.5, try [0, 0.25];
        /// The turn in which those come on, at their own edge.
        [Ruling, shared] reserve_arrives: i32 = 4, in 2..=1000;
        /// Objectives on the defender's key ground, in a flank or frontal attack.
        [Ruling, shared] objectives: i32 = 2, in 0..=10;
        /// What each is worth. The defender starts with them.
        [Ruling, shared] objective_value: i32 = 15, in 0..=1_000_000;
        /// The radius of each.
        [Ruling, shared] objective_radius: Length = 6, in DISTANCES;
        /// Victory points that a flank or frontal attacker starts with.
        [Ruling, shared] attacker_points: i32 = 0, in 0..=1_000_000, try [15];
        /// Where the battle is, which decides how easily a defender is surprised.
        [Ruling, shared] theatre: Theatre = "eastern";
        /// The least d6 on which a defender is surprised in the eastern theatre; 7 for never.
        [Stated, shared] eastern_surprise: i32 = 6, in 1..=7;
        /// The same in the western.
        [Stated, shared] western_surprise: i32 = 5, in 1..=7;
        /// A retiring side can be surprised too.
        [Ruling, shared] rearguard_surprise: bool = false;
        /// Each brigade dices for whether it is where it was meant to be.
        [Stated, shared] scatter: bool = false;
        /// It is, on a d6 up to this. The next face is left, the next right, and any other back.
        [Stated, shared] scatter_stays: i32 = 3, in 0..=6;
        /// How far it is out on a second d6 of 1-2. It is twice that on 3-4, and three times on 5-6.
        [Stated, shared] scatter_step: Length = 6, in DISTANCES;
        /// A brigade pushed past its own edge is a turn late for each of these, or part of one.
        [Ruling, shared] late_for_each: Length = 6, in 0.1..=Length::MOST_INCHES;
    }
}

choices! {
    pub enum Theatre {
        Eastern = "eastern",
        Western = "western",
    }
}
