//! Turns TOML, CSV and `PATH=VALUE` texts into trees.

use std::path::Path;
use std::sync::Arc;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::{Entry, KeyPath, Node, Problem, Source, Value};

pub fn parse_toml(source: &Arc<Source>) -> Result<Node, Problem> {
    let table = DeTable::parse(&source.text).map_err(|error| syntax_problem(source, &error, 0))?;
    Ok(Node { value: convert_table(table.get_ref(), source, 0)?, origin: source.at(0..0) })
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

/// Reads a CSV file as a list of tables, one a row. An empty cell is a key left out.
/// Cells in `text_columns` stay text even if they look like numbers.
pub fn parse_csv(source: &Arc<Source>, text_columns: &[&str]) -> Result<Node, Problem> {
    let line_at = |position: Option<&csv::Position>| {
        let rest =
            source.text.get(position.map_or(0, csv::Position::byte) as usize..).unwrap_or_default();
        // The reader reports the end of the row before, when rows end in CR LF or are blank.
        source
            .at(source.text.len() - rest.trim_start_matches(['\r', '\n']).len()..source.text.len())
    };
    let unreadable = |error: csv::Error| {
        Problem::new("this row does not have one cell for each heading")
            .at(&line_at(error.position()))
            .help("separate cells with commas, and put a cell that holds a comma in double quotes")
    };
    let mut reader =
        csv::ReaderBuilder::new().trim(csv::Trim::All).from_reader(source.text.as_bytes());
    let headings = reader.headers().map_err(unreadable)?.clone();
    let headings_origin = line_at(headings.position());
    if headings.len() == 1 && headings[0].contains([';', '\t']) {
        return Err(Problem::new("the columns of this file are not separated by commas")
            .at(&headings_origin)
            .help("save it again as comma-separated CSV, with a point in decimals"));
    }
    if let Some((_, twice)) =
        headings.iter().enumerate().find(|&(i, a)| headings.iter().take(i).any(|b| a == b))
    {
        return Err(Problem::new(format!("two columns are headed `{twice}`"))
            .at(&headings_origin)
            .help("remove or rename one of them"));
    }
    let mut rows = Vec::new();
    for record in reader.records() {
        let record = record.map_err(unreadable)?;
        let origin = line_at(record.position());
        let cells = headings.iter().zip(&record).filter(|(_, cell)| !cell.is_empty());
        let entries: Vec<_> = cells
            .map(|(heading, cell)| Entry {
                key: heading.to_owned(),
                key_origin: headings_origin.clone(),
                node: Node {
                    value: if text_columns.contains(&heading) {
                        Value::Text(cell.to_owned())
                    } else {
                        cell_value(cell)
                    },
                    origin: origin.clone(),
                },
            })
            .collect();
        if !entries.is_empty() {
            rows.push(Node { value: Value::Table(entries), origin });
        }
    }
    Ok(Node { value: Value::List(rows), origin: headings_origin })
}

fn cell_value(cell: &str) -> Value {
    match (cell.parse::<i64>(), cell.parse::<f64>(), cell.to_lowercase().parse::<bool>()) {
        (Ok(whole), ..) => Value::Whole(whole),
        (_, Ok(number), _) => Value::Number(number),
        (.., Ok(switch)) => Value::Switch(switch),
        _ => Value::Text(cell.to_owned()),
    }
}

fn syntax_problem(source: &Arc<Source>, error: &toml::de::Error, offset: usize) -> Problem {
    let span = error.span().unwrap_or_default();
    let help = if error.message().contains("duplicate") {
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
        DeValue::String(text) => Value::Text(text.to_string()),
        DeValue::Integer(whole) => Value::Whole(
            i64::from_str_radix(whole.as_str(), whole.radix()).map_err(|_| too_large())?,
        ),
        DeValue::Float(number) => Value::Number(number.as_str().parse().map_err(|_| too_large())?),
        DeValue::Boolean(switch) => Value::Switch(*switch),
        DeValue::Datetime(date) => Value::Text(date.to_string()),
        DeValue::Array(items) => Value::List(
            items.iter().map(|item| convert(item, source, offset)).collect::<Result<_, _>>()?,
        ),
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
    let entries = written.into_iter().map(|(key, value)| {
        Ok(Entry {
            key: key.get_ref().to_string(),
            key_origin: source.at(key.span().start + offset..key.span().end + offset),
            node: convert(value, source, offset)?,
        })
    });
    entries.collect::<Result<_, _>>().map(Value::Table)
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

    #[test]
    fn csv_cells_are_typed_and_empty_ones_left_out() {
        let source =
            Source::new("army.csv", "name,x,limbered\r\n007,1.5,TRUE\r\n,,\r\n15,2,\r\n", "");
        assert_eq!(
            parse_csv(&source, &["name"]).unwrap().to_string(),
            r#"[{ name = "007", x = 1.5, limbered = true }, { name = "15", x = 2 }]"#
        );
    }
}
