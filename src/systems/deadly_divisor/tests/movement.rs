//! Which moves the rules allow.

use super::super::muster::line;
use super::*;

/// Whether each move is made, on a draw of so many `moves` at 4 squares.
fn made<const N: usize>(
    rows: &[(char, i32, i32, &str)],
    moves: i32,
    orders: [(UnitId, &dyn Fn(Area) -> Area); N],
) -> [bool; N] {
    let mut table = Tabletop::new(rows, "");
    table.state.stage = Stage::Moving(Draw { moves, pace: 4 });
    table.play([], |battle, _| {
        let mut marching = Marching { battle, side: BRITISH };
        orders.map(|(unit, to)| marching.march(unit, to(marching.view().place(unit))))
    })
}

fn by(x: i32, y: i32) -> impl Fn(Area) -> Area {
    move |from| from + Square { x, y }
}

const FAR: (char, i32, i32, &str) = ('a', 28, 10, "");

#[test]
fn the_card_limits_the_units_each_moves_once_and_a_diagonal_step_is_one() {
    let rows = [('b', 3, 4, ""), ('b', 3, 10, ""), ('b', 3, 16, "arm = 'artillery'"), FAR];
    let orders: [(_, &dyn Fn(_) -> _); 7] = [
        (0, &by(5, 0)),
        (0, &by(-3, 0)),
        (3, &by(-1, 0)),
        (0, &by(4, 4)),
        (0, &by(1, 0)),
        (2, &by(1, 0)),
        (1, &by(1, 0)),
    ];
    assert_eq!(made(&rows, 2, orders), [false, false, false, true, false, true, false]);
}

#[test]
fn a_unit_passes_through_friends_but_not_enemies_and_ends_on_neither() {
    let [friend, enemy] = ['b', 'a'].map(|side| [('b', 10, 10, ""), (side, 12, 10, ""), FAR]);
    assert_eq!(made(&friend, 3, [(0, &by(2, 4)), (0, &by(4, 0))]), [false, true]);
    assert_eq!(
        made(&enemy, 3, [(0, &by(2, 0)), (0, &by(4, 0)), (0, &by(1, 0))]),
        [false, false, true]
    );
}

#[test]
fn a_line_may_wheel_if_no_man_goes_too_far_but_may_not_change_its_length() {
    let across = |x, men| move |_| line(Square { x, y: 9 }, Square { x: 1, y: 0 }, men);
    assert_eq!(
        made(
            &[('b', 10, 10, ""), FAR],
            3,
            [(0, &across(12, 5)), (0, &across(11, 4)), (0, &across(11, 5))]
        ),
        [false, false, true]
    );
}

#[test]
fn a_brigade_keeps_within_two_squares_or_closes_up() {
    let brigade = |x| [('b', 10, 10, "brigade = 'B'"), ('b', x, 15, "brigade = 'B'"), FAR];
    assert_eq!(
        made(&brigade(10), 3, [(0, &by(4, 0)), (0, &by(3, 0)), (1, &by(4, 0))]),
        [false, true, true]
    );
    assert_eq!(made(&brigade(1), 3, [(0, &by(0, 1)), (0, &by(-1, 0))]), [false, true]);
}

#[test]
fn a_battery_does_not_charge() {
    let rows = [('b', 10, 10, "arm = 'artillery'"), ('b', 1, 3, ""), ('a', 14, 10, "")];
    assert_eq!(made(&rows, 3, [(0, &by(3, 0)), (0, &by(2, 0))]), [false, true]);
}
