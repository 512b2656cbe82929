//! A battle in play, and how a ship takes damage.

use super::events::{Cause, Event};
use super::game::Variant;
use super::view::View;
use crate::dice::Dice;
use crate::engine::{self, Observer, Side};
use crate::grid::{Square, Token, UnitId};

pub type Battle<'a, D, O> = engine::Battle<'a, Variant, D, O>;

impl<'a, D: Dice, O: Observer> Battle<'a, D, O> {
    /// What a side's player may see.
    #[inline(always)]
    pub fn view(&self, side: Side) -> View<'_> {
        View::new(self.game, self.state, side)
    }

    #[inline(always)]
    pub fn token(&self, ship: UnitId) -> &'a Token {
        &self.game.board.tokens[ship]
    }

    /// Crosses off no more than it has. With none left, it sinks.
    #[inline]
    pub fn damage(&mut self, ship: UnitId, boxes: i32, cause: Cause) {
        let hull = &mut self.state.ships[ship].hull;
        let boxes = boxes.min(*hull);
        *hull -= boxes;
        let left = *hull;
        self.announce(Event::Damage { unit: self.token(ship), cause, boxes, left });
        if left == 0 {
            self.state.put(self.game, ship, Square::AWAY);
        }
    }
}
