//! Every number and switch. A doc comment here is what `sandtable rules` prints.

use crate::dice::Duel;
use crate::grid::MOST_SQUARES;
use crate::input::{Cursor, Group, Problem, choices, parameters};

pub const MOST_MEN: i32 = 12;
pub const MOST_DIVISOR: i32 = 1000;
pub const MOST_PACE: i32 = 12;

parameters! {
    pub struct Rules {
        /// How boxes are scored: by an "impact" percentage, or by a "handful" of dice.
        [Stated] method: Method = "impact";
        /// A side that keeps back one of its moves fires alone.
        [Stated] keep_back: bool = true;
    }
    with {
        british: Troops,
        american: Troops = { fire_divisor = 5, melee_divisor = 3, morale = 80 },
        regiment: Regiment,
        artillery: Artillery,
        deck: DeckRules,
        movement: Movement,
        impact: Impact,
        handful: Handful,
        fire: Fire,
        melee: Melee,
        morale: Morale,
        city: City,
    }
}

choices! {
    pub enum Method {
        Impact = "impact",
        Handful = "handful",
    }
}

choices! {
    pub enum Nation {
        British = "british",
        American = "american",
    }
}

impl Rules {
    /// Reads the rules, and checks those that depend on each other.
    pub fn read_playable(cursor: &Cursor<'_>) -> Result<Self, Problem> {
        let (rules, deck) = (Self::read(cursor)?, cursor.require("deck")?);
        if rules.deck.lowest > rules.deck.highest {
            return Err(deck
                .require("lowest")?
                .problem(format!("is above the highest card, {}", rules.deck.highest))
                .at(&deck.require("highest")?.node.origin)
                .help("lower it, or raise `highest`")
                .clash());
        }
        Ok(rules)
    }

    pub fn of(&self, nation: Nation) -> &Troops {
        if nation == Nation::British { &self.british } else { &self.american }
    }
}

parameters! {
    pub struct Troops {
        /// Their fire points are divided by this when they fire.
        [Stated] fire_divisor: i32 = 3, in 1..=MOST_DIVISOR;
        /// The same in a melee.
        [Stated] melee_divisor: i32 = 5, in 1..=MOST_DIVISOR;
        /// Their morale level.
        [Stated] morale: i32 = 85, in 0..=1000;
    }
}

parameters! {
    pub struct Regiment {
        /// Its men, unless the scenario says. Each has a square, and they stand in a line.
        [Stated] men: i32 = 5, in 1..=MOST_MEN;
        /// How many squares its muskets reach.
        [Stated] range: i32 = 4, in 0..=MOST_SQUARES;
        /// The most squares that a move may leave between it and the nearest of its brigade.
        [Stated] brigade_gap: i32 = 2, in 0..=MOST_SQUARES;
    }
}

parameters! {
    pub struct Artillery {
        /// A battery fires as so many British.
        [Stated] fires_as: i32 = 5, in 1..=MOST_MEN;
        /// How many squares it reaches.
        [Stated] range: i32 = 20, in 0..=MOST_SQUARES;
        /// The men that it counts in a melee. It takes up one square.
        [Ruling] crew: i32 = 3, in 1..=MOST_MEN;
        /// It may move next to an enemy.
        [Ruling] charges: bool = false;
        /// It brings a card to the deck, as a regiment does.
        [Ruling] brings_a_card: bool = false;
    }
}

parameters! {
    pub struct DeckRules {
        /// The fewest units that a card lets move. The cards are spread evenly from this.
        [Stated] lowest: i32 = 3, in 1..=200;
        /// The most.
        [Stated] highest: i32 = 6, in 1..=200;
        /// Numbered cards besides one for each regiment.
        [Stated] extra: i32 = 0, in 0..=200, try [1];
        /// A side with so many cards or fewer has lost. Recycle is one of them.
        [Stated] beaten_at: i32 = 2, in 1..=200;
        /// Cards that a failed test costs.
        [Stated] test_cost: i32 = 1, in 0..=10, try [0, 2];
        /// Cards that a lost melee costs.
        [Stated] melee_cost: i32 = 1, in 0..=10, try [0, 2];
    }
}

parameters! {
    pub struct Movement {
        /// A side whose d100 is under this moves fast.
        [Stated] fast_under: i32 = 70, in 0..=101;
        /// A fast move, in squares.
        [Stated] fast: i32 = 4, in 0..=MOST_PACE;
        /// Any other.
        [Stated] slow: i32 = 3, in 0..=MOST_PACE;
    }
}

parameters! {
    pub struct Impact {
        /// Fire points for each man.
        [Stated] points: i32 = 50, in 0..=1000;
        /// Fire points over the divisor are rounded up to a multiple of this, for the percentage.
        [Stated] round_to: i32 = 10, in 1..=100;
        /// Boxes for a d100 under half the percentage.
        [Stated] best: i32 = 3, in 0..=20;
        /// Boxes for any other up to it.
        [Stated] middle: i32 = 1, in 0..=20, try [0, 2];
    }
}

parameters! {
    pub struct Handful {
        /// Faces of the dice that are totalled.
        [Stated] faces: i32 = 6, in 1..=20;
        /// A die for each so many men, or part of that.
        [Ruling] men_a_die: i32 = 2, in 1..=MOST_MEN;
        /// The total is divided by this, and rounded down.
        [Stated] divisor: i32 = 6, in 1..=MOST_DIVISOR;
        /// Added to that against a unit that has a man in any terrain.
        [Ruling] cover: i32 = 0, in 0..=MOST_DIVISOR, try [1];
    }
}

parameters! {
    pub struct Fire {
        /// Woods, hills and towns block sight across them.
        [Ruling] terrain_blocks: bool = true;
    }
}

parameters! {
    pub struct Melee {
        /// Faces of the die that multiplies men and boxes.
        [Stated, shared] die: i32 = 10, in 1..=100;
        /// How often the dice of a tie are rolled again, before the defender has it.
        [Ruling, shared] rerolls: i32 = 20, in 0..=100, try [0];
        /// How many squares the loser falls back.
        [Stated] fall_back: i32 = 5, in 0..=MOST_SQUARES;
    }
}

impl Melee {
    pub fn duel(&self) -> Duel {
        Duel { faces: self.die, rerolls: self.rerolls }
    }
}

parameters! {
    pub struct Morale {
        /// Taken off the level for each box on the unit's sheet.
        [Stated] per_box: i32 = 2, in 0..=100;
        /// A unit that was hit tests once in a fire phase; otherwise once for each volley that hit
        /// it, until it fails.
        [Ruling] once_a_phase: bool = true;
        /// How many squares a unit that fails falls back.
        [Ruling] fall_back: i32 = 5, in 0..=MOST_SQUARES;
        /// A unit with so many boxes is removed if it fails a test, or loses a melee that it entered with them.
        [Stated] removal: i32 = 10, in 0..=1000;
    }
}

parameters! {
    pub struct City {
        /// A side wins by ending a turn with a unit this near to the place that it `takes`.
        [Ruling] within: i32 = 2, in 0..=MOST_SQUARES;
        /// No enemy may be this near to the place.
        [Ruling] clear: i32 = 4, in 0..=MOST_SQUARES;
    }
}
