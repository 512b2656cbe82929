//! Tactics `regular`: a club player. On each card it sizes up the table (`plan`); then each unit
//! weighs its best volley (`fighting`) against its best move (`manoeuvre`), and does the better.

mod fighting;
mod manoeuvre;
mod plan;
mod style;

use self::plan::Plan;
pub use self::style::Style;
use super::spending::{Quartermaster, expected_hits};
use crate::engine::Side;
use crate::open_table::UnitId;
use crate::systems::staff_points::game::Variant;
use crate::systems::staff_points::view::{Action, View};

#[derive(Clone, Debug)]
pub struct Regular {
    style: Style,
    plan: Plan,
}

/// One unit's decision: what the player has in mind, and what it can see.
struct Situation<'a> {
    style: &'a Style,
    plan: &'a Plan,
    view: &'a View<'a>,
    quartermaster: &'a Quartermaster,
    unit: UnitId,
    used: i32,
}

impl Regular {
    pub fn new(game: &Variant, side: Side) -> Self {
        let style = Style::CLUB;
        Self { style, plan: Plan::new(game, side, &style) }
    }

    pub fn forget(&mut self) {
        self.plan.forget();
    }

    pub fn plan(&mut self, view: &View<'_>) {
        self.plan.revise(view, &self.style);
    }

    #[inline]
    pub fn act(
        &self,
        view: &View<'_>,
        quartermaster: &Quartermaster,
        unit: UnitId,
        used: i32,
    ) -> Option<Action> {
        Situation { style: &self.style, plan: &self.plan, view, quartermaster, unit, used }.choose()
    }
}

impl Situation<'_> {
    fn choose(&self) -> Option<Action> {
        let Self { view, unit, used, .. } = *self;
        let Some(move_price) = view.move_price(unit, used) else { return self.charge() };

        let target = self.best_target();
        let fire_worth = target
            .as_ref()
            .map(|(shot, value)| expected_hits(view, unit, shot.target()).plain * value);
        let aim = if view.may_move(unit) { self.aim(target.is_some()) } else { None };
        let aim =
            aim.filter(|aim| self.quartermaster.approves(view, unit, move_price, aim.worth, 0));

        // A charge ends the unit's card, so it comes after the free actions and before the dearer ones.
        if used >= view.rules().free_actions
            && let Some(charge) = self.charge()
        {
            return Some(charge);
        }
        let moves_first = aim
            .as_ref()
            .is_some_and(|aim| fire_worth.is_none_or(|fire_worth| aim.worth > fire_worth));
        let fire = || {
            target
                .and_then(|(shot, value)| self.quartermaster.volley(view, unit, used, shot, value))
        };
        let manoeuvre = || aim.and_then(|aim| self.pursue(&aim));
        let action =
            if moves_first { manoeuvre().or_else(fire) } else { fire().or_else(manoeuvre) };
        action
            .or_else(|| self.unlimber(move_price))
            .or_else(|| if used < view.rules().free_actions { self.charge() } else { None })
    }
}
