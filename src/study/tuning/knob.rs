//! One knob of `[tune]`: its values, which of them is the designer's own, and what it changes.

use crate::input::{Change, KeyPath, Node, Origin, Problem};
use crate::study::dial::{Dial, Notch};

#[derive(Debug)]
pub struct Knob {
    pub label: String,
    pub(super) path: KeyPath,
    pub(super) origin: Option<Origin>,
    /// Rising, if they are numbers. The designer's own is always among them.
    pub(super) notches: Vec<Notch>,
    pub own: usize,
    /// Whether its values are numbers, so that those side by side are alike.
    pub is_ordered: bool,
    /// What any of its values changes in the resolved study.
    pub(super) touches: Vec<KeyPath>,
}

impl Knob {
    /// `effects` are what each value changes, if it alone is set.
    pub(super) fn new(dial: &Dial, effects: &[Vec<Change>]) -> Self {
        let Dial { label, path, origin, mut notches } = dial.clone();
        let listed = effects.iter().position(Vec::is_empty);
        let own = listed.map_or_else(|| unlisted_own(dial, effects), |own| notches[own].clone());
        if listed.is_none() {
            notches.insert(0, own.clone());
        }
        let is_ordered = notches.iter().all(|notch| notch.shown.as_number().is_some());
        if is_ordered {
            notches.sort_by(|a, b| number(a).total_cmp(&number(b)));
        }
        let mut touches = Vec::new();
        for change in effects.iter().flatten() {
            if !touches.contains(&change.path) {
                touches.push(change.path.clone());
            }
        }
        let own =
            notches.iter().position(|notch| notch.layer == own.layer).expect("it is among them");
        Self { label, path, origin, notches, own, is_ordered, touches }
    }

    pub fn values(&self) -> usize {
        self.notches.len()
    }

    pub fn value(&self, notch: usize) -> &Node {
        &self.notches[notch].shown
    }

    /// How far a value is from the designer's own, up or down, as a share of the knob's range. Any
    /// other choice from a list of words is the whole way.
    pub fn offset(&self, notch: usize) -> f64 {
        let value = |notch: usize| number(&self.notches[notch]);
        match self.is_ordered {
            _ if notch == self.own => 0.0,
            true => (value(notch) - value(self.own)) / (value(self.values() - 1) - value(0)),
            false => 1.0,
        }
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

fn number(notch: &Notch) -> f64 {
    notch.shown.as_number().unwrap_or_default()
}

/// The value that a knob's other values replace, if it is a simple one.
fn unlisted_own(dial: &Dial, effects: &[Vec<Change>]) -> Notch {
    let is_whole_change = |change: &&Change| change.path.0.last() == dial.path.0.last();
    let replaced =
        effects.iter().flatten().find(is_whole_change).and_then(|change| change.from.clone());
    match replaced {
        Some(own) => Notch { layer: dial.path.patch(own.clone(), &dial.origin), shown: own },
        None => Notch { shown: Node::text("as it is"), layer: Node::empty_table() },
    }
}
