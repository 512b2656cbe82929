//! What each policy does with a brigadier's BF.

use super::knobs::Thrift;
use super::{SpendingName, Strategy};
use crate::open_table::{BrigadeId, UnitId};
use crate::systems::brigadier::view::View;
use sandtable_ground::Slots;

/// The chance that policy `melee` backs a unit up to, and the most BF that anyone weighs adding.
const CLEAR_FAVOURITE: f32 = 0.75;
pub const MOST_BACKING: i32 = 6;

pub struct Purse {
    pub policy: SpendingName,
    /// For each unit, its brigade's.
    thrifts: Slots<Thrift>,
}

impl Purse {
    pub fn new(strategy: &Strategy) -> Self {
        Self { policy: strategy.spending, thrifts: strategy.slots(|&(thrift, _)| thrift) }
    }

    /// Two actions double a march, but add little to a firefight, where failing loses every volley.
    #[inline]
    pub fn likes_the_odds(&self, view: View<'_>, brigade: BrigadeId, chance: i32) -> bool {
        let (board, thrift) =
            (view.board(), &self.thrifts[view.scenario().brigades[brigade].units[0]]);
        let is_fighting = || {
            let enemies = board.field.formation(view.side.enemy());
            board.members(brigade).any(|unit| {
                !board.outfit(unit).is_gun
                    && enemies.any_near(board.place(unit), board.outfit(unit).range)
            })
        };
        let [marching, fighting] =
            [thrift.gamble_marching, thrift.gamble_fighting].map(|least| chance.min(100) >= least);
        view.rules().second_action.after_failure > 0
            || if marching == fighting || is_fighting() { fighting } else { marching }
    }

    /// A unit fires as well with one circle as with all, so BF goes furthest in saving the last.
    #[inline]
    pub fn absorbs(&self, view: View<'_>, unit: UnitId, loss: i32) -> i32 {
        let (thrift, brigade) = (&self.thrifts[unit], view.brigade_of(unit));
        let (factor, circles) = (view.factor(brigade), view.sheet(unit).circles);
        let shield_above = match self.policy {
            SpendingName::None | SpendingName::Melee => return 0,
            SpendingName::Absorb => return factor,
            _ => thrift.shield_above,
        };
        if loss < circles {
            return factor - shield_above;
        }
        let each = view.rules().brigadier.circles_a_point;
        let needed = (loss - circles + each) / each;
        let has_no_later_use = view.board().field.turn == view.scenario().turns
            || view.board().members(brigade).nth(1).is_none();
        let is_worth_it = if has_no_later_use {
            needed < factor
        } else {
            needed <= thrift.rescue && factor - needed >= thrift.keep
        };
        if is_worth_it { needed } else { 0 }
    }

    /// `stake` is the gap between winning and losing, in casualty rolls, and `chance` that of
    /// winning with so much added.
    pub fn backs(
        &self,
        view: View<'_>,
        unit: UnitId,
        stake: f32,
        chance: impl Fn(i32) -> f32,
    ) -> i32 {
        let most = (view.factor(view.brigade_of(unit)) - 1).min(MOST_BACKING);
        match self.policy {
            SpendingName::None => 0,
            SpendingName::Melee => {
                (0..most).find(|&added| chance(added) >= CLEAR_FAVOURITE).unwrap_or(most)
            }
            _ => {
                // BF is worth nothing once the battle is over.
                let price =
                    self.thrifts[unit].backing_price * (view.phases_left() as f32 / 4.0).min(1.0);
                (0..most)
                    .find(|&added| (chance(added + 1) - chance(added)) * stake <= price)
                    .unwrap_or(most)
            }
        }
    }
}
