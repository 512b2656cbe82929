//! Whether experts find what a run's own players found.

use crate::analysis::Run;
use crate::game::Side;
use crate::output::prose::{paragraph, percent, range};
use crate::output::report::Finding;
use crate::words::counted;

/// Nothing if no check was asked for.
pub fn skill(run: &Run<'_>) -> String {
    let Some(experts) = &run.by_experts else { return String::new() };
    let lines: String =
        sentences(run, experts).iter().map(|sentence| paragraph(2, &sentence.text)).collect();
    format!("Check of skill, in {}\n{lines}", counted(experts.battles(), "battle"))
}

pub fn sentences(run: &Run<'_>, experts: &Run<'_>) -> Vec<Finding> {
    let sides = &run.baseline().outline.sides;
    let [own, expert] = [run, experts].map(|run| run.baseline().score(Side::First));
    let scores = format!(
        "With experts on both sides, {} scores {} in the baseline (very likely {}%), against {} above.",
        sides[Side::First],
        percent(expert.value),
        range(expert),
        percent(own.value)
    );
    let warning = match (run.baseline().favours(), experts.baseline().favours()) {
        (Some(own), Some(expert)) if own != expert => " Warning: who is favoured depends on skill.",
        _ if own.is_apart_from(expert) => " Warning: the balance depends on skill.",
        _ => "",
    };
    let mut sentences = vec![Finding { text: scores + warning, is_warning: !warning.is_empty() }];

    let (mut agree, mut unsure) = (0, 0);
    for variant in 1..run.variants.len() {
        let shifts = run.shift(variant).zip(experts.shift(variant));
        match (run.helps(variant), experts.helps(variant)) {
            (Some(own), Some(expert)) if own == expert => agree += 1,
            (own, expert) if shifts.is_some_and(|(own, expert)| own.is_apart_from(expert)) => {
                let [own, expert] = [own, expert]
                    .map(|side| side.map_or("neither side clearly", |side| &sides[side]));
                let name = &run.variants[variant].variant.name;
                sentences.push(Finding::warning(format!(
                    "Warning: \"{name}\" depends on skill. It helps {own} above, but {expert} among experts."
                )));
            }
            _ => unsure += usize::from(!run.variants[variant].variant.changes_nothing()),
        }
    }
    if agree + unsure > 0 {
        sentences.push(Finding::plain(format!(
            "Variants that help the same side among experts: {agree}. Those for which these battles are too few to tell: {unsure}."
        )));
    }
    sentences
}
