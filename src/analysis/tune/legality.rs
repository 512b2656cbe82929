//! Learns which knobs can break the rules between them, so that the race need not find out setting
//! by setting.

use std::collections::{BTreeMap, BTreeSet};

use super::candidates::with;
use crate::study::{Setting, Space};

#[derive(Default)]
pub struct Legality {
    /// The knobs that have had a part in a clash, and those that might make room for them.
    suspects: BTreeSet<usize>,
    /// For settings in which only suspects are turned.
    known: BTreeMap<Setting, bool>,
}

impl Legality {
    pub fn learn(&mut self, space: &Space, illegal: &Setting) {
        let mut least = illegal.clone();
        for (position, knob, _) in space.turned(illegal) {
            let without = with(&least, position, knob.own);
            if space.resolved(&without).is_err() {
                least = without;
            }
        }
        for (_, culprit, _) in space.turned(&least) {
            self.suspects.extend(
                (0..space.knobs.len()).filter(|&other| space.knobs[other].is_akin_to(culprit)),
            );
        }
    }

    /// As far as has been learnt.
    pub fn allows(&mut self, space: &Space, setting: &Setting) -> bool {
        let suspect_part = self
            .suspects
            .iter()
            .fold(space.own(), |part, &knob| with(&part, knob, setting.0[knob]));
        *self.known.entry(suspect_part).or_insert_with_key(|part| space.resolved(part).is_ok())
    }
}
