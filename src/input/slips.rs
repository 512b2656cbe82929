//! Names the usual ways in which a typed line fails to be TOML.

use std::ops::Range;

const CURLY_QUOTES: [char; 7] = ['“', '”', '„', '‘', '’', '«', '»'];

pub struct Slip {
    pub span: Range<usize>,
    pub what: &'static str,
    pub cure: String,
}

/// The first on the line that has an error at `offset`.
pub fn find_slip(text: &str, offset: usize) -> Option<Slip> {
    let offset = text.floor_char_boundary(offset);
    let start = text[..offset].rfind('\n').map_or(0, |end| end + 1);
    let line = text[start..].lines().next()?;
    let (mut quote, mut is_escaped, mut brackets) = (None, false, Vec::new());
    for (at, letter) in line.char_indices() {
        let slip = |length, what, cure: &str| {
            Some(Slip { span: start + at..start + at + length, what, cure: cure.to_owned() })
        };
        let (rest, width) = (&line[at..], letter.len_utf8());
        let starts_a_value = || line[..at].trim_end().ends_with(['=', '[', ',']);
        match (quote, letter) {
            _ if std::mem::take(&mut is_escaped) => {}
            (Some('"'), '\\') if !rest[1..].starts_with(['"', '\\']) => {
                return slip(
                    1,
                    "a backslash has a meaning of its own in double quotes",
                    "write / in a file's path, which works on Windows too",
                );
            }
            (Some('"'), '\\') => is_escaped = true,
            (Some(open), _) if open == letter => quote = None,
            (Some(open), _) if rest.contains(open) => {}
            _ if CURLY_QUOTES.contains(&letter) => {
                return slip(
                    width,
                    "this is a curly quote, as a word processor types it",
                    r#"type straight double quotes (") at both ends, in a plain editor such as Notepad"#,
                );
            }
            (Some(_), _) => {}
            (None, '"' | '\'') => quote = Some(letter),
            (None, '#') => break,
            (None, '–' | '—' | '−') => {
                return slip(width, "this is a dash, not a minus sign", "type a plain hyphen (-)");
            }
            (None, '\u{a0}' | '\u{202f}' | '\u{200b}' | '\u{feff}') => {
                return slip(
                    width,
                    "this looks like a space, but is not one",
                    "delete it, and type an ordinary space",
                );
            }
            (None, '%') => {
                return slip(
                    1,
                    "a number in a study takes no percent sign",
                    "write a morale level or a chance to hit as 80, and a win rate as 0.45",
                );
            }
            (None, 'T' | 'F') if starts_a_value() && is_a_switch(rest) => {
                return slip(1, "true and false take no capitals", "write it in small letters");
            }
            (None, '[' | '{') => brackets.push(letter),
            (None, ']' | '}') => drop(brackets.pop()),
            (None, '0'..='9') if starts_a_value() || line[..at].ends_with('-') => {
                // In a list, only a zero in front shows that the comma is not between two numbers.
                let is_in_a_list = brackets.last() == Some(&'[') || !line.contains('=');
                if let Some(slip) = comma_in(rest, start + at, is_in_a_list) {
                    return Some(slip);
                }
            }
            _ => {}
        }
    }
    None
}

fn is_a_switch(rest: &str) -> bool {
    let word = rest.split(|letter: char| !letter.is_alphabetic()).next().unwrap_or_default();
    ["true", "false"].contains(&word.to_lowercase().as_str())
}

/// Of the number that `rest` starts with.
fn comma_in(rest: &str, start: usize, is_in_a_list: bool) -> Option<Slip> {
    let end = rest.find(|letter: char| !letter.is_ascii_digit() && letter != ',');
    let number = rest[..end.unwrap_or(rest.len())].trim_end_matches(',');
    let (_, after) = number.split_once(',')?;
    if is_in_a_list && !(after.len() > 1 && after.starts_with('0')) {
        return None;
    }
    let span = start..start + number.len();
    Some(if !number.starts_with('0') && after.split(',').all(|group| group.len() == 3) {
        let cure =
            format!("write thousands as {}, and decimals with a point", number.replace(',', "_"));
        Slip { span, what: "this number has a comma in it", cure }
    } else {
        decimal_comma(span, number)
    })
}

fn decimal_comma(span: Range<usize>, number: &str) -> Slip {
    let cure = format!("write {}, with a point", number.replacen(',', ".", 1));
    Slip { span, what: "this number has a decimal comma", cure }
}

/// `[0,5, 1,5]` is valid, but as four numbers. `numbers` are the spans of a list's whole numbers.
pub fn decimal_comma_among(text: &str, numbers: &[Range<usize>]) -> Option<Slip> {
    let are_joined: Vec<_> =
        numbers.windows(2).map(|pair| text.get(pair[0].end..pair[1].start) == Some(",")).collect();
    let is_in_pairs =
        are_joined.contains(&false) && !are_joined.windows(2).any(|gaps| gaps == [true; 2]);
    let first = are_joined.iter().position(|&is_joined| is_joined).filter(|_| is_in_pairs)?;
    let span = numbers[first].start..numbers[first + 1].end;
    let slip = decimal_comma(span.clone(), &text[span]);
    Some(Slip {
        what: "this looks like a decimal comma, but would be read as two numbers",
        cure: format!("{}; or for two numbers, put a space after the comma", slip.cure),
        ..slip
    })
}
