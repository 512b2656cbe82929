//! The docs describe this build.

use super::*;

fn page(name: &str) -> String {
    fs::read_to_string(repository(name)).unwrap()
}

/// The text of each fenced block in `language`.
fn blocks(page: &str, language: &str) -> Vec<String> {
    page.split(&format!("```{language}\n"))
        .skip(1)
        .map(|rest| rest.split("```").next().unwrap().to_owned())
        .collect()
}

#[test]
fn the_parameter_reference_is_current() {
    let rules = Table::parse(&Desk::new().ok(&["rules", "staff-points", "--csv"]));
    let line = |row: &Row| {
        let shared = if row.text("shared") == "true" { ", shared" } else { "" };
        let [path, default, kind, meaning, allowed] =
            ["path", "default", "kind", "meaning", "allowed"].map(|heading| row.text(heading));
        format!(
            "| `{path}` | `{default}` | {kind}{shared} | {meaning} | {} |\n",
            allowed.trim_start_matches('\'')
        )
    };
    assert_table_is("docs/staff-points-parameters.md", rules.0.iter().map(line).collect());
}

#[test]
fn the_knob_reference_is_current() {
    let knobs = Table::parse(&Desk::new().ok(&["knobs", "staff-points", "--csv"]));
    let line = |row: &Row| {
        let scope = if row.text("by_brigade") == "true" { "brigade" } else { "side" };
        let [knob, default, meaning, allowed] =
            ["knob", "default", "meaning", "allowed"].map(|heading| row.text(heading));
        format!(
            "| `{knob}` | {default} | {scope} | {meaning} | {} |\n",
            allowed.trim_start_matches('\'')
        )
    };
    assert_table_is("docs/staff-points-knobs.md", knobs.0.iter().map(line).collect());
}

/// The page ends with a table of five columns.
fn assert_table_is(name: &str, rows: String) {
    let rule = "|---|---|---|---|---|\n";
    let current = format!("{}{rule}{rows}", page(name).split(rule).next().unwrap());
    if std::env::var_os("INSTA_UPDATE").is_some_and(|update| update == "always") {
        fs::write(repository(name), &current).unwrap();
    }
    assert!(page(name) == current, "{name} is out of date: run INSTA_UPDATE=always cargo test");
}

#[test]
fn every_whole_study_in_the_docs_passes_check() {
    let studies: Vec<_> =
        ["README.md", "docs/studies.md", "docs/strategies.md", "docs/compare.md", "docs/tuning.md"]
            .iter()
            .flat_map(|name| blocks(&page(name), "toml"))
            .filter(|block| block.contains("system ="))
            .collect();
    assert!(studies.len() >= 3);
    for study in studies {
        let ran = Desk::with_study(&study).attempt(&["check", "study.toml"]);
        assert_eq!((ran.code, ran.err.as_str()), (0, ""), "{study}");
    }
}
