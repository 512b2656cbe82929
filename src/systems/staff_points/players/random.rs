//! Tactics `random`: picks a kind of action by chance among those open to the unit, then a target
//! or a direction by chance. It is the floor that other players are measured from, and it reaches
//! corners of the rules that they never would.

use super::spending::Quartermaster;
use crate::dice::{Roll, Stream};
use crate::ground::Point;
use crate::open_table::UnitId;
use crate::systems::staff_points::rules::Purchase;
use crate::systems::staff_points::view::{Action, Price, View};

pub fn act(
    view: &View<'_>,
    quartermaster: &Quartermaster,
    dice: &mut Stream,
    unit: UnitId,
    used: i32,
) -> Option<Action> {
    let (place, reach) = (view.place(unit), view.allowance(unit).0);
    let mut step = || dice.roll(2 * reach + 1) - reach - 1;
    let goal = Point { x: place.x + step(), y: place.y + step() };
    let shot = pick(dice, view.enemies().filter_map(|(enemy, _)| view.shot(unit, enemy)));
    let charge = pick(dice, view.enemies().filter_map(|(enemy, _)| view.charge(unit, enemy)));

    // It has no notion of worth, so it offers everything as a fair deal.
    let lore = &view.game.lore[view.side];
    let approved = |price| {
        quartermaster.approves(
            view,
            unit,
            price,
            lore.action.max(lore.going_rate * view.cost(price) as f32),
            0,
        )
    };
    let may_move = view.move_price(unit, used).is_some_and(approved);
    let march = match view.exit(unit) {
        Some(exit)
            if !view.ground().table.contains(goal)
                && view
                    .ground()
                    .table
                    .nearest(goal)
                    .is_within(view.rules().table.frontage, exit.at()) =>
        {
            Some(Action::Withdraw(exit))
        }
        _ => view.route(unit, goal).map(Action::Move),
    };
    let options = [
        march.filter(|_| may_move),
        (may_move && view.may_limber(unit)).then_some(Action::Limber),
        shot.and_then(|shot| quartermaster.volley(view, unit, used, shot, 1.0)),
        charge.filter(|_| approved(Price::Bought(Purchase::Charge))).map(Action::Charge),
    ];
    pick(dice, options.into_iter().flatten())
}

/// One of `options`, each as likely as the next.
fn pick<T>(dice: &mut Stream, options: impl Iterator<Item = T>) -> Option<T> {
    options
        .zip(1..)
        .fold(None, |kept, (option, seen)| if dice.roll(seen) == 1 { Some(option) } else { kept })
}
