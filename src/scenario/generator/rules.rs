//! The generator's parameters. Both sides share them all. Troops move and die at a different rate in
//! each system, so each has its own defaults for those that keep the approaches in balance.

use std::sync::Arc;

use crate::input::{
    Cursor, Decimal, Group, KeyPath, Node, Parameter, Problem, Setting, choices, parameters,
};
use crate::scenario::DISTANCES;
use sandtable_ground::{Grid, Length};

/// On a grid these are whole cells, of which each has a least.
const LENGTHS: [(&str, i32); 9] = [
    ("centre_gap", 0),
    ("end_gap", 0),
    ("wide_end_gap", 0),
    ("flank_strip", 0),
    ("spacing", 0),
    ("rearguard_depth", 0),
    ("objective_radius", 0),
    ("scatter_step", 0),
    ("late_for_each", 1),
];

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
        /// The share of a flank or frontal defender's stands that is away watching other roads,
        /// rounded up to whole units.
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

impl GeneratorRules {
    /// On a `grid`, each length starts as the nearest number of cells to its inches.
    pub fn parameters(path: &KeyPath, grid: Option<Grid>) -> Vec<Parameter> {
        let mut parameters = Vec::new();
        Self::describe(path, &mut parameters);
        let Some(grid) = grid else { return parameters };
        for own in &mut parameters {
            let Some((_, least)) = LENGTHS.iter().find(|(name, _)| own.path == path.join(*name))
            else {
                continue;
            };
            let (inches, limits) = (
                own.default.as_number().expect("it is a length"),
                *least..=Grid::MOST_CELLS_A_SIDE,
            );
            let cells = (inches / Length(grid.pitch).inches()).round() as i32;
            own.default = Node::whole(cells.max(1));
            own.allowed = format!("{} cells", i32::allowed(limits.clone()));
            (own.schema, own.moves_of_its_type) = (i32::schema(limits), Arc::new(i32::moves));
        }
        parameters
    }

    pub fn read_on(written: &Cursor<'_>, grid: Option<Grid>) -> Result<Self, Problem> {
        for (name, least) in LENGTHS.into_iter().filter(|_| grid.is_some()) {
            written.require(name)?.whole(least..=Grid::MOST_CELLS_A_SIDE)?;
        }
        Self::read(written)
    }
}

choices! {
    pub enum Theatre {
        Eastern = "eastern",
        Western = "western",
    }
}
