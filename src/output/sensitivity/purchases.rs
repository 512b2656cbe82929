//! What each purchase is worth, and the exchange rates, in plain words.

use crate::analysis::{ExchangeRate, Purchase, Rating, Sensitivity};
use crate::output::prose::{bound, columns, headings, paragraph, range};
use crate::words::possessive;

pub fn purchases(sensitivity: &Sensitivity<'_>) -> String {
    let purchases = sensitivity.purchases();
    if purchases.is_empty() {
        return String::new();
    }
    let row = |&Purchase { side, name, points_spent, loss, rating }: &Purchase| {
        let side = sensitivity.outline.sides[side].clone();
        vec![
            side,
            name.to_owned(),
            rating.to_string(),
            format!("{points_spent:.1}"),
            format!("{:.1}", 100.0 * loss.value + 0.0),
            range(loss),
        ]
    };
    let headings = headings(["", "", "", "points a battle", "loss in 100", "very likely"]);
    let meanings = [
        (
            Rating::Dominant,
            "A dominant purchase is missed more than all the side's others together.",
        ),
        (
            Rating::Worthless,
            "A worthless one adds less than 2 in 100 to what the same points would buy otherwise.",
        ),
        (
            Rating::Harmful,
            "A harmful one is bought to the side's own loss, so distrust its player's judgement of it.",
        ),
        (
            Rating::HardlyTried,
            "One that was hardly tried may be worth much to a player who uses it.",
        ),
        (Rating::Unclear, "More battles would settle an unclear one."),
    ];
    let used = meanings
        .iter()
        .filter(|(rating, _)| purchases.iter().any(|purchase| purchase.rating == *rating));
    let key = used.map(|&(_, meaning)| meaning).collect::<Vec<_>>().join(" ");
    format!(
        "What a side's score loses if a purchase is forbidden to it\n{}{}",
        columns(3, [headings].into_iter().chain(purchases.iter().map(row))),
        if key.is_empty() { key } else { paragraph(2, &key) }
    )
}

pub fn exchange_rates(sensitivity: &Sensitivity<'_>) -> String {
    let lines: String = rates_in_words(sensitivity).iter().map(|rate| paragraph(2, rate)).collect();
    if lines.is_empty() { lines } else { format!("Exchange rates\n{lines}") }
}

pub fn rates_in_words(sensitivity: &Sensitivity<'_>) -> Vec<String> {
    let sentence = |ExchangeRate { side, currency, amount, worth, for_one }| {
        let (side, one) = (&sensitivity.outline.sides[side], currency.one);
        let mut text = match worth.rules_out(0.0) {
            true => format!(
                "One more {one} is worth {:.1} in 100 of {} score (very likely {}), as measured by adding {amount}.",
                100.0 * worth.value,
                possessive(side),
                range(worth)
            ),
            false => format!(
                "These battles are too few to price one more {one} for {side}, but it is worth no more than {} in 100.",
                bound(worth.greatest_size(), f64::ceil)
            ),
        };
        if let Some((rate, first)) = for_one {
            let (low, high) = ((rate.low * 10.0).floor() / 10.0, (rate.high * 10.0).ceil() / 10.0);
            text += &format!(
                " So one {} is worth {:.1} {} ({low:.1} to {high:.1}).",
                first.one, rate.value, currency.many
            );
        }
        text
    };
    sensitivity.exchange_rates().into_iter().map(sentence).collect()
}
