//! What every layer knows of a game: its sides, the shape of its results, and what a replay shows.

mod army;
mod briefing;
pub mod columns;
mod cue;
mod knob;
mod labels;
mod notes;
mod observer;
mod odds;
mod outline;
mod price_list;
mod setup;
mod side;
mod tabletop;
mod tactics;

pub use army::{MOST_UNITS_A_SIDE, Recruit, deploy, is_placed, seat};
pub use briefing::{Briefing, Chapter, Force, Item, Phrase, Record, Track};
pub use cue::{Cue, Gait, Incident, Incidents, Shape, Spot};
pub use knob::Knob;
pub use labels::{Entries, Named};
pub use notes::{Ban, Currency, Edit, Grant, InactiveRules, Notes, rule_path};
pub use observer::{Axis, Event, Fact, Flow, LogEntry, Loss, Observer, Recorder};
pub use odds::{Mechanic, Odds};
pub use outline::{
    Account, Encounter, Journal, Outcome, Outline, RolledScenario, RuleUse, Vocabulary,
};
pub use price_list::{Offer, PriceList, Troop};
pub use setup::Setup;
pub use side::{ANY_APPROACH, BOTH, DRAW, Side, read_side_names};
pub use tabletop::{Surroundings, Tabletop};
pub use tactics::{BEST_REPLY, NOVICE, TacticsName, USUAL_SPENDING};
