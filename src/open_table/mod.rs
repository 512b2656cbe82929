//! What the games played in inches on an open table have in common: the scenario, the kinds of
//! terrain, arrivals, fall-backs, objectives and victory.

mod field;
mod notes;
mod rules;
mod scenario;
mod units;
mod victory;

pub use field::{FallBack, Field};
pub use rules::{TableRules, TerrainKinds};
pub use scenario::{MOST_PLACES, Objective, Place, Scenario};
pub use units::{Arm, Order, Unit, UnitId};
pub use victory::{Ending, Points, VictoryRules};
