//! The numbers behind the players' judgement. A worth is in hull boxes of a fresh enemy warship. `docs/players.md`
//! says where the defaults come from.

use crate::engine::knobs;

const THINKERS: &[&str] = &["regular", "expert"];
const JUDGES: &[&str] = &["balanced", "mass-flak", "spread-flak", "save-torpedoes"];

knobs! {
    /// How a fleet moves and fights.
    pub struct Doctrine for side {
        /// Imagined battles for each idea in a ships' phase, in a close battle. More play better, and
        /// slower.
        [&["expert"]] rollouts: i32 = 50, in 1..=10_000, step 0;
        /// How many times more a box is worth on a ship that its side must keep afloat.
        [THINKERS] vital: f32 = 9.0, in 0..=100, step 2.5;
        /// The same on a ship that its side must get away.
        [THINKERS] runner: f32 = 8.5, in 0..=100, step 2.5;
        /// How much more a box is worth on a ship that is nearly sunk.
        [THINKERS] focus: f32 = 0.9, in 0..=0.95, step 0.15;
        /// How much more for each torpedo that a ship has left.
        [THINKERS] torpedo_threat: f32 = 0.8, in 0..=10, step 0.12;
        /// What a torpedo must gain beyond the guns, to be spent.
        [THINKERS] torpedo_bar: f32 = 0.8, in 0..=1000, step 1.0;
        /// The share of the damage that a ship could take where it ends, which counts against a move.
        [THINKERS] caution: f32 = 0.38, in 0..=10, step 0.08;
        /// How much of that is for an enemy that would have to move first.
        [THINKERS] foresight: f32 = 0.95, in 0..=1, step 0.2;
        /// The worth of each area by which a warship closes on its quarry.
        [THINKERS] closing: f32 = 1.0, in 0..=100, step 0.2;
        /// The share of that for each that its heading would let it close on the next move.
        [THINKERS] heading: f32 = 0.42, in 0..=10, step 0.25;
        /// How much keener to close it is with each turn, since a draw is no win.
        [THINKERS] urge: f32 = 2.2, in 0..=100, step 0;
        /// What a vital ship's manoeuvre must gain for each die, as it has first call on them.
        [THINKERS] flagship: f32 = 1.5, in 0..=100, step 0.5;
        /// The worth of each area by which a ship nears the edge that it must leave by.
        [THINKERS] hurry: f32 = 2.3, in 0..=100, step 1.0;
        /// The worth of each flak die that a ship brings to a vital ship that aircraft could reach.
        [JUDGES] screen: f32 = 0.45, in 0..=100, step 0.3;
        /// What each area between an escort and a vital ship costs.
        [JUDGES] escort: f32 = 0.025, in 0..=100, step 0.12;
        /// The worth to a carrier of each area by which it closes to where one die flies a squadron.
        [THINKERS] launch: f32 = 0.3, in 0..=100, step 0.3;
    }
}
