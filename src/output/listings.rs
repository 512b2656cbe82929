//! What `list`, `rules`, `odds` and `check` print.

use super::cells;
use super::prose::{self, columns, paragraph};
use crate::catalog::{self, STUDIES, SYSTEMS};
use crate::engine::{Knob, Mechanic, Odds, Side};
use crate::input::{Basis, Node, Parameter};
use crate::study::{Space, Study};
use crate::words::{counted, listed};

fn csv<const N: usize>(headings: [&str; N], rows: impl Iterator<Item = [String; N]>) -> String {
    let mut writer = csv::Writer::from_writer(Vec::new());
    let mut rows = [headings.map(str::to_owned)].into_iter().chain(rows);
    rows.try_for_each(|row| writer.write_record(row)).expect("memory can always be written to");
    String::from_utf8_lossy(&writer.into_inner().expect("memory can always be written to"))
        .into_owned()
}

/// Names down the left, and what they mean wrapped beside them.
fn glossary<N: AsRef<str>, M: AsRef<str>>(
    heading: &str,
    entries: impl IntoIterator<Item = (N, M)>,
) -> String {
    const MARGIN: usize = 20;
    let entry = |(name, meaning): (N, M)| {
        format!(
            "  {:<1$} {2}",
            name.as_ref(),
            MARGIN - 3,
            paragraph(MARGIN, meaning.as_ref().trim()).trim_start()
        )
    };
    format!("{heading}\n{}", entries.into_iter().map(entry).collect::<String>())
}

pub fn built_ins() -> String {
    let mut sections = vec![
        glossary(
            "Studies (sandtable run NAME)",
            STUDIES.iter().map(|study| (study.name, study.title())),
        ),
        glossary(
            "Systems (sandtable rules NAME)",
            SYSTEMS.iter().map(|system| (system.name, system.credit)),
        ),
    ];
    for family in SYSTEMS.chunk_by(|a, b| std::ptr::eq(a.scenarios, b.scenarios)) {
        let (first, names) =
            (&family[0], listed(&family.iter().map(|system| system.name).collect::<Vec<_>>()));
        sections.push(glossary(
            &format!("Scenarios of {names}"),
            first.scenarios.iter().map(|scenario| (scenario.name, scenario.title())),
        ));

        sections.extend(first.approaches.first().map(|_| {
            glossary("Approaches to a generated battle", first.approaches.iter().copied())
        }));
    }
    sections.push(glossary("Tactics", SYSTEMS[0].tactics.iter().copied()));
    for system in &SYSTEMS {
        let of = |what: &str| format!("{what} of {}", system.name);
        let about = |preset: &Node| preset.get("about").map(Node::plain).unwrap_or_default();
        sections.extend([
            glossary(
                &of("Presets"),
                system.presets().entries().iter().map(|preset| (&preset.key, about(&preset.node))),
            ),
            glossary(&of("Spending policies"), system.spending.iter().copied()),
            glossary(
                &of("Strategies"),
                system.tricks().entries().iter().map(|trick| (&trick.key, about(&trick.node))),
            ),
            glossary(
                &format!("Odds (sandtable odds {} NAME ...)", system.name),
                system.mechanics.iter().map(|mechanic| (mechanic.name, mechanic.example)),
            ),
        ]);
    }
    sections.join("\n")
}

fn basis(parameter: &Parameter) -> &'static str {
    match parameter.basis {
        Basis::Stated => "stated",
        Basis::Ruling => "ruling",
    }
}

pub fn rules(system: &catalog::Entry) -> String {
    let introduction = format!(
        "{}: {}. Each of these is a path under `rules`, or under `rules_for.SIDE` unless it is shared by both sides. \
         A stated default is the article's. A ruling is ours, where the article is silent or unclear.",
        system.name, system.credit
    );
    let entry = |parameter: &Parameter| {
        let Parameter { path, default, meaning, allowed, shared, .. } = parameter;
        let shared = if *shared { ", shared" } else { "" };
        format!(
            "\n{path} = {default}  [{}{shared}]\n{}",
            basis(parameter),
            paragraph(4, &format!("{meaning} ({allowed})"))
        )
    };
    system
        .parameters()
        .iter()
        .map(entry)
        .fold(paragraph(0, &introduction), |text, entry| text + &entry)
}

pub fn rules_csv(system: &catalog::Entry) -> String {
    let row = |parameter: &Parameter| {
        let Parameter { path, default, meaning, allowed, shared, .. } = parameter;
        [
            path.to_string(),
            cells::value(default),
            cells::text(meaning),
            basis(parameter).to_owned(),
            cells::text(allowed),
            shared.to_string(),
        ]
    };
    csv(
        ["path", "default", "meaning", "kind", "allowed", "shared"],
        system.parameters().iter().map(row),
    )
}

pub fn knobs(system: &catalog::Entry) -> String {
    let introduction = format!(
        "The knobs of {}. Each is a key under `players.SIDE` or `strategies.NAME`, and also under \
         `brigades.NAME` in either of those unless it is for the whole side.",
        system.name
    );
    let entry = |knob: &Knob| {
        let scope = if knob.by_brigade { "" } else { "  [whole side]" };
        let about =
            format!("{} ({}; read by {})", knob.meaning, knob.allowed(), listed(knob.used_by));
        format!("\n{} = {}{scope}\n{}", knob.name, knob.default, paragraph(4, &about))
    };
    system.knobs().map(entry).fold(paragraph(0, &introduction), |text, entry| text + &entry)
}

pub fn knobs_csv(system: &catalog::Entry) -> String {
    let row = |knob: &Knob| {
        [
            knob.name.to_owned(),
            cells::number(knob.default),
            cells::text(knob.meaning),
            cells::text(&knob.allowed()),
            knob.by_brigade.to_string(),
            knob.used_by.join(" "),
        ]
    };
    csv(["knob", "default", "meaning", "allowed", "by_brigade", "read_by"], system.knobs().map(row))
}

pub fn odds(mechanic: &Mechanic, odds: &Odds) -> String {
    let rows = odds
        .iter()
        .map(|(outcome, chance)| vec![outcome.clone(), format!("{:.4}%", 100.0 * chance)]);
    let table = columns(
        1,
        [vec![mechanic.outcome.to_owned(), "chance".to_owned()]].into_iter().chain(rows),
    );
    let mean: Result<f64, _> = odds
        .iter()
        .map(|(outcome, chance)| outcome.parse::<f64>().map(|outcome| outcome * chance))
        .sum();
    mean.map_or_else(|_| table.clone(), |mean| format!("{table}  on average {mean:.3}\n"))
}

pub fn odds_csv(odds: &Odds) -> String {
    csv(
        ["outcome", "probability"],
        odds.iter().map(|(outcome, chance)| [outcome.clone(), format!("{chance:.12}")]),
    )
}

/// A study told back, so that its author can see that it says what he meant.
pub fn summary(study: &Study, space: Option<&Space>) -> String {
    const MOST_TOLD: usize = 50;

    let (outline, arena) = (study.compile(0).outline(), study.arena(0));
    let plan = format!(
        "{} of {}, {} each, seed {}",
        counted(study.variants.len(), "variant"),
        study.system.name,
        counted(study.battles, "battle"),
        study.seed
    );
    let mut text = paragraph(0, &format!("{} is ready to run: {plan}.", study.name));
    for side in Side::BOTH {
        let name = &outline.sides[side];
        let accounts: Vec<_> = outline
            .accounts
            .iter()
            .filter(|account| account.side == side)
            .map(|account| &account.name)
            .collect();
        text += &paragraph(
            2,
            &format!(
                "{name}: {}, under {}; played by {}",
                counted(outline.units[side], "unit"),
                listed(&accounts),
                arena.players[side]
            ),
        );
    }
    for (position, variant) in study.variants.iter().enumerate().take(MOST_TOLD) {
        let (changes, if_none) = match position {
            0 => (study.house_rules(), "the system's own rules"),
            _ => (study.changes(position), "the same game as the baseline"),
        };
        let changes =
            if changes.is_empty() { if_none.to_owned() } else { prose::changes(&changes) };
        text += &(paragraph(2, &variant.name) + &paragraph(6, &changes));
    }
    if study.variants.len() > MOST_TOLD {
        text += &paragraph(2, &format!("and {} more", study.variants.len() - MOST_TOLD));
    }
    for goal in &study.brief.goals {
        text += &paragraph(2, &format!("tunes for {goal}"));
    }
    for knob in space.iter().flat_map(|space| &space.knobs) {
        let own = knob.own_value().map(|own| format!(" from {}", own.plain())).unwrap_or_default();
        let others = counted(knob.values() - 1, "other value");
        text += &paragraph(2, &format!("may change {}{own}, to any of {others}", knob.label));
    }
    if !study.entrants.is_empty() {
        text += &paragraph(2, &format!("compares {}", listed(&study.entrants)));
    }
    study
        .expectations
        .iter()
        .fold(text, |text, expectation| text + &paragraph(2, &format!("expects {expectation}")))
}
