//! Numbers in sentences.

use std::fmt::Display;

/// "1 pip", "20,000 battles".
pub fn counted(count: impl Display, noun: &str) -> String {
    counted_as(count, [noun, &format!("{noun}s")])
}

/// The same, with the noun for one and for any other number.
pub fn counted_as(count: impl Display, [one, many]: [&str; 2]) -> String {
    let digits = count.to_string();
    let mut words = String::new();
    for (position, digit) in digits.chars().enumerate() {
        if position > 0 && (digits.len() - position).is_multiple_of(3) {
            words.push(',');
        }
        words.push(digit);
    }
    format!("{words} {}", if digits == "1" { one } else { many })
}

/// "a", "a and b", "a, b and c".
pub fn listed(items: &[impl AsRef<str>]) -> String {
    let items: Vec<_> = items.iter().map(AsRef::as_ref).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// "union's", "raiders'".
pub fn possessive(name: &str) -> String {
    format!("{name}'{}", when(!name.ends_with(['s', 'S']), "s"))
}

/// `words` if `condition` holds, otherwise nothing.
pub fn when(condition: bool, words: impl Display) -> String {
    if condition { words.to_string() } else { String::new() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_and_lists_read_as_english() {
        assert_eq!(
            [0, 1, 999, 1_234_567].map(|count| counted(count, "pip")),
            ["0 pips", "1 pip", "999 pips", "1,234,567 pips"]
        );
        assert_eq!([listed(&["a"]), listed(&["a", "b", "c"])], ["a", "a, b and c"]);
    }
}
