//! The fire phase, and the morale tests that follow it.

use super::battle::Battle;
use super::events::{Cause, Event};
use super::players::Commander;
use super::view::View;
use crate::dice::{D100, Dice, Purpose, Roll};
use crate::engine::{Observer, Side};
use crate::grid::{Area, Token, UnitId};

impl View<'_> {
    /// A whole unit fires if any of its men has one of the enemy's in range and sight.
    #[inline(always)]
    pub fn bears(self, unit: UnitId, from: Area, target: UnitId) -> bool {
        let (range, at) = (self.unit(unit).range, self.place(target));
        if self.rules().fire.terrain_blocks {
            self.board().map.sight.bears(from, at, range)
        } else {
            from.distance(at) <= range
        }
    }

    /// The enemies that a unit on the map could fire at.
    #[inline(always)]
    pub fn targets(self, unit: UnitId) -> impl Iterator<Item = UnitId> {
        let here = self.place(unit);
        self.enemies_near(here, self.unit(unit).range)
            .filter(move |&enemy| self.bears(unit, here, enemy))
    }

    #[inline(always)]
    pub fn is_in_cover(self, unit: UnitId) -> bool {
        !self.board().map.sight.is_open(self.place(unit))
    }

    /// What one of the side's units tests against, with so many `boxes`.
    #[inline(always)]
    pub fn level(self, unit: UnitId, boxes: i32) -> i32 {
        self.unit(unit).level - self.rules().morale.per_box * boxes
    }
}

impl<D: Dice, O: Observer> Battle<'_, D, O> {
    /// For one side, or for both at the same moment.
    #[inline(never)]
    pub fn fire(&mut self, sides: &[Side], players: &mut [impl Commander; 2]) {
        let board = &self.game.board;
        // 1. Every target is named before any die is rolled.
        for &side in sides {
            players[side].take_aim(self.view(side));
            for unit in board.army(side) {
                let view = self.view(side);
                let is_allowed = |&enemy: &UnitId| {
                    board.side_of(enemy) != side && view.bears(unit, view.place(unit), enemy)
                };
                let target = view
                    .is_on_map(unit)
                    .then(|| players[side].target(view, unit))
                    .flatten()
                    .filter(is_allowed);
                self.state.sheets[unit].target = target.map(|enemy| enemy as u16);
            }
        }
        // 2. The volleys.
        for unit in sides.iter().flat_map(|&side| &board.tokens[board.army(side)]) {
            if let Some(target) = self.state.sheets[unit.id].target.take() {
                self.volley(unit, self.token(target.into()));
            }
        }
        // 3. Those that were hit test.
        for unit in sides.iter().flat_map(|&side| &board.tokens[board.army(side.enemy())]) {
            let hits = std::mem::take(&mut self.state.sheets[unit.id].hits);
            let tests =
                if self.game.rules[unit.side].morale.once_a_phase { hits.min(1) } else { hits };
            if (0..tests).any(|_| !self.passes(unit)) {
                self.set_back(unit, Cause::FailedTest, self.state.sheets[unit.id].boxes);
            }
        }
    }

    #[inline]
    fn volley(&mut self, unit: &Token, target: &Token) {
        let view = self.view(unit.side);
        let (blow, from, at) = (
            view.unit(unit.id).volleys[usize::from(view.is_in_cover(target.id))],
            view.place(unit.id),
            view.place(target.id),
        );
        let (roll, boxes) =
            blow.strike(self.dice.for_unit(Purpose::Fire, unit.side.into(), unit.id));
        self.state.sheets[unit.id].has_acted = true;
        let sheet = &mut self.state.sheets[target.id];
        (sheet.boxes, sheet.hits) = (sheet.boxes + boxes, sheet.hits + i32::from(boxes > 0));
        let in_all = sheet.boxes;
        self.announce(Event::Volley { unit, target, from, at, blow, roll, boxes, in_all });
    }

    #[inline]
    fn passes(&mut self, unit: &Token) -> bool {
        let boxes = self.state.sheets[unit.id].boxes;
        let level = self.view(unit.side).level(unit.id, boxes);
        let roll = self.dice.for_unit(Purpose::Morale, unit.side.into(), unit.id).roll(D100);
        self.announce(Event::Test { unit, boxes, level, roll, passed: roll <= level });
        roll <= level
    }
}
