//! The players. Tactics choose what units do and say what a purchase would be worth; a spending
//! policy decides what is bought. Any tactics go with any policy.

mod ideas;
pub mod knobs;
mod lore;
mod mending;
mod random;
mod regular;
mod spending;
mod stand;

pub use ideas::{Errand, Idea, ideas_for_actions, ideas_for_tests};
pub use lore::Lore;

use self::regular::Regular;
use self::spending::Quartermaster;
use super::actions::Orders;
use super::game::Army;
use super::morale::Occasion;
use super::view::View;
use crate::dice::Stream;
use crate::engine::{Player, Tactics};
use crate::input::choices;
use crate::open_table::UnitId;
use crate::open_table::tactics;

pub type Strategy = tactics::Strategy<SpendingName, knobs::Doctrine, (knobs::Thrift, knobs::Style)>;

/// Every decision that the rules leave to a player.
pub trait Commander {
    /// Plays its move-or-fire card.
    fn command(&mut self, orders: &mut impl Orders);

    /// What it has thought of for the card that it is about to play, for a replay to show.
    fn ideas(&self) -> &[Idea] {
        &[]
    }

    /// Whether to be asked about buy-offs and boosts for each unit that shares this one's points,
    /// which have just come in.
    fn mends_after_resupply(&mut self, view: View<'_>, unit: UnitId) -> bool;

    /// How many buy-offs it wants. The rules grant those that do something and can be paid for.
    fn buy_offs(&mut self, view: View<'_>, unit: UnitId, occasion: Occasion) -> i32;

    /// The same for boosts, for a unit that would otherwise test or fight at `level`.
    fn boosts(&mut self, view: View<'_>, unit: UnitId, level: i32, occasion: Occasion) -> i32;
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

/// In a rollout nobody looks ahead again, so an order is kept to for long enough to bear fruit.
const CARDS_AN_IDEA: i32 = 2;

/// A shipped player.
pub struct General {
    tactics: Tactics<Regular>,
    quartermaster: Quartermaster,
    dice: Stream,
    /// What the look-ahead has told it, and for how many more move-or-fire cards that holds.
    ideas: Vec<Idea>,
    ideas_last: i32,
}

impl General {
    pub fn new(army: &Army, strategy: &Strategy) -> Self {
        let tactics = Tactics::new(strategy.tactics, || Regular::new(army, strategy));
        Self {
            tactics,
            quartermaster: Quartermaster::new(army, strategy),
            dice: Stream::from_seed(0),
            // It has at most one for each unit and one for each account.
            ideas: Vec::with_capacity(2 * army.friends.len()),
            ideas_last: 0,
        }
    }

    fn heed(&mut self, is_in_force: bool) {
        for &idea in &self.ideas {
            self.quartermaster.heed(idea, is_in_force);
            if let (Tactics::Regular(regular), Idea::Send(unit, errand)) = (&mut self.tactics, idea)
            {
                regular.send(unit, is_in_force.then_some(errand));
            }
        }
    }
}

impl Player for General {
    type Idea = Idea;

    fn prepare(&mut self, dice: Stream) {
        self.dice = dice;
        self.take_over(None);
    }

    fn brief(&mut self, ideas: impl IntoIterator<Item = Idea>) {
        self.heed(false);
        self.ideas.clear();
        self.ideas.extend(ideas);
        self.ideas_last = match self.ideas.first() {
            Some(Idea::Tend(..)) => 0,
            _ => CARDS_AN_IDEA,
        };
        self.heed(true);
    }

    fn take_over(&mut self, original: Option<&Self>) {
        self.brief([]);
        if let Tactics::Regular(regular) = &mut self.tactics {
            regular.take_over(original.and_then(|original| original.tactics.regular()));
        }
    }
}

impl Commander for General {
    #[inline(never)]
    fn command(&mut self, orders: &mut impl Orders) {
        if !self.ideas.is_empty() {
            self.ideas_last -= 1;
            if self.ideas_last < 0 {
                self.brief([]);
            }
        }
        self.quartermaster.plan(orders.view());
        match &mut self.tactics {
            Tactics::Stand => stand::command(orders, &self.quartermaster),
            Tactics::Random => random::command(orders, &self.quartermaster, &mut self.dice),
            Tactics::Regular(regular) => regular.command(orders, &self.quartermaster),
        }
    }

    fn ideas(&self) -> &[Idea] {
        &self.ideas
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
