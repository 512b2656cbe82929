//! Points and victory, after the scenario generator in The Zouave, vol. X no. 3 (1996).

use std::cmp::Ordering;

use super::{Arm, Field, Scenario};
use crate::engine::{Loss, Side};
use crate::input::{choices, parameters};

parameters! {
    pub struct VictoryRules {
        /// Points scored for each enemy infantry stand lost. A figure is a stand.
        [Stated] infantry: i32 = 1, in 0..=1000;
        /// Points scored for each enemy cavalry stand lost.
        [Stated] cavalry: i32 = 2, in 0..=1000;
        /// Points scored for an enemy battery, which is one stand, lost only when it is removed.
        [Stated] artillery: i32 = 5, in 0..=1000;
        /// An enemy unit that routs gives up all its stands, not only those already shot away.
        [Ruling] rout_loses_all: bool = true;
        /// A side left alone on the field wins at once; otherwise when the turn ends.
        [Ruling, shared] at_once: bool = true;
        /// A side with units still to arrive has not left the field.
        [Ruling, shared] arrivals_count: bool = true;
        /// If both sides lose their last unit together, points decide; otherwise it is a draw.
        [Ruling, shared] points_if_none_left: bool = true;
    }
}

choices! {
    /// Why a battle ended.
    pub enum Ending {
        /// One side was left alone on the field.
        Strategic = "strategic",
        /// One side had more points at the turn limit.
        Tactical = "tactical",
        /// The points were equal at the turn limit.
        EqualPoints = "equal-points",
        /// One side held an objective that wins the battle.
        Objective = "objective",
        /// Both sides lost their last unit together.
        NoneLeft = "none-left",
    }
}

impl VictoryRules {
    pub fn stand_value(&self, arm: Arm) -> u32 {
        match arm {
            Arm::Infantry => self.infantry as u32,
            Arm::Cavalry => self.cavalry as u32,
            Arm::Artillery => self.artillery as u32,
        }
    }

    /// What the enemy scores for stands that a unit loses while it stays on the table.
    #[inline]
    pub fn for_casualties(&self, arm: Arm, stands: u32) -> u32 {
        if arm == Arm::Artillery { 0 } else { stands * self.stand_value(arm) }
    }

    /// What it scores on top of that when a unit is removed with so many stands `left`.
    pub fn for_removal(&self, arm: Arm, left: u32, how: Loss) -> u32 {
        match how {
            Loss::Withdrawn => 0,
            _ if arm == Arm::Artillery => self.stand_value(arm),
            Loss::Routed if !self.rout_loses_all => 0,
            Loss::Routed | Loss::Destroyed => left * self.stand_value(arm),
        }
    }

    #[inline]
    fn is_on_the_field(&self, field: &Field, side: Side) -> bool {
        field.on_table(side) > 0 || (self.arrivals_count && field.to_arrive(side) > 0)
    }

    /// Whether the rest of the turn goes unplayed.
    #[inline]
    pub fn cuts_turn_short(&self, field: &Field) -> bool {
        !Side::BOTH.iter().all(|&side| self.is_on_the_field(field, side)) && self.at_once
    }

    /// The winner and the reason, if the battle ends with this turn. An objective that wins counts
    /// only if the turn was `played_out`.
    pub fn verdict(
        &self,
        scenario: &Scenario,
        field: &Field,
        turn: u16,
        played_out: bool,
        points: [u32; 2],
    ) -> Option<(Option<Side>, Ending)> {
        let leader = match points[Side::First].cmp(&points[Side::Second]) {
            Ordering::Greater => Some(Side::First),
            Ordering::Less => Some(Side::Second),
            Ordering::Equal => None,
        };
        let holds_the_key = |side| {
            let mut objectives = scenario.objectives.iter().zip(field.owners());
            played_out
                && objectives.any(|(objective, owner)| {
                    objective.wins_for == Some(side) && *owner == Some(side)
                })
        };
        match (
            Side::BOTH.map(holds_the_key),
            Side::BOTH.map(|side| self.is_on_the_field(field, side)),
        ) {
            ([true, false], _) => Some((Some(Side::First), Ending::Objective)),
            ([false, true], _) => Some((Some(Side::Second), Ending::Objective)),
            ([true, true], _) => Some((leader, Ending::Objective)),
            (_, [true, false]) => Some((Some(Side::First), Ending::Strategic)),
            (_, [false, true]) => Some((Some(Side::Second), Ending::Strategic)),
            (_, [false, false]) => {
                Some((leader.filter(|_| self.points_if_none_left), Ending::NoneLeft))
            }
            _ if turn < scenario.turns => None,
            _ => Some((
                leader,
                if leader.is_some() { Ending::Tactical } else { Ending::EqualPoints },
            )),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Points {
    pub stands: u32,
    pub objectives: u32,
}

impl Points {
    /// The points of a side that has scored so many for enemy `stands`.
    #[inline]
    pub fn of(side: Side, stands: u32, scenario: &Scenario, field: &Field) -> Self {
        let held = scenario
            .objectives
            .iter()
            .zip(field.owners())
            .filter(|(_, owner)| **owner == Some(side));
        Self { stands, objectives: held.map(|(objective, _)| objective.value).sum() }
    }

    pub fn total(self) -> u32 {
        self.stands + self.objectives
    }
}
