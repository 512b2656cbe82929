//! The words in which a rulebook's results are written.

use sandtable_language::{Error, Rulebook, Span};

use super::forever;
use crate::engine::{Axis, Currency, Vocabulary};

/// `has_morale` is whether the rules test it, under any house rule or none.
pub fn vocabulary(rules: &Rulebook, has_morale: bool) -> Result<Vocabulary, Error> {
    fn all<'t>(names: impl Iterator<Item = &'t String>) -> &'static [&'static str] {
        names.map(forever).collect::<Vec<_>>().leak()
    }

    let (noun, ledger) = match &rules.points {
        Some(points) => {
            (points.name.rsplit(' ').next().unwrap_or_default(), Some(ledger(&points.ledger)?))
        }
        None => ("point", None),
    };
    let curves: Vec<_> = rules.curves.iter().map(|(name, _)| name.as_str()).collect();
    let axes = match rules.curves.first() {
        None if has_morale => &[Axis::Turn][..],
        None => &[],
        Some(_) if curves.iter().copied().eq(Axis::ALL[1..].iter().map(|axis| axis.name())) => {
            &Axis::ALL
        }
        Some((_, span)) => {
            let names =
                Axis::ALL[1..].iter().map(|axis| axis.name()).collect::<Vec<_>>().join(", ");
            return Err(span.error(
                "results have no room for these curves",
                format!("write `curves {names}`"),
            ));
        }
    };
    let with_points = |item| rules.points.as_ref().map(|_| item);
    Ok(Vocabulary {
        ledger,
        currency: Currency { one: forever(noun), many: forever(format!("{noun}s")) },
        received: with_points("received"),
        forfeited: with_points("forfeited"),
        unspent: with_points("unspent"),
        has_supply: rules.points.is_some(),
        journal: None,
        purchases: all(rules.purchases.iter().map(|purchase| &purchase.name)),
        gains: all(rules.purchases.iter().map(|purchase| &purchase.brings)),
        reasons: all(rules.endings.iter().map(|ending| &ending.name)),
        counts: all(rules.tallies.iter()),
        highlights: &[],
        axes,
    })
}

/// It becomes a file in a results folder, so it can name no other place and no other file there.
fn ledger((name, span): &(String, Span)) -> Result<&'static str, Error> {
    let is_plain = |stem: &str| {
        stem.len() < 60 && stem.chars().all(|letter| letter.is_ascii_lowercase() || letter == '_')
    };
    match name.strip_suffix("_points.csv").filter(|stem| is_plain(stem)) {
        Some(_) => Ok(forever(name)),
        None => Err(span.error(
            "this cannot be the name of a ledger",
            "use small letters and end in `_points.csv`, like \"command_points.csv\"",
        )),
    }
}
