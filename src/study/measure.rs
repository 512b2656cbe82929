//! The names of the things that a run measures.

use crate::engine::{Outline, Side};
use crate::input::{Problem, suggest};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    DrawRate,
    MeanTurns,
    Of(Side, Quantity),
}

/// Something measured for each side. Those that are not rates are means for one battle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quantity {
    WinRate,
    Score,
    MoraleFailureRate,
    IdleRate,
    Routs,
    Withdrawals,
    UnspentPoints,
    VictoryPoints,
    /// A position in the system's own `counts`.
    Count(usize),
}

const QUANTITIES: [(&str, Quantity); 8] = [
    ("win_rate", Quantity::WinRate),
    ("score", Quantity::Score),
    ("morale_failure_rate", Quantity::MoraleFailureRate),
    ("idle_rate", Quantity::IdleRate),
    ("routs", Quantity::Routs),
    ("withdrawals", Quantity::Withdrawals),
    ("unspent_points", Quantity::UnspentPoints),
    ("victory_points", Quantity::VictoryPoints),
];

impl Measure {
    /// Every measure of a game, with its name.
    pub fn all(outline: &Outline) -> Vec<(String, Self)> {
        let counts = outline
            .vocabulary
            .counts
            .iter()
            .enumerate()
            .map(|(position, &name)| (name, Quantity::Count(position)));
        let for_sides = QUANTITIES.into_iter().chain(counts).flat_map(|(name, quantity)| {
            Side::BOTH
                .map(|side| (format!("{name}.{}", outline.sides[side]), Self::Of(side, quantity)))
        });
        [("draw_rate".to_owned(), Self::DrawRate), ("mean_turns".to_owned(), Self::MeanTurns)]
            .into_iter()
            .chain(for_sides)
            .collect()
    }

    pub fn find(name: &str, outline: &Outline) -> Result<Self, Problem> {
        let all = Self::all(outline);
        let unknown = || {
            Problem::new(format!("there is no measure called `{name}`"))
                .help(suggest(name, all.iter().map(|(known, _)| known)))
        };
        all.iter().find(|(known, _)| known == name).map(|(_, measure)| *measure).ok_or_else(unknown)
    }

    /// Whether it is a fraction, from 0 to 1.
    pub fn is_rate(self) -> bool {
        use Quantity::{IdleRate, MoraleFailureRate, Score, WinRate};
        matches!(self, Self::DrawRate | Self::Of(_, WinRate | Score | MoraleFailureRate | IdleRate))
    }
}
