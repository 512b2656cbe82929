//! A battle in play.

use super::game::Variant;
use super::view::View;
use crate::dice::Dice;
use crate::engine::{self, Observer, Side};
use crate::open_table::Umpire;

pub type Battle<'a, D, O> = engine::Battle<'a, Variant, D, O>;

impl<D: Dice, O: Observer> Battle<'_, D, O> {
    /// What a side's player may see.
    #[inline(always)]
    pub fn view(&self, side: Side) -> View<'_> {
        View::new(self.game, self.state, side)
    }

    #[inline(always)]
    pub fn umpire(&mut self) -> Umpire<'_, O> {
        Umpire {
            scenario: &self.game.scenario,
            field: &mut self.state.field,
            observer: self.observer,
        }
    }
}
