//! Gives the terminal every warning that the report has.

use super::prose::paragraph;
use super::report::Finding;

fn texts(findings: &[Finding]) -> impl Iterator<Item = &str> {
    findings.iter().filter(|finding| finding.is_warning).map(|finding| finding.text.as_str())
}

/// Without colons, since the terminal sets as a heading what the report puts before one.
fn unwrapped(text: &str) -> String {
    text.replace(':', "").split_whitespace().collect::<Vec<_>>().join(" ")
}

/// A section of those that are not in what is `printed` anyway, if there are any.
pub fn section(findings: &[Finding], printed: &str) -> String {
    let printed = unwrapped(printed);
    let untold = texts(findings).filter(|text| !printed.contains(&unwrapped(text)));
    let lines: String = untold.map(|text| paragraph(2, text)).collect();
    if lines.is_empty() { lines } else { format!("\nWarnings\n{lines}") }
}

/// All of them, for when nothing else is printed.
pub fn alone(findings: &[Finding]) -> impl Iterator<Item = String> {
    texts(findings).map(|text| format!("warning: {}", text.trim_start_matches("Warning: ")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_warning_that_is_printed_under_a_heading_is_not_repeated() {
        let findings = [Finding::warning("With experts: a goal is missed.".to_owned())];
        assert_eq!(section(&findings, "With experts\n  a goal is\n  missed.\n"), "");
        assert_eq!(
            section(&findings, "With experts\n  all is well.\n"),
            "\nWarnings\n  With experts: a goal is missed.\n"
        );
    }
}
