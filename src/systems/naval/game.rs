//! One variant, compiled: both sides' rules, the map and the fleets.

use super::battle::Battle;
use super::classes::Chart;
use super::events::VOCABULARY;
use super::fleet::{Fleet, NEEDS, Ship, read_ships};
use super::players::{General, Strategy};
use super::rules::Rules;
use super::state::State;
use super::view::View;
use crate::dice::Dice;
use crate::engine::{Game, Notes, Observer, Outcome, Outline, Setup, Side};
use crate::grid::Board;
use crate::input::{Group, Problem};
use crate::lists::distinct;

#[derive(Debug)]
pub struct Variant {
    pub board: Board,
    pub rules: [Rules; 2],
    pub fleets: [Fleet; 2],
    pub ships: Vec<Ship>,
    pub strategies: [Strategy; 2],
}

impl Variant {
    pub fn read(setup: &Setup<'_>) -> Result<Self, Problem> {
        let rules = [Rules::read(&setup.rules[0])?, Rules::read(&setup.rules[1])?];
        let classes = distinct(rules.iter().flat_map(|rules| rules.classes.names()));
        setup
            .rules
            .iter()
            .try_for_each(|rules| Chart::check(&rules.require("damage")?, &classes))?;
        let (board, rows) = Board::read(&setup.scenario, &NEEDS)?;
        let mut fleets = [
            Fleet::read(&rows.sides[0], &board, &rules[0])?,
            Fleet::read(&rows.sides[1], &board, &rules[1])?,
        ];
        Ok(Self {
            ships: read_ships(&board, &rows, &rules, &mut fleets)?,
            strategies: [Strategy::read(&setup.players[0])?, Strategy::read(&setup.players[1])?],
            board,
            rules,
            fleets,
        })
    }
}

impl Game for Variant {
    type State = State;
    type Player = General;

    fn outline(&self) -> Outline {
        self.board.outline(&VOCABULARY, "fleet")
    }

    fn notes(&self) -> Notes {
        super::notes::notes(self)
    }

    fn new_state(&self) -> State {
        State::new(self)
    }

    fn new_player(&self, side: Side) -> General {
        General::new(View::new(self, &self.new_state(), side), self.strategies[side])
    }

    fn start(&self, state: &mut State, dice: &mut impl Dice, observer: &mut impl Observer) {
        Battle { game: self, state, dice, observer }.set_up();
    }

    #[inline]
    fn step(
        &self,
        state: &mut State,
        players: &mut [General; 2],
        dice: &mut impl Dice,
        observer: &mut impl Observer,
    ) -> Option<Outcome> {
        Battle { game: self, state, dice, observer }.step(players)
    }
}
