//! The turn: each side draws, moves, fires and fights.

use super::battle::Battle;
use super::events::{Ending, Event};
use super::players::Commander;
use super::state::{Draw, Sheet, Stage};
use super::view::View;
use crate::dice::{D100, Dice, Purpose, Roll};
use crate::engine::{Entries, Observer, Outcome, Side};
use crate::grid::{Area, GridEvent, Standing, UnitId};
use crate::input::Choice;

impl<D: Dice, O: Observer> Battle<'_, D, O> {
    pub fn set_up(&mut self) {
        let (game, board) = (self.game, &self.game.board);
        (self.state.turn, self.state.stage, self.state.is_mid_turn) = (0, Stage::Drawing, false);
        board.tokens.iter().for_each(|unit| self.state.put(unit, Area::AWAY));
        board.announce_map(self.observer);
        for side in Side::BOTH {
            let (player, deck) = (&game.strategies[side], &game.decks[side]);
            self.state.decks[side].copy_from(deck);
            board.announce_army(
                side,
                [player.tactics.name(), player.spending.name()],
                self.observer,
            );
            for id in board.army(side) {
                let unit = &game.units[id];
                self.state.sheets[id] =
                    Sheet { is_to_arrive: unit.arrives > 1, ..Sheet::default() };
                if unit.arrives == 1 {
                    self.state.put(self.token(id), unit.start);
                }
                let (brigade, at) = (unit.brigade.as_deref(), unit.start);
                self.announce(Event::Unit {
                    unit: self.token(id),
                    brigade,
                    arm: unit.arm,
                    men: unit.men,
                    level: unit.level,
                    at,
                    arrives: unit.arrives,
                    hold: unit.post.as_deref(),
                });
            }
            if O::READS_DETAIL {
                let takes = game.cities[side].as_ref().map(|(_, name)| name.as_str());
                self.announce(Event::Deck {
                    side: board.named(side),
                    numbers: &deck.numbers().collect::<Vec<_>>(),
                    takes,
                });
            }
        }
        self.state.first = board.settle_first_move(self.dice, self.observer);
    }

    /// Drawing, moving and fighting are a step each, so that the expert knows the card and the pace
    /// before anything moves, and can judge its moves before luck has had a hand in them.
    pub fn step(&mut self, players: &mut [impl Commander; 2]) -> Option<Outcome> {
        let side = self.state.active;
        match self.state.stage {
            Stage::Drawing => self.draw(),
            Stage::Moving(_) => {
                let fires_alone = self.move_units(side, &mut players[side]);
                self.state.stage = Stage::Fighting { fires_alone };
            }
            Stage::Fighting { fires_alone } => return self.fight(fires_alone, players),
        }
        None
    }

    fn fight(&mut self, fires_alone: bool, players: &mut [impl Commander; 2]) -> Option<Outcome> {
        let side = self.state.active;
        self.state.stage = Stage::Drawing;
        self.fire(&[side, side.enemy()][..if fires_alone { 1 } else { 2 }], players);
        if self.collapse().is_none() {
            self.fight_melees(side, &mut players[side]);
        }
        if side == self.state.first && self.collapse().is_none() { None } else { self.end_turn() }
    }

    #[inline(never)]
    fn draw(&mut self) {
        if std::mem::replace(&mut self.state.is_mid_turn, true) {
            self.state.active = self.state.first.enemy();
        } else {
            (self.state.turn, self.state.active) = (self.state.turn + 1, self.state.first);
            self.observer.observe(&GridEvent::Turn { turn: self.state.turn });
            (0..self.game.units.len()).for_each(|unit| self.state.sheets[unit].has_acted = false);
        }
        let (side, board) = (self.state.active, &self.game.board);
        let (moves, recycled) = self.state.decks[side].draw(self.dice.of(Purpose::Sequence, side));
        let (rules, roll) =
            (&self.game.rules[side].movement, self.dice.of(Purpose::Supply, side).roll(D100));
        let pace = if roll < rules.fast_under { rules.fast } else { rules.slow };
        self.state.stage = Stage::Moving(Draw { moves, pace });
        self.announce(Event::Draw { side: board.named(side), recycled, moves, roll, pace });
        board.army(side).for_each(|unit| self.bring_on(unit));
    }

    /// If it is due, and there is room at its place or beside it.
    #[inline(always)]
    fn bring_on(&mut self, id: UnitId) {
        if self.state.sheets[id].is_to_arrive
            && self.game.units[id].arrives <= self.state.turn
            && let Some(at) = self.room_behind(self.token(id), self.game.units[id].start, 0)
        {
            self.state.put(self.token(id), at);
            self.state.sheets[id].is_to_arrive = false;
            self.announce(Event::Arrival { unit: self.token(id), at });
        }
    }

    /// The winner and the reason, if either side is beaten.
    #[inline]
    fn collapse(&self) -> Option<(Option<Side>, Ending)> {
        let stands = Side::BOTH.map(|side| {
            let is_left = |unit| self.state.is_on_map(unit) || self.state.sheets[unit].is_to_arrive;
            self.view(side).cards_to_spare() > 0 && self.game.board.army(side).any(is_left)
        });
        match stands {
            [true, true] => None,
            [false, false] => Some((None, Ending::BothBeaten)),
            _ => Some((Side::with_more(stands), Ending::Beaten)),
        }
    }

    #[inline(never)]
    fn end_turn(&mut self) -> Option<Outcome> {
        self.state.is_mid_turn = false;
        let (game, board, turn) = (self.game, &self.game.board, self.state.turn);
        let points = Side::BOTH.map(|side| {
            (game.decks[side.enemy()].len() - self.state.decks[side.enemy()].len()) as u32
        });
        self.observer.observe(&GridEvent::TurnEnd { turn });
        for side in Side::BOTH {
            let view = View::new(game, self.state, side);
            let (units, idle) = (
                view.units().count(),
                view.units().filter(|&unit| !view.sheet(unit).has_acted).count(),
            );
            let standing = Standing {
                units,
                idle,
                held: self.state.decks[side].len() as usize,
                points: points[side],
            };
            self.observer.observe(&GridEvent::Standing {
                side: board.named(side),
                standing,
                scored: "card that the enemy has lost",
            });
            for unit in view.units().filter(|_| O::READS_DETAIL) {
                let sheet = Entries(&[("boxes", view.sheet(unit).boxes)]);
                self.observer.observe(&GridEvent::Sheet {
                    unit: &board.tokens[unit],
                    area: view.place(unit),
                    sheet,
                });
            }
        }
        let cities = Side::BOTH.map(|side| self.view(side).has_the_city());
        let (winner, ending) = self
            .collapse()
            .or_else(|| cities.contains(&true).then_some((Side::with_more(cities), Ending::City)))
            .or((turn == board.turns).then_some((None, Ending::TurnLimit)))?;
        let outcome = Outcome { winner, reason: ending as u8, turns: turn, points, kind: 0 };
        board.announce_result(&outcome, Ending::MEANINGS[ending as usize], self.observer);
        Some(outcome)
    }
}
