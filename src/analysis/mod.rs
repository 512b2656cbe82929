//! Turns tallies into estimates and judgements. It does not know which system was played.

mod judgement;
mod run;

pub use judgement::Judgement;
pub use run::{Run, VariantResult, run};
