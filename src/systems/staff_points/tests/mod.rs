//! The rules, a chapter to a file, played with scripted dice.

mod actions;
mod conformance;
mod expert;
mod fire;

mod knobs;
mod melee;
mod morale;
mod peeking;
mod players;
mod sampling;
mod sequence;
mod supply;
mod wants;

use super::StaffPoints;
use super::actions::Orders;
use super::battle::Battle;
use super::game::Variant;
use super::morale::Occasion;
use super::players::Commander;

use super::state::{Sheet, State};
use super::view::View;
use crate::dice::scripted::{Step, cards, d10, d100};
use crate::engine::Side::{First as UNION, Second as CONFEDERATE};
use crate::engine::{Recorder, Side};
use crate::open_table::UnitId;
use crate::open_table::testing::{self, at, units};
use sandtable_ground::Point;

/// The 99th, which is the Union's first unit.
const BLUE: UnitId = 0;
/// The 311th, when the Union has only one unit.
const GREY: UnitId = 1;

fn game(changes: &str) -> Variant {
    testing::game::<StaffPoints>(changes)
}

/// A battle in its first turn, for a test to arrange as it likes.
type Tabletop = testing::Tabletop<Variant>;

impl Tabletop {
    fn new(changes: &str) -> Self {
        let mut table = Self::before_the_first_turn(changes);
        table.state.field.turn = 1;
        table
    }

    fn before_the_first_turn(changes: &str) -> Self {
        let game = game(changes);
        Self { state: testing::set_up(&game), game, log: Recorder::default() }
    }

    fn view(&self, side: Side) -> View<'_> {
        View::new(&self.game.armies[side], &self.state)
    }

    fn mark(&mut self, unit: UnitId, level: i32, pips: i32) {
        self.state.sheets[unit] = Sheet { level, pips, ..Sheet::default() };
    }

    fn level_and_pips(&self, unit: UnitId) -> (i32, i32) {
        (self.state.sheets[unit].level, self.state.sheets[unit].pips)
    }

    fn place(&self, unit: UnitId) -> Point {
        self.state.field.place(unit)
    }

    fn is_on_table(&self, unit: UnitId) -> bool {
        self.state.field.is_on_table(unit)
    }

    fn events(&self, kind: &str) -> Vec<&serde_json::Value> {
        self.log.events(kind)
    }
}

/// A player who asks for just what the test says.
#[derive(Clone, Copy, Default)]
struct Puppet {
    buy_offs: i32,
    boosts: i32,
    mends_after_resupply: bool,
    /// Every unit that can charges this one.
    charges: Option<UnitId>,
}

impl Commander for Puppet {
    fn command(&mut self, orders: &mut impl Orders) {
        while let (Some(_), Some(target)) = (orders.next_unit(), self.charges) {
            orders.charge(target);
        }
    }

    fn mends_after_resupply(&mut self, _: View<'_>, _: UnitId) -> bool {
        self.mends_after_resupply
    }

    fn buy_offs(&mut self, _: View<'_>, _: UnitId, _: Occasion) -> i32 {
        self.buy_offs
    }

    fn boosts(&mut self, _: View<'_>, _: UnitId, _: i32, _: Occasion) -> i32 {
        self.boosts
    }
}

const PASSIVE: Puppet =
    Puppet { buy_offs: 0, boosts: 0, mends_after_resupply: false, charges: None };

/// Gives the Union's first unit its orders, on a move-or-fire card.
macro_rules! command {
    ($table:expr, $dice:expr, |$orders:ident| $body:expr) => {
        command!($table, UNION, $dice, |$orders| $body)
    };
    ($table:expr, $side:expr, $dice:expr, |$orders:ident| $body:expr) => {
        $table.play($dice, |battle| {
            let mut $orders = battle.move_or_fire($side);
            $orders.next_unit().unwrap();
            $body
        })
    };
}
use command;
