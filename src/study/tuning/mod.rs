//! `[tune]`: the goals to meet, and the knobs that may be turned to meet them.

mod amendments;
mod goals;
mod knob;
mod order;
mod source_text;
mod space;

pub use knob::TuningKnob;
pub(super) use source_text::SourceText;
pub use space::{Setting, Space};

use super::axis::{SweepAxis, Usage, read_axes};
use super::{Expectation, MOST_BATTLES};
use crate::game::Outline;
use crate::input::{Cursor, Node, Problem};

const MOST_GOALS: usize = 20;
const MOST_KNOBS: usize = 30;
const MOST_VALUES: usize = 1000;

/// The table as it was written. Only a [`Space`] checks that there is sense in searching it.
#[derive(Clone, Debug, Default)]
pub struct TuneTable {
    pub goals: Vec<Expectation>,
    axes: Vec<SweepAxis>,
    /// Battles for the search and its confirmation together.
    pub budget: Option<u64>,
    /// Battles for experts to play under the winning setting.
    pub skill_check: Option<u64>,
    /// Whether a table may pay more for a lower roll than for a higher.
    frees_tables: bool,
    pub(super) written: Option<Node>,
    /// A results folder has none.
    source_text: Option<SourceText>,
}

impl TuneTable {
    /// Fewer battles could not tell any two settings apart.
    pub const LEAST_BUDGET: u64 = 1000;

    pub(super) fn read(
        tune: &Cursor<'_>,
        outline: &Outline,
        source_text: Option<SourceText>,
    ) -> Result<Self, Problem> {
        tune.only(&["goals", "knobs", "budget", "skill_check", "keep_order"])?;
        let goals = tune
            .optional("goals", |goals| goals.list_of(0..=MOST_GOALS, "goals"))?
            .unwrap_or_default();
        let usage = Usage { done: "tuned", most_values: MOST_VALUES, makes: "values" };
        let axes = tune.optional("knobs", |knobs| read_axes(knobs, usage))?.unwrap_or_default();
        if let Some(extra) = axes.get(MOST_KNOBS) {
            return Err(Problem::new(format!("there are more than {MOST_KNOBS} knobs to tune"))
                .at(&extra.origin)
                .help("keep those that `sandtable sensitivity` ranks highest"));
        }
        let battles = |key, least: u64| {
            tune.optional(key, |battles| {
                Ok(battles.whole(least as i64..=MOST_BATTLES as i64)? as u64)
            })
        };
        Ok(Self {
            goals: goals
                .iter()
                .map(|goal| Expectation::read(goal, outline))
                .collect::<Result<_, _>>()?,
            axes,
            budget: battles("budget", Self::LEAST_BUDGET)?,
            skill_check: battles("skill_check", 0)?,
            frees_tables: tune.optional("keep_order", Cursor::switch)? == Some(false),
            written: Some(tune.node.clone()),
            source_text,
        })
    }

    /// Whether it is a study file's, and asks for anything.
    pub fn is_in_use(&self) -> bool {
        self.source_text.is_some() && !(self.goals.is_empty() && self.axes.is_empty())
    }
}
