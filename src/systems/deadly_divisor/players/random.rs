//! The moves of tactics `random`, the floor that others are measured from.

use crate::dice::{Roll, Stream};
use crate::grid::Square;
use crate::systems::deadly_divisor::movement::Orders;
use crate::systems::deadly_divisor::muster::line;

/// Tries for each move, before it gives that up.
const TRIES: i32 = 8;

/// Any units go anywhere that they may, and one time in four they wheel.
#[inline(never)]
pub fn march(orders: &mut impl Orders, keeps_one: bool, dice: &mut Stream) {
    for _ in 0..TRIES * orders.view().draw().moves {
        let (view, draw) = (orders.view(), orders.view().draw());
        let movers =
            view.units().filter(|&unit| draw.moves > i32::from(keeps_one) && view.has_a_move(unit));
        let Some(unit) = dice.pick(movers) else { return };
        let [x, y] = [(); 2].map(|()| dice.roll(2 * draw.pace + 1) - draw.pace - 1);
        let mut to = view.place(unit) + Square { x, y };
        if dice.roll(4) == 1 {
            let (size, squares) = (to.max - to.min, to.min.distance(to.max) + 1);
            let step = Square { x: size.x.min(1), y: size.y.min(1) };
            to = line(to.min + step * ((squares - 1) / 2), step.across(), squares);
        }
        orders.march(unit, to);
    }
}
