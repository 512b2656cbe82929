//! The tactics that every system has.

use crate::input::choices;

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

pub const NOVICE: &str = "novice";
pub const BEST_REPLY: &str = "best_reply";

pub const USUAL_SPENDING: &str = "balanced";
