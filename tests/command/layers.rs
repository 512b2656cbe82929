//! Imports run one way, as `docs/architecture.md` sets out.

use super::*;

/// A module may use only those on later lines.
const LAYERS: &[&[&str]] = &[
    &["api", "cli"],
    &["output"],
    &["analysis"],
    &["study"],
    &["catalog"],
    &["batch", "systems"],
    &["grid", "open_table"],
    &["engine"],
    &["stats"],
    &["dice", "ground", "error"],
    &["input"],
    &["disk", "lists", "words"],
];

fn sources(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) => vec![if path.exists() { path.to_owned() } else { path.with_extension("rs") }],
    }
}

#[test]
fn no_layer_uses_one_above_it_and_only_the_catalogue_names_a_system() {
    let depth = |module: &str| LAYERS.iter().position(|layer| layer.contains(&module));
    for module in LAYERS.concat() {
        for file in sources(&repository("src").join(module)) {
            let text = fs::read_to_string(&file).unwrap();
            let used = text
                .split("crate::")
                .skip(1)
                .filter_map(|rest| rest.split(|c: char| !c.is_alphanumeric() && c != '_').next());
            for used in used.filter(|&used| used != module && depth(used).is_some()) {
                let knows_a_system = ["systems", "grid", "open_table"].contains(&used)
                    && !["catalog", "systems"].contains(&module);
                assert!(depth(used) > depth(module) && !knows_a_system, "{file:?} uses {used}");
            }
        }
    }
}
