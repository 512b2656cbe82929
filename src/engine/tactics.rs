//! The tactics that every system has.

use crate::input::{Node, choices};

choices! {
    pub enum TacticsName {
        /// Plays like a club player: makes each of the game's decisions by weighing the odds, and
        /// looks no moves ahead.
        Regular = "regular",
        /// As regular, but before it acts it tries other orders in imagined battles. It is
        /// stronger, and about a thousand times slower.
        Expert = "expert",
        /// Never moves or charges, and fires at the nearest enemy in range and sight.
        Stand = "stand",
        /// Picks among the legal actions by chance.
        Random = "random",
    }
}

impl TacticsName {
    /// Only an expert makes use of the `rollouts` that its knob asks for.
    pub fn rollouts(self, knob: i32) -> usize {
        if self == Self::Expert { knob as usize } else { 0 }
    }
}

/// Tactics in play, where `R` is the system's `regular`. An expert is that too, with ideas.
pub enum Tactics<R> {
    Stand,
    Random,
    Regular(Box<R>),
}

impl<R> Tactics<R> {
    pub fn new(name: TacticsName, regular: impl FnOnce() -> R) -> Self {
        match name {
            TacticsName::Stand => Self::Stand,
            TacticsName::Random => Self::Random,
            TacticsName::Regular | TacticsName::Expert => Self::Regular(Box::new(regular())),
        }
    }

    pub fn regular(&self) -> Option<&R> {
        if let Self::Regular(regular) = self { Some(regular) } else { None }
    }
}

/// Tactics, and a knob, that only a player which learns has.
pub const NOVICE: &str = "novice";
pub const BEST_REPLY: &str = "best_reply";

pub const USUAL_SPENDING: &str = "balanced";

/// What a side is taken to play by an enemy who does not know.
pub fn usual_player() -> Node {
    Node::table([("tactics", Node::text("regular")), ("spending", Node::text(USUAL_SPENDING))])
}
