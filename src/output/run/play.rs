//! How a variant changes the way that each side plays: what it buys, and when.

use crate::analysis::VariantResult;
use crate::batch::Tally;
use crate::game::{Flow, Outline, Side};
use crate::output::prose::words;
use crate::stats::{Confidence, Estimate, with_players};
use crate::words::listed;

/// A change is told if it is at least this share of the larger figure, and so many points a battle.
const LEAST_SHARE: f64 = 0.2;
const LEAST_POINTS: f64 = 1.0;
const MOST_TOLD: usize = 3;

/// A mean for one battle. Its interval is from the spread between the pairs, which has the dice in it.
fn per_battle(
    tally: &Tally,
    confidence: Confidence,
    total: impl Fn(&Tally) -> u64,
) -> Option<Estimate> {
    with_players(tally, &tally.by_pair, (confidence, (0.0, f64::INFINITY)), |own, _| {
        (own.battles > 0).then(|| Estimate::exact(total(own) as f64 / own.battles as f64))
    })
}

/// Before and after, if the change is sure and large enough to notice at the table.
fn changed(
    tallies: &[(Tally, &Outline); 2],
    confidence: Confidence,
    total: impl Fn(&Tally, &Outline) -> u64,
) -> Option<[f64; 2]> {
    let [before, after] = tallies
        .each_ref()
        .map(|(tally, outline)| per_battle(tally, confidence, |own| total(own, outline)));
    let (before, after) = before.zip(after)?;
    let least = LEAST_POINTS.max(LEAST_SHARE * before.value.max(after.value));
    let change = after.minus(before);
    (change.rules_out(0.0) && change.value.abs() >= least).then_some([before.value, after.value])
}

/// "half as much", "30% more".
fn in_proportion([before, after]: [f64; 2]) -> String {
    match after / before {
        ..0.1 => "next to nothing".to_owned(),
        0.45..0.55 => "half as much".to_owned(),
        1.9..2.1 => "twice as much".to_owned(),
        times @ ..1.0 => format!("{:.0}% less", 100.0 * (1.0 - times)),
        times @ ..1.9 => format!("{:.0}% more", 100.0 * (times - 1.0)),
        times @ ..10.0 => format!("{times:.1} times as much"),
        _ => "far more".to_owned(),
    }
}

fn of_side(tallies: &[(Tally, &Outline); 2], side: Side, confidence: Confidence) -> Option<String> {
    let (outline, vocabulary) = (tallies[1].1, tallies[1].1.vocabulary);
    let size = |[before, after]: [f64; 2]| (after - before).abs();
    let spent = |(purchase, name): (usize, &&str)| {
        let total = |tally: &Tally, outline: &Outline| {
            tally.ledger.side_total(outline, side, Flow::Spent(purchase))
        };
        Some((changed(tallies, confidence, total)?, words(name)))
    };
    let mut purchases: Vec<_> = vocabulary.purchases.iter().enumerate().filter_map(spent).collect();
    purchases.sort_by(|a, b| size(b.0).total_cmp(&size(a.0)));
    let tell = |&(both @ [before, after], ref name): &([f64; 2], String)| {
        format!("{} on {name} ({before:.1} to {after:.1})", in_proportion(both))
    };
    let purchases: Vec<_> = purchases.iter().take(MOST_TOLD).map(tell).collect();
    let spends = (!purchases.is_empty()).then(|| format!("spends {}", listed(&purchases)));

    // What is held after the last turn is no saving, but waste.
    let held = (1..tallies[0].1.turns.min(outline.turns)).filter_map(|turn| {
        let total = |tally: &Tally, _: &Outline| tally.sides[side].by_turn[turn - 1].points_held;
        Some((changed(tallies, confidence, total)?, turn))
    });
    let holds =
        held.max_by(|a, b| size(a.0).total_cmp(&size(b.0))).map(|([before, after], turn)| {
            let (how, points) =
                (if after > before { "more" } else { "fewer" }, vocabulary.currency.many);
            format!("holds {how} {points} for turn {} ({before:.1} to {after:.1})", turn + 1)
        });
    let all: Vec<_> = spends.into_iter().chain(holds).collect();
    (!all.is_empty()).then(|| format!("{} {}", outline.sides[side], all.join(", and ")))
}

/// A sentence, if there is a change to tell of. It takes practised players: others do not adapt,
/// and give no spread to judge by. There are so many `variants` besides the baseline.
pub fn how_play_changed(
    baseline: &VariantResult<'_>,
    result: &VariantResult<'_>,
    variants: usize,
) -> Option<String> {
    const FEWEST_BATTLES: u64 = 100;

    let tallies = [baseline, result].map(|own| (own.tally(), &own.outline));
    if tallies.iter().any(|(tally, _)| tally.by_pair.is_empty() || tally.battles < FEWEST_BATTLES) {
        return None;
    }
    let vocabulary = result.outline.vocabulary;
    let confidence = result.confidence(variants * 2 * (vocabulary.purchases.len() + 1));
    let sides: Vec<_> =
        Side::BOTH.into_iter().filter_map(|side| of_side(&tallies, side, confidence)).collect();
    (!sides.is_empty()).then(|| {
        format!("Play changes, in {} a battle: {}.", vocabulary.currency.many, sides.join("; "))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_change_is_told_in_proportion() {
        let told = [0.0, 5.0, 7.0, 13.0, 20.0, 35.0].map(|after| in_proportion([10.0, after]));
        let expected = [
            "next to nothing",
            "half as much",
            "30% less",
            "30% more",
            "twice as much",
            "3.5 times as much",
        ];
        assert_eq!(told, expected);
        assert_eq!(in_proportion([0.0, 2.0]), "far more");
    }
}
