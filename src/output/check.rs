//! A study told back, so that its author can see that it says what he meant.

use super::prose::{self, paragraph};
use super::report::set_up_page;
use crate::game::{Cue, LogEntry};
use crate::study::{Space, Study};
use crate::words::{counted, listed, when};

const MOST_TOLD: usize = 50;

pub struct Summary<'a> {
    study: &'a Study,
    /// Of its `[tune]`, if it has one.
    space: Option<&'a Space>,
    /// Of the baseline's first battle.
    set_up: Vec<LogEntry>,
    is_generated: bool,
}

impl<'a> Summary<'a> {
    pub fn new(study: &'a Study, space: Option<&'a Space>) -> Self {
        let game = study.compile(0);
        Self {
            study,
            space,
            set_up: game.set_up(study.seed, 1).0,
            is_generated: game.outline().is_generated(),
        }
    }

    pub fn text(&self) -> String {
        let study = self.study;
        let plan = format!(
            "{} is ready to run: {} of {}, {} each, seed {}.",
            study.name,
            counted(study.variants.len(), "variant"),
            study.system.name,
            counted(study.battles, "battle"),
            study.seed
        );
        let lines = self.set_up.iter().filter(|entry| !entry.text.is_empty());
        let set_up: String = lines.flat_map(|entry| [&entry.text, "\n"]).collect();
        let drawn = when(self.is_generated, "Each battle is drawn afresh. This is the first.\n");
        format!(
            "{}\n{drawn}{set_up}\nWhat is played\n{}",
            paragraph(0, &plan),
            self.changes() + &self.aims()
        )
    }

    pub fn has_map(&self) -> bool {
        self.set_up.iter().flat_map(|entry| &entry.cues).any(|cue| matches!(cue, Cue::Table { .. }))
    }

    pub fn page(&self) -> String {
        let Study { name, system, .. } = self.study;
        let cues: Vec<_> = self.set_up.iter().flat_map(|entry| entry.cues.clone()).collect();
        let about = format!("How battle 1 of {name} starts, under {}.", system.name);
        set_up_page(self.study.heading(), &about, (&cues, &self.study.resolved(0).sides))
    }

    fn changes(&self) -> String {
        let (study, resolved) = (self.study, self.study.resolved(0));
        let mut text = paragraph(2, &format!("players: {}", resolved.describe(&resolved.players)));
        for (position, variant) in study.variants.iter().enumerate().take(MOST_TOLD) {
            let (changes, if_none) = match position {
                0 => (study.house_rules(), "the system's own rules"),
                _ => (study.changes(position), "the same game as the baseline"),
            };
            let changes =
                if changes.is_empty() { if_none.to_owned() } else { prose::changes(&changes) };
            text += &(paragraph(2, &variant.name) + &paragraph(6, &changes));
        }
        let more = study.variants.len().saturating_sub(MOST_TOLD);
        text + &when(more > 0, paragraph(2, &format!("and {more} more")))
    }

    fn aims(&self) -> String {
        let study = self.study;
        let goals = study.tune_table.goals.iter().map(|goal| format!("tunes for {goal}"));
        let knobs = self.space.iter().flat_map(|space| &space.knobs).map(|knob| {
            let own =
                knob.own_value().map(|own| format!(" from {}", own.plain())).unwrap_or_default();
            format!(
                "may change {}{own}, to any of {}",
                knob.label,
                counted(knob.values() - 1, "other value")
            )
        });
        let entrants =
            study.entrants.first().map(|_| format!("compares {}", listed(&study.entrants)));
        let expectations =
            study.expectations.iter().map(|expectation| format!("expects {expectation}"));
        goals
            .chain(knobs)
            .chain(entrants)
            .chain(expectations)
            .map(|line| paragraph(2, &line))
            .collect()
    }
}
