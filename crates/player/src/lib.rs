//! One player for any rulebook.
//!
//! At each choice it lists candidates, and a small network scores them: from what the unit's side
//! knows, the network gives a weight for each feature of a candidate. Weights are kept by the
//! names that the rulebook gives things, never by a position in a list, so what it learns carries
//! to other armies, maps and rules. `learn` is self-play by policy gradient, and `expert` searches
//! with the same network.
//!
//! All arithmetic is of the kinds that IEEE 754 fixes to the bit, in a fixed order.

mod adaptation;
mod agent;
mod candidates;
mod critic;
mod determinize;
mod expert;
mod extras;
mod inputs;
mod interest;
mod layer;
pub mod learn;
mod model;
mod network;
mod pick;
mod places;
mod policy;
mod score;
mod scorer;
mod situation;
mod targets;
mod vector;
mod watched;

pub use adaptation::Adaptation;
pub use agent::{Agent, Tactics};
pub use expert::{Deviation, Expert, Idea, Search};
pub use model::Model;
pub use policy::Policy;
pub use watched::{Moment, Watched};
