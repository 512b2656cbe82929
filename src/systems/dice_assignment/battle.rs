//! A battle in play.

use super::events::Event;
use super::game::Variant;
use super::state::State;
use super::view::View;
use crate::dice::Dice;
use crate::engine::{Observer, Side};
use crate::open_table::Umpire;

/// Everything that the rules touch. Each chapter of them is an `impl` block in a file of its own.
pub struct Battle<'a, D, O> {
    pub game: &'a Variant,
    pub state: &'a mut State,
    pub dice: &'a mut D,
    pub observer: &'a mut O,
}

impl<D: Dice, O: Observer> Battle<'_, D, O> {
    #[inline(always)]
    pub fn announce(&mut self, event: Event<'_>) {
        self.observer.observe(&event);
    }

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
