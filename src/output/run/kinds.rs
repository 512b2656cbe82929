//! How the baseline goes in each kind of generated scenario.

use crate::analysis::Run;
use crate::game::{Encounter, Side};
use crate::output::prose::{columns, headings, kind_in_words, paragraph, percent, range};
use crate::words::possessive;

pub fn kinds(run: &Run<'_>) -> String {
    let (result, outline) = (run.baseline(), &run.baseline().outline);
    if !outline.is_generated() {
        return String::new();
    }
    let tally = result.tally();
    let row = |(position, kind): (usize, &Encounter)| {
        let [wins, _] = tally.rates_in(position, Side::First);
        let score =
            tally.rate(result.confidence(1), |own| Some(own.rates_in(position, Side::First)[1]))?;
        let [first, second, draws] =
            tally.kinds[position].map(|ending| percent(ending.battles as f64 / wins.trials as f64));
        let name = kind_in_words(kind.name, kind.attacker.map_or("", |side| &outline.sides[side]));
        Some(vec![
            name,
            percent(wins.trials as f64 / run.battles() as f64),
            first,
            draws,
            second,
            range(score),
        ])
    };
    let [first, second] = outline.sides.each_ref().map(|side| format!("{side} wins"));
    let top = headings(["", "share", &first, "draws", &second, "score"]);
    let key = format!(
        "These are the baseline's. The last column is where {} score very likely lies, in 100. scenarios.csv has every variant.",
        possessive(&outline.sides[0])
    );
    format!(
        "By kind of scenario\n{}{}",
        columns(1, [top].into_iter().chain(outline.kinds.iter().enumerate().filter_map(row))),
        paragraph(2, &key)
    )
}
