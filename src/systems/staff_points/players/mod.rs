//! The players. Tactics choose what units do and say what a purchase would be worth; a spending
//! policy decides what is bought. Any tactics go with any policy.

mod lore;
mod mending;
mod random;
mod regular;
mod spending;
mod stand;

pub use lore::Lore;

use self::regular::Regular;
use self::spending::Quartermaster;
use super::actions::Orders;
use super::game::Army;
use super::morale::Occasion;
use super::view::View;
use crate::dice::{Purpose, Stream};
use crate::engine::Player;
use crate::input::{Cursor, Problem, choices};
use crate::open_table::UnitId;

/// Every decision that the rules leave to a player.
pub trait Commander {
    /// Plays its move-or-fire card.
    fn command(&mut self, orders: &mut impl Orders);

    /// Whether to be asked about buy-offs and boosts for each unit that shares this one's points,
    /// which have just come in.
    fn mends_after_resupply(&mut self, view: View<'_>, unit: UnitId) -> bool;

    /// How many buy-offs it wants. The rules grant those that do something and can be paid for.
    fn buy_offs(&mut self, view: View<'_>, unit: UnitId, occasion: Occasion) -> i32;

    /// The same for boosts, for a unit that would otherwise test or fight at `level`.
    fn boosts(&mut self, view: View<'_>, unit: UnitId, level: i32, occasion: Occasion) -> i32;
}

choices! {
    pub enum TacticsName {
        /// Plays like a club player: goes for objectives, uses cover, concentrates fire, charges at
        /// good odds, pulls shaken units back and brings reserves up.
        Regular = "regular",
        /// Never moves or charges, and fires at the nearest enemy in range and sight.
        Stand = "stand",
        /// Picks among the legal actions by chance.
        Random = "random",
    }
}

choices! {
    pub enum SpendingName {
        /// Buys whatever is worth its price under the rules in force, and keeps enough back to mend
        /// morale.
        Balanced = "balanced",
        /// As balanced, but mends morale only by buying off pips.
        PipBuyoff = "pip-buyoff",
        /// As balanced, but mends morale only by boosting.
        MoraleBoost = "morale-boost",
        /// Makes every volley rapid that it can, and spends what is left as balanced does.
        RapidFire = "rapid-fire",
        /// Saves everything for the first half of the battle, then spends as balanced does.
        Hoard = "hoard",
        /// Spends nothing.
        None = "none",
        /// Only at morale step 1: buys off while the unit has a full buy-off's worth of pips.
        BuyoffOnly = "buyoff-only",
        /// Only at morale step 3: boosts while the level is under the unit's starting level.
        BoostOnly = "boost-only",
        /// Only makes every free volley rapid.
        RapidOnly = "rapid-only",
    }
}

#[derive(Clone, Copy, Debug)]
pub struct PlayerChoice {
    pub tactics: TacticsName,
    pub spending: SpendingName,
}

impl PlayerChoice {
    pub fn read(cursor: &Cursor<'_>) -> Result<Self, Problem> {
        cursor.only(&["tactics", "spending"])?;
        Ok(Self {
            tactics: TacticsName::ALL
                [cursor.require("tactics")?.one_of("kind of tactics", TacticsName::NAMES)?],
            spending: SpendingName::ALL
                [cursor.require("spending")?.one_of("spending policy", SpendingName::NAMES)?],
        })
    }
}

enum Tactics {
    Stand,
    Random,
    Regular(Box<Regular>),
}

/// A shipped player.
pub struct General {
    tactics: Tactics,
    quartermaster: Quartermaster,
    dice: Stream,
}

impl General {
    pub fn new(army: &Army) -> Self {
        let choice = army.player;
        let tactics = match choice.tactics {
            TacticsName::Stand => Tactics::Stand,
            TacticsName::Random => Tactics::Random,
            TacticsName::Regular => Tactics::Regular(Box::new(Regular::new(army))),
        };
        Self {
            tactics,
            quartermaster: Quartermaster::new(army),
            dice: Stream::new(0, 0, Purpose::Players, army.side.into()),
        }
    }
}

impl Player for General {
    fn prepare(&mut self, dice: Stream) {
        self.dice = dice;

        if let Tactics::Regular(regular) = &mut self.tactics {
            regular.forget();
        }
    }
}

impl Commander for General {
    #[inline(never)]
    fn command(&mut self, orders: &mut impl Orders) {
        self.quartermaster.plan(orders.view());
        match &mut self.tactics {
            Tactics::Stand => stand::command(orders, &self.quartermaster),
            Tactics::Random => random::command(orders, &self.quartermaster, &mut self.dice),
            Tactics::Regular(regular) => regular.command(orders, &self.quartermaster),
        }
    }

    #[inline]
    fn mends_after_resupply(&mut self, view: View<'_>, unit: UnitId) -> bool {
        self.quartermaster.mends_after_resupply(view, unit)
    }

    #[inline]
    fn buy_offs(&mut self, view: View<'_>, unit: UnitId, occasion: Occasion) -> i32 {
        self.quartermaster.buy_offs(view, unit, occasion)
    }

    #[inline]
    fn boosts(&mut self, view: View<'_>, unit: UnitId, level: i32, occasion: Occasion) -> i32 {
        self.quartermaster.boosts(view, unit, level, occasion)
    }
}
