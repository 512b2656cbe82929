//! What `price` found, in plain words.

use super::Priced;
use crate::analysis::price::{
    Dependence, Fairness, PurchasePrice, PurchasePrices, TroopPrice, TroopPrices,
};
use crate::batch::Form;
use crate::output::prose::{columns, headings, measured, paragraph, percent, sections, words};
use crate::output::report::Finding;
use crate::output::{files, practice, preamble};
use crate::stats::Estimate;
use crate::study::Matchup;
use crate::words::{counted, listed, when};

/// Fresh armies should score within this of a half.
const EVEN: f64 = 0.05;
/// A seat that scores more than this leaves little for the armies to decide.
const LOPSIDED: f64 = 0.85;
/// The share of its chances at which a purchase is as good as always taken, and the uses a battle
/// at which it as good as never is.
const ALWAYS: f64 = 0.9;
const NEVER: f64 = 0.25;

pub fn played(Priced { study, troops, purchases }: &Priced<'_>) -> String {
    let troops = troops.as_ref().map(|own| {
        let battles = counted(own.fought.len() as u64 * 2 * Matchup::BATTLES, "battle");
        format!(
            "Troops were priced in {battles} between {} of mixed armies.",
            counted(own.fought.len(), "pair")
        )
    });
    let purchases = purchases.as_ref().map(|own| {
        format!(
            "Purchases were priced in {} under each of {}.",
            counted(study.battles, "battle"),
            counted(own.variants.len() + 1, "variant")
        )
    });
    let resolved = study.resolved(0);
    let players = format!("Players: {}.", resolved.describe(&resolved.players));
    Vec::from_iter([troops, purchases, Some(players)].into_iter().flatten()).join(" ")
}

pub fn summary(priced: &Priced<'_>) -> Vec<Finding> {
    let troops =
        priced.troops.iter().flat_map(|own| of_troops(own, &priced.study.resolved(0).sides));
    let purchases = priced.purchases.iter().flat_map(|own| of_purchases(own, points(priced)));
    troops.chain(purchases).chain(practice::if_quick(priced.study)).collect()
}

fn points(priced: &Priced<'_>) -> &'static str {
    priced.study.compile(0).outline().vocabulary.currency.many
}

pub fn findings(priced: &Priced<'_>) -> String {
    let told = |findings: Vec<Finding>| {
        String::from_iter(findings.iter().map(|own| paragraph(2, &own.text)))
    };
    let troops = priced.troops.iter().map(|own| {
        format!(
            "Troops\n{}\n{}",
            troop_table(own),
            told(of_troops(own, &priced.study.resolved(0).sides))
        )
    });
    let purchases = priced.purchases.iter().map(|own| {
        format!("Purchases\n{}\n{}", purchase_table(own), told(of_purchases(own, points(priced))))
    });
    sections(
        [preamble::heading(priced.study, &played(priced))]
            .into_iter()
            .chain(troops)
            .chain(purchases),
    )
}

fn troop_table(troops: &TroopPrices) -> String {
    let row = |own: &TroopPrice| {
        vec![
            words(&own.troop.name),
            when(own.troop.listed.is_some(), own.fairness),
            own.troop.listed.map(|own| own.to_string()).unwrap_or_default(),
            measured(Form::Mean, own.price),
            own.rounded.to_string(),
            own.unit_price.to_string(),
            measured(Form::Rate, own.confirmed),
        ]
    };
    let worth = format!(
        "worth, a {}",
        if troops.prices[0].troop.size.is_some() { "figure" } else { "unit" }
    );
    let headings = headings(["", "", "listed", &worth, "rounded", "a unit", "fresh armies score"]);
    columns(2, [headings].into_iter().chain(troops.prices.iter().map(row)))
}

fn purchase_table(purchases: &PurchasePrices) -> String {
    let row = |own: &PurchasePrice| {
        vec![
            words(own.name),
            own.fairness.to_string(),
            own.listed.to_string(),
            own.price.map_or("-".to_owned(), |own| measured(Form::Mean, Some(own))),
            own.worth.map_or("-".to_owned(), |own| format!("{:.2}", 100.0 * own.value)),
            format!("{:.2}", own.uses),
        ]
    };
    let headings =
        headings(["", "", "costs", "a use is worth", "in 100 of score", "uses a battle"]);
    columns(2, [headings].into_iter().chain(purchases.prices.iter().map(row)))
}

/// "Too cheap: pikes (5, worth 7.2). Fair: archers."
fn judgements(items: &[(String, Fairness, f64, Option<Estimate>)]) -> String {
    let kinds = [
        (Fairness::TooCheap, "Too cheap"),
        (Fairness::TooDear, "Too dear"),
        (Fairness::Fair, "Fair"),
        (Fairness::Unclear, "Cannot tell yet"),
    ];
    let sentence = |(fairness, opening)| {
        let named = |(name, _, price, worth): &(String, _, f64, Option<Estimate>)| match worth {
            Some(worth) if matches!(fairness, Fairness::TooCheap | Fairness::TooDear) => {
                format!("{name} (costs {price}, worth {:.1})", worth.value)
            }
            _ => name.clone(),
        };
        let names = Vec::from_iter(items.iter().filter(|own| own.1 == fairness).map(named));
        (!names.is_empty()).then(|| format!("{opening}: {}.", listed(&names)))
    };
    Vec::from_iter(kinds.into_iter().filter_map(sentence)).join(" ")
}

fn of_troops(
    troops @ TroopPrices { prices, .. }: &TroopPrices,
    sides: &[String; 2],
) -> Vec<Finding> {
    let judged = prices.iter().filter_map(|own| {
        Some((words(&own.troop.name), own.fairness, own.troop.listed?, own.price))
    });
    let answer = match judgements(&Vec::from_iter(judged)) {
        judged if judged.is_empty() => {
            let each = Vec::from_iter(
                prices.iter().map(|own| format!("{} {}", words(&own.troop.name), own.unit_price)),
            );
            format!(
                "The rules list no prices for troops. If the average unit costs 100, these are fair: {}.",
                listed(&each)
            )
        }
        judged => judged,
    };
    let mut findings = vec![Finding::plain(answer), confirmation(prices)];
    findings.push(Finding::plain(format!(
        "An army that costs a tenth more than its enemy scores about {:.0}%.",
        100.0 * troops.a_tenth_more
    )));
    findings.extend(dependences(prices).map(Finding::plain));
    let (favoured, score) =
        if troops.first_seat > 0.5 { (0, troops.first_seat) } else { (1, 1.0 - troops.first_seat) };
    findings.extend((score > LOPSIDED).then(|| {
        Finding::warning(format!(
            "Between equal armies, {} scores {} here. That leaves little for prices to decide, so a more even scenario would test them better.",
            sides[favoured],
            percent(score)
        ))
    }));
    findings
}

/// A sentence for each thing that a type's worth can turn on, with the widest gaps.
fn dependences(prices: &[TroopPrice]) -> impl Iterator<Item = String> {
    const MOST_TOLD: usize = 3;
    let (name, score) = (
        |troop: usize| words(&prices[troop].troop.name),
        |score: f64| format!("{:.0}%", 100.0 * score),
    );
    let mut kinds =
        ["against every enemy", "in any numbers", "on all ground"].map(|own| (own, Vec::new()));
    for (troop, own) in prices.iter().enumerate() {
        for dependence in &own.dependences {
            let (kind, [one, other], [here, there]) = match *dependence {
                Dependence::Enemy([best, worst]) => (
                    0,
                    [best.1, worst.1],
                    [best.0, worst.0].map(|own| format!("against {}", name(own))),
                ),
                Dependence::Numbers(scores) => {
                    (1, scores, ["at up to half of its cost", "with more"].map(str::to_owned))
                }
                Dependence::Ground(scores) => {
                    (2, scores, ["on this table", "on a bare one"].map(str::to_owned))
                }
            };
            kinds[kind].1.push((
                (one - other).abs(),
                format!(
                    "on {} scores {} {here}, but {} {there}",
                    name(troop),
                    score(one),
                    score(other)
                ),
            ));
        }
    }
    kinds.into_iter().filter(|own| !own.1.is_empty()).map(|(kind, mut found)| {
        found.sort_by(|a, b| b.0.total_cmp(&a.0));
        let (told, more) = (
            found.iter().take(MOST_TOLD).map(|own| own.1.as_str()),
            found.len().saturating_sub(MOST_TOLD),
        );
        let more = when(
            more > 0,
            format_args!(" The same holds, less strongly, for {}.", counted(more, "other type")),
        );
        format!(
            "No one price is fair {kind}. An army that leans {}.{more}",
            Vec::from_iter(told).join("; one ")
        )
    })
}

fn confirmation(prices: &[TroopPrice]) -> Finding {
    let scores = || prices.iter().filter_map(|own| Some((&own.troop.name, own.confirmed?)));
    let uneven = scores().filter(|(_, own)| own.rules_out(0.5) && (own.value - 0.5).abs() > EVEN);
    let uneven = Vec::from_iter(
        uneven.map(|(name, own)| format!("{} ({})", words(name), percent(own.value))),
    );
    let [least, most] = [f64::min, f64::max]
        .map(|pick| scores().map(|own| own.1.value).reduce(pick).unwrap_or(0.5));
    let text = format!(
        "Fresh armies that were bought with the fitted prices of whole units score from {} to {}, by the type that they lean on.{} {} has the table.",
        percent(least),
        percent(most),
        when(
            !uneven.is_empty(),
            format_args!(
                " They are not even for {}; more --battles may mend that.",
                listed(&uneven)
            )
        ),
        files::TROOPS,
    );
    Finding { text, is_warning: !uneven.is_empty() }
}

fn of_purchases(
    PurchasePrices { prices, unpriced, values_points, .. }: &PurchasePrices,
    points: &str,
) -> Vec<Finding> {
    let judged = Vec::from_iter(
        prices.iter().map(|own| (words(own.name), own.fairness, own.listed, own.price)),
    );
    let that_is_priced = if unpriced.is_empty() { "" } else { " that is priced" };
    let mut sentences = vec![match prices.iter().any(|own| own.price.is_some()) {
        true => format!(
            "{} A purchase is fair if it brings as much for its {points} as the average one{that_is_priced} does.",
            judgements(&judged)
        ),
        false if prices.len() == 1 && unpriced.is_empty() => {
            "There is only one purchase, so it has no other to be priced against.".to_owned()
        }
        false if prices.len() == 1 => {
            "Only one purchase can be forbidden, so it has no other to be priced against."
                .to_owned()
        }
        false => format!(
            "These battles do not show that the {points} which are spent bring anything, so no purchase can be priced in them yet."
        ),
    }];
    let unpriced = Vec::from_iter(unpriced.iter().map(|name| words(name)));
    sentences.extend((!unpriced.is_empty()).then(|| {
        format!(
            "Not priced, as the rules have no `ban` line by which to forbid them: {}.",
            listed(&unpriced)
        )
    }));
    let taken = || prices.iter().filter_map(|own| Some((own, own.share_taken?)));
    let always = Vec::from_iter(taken().filter(|own| own.1 >= ALWAYS).map(|own| words(own.0.name)));
    sentences.extend(match taken().max_by(|a, b| a.1.total_cmp(&b.1)) {
        _ if !always.is_empty() => Some(format!(
            "Always taken, nine times in ten that it can be paid for: {}.",
            listed(&always)
        )),
        Some((own, share)) => Some(format!(
            "No purchase is seen to be always taken. The nearest is {}, in {} of its chances.",
            words(own.name),
            percent(share)
        )),
        None => None,
    });
    let largest = prices
        .iter()
        .max_by(|a, b| a.share_of_points.total_cmp(&b.share_of_points))
        .filter(|own| own.share_of_points > 0.0 && prices.len() > 1);
    sentences.extend(largest.map(|own| {
        format!(
            "{} largest share of the {points} goes on {}: {}.",
            if unpriced.is_empty() { "The" } else { "Of those that are priced, the" },
            words(own.name),
            percent(own.share_of_points)
        )
    }));
    let never =
        Vec::from_iter(prices.iter().filter(|own| own.uses < NEVER).map(|own| words(own.name)));
    sentences.push(match never.is_empty() {
        true => {
            format!("Every purchase{that_is_priced} is sometimes worth its price to these players.")
        }
        false => format!(
            "Never worth it to these players, who buy it in under one battle in four: {}.",
            listed(&never)
        ),
    });
    let lowered = Vec::from_iter(
        prices.iter().filter_map(|own| Some(format!("{} at {}", words(own.name), own.tried_at?))),
    );
    sentences.extend((!lowered.is_empty()).then(|| format!("Too seldom bought to be measured at the listed price, and so tried at a lower one: {}.", listed(&lowered))));
    let mut findings = Vec::from_iter(sentences.into_iter().map(Finding::plain));
    findings.extend((!values_points).then(|| {
        Finding::warning(format!("The rules allow no grant of {points}, so those that a side saves count for nothing here. A dear purchase may then seem worth less than it is."))
    }));
    findings
}
