//! The orders and purchases that `expert` weighs against what `regular` would do.
//!
//! Every idea on offer takes rollouts from the others, so these are the kinds that were found to
//! pay. Naming a target for all to fire at, and mending a whole brigade more or less, did not.

use super::Strategy;

use crate::input::choices;
use crate::open_table::UnitId;
use crate::systems::staff_points::game::Variant;
use crate::systems::staff_points::view::View;

/// An objective that is more moves away than this is beyond what a rollout can see.
const FURTHEST_MOVES: i32 = 3;
/// Extravagance pays only when so few of the side's cards are left: charges, then all purchases.
const CARDS_FOR_CHARGES: i32 = 2;
const CARDS_FOR_SPLURGING: i32 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Idea {
    Send(UnitId, Errand),
    /// How readily an account buys actions.
    Spend(usize, Mood),
    Tend(UnitId, Care),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Errand {
    /// Get onto this objective, with bought moves if need be, and stay there.
    Seize(u8),
    /// The same with free moves only, which leaves the points for fire.
    Approach(u8),
    /// Come just within range of this enemy.
    Engage(UnitId),
    /// Close with this enemy and charge it.
    Charge(UnitId),
    Stand,
}

choices! {
    pub enum Mood {
        Freely = "freely",
        Sparingly = "sparingly",
    }
}

/// What is bought for a unit at its test.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Care {
    Nothing,
    /// Whatever makes it sure to pass.
    Everything,
}

impl Idea {
    pub fn in_words(self, game: &Variant) -> String {
        let units = &game.scenario.units;
        let objective = |position: u8| &game.scenario.objective_names[usize::from(position)];
        match self {
            Self::Send(unit, errand) => {
                let errand = match errand {
                    Errand::Seize(position) => format!("hurry to {}", objective(position)),
                    Errand::Approach(position) => format!("advance on {}", objective(position)),
                    Errand::Engage(enemy) => format!("come within range of {}", units[enemy]),
                    Errand::Charge(enemy) => format!("charge {}", units[enemy]),
                    Errand::Stand => "stand its ground".to_owned(),
                };
                format!("{} is to {errand}", units[unit])
            }
            Self::Spend(account, mood) => {
                format!("{} is to spend {mood}", game.accounts[account].name)
            }
            Self::Tend(unit, Care::Nothing) => format!("{} is to test unaided", units[unit]),
            Self::Tend(unit, Care::Everything) => {
                format!("{} is to be made sure to pass", units[unit])
            }
        }
    }
}

fn own_units(view: View<'_>) -> impl Iterator<Item = UnitId> {
    view.friends.clone().filter(move |&unit| view.field().is_on_table(unit))
}

/// For a morale card. Each unit is a subject.
pub fn ideas_for_tests(view: View<'_>, mut offer: impl FnMut(usize, Idea)) {
    let has_a_choice =
        |&unit: &UnitId| view.rules.morale.calls_for_test(view.sheet(unit)) && view.purse(unit) > 0;
    for unit in own_units(view).filter(has_a_choice) {
        offer(unit, Idea::Tend(unit, Care::Nothing));
        if view.is_on_an_objective(unit) && view.cards_left() <= CARDS_FOR_SPLURGING {
            offer(unit, Idea::Tend(unit, Care::Everything));
        }
    }
}

/// For a move-or-fire card. Each unit is a subject, and so is each account.
pub fn ideas_for_actions(view: View<'_>, strategy: &Strategy, mut offer: impl FnMut(usize, Idea)) {
    for (unit, (_, style)) in strategy.by_unit() {
        let may_advance = view.may_move(unit) && i32::from(view.turn()) >= style.advance_from;
        if view.field().is_on_table(unit) && may_advance {
            errands(view, unit, |errand| offer(unit, Idea::Send(unit, errand)));
        }
    }
    for account in view.accounts.clone() {
        let can_spend = |unit: UnitId| {
            view.profiles[unit].account() == account
                && view.purse(unit) >= view.lore.cheapest_action
        };
        if own_units(view).any(can_spend) {
            let subject = view.friends.end + account;
            offer(subject, Idea::Spend(account, Mood::Sparingly));
            if view.cards_left() < CARDS_FOR_SPLURGING {
                offer(subject, Idea::Spend(account, Mood::Freely));
            }
        }
    }
}

fn errands(view: View<'_>, unit: UnitId, mut offer: impl FnMut(Errand)) {
    let (here, profile, one_move) = (view.place(unit), &view.profiles[unit], view.allowance(unit));
    let holders = || {
        view.enemies
            .clone()
            .filter(|&enemy| view.field().is_on_table(enemy) && view.is_on_an_objective(enemy))
    };
    let is_within = |enemy, reach| here.is_within(reach, view.place(enemy));

    let can_pay = view.purse(unit) >= view.rules.costs.charge.into();
    if view.board().outfit(unit).charges && can_pay && view.cards_left() < CARDS_FOR_CHARGES {
        let reach = one_move * (1 + view.rules.free_actions.min(1));
        holders()
            .filter(|&enemy| is_within(enemy, reach))
            .for_each(|enemy| offer(Errand::Charge(enemy)));
    }
    // The scenario's orders bind an expert too.
    if view.unit(unit).order.is_some() {
        return;
    }

    // First, because of two ideas that come to the same, the first is kept.
    offer(Errand::Stand);
    let reach = one_move * FURTHEST_MOVES.min(2 * (view.cards_left() + 1));
    for (objective, position) in view.field().objectives().iter().zip(0..) {
        let is_near = here.is_within(objective.radius + reach, objective.at);
        if objective.is_worth_keeping()
            && is_near
            && !here.is_within(objective.radius, objective.at)
        {
            offer(Errand::Seize(position));
            if view.purse(unit) > 0 {
                offer(Errand::Approach(position));
            }
        }
    }
    if !profile.is_gun {
        let is_a_move_off = |&enemy: &UnitId| {
            is_within(enemy, profile.range + one_move) && !is_within(enemy, profile.range)
        };
        holders().filter(is_a_move_off).for_each(|enemy| offer(Errand::Engage(enemy)));
    }
}
