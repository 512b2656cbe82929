//! Points and victory, after the scenario generator in The Zouave, vol. X no. 3 (1996).

use super::{Arm, Board, Objective};
use crate::engine::{Loss, Outcome, Side};
use crate::input::{choices, parameters};

parameters! {
    pub struct VictoryRules {
        /// Points scored for each enemy infantry stand lost.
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
        /// A retiring side got enough of its stands away.
        Escaped = "escaped",
        /// The points were equal at the turn limit, and the system's own rule decided.
        TieBreak = "tie-break",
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

    /// What the enemy scores when a unit is removed with so many stands `left`.
    pub fn for_removal(&self, arm: Arm, left: u32, how: Loss) -> u32 {
        match how {
            Loss::Withdrawn => 0,
            _ if arm == Arm::Artillery => self.stand_value(arm),
            Loss::Routed if !self.rout_loses_all => 0,
            Loss::Routed | Loss::Destroyed => left * self.stand_value(arm),
        }
    }
}

impl Board<'_> {
    #[inline]
    fn is_on_the_field(self, side: Side) -> bool {
        self.field.on_table(side) > 0
            || (self.scenario.victory[side].arrivals_count && self.field.to_arrive(side) > 0)
    }

    /// Whether the rest of the turn goes unplayed.
    #[inline]
    pub(super) fn is_decided(self) -> bool {
        let is_alone = !Side::BOTH.iter().all(|&side| self.is_on_the_field(side));
        self.field.to_save <= 0 || (is_alone && self.scenario.victory[Side::First].at_once)
    }

    /// How the battle ends, if it does with this turn. Equal points go to the `tie_break`, if any.
    pub fn verdict(self, tie_break: Option<Side>) -> Option<Outcome> {
        let (field, points) = (self.field, Side::BOTH.map(|side| self.points(side).total()));
        let leader = Side::with_more(points);
        let holds_the_key = |side| {
            let is_its_key = |objective: &Objective| {
                objective.wins_for == Some(side) && objective.owner == Some(side)
            };
            !field.is_cut_short && field.objectives().iter().any(is_its_key)
        };
        let (keys, present) =
            (Side::BOTH.map(holds_the_key), Side::BOTH.map(|side| self.is_on_the_field(side)));
        let (winner, reason) = match (keys, present) {
            _ if field.to_save <= 0 => {
                (field.layout.retreat.map(|retreat| retreat.side), Ending::Escaped)
            }
            ([true, _] | [_, true], _) => (Side::with_more(keys).or(leader), Ending::Objective),
            (_, [true, false] | [false, true]) => (Side::with_more(present), Ending::Strategic),
            (_, [false, false]) => {
                let points_decide = self.scenario.victory[Side::First].points_if_none_left;
                (leader.filter(|_| points_decide), Ending::NoneLeft)
            }
            _ if field.turn < self.scenario.turns => return None,
            _ if leader.is_some() => (leader, Ending::Tactical),
            _ if tie_break.is_some() => (tie_break, Ending::TieBreak),
            _ => (None, Ending::EqualPoints),
        };
        Some(Outcome {
            winner,
            reason: reason as u8,
            turns: field.turn,
            points,
            kind: field.layout.kind,
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Points {
    pub stands: u32,
    pub objectives: u32,
}

impl Points {
    pub fn total(self) -> u32 {
        self.stands + self.objectives
    }
}
