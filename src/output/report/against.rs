//! What changed between two runs, such as those of two versions of a rulebook.

use std::collections::HashMap;

use maud::html;

use super::battles::pair_up;
use super::charts::{Intervals, figure, table, with_rows};
use super::naming::named;
use super::page::Section;
use super::run::{shift_caption, shift_mark};
use super::sources::{Line, MEASURES, Results};
use super::standings::{WIN_RATES, standings};
use crate::analysis::PairedVerdicts;
use crate::batch::{Form, Measure};
use crate::game::Side;
use crate::input::{Change, Node, Problem};
use crate::output::files;
use crate::output::players::PLAYERS_FILE;
use crate::output::prose::{self, bound, figure as plain_figure, measured, percent, range, signed};
use crate::stats::{Confidence, Estimate};
use crate::study::{BASELINE, MANIFEST_FILE};
use crate::words::{counted, listed, possessive, when};

const MOST_DRAWN: usize = 24;
const MOST_MEASURES: usize = 5;

/// A variant that both runs have.
struct Shared<'a> {
    name: &'a str,
    /// The first side's, before and after.
    scores: [Estimate; 2],
    shift: Estimate,
}

pub fn compare(now: &Results, before: &Results) -> Result<(Vec<String>, Section), Problem> {
    check_alike(now, before)?;
    let rates = [before.csv(files::WIN_RATES, WIN_RATES)?, now.csv(files::WIN_RATES, WIN_RATES)?];
    let score = |line: Line<'_>| line.estimate("score").expect("standings have scores");
    let earlier: HashMap<_, _> = standings(before, &rates[0])?
        .iter()
        .map(|old| (old.variant.name.as_str(), score(old.sides[0])))
        .collect();
    let both: Vec<_> = standings(now, &rates[1])?
        .iter()
        .filter_map(|new| {
            let name = new.variant.name.as_str();
            Some((name, [*earlier.get(name)?, score(new.sides[0])]))
        })
        .collect();

    let plays_alike = now.recorded().plays_like(before.recorded());
    // Only the tables' own ranges allow for the spread between practised players.
    let has_practice = now.has(PLAYERS_FILE) || before.has(PLAYERS_FILE);
    let is_paired = plays_alike
        && !has_practice
        && now.study.seed == before.study.seed
        && now.has(files::BATTLES)
        && before.has(files::BATTLES);
    let pairs = if is_paired { pair_up(before, now)? } else { HashMap::new() };
    let confidence = Confidence::jointly(both.len());
    let compared = |(name, scores): (_, [Estimate; 2])| {
        let paired = pairs.get(name).and_then(|pairs| paired(name, pairs, confidence));
        paired.unwrap_or(Shared {
            name,
            scores,
            shift: scores[1].minus(scores[0]).widened(confidence, fewest_pairs([now, before])),
        })
    };
    let shared: Vec<_> = both.into_iter().map(compared).collect();
    let baseline = shared.first().ok_or_else(|| rates[1].damaged("it has no baseline"))?;

    let changes = now.study.changes_since(&before.study);
    let method = match is_paired {
    true => format!("The two runs are compared battle by battle, on the {} that both have.", counted(now.study.battles.min(before.study.battles), "battle")),
    false if !plays_alike => format!("The earlier run comes from a build of sandtable {} that plays differently, so the two are compared as wholes, and a change may be the players' doing.", before.version()),
    false if has_practice => "The two runs are compared as wholes, each with the spread between its own players.".to_owned(),
    false => "The two runs are compared as wholes. With the same seed and --battles-csv for both, the ranges would be narrower.".to_owned(),
};
    let [text, earlier_text] = [now, before].map(|own| own.study.system.book.texts.stored());
    let [practice, earlier_practice] = [now, before].map(|own| {
        own.study
            .practice()
            .filter(|_| own.has(PLAYERS_FILE))
            .map_or(0, |practice| practice.battles)
    });
    let findings = [
        what_differs(&changes, text != earlier_text),
        when(
            plays_alike && practice != earlier_practice,
            format!(
                "The players had {} of practice, against {earlier_practice} before, so a change may be their doing.",
                counted(practice, "battle")
            ),
        ),
        balance(now, baseline),
        other_measures(now, before)?,
        variants_that_differ(now, before),
        method,
    ];
    let findings: Vec<_> = findings.into_iter().filter(|text| !text.is_empty()).collect();

    let mut drawn: Vec<_> = shared.iter().collect();
    if drawn.len() > MOST_DRAWN {
        drawn[1..].sort_by(|a, b| b.shift.value.abs().total_cmp(&a.shift.value.abs()));
        drawn.truncate(MOST_DRAWN);
    }
    let left_out = if drawn.len() < shared.len() {
        " These changed most; the numbers have the rest."
    } else {
        ""
    };
    let marks = drawn.iter().map(|shared| shift_mark(shared.name.to_owned(), shared.shift));
    let chart = Intervals { form: Form::Gap, reference: [0.0; 2], marks: marks.collect() }.draw();
    let row = |Shared { name, scores, shift }: &Shared<'_>| {
        let [before, after] = scores.map(|score| measured(Form::Rate, Some(score)));
        vec![(*name).to_owned(), before, after, signed(Form::Gap, *shift)]
    };
    let rule = |Change { path, from, to }: &Change| {
        vec![path.to_string(), from.as_ref().map(Node::plain).unwrap_or_default(), to.plain()]
    };
    let body = html! {
        ul.findings { @for finding in &findings { li { (named(finding)) } } }
        @if !changes.is_empty() { (table(&with_rows(&["what differs", "before", "now"], changes.iter().map(rule)))) }
        (figure(
            &format!("The change in {} score since the earlier run", possessive(&now.sides[0])),
            &(shift_caption(&now.sides) + left_out),
            chart,
            &with_rows(&["variant", "before", "now", "change in 100"], shared.iter().map(row)),
        ))
    };
    Ok((findings, Section::new("What has changed", body)))
}

fn check_alike(now: &Results, before: &Results) -> Result<(), Problem> {
    let refuse = |results: &Results, why: String| {
        Err(Problem::new(format!("{} {why}", results.folder.join(MANIFEST_FILE).display()))
            .help("--against needs two folders of `run`, with the same system and the same sides"))
    };
    match [now, before].into_iter().find(|results| results.command() != "run") {
        Some(other) => refuse(other, format!("is of `{}`", other.command())),
        None if (before.study.system.name, &before.sides)
            != (now.study.system.name, &now.sides) =>
        {
            refuse(
                before,
                format!("is of {} between {}", before.study.system.name, listed(&before.sides)),
            )
        }
        None => Ok(()),
    }
}

fn paired<'a>(name: &'a str, pairs: &PairedVerdicts, confidence: Confidence) -> Option<Shared<'a>> {
    let [before, now] = pairs.scores(Side::First).map(|score| score.estimate(Confidence::single()));
    Some(Shared {
        name,
        scores: [before?, now?],
        shift: pairs.score_change(Side::First, confidence)?,
    })
}

fn what_differs(changes: &[Change], is_another_rulebook: bool) -> String {
    let rulebook = if is_another_rulebook { "The two runs have different rulebooks. " } else { "" };
    match changes {
        [] if is_another_rulebook => format!("{rulebook}Their settings are the same."),
        [] => "The two baselines have the same rules, scenario and players.".to_owned(),
        _ => format!("{rulebook}In the baseline, the later run sets {}.", prose::changes(changes)),
    }
}

/// A variant's change cannot be put down to the baseline's if its own rules changed too.
fn variants_that_differ(now: &Results, before: &Results) -> String {
    const MOST_NAMED: usize = 5;

    let sets = |results: &Results, variant| {
        results
            .study
            .changes(variant)
            .into_iter()
            .map(|change| (change.path, change.to))
            .collect::<Vec<_>>()
    };
    let earlier: HashMap<_, _> = before
        .study
        .variants
        .iter()
        .enumerate()
        .map(|(position, variant)| (&variant.name, position))
        .collect();
    let (mut altered, mut shared) = (Vec::new(), 0);
    for (position, variant) in now.study.variants.iter().enumerate() {
        let Some(&old) = earlier.get(&variant.name) else { continue };
        shared += 1;
        if sets(now, position) != sets(before, old) {
            altered.push(format!("“{}”", variant.name));
        }
    }
    let mut sentences = Vec::new();
    if !altered.is_empty() {
        let those = if altered.len() > MOST_NAMED {
            counted(altered.len(), "variant")
        } else {
            listed(&altered)
        };
        sentences.push(format!(
            "The changes that a variant makes to its baseline differ too, for {those}."
        ));
    }
    match now.study.variants.len() + earlier.len() - 2 * shared {
        0 => {}
        alone => sentences.push(format!(
            "Left out, as only one of the runs has them: {}.",
            counted(alone, "variant")
        )),
    }
    sentences.join(" ")
}

fn balance(now: &Results, Shared { scores, shift, .. }: &Shared<'_>) -> String {
    let moved = match scores.map(|score| percent(score.value)) {
        [before, after] if before == after => {
            format!("The score of {} stays at {after}", now.sides[0])
        }
        [before, after] => format!("The score of {} goes from {before} to {after}", now.sides[0]),
    };
    match shift.rules_out(0.0) {
        true => format!(
            "{moved}: a real change of {:+.1} in 100 (very likely {}).",
            100.0 * shift.value,
            range(*shift)
        ),
        false => format!(
            "{moved}: no clear change, and none larger than {} in 100.",
            bound(shift.greatest_size(), f64::ceil)
        ),
    }
}

/// The baseline's that have surely moved, by the largest shares of themselves.
fn other_measures(now: &Results, before: &Results) -> Result<String, Problem> {
    let outlines = [before, now].map(|results| results.study.compile(0).outline());
    let read = |results: &Results, outline| {
        let file = results.csv_of(files::MEASURES, MEASURES, |variant| variant == BASELINE)?;
        let mut names = Measure::all(outline)
            .filter(|own| own.is_in_format_1())
            .map(|measure| measure.name(outline));
        names.try_for_each(|name| file.require(&[("measure", &name)]).map(drop)).map(|()| file)
    };
    let files = [read(before, &outlines[0])?, read(now, &outlines[1])?];
    let [_, outline] = outlines;
    let confidence = Confidence::jointly(Measure::all(&outline).count());
    let moved = |measure: Measure| {
        let name = measure.name(&outline);
        let [old, new] =
            files.each_ref().map(|file| file.with(&[("measure", &name)]).first()?.value());
        let (old, new) = (old?, new?);
        let [from, to] = [old, new].map(|estimate| plain_figure(measure.form(), estimate.value));
        let is_news = !name.contains("win_rate") && !name.starts_with("score") && from != to;
        let share = (new.value - old.value).abs() / (new.value.abs() + old.value.abs());
        (is_news && new.minus(old).widened(confidence, fewest_pairs([now, before])).rules_out(0.0))
            .then(|| (share, format!("{name} goes from {from} to {to}")))
    };
    let mut moved: Vec<_> = Measure::all(&outline).filter_map(moved).collect();
    moved.sort_by(|a, b| b.0.total_cmp(&a.0));
    let told: Vec<_> = moved.into_iter().take(MOST_MEASURES).map(|(_, told)| told).collect();
    Ok(if told.is_empty() { String::new() } else { format!("Also, {}.", told.join("; ")) })
}

fn fewest_pairs(runs: [&Results; 2]) -> Option<u16> {
    runs.iter()
        .filter(|own| own.has(PLAYERS_FILE))
        .filter_map(|own| own.study.practised_pairs())
        .min()
}
