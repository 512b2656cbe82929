//! The docs describe this build.

use super::*;

pub fn page(name: &str) -> String {
    fs::read_to_string(repository(name)).unwrap()
}

/// The text of each fenced block in `language`.
pub fn blocks(page: &str, language: &str) -> Vec<String> {
    page.split(&format!("```{language}\n"))
        .skip(1)
        .map(|rest| rest.split("```").next().unwrap().to_owned())
        .collect()
}

#[test]
fn the_parameter_reference_is_current() {
    let line = |row: &Row| {
        let shared = if row.text("shared") == "true" { ", shared" } else { "" };
        let [path, default, kind, meaning, allowed] =
            ["path", "default", "kind", "meaning", "allowed"].map(|heading| row.text(heading));
        format!(
            "| `{path}` | `{default}` | {kind}{shared} | {meaning} | {} |\n",
            allowed.trim_start_matches('\'')
        )
    };
    for (system, _) in SYSTEMS {
        let rules = Table::parse(&TestDir::new().ok(&["rules", system, "--csv"]));
        assert_table_is(
            &format!("docs/reference/{system}-parameters.md"),
            rules.0.iter().map(line).collect(),
        );
    }
}

#[test]
fn the_knob_reference_is_current() {
    let line = |row: &Row| {
        let scope = if row.text("by_brigade") == "true" { "brigade" } else { "side" };
        let [knob, default, meaning, allowed] =
            ["knob", "default", "meaning", "allowed"].map(|heading| row.text(heading));
        format!(
            "| `{knob}` | {default} | {scope} | {meaning} | {} |\n",
            allowed.trim_start_matches('\'')
        )
    };
    for (system, _) in SYSTEMS {
        let knobs = Table::parse(&TestDir::new().ok(&["knobs", system, "--csv"]));
        assert_table_is(
            &format!("docs/reference/{system}-knobs.md"),
            knobs.0.iter().map(line).collect(),
        );
    }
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
    let studies: Vec<_> = [
        "README.md",
        "docs/studies.md",
        "docs/strategies.md",
        "docs/compare.md",
        "docs/tuning.md",
        "docs/generator.md",
        "docs/deadly-divisor.md",
        "docs/naval.md",
        "docs/scenarios.md",
    ]
    .iter()
    .flat_map(|name| blocks(&page(name), "toml"))
    .filter(|block| block.contains("system ="))
    .collect();
    assert!(studies.len() >= 3);
    for study in studies {
        let ran = TestDir::with_study(&study).attempt(&["check", "study.toml"]);
        assert_eq!((ran.code, ran.err.as_str()), (0, ""), "{study}");
    }
}

/// A block of CSV or TOML is saved under the last file name in the words above it.
#[test]
fn your_own_battle_works_as_written() {
    let (dir, page, mut printed) = (TestDir::new(), page("docs/your-own-battle.md"), String::new());
    let parts: Vec<_> = page.split("```").collect();
    for [words, block] in parts.as_chunks().0 {
        match block.split_once('\n').unwrap() {
            ("sh", commands) => {
                for command in commands.lines() {
                    let ran = dir.attempt(
                        &command.strip_prefix("sandtable ").unwrap().split(' ').collect::<Vec<_>>(),
                    );
                    assert_eq!((ran.code, ran.err.as_str()), (0, ""), "{command}");
                    printed += &ran.out;
                }
            }
            (language, text) => {
                dir.write(words.rsplit('`').find(|word| word.ends_with(language)).unwrap(), text)
            }
        }
    }
    assert!(printed.contains("Maine 3 (Hale): infantry, figures 10, level 80"), "{printed}");
    assert!(dir.path("map.html").exists() && dir.path("results/ford/run/report.html").exists());
    assert_eq!(dir.table("results/odds/run/win_rates.csv").0.len(), 6);
}

#[test]
fn every_link_between_pages_leads_somewhere() {
    let folders = ["", "docs", "docs/reference"].map(repository);
    let files = folders.iter().flat_map(|folder| fs::read_dir(folder).unwrap());
    for path in files
        .map(|file| file.unwrap().path())
        .filter(|path| path.extension() == Some("md".as_ref()))
    {
        let text = fs::read_to_string(&path).unwrap();
        let links = text.split("](").skip(1).filter_map(|rest| rest.split(')').next());
        for link in links.filter(|link| !link.starts_with("http")) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            let anchor = |line: &str| {
                line.trim_start_matches(['#', ' '])
                    .to_lowercase()
                    .replace(' ', "-")
                    .replace(['`', '?', ',', '.', '\''], "")
            };
            let has_heading = || {
                fs::read_to_string(&target)
                    .unwrap()
                    .lines()
                    .any(|line| line.starts_with('#') && anchor(line) == heading)
            };
            assert!(target.exists() && (heading.is_empty() || has_heading()), "{path:?}: {link}");
        }
    }
}
