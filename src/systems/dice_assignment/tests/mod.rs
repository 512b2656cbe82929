//! The rules, a chapter to a file, played with scripted dice.

mod actions;
mod conformance;
mod exploring;
mod fighting;
mod losses;
mod players;

use super::DiceAssignment;
use super::actions::Assignment;
use super::actions::Orders;
use super::battle::Battle;
use super::game::Variant;
use super::players::Commander;
use super::state::State;
use super::view::View;
use crate::dice::scripted::{Scripted, Step, d6, d10, d100};
use crate::engine::Side::{First as UNION, Second as CONFEDERATE};
use crate::engine::{Recorder, Side};
use crate::open_table::testing::{self, at, units};
use crate::open_table::{BrigadeId, Manoeuvre, UnitId};
use sandtable_ground::{Length, Point};

/// The Union's first unit.
const BLUE: UnitId = 0;
/// The Confederates' first, when the Union has only one.
const GREY: UnitId = 1;

/// A battle in its first turn, for a test to arrange as it likes.
type Tabletop = testing::Tabletop<Variant>;

impl Tabletop {
    /// Every brigadier has 40 EP, and the Union is active.
    fn new(changes: &str) -> Self {
        let game = testing::game::<DiceAssignment>(changes);
        let mut state = testing::set_up(&game);
        state.grades[0..game.scenario.brigades.len()].fill(40);
        (state.field.turn, state.is_mid_turn, state.has_rolled) = (1, true, true);
        Self { game, state, log: Recorder::default() }
    }

    fn view(&self, side: Side) -> View<'_> {
        View::new(&self.game, &self.state, side)
    }

    fn place(&self, unit: UnitId) -> Point {
        self.state.field.place(unit)
    }

    /// Rolls a side's dice, and has `orders` give them out.
    fn assign<T>(
        &mut self,
        side: Side,
        dice: impl IntoIterator<Item = Step>,
        orders: impl FnOnce(&mut Assignment<'_, '_, Scripted, Recorder>) -> T,
    ) -> T {
        self.play(dice, |battle| {
            battle.roll_dice(side);
            orders(&mut Assignment { battle, side })
        })
    }

    /// The big D and little d on a brigade.
    fn markers(&self, brigade: BrigadeId) -> [i32; 2] {
        [self.state.records[brigade].big, self.state.records[brigade].little]
    }
}

const SOUTH: Manoeuvre = Manoeuvre::March(Point { x: 2400, y: 0 }, Length::ZERO);

/// A player whose units each fire at the first enemy that they can, and who adds so much to every
/// test.
#[derive(Clone, Copy)]
struct Puppet(i32);

impl Commander for Puppet {
    fn assign(&mut self, orders: &mut impl Orders, brigade: BrigadeId) {
        let (scenario, side) =
            (std::sync::Arc::clone(orders.view().scenario()), orders.view().side);
        for &unit in &scenario.brigades[brigade].units {
            scenario.army(side.enemy()).any(|enemy| orders.fire(unit, enemy));
        }
    }

    fn adds(&mut self, _: View<'_>, _: UnitId, _: i32) -> i32 {
        self.0
    }
}
