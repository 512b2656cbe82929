//! What sort of game each variant makes, whoever wins it.

use crate::analysis::{Run, VariantResult};
use crate::batch::{Form, Measure, Overall, Quantity};
use crate::game::Side;
use crate::output::prose::{columns, paragraph, sections, words};
use crate::stats::{Confidence, Estimate};
use crate::words::when;

/// Columns that fit across a terminal.
const COUNTS_A_TABLE: usize = 3;

/// A row for each of the `variants`, in a few tables.
pub fn character(run: &Run<'_>, variants: &[usize]) -> String {
    let (outline, vocabulary) = (&run.baseline().outline, run.baseline().outline.vocabulary);
    let table = |topics: &[(String, Vec<Measure>)]| {
        let row = |&variant: &usize| {
            let result = &run.variants[variant];
            let cells = topics.iter().map(|(_, measures)| {
                measures
                    .iter()
                    .map(|&measure| cell(result, measure))
                    .collect::<Vec<_>>()
                    .join(" / ")
            });
            [result.variant.name.clone()].into_iter().chain(cells).collect()
        };
        let headings = [String::new()]
            .into_iter()
            .chain(topics.iter().map(|(heading, _)| heading.clone()))
            .collect();
        columns(1, [headings].into_iter().chain(variants.iter().map(row)))
    };
    let pair = |heading: &str, measure: &dyn Fn(Side) -> Measure| {
        (words(heading), Side::BOTH.map(measure).to_vec())
    };

    let course = [
        ("turns", Overall::MeanTurns),
        ("decisiveness", Overall::Decisiveness),
        ("lead changes", Overall::LeadChanges),
        ("comebacks", Overall::ComebackRate),
    ]
    .map(|(heading, overall)| (heading.to_owned(), vec![Measure::Overall(overall)]));
    let has_units = outline.units != [0; 2];
    let command = [
        has_units.then(|| pair("idle", &|side| Measure::Of(side, Quantity::IdleRate))),
        vocabulary
            .has_supply
            .then(|| pair("unaffordable", &|side| Measure::Of(side, Quantity::Unaffordable))),
        vocabulary.unspent.map(|_| {
            pair(&format!("{} left over", vocabulary.currency.many), &|side| {
                Measure::Of(side, Quantity::UnspentPoints)
            })
        }),
        vocabulary.has_supply.then(|| pair("death spiral", &Measure::DeathSpiral)),
    ];
    let counts: Vec<_> = vocabulary
        .highlights
        .iter()
        .map(|&count| pair(vocabulary.counts[count], &|side| Measure::Count(side, count)))
        .collect();
    let command: Vec<_> = command.into_iter().flatten().collect();
    let tables = [&course[..], &command]
        .into_iter()
        .filter(|topics| !topics.is_empty())
        .map(table)
        .chain(counts.chunks(COUNTS_A_TABLE).map(table));

    let [first, second] = &outline.sides;
    let key = format!(
        "Pairs are {first} / {second}. Decisiveness is the winner's lead as a share of all the points, or 100% for an early win, and a comeback is a win from behind at half-time.{} \
         Counts are for one battle.{} measures.csv has the ranges.",
        when(has_units, " A unit is idle in a turn when it does nothing."),
        when(
            vocabulary.has_supply,
            " The death spiral is how much likelier a win is after an early glut of supply than after an early drought, or ? if luck could explain that."
        )
    );
    format!("How it plays\n{}{}", sections(tables), paragraph(2, &key))
}

fn cell(result: &VariantResult<'_>, measure: Measure) -> String {
    match result.estimate(measure, Confidence::single()) {
        Some(Estimate { value, .. }) if matches!(measure, Measure::Count(..)) && value < 1.0 => {
            format!("{value:.2}")
        }
        Some(estimate) if measure.form() == Form::Mean => format!("{:.1}", estimate.value),
        // A gap is so much noisier than the rest that luck could pass for a finding.
        Some(gap) if measure.form() == Form::Gap && gap.value != 0.0 && !gap.rules_out(0.0) => {
            "?".to_owned()
        }
        Some(estimate) => format!("{}%", (100.0 * estimate.value).round() + 0.0),
        None => "-".to_owned(),
    }
}
