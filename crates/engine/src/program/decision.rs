//! A compiled choice: its options, and what a player may read for it.

use super::instruction::{Flag, Op, Slot, Spot, Steps, Table, Who};
use sandtable_language::{RouteKind, Span};

/// Something that a player may weigh. Weights are kept by its name.
#[derive(Clone, Debug)]
pub struct Input {
    pub name: String,
    /// Only one side knows it.
    pub is_secret: bool,
    /// It is the same in every lane, and for a unit throughout every battle.
    pub is_fixed: bool,
    pub(crate) table: Table,
    pub(crate) who: Who,
    /// Its table has a column for each unit.
    pub(crate) is_of_a_unit: bool,
    /// A column that is taken from it.
    pub(crate) less: Option<usize>,
    /// What the column is multiplied by.
    pub(crate) scale: f32,
}

impl Input {
    /// One column, as it stands.
    pub(crate) fn new(name: String, Slot { table, cursor }: Slot) -> Self {
        Self {
            name,
            is_secret: false,
            is_fixed: false,
            table,
            who: Who::Cursor(cursor),
            is_of_a_unit: cursor != 0,
            less: None,
            scale: 1.0,
        }
    }

    /// The name of the input that counts the turns after this one.
    pub const TURNS_LEFT: &str = "turns left";
    /// And of that which is the points of a unit's brigade.
    pub const POINTS: &str = "points";
}

/// A place in the rules at which a player chooses.
#[derive(Clone, Debug)]
pub struct Decision {
    pub name: String,
    /// That of its unit.
    pub side: usize,
    /// The side that is asked, which may be the other.
    pub player: usize,
    /// What the side knows of the unit, the battle and the rule that is being played.
    pub inputs: Vec<Input>,
    pub options: Vec<DecisionOption>,
    /// The rulebook gives it options with targets or routes, whether or not any is left open.
    pub is_manoeuvre: bool,
    /// A policy has it take the nearest of its targets.
    pub aims_at_nearest: bool,
    /// To do nothing is no answer while any option is open.
    pub is_compulsory: bool,
    /// It has one option, which must be taken and needs no aim, so no player is asked.
    pub is_automatic: bool,
    /// It is a side's. Its unit is then any of the side's, and its place the middle of the table.
    pub is_of_a_side: bool,
    pub(crate) unit: Who,
    pub(crate) place: Spot,
    pub(crate) previous: Spot,
    pub(crate) target: Slot,
    pub(crate) end: Spot,
    pub(crate) dice: u64,
}

impl Decision {
    /// Whether it is for the same unit in every lane.
    pub fn is_of_one_unit(&self) -> bool {
        matches!(self.unit, Who::Cursor(_))
    }
}

#[derive(Clone, Debug)]
pub struct DecisionOption {
    pub name: String,
    /// A player that has not learnt of it weighs it as the option of this name.
    pub like: Option<String>,
    pub route: Option<RouteKind>,
    /// Its route may end where it begins.
    pub may_stay: bool,
    pub has_target: bool,
    /// A unit that is off the table can take it.
    pub(crate) is_open_to_the_absent: bool,
    /// Its target may be off the table.
    pub(crate) lists_all: bool,
    /// If the rules can refuse the end of its route: what one test of that counts for against a turn's
    /// work, and where it is written.
    pub end_test: Option<(i64, Span)>,
    pub(crate) steps: Option<Steps>,
    /// What the rulebook would have a player think about, for each of its targets or places.
    pub weighs: Vec<String>,
    /// Where its test leaves each of those, and what that is multiplied by.
    pub(crate) weighed: Vec<(Slot, f32)>,
    pub(crate) is_unhindered: bool,
    /// The side that its targets are of.
    pub target_side: usize,
    /// The rules and the policies allow it.
    pub(crate) open: Flag,
    pub(crate) affordable: Flag,
    pub(crate) forced: Flag,
    pub(crate) price: Slot,
    /// In millionths.
    pub(crate) keenness: Option<Slot>,
    /// How far off its target, or the end of its route, may be.
    pub(crate) within: Slot,
    /// The same with its decimal places, if it is fixed for each unit.
    pub(crate) range: Option<(Slot, u32)>,
    pub(crate) test: Trial,
    /// How near an enemy its route stops, and where it has.
    pub(crate) stop: Option<(Slot, Flag)>,
    pub(crate) offered: Flag,
    pub(crate) taken: Flag,
    pub(crate) wanted: Flag,
}

/// What is worked out for each target of an option, or for the end of its route.
#[derive(Clone, Debug)]
pub(crate) struct Trial {
    /// It goes through the targets.
    pub cursor: u8,
    /// Sets the `result` where the rules and the policies allow it.
    pub code: Box<[Op]>,
    pub result: Flag,
    /// Works out what the player is to weigh.
    pub weighing: Box<[Op]>,
    /// If both can be run on a copy of a battle, and are long enough to be worth it.
    pub copied: Option<Copied>,
}

/// What a copy of a battle needs for a trial, and what is taken back from it.
#[derive(Clone, Debug)]
pub(crate) struct Copied {
    pub columns: Vec<usize>,
    pub flags: usize,
    /// The columns that it adds to.
    pub counts: Vec<usize>,
}
