//! How much of the doubt in a run's figures is from the dice, and how much from the players.

use crate::analysis::Run;
use crate::batch::Measure;
use crate::game::Side;
use crate::output::practice::{doubt, margin};
use crate::output::prose::{columns, headings, paragraph};
use crate::stats::Sources;

fn of_score(run: &Run<'_>) -> Option<Sources> {
    let result = run.baseline();
    Sources::of(result.confidence(1), |own| result.estimate(Measure::score(Side::First), own))
}

fn of_change(run: &Run<'_>, variant: usize) -> Option<Sources> {
    let result = &run.variants[variant];
    Sources::of(result.confidence(run.variants.len() - 1), |own| {
        result.score_change(Side::First, own)
    })
}

/// Of the baseline's score. Nothing if there was no practice.
pub fn sentence(run: &Run<'_>) -> Option<String> {
    doubt("The baseline's score", of_score(run), run.baseline().pairs_of_players())
}

/// The baseline is the first of the `variants`.
pub fn section(run: &Run<'_>, variants: &[usize]) -> String {
    let Some(sentence) = sentence(run) else { return String::new() };
    let row = |&variant: &usize| {
        let Sources { both, dice, players } = of_change(run, variant)?;
        let name = run.variants[variant].variant.name.clone();
        Some([name].into_iter().chain([both, dice, players].map(margin)).collect())
    };
    let top = headings(["the change under", "is known to within", "dice alone", "players alone"]);
    let table = match &variants[1..] {
        [] => String::new(),
        others => columns(1, [top].into_iter().chain(others.iter().filter_map(row))),
    };
    format!("How sure this is\n{}{table}", paragraph(2, &sentence))
}
