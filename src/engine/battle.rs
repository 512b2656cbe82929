//! A battle in play.

use super::{Event, Game, Observer};

/// Everything that the rules touch. A system writes each chapter of its rules as an `impl` block
/// on this, in a file of its own.
pub struct Battle<'a, G: Game, D, O> {
    pub game: &'a G,
    pub state: &'a mut G::State,
    pub dice: &'a mut D,
    pub observer: &'a mut O,
}

impl<G: Game, D, O: Observer> Battle<'_, G, D, O> {
    #[inline(always)]
    pub fn announce(&mut self, event: impl Event) {
        self.observer.observe(&event);
    }
}
