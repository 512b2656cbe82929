//! What sort of game each variant makes, whoever wins it.

use crate::analysis::{Run, VariantResult};
use crate::batch::{Form, Measure, Overall, Quantity};
use crate::engine::Side;
use crate::output::prose::{columns, headings, paragraph};
use crate::stats::Confidence;

/// A row for each of the `variants`, in two tables.
pub fn character(run: &Run<'_>, variants: &[usize]) -> String {
    let cell = |result: &VariantResult<'_>, measure: Measure| match result
        .estimate(measure, Confidence::single())
    {
        Some(estimate) if measure.form() == Form::Mean => format!("{:.1}", estimate.value),
        // A gap is so much noisier than the rest that luck could pass for a finding.
        Some(gap) if measure.form() == Form::Gap && gap.value != 0.0 && !gap.rules_out(0.0) => {
            "?".to_owned()
        }
        Some(estimate) => format!("{}%", (100.0 * estimate.value).round() + 0.0),
        None => "-".to_owned(),
    };
    let table = |headings, cells: &dyn Fn(&VariantResult<'_>) -> [String; 4]| {
        let row = |&variant: &usize| {
            [&[run.variants[variant].variant.name.clone()][..], &cells(&run.variants[variant])]
                .concat()
        };
        columns(1, [headings].into_iter().chain(variants.iter().map(row)))
    };
    let course =
        table(headings(["", "turns", "decisiveness", "lead changes", "comebacks"]), &|result| {
            [Overall::MeanTurns, Overall::Decisiveness, Overall::LeadChanges, Overall::ComebackRate]
                .map(|overall| cell(result, Measure::Overall(overall)))
        });
    let supply =
        table(headings(["", "idle", "unaffordable", "left over", "death spiral"]), &|result| {
            let both = |measure: &dyn Fn(Side) -> Measure| {
                Side::BOTH.map(|side| cell(result, measure(side))).join(" / ")
            };
            let [idle, unaffordable, unspent] =
                [Quantity::IdleRate, Quantity::Unaffordable, Quantity::UnspentPoints]
                    .map(|quantity| both(&|side| Measure::Of(side, quantity)));
            [idle, unaffordable, unspent, both(&Measure::DeathSpiral)]
        });
    let [first, second] = &run.baseline().outline.sides;
    let key = format!(
        "Pairs are {first} / {second}. Decisiveness is the winner's lead as a share of all the points, and a comeback is a win from behind at half-time. \
         Unaffordable purchases and points left over are for one battle. The death spiral is how much likelier a win is after an early glut of supply than after an early drought, or ? if luck could explain that. \
         measures.csv has the ranges."
    );
    format!("How it plays\n{course}\n{supply}{}", paragraph(2, &key))
}
