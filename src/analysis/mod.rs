//! Decides which battles to play, and turns their tallies into estimates and judgements. It does
//! not know which system was played.

mod compare;
mod equilibrium;
mod examples;
pub mod games;
mod heat;
mod judgement;
mod ladder;
mod learn;
mod paired_verdicts;
pub mod practice;
mod preview;
pub mod price;
mod run;
mod sensitivity;
mod stopping;
#[cfg(test)]
mod tests;
mod tournament;
mod train;
pub mod tune;

pub use compare::{Comparison, Held, SkillCheck, compare, seat_entrants};
pub use examples::{Role, examples};
pub use heat::{HeatMap, heat_maps};
pub use judgement::Judgement;
pub use ladder::Ladder;
pub use learn::learn;
pub use paired_verdicts::PairedVerdicts;
pub use preview::Preview;
pub use run::{Run, VariantResult, run};
pub use sensitivity::{Effect, ExchangeRate, Purchase, Rating, Response, Sensitivity, sensitivity};
pub use stopping::Stop;
pub use tournament::{Call, Needed, Seats, Tournament};
pub use train::{Confirmation, Request, Training, TrainingSettings, train};
