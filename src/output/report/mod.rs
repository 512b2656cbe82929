//! `report.html`: one page that needs no network. It is made from a results folder alone, even
//! straight after a run, so its figures cannot differ from the files'.

mod against;
mod battles;
pub(super) mod charts;
mod compare;
mod course;
mod film;
mod games;
mod handout;
mod heat_maps;
mod kinds;
mod ledger;
pub(super) mod map;
pub(super) mod naming;
pub(super) mod page;
mod play_sheet;
mod points;
mod price;
mod run;
mod sensitivity;
mod sources;
pub(super) mod spending;
mod spread;
mod standings;
mod story;
mod sweep;
mod tune;
mod uses;
mod wins;

pub use film::{Example, Film};
pub use handout::Handout;
pub use page::MARK;
pub use story::{Amendment, Finding, STORY_FILE, Story};

use std::path::Path;

use maud::{Markup, html};

use self::naming::named;
use self::page::Section;
use self::sources::Results;
use super::files;
use super::prose::paragraph;
use crate::game::{Cue, RolledScenario};
use crate::input::Problem;
use crate::study::{MANIFEST_FILE, TUNED};

pub const REPORT_FILE: &str = "report.html";

pub struct Report {
    pub page: String,
    /// What changed since the results that it was set against, if any.
    pub changes: String,
}

/// `earlier` is another folder, to say what has changed since.
pub fn build(folder: &Path, earlier: Option<&Path>) -> Result<Report, Problem> {
    let results = Results::open(folder)?;
    let Results { study, story, .. } = &results;
    let (evidence, in_force) = match results.command() {
        "run" => (run::sections(&results)?, 0),
        "compare" => (compare::sections(&results)?, 0),
        "price" => (price::sections(&results)?, 0),
        "games" => (games::sections(&results)?, 0),
        "sensitivity" => (sensitivity::sections(&results)?, 0),
        _ => (
            tune::sections(&results)?,
            study
                .find_variant(TUNED)
                .map_err(|problem| results.damaged(MANIFEST_FILE, problem.message()))?,
        ),
    };
    let against =
        earlier.map(|earlier| against::compare(&results, &Results::open(earlier)?)).transpose()?;
    let (changes, since) = against.unzip();

    let mut evidence = since.into_iter().chain(evidence).filter(|own| !own.is_empty());
    let chart = evidence.next();
    let mut sections = vec![Section::new("All the findings", findings(&story.findings))];
    sections.extend(evidence);
    let is_drawn = story.set_up.iter().any(|cue| matches!(cue, Cue::Zone { .. }));
    let has_a_map = !story.set_up.is_empty();
    sections.extend(has_a_map.then(|| {
        Section::new(
            "The set-up",
            html! {
                @if is_drawn { p.note { "Each battle is set up afresh. This is one of them." } }
                (map::set_up(&story.set_up, &results.sides, false))
            },
        )
    }));
    sections
        .push(Section::new("Battles to watch", film::examples(&story.examples, &results.sides)));
    sections.push(Section::new("The rules in force", play_sheet::play_sheet(study, in_force)));

    let about = format!(
        "{} Seed {}. {}: {}.",
        story.played, study.seed, study.system.name, study.system.credit
    );
    sections.push(Section::new(
        "How this was measured",
        html! { p { (named(&about)) } (repeat(&results)) },
    ));
    let (answer, told) = answer(story);
    let body = html! {
        header { h1 { (study.heading()) } }
        main {
            p.lead.warning[story.findings.first().is_some_and(|own| own.is_warning)] { (named(&answer)) }
            @if let Some(chart) = chart { (chart.bare()) }
            ul.findings.warnings { @for own in story.findings.iter().skip(told).filter(|own| own.is_warning) { li.warning { (named(&own.text)) } } }
            @for section in &sections { (section.folded()) }
        }
    };
    let page = page::frame(study.heading(), &results.sides, "", body);
    Ok(Report {
        page,
        changes: changes.iter().flatten().map(|change| paragraph(0, change)).collect(),
    })
}

/// A page with one battle on it.
pub fn replay_page(title: &str, about: &str, film: &Film, sides: &[String; 2]) -> String {
    page::page(title, about, sides, &[Section::new("The battle", film::player(film, sides))])
}

/// A page to print and take to the table. `rolls` tell how the battle came about.
pub fn rolled_page(
    title: &str,
    about: &str,
    (cues, sides): (&[Cue], &[String; 2]),
    RolledScenario { victory, has_cells, .. }: &RolledScenario,
    rolls: &[&str],
) -> String {
    let list = |lines: &mut dyn Iterator<Item = &str>| html! { ul { @for line in lines { li { (line) } } } };
    let sections = [
        Section::new("The table", map::set_up(cues, sides, true)),
        Section::new("Victory", list(&mut victory.iter().map(String::as_str))),
        Section::new(
            "How it was rolled",
            html! {
                p.note {
                    @if *has_cells { "A place is (column from the west, row from the south)." }
                    @else { "A place is (inches from the west edge, inches from the south edge)." }
                }
                (list(&mut rolls.iter().copied()))
            },
        ),
    ];
    page::page(title, about, sides, &sections)
}

/// The map alone.
pub fn set_up_page(title: &str, about: &str, (cues, sides): (&[Cue], &[String; 2])) -> String {
    page::page(title, about, sides, &[Section::new("The table", map::set_up(cues, sides, true))])
}

/// With how many of the findings it has told.
fn answer(story: &Story) -> (String, usize) {
    match (&story.answer, &story.findings[..]) {
        (Some(answer), _) => (answer.clone(), 0),
        (None, [first, second, ..]) if !first.text.contains(". ") && !second.is_warning => {
            (format!("{} {}", first.text, second.text), 2)
        }
        (None, findings) => (findings.first().map(|own| own.text.clone()).unwrap_or_default(), 1),
    }
}

fn findings(findings: &[Finding]) -> Markup {
    html! {
        ul.findings { @for finding in findings.iter().filter(|own| !own.is_warning) { li { (named(&finding.text)) } } }
        p.note {
            "A score is the share of battles won, counting a draw as half. Dice could have fallen "
            "otherwise, so each figure has a range: “very likely” means 19 times in 20."
        }
    }
}

fn repeat(results: &Results) -> Markup {
    let log = if results.has(files::BATTLES) { " --battles-csv" } else { "" };
    let (what, command) = match results.command() {
        "tune" => ("plays the tuned game on the same dice", "run tuned.toml".to_owned()),
        "games" => ("plays the same battles again", format!("games . {}", files::REAL_GAMES)),
        command => ("plays the same battles again", format!("{command} .{log}")),
    };
    html! {
        p { "In the folder of these results, with sandtable " (results.version()) ", this " (what) ":" }
        pre { "sandtable " (command) " --out again" }
        p.note {
            "The folder's CSV files hold every figure, and its manifest.json the whole study."
        }
    }
}
