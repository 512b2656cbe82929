//! The rules, a chapter to a file, played with scripted dice.

mod air;
mod conformance;
mod players;
mod ships;

use super::Naval;
use super::actions::{Assignment, Orders, Weapon};
use super::battle::Battle;
use super::game::Variant;
use super::players::General;
use super::state::{Stage, State};
use crate::conformance::try_game;
use crate::dice::Streams;
use crate::dice::scripted::{Scripted, d6};
use crate::engine::Side::{First as RED, Second as BLUE};
use crate::engine::{Game, Recorder, Side};
use crate::grid::{Square, UnitId};
use sandtable_ground::Edge;

/// A ship's side (`r` or `b`), class and place.
type Row = (char, &'static str, i32, i32);

/// A battle in its first turn, for a test to arrange as it likes.
struct Tabletop {
    game: Variant,
    state: State,
    players: [General; 2],
    log: Recorder,
}

impl Tabletop {
    /// On an open sea of 12 by 10, with red to move from the west.
    fn new(rows: &[Row], changes: &str) -> Self {
        let row = |(number, (side, class, x, y)): (usize, &Row)| {
            format!(
                "{{ side = '{}', name = 's{number}', class = '{class}', x = {x}, y = {y} }}",
                if *side == 'r' { "red" } else { "blue" }
            )
        };
        let units = rows.iter().enumerate().map(row).collect::<Vec<_>>().join(", ");
        let sides = if changes.contains("scenario.sides") {
            ""
        } else {
            "scenario.sides = { red.protects = 'none', blue.protects = 'none' }"
        };
        let study = format!(
            "scenario.base = 'carriers'\nscenario.first_move = 'red'\nscenario.units = [{units}]\n{sides}\n{changes}"
        );
        let game = try_game::<Naval>(&study).unwrap_or_else(|problem| panic!("{problem}"));
        let mut state = game.new_state();
        game.start(&mut state, &mut Streams::for_battle(1, 1), &mut ());
        state.turn = 1;
        Self {
            players: Side::BOTH.map(|side| game.new_player(side)),
            game,
            state,
            log: Recorder::default(),
        }
    }

    /// Every one of the d6 must be used, and no more.
    fn play<T>(
        &mut self,
        rolls: &[i32],
        part: impl FnOnce(&mut Battle<'_, Scripted, Recorder>, &mut [General; 2]) -> T,
    ) -> T {
        let Self { game, state, players, log } = self;
        part(
            &mut Battle {
                game,
                state,
                dice: &mut Scripted::new(rolls.iter().copied().map(d6)),
                observer: log,
            },
            players,
        )
    }

    /// Red rolls these for its ships, and `orders` gives them out.
    fn assign<T>(
        &mut self,
        rolls: &[i32],
        orders: impl FnOnce(&mut Assignment<'_, '_, Scripted, Recorder>) -> T,
    ) -> T {
        self.state.stage = Stage::Moving;
        self.play(rolls, |battle, _| {
            battle.roll_for_ships(RED);
            orders(&mut Assignment { battle, side: RED })
        })
    }

    fn hull(&self, ship: UnitId) -> i32 {
        self.state.ships[ship].hull
    }

    /// As a scenario counts them.
    fn place(&self, ship: UnitId) -> (i32, i32) {
        (self.state.ships[ship].at.x + 1, self.state.ships[ship].at.y + 1)
    }
}
