//! Turns TOML and `PATH=VALUE` texts into trees.

use std::path::Path;
use std::sync::Arc;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::slips::{Slip, decimal_comma_among, find_slip};
use super::{Entry, KeyPath, Node, Problem, Source, Value, gather};
use crate::words::counted;

/// Tables and texts are searched from end to end, so they are kept to what a person could write.
const MOST_KEYS: usize = 1000;
const LONGEST_TEXT: usize = 10_000;
/// In bytes. Every error takes memory, so a larger file gives only its first.
const LARGEST_SEARCHED: usize = 1 << 18;

/// The parser takes some hundreds of bytes for each, so they are counted roughly before it starts.
const MOST_VALUES: usize = 500_000;

pub fn parse_toml(source: &Arc<Source>) -> Result<Node, Problem> {
    if source.text.bytes().filter(|byte| b",=".contains(byte)).count() > MOST_VALUES {
        return Err(Problem::new(format!("{} has more than {}", source.name, counted(MOST_VALUES, "value")))
            .help("a study can have 100,000 variants: shorten its lists, or write them as { from, to, step }"));
    }
    let table = DeTable::parse(&source.text).map_err(|first| syntax_problems(source, first))?;
    Ok(Node { value: convert_table(table.get_ref(), source, 0)?, origin: source.at(0..0) })
}

/// The first error, and each later line that has a slip we know. The parser's other errors often
/// follow from the first.
fn syntax_problems(source: &Arc<Source>, first: toml::de::Error) -> Problem {
    let text = &source.text;
    let mut errors = if text.len() <= LARGEST_SEARCHED {
        DeTable::parse_recoverable(text).1
    } else {
        Vec::new()
    };
    errors.push(first);
    let start =
        |error: &toml::de::Error| text.floor_char_boundary(error.span().unwrap_or_default().start);
    errors.sort_by_key(start);
    errors.dedup_by(|later, earlier| !text[start(earlier)..start(later)].contains('\n'));
    let stands_alone = |error: &&toml::de::Error| {
        find_slip(text, start(error)).is_some()
            || ["duplicate", "must be quoted"].iter().any(|kind| error.message().contains(kind))
    };
    let shown = errors[..1].iter().chain(errors[1..].iter().filter(stands_alone));
    gather(shown.map(|error| Err::<(), _>(syntax_problem(source, error, 0))))
        .expect_err("there is a first")
}

fn slip_problem(source: &Arc<Source>, Slip { span, what, cure }: Slip) -> Problem {
    Problem::new(what).at(&source.at(span)).help(cure)
}

/// Reads `PATH=VALUE` as a patch. A value that is not TOML is text, so that words need no quotes in
/// a shell.
pub fn parse_assignment(text: &str, name: &str, folder: &Path) -> Result<Node, Problem> {
    let source = Source::new(name, text, folder);
    let Some((path, value)) = text.split_once('=') else {
        return Err(Problem::new(format!("`{text}` has no `=`"))
            .at(&source.at(0..text.len()))
            .help("write the key, `=` and the value with no spaces between them"));
    };
    let path_origin = source.at(0..path.len());
    let path = KeyPath::parse(path, &path_origin)?;
    let offset = text.len() - value.trim_start().len();
    let value = value.trim();
    let node = match DeValue::parse(value) {
        Ok(parsed) => convert(&parsed, &source, offset)?,
        Err(error) if value.starts_with(['[', '{', '"']) => {
            return Err(syntax_problem(&source, &error, offset));
        }
        Err(_) => {
            Node { value: Value::Text(value.to_owned()), origin: source.at(offset..text.len()) }
        }
    };
    Ok(path.patch(node, &path_origin))
}

fn syntax_problem(source: &Arc<Source>, error: &toml::de::Error, offset: usize) -> Problem {
    let span = error.span().unwrap_or_default();
    let is_twice = error.message().contains("duplicate");
    if let Some(slip) = find_slip(&source.text, span.start + offset).filter(|_| !is_twice) {
        return slip_problem(source, slip);
    }
    let help = if is_twice {
        "give each key, and each [heading], only once"
    } else {
        r#"write each setting as key = value, with text in straight double quotes (pips = "once") and a point in decimals (0.5)"#
    };
    Problem::new(format!("this is not valid TOML: {}", error.message().trim_end()))
        .at(&source.at(span.start + offset..span.end + offset))
        .help(help)
}

fn convert(
    parsed: &Spanned<DeValue<'_>>,
    source: &Arc<Source>,
    offset: usize,
) -> Result<Node, Problem> {
    let origin = source.at(parsed.span().start + offset..parsed.span().end + offset);
    let too_large =
        || Problem::new("this number is too large").at(&origin).help("use a smaller one");
    let value = match parsed.get_ref() {
        DeValue::String(text) if text.len() > LONGEST_TEXT => {
            return Err(Problem::new(format!(
                "this text is longer than {}",
                counted(LONGEST_TEXT, "letter")
            ))
            .at(&origin)
            .help("shorten it"));
        }
        DeValue::String(text) => Value::Text(text.to_string()),
        DeValue::Integer(whole) => Value::Whole(
            i64::from_str_radix(whole.as_str(), whole.radix()).map_err(|_| too_large())?,
        ),
        DeValue::Float(number) => {
            let finite = number.as_str().parse().ok().filter(|number: &f64| number.is_finite());
            Value::Number(finite.ok_or_else(|| {
                Problem::new("this is not a number that a study can hold")
                    .at(&origin)
                    .help("write an ordinary number; or if it is a word, put it in quotes")
            })?)
        }
        DeValue::Boolean(switch) => Value::Switch(*switch),
        DeValue::Datetime(date) => Value::Text(date.to_string()),
        DeValue::Array(items) => {
            let wholes = items.iter().filter(|item| item.get_ref().is_integer());
            let spans: Vec<_> =
                wholes.map(|item| item.span().start + offset..item.span().end + offset).collect();
            if let Some(slip) = decimal_comma_among(&source.text, &spans) {
                return Err(slip_problem(source, slip));
            }
            Value::List(gather(items.iter().map(|item| convert(item, source, offset)))?)
        }
        DeValue::Table(table) => convert_table(table, source, offset)?,
    };
    Ok(Node { value, origin })
}

fn convert_table(
    table: &DeTable<'_>,
    source: &Arc<Source>,
    offset: usize,
) -> Result<Value, Problem> {
    let mut written: Vec<_> = table.iter().collect();
    written.sort_by_key(|(key, _)| key.span().start);
    let too_long = written.iter().find(|(key, _)| key.get_ref().len() > LONGEST_TEXT);
    if let Some((key, _)) = written.get(MOST_KEYS).or(too_long) {
        return Err(Problem::new(format!(
            "a table may have {}, none longer than {}",
            counted(MOST_KEYS, "key"),
            counted(LONGEST_TEXT, "letter")
        ))
        .at(&source.at(key.span().start + offset..key.span().end + offset))
        .help("remove some, or shorten this one"));
    }
    let entries = written.into_iter().map(|(key, value)| {
        Ok(Entry {
            key: key.get_ref().to_string(),
            key_origin: source.at(key.span().start + offset..key.span().end + offset),
            node: convert(value, source, offset)?,
        })
    });
    gather(entries).map(Value::Table)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_assignment_takes_toml_or_a_bare_word() {
        let parsed = |text| parse_assignment(text, "--set", Path::new("")).unwrap().to_string();
        assert_eq!(parsed("a.b=1.5"), "{ a = { b = 1.5 } }");
        assert_eq!(parsed("a = once"), r#"{ a = "once" }"#);
        assert_eq!(parsed("a=[1, 2]"), "{ a = [1, 2] }");
        assert!(parse_assignment("a=[1, 2", "--set", Path::new("")).is_err());
    }
}
