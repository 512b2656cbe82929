//! The players. Tactics choose what units do, and a spending policy which of them has first call on
//! the dice, and when the reserve is used. Any tactics go with any policy.

pub mod knobs;
mod odds_tables;
mod regular;
mod simple;
mod targets;

use std::sync::Arc;

use self::odds_tables::OddsTables;
use self::regular::Regular;
use super::actions::Orders;
use super::view::View;
use crate::dice::{D100, Stream};
use crate::engine::{Player, Tactics};
use crate::input::choices;
use crate::open_table::tactics::{self, Mission};
use crate::open_table::{BrigadeId, Scenario, UnitId};

pub type Strategy = tactics::Strategy<SpendingName, knobs::Doctrine, knobs::Style>;

/// Every decision that the rules leave to a player.
pub trait Commander {
    /// Its dice have been rolled.
    fn take_stock(&mut self, _view: View<'_>) {}

    /// What it has thought of for the half-bound, for a replay to show.
    fn ideas(&self, _scenario: &Scenario) -> impl Iterator<Item = String> {
        std::iter::empty()
    }

    /// Gives out one brigade's dice.
    fn assign(&mut self, orders: &mut impl Orders, brigade: BrigadeId);

    /// The points of reserve to add, for a unit that would test at `level`.
    fn adds(&mut self, view: View<'_>, unit: UnitId, level: i32) -> i32;
}

choices! {
    pub enum SpendingName {
        /// Gives each die to the unit that can do most with it, and keeps the reserve for tests on
        /// which an objective or a brigade hangs.
        Balanced = "balanced",
        /// As balanced, but a battery has first call on a fire die.
        GunsFirst = "guns-first",
        /// As balanced, but no unit gets a second die while another could use it.
        Spread = "spread",
        /// As balanced, but makes every test sure until the reserve is gone.
        EarlyReserve = "early-reserve",
        /// The same, but only in the last two turns.
        LateReserve = "late-reserve",
        /// Gives out dice as balanced does, and never uses the reserve.
        None = "none",
    }
}

/// An order that `expert` weighs against what `regular` would do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Idea {
    Send(Mission),
    /// Fire at this enemy brigade wherever it can.
    Focus(BrigadeId),
}

/// A shipped player.
pub struct General {
    scenario: Arc<Scenario>,
    tactics: Tactics<Regular>,
    policy: SpendingName,
    doctrine: knobs::Doctrine,
    odds_tables: OddsTables,
    dice: Stream,
    /// What the look-ahead has told it.
    ideas: Vec<Idea>,
}

impl General {
    pub fn new(view: View<'_>, strategy: &Strategy) -> Self {
        Self {
            scenario: Arc::clone(view.scenario()),
            tactics: Tactics::new(strategy.tactics, || Regular::new(view, strategy)),
            policy: strategy.spending,
            doctrine: strategy.doctrine,
            odds_tables: OddsTables::new(view),
            dice: Stream::from_seed(0),
            // It has at most one for each unit and each brigade, and one more.
            ideas: Vec::with_capacity(2 * view.scenario().army(view.side).len() + 1),
        }
    }

    /// Every point of reserve takes the same off the chance of failing, so it all belongs on the
    /// tests whose failure costs most. The fewer that are to come, the less it holds out for.
    fn is_worth_the_reserve(&self, view: View<'_>, unit: UnitId) -> bool {
        let (rules, halves) = (&view.rules().morale, view.halves_left() as f32);
        let (board, brigade) = (view.board(), view.brigade_of(unit));
        let at_risk = if view.efficiency(brigade) <= rules.failure_cost {
            board.members(brigade).map(|unit| board.scenario.points_for(unit)).sum()
        } else if board.would_fall_off(unit, rules.fall_back) {
            board.scenario.points_for(unit)
        } else {
            0.0
        };
        let cost = rules.failure_cost as f32 / self.odds_tables.volley
            + self.doctrine.storm * (board.stake_in(unit, halves / 2.0) + at_risk);
        cost >= self.doctrine.reserve_bar * (halves + 1.0)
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

        if let Tactics::Regular(regular) = &mut self.tactics {
            regular.brief(&self.scenario, &self.ideas);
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
        if let Tactics::Regular(regular) = &mut self.tactics {
            regular.take_stock(view, &self.odds_tables);
        }
    }

    fn ideas(&self, scenario: &Scenario) -> impl Iterator<Item = String> {
        self.ideas.iter().map(|&idea| match idea {
            Idea::Send(mission) => mission.in_words(scenario),
            Idea::Focus(brigade) => format!("all are to fire at {}", scenario.command(brigade)),
        })
    }

    #[inline]
    fn assign(&mut self, orders: &mut impl Orders, brigade: BrigadeId) {
        let units = &self.scenario.brigades[brigade].units;
        match &mut self.tactics {
            Tactics::Stand => simple::stand(orders, units),
            Tactics::Random => simple::assign_at_random(orders, units, &mut self.dice),
            Tactics::Regular(regular) => regular.assign(orders, &self.odds_tables, brigade, units),
        }
    }

    #[inline]
    fn adds(&mut self, view: View<'_>, unit: UnitId, level: i32) -> i32 {
        let is_wanted = match self.policy {
            _ if level >= D100 => false,
            SpendingName::None => false,
            SpendingName::EarlyReserve => true,
            SpendingName::LateReserve => view.board().field.turn + 2 > view.scenario().turns,
            _ => self.is_worth_the_reserve(view, unit),
        };
        let each = view.rules().morale.reserve_worth;
        if is_wanted { (D100 - level + each - 1) / each } else { 0 }
    }
}
