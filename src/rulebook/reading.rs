//! Reads one of a study's values as a rulebook's domain allows it.

use sandtable_language::{
    self as language, Column, Domain, HIGHEST_CARD, Kind, MOST_CARDS, Number, Value,
};

use super::parameters::{decimals, keys};
use crate::dice::read_bands;
use crate::input::{Cursor, Decimal, Problem, gather};
use crate::scenario::DISTANCES;

pub fn read_value(domain: &Domain, written: &Cursor<'_>) -> Result<Value, Problem> {
    let Domain { kind, words } = domain;
    let decimal = |decimal: Decimal| {
        Value::Number(
            Number::new(decimal.millionths(), Decimal::PLACES).expect("it has six places"),
        )
    };
    let Some(kind) = kind.as_ref().filter(|_| !words.contains(&written.node.plain())) else {
        return written
            .one_of("choice", words)
            .map(|position| Value::Word(words[position].as_str().into()));
    };
    let read = match kind {
        Kind::Whole(range) => written.whole(range.clone()).map(Value::whole),
        Kind::Decimal(range) => written.decimal(decimals(range), Decimal::PLACES).map(decimal),
        Kind::Inches => written.decimal(DISTANCES, 2).map(decimal),
        Kind::Switch => written.switch().map(Value::Switch),
        Kind::Cards => written.list_of(1..=MOST_CARDS, "cards").and_then(|cards| {
            cards
                .iter()
                .map(|card| card.whole(0..=HIGHEST_CARD))
                .collect::<Result<_, _>>()
                .map(Value::Cards)
        }),
        Kind::Bands(columns) => read_rows(columns, written, false),
    };
    let quoted: Vec<_> = words.iter().map(|word| format!("\"{word}\"")).collect();
    read.map_err(|problem| {
        if words.is_empty() {
            problem
        } else {
            problem.note(format!("{} would also do", quoted.join(" or ")))
        }
    })
}

pub fn read_rows(
    columns: &[Column],
    written: &Cursor<'_>,
    is_for_a_d100: bool,
) -> Result<Value, Problem> {
    let cells = |row: &Cursor<'_>| {
        let cell =
            |column: &Column| match column.otherwise.filter(|_| row.get(&column.name).is_none()) {
                Some(otherwise) => Ok(otherwise),
                None => Ok(column.cell(&read_value(&column.domain, &row.require(&column.name)?)?)),
            };
        columns.iter().map(cell).collect::<Result<Vec<_>, Problem>>()
    };
    let rows = read_bands(written, (&keys(columns), is_for_a_d100), cells)?.into_iter();
    let rows = rows.map(|(up_to, cells)| [vec![Number::whole(up_to.into())], cells].concat());
    Ok(Value::Bands(language::Bands(rows.collect()).into()))
}

/// A number, or the parts that it adds up from: as a list, or like "4-3-3".
pub fn read_parts(domain: &Domain, written: &Cursor<'_>) -> Result<Vec<i64>, Problem> {
    const WANTED: &str = r#"a number, or its parts from the first, like "4-3-3-2""#;
    const MOST_PARTS: usize = 100;

    let Some(Kind::Whole(range)) = &domain.kind else { unreachable!("it was checked") };
    let parts: Vec<i32> = match (written.text(), written.list()) {
        (Ok(text), _) => {
            let parts = text.split('-').map(|part| part.trim().parse().ok());
            parts.collect::<Option<_>>().ok_or_else(|| written.mismatch(WANTED))?
        }
        (_, Ok(parts)) => gather(parts.iter().map(|part| part.whole(0..=*range.end())))?,
        _ => vec![written.whole(range.clone())?],
    };
    let (parts, (least, most)) =
        (Vec::from_iter(parts.into_iter().map(i64::from)), range.clone().into_inner());
    if parts.len() > 1 && parts.contains(&0) {
        return Err(written.problem("has a part that is empty").help("make each 1 or more"));
    }
    if !(1..=MOST_PARTS).contains(&parts.len())
        || !(least.into()..=most.into()).contains(&parts.iter().sum::<i64>())
    {
        let help =
            format!("give at most {MOST_PARTS} parts, that add up to between {least} and {most}");
        return Err(written.problem("is out of range").help(help));
    }
    Ok(parts)
}
