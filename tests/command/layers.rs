//! Imports run one way, as `docs/architecture.md` sets out.

use super::*;

/// A module may use only those on later lines.
const LAYERS: &[&[&str]] = &[
    &["api", "cli"],
    &["output"],
    &["analysis"],
    &["study"],
    &["catalog"],
    &["rulebook"],
    &["batch", "systems", "wargame"],
    &["grid", "open_table"],
    &["engine"],
    &["stats"],
    &["dice", "error"],
    &["input"],
    &["disk", "lists", "words"],
];

/// Modules that only some of those above them may use.
const GUARDED: &[(&[&str], &[&str])] = &[
    (&["systems", "grid"], &["catalog", "systems"]),
    (&["open_table"], &["catalog", "systems", "rulebook"]),
    (&["rulebook"], &["catalog", "analysis"]),
    (&["wargame"], &["catalog", "api"]),
    (&["stats"], &["api", "cli", "output", "analysis", "study", "rulebook", "batch"]),
];

fn sources(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) => vec![if path.exists() { path.to_owned() } else { path.with_extension("rs") }],
    }
}

/// Each name that follows `prefix`, or that is in the braces which follow it.
fn names_after<'t>(prefix: &str, text: &'t str) -> Vec<&'t str> {
    let names = |rest: &'t str| {
        let in_braces = rest.strip_prefix('{').and_then(|list| list.split(';').next());
        let words = in_braces.unwrap_or(rest).split(|c: char| !c.is_alphanumeric() && c != '_');
        words.take(if in_braces.is_some() { usize::MAX } else { 1 })
    };
    text.split(prefix).skip(1).flat_map(names).filter(|name| !name.is_empty()).collect()
}

#[test]
fn every_module_has_a_layer_and_uses_none_above_it() {
    let depth = |module: &str| LAYERS.iter().position(|layer| layer.contains(&module));
    let root = fs::read_to_string(repository("src/lib.rs")).unwrap();
    let mut modules = names_after("mod ", &root);
    modules.retain(|&module| module != "conformance");
    assert_eq!(modules.len(), LAYERS.concat().len(), "{modules:?}");
    for module in modules {
        for file in sources(&repository("src").join(module)) {
            let text = fs::read_to_string(&file).unwrap();
            let is_another_layer = |&used: &&str| used != module && depth(used).is_some();
            for used in names_after("crate::", &text).into_iter().filter(is_another_layer) {
                let mut guards = GUARDED.iter().filter(|(guarded, _)| guarded.contains(&used));
                let is_let_in = guards.all(|(_, users)| users.contains(&module));
                assert!(depth(used) > depth(module) && is_let_in, "{file:?} uses {used}");
            }
        }
    }
}

#[test]
fn no_system_uses_another() {
    for system in SYSTEMS[1..].iter().map(|(system, _)| system.replace('-', "_")) {
        for file in sources(&repository("src/systems").join(&system)) {
            let text = fs::read_to_string(&file).unwrap();
            assert!(names_after("systems::", &text).iter().all(|&used| used == system), "{file:?}");
        }
    }
}
