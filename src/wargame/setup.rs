//! What a study tells a game before it is played.

use super::{Rule, Side};

/// The rules and the length of one variant of a game.
#[derive(Debug)]
pub struct Setup {
    pub(super) rules: &'static [Rule],
    /// Each side's, in the order of `rules`.
    pub(super) values: [Vec<i32>; 2],
    pub(super) turns: u16,
}

impl Setup {
    /// What the study makes this `rule` for the `side`.
    ///
    /// # Panics
    /// If it is not among the [`RULES`](super::Wargame::RULES).
    pub fn value(&self, side: Side, rule: &Rule) -> i32 {
        let position = self.rules.iter().position(|own| own.name == rule.name);
        self.values[side]
            [position.unwrap_or_else(|| panic!("`{}` is not among the RULES", rule.name))]
    }

    /// The most turns that a battle lasts: [`TURNS`](super::Wargame::TURNS), unless the study
    /// changes it.
    pub fn turns(&self) -> u16 {
        self.turns
    }
}
