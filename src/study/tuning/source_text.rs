//! The designer's own text, which `tuned.toml` is a rewriting of.

use std::path::Path;
use std::sync::Arc;

use crate::catalog::HOUSE_RULES;
use crate::input::{
    Cursor, KeyPath, Node, Problem, Rewrite, Source, Value, look_up, merge, parse_assignment,
};
use crate::lists::distinct;
use crate::study::edits::clears_the_sweep;
use crate::study::file::split_sheet;
use crate::study::house_rules::name_of;
use crate::study::resolve::Draft;
use crate::study::{ResolvedVariant, Study};

#[derive(Clone, Debug)]
pub struct SourceText {
    source: Arc<Source>,
    /// Those of `--set`.
    edits: Vec<Node>,
    /// The two together.
    draft: Draft,
}

impl SourceText {
    pub fn new(
        source: &Arc<Source>,
        edits: &[impl AsRef<str>],
        draft: &Draft,
    ) -> Result<Self, Problem> {
        let edits =
            edits.iter().map(|edit| parse_assignment(edit.as_ref(), "--set", &source.folder));
        Ok(Self {
            source: Arc::clone(source),
            edits: edits.collect::<Result<_, _>>()?,
            draft: draft.clone(),
        })
    }

    /// The baseline with more layers. Its system has yet to check it.
    pub(super) fn resolve(&self, layers: &[&Node]) -> Result<ResolvedVariant, Problem> {
        ResolvedVariant::new(
            self.draft.system,
            self.with(layers)?.resolve_unchecked(&mut Vec::new())?,
        )
    }

    fn with(&self, layers: &[&Node]) -> Result<Draft, Problem> {
        let mut draft = self.draft.clone();
        layers.iter().try_for_each(|layer| draft.apply(layer)).map(|()| draft)
    }

    /// With the edits, the flags and `layers` written in, for a file in `folder`.
    pub(super) fn rewritten(
        &self,
        study: &Study,
        layers: &[&Node],
        preface: &str,
        folder: &Path,
    ) -> String {
        let mut text = Rewrite::new(&self.source);
        let mut edits = self.edits.clone();
        edits.extend(layers.iter().flat_map(|layer| self.with_presets_spelt_out(layer)));
        let scenario = self
            .with(layers)
            .and_then(|draft| draft.scenario.merged())
            .expect("the setting was played");
        let mut spelt_out = Vec::new();
        for mut edit in edits {
            for key in self.draft.system.form.lists.iter().map(|list| list.key) {
                let path = KeyPath::of(["scenario", key]);
                if !spelt_out.contains(&key) && is_out_of_reach(&text.tree(), &edit, &path) {
                    text.merge(
                        &path.patch(scenario.get(key).cloned().unwrap_or(Node::list([])), &None),
                    );
                    spelt_out.push(key);
                }
            }
            // Those lists already have every edit in them.
            if let Some(own) = edit.get_mut("scenario") {
                spelt_out.iter().for_each(|key| drop(own.remove(key)));
            }
            if clears_the_sweep(&edit) {
                text.remove("sweep");
            }
            text.merge(&edit);
        }
        if let named @ [_, ..] = &self.house_rules_of(layers)[..] {
            let tree = text.tree();
            let all = tree
                .get(HOUSE_RULES)
                .map_or(&[][..], Node::items)
                .iter()
                .chain(named.iter().copied());
            text.merge(&Node::table([(HOUSE_RULES, Node::list(distinct(all.cloned())))]));
        }
        let asked = [("practice", study.practice), ("pairs", study.pairs.map(u64::from))];
        let asked = asked.into_iter().filter_map(|(key, value)| Some((key, value?)));
        for (key, value) in
            [("battles", study.battles), ("seed", study.seed)].into_iter().chain(asked)
        {
            let value = i64::try_from(value).expect("no flag takes more than a study can hold");
            text.merge(&Node::table([(key, Value::Whole(value).into())]));
        }
        text.replace_texts(|key, name| self.seen_from(folder, key, name));
        let text = format!("{preface}{text}").replace("\r\n", "\n");
        if self.source.text.contains("\r\n") { text.replace('\n', "\r\n") } else { text }
    }

    /// A layer's presets go over the study's rules, but in the file they would go under them.
    fn with_presets_spelt_out(&self, layer: &Node) -> Vec<Node> {
        let presets =
            self.draft.presets_of(&Cursor::new(layer, "")).expect("the setting was played");
        let mut rest = layer.clone();
        rest.remove("presets");
        rest.remove(HOUSE_RULES);
        let spelt_out = |rules: &Node| {
            let mut rules = rules.clone();
            rules.remove(HOUSE_RULES);
            (!rules.entries().is_empty()).then(|| Node::table([("rules", rules)]))
        };
        presets.into_iter().filter_map(spelt_out).chain([rest]).collect()
    }

    /// Those that the `layers` name, which only a name can put in force.
    fn house_rules_of<'n>(&self, layers: &[&'n Node]) -> Vec<&'n Node> {
        let lists =
            layers.iter().flat_map(|layer| ["presets", HOUSE_RULES].map(|key| layer.get(key)));
        let is_one =
            |name: &&Node| self.draft.system.book.house_rules.get(name_of(&name.plain())).is_some();
        lists.flatten().flat_map(Node::items).filter(is_one).collect()
    }

    /// If the text under `key` names a file, the way to that file from `folder`.
    fn seen_from(&self, folder: &Path, key: &str, name: &str) -> Option<String> {
        let (name, sheet) = split_sheet(&self.source.folder, name);
        let could_be_a_file = match key {
            "name" | "title" | "about" => false,
            "scenario" | "base" | "units" | "file" => {
                self.draft.system.scenarios.iter().all(|built_in| built_in.name != name)
            }
            _ => Path::new(name).extension().is_some(),
        };
        let file =
            Some(self.source.folder.join(name)).filter(|file| could_be_a_file && file.is_file())?;
        if Path::new(name).is_absolute() {
            return None;
        }
        // The file itself may be a link, whose own name is the one that other files are beside.
        let beside = Path::new(".").join(file.parent()?).canonicalize().ok()?;
        let way =
            pathdiff::diff_paths(beside.join(file.file_name()?), folder.canonicalize().ok()?)?;
        Some([way.to_str()?].into_iter().chain(sheet).collect::<Vec<_>>().join("#"))
    }
}

/// Whether an `edit` picks a row that the `study` does not itself show, of the list at `path`: one
/// in a spreadsheet, or one of several that a `count` makes.
fn is_out_of_reach(study: &Node, edit: &Node, path: &KeyPath) -> bool {
    match (look_up(study, path), look_up(edit, path)) {
        (Some(own), Some(change @ Node { value: Value::Table(_), .. })) => {
            matches!(own.value, Value::Text(_)) || merge(&mut own.clone(), change).is_err()
        }
        _ => false,
    }
}
