//! Every number, table, deck and switch. A doc comment here is what `sandtable rules` prints.

use crate::dice::{Band, Bands, Deck, MOST_CARDS};
use crate::input::{Cursor, Decimal, Or, Problem, choices, parameters};
use crate::open_table::{DISTANCES, GeneratorRules, TableRules, TerrainKinds, VictoryRules};
use sandtable_ground::Length;

pub const MOST_FIGURES: i32 = 1000;
pub const MOST_LEVEL: i32 = 10_000;
pub const MOST_ROUNDS: usize = 5;
pub const MOST_POINTS: i32 = 1_000_000;

parameters! {
    pub struct Rules {
        /// Moves or volleys that each unit has for nothing on its side's move-or-fire card.
        [Stated] free_actions: i32 = 1, in 0..=10, try [0, 2];
        /// Further moves or volleys that may be bought for a unit on one card, besides a charge.
        [Ruling] extra_actions: i32 = 1, in 0..=10, try [0, 2];
        /// Hits that remove a figure.
        [Stated] hits_per_figure: i32 = 5, in 1..=100;
        /// Pips marked with each hit.
        [Stated] pips_per_hit: i32 = 1, in 0..=10;
    }
    with {
        infantry: Infantry,
        cavalry: Cavalry,
        artillery: Artillery,
        sequence: Sequence,
        supply: Supply,
        costs: Costs,
        fire: Fire,
        morale: Morale,
        melee: Melee,
        victory: VictoryRules,
        table: TableRules,
        terrain: TerrainKinds,
        generator: GeneratorRules = { retires_from = 5, escapes_with = 0.9, reserve_share = 0.25 },
    }
}

parameters! {
    pub struct Infantry {
        /// Figures in a regiment, unless the scenario says.
        [Stated] figures: i32 = 10, in 1..=MOST_FIGURES;
        /// One move.
        [Stated] movement: Length = 8, in DISTANCES;
        /// How far it fires.
        [Stated] range: Length = 15, in DISTANCES;
        /// Men that each figure fires as.
        [Stated] men_per_figure: i32 = 1, in 0..=100;
    }
}

parameters! {
    pub struct Cavalry {
        /// Figures in a regiment, unless the scenario says.
        [Stated] figures: i32 = 10, in 1..=MOST_FIGURES;
        /// One move.
        [Stated] movement: Length = 12, in DISTANCES;
        /// How far it fires.
        [Ruling] range: Length = 15, in DISTANCES;
        /// Men that each figure fires as.
        [Ruling] men_per_figure: i32 = 1, in 0..=100;
    }
}

parameters! {
    pub struct Artillery {
        /// Figures in a battery, unless the scenario says.
        [Ruling] figures: i32 = 5, in 1..=MOST_FIGURES;
        /// One move, unlimbered. Limbering or unlimbering takes a move.
        [Ruling] movement: Length = 4, in DISTANCES;
        /// One move, limbered. A limbered gun cannot fire.
        [Ruling] limbered_movement: Length = 12, in DISTANCES;
        /// How far it fires.
        [Ruling] range: Length = 36, in DISTANCES;
        /// Men that each figure fires as.
        [Ruling] men_per_figure: i32 = 2, in 0..=100;
        /// Gunners may charge.
        [Ruling] charges: bool = false;
    }
}

parameters! {
    pub struct Sequence {
        /// The side's move-or-fire cards in the deck.
        [Stated] move_or_fire: i32 = 2, in 0..=10;
        /// The side's morale cards in the deck.
        [Stated] morale: i32 = 1, in 0..=10;
        /// Resupply cards in the deck.
        [Stated, shared] resupply: i32 = 1, in 0..=10;
    }
}

parameters! {
    pub struct Supply {
        /// What a brigade's d100 brings: per_unit for each of its units, rounded up, and then plus
        /// (0 if left out).
        [Stated] table: Bands<SupplyBand> = [{ up_to = 33, per_unit = 0.5 }, { up_to = 66, per_unit = 1 }, { up_to = 100, per_unit = 1.5 }];
        /// Which of its units a brigade counts: those "on-table", or all that it was "starting"
        /// with.
        [Ruling] counts: SupplyCounts = "on-table";
        /// A brigade that counts no units still gets its band's plus.
        [Ruling] plus_when_empty: bool = false;
        /// Who holds the points: each "brigade", or the whole "army".
        [Stated] pool: Pool = "brigade";
        /// The most points that a resupply can bring a pool up to. The rest is forfeited.
        [Stated] cap: Option<i32> = "none", in Or(0..=MOST_POINTS, "none"), try [6];
        /// Points that each brigade starts with, whatever its size.
        [Ruling] opening: i32 = 0, in 0..=MOST_POINTS, try [2];
    }
}

#[derive(Clone, Copy, Debug)]
pub struct SupplyBand {
    pub per_unit: Decimal,
    pub plus: i32,
}

impl Band for SupplyBand {
    const KEYS: &[&str] = &["per_unit", "plus"];
    const DECIMAL_KEYS: &[&str] = &["per_unit"];

    fn read(row: &Cursor<'_>) -> Result<Self, Problem> {
        Ok(Self {
            per_unit: row.require("per_unit")?.decimal(0.0..=1000.0, Decimal::PLACES)?,
            plus: row.optional("plus", |plus| plus.whole(-1000..=1000))?.unwrap_or(0),
        })
    }
}

choices! {
    pub enum SupplyCounts {
        OnTable = "on-table",
        Starting = "starting",
    }
}

choices! {
    pub enum Pool {
        Brigade = "brigade",
        Army = "army",
    }
}

parameters! {
    pub struct Costs {
        /// Turns one volley into rapid fire.
        [Stated] rapid_fire: i32 = 2, in 0..=MOST_POINTS;
        /// One further move that ends in contact. There is no other way into contact.
        [Stated] charge: i32 = 2, in 0..=MOST_POINTS;
        /// A move beyond the free actions.
        [Stated] extra_move: i32 = 1, in 0..=MOST_POINTS;
        /// The same for cavalry; "same" is the price of extra_move. The article's battle story has
        /// 2.
        [Ruling] cavalry_extra_move: Option<i32> = "same", in Or(0..=MOST_POINTS, "same"), try [2];
        /// A volley beyond the free actions.
        [Stated] extra_fire: i32 = 1, in 0..=MOST_POINTS;
        /// Raises a unit's level by morale.boost.
        [Stated] morale_boost: i32 = 1, in 0..=MOST_POINTS;
        /// Removes morale.buyoff pips.
        [Stated] pip_buyoff: i32 = 1, in 0..=MOST_POINTS;
        /// Lets a unit act again after a failed test, under morale.needs_rally.
        [Ruling] rally: i32 = 1, in 0..=MOST_POINTS;
    }
}

choices! {
    /// Something that staff points buy, named by its key in `costs`.
    pub enum Purchase {
        RapidFire = "rapid_fire",
        Charge = "charge",
        ExtraMove = "extra_move",
        CavalryExtraMove = "cavalry_extra_move",
        ExtraFire = "extra_fire",
        MoraleBoost = "morale_boost",
        PipBuyoff = "pip_buyoff",
        Rally = "rally",
    }
}

impl Costs {
    #[inline(always)]
    pub fn of(&self, purchase: Purchase) -> i64 {
        i64::from(match purchase {
            Purchase::RapidFire => self.rapid_fire,
            Purchase::Charge => self.charge,
            Purchase::ExtraMove => self.extra_move,
            Purchase::CavalryExtraMove => self.cavalry_extra_move.unwrap_or(self.extra_move),
            Purchase::ExtraFire => self.extra_fire,
            Purchase::MoraleBoost => self.morale_boost,
            Purchase::PipBuyoff => self.pip_buyoff,
            Purchase::Rally => self.rally,
        })
    }
}

parameters! {
    pub struct Fire {
        /// Added to the d100 for each man.
        [Stated] regular: i32 = 3, in 0..=1000;
        /// Added for each man instead, in rapid fire.
        [Stated] rapid: i32 = 10, in 0..=1000;
        /// Added to the roll against a target in cover. Make it negative for cover to help.
        [Stated] cover: i32 = 0, in -1000..=1000, try [-20];
        /// Hits for the modified roll. The last row takes anything higher.
        [Stated] table: Bands<Hits> = [{ up_to = 60, hits = 0 }, { up_to = 120, hits = 1 }, { up_to = 200, hits = 3 }];
        /// A unit of either side that stands between the firer and its target blocks the volley.
        [Ruling] units_block: bool = false;
        /// A unit that an enemy moves past, in range and sight, gets a volley at it by passing a
        /// d100 against its level.
        [Stated] pass_through: bool = false;
        /// Tries at pass-through fire that a unit has on one card.
        [Ruling] pass_through_tries: i32 = 1, in 1..=100;
        /// A try that fails its d100 is used up all the same.
        [Ruling] pass_through_failures_count: bool = true;
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Hits(pub i32);

impl Band for Hits {
    const KEYS: &[&str] = &["hits"];

    fn read(row: &Cursor<'_>) -> Result<Self, Problem> {
        row.require("hits")?.whole(0..=100).map(Self)
    }
}

parameters! {
    pub struct Morale {
        /// A unit's starting level, unless the scenario says.
        [Stated] level: i32 = 80, in 0..=MOST_LEVEL;
        /// Who tests on a morale card: units with "pips", units with a new "hit" since their last
        /// test, or "all".
        [Ruling] tested: Tested = "pips";
        /// What drawing cards leaves behind. "haunt": the pips remain and the level stays down.
        /// "once": the pips go and the level stays down. "redraw": the pips remain and the cards
        /// count for this test only.
        [Ruling] pips: Pips = "haunt";
        /// The cards drawn for pips, one each.
        [Stated] deck: Deck = [1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3, 4, 4, 4, 4];
        /// Pips that outnumber the deck draw from a new one; otherwise they draw nothing.
        [Ruling] new_deck: bool = true;
        /// Pips that one buy-off removes.
        [Stated] buyoff: i32 = 2, in 0..=1000;
        /// Fewer pips than that can be bought off too, at the full price.
        [Ruling] odd_pips: bool = true;
        /// What one boost adds to the level, for good.
        [Stated] boost: i32 = 5, in 0..=1000;
        /// The highest level that boosts can reach.
        [Stated] cap: Option<i32> = "none", in Or(0..=MOST_LEVEL, "none"), try [80];
        /// Buying off every pip at the start of a test excuses the test.
        [Ruling] clearing_excuses: bool = false;
        /// Buy-offs and boosts may also be bought straight after a resupply.
        [Ruling] mend_at_resupply: bool = true;
        /// A unit whose pips were all bought off after a resupply still takes its next test.
        [Ruling] cleared_still_tests: bool = true;
        /// Pips that a failure adds.
        [Stated] failure_pips: i32 = 1, in 0..=100, try [0, 2];
        /// What a failure takes off the level.
        [Stated] failure_loss: i32 = 5, in 0..=1000;
        /// How far a unit that fails falls back.
        [Ruling] fall_back: Length = 12, in DISTANCES;
        /// A unit that fails against this number or less routs, and is removed.
        [Ruling] rout_at: i32 = 0, in -1_000_000..=MOST_LEVEL, try [-20, 20];
        /// A unit that fails stands idle until a rally is bought for it.
        [Stated] needs_rally: bool = false;
    }
}

choices! {
    pub enum Tested {
        Pips = "pips",
        Hit = "hit",
        All = "all",
    }
}

choices! {
    pub enum Pips {
        Haunt = "haunt",
        Once = "once",
        Redraw = "redraw",
    }
}

parameters! {
    pub struct Melee {
        /// How many more cards are played after a charge's own, before its melee is fought.
        [Stated, shared] delay: i32 = 1, in 0..=10, try [0, 2];
        /// That wait runs on into the next turn; otherwise the turn's end cuts it short.
        [Ruling, shared] waits_across_turns: bool = true;
        /// Melees that are pending after the battle's last card are settled.
        [Ruling, shared] fought_out: bool = true;
        /// A unit that has been charged can shoot at the charger if its card comes up first.
        [Ruling] defensive_fire: bool = true;
        /// Other units may fire at an enemy that is in contact.
        [Ruling] fire_into_contact: bool = false;
        /// A unit in contact still tests on a morale card.
        [Ruling] tests_in_contact: bool = false;
        /// Who gains from terrain that gives an advantage: only a "defender", or "either" unit.
        [Ruling] advantage_for: AdvantageFor = "defender";
        /// How a hand is sized: by "points" (P), or "quick", with one more card each for more
        /// figures, a higher level and an advantage.
        [Stated] hand: Hand = "points";
        /// P for each figure. The unit's level is added to it.
        [Stated] per_figure: i32 = 3, in 0..=1000;
        /// Faces of the die that a unit with an advantage rolls.
        [Stated] advantage_die: i32 = 10, in 1..=100;
        /// P for each spot on that die.
        [Stated] advantage_times: i32 = 5, in 0..=1000;
        /// Cards that every unit draws. A hand is never smaller than this, or than the rounds.
        [Stated] cards: i32 = 3, in 0..=MOST_CARDS as i32;
        /// Each full this much of P draws one more card.
        [Stated] points_per_card: i32 = 20, in 1..=100_000;
        /// Cards for each edge that a unit has, when hands are "quick".
        [Ruling] quick_cards: i32 = 1, in 0..=MOST_CARDS as i32;
        /// The largest hand, if the deck holds so many.
        [Ruling] most_cards: i32 = 16, in 1..=MOST_CARDS as i32;
        /// The deck. Each unit draws from one of its own.
        [Stated] deck: Deck = [1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3, 4, 4, 4, 4];
        /// Best cards that each unit keeps and plays, one a round.
        [Stated, shared] rounds: i32 = 3, in 1..=MOST_ROUNDS as i32;
        /// They are played in random order; otherwise both units play their highest first.
        [Ruling, shared] random_order: bool = true;
        /// Who wins: whoever takes the "most" rounds, or "two" of the three (over half), as the
        /// article has it.
        [Ruling, shared] win: MeleeWin = "most";
        /// A melee that nobody wins goes to the "defender", or first to a "refight" with new cards.
        [Ruling, shared] level: LevelMelee = "defender";
        /// Refights before the defender has it after all.
        [Ruling, shared] refights: i32 = 3, in 0..=100;
        /// Rounds lost before a refight cost hits too, not only those of the deciding fight.
        [Ruling] refights_hurt: bool = true;
        /// Hits that a unit takes for each round that it lost.
        [Ruling] round_hits: i32 = 1, in 0..=100, try [0, 2];
        /// Further hits on the loser.
        [Ruling] loser_hits: i32 = 2, in 0..=100;
        /// How far the loser falls back.
        [Ruling] fall_back: Length = 12, in DISTANCES;
    }
}

choices! {
    pub enum AdvantageFor {
        Defender = "defender",
        Either = "either",
    }
}

choices! {
    pub enum Hand {
        Points = "points",
        Quick = "quick",
    }
}

choices! {
    pub enum MeleeWin {
        Most = "most",
        Two = "two",
    }
}

choices! {
    pub enum LevelMelee {
        Defender = "defender",
        Refight = "refight",
    }
}
