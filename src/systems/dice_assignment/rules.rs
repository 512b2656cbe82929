//! Every number, table and switch. A doc comment here is what `sandtable rules` prints.

use crate::dice::{Band, Bands};
use crate::input::{Cursor, Problem, choices, parameters};
use crate::open_table::{DISTANCES, GeneratorRules, TableRules, TerrainKinds, VictoryRules};
use sandtable_ground::Length;

pub const MOST_STANDS: i32 = 100;
pub const MOST_EP: i32 = 10_000;
/// In `exploring.cards`, the kind of a card that brings no terrain.
pub const NOTHING: &str = "nothing";

parameters! {
    pub struct Rules {
        /// How units are activated: by "dice" that each brigade rolls and shares out, or by the
        /// "pips" of a die that each unit rolls for itself.
        [Stated] activation: Activation = "dice";
        /// The side that is not active rolls too, and may fire.
        [Stated] reply: bool = true;
        /// The sides dice for the first half-bound in every turn; otherwise only in the first.
        [Ruling, shared] dice_each_turn: bool = false;
    }
    with {
        dice: BrigadeDice,
        pips: Pips,
        infantry: Infantry,
        cavalry: Cavalry,
        artillery: Artillery,
        exploring: Exploring,
        fire: Fire,
        efficiency: Efficiency,
        morale: Morale,
        melee: Melee,
        victory: VictoryRules,
        table: TableRules,
        terrain: TerrainKinds,
        generator: GeneratorRules = { retires_from = 8, escapes_with = 0.8, reserve_share = 0.25 },
    }
}

choices! {
    pub enum Activation {
        Dice = "dice",
        Pips = "pips",
    }
}

parameters! {
    pub struct BrigadeDice {
        /// Dice that a brigade rolls, whatever its size.
        [Stated] each_brigade: i32 = 3, in 0..=100;
        /// Further dice for each of its units on the table.
        [Stated] each_unit: i32 = 0, in 0..=10, try [1];
        /// Their faces.
        [Stated] faces: i32 = 10, in 1..=100;
        /// A die up to this is a move die, and any other a fire die.
        [Stated] move_up_to: i32 = 5, in 0..=100;
        /// The dice of each kind that one unit may take.
        [Stated] of_each_kind: i32 = 1, in 1..=10;
        /// A battery needs a fire die like any other unit; otherwise it fires for nothing.
        [Ruling] guns_compete: bool = true;
    }
}

parameters! {
    pub struct Pips {
        /// Faces of a unit's own die, as Tom Fisher has it.
        [Stated] faces: i32 = 6, in 1..=100;
        /// Pips for a volley.
        [Stated] fire: i32 = 2, in 1..=100;
        /// Pips for a move.
        [Stated] movement: i32 = 4, in 1..=100;
        /// Pips for a charge.
        [Stated] charge: i32 = 6, in 1..=100;
    }
}

parameters! {
    pub struct Infantry {
        /// Stands in a regiment, unless the scenario says.
        [Stated] stands: i32 = 5, in 1..=MOST_STANDS;
        /// One move.
        [Stated] movement: Length = 10, in DISTANCES;
        /// How far it fires.
        [Ruling] range: Length = 15, in DISTANCES;
    }
}

parameters! {
    pub struct Cavalry {
        /// Stands in a regiment, unless the scenario says.
        [Ruling] stands: i32 = 5, in 1..=MOST_STANDS;
        /// One move, which takes one die.
        [Stated] movement: Length = 20, in DISTANCES;
        /// How far it fires.
        [Ruling] range: Length = 15, in DISTANCES;
        /// Further stands that it counts in a melee.
        [Ruling] bonus: i32 = 0, in 0..=MOST_STANDS, try [3];
    }
}

parameters! {
    pub struct Artillery {
        /// Stands that a battery counts in a melee, unless the scenario says.
        [Ruling] stands: i32 = 2, in 1..=MOST_STANDS;
        /// One move, unlimbered. Limbering or unlimbering takes a move.
        [Ruling] movement: Length = 5, in DISTANCES;
        /// One move, limbered. A limbered gun cannot fire.
        [Ruling] limbered_movement: Length = 10, in DISTANCES;
        /// How far it fires.
        [Ruling] range: Length = 40, in DISTANCES;
        /// How far it fires canister.
        [Ruling] canister_range: Length = 10, in DISTANCES;
        /// Gunners may charge.
        [Ruling] charges: bool = false;
    }
}

parameters! {
    pub struct Exploring {
        /// Each brigade of the active side draws a card for the ground ahead of it.
        [Stated] draws: bool = true;
        /// The cards, by a d100: a kind of terrain, or "nothing".
        [Stated] cards: Bands<Card> = [{ up_to = 20, kind = "town" }, { up_to = 80, kind = "woods" }, { up_to = 100, kind = "nothing" }];
        /// From the middle of the brigade to the middle of that ground.
        [Stated] ahead: Length = 10, in DISTANCES;
        /// The side of the square that a card is for. There is no card if any of it has been drawn
        /// for before, has terrain or a unit on it, or is off the table.
        [Ruling] size: Length = 6, in 0.1..=Length::MOST_INCHES;
    }
}

/// The name of a kind of terrain, unless the card is a blank.
#[derive(Clone, Debug)]
pub struct Card(pub Option<String>);

impl Band for Card {
    const KEYS: &[&str] = &["kind"];

    fn read(row: &Cursor<'_>) -> Result<Self, Problem> {
        Ok(Self(Some(row.require("kind")?.name()?).filter(|kind| kind != NOTHING)))
    }
}

parameters! {
    pub struct Fire {
        /// The chance to hit. A d100 under half of it is the best result, and over it the worst.
        [Stated] chance: i32 = 50, in 0..=200;
        /// Added to it against a target in cover.
        [Stated] cover: i32 = (-10), in -200..=200;
        /// Added to it for canister.
        [Stated] canister: i32 = 10, in -200..=200;
        /// Big D for the best result.
        [Stated] best_big: i32 = 2, in 0..=100;
        /// Big D for the middle result.
        [Stated] middle_big: i32 = 1, in 0..=100, try [0, 2];
        /// Little d for the middle result.
        [Stated] middle_little: i32 = 1, in 0..=100, try [0, 2];
        /// Little d for the worst result.
        [Stated] worst_little: i32 = 1, in 0..=100, try [0, 2];
        /// A unit that is not in contact may fire at an enemy that is.
        [Ruling] into_contact: bool = false;
    }
}

parameters! {
    pub struct Efficiency {
        /// The Efficiency Points (EP) that a brigadier's d100 gives him. The three grades are the article's, and the bands ours.
        [Ruling] table: Bands<Grade> = [{ up_to = 33, points = 45 }, { up_to = 66, points = 40 }, { up_to = 100, points = 30 }];
        /// The chance that a little d becomes a big D, as a half-bound ends.
        [Ruling] little_chance: i32 = 50, in 0..=100;
        /// The chance that a big D then costs EP.
        [Ruling] big_chance: i32 = 50, in 0..=100;
        /// What it costs.
        [Ruling] big_cost: i32 = 2, in 0..=MOST_EP;
        /// Victory points for an enemy brigadier whose EP reach 0.
        [Stated] victory_points: i32 = 5, in 0..=1000;
        /// Equal victory points go to the side with more EP.
        [Ruling, shared] breaks_ties: bool = true;
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Grade(pub i32);

impl Band for Grade {
    const KEYS: &[&str] = &["points"];

    fn read(row: &Cursor<'_>) -> Result<Self, Problem> {
        row.require("points")?.whole(1..=MOST_EP).map(Self)
    }
}

impl From<Grade> for i64 {
    fn from(grade: Grade) -> Self {
        grade.0.into()
    }
}

parameters! {
    pub struct Morale {
        /// A unit that was hit tests at its brigadier's EP times this.
        [Stated] times: i32 = 2, in 0..=100;
        /// It tests once in a fire phase; otherwise once for each volley, until it fails.
        [Ruling] once_a_phase: bool = true;
        /// EP that a failure costs.
        [Ruling] failure_cost: i32 = 2, in 0..=MOST_EP;
        /// How far a unit that fails falls back.
        [Ruling] fall_back: Length = 10, in DISTANCES;
        /// Points that the side may add to tests, before the roll, in the whole battle.
        [Stated] reserve: i32 = 50, in 0..=1_000_000;
        /// What each adds, for that test only.
        [Ruling] reserve_worth: i32 = 1, in 1..=100;
    }
}

parameters! {
    pub struct Melee {
        /// A regiment may charge.
        [Stated] charges: bool = true;
        /// Faces of the die that multiplies a unit's stands.
        [Ruling, shared] die: i32 = 10, in 1..=100;
        /// How often a tie is rolled again, before the defender has it.
        [Ruling, shared] rerolls: i32 = 20, in 0..=100, try [0];
        /// Further stands for a defender in terrain that gives an advantage.
        [Ruling] advantage: i32 = 0, in 0..=MOST_STANDS, try [2];
        /// Big D that the loser takes.
        [Ruling] loser_big: i32 = 2, in 0..=100;
        /// How far it falls back.
        [Ruling] fall_back: Length = 10, in DISTANCES;
    }
}
