//! The turn: each side flies its strikes, and then gives dice to its ships.

use super::battle::Battle;
use super::events::{Ending, Event};
use super::players::Commander;
use super::pool::Pool;
use super::state::{Stage, Status, Tally};
use super::view::View;
use crate::dice::Dice;
use crate::engine::{Entries, Observer, Outcome, Side};
use crate::grid::{GridEvent, Square, Standing};
use crate::input::Choice;

impl<D: Dice, O: Observer> Battle<'_, D, O> {
    pub fn set_up(&mut self) {
        let (game, board, state) = (self.game, &self.game.board, &mut *self.state);
        (state.turn, state.stage, state.is_mid_turn) = (0, Stage::Waiting, false);
        (state.pool, state.escaped) = (Pool::default(), None);
        (0..game.ships.len()).for_each(|ship| state.put(game, ship, Square::AWAY));
        board.announce_map(self.observer);
        for side in Side::BOTH {
            let (player, fleet) = (&game.strategies[side], &game.fleets[side]);
            board.announce_army(
                side,
                [player.tactics.name(), player.spending.name()],
                self.observer,
            );
            self.announce(Event::Terms {
                side: board.named(side),
                protects: fleet.protects.as_deref(),
                escapes_by: fleet.escapes_by,
                airbase: fleet.airbase,
            });
            for id in board.army(side) {
                let ship = &game.ships[id];
                let (hull, torpedoes, heading) =
                    (ship.class.hull, ship.class.torpedoes, ship.heading);
                self.state.ships[id] = Status {
                    at: Square::AWAY,
                    heading,
                    hull,
                    torpedoes,
                    tally: Tally::default(),
                    has_acted: false,
                };
                self.state.put(game, id, ship.start);
                self.announce(Event::Unit {
                    unit: self.token(id),
                    class: &ship.class_name,
                    hull,
                    torpedoes,
                    at: ship.start,
                    heading,
                });
            }
        }
        self.state.first = board.settle_first_move(self.dice, self.observer);
    }

    /// The ships' dice are rolled at the end of one step, and given out in the next.
    pub fn step(&mut self, players: &mut [impl Commander; 2]) -> Option<Outcome> {
        if self.state.stage == Stage::Waiting {
            let side = self.begin_half();
            self.air_phase(side, players);
            if self.view(side).is_over() {
                return self.end_turn();
            }
            self.roll_for_ships(side);
            self.state.stage = Stage::Moving;
            return None;
        }
        let side = self.state.active;
        self.ship_phase(side, &mut players[side]);
        self.state.stage = Stage::Waiting;
        if side == self.state.first && !self.view(side).is_over() { None } else { self.end_turn() }
    }

    /// Returns whose it is.
    fn begin_half(&mut self) -> Side {
        let state = &mut *self.state;
        if std::mem::replace(&mut state.is_mid_turn, true) {
            state.active = state.first.enemy();
        } else {
            (state.turn, state.active) = (state.turn + 1, state.first);
            self.observer.observe(&GridEvent::Turn { turn: state.turn });
            state.ships[0..self.game.ships.len()]
                .iter_mut()
                .for_each(|ship| ship.has_acted = false);
        }
        state.active
    }

    #[inline(never)]
    fn end_turn(&mut self) -> Option<Outcome> {
        self.state.is_mid_turn = false;
        let (game, board, state) = (self.game, &self.game.board, &*self.state);
        let crossed_off =
            |ship: usize| (game.ships[ship].class.hull - state.ships[ship].hull) as u32;
        let points = Side::BOTH.map(|side| board.army(side.enemy()).map(crossed_off).sum());
        self.observer.observe(&GridEvent::TurnEnd { turn: state.turn });
        for side in Side::BOTH {
            let view = View::new(game, state, side);
            let (units, idle) = (
                view.ships().count(),
                view.ships().filter(|&ship| !view.status(ship).has_acted).count(),
            );
            let held = view.ships().map(|ship| view.status(ship).torpedoes as usize).sum();
            let standing = Standing { units, idle, held, points: points[side] };
            self.observer.observe(&GridEvent::Standing {
                side: board.named(side),
                standing,
                scored: "box that the enemy has lost",
            });
            for ship in view.ships().filter(|_| O::READS_DETAIL) {
                let Status { at, hull, torpedoes, .. } = *view.status(ship);
                self.observer.observe(&GridEvent::Sheet {
                    unit: &board.tokens[ship],
                    area: at.into(),
                    sheet: Entries(&[("hull", hull), ("torpedoes", torpedoes)]),
                });
            }
        }
        let beaten = Side::BOTH.into_iter().find(|&side| View::new(game, state, side).is_beaten());
        let (winner, ending) = match (state.escaped, beaten) {
            (Some(side), _) => (Some(side), Ending::Escaped),
            (_, Some(side)) => (Some(side.enemy()), Ending::Sunk),
            _ if state.turn == board.turns => (None, Ending::TurnLimit),
            _ => return None,
        };
        let outcome = Outcome { winner, reason: ending as u8, turns: state.turn, points, kind: 0 };
        board.announce_result(&outcome, Ending::MEANINGS[ending as usize], self.observer);
        Some(outcome)
    }
}
