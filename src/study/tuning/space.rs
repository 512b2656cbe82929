//! Every setting of the knobs, checked before any battle is played.

use std::path::Path;

use super::goals::check_goals;
use super::order::{OrderedTable, ordered_tables};
use super::{SourceText, TuningKnob};
use crate::game::Notes;
use crate::input::{Change, Node, Problem, differences, merge, patch_of};
use crate::study::axis::{SweepAxis, in_order};
use crate::study::reach::{Cause, Shortfall};
use crate::study::{ResolvedVariant, Study, Variant};

/// For each knob, the position of one of its values.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Setting(pub Vec<usize>);

#[derive(Debug)]
pub struct Space {
    pub knobs: Vec<TuningKnob>,
    /// Of knobs that are left out, as they are at their only value, or that reach one side only.
    pub warnings: Vec<Problem>,
    source_text: SourceText,
    pub(super) baseline: ResolvedVariant,
    /// The resolved baseline, with the values that it leaves to defaults written in.
    pub(super) spelt_out: Node,
    ordered: Vec<OrderedTable>,
}

impl Space {
    pub fn new(study: &Study) -> Result<Self, Problem> {
        let source_text = check_tune_table(study)?.clone();
        let baseline = study.resolved(0);
        let own_notes = baseline.notes()?;
        let mut spelt_out = baseline.tree.clone();
        merge(&mut spelt_out, &patch_of(own_notes.implied.clone())?)?;
        let mut space = Self {
            knobs: Vec::new(),
            warnings: Vec::new(),
            source_text,
            baseline,
            spelt_out,
            ordered: Vec::new(),
        };

        let mut notes = Vec::new();
        for axis in &study.tune_table.axes {
            let (knob, own) = space.try_alone(axis)?;
            if knob.values() == 1 {
                let problem = knob.does_nothing("the study already has its only value");
                space.warnings.push(problem.help("list other values, or remove it"));
            } else {
                space.knobs.push(knob);
                notes.push(own);
            }
        }
        if !study.tune_table.frees_tables {
            space.ordered = ordered_tables(
                &space.knobs,
                (&space.baseline.tree, &own_notes),
                study.system.default_rules(),
            );
        }
        for (position, knob) in space.knobs.iter().enumerate() {
            space.check_has_a_value(position)?;
            // Another knob may be what brings it into play.
            let touches = |knob: &TuningKnob, top| knob.touches.iter().any(|path| path.0[0] == top);
            if touches(knob, "strategies")
                && !touches(knob, "players")
                && space.knobs.iter().any(|other| touches(other, "players"))
            {
                continue;
            }
            let others = notes.iter().enumerate().filter(|&(other, _)| other != position);
            let notes = [&own_notes].into_iter().chain(others.flat_map(|(_, notes)| notes));
            check_comes_into_play(knob, notes.clone())?;
            space.warnings.extend(reaches_one_side(knob, &space.baseline.sides, notes));
        }
        Ok(space)
    }

    /// Tries each of an axis's values with nothing else changed. Also returns the notes on those
    /// that are playable so.
    fn try_alone(&self, axis: &SweepAxis) -> Result<(TuningKnob, Vec<Notes>), Problem> {
        let (mut effects, mut notes) = (Vec::new(), Vec::new());
        for axis_value in &axis.axis_values {
            let in_knob = |problem: Problem| {
                let problem =
                    problem.note(format!("with the knob `{}` at {}", axis.label, axis_value.shown));
                match ["presets", crate::catalog::HOUSE_RULES].contains(&axis.path.0[0].as_str()) || !axis_value.shown.entries().is_empty() {
 true => problem.note("a value that is itself a list needs square brackets of its own: [[...], [...]]"),
 false => problem,
}
            };
            let resolved = self.resolve(&[&axis_value.layer]).map_err(in_knob)?;
            match resolved.notes() {
                Ok(own) => notes.push(Notes { dormant: own.dormant, ..Notes::default() }),
                // Another knob may make room for it.
                Err(problem) if problem.is_clash() => {}
                Err(problem) => return Err(in_knob(problem)),
            }
            effects.push(self.effects(&resolved)?);
        }
        Ok((TuningKnob::new(axis, &effects), notes))
    }

    /// What differs from the baseline, apart from values that are only written in.
    pub(super) fn effects(&self, resolved: &ResolvedVariant) -> Result<Vec<Change>, Problem> {
        let mut after = self.spelt_out.clone();
        merge(&mut after, &resolved.as_patch_on(&self.baseline.tree)?)?;
        Ok(differences(&self.spelt_out, &after))
    }

    /// A knob needs a value besides the designer's own that is legal, if only when the others are
    /// all turned up or all turned down.
    fn check_has_a_value(&self, position: usize) -> Result<(), Problem> {
        let knob = &self.knobs[position];
        if knob.touches.is_empty() {
            return Err(knob
                .does_nothing("none of its values changes the game")
                .help("remove it, or tune the `rules_for` that override it"));
        }
        let ends = [|_: &TuningKnob| 0, |knob: &TuningKnob| knob.values() - 1];
        let extremes = ends.map(|end| Setting(self.knobs.iter().map(end).collect()));
        let mut first_problem = None;
        for mut setting in [self.own()].into_iter().chain(extremes) {
            for axis_value in (0..knob.values()).filter(|&axis_value| axis_value != knob.own) {
                setting.0[position] = axis_value;
                match self.resolved(&setting) {
                    Ok(_) => return Ok(()),
                    Err(problem) => first_problem = first_problem.or(Some(problem)),
                }
            }
        }
        let problem = first_problem.expect("it has a value that changes something");
        Err(problem.note(format!("no new value of the knob `{}` is legal", knob.label)))
    }

    /// The designer's.
    pub fn own(&self) -> Setting {
        Setting(self.knobs.iter().map(|knob| knob.own).collect())
    }

    /// How many settings there are, legal or not.
    pub fn size(&self) -> f64 {
        self.knobs.iter().map(|knob| knob.values() as f64).product()
    }

    /// The knobs that are not at the designer's own values, each with its place in the setting.
    pub fn turned<'s>(
        &'s self,
        setting: &'s Setting,
    ) -> impl Iterator<Item = (usize, &'s TuningKnob, usize)> + Clone {
        let all = self.knobs.iter().zip(&setting.0).enumerate();
        all.map(|(position, (knob, &axis_value))| (position, knob, axis_value))
            .filter(|(_, knob, axis_value)| knob.own != *axis_value)
    }

    /// A knob that is left alone is set too, if one that is turned would take it along.
    fn layers(&self, setting: &Setting) -> Vec<&Node> {
        let is_set = |&(knob, _): &(&TuningKnob, &usize)| {
            self.turned(setting).any(|(_, turned, _)| turned.overlaps(knob))
        };
        let set = self.knobs.iter().zip(&setting.0).filter(is_set);
        in_order(set.map(|(knob, &axis_value)| (&knob.path, &knob.axis_values[axis_value].layer)))
    }

    fn resolve(&self, layers: &[&Node]) -> Result<ResolvedVariant, Problem> {
        let resolved = self.source_text.resolve(layers)?;
        resolved.check_sides(&self.baseline.sides).map(|()| resolved)
    }

    /// It fails if the values are against the rules together, as when bands do not rise.
    pub fn resolved(&self, setting: &Setting) -> Result<ResolvedVariant, Problem> {
        let mut resolved = self.resolve(&self.layers(setting))?;
        for (_, knob, axis_value) in self.turned(setting) {
            resolved.name += &format!("; {}={}", knob.label, knob.value(axis_value).plain());
        }
        let game = resolved.check(&mut Vec::new())?;
        if self.keeps_tables_in_order() {
            let (notes, layers) = (game.notes(), self.layers(setting));
            self.ordered
                .iter()
                .try_for_each(|table| table.check((&resolved.tree, &notes), &layers))?;
        }
        Ok(resolved)
    }

    /// Whether some settings may be left out for the sake of a table's order.
    pub fn keeps_tables_in_order(&self) -> bool {
        !self.ordered.is_empty()
    }

    /// `resolved` is the setting's, perhaps with other players.
    pub fn variant(&self, name: String, setting: &Setting, resolved: &ResolvedVariant) -> Variant {
        let values = self
            .knobs
            .iter()
            .zip(&setting.0)
            .map(|(knob, &axis_value)| knob.value(axis_value).clone());
        Variant { swept: values.collect(), ..Variant::new(name, resolved, &self.baseline) }
    }

    /// The designer's own file with the setting written in and a `preface` on top, to be saved in
    /// `folder`.
    pub fn rewritten(
        &self,
        study: &Study,
        setting: &Setting,
        preface: &str,
        folder: &Path,
    ) -> String {
        self.source_text.rewritten(study, &self.layers(setting), preface, folder)
    }
}

fn check_tune_table(study: &Study) -> Result<&SourceText, Problem> {
    let tune_table = &study.tune_table;
    if study.recorded.is_some() {
        return Err(Problem::new(
            "`tune` rewrites a study's own text, which a results folder does not hold",
        )
        .help("give the study file, or the tuned.toml in the folder"));
    }
    let lacks = |things: &str, example: &str| {
        let origin = tune_table.written.as_ref().and_then(|tune| tune.origin.clone());
        Problem::new(format!("this study has no {things} to tune"))
            .at(&origin)
            .help(format!("under [tune], write a line like {example}"))
    };
    let Some(source_text) =
        tune_table.source_text.as_ref().filter(|_| !tune_table.goals.is_empty())
    else {
        let measure = format!("score.{}", study.resolved(0).sides[0]);
        return Err(lacks(
            "goals",
            &format!(
                "goals = [{{ measure = {}, target = 0.5, within = 0.02 }}]",
                Node::text(measure)
            ),
        ));
    };
    if tune_table.axes.is_empty() {
        return Err(lacks("knobs", r#"knobs."scenario.turns" = { from = 5, to = 10, step = 1 }"#));
    }
    check_goals(&tune_table.goals).map(|()| source_text)
}

fn check_comes_into_play<'n>(
    knob: &TuningKnob,
    notes: impl Iterator<Item = &'n Notes>,
) -> Result<(), Problem> {
    let mut reasons =
        notes.flat_map(|notes| knob.touches.iter().map(|path| notes.why_dormant(path)));
    match reasons.next().flatten() {
        Some(why) if reasons.all(|reason| reason.is_some()) => Err(knob
            .does_nothing(why)
            .help("remove it, or change the study so that it comes into play")),
        _ => Ok(()),
    }
}

/// A warning, for a knob that is written for both sides and overridden for one.
fn reaches_one_side<'n>(
    knob: &TuningKnob,
    sides: &[String; 2],
    notes: impl Iterator<Item = &'n Notes> + Clone,
) -> Option<Problem> {
    let why = |side: &String| {
        let own = knob.touches.iter().filter(|path| path.0.get(1) == Some(side));
        let reasons: Option<Vec<_>> = own.map(|path| Cause::in_all(notes.clone(), path)).collect();
        Some(reasons?.into_iter().next().unwrap_or(Cause::RulesFor))
    };
    let shared = Some(knob.path.clone()).filter(|path| path.0[0] == "rules")?;
    let shortfall = Shortfall::of_both(shared, sides, sides.each_ref().map(why))
        .filter(Shortfall::is_overridden)?;
    Some(
        Problem::new(format!("the knob {shortfall}"))
            .at(&knob.origin)
            .help("it can stay, if that is what you meant"),
    )
}
