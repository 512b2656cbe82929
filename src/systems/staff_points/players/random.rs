//! Tactics `random`: tries the kinds of action in a random order, with a random target or
//! direction, and takes the first that the rules and its spending policy allow. It is the floor
//! that other players are measured from, and it reaches corners of the rules that they never would.

use super::lore::Bounty;
use super::spending::Quartermaster;
use crate::dice::{Roll, Stream};
use crate::open_table::UnitId;
use crate::open_table::tactics::wander;
use crate::systems::staff_points::actions::Orders;
use crate::systems::staff_points::rules::Purchase;
use crate::systems::staff_points::view::Price;

const MOVE: u8 = 0;
const LIMBER: u8 = 1;
const FIRE: u8 = 2;
const CHARGE: u8 = 3;

#[inline(never)]
pub fn command(orders: &mut impl Orders, quartermaster: &Quartermaster, dice: &mut Stream) {
    while let Some(unit) = quartermaster.next_unit(orders) {
        let mut kinds = [MOVE, LIMBER, FIRE, CHARGE];
        while !orders.is_done() {
            dice.draw(&mut kinds, 4);
            if !kinds.iter().any(|&kind| attempt(kind, orders, quartermaster, dice, unit)) {
                break;
            }
        }
    }
}

fn attempt(
    kind: u8,
    orders: &mut impl Orders,
    quartermaster: &Quartermaster,
    dice: &mut Stream,
    unit: UnitId,
) -> bool {
    let view = orders.view();
    // It has no notion of worth, so it offers everything as a fair deal.
    let approved = |price: Price| {
        quartermaster.approves(
            view,
            unit,
            price,
            view.lore.action.max(view.lore.going_rate * price.points() as f32),
        )
    };
    match kind {
        FIRE => {
            let target = dice
                .pick(view.enemies.clone().filter(|&enemy| view.can_fire_at_afresh(unit, enemy)));
            target.is_some_and(|target| quartermaster.fire(orders, unit, target, Bounty::PLAIN))
        }
        CHARGE => {
            let in_reach =
                view.enemies.clone().filter(|&enemy| view.contact_spot(unit, enemy).is_some());
            approved(view.price_of(Purchase::Charge))
                && dice.pick(in_reach).is_some_and(|target| orders.charge(target))
        }
        _ if !view.move_price(unit, orders.used()).is_some_and(approved) => false,
        LIMBER => orders.limber(),
        _ => {
            let (goal, runs_home) = wander(view.board(), unit, dice);
            (runs_home && orders.withdraw()) || orders.march(goal)
        }
    }
}
