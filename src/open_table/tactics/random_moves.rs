//! Moves for tactics `random`.

use crate::dice::{Roll, Stream};
use crate::open_table::{Board, Manoeuvre, Pace, UnitId};
use sandtable_ground::{Length, Point};

/// A place up to a move away each way, and whether it is beyond the unit's own edge.
fn wander(board: Board<'_>, unit: UnitId, dice: &mut Stream) -> (Point, bool) {
    let (here, reach, table) = (board.place(unit), board.allowance(unit).0, &board.scenario.table);
    let mut step = || dice.roll(2 * reach + 1) - reach - 1;
    let goal = Point { x: here.x + step(), y: here.y + step() };
    let (on_edge, edge) =
        (table.nearest(goal), board.field.layout.edges[board.scenario.side_of(unit)]);
    (goal, goal != on_edge && edge.foot(table, on_edge) == on_edge)
}

/// One of the manoeuvres that the table allows, each kind as likely as the next.
pub fn random_move(
    board: Board<'_>,
    unit: UnitId,
    pace: Pace,
    dice: &mut Stream,
) -> Option<Manoeuvre> {
    let is_allowed = |&manoeuvre: &Manoeuvre| board.end_of(unit, manoeuvre, pace).is_some();
    let (goal, runs_home) = wander(board, unit, dice);
    let march = Some(Manoeuvre::Withdraw).filter(|exit| runs_home && is_allowed(exit));
    let enemies = board.units(board.scenario.side_of(unit).enemy());
    let kinds = [
        march.or(Some(Manoeuvre::March(goal, Length::ZERO))),
        dice.pick(enemies.map(Manoeuvre::Charge).filter(is_allowed)),
        Some(Manoeuvre::Limber),
        Some(Manoeuvre::BackAway),
    ];
    dice.pick(kinds.into_iter().flatten().filter(is_allowed))
}
