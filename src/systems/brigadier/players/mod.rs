//! The players. Tactics choose what units do, and a spending policy what the brigadiers do with
//! their BF. Any tactics go with any policy.

pub mod knobs;
mod odds_tables;
mod regular;
mod simple;
mod spending;
mod targets;

use std::sync::Arc;

use self::odds_tables::OddsTables;
use self::regular::Regular;
use self::spending::Purse;
use super::actions::Orders;
use super::view::View;
use crate::dice::{Roll, Stream};
use crate::engine::{Player, Tactics};
use crate::input::choices;
use crate::open_table::tactics::{self, Mission, random_move};
use crate::open_table::{BrigadeId, Manoeuvre, Pace, Scenario, UnitId};
use sandtable_ground::Point;

pub type Strategy = tactics::Strategy<SpendingName, knobs::Doctrine, (knobs::Thrift, knobs::Style)>;

/// Every decision that the rules leave to a player.
pub trait Commander {
    /// Its phase is about to begin.
    fn take_stock(&mut self, _view: View<'_>) {}

    /// What it has thought of for the phase, for a replay to show.
    fn ideas(&self, _scenario: &Scenario) -> impl Iterator<Item = String> {
        std::iter::empty()
    }

    /// Whether a brigade tries for a second action, at this `chance`.
    fn gambles(&mut self, view: View<'_>, brigade: BrigadeId, chance: i32) -> bool;

    /// Uses a unit's actions.
    fn command(&mut self, orders: &mut impl Orders, unit: UnitId);

    /// Where a brigadier is to ride, once his units have acted.
    fn station(&mut self, view: View<'_>, brigade: BrigadeId) -> Option<Point>;

    /// The BF to cross off, when a unit is about to lose so many circles.
    fn absorbs(&mut self, view: View<'_>, unit: UnitId, loss: i32) -> i32;

    /// How much it wants an enemy to test. Those that it wants most are picked.
    fn wants_tested(&mut self, view: View<'_>, enemy: UnitId) -> f32;

    /// Which of these brigades tries to advance.
    fn advances(
        &mut self,
        view: View<'_>,
        open: impl Iterator<Item = BrigadeId>,
    ) -> Option<BrigadeId>;

    /// What a unit does with an advance or a breakthrough.
    fn free_move(&mut self, view: View<'_>, unit: UnitId, pace: Pace) -> Option<Manoeuvre>;

    /// The BF to add to a unit's CF, for a melee in which it `attacks` or defends.
    fn backs(&mut self, view: View<'_>, unit: UnitId, enemy: UnitId, attacks: bool) -> i32;
}

choices! {
    pub enum SpendingName {
        /// Crosses off BF to keep a unit on the table or to swing a melee, when that is worth it,
        /// and tries for a second action at good odds.
        Balanced = "balanced",
        /// As balanced, but takes every loss on the brigadier for as long as he has BF.
        Absorb = "absorb",
        /// As balanced, but keeps BF for melees, and adds enough to be a clear favourite.
        Melee = "melee",
        /// As balanced, but always tries for a second action.
        AlwaysGamble = "always-gamble",
        /// As balanced, but never tries for one.
        NeverGamble = "never-gamble",
        /// Crosses off no BF, and tries for second actions as balanced does.
        None = "none",
    }
}

/// An order that `expert` weighs against what `regular` would do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Idea {
    Send(Mission),
    Gamble(BrigadeId, bool),
}

/// In the later phases of a rollout, it plays as `regular` would.
const PHASES_AN_IDEA: i32 = 1;

/// A shipped player.
pub struct General {
    scenario: Arc<Scenario>,
    tactics: Tactics<Regular>,
    purse: Purse,
    odds_tables: OddsTables,
    dice: Stream,
    /// What the look-ahead has told it, and for how many more phases that holds.
    ideas: Vec<Idea>,
    ideas_last: i32,
}

impl General {
    pub fn new(view: View<'_>, strategy: &Strategy) -> Self {
        let odds_tables = OddsTables::new(view);
        Self {
            scenario: Arc::clone(view.scenario()),
            tactics: Tactics::new(strategy.tactics, || Regular::new(view, &odds_tables, strategy)),
            purse: Purse::new(strategy),
            odds_tables,
            dice: Stream::from_seed(0),
            // It has at most one for each unit and two for each brigade.
            ideas: Vec::with_capacity(3 * view.scenario().army(view.side).len()),
            ideas_last: 0,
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
        self.ideas.clear();
        self.ideas.extend(ideas);
        self.ideas_last = PHASES_AN_IDEA;
        if let Tactics::Regular(regular) = &mut self.tactics {
            let missions = self.ideas.iter().filter_map(|idea| {
                if let Idea::Send(mission) = idea { Some(*mission) } else { None }
            });
            regular.pilot.brief(&self.scenario, missions);
        }
    }

    fn take_over(&mut self, original: Option<&Self>) {
        self.brief([]);
        if let Tactics::Regular(regular) = &mut self.tactics {
            regular.take_over(original.and_then(|original| original.tactics.regular()));
        }
    }
}

impl Commander for General {
    #[inline]
    fn take_stock(&mut self, view: View<'_>) {
        self.ideas_last -= 1;
        if self.ideas_last < 0 && !self.ideas.is_empty() {
            self.brief([]);
        }
        if let Tactics::Regular(regular) = &mut self.tactics {
            regular.take_stock(view, &self.odds_tables);
        }
    }

    fn ideas(&self, scenario: &Scenario) -> impl Iterator<Item = String> {
        self.ideas.iter().map(|&idea| match idea {
            Idea::Send(mission) => mission.in_words(scenario),
            Idea::Gamble(brigade, true) => {
                format!("{} is to try for a second action", scenario.brigades[brigade].name)
            }
            Idea::Gamble(brigade, false) => {
                format!("{} is to make do with one action", scenario.brigades[brigade].name)
            }
        })
    }

    #[inline]
    fn gambles(&mut self, view: View<'_>, brigade: BrigadeId, chance: i32) -> bool {
        let judgement = || {
            let told = [true, false]
                .into_iter()
                .find(|&tries| self.ideas.contains(&Idea::Gamble(brigade, tries)));
            told.unwrap_or_else(|| self.purse.likes_the_odds(view, brigade, chance))
        };
        match (&self.tactics, self.purse.policy) {
            (Tactics::Stand, _) | (_, SpendingName::NeverGamble) => false,
            (_, SpendingName::AlwaysGamble) => true,
            (Tactics::Random, _) => self.dice.roll(2) == 1,
            (Tactics::Regular(_), _) => judgement(),
        }
    }

    #[inline]
    fn command(&mut self, orders: &mut impl Orders, unit: UnitId) {
        match &mut self.tactics {
            Tactics::Stand => simple::stand(orders, unit),
            Tactics::Random => simple::act_at_random(orders, unit, &mut self.dice),
            Tactics::Regular(regular) => regular.command(orders, &self.odds_tables, unit),
        }
    }

    #[inline]
    fn station(&mut self, view: View<'_>, brigade: BrigadeId) -> Option<Point> {
        match self.tactics {
            Tactics::Stand => None,
            Tactics::Random => {
                self.dice.pick(view.board().members(brigade)).map(|unit| view.board().place(unit))
            }
            Tactics::Regular(_) => view.board().centre_of(brigade),
        }
    }

    #[inline]
    fn absorbs(&mut self, view: View<'_>, unit: UnitId, loss: i32) -> i32 {
        self.purse.absorbs(view, unit, loss)
    }

    #[inline]
    fn wants_tested(&mut self, view: View<'_>, enemy: UnitId) -> f32 {
        match &self.tactics {
            Tactics::Stand => view.troops(enemy).wounds as f32,
            Tactics::Random => self.dice.roll(1 << 20) as f32,
            Tactics::Regular(regular) => regular.wants_tested(view, &self.odds_tables, enemy),
        }
    }

    fn advances(
        &mut self,
        view: View<'_>,
        open: impl Iterator<Item = BrigadeId>,
    ) -> Option<BrigadeId> {
        match &mut self.tactics {
            Tactics::Stand => None,
            Tactics::Random => self.dice.pick(open),
            Tactics::Regular(regular) => regular.advances(view, &self.odds_tables, open),
        }
    }

    fn free_move(&mut self, view: View<'_>, unit: UnitId, pace: Pace) -> Option<Manoeuvre> {
        match &mut self.tactics {
            Tactics::Stand => None,
            Tactics::Random => random_move(view.board(), unit, pace, &mut self.dice),
            Tactics::Regular(regular) => regular.free_move(view, &self.odds_tables, unit, pace),
        }
    }

    fn backs(&mut self, view: View<'_>, unit: UnitId, enemy: UnitId, attacks: bool) -> i32 {
        let stake = match &self.tactics {
            Tactics::Regular(regular) => regular.melee_stake(view, &self.odds_tables, unit, enemy),
            _ => 2.0,
        };
        self.purse.backs(view, unit, stake, |added| {
            self.odds_tables.melee_chance(view, unit, enemy, attacks, added)
        })
    }
}
