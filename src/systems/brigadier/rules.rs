//! Every number, table, deck and switch. A doc comment here is what `sandtable rules` prints.

use super::roster::{MOST_CIRCLES, Stock};
use crate::dice::{Band, Bands};
use crate::input::{Cursor, Problem, choices, parameters};
use crate::open_table::{DISTANCES, GeneratorRules, TableRules, TerrainKinds, VictoryRules};
use sandtable_ground::Length;

pub const MOST_STANDS: i32 = 12;
pub const MOST_FACTOR: i32 = 50;

parameters! {
    pub struct Rules {
        /// The stands with which a regiment or a battery fires and fights.
        [Stated] stands: i32 = 4, in 1..=MOST_STANDS;
    }
    with {
        roster: Rosters,
        brigadier: Leadership,
        infantry: Infantry,
        cavalry: Cavalry,
        artillery: Artillery,
        sequence: Sequence,
        second_action: SecondAction,
        fire: Fire,
        morale: Morale,
        melee: Melee,
        victory: VictoryRules,
        table: TableRules,
        terrain: TerrainKinds,
        generator: GeneratorRules = { escapes_with = 0.75 },
    }
}

parameters! {
    pub struct Rosters {
        /// The Combat Factor (CF) of a roster's first row.
        [Stated] top: i32 = 10, in 1..=MOST_FACTOR;
        /// The CF of its last row. When that is crossed out, the unit is removed.
        [Stated] last: i32 = 5, in 1..=MOST_FACTOR;
        /// The fewest circles that a roster may have.
        [Stated] least: i32 = 12, in 1..=MOST_CIRCLES;
        /// The most.
        [Stated] most: i32 = 25, in 1..=MOST_CIRCLES;
        /// The circles of a unit that the scenario gives no roster.
        [Ruling] usual: i32 = 18, in 1..=MOST_CIRCLES;
        /// The circles of the stock rosters. An enemy guesses from these.
        [Ruling] stock: Stock = [12, 15, 18, 21, 25];
        /// Where circles do not share evenly among the rows, the spares go at the top; otherwise
        /// at the bottom.
        [Ruling] spares_at_top: bool = true;
        /// Each unit is dealt a stock roster by chance, in place of any other.
        [Ruling] blind: bool = false;
        /// A unit keeps only the share of its stands that it has of its circles, rounded up.
        [Ruling] stand_removal: bool = false;
    }
}

parameters! {
    pub struct Leadership {
        /// The Brigadier Factor (BF) that each starts with.
        [Stated] factor: i32 = 10, in 1..=MOST_FACTOR;
        /// A loss may be taken on BF instead of circles.
        [Stated] absorbs: bool = true;
        /// Circles that one point of BF saves.
        [Ruling] circles_a_point: i32 = 1, in 1..=MOST_CIRCLES;
        /// How far he rides for each of his brigade's actions, after its units and over any ground.
        [Ruling] movement: Length = 12, in DISTANCES;
        /// How a distance to him is made whole inches: "nearest", "up" or "down".
        [Ruling] rounding: Rounding = "nearest";
        /// Victory points for an enemy brigadier whose BF reaches 0.
        [Stated] victory_points: i32 = 5, in 0..=1000;
        /// The regiments in a brigade, beyond which a scenario gets a warning.
        [Stated] regiments: i32 = 3, in 1..=200;
    }
}

choices! {
    pub enum Rounding {
        Nearest = "nearest",
        Up = "up",
        Down = "down",
    }
}

parameters! {
    pub struct Infantry {
        /// One move.
        [Stated] movement: Length = 8, in DISTANCES;
        /// How far a volley reaches for each spot on the range die.
        [Stated] reach: Length = 2, in DISTANCES;
    }
}

parameters! {
    pub struct Cavalry {
        /// One move.
        [Stated] movement: Length = 12, in DISTANCES;
        /// How far a volley reaches for each spot on the range die.
        [Ruling] reach: Length = 2, in DISTANCES;
    }
}

parameters! {
    pub struct Artillery {
        /// One move, unlimbered. Limbering or unlimbering takes a move.
        [Stated] movement: Length = 4, in DISTANCES;
        /// One move, limbered. A limbered gun cannot fire.
        [Stated] limbered_movement: Length = 12, in DISTANCES;
        /// How far its fire reaches for each spot on the range die.
        [Stated] reach: Length = 5, in DISTANCES;
        /// Point-blank range.
        [Ruling] canister_range: Length = 10, in DISTANCES;
        /// The fewest circles that its fire costs within that, even if it falls short.
        [Stated] canister_least: i32 = 0, in 0..=MOST_CIRCLES, try [2];
        /// Gunners may charge.
        [Ruling] charges: bool = false;
    }
}

parameters! {
    pub struct Sequence {
        /// Move-or-fire phases that each side has in a turn. The sides take them by turns.
        [Stated, shared] phases: i32 = 2, in 1..=10;
        /// Cards turned after each phase.
        [Ruling, shared] cards: i32 = 1, in 0..=10;
        /// The sides dice for the first move in every turn; otherwise only in the first.
        [Ruling, shared] dice_each_turn: bool = false;
        /// The cards on which this side tests.
        [Stated] tests: i32 = 2, in 0..=20;
        /// The cards on which both sides test.
        [Stated, shared] both_test: i32 = 2, in 0..=20;
        /// Melee cards.
        [Stated, shared] melee: i32 = 6, in 0..=20;
    }
}

parameters! {
    pub struct SecondAction {
        /// A brigade may try for one.
        [Stated] allowed: bool = true;
        /// The chance for each point of BF, less 1 for each inch to the furthest unit.
        [Stated] chance: i32 = 10, in 0..=100;
        /// The actions that a brigade has after failing.
        [Stated] after_failure: i32 = 0, in 0..=1, try [1];
        /// Added to the casualty roll of a unit that spends both actions on one volley.
        [Stated] standing_bonus: i32 = 10, in 0..=100;
    }
}

parameters! {
    pub struct Fire {
        /// Faces of the range die.
        [Stated] range_die: i32 = 10, in 1..=100;
        /// The casualty table, which also serves for failed tests and lost melees.
        [Stated] table: Bands<Circles> = [{ up_to = 33, circles = 2 }, { up_to = 66, circles = 4 }, { up_to = 100, circles = 6 }];
        /// Circles taken off for each stand that cannot fire.
        [Stated] per_stand: i32 = 1, in 0..=MOST_CIRCLES, try [0, 2];
        /// A stand cannot fire if a friend or terrain lies between it and the target.
        [Ruling] masking: bool = true;
        /// Cover halves the circles, rounding up.
        [Stated] cover_halves: bool = true;
        /// It does so after the stands are taken off; otherwise before.
        [Ruling] halves_last: bool = true;
        /// A unit that is not in contact may fire at an enemy that is.
        [Ruling] into_contact: bool = false;
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Circles(pub i32);

impl Band for Circles {
    const KEYS: &[&str] = &["circles"];

    fn read(row: &Cursor<'_>) -> Result<Self, Problem> {
        row.require("circles")?.whole(0..=MOST_CIRCLES).map(Self)
    }
}

impl From<Circles> for i64 {
    fn from(circles: Circles) -> Self {
        circles.0.into()
    }
}

parameters! {
    pub struct Morale {
        /// The percentage of the side's units that test on a card, rounded up.
        [Stated] testing: Bands<Percent> = [{ up_to = 33, percent = 20 }, { up_to = 66, percent = 30 }, { up_to = 100, percent = 40 }];
        /// How far a unit that fails falls back.
        [Stated] fall_back: Length = 12, in DISTANCES;
        /// The percentage of a roll on the casualty table that it loses, rounded up.
        [Stated] failure_loss: i32 = 50, in 0..=1000;
        /// How far a brigade advances for an enemy's failure, free of the going.
        [Stated] advance: Length = 6, in DISTANCES;
        /// The chance of that, for each point of BF.
        [Stated] advance_chance: i32 = 10, in 0..=100;
        /// One brigade may try more than once on a card.
        [Ruling] advances_again: bool = true;
        /// When both sides test, the one with "fewer" failures advances, or as the article's
        /// example has it, the one with "more".
        [Ruling, shared] advancing: Advancing = "fewer";
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Percent(pub i32);

impl Band for Percent {
    const KEYS: &[&str] = &["percent"];

    fn read(row: &Cursor<'_>) -> Result<Self, Problem> {
        row.require("percent")?.whole(0..=100).map(Self)
    }
}

choices! {
    pub enum Advancing {
        Fewer = "fewer",
        More = "more",
    }
}

parameters! {
    pub struct Melee {
        /// Contacts are fought after the next card, whatever it is.
        [Stated, shared] guaranteed: bool = false;
        /// Faces of the die that multiplies a stand's CF.
        [Stated, shared] die: i32 = 10, in 1..=100;
        /// How often a tied pair-off is rolled again, before the defender has it.
        [Ruling, shared] rerolls: i32 = 20, in 0..=100, try [0];
        /// The brigadier may first cross off BF, to add it to the CF for this melee.
        [Stated] backing: bool = true;
        /// Added to the CF of a defender in terrain that gives an advantage.
        [Ruling] advantage: i32 = 0, in 0..=MOST_FACTOR, try [2];
        /// Circles that the winner loses for each pair-off that it lost.
        [Stated] winner_loss: i32 = 1, in 0..=MOST_CIRCLES, try [0, 2];
        /// How far the loser falls back.
        [Stated] fall_back: Length = 12, in DISTANCES;
        /// The chance of a breakthrough, for each pair-off won beyond those lost.
        [Stated] breakthrough: i32 = 20, in 0..=100;
        /// Free moves that a breakthrough gives.
        [Ruling] breakthrough_moves: i32 = 1, in 0..=10, try [0, 2];
    }
}
