//! The rules, a chapter to a file, played with scripted dice.

mod conformance;
mod fire;
mod melee;
mod morale;
mod players;
mod rosters;
mod sequence;

use super::Brigadier;
use super::actions::Orders;
use super::battle::Battle;
use super::game::Variant;
use super::players::Commander;
use super::state::State;
use super::view::View;
use crate::dice::scripted::{Step, cards, d6, d10, d100};
use crate::engine::Side::{First as UNION, Second as CONFEDERATE};
use crate::engine::{Recorder, Side};
use crate::open_table::testing::{self, at, units};
use crate::open_table::{BrigadeId, Manoeuvre, Pace, UnitId};
use sandtable_ground::{Length, Point};

/// The Union's first unit.
const BLUE: UnitId = 0;
/// The Confederates' first, when the Union has only one.
const GREY: UnitId = 1;

/// A battle in its first turn, for a test to arrange as it likes.
type Tabletop = testing::Tabletop<Variant>;

impl Tabletop {
    fn new(changes: &str) -> Self {
        let game = testing::game::<Brigadier>(changes);
        let mut state = testing::set_up(&game);
        state.field.turn = 1;
        Self { game, state, log: Recorder::default() }
    }

    fn view(&self, side: Side) -> View<'_> {
        View::new(&self.game, &self.state, side)
    }

    fn place(&self, unit: UnitId) -> Point {
        self.state.field.place(unit)
    }

    fn circles(&self, unit: UnitId) -> i32 {
        self.state.sheets[unit].circles
    }

    /// Crosses circles off a unit's roster, as if by fire.
    fn wound(&mut self, unit: UnitId, circles: i32, mut owner: Puppet) {
        self.play([], |battle| {
            battle.take_loss(&battle.game.scenario.units[unit], circles, &mut owner)
        });
    }

    /// A phase of the Union's, in which each of its units does as `player` says.
    fn phase(&mut self, dice: impl IntoIterator<Item = Step>, player: Puppet) {
        self.play(dice, |battle| battle.move_or_fire(UNION, &mut [player, PASSIVE]));
    }

    fn engage(&mut self, attacker: UnitId, defender: UnitId) {
        let charge = Manoeuvre::Charge(defender);
        assert!(self.play([], |battle| battle.manoeuvre(
            &battle.game.scenario.units[attacker],
            charge,
            Pace::Unhindered(Length(1200))
        )));
    }
}

#[derive(Clone, Copy)]
enum Deed {
    Fire(UnitId),
    StandAndFire(UnitId),
    Do(Manoeuvre),
}

const SOUTH: Deed = Deed::Do(Manoeuvre::March(Point { x: 2400, y: 0 }, Length::ZERO));

/// A player who asks for just what the test says.
#[derive(Clone, Copy)]
struct Puppet {
    gambles: bool,
    /// Each of its units tries them all.
    deeds: &'static [Deed],
    station: Option<Point>,
    absorbs: i32,
    backs: i32,
    free_move: Option<Manoeuvre>,
}

const PASSIVE: Puppet =
    Puppet { gambles: false, deeds: &[], station: None, absorbs: 0, backs: 0, free_move: None };

impl Commander for Puppet {
    fn gambles(&mut self, _: View<'_>, _: BrigadeId, _: i32) -> bool {
        self.gambles
    }

    fn command(&mut self, orders: &mut impl Orders, unit: UnitId) {
        for &deed in self.deeds {
            match deed {
                Deed::Do(manoeuvre) => _ = orders.manoeuvre(manoeuvre),
                Deed::Fire(target) | Deed::StandAndFire(target) => {
                    _ = orders
                        .view()
                        .shot(unit, target)
                        .map(|shot| orders.fire(shot, matches!(deed, Deed::StandAndFire(_))))
                }
            }
        }
    }

    fn station(&mut self, _: View<'_>, _: BrigadeId) -> Option<Point> {
        self.station
    }

    fn absorbs(&mut self, _: View<'_>, _: UnitId, _: i32) -> i32 {
        self.absorbs
    }

    /// The last in the scenario's list are picked.
    fn wants_tested(&mut self, _: View<'_>, enemy: UnitId) -> f32 {
        enemy as f32
    }

    fn advances(
        &mut self,
        _: View<'_>,
        mut open: impl Iterator<Item = BrigadeId>,
    ) -> Option<BrigadeId> {
        open.next()
    }

    fn free_move(&mut self, _: View<'_>, _: UnitId, _: Pace) -> Option<Manoeuvre> {
        self.free_move
    }

    fn backs(&mut self, _: View<'_>, _: UnitId, _: UnitId, _: bool) -> i32 {
        self.backs
    }
}
