//! Whether a workbook's format shows a number as a percentage.

/// A format has parts between semicolons, and the first whose condition holds is used. A percent sign
/// in quotes or brackets, or after a backslash, `_` or `*`, is only shown or made room for.
pub fn shows_hundredths(format: &str, number: f64) -> bool {
    let (mut signs, mut applies) = (format.chars(), true);
    while let Some(sign) = signs.next() {
        match sign {
            '%' if applies => return true,
            ';' if applies => return false,
            ';' => applies = true,
            '[' => {
                let inside: String = signs.by_ref().take_while(|&sign| sign != ']').collect();
                applies &= holds(&inside, number).unwrap_or(true);
            }
            '"' => _ = signs.find(|&end| end == '"'),
            '\\' | '_' | '*' => _ = signs.next(),
            _ => {}
        }
    }
    false
}

/// Nothing if it is no condition, but a colour or a currency.
fn holds(condition: &str, number: f64) -> Option<bool> {
    let bound = condition.trim_start_matches(['<', '=', '>']);
    let signs = condition.strip_suffix(bound).filter(|signs| !signs.is_empty())?;
    let order = number.partial_cmp(&bound.trim().parse().ok()?)?;
    Some(signs.contains(['<', '=', '>'][(order as i8 + 1) as usize]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_bare_percent_sign_in_the_part_that_applies_multiplies() {
        let hundredths = [
            "0%",
            "[Red]0.0%;0",
            r#""a"0_)%"#,
            r#"[=0]"";0%"#,
            "[>1]0;0%",
            "[<=1]0%;0",
            "[<>0]0%;0",
        ];
        let plain = ["0", "0_%", "0*%", r"0\%", r#"0"%""#, "0;0%", "[$%-409]0", "[<1]0%;0"];
        assert_eq!(hundredths.map(|format| shows_hundredths(format, 1.0)), [true; 7]);
        assert_eq!(plain.map(|format| shows_hundredths(format, 1.0)), [false; 8]);
    }
}
