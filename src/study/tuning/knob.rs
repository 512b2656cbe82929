//! One knob of `[tune]`: its values, which of them is the designer's own, and what it changes.

use crate::input::{Change, KeyPath, Node, Origin, Problem};
use crate::lists::distinct;
use crate::study::axis::{AxisValue, SweepAxis};

#[derive(Debug)]
pub struct TuningKnob {
    pub label: String,
    pub(super) path: KeyPath,
    pub(super) origin: Option<Origin>,
    /// Rising, if they are numbers. The designer's own is always among them.
    pub(super) axis_values: Vec<AxisValue>,
    pub own: usize,
    /// If the listed values are numbers, the lowest and the highest. The designer's own may still
    /// be a word such as "none", which then comes first.
    pub ends: Option<[usize; 2]>,
    pub(super) is_of_choices: bool,
    /// What any of its values changes in the resolved study.
    pub(super) touches: Vec<KeyPath>,
}

impl TuningKnob {
    /// `effects` are what each value changes, if it alone is set.
    pub(super) fn new(axis: &SweepAxis, effects: &[Vec<Change>]) -> Self {
        let SweepAxis { label, path, origin, mut axis_values } = axis.clone();
        let listed = effects.iter().position(Vec::is_empty);
        let own =
            listed.map_or_else(|| unlisted_own(axis, effects), |own| axis_values[own].clone());
        if listed.is_none() {
            axis_values.insert(0, own.clone());
        }
        let words =
            axis_values.iter().filter(|axis_value| axis_value.shown.as_number().is_none()).count();
        let is_ordered =
            axis.axis_values.iter().all(|axis_value| axis_value.shown.as_number().is_some());
        if is_ordered {
            axis_values[words..].sort_by(|a, b| number(a).total_cmp(&number(b)));
        }
        let ends = is_ordered.then_some([words, axis_values.len() - 1]);
        let touches = distinct(effects.iter().flatten().map(|change| change.path.clone()));
        let own = axis_values
            .iter()
            .position(|axis_value| axis_value.layer == own.layer)
            .expect("it is among them");
        Self {
            label,
            path,
            origin,
            axis_values,
            own,
            ends,
            is_of_choices: axis.is_of_choices(),
            touches,
        }
    }

    pub fn values(&self) -> usize {
        self.axis_values.len()
    }

    pub fn value(&self, axis_value: usize) -> &Node {
        &self.axis_values[axis_value].shown
    }

    /// How far a value is from the designer's own, up or down, as a share of the knob's range. A
    /// number is from half to the whole way from a word, and a word is the whole way from anything.
    pub fn offset(&self, axis_value: usize) -> f64 {
        let value = |axis_value: usize| number(&self.axis_values[axis_value]);
        let Some([lowest, highest]) = self.ends.filter(|_| axis_value != self.own) else {
            return f64::from(axis_value != self.own);
        };
        let share = |from| {
            (value(axis_value) - value(from))
                / (value(highest) - value(lowest)).max(f64::MIN_POSITIVE)
        };
        if self.own < lowest { (1.0 + share(lowest)) / 2.0 } else { share(self.own) }
    }

    /// How large a change it is, from 0 to 1.
    pub fn size(&self, axis_value: usize) -> f64 {
        if self.value(self.own).as_number().is_some() {
            self.offset(axis_value).abs()
        } else {
            f64::from(axis_value != self.own)
        }
    }

    /// Nothing for a choice, a preset or a table, which has no one value of the designer's.
    pub fn own_value(&self) -> Option<&Node> {
        let own = &self.axis_values[self.own];
        (!own.layer.entries().is_empty()).then_some(&own.shown)
    }

    /// Whether one might make room for the other: they are cells of one column, or rules of one
    /// group.
    pub fn is_akin_to(&self, other: &Self) -> bool {
        let are_akin = |a: &KeyPath, b: &KeyPath| match (a.0.split_last(), b.0.split_last()) {
            (Some((a_key, a_group)), Some((b_key, b_group))) => {
                a_key == b_key || (a_group == b_group && a_group.len() <= 3)
            }
            _ => false,
        };
        self.overlaps(other)
            || self.touches.iter().any(|own| other.touches.iter().any(|path| are_akin(own, path)))
    }

    /// Whether turning one could move the other.
    pub(super) fn overlaps(&self, other: &Self) -> bool {
        let meets = |own: &KeyPath| {
            other.touches.iter().any(|path| path.is_within(own) || own.is_within(path))
        };
        self.touches.iter().any(meets)
    }

    pub(super) fn does_nothing(&self, why: &str) -> Problem {
        Problem::new(format!("the knob `{}` does nothing here: {why}", self.label)).at(&self.origin)
    }
}

fn number(axis_value: &AxisValue) -> f64 {
    axis_value.shown.as_number().unwrap_or_default()
}

/// The value that a knob's other values replace, if it is a simple one.
fn unlisted_own(axis: &SweepAxis, effects: &[Vec<Change>]) -> AxisValue {
    let is_whole_change =
        |change: &&Change| !axis.is_of_choices() && change.path.0.last() == axis.path.0.last();
    let replaced =
        effects.iter().flatten().find(is_whole_change).and_then(|change| change.from.clone());
    match replaced {
        Some(own) => AxisValue { layer: axis.path.patch(own.clone(), &axis.origin), shown: own },
        None => AxisValue { shown: Node::text("as it is"), layer: Node::empty_table() },
    }
}
