//! Finds a study, applies `--set`, and resolves and checks every variant before any is played.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use super::file::{LARGEST_FILE, read_source};
use super::manifest::{self, MANIFEST_FILE};
use super::resolve::{Draft, LAYER_KEYS};
use super::sweep::{MOST_VARIANTS, Sweep};
use super::tuning::Manuscript;
use super::{Arena, BASELINE, Brief, Expectation, Plan, Scope, Study, Variant, entrants};
use crate::catalog::{self, STUDIES};
use crate::input::{Cursor, Node, Problem, Source, merge, parse_assignment, parse_toml, suggest};

pub const MOST_BATTLES: u64 = 1_000_000_000_000;
const DEFAULT_BATTLES: i64 = 10_000;
const DEFAULT_SEED: i64 = 1;
const FORMAT: i64 = 1;
const OWN_KEYS: &[&str] = &[
    "format", "title", "system", "battles", "seed", "variants", "sweep", "expect", "compare",
    "tune",
];

/// Opens a study file, a built-in study, or the study in a results folder, and applies each
/// `PATH=VALUE` of `edits`.
pub fn open(name: &Path, edits: &[impl AsRef<str>]) -> Result<Study, Problem> {
    let with_extension = name.with_added_extension("toml");
    let built_in = STUDIES.iter().find(|study| name == Path::new(study.name));
    let is_file = |path: &Path| path.exists() && !path.is_dir();

    if name.join(MANIFEST_FILE).is_file() && built_in.is_none() {
        if !edits.is_empty() {
            return Err(Problem::new("--set cannot change the study in a results folder")
                .help("give the study file itself instead of the folder"));
        }
        return manifest::read_study(name);
    }
    if let Some(built_in) = built_in.filter(|_| !is_file(name)) {
        let mut study = read(built_in.name, &built_in.source(), edits)?;
        if is_file(&with_extension) {
            let own = with_extension.display();
            study.warnings.push(
                Problem::new(format!(
                    "this is the built-in `{}`, not your file {own}",
                    built_in.name
                ))
                .help(format!("to use yours, write {own} in full")),
            );
        }
        return Ok(study);
    }
    match [name, &with_extension].into_iter().find(|path| is_file(path)) {
        Some(path) => read(
            &path.file_stem().unwrap_or_default().to_string_lossy(),
            &read_source(path, LARGEST_FILE)?,
            edits,
        ),
        None if name.is_dir() => Err(Problem::new(format!(
            "{} is a folder with no {MANIFEST_FILE} in it",
            name.display()
        ))
        .help("give a study file, or a results folder that sandtable wrote")),
        None => Err(Problem::new(format!(
            "there is no file or built-in study called `{}`",
            name.display()
        ))
        .note("`sandtable init NAME` writes a study to start from")
        .help(suggest(&name.to_string_lossy(), STUDIES.iter().map(|study| study.name)))),
    }
}

#[cfg(test)]
pub fn from_text(text: &str, edits: &[&str]) -> Result<Study, Problem> {
    read("test", &Source::new("test.toml", text, ""), edits)
}

/// A system's rules with `edits` applied, for `odds`, which has no study and no sides.
pub fn rules_alone(
    system: &'static catalog::Entry,
    edits: &[impl AsRef<str>],
) -> Result<Node, Problem> {
    let mut top = Node::empty_table();
    let layers = apply_edits(&mut top, edits, Path::new(""), &["rules", "presets"])?;
    let mut draft = Draft::new(system);
    [top].iter().chain(&layers).try_for_each(|layer| draft.apply(layer))?;
    draft.rules().cloned()
}

/// Merges into `top` the edits of the study's own keys, and returns the others as further layers.
fn apply_edits(
    top: &mut Node,
    edits: &[impl AsRef<str>],
    folder: &Path,
    keys: &[&str],
) -> Result<Vec<Node>, Problem> {
    let mut layers = Vec::new();
    for edit in edits {
        let patch = parse_assignment(edit.as_ref(), "--set", folder)?;
        Cursor::new(&patch, "").only(keys).map_err(|problem| {
            problem.note("a path starts at the top of the study, like rules.costs.charge")
        })?;
        // The study's presets are a list, so new ones replace them and still go under its rules.
        match patch.entries()[0].key.as_str() {
            key if OWN_KEYS.contains(&key) || key == "presets" => merge(top, &patch)?,
            _ => layers.push(patch),
        }
    }
    Ok(layers)
}

pub(super) fn read(
    name: &str,
    source: &Arc<Source>,
    edits: &[impl AsRef<str>],
) -> Result<Study, Problem> {
    let keys = [OWN_KEYS, LAYER_KEYS].concat();
    let mut tree = parse_toml(source)?;
    let layers = apply_edits(&mut tree, edits, &source.folder, &keys)?;
    let top = Cursor::new(&tree, "");
    check_format(&top)?;
    top.only(&keys)?;
    let system = read_system(&top)?;

    if [&tree].into_iter().chain(&layers).all(|layer| layer.get("scenario").is_none()) {
        return Err(missing(
            &top,
            "scenario",
            system.scenarios.iter().map(|scenario| scenario.name),
        ));
    }
    let mut draft = Draft::new(system);
    [&tree].into_iter().chain(&layers).try_for_each(|layer| draft.apply(layer))?;
    let mut warnings = Vec::new();
    let baseline = Arena::new(system, draft.resolve(&mut warnings)?)?;
    let outline = baseline.compile(&mut warnings)?.outline();
    let entrants = top
        .optional("compare", |compare| entrants::read(compare, system, &baseline))?
        .unwrap_or_default();
    entrants::check_fit(&entrants, &baseline)?;

    let manuscript = || Manuscript::new(source, edits, &draft);
    let brief = top.optional("tune", |tune| Brief::read(tune, &outline, Some(manuscript()?)))?;

    let mut study = Study {
        name: name.to_owned(),
        title: top.optional("title", |title| title.text().map(str::to_owned))?,
        system,
        battles: top
            .optional("battles", |battles| battles.whole(1..=MOST_BATTLES as i64))?
            .unwrap_or(DEFAULT_BATTLES) as u64,
        seed: top.optional("seed", |seed| seed.whole(0..=i64::MAX))?.unwrap_or(DEFAULT_SEED) as u64,
        variants: vec![Variant {
            name: BASELINE.to_owned(),
            about: None,
            swept: Vec::new(),
            changes: Node::empty_table(),
        }],
        swept: Vec::new(),
        expectations: top
            .list_at("expect")?
            .iter()
            .map(|written| Expectation::read(written, &outline))
            .collect::<Result<_, _>>()?,
        warnings: Vec::new(),
        entrants,
        brief: brief.unwrap_or_default(),
        plan: Plan::default(),
        scope: Scope::default(),
        recorded: None,
        baseline: baseline.resolved,
    };
    study.warn(warnings);
    add_variants(&mut study, &top, &draft, &outline.sides)?;

    Ok(study)
}

fn check_format(top: &Cursor<'_>) -> Result<(), Problem> {
    match top.get("format") {
        Some(format) if format.whole(1..=i64::from(u32::MAX))? != FORMAT => Err(format
            .problem(format!("is {}, but this sandtable reads format {FORMAT}", format.node))
            .help("use a newer sandtable for this study")),
        _ => Ok(()),
    }
}

fn missing<'a>(top: &Cursor<'_>, key: &str, choices: impl Iterator<Item = &'a str>) -> Problem {
    let lines: Vec<_> = choices.map(|choice| format!("{key} = \"{choice}\"")).collect();
    Problem::new(format!("the study has no `{key}`"))
        .at(&top.node.origin)
        .help(format!("above the first [heading], add {}", lines.join(" or ")))
}

fn read_system(top: &Cursor<'_>) -> Result<&'static catalog::Entry, Problem> {
    let written = top
        .get("system")
        .ok_or_else(|| missing(top, "system", catalog::SYSTEMS.iter().map(|system| system.name)))?;
    catalog::Entry::find(written.text()?).map_err(|problem| problem.at(&written.node.origin))
}

/// Adds each written variant; or with a sweep, each cell of it for the baseline and for each of
/// them.
fn add_variants(
    study: &mut Study,
    top: &Cursor<'_>,
    draft: &Draft,
    sides: &[String; 2],
) -> Result<(), Problem> {
    let written = top
        .optional("variants", |variants| variants.list_of(0..=MOST_VARIANTS, "variants"))?
        .unwrap_or_default();
    let sweep =
        top.optional("sweep", |sweep| Sweep::read(sweep, written.len() + 1))?.unwrap_or_default();
    study.swept = sweep.0.iter().map(|path| path.label.clone()).collect();
    let mut names = HashSet::from([BASELINE.to_owned()]);

    let baseline_start = (!sweep.0.is_empty()).then_some(None);
    for start in baseline_start.into_iter().chain(written.iter().map(Some)) {
        let (mut start_draft, mut start_name, mut about) =
            (draft.clone(), BASELINE.to_owned(), None);
        if let Some(variant) = start {
            check_variant_keys(variant)?;
            start_name = variant.require("name")?.name()?;
            about = variant.optional("about", |about| about.text().map(str::to_owned))?;
            start_draft
                .apply(variant.node)
                .map_err(|problem| problem.note(format!("in the variant \"{start_name}\"")))?;
        }
        for cell in sweep.cells() {
            let name = sweep.0.iter().zip(&cell).fold(start_name.clone(), |name, (dial, notch)| {
                format!("{name}; {}={}", dial.label, notch.shown.plain())
            });
            if !names.insert(name.clone()) {
                let origin = start.and_then(|variant| variant.node.get("name")?.origin.clone());
                return Err(Problem::new(format!("two variants are called \"{name}\""))
                    .at(&origin)
                    .help(format!(
                        "give each a name of its own; the study itself is \"{BASELINE}\""
                    )));
            }
            let layers = sweep.layers(&cell);
            let changes = changes_from_baseline(study, start_draft.clone(), layers, sides)
                .map_err(|problem| problem.note(format!("in the variant \"{name}\"")))?;
            study.variants.push(Variant {
                name,
                about: about.clone(),
                swept: cell.iter().map(|notch| notch.shown.clone()).collect(),
                changes,
            });
        }
    }
    Ok(())
}

fn check_variant_keys(variant: &Cursor<'_>) -> Result<(), Problem> {
    if let Some(entry) =
        variant.node.entries().iter().find(|entry| OWN_KEYS.contains(&entry.key.as_str()))
    {
        return Err(Problem::new(format!(
            "a variant cannot set `{}`: all variants of a study share it",
            entry.key
        ))
        .at(&entry.key_origin)
        .help("move it to the top of the study, above the first [heading]"));
    }
    variant.only(&[&["name", "about"], LAYER_KEYS].concat())
}

/// Resolves and checks one variant, and returns it as a patch on the baseline.
fn changes_from_baseline(
    study: &mut Study,
    mut draft: Draft,
    layers: Vec<&Node>,
    sides: &[String; 2],
) -> Result<Node, Problem> {
    layers.into_iter().try_for_each(|layer| draft.apply(layer))?;
    let mut warnings = Vec::new();
    let arena = Arena::new(study.system, draft.resolve(&mut warnings)?)?;
    arena.compile(&mut warnings)?;
    entrants::check_fit(&study.entrants, &arena)?;
    arena.check_sides(sides)?;
    study.warn(warnings);
    arena.as_patch_on(&study.baseline)
}
