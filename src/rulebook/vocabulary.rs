//! The words in which a rulebook's results are written.

use sandtable_language::{Error, Rulebook, Span};

use super::forever;
use crate::game::{Axis, Currency, Journal, Vocabulary};

/// Those of a results folder's other tables, and some that Windows keeps for its devices.
const KEPT_NAMES: &str = "approaches attrition battles endings exchange_rates goals knobs ladder \
    matchups measures morale_curves partial purchases records rules_used scarcity scenarios sensitivity \
    skill_check spending spread standings training trials verdicts win_rates aux con nul prn";

/// `has_morale` is whether the rules test it, under any house rule or none.
pub fn vocabulary(rules: &Rulebook, has_morale: bool) -> Result<Vocabulary, Error> {
    fn all<'t>(names: impl Iterator<Item = &'t String>) -> &'static [&'static str] {
        names.map(forever).collect::<Vec<_>>().leak()
    }

    let points = rules.points.as_ref();
    let noun = match points {
        Some(own) if own.words.is_empty() => own.name.rsplit(' ').next().unwrap_or_default(),
        _ => points.map_or("point", |own| &own.name),
    };
    let plural = points.and_then(|own| own.word("plural"));
    let is_drawn = |axis: &Axis| {
        *axis == Axis::Turn && (has_morale || !rules.curves.is_empty())
            || rules.curves.iter().any(|(name, _)| name == axis.name())
    };
    let [received, forfeited, unspent] =
        ["received", "forfeited", "unspent"].map(|item| Some(forever(points?.item(item)?)));
    let ledger = points.map(|own| file_name(&own.ledger, None)).transpose()?;
    let journal = rules.inventory.journal.as_ref().map(|own| {
        let (title, items) = (forever(&own.title), all(own.items.iter()));
        file_name(&own.file, ledger).map(|file| Journal { file, title, items })
    });
    Ok(Vocabulary {
        ledger,
        currency: Currency {
            one: forever(noun),
            many: forever(plural.map_or_else(|| format!("{noun}s"), str::to_owned)),
        },
        received,
        forfeited,
        unspent,
        has_supply: received.is_some() && unspent.is_some(),
        has_returns: rules.has.returns,
        journal: journal.transpose()?,
        purchases: all(rules.purchases.iter().map(|purchase| &purchase.name)),
        gains: all(rules.purchases.iter().map(|purchase| &purchase.brings)),
        reasons: all(rules.endings.iter().map(|ending| &ending.name)),
        counts: all(rules.tallies.iter()),
        highlights: rules.highlights.clone().leak(),
        axes: Vec::from_iter(Axis::ALL.into_iter().filter(is_drawn)).leak(),
    })
}

/// It becomes a file in a results folder, so it can name no other place and no other file there.
fn file_name((name, span): &(String, Span), ledger: Option<&str>) -> Result<&'static str, Error> {
    let is_plain = |stem: &str| {
        (1..60).contains(&stem.len())
            && stem.chars().all(|letter| letter.is_ascii_lowercase() || letter == '_')
    };
    match name.strip_suffix(".csv").filter(|stem| is_plain(stem)) {
        Some(stem) if KEPT_NAMES.split(' ').any(|own| own == stem) || ledger == Some(name) => {
            Err(span.error("this cannot be the name of a ledger, as it is taken", "choose another"))
        }
        Some(_) => Ok(forever(name)),
        None => Err(span.error(
            "this cannot be the name of a ledger",
            "use small letters and end in `.csv`, like \"command_points.csv\"",
        )),
    }
}
