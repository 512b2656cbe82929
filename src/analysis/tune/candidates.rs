//! Where the race looks for settings, since there may be far too many to weigh them all.

use crate::dice::{Roll, Stream};
use crate::study::{Setting, Space, TuningKnob};

/// The values of one knob that are tried alone at the start.
const FIRST_VALUES: usize = 8;
/// The values of one knob that are weighed beside a promising setting.
const NEARBY_VALUES: usize = 12;

pub fn with(setting: &Setting, position: usize, axis_value: usize) -> Setting {
    let mut setting = setting.clone();
    setting.0[position] = axis_value;
    setting
}

/// The designer's own setting, each knob alone from end to end, and a few mixtures.
pub fn opening(space: &Space, dice: &mut Stream) -> Vec<Setting> {
    let mut settings = vec![space.own()];
    for (position, knob) in space.knobs.iter().enumerate() {
        let count = knob.values().min(FIRST_VALUES);
        let spaced = (0..count).map(|step| step * (knob.values() - 1) / (count - 1));
        settings.extend(spaced.map(|axis_value| with(&space.own(), position, axis_value)));
    }
    settings.extend((0..4 * space.knobs.len()).map(|_| at_random(space, dice)));
    settings
}

/// Any number of changes is as likely as any other.
pub fn at_random(space: &Space, dice: &mut Stream) -> Setting {
    let mut to_turn = 1 + dice.index(space.knobs.len());
    let axis_value = |(position, knob): (usize, &TuningKnob)| {
        if dice.index(space.knobs.len() - position) >= to_turn {
            return knob.own;
        }
        to_turn -= 1;
        (knob.own + 1 + dice.index(knob.values() - 1)) % knob.values()
    };
    Setting(space.knobs.iter().enumerate().map(axis_value).collect())
}

/// Settings that differ from this one in a single knob.
pub fn beside(space: &Space, setting: &Setting, dice: &mut Stream) -> Vec<Setting> {
    let mut settings = Vec::new();
    for (position, (knob, &at)) in space.knobs.iter().zip(&setting.0).enumerate() {
        let axis_values: Vec<_> = match knob.values() {
            values @ ..=NEARBY_VALUES => (0..values).collect(),
            values => {
                let near =
                    [knob.own, at.saturating_sub(1), (at + 1).min(values - 1), 0, values - 1];
                near.into_iter()
                    .chain(std::iter::repeat_with(|| dice.index(values)))
                    .take(NEARBY_VALUES)
                    .collect()
            }
        };
        settings
            .extend(axis_values.into_iter().map(|axis_value| with(setting, position, axis_value)));
    }
    settings
}

/// If a knob is at an end of its range, the same setting with it at the other end. That is the
/// designer's own value, if that is the only other.
pub fn opposite(space: &Space, setting: &Setting, position: usize) -> Option<Setting> {
    let (knob, at) = (&space.knobs[position], setting.0[position]);
    let ends = knob.ends.filter(|ends| ends.contains(&at))?;
    Some(with(setting, position, ends.into_iter().find(|&end| end != at).unwrap_or(knob.own)))
}
