//! The rules, a chapter to a file, played with scripted dice.

mod conformance;
mod deck;
mod fighting;
mod movement;
mod players;

use super::DeadlyDivisor;
use super::battle::Battle;
use super::game::Variant;
use super::movement::{Marching, Orders};
use super::players::General;
use super::state::{Draw, Stage, State};
use crate::conformance::try_game;
use crate::dice::Streams;
use crate::dice::scripted::{Scripted, Step, cards, d6, d10, d100};
use crate::engine::Side::{First as BRITISH, Second as AMERICAN};
use crate::engine::{Game, Outcome, Recorder, Side};
use crate::grid::{Area, Square, UnitId};

/// A battle in its first turn, for a test to arrange as it likes.
struct Tabletop {
    game: Variant,
    state: State,
    players: [General; 2],
    log: Recorder,
}

/// Each row is a unit's side (`b` or `a`), its middle man's place and any further keys. Both sides have
/// four more cards than regiments, and `stand`.
fn study(rows: &[(char, i32, i32, &str)], changes: &str) -> String {
    let row = |(number, (side, x, y, more)): (usize, &(char, i32, i32, &str))| {
        format!(
            "{{ side = '{}', name = 'u{number}', x = {x}, y = {y}, {more} }}",
            if *side == 'b' { "british" } else { "american" }
        )
    };
    let units = rows.iter().enumerate().map(row).collect::<Vec<_>>().join(", ");
    let unless =
        |key: &str, line: String| if changes.contains(key) { String::new() } else { line + "\n" };
    format!("scenario.turns = 3\nscenario.first_move = 'british'\nscenario.units = [{units}]\n{changes}\n")
        + &unless("scenario.map", format!("scenario.map = {:?}", vec![".".repeat(30); 20]))
        + &unless("scenario.sides", "scenario.sides = [{ name = 'british', edge = 'west' }, { name = 'american', edge = 'east' }]".to_owned())
        + &unless("deck.extra", "rules.deck.extra = 3".to_owned())
        + &unless("players", "players = { british = 'stand', american = 'stand' }".to_owned())
}

impl Tabletop {
    fn new(rows: &[(char, i32, i32, &str)], changes: &str) -> Self {
        let game = try_game::<DeadlyDivisor>(&study(rows, changes))
            .unwrap_or_else(|problem| panic!("{problem}"));
        let mut state = game.new_state();
        game.start(&mut state, &mut Streams::for_battle(1, 1), &mut ());
        Self {
            players: Side::BOTH.map(|side| game.new_player(side)),
            game,
            state,
            log: Recorder::default(),
        }
    }

    /// Every one of `dice` must be used, and no more.
    fn play<T>(
        &mut self,
        dice: impl IntoIterator<Item = Step>,
        part: impl FnOnce(&mut Battle<'_, Scripted, Recorder>, &mut [General; 2]) -> T,
    ) -> T {
        let Self { game, state, players, log } = self;
        part(&mut Battle { game, state, dice: &mut Scripted::new(dice), observer: log }, players)
    }

    /// A side draws this card and moves 4, and plays with the `rest` of the dice.
    fn draw(&mut self, card: u8, rest: impl IntoIterator<Item = Step>) -> Option<Outcome> {
        self.play([cards(&[card]), d100(1)].into_iter().chain(rest), |battle, players| {
            (0..3).find_map(|_| battle.step(players))
        })
    }

    fn boxes(&self, unit: UnitId) -> i32 {
        self.state.sheets[unit].boxes
    }

    /// Its column, as a scenario counts them.
    fn column(&self, unit: UnitId) -> i32 {
        self.state.places[unit].min.x + 1
    }

    fn cards(&self) -> [i32; 2] {
        self.state.decks.each_ref().map(|deck| deck.len())
    }
}

/// Picks the first of so many `numbered` cards to lose.
fn lose_one_of(numbered: i32) -> Step {
    Step::Die { faces: numbered, shows: 1 }
}
