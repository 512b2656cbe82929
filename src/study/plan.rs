//! What the command line can add to a study: when to stop, and whether experts check the answer.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Plan {
    /// Stop when no interval of a win rate or a score reaches further than this either way.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub precision: Option<f64>,
    /// Stop as soon as there is a verdict.
    pub until_verdict: bool,
    /// Battles for experts to play, to see whether they find the same.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub skill_check: Option<u64>,
    /// Novices play too, to see how much skill counts.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub ladder: bool,
}

/// Experts are so slow that they play only a hundredth of a study's `battles`, unless another
/// number is `asked` for.
pub fn expert_battles(asked: Option<u64>, battles: u64) -> u64 {
    asked.unwrap_or(battles.div_ceil(100))
}
