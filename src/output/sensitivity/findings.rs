//! What matters most, and what the verdict rests on, in plain words.

use super::purchases::{exchange_rates, purchases};
use crate::analysis::{Effect, Judgement, Response, Sensitivity};
use crate::batch::{Form, Measure};
use crate::game::Side;
use crate::output::preamble;
use crate::output::prose::{
    columns, figure, from_to, headings, measured, paragraph, percent, sections, span,
};
use crate::stats::{Confidence, Estimate};
use crate::study::{Kind, Probe, Purpose};
use crate::words::{counted, listed};

/// So many are shown of the whole ranking, and then rulings until there are so many of those.
const MOST_RANKED: usize = 10;
/// Stated rules are not in doubt, so more than this many that overturn a verdict are only named.
const MOST_STATED: usize = 4;

pub fn findings(sensitivity: &Sensitivity<'_>) -> String {
    let rankings = sensitivity.measures.iter().map(|&measure| ranking(sensitivity, measure));
    let rest =
        [verdict, never_in_play, purchases, exchange_rates].map(|section| section(sensitivity));
    sections([heading(sensitivity)].into_iter().chain(rankings).chain(rest))
}

fn heading(Sensitivity { study, responses, .. }: &Sensitivity<'_>) -> String {
    let resolved = study.resolved(0);
    let fewest =
        responses.iter().map(|response| response.probe.battles).min().unwrap_or(study.battles);
    let experts = if fewest < study.battles {
        format!(", or {} with an expert", counted(fewest, "battle"))
    } else {
        String::new()
    };
    let played = format!(
        "Made {}, one at a time, each for {}{experts}, on the same dice (seed {}). Players: {}. The ranges allow for trying so many.",
        counted(responses.len(), "change"),
        counted(study.battles, "battle"),
        study.seed,
        resolved.describe(&resolved.players)
    );
    preamble::heading(study, &played)
}

/// Nothing if it moves no value.
pub fn moved(probe: &Probe) -> String {
    probe.values.as_ref().map(|[from, to]| from_to(from, to)).unwrap_or_default()
}

fn ranking(sensitivity: &Sensitivity<'_>, measure: Measure) -> String {
    let (ranking, form) = (sensitivity.ranking(measure), measure.form());
    if !sensitivity.responses.iter().any(Response::is_ranked) {
        return String::new();
    }
    let own = measured(form, sensitivity.baseline.estimate(measure, Confidence::single()));
    let mut text = format!("What moves {}, from {own}\n", measure.name(&sensitivity.outline));
    // Skill is measured too roughly to rank high, and matters too much to be left out.
    let is_skill = |effect: &&Effect<'_>| effect.response.kind() == Kind::Skill;
    let mut rulings = 0;
    let is_shown = |(effect, rank): &(&Effect<'_>, usize)| {
        let is_ruling = effect.response.kind() == Kind::Ruling;
        rulings += usize::from(is_ruling);
        is_skill(effect)
            || (effect.is_sure() && (*rank <= MOST_RANKED || (is_ruling && rulings <= MOST_RANKED)))
    };
    let row = |(Effect { response, change }, rank): (&Effect<'_>, usize)| {
        let size = if form == Form::Mean {
            format!("{:+.2}", change.value)
        } else {
            format!("{:+.1}", 100.0 * change.value)
        };
        vec![
            format!("{rank:>3}"),
            response.probe.subject.clone(),
            response.kind().to_string(),
            moved(response.probe),
            size,
            span(form, *change),
        ]
    };
    let rows: Vec<_> = ranking.iter().zip(1..).filter(is_shown).map(row).collect();
    if !rows.is_empty() {
        let change = if form == Form::Mean { "change" } else { "in 100" };
        text += &columns(
            4,
            [headings(["", "", "", "moved", change, "very likely"])].into_iter().chain(rows),
        );
    }
    let (sure, unsure): (Vec<_>, Vec<_>) = ranking.into_iter().partition(Effect::is_sure);
    let mut closing = match sure.len() {
        0 => "These battles show no clear difference from anything.".to_owned(),
        count => {
            format!("Things that make a clear difference: {count} of {}.", count + unsure.len())
        }
    };
    let others = sensitivity.responses.iter().filter(|response| {
        unsure
            .iter()
            .filter(|effect| !is_skill(effect))
            .any(|effect| effect.response.probe.subject == response.probe.subject)
    });
    let reaches =
        others.filter_map(|response| response.change(measure)).map(Estimate::greatest_size);
    if let Some(reach) = reaches.reduce(f64::max).filter(|reach| reach.is_finite()) {
        let step = if form == Form::Mean { 100.0 } else { 1000.0 };
        let reach = figure(form, (reach * step).ceil() / step).replace('%', " in 100");
        let rest = if unsure.iter().any(|effect| is_skill(&effect)) {
            "Skill aside, the rest"
        } else {
            "The rest"
        };
        closing += &format!(" {rest} make none larger than {reach}.");
    }
    if unsure.iter().any(|effect| {
        is_skill(&effect) && effect.response.probe.battles < sensitivity.study.battles
    }) {
        closing += " The experts played too few battles to settle skill; --skill-check plays more.";
    }
    let placebos =
        sure.iter().chain(&unsure).filter(|effect| effect.response.kind() == Kind::Placebo);
    if let Some(luck) = placebos.map(|effect| effect.change.value.abs()).reduce(f64::max) {
        closing += &format!(
            " By luck alone, the placebos differ by up to {}.",
            figure(form, luck).replace('%', " in 100")
        );
    }
    text + &paragraph(2, &closing)
}

fn verdict(sensitivity: &Sensitivity<'_>) -> String {
    if sensitivity
        .responses
        .iter()
        .all(|response| !response.is_ranked() || response.kind() == Kind::Placebo)
    {
        return String::new();
    }
    let (sides, score) = (&sensitivity.outline.sides, sensitivity.score().value);
    let (opening, verb) = match sensitivity.favours() {
        Some(side) => {
            let own = percent([score, 1.0 - score][side]);
            (
                format!(
                    "The baseline favours {}, who scores {own}. A change reverses that if it clearly favours {}.",
                    sides[side],
                    sides[side.enemy()]
                ),
                "reverse",
            )
        }
        None => (
            format!(
                "The baseline is too close to call: {} scores {}. A change tips it if it clearly favours a side.",
                sides[Side::First],
                percent(score)
            ),
            "tip",
        ),
    };
    let mut text = format!("What the verdict rests on\n{}", paragraph(2, &opening));
    let overturning: Vec<_> =
        sensitivity.responses.iter().filter(|response| sensitivity.overturns(response)).collect();
    text += &by_kind(sensitivity, &overturning, verb, |response| {
        let favoured = response.favours();
        favoured
            .map(|(side, score)| format!("{} scores {}", sides[side], percent(score)))
            .unwrap_or_default()
    });
    for expectation in &sensitivity.study.expectations {
        if let Some((own, upsets)) = sensitivity.upsets(expectation) {
            let own = if own == Judgement::Met { "meets" } else { "misses" };
            text += &format!(
                "\n{}",
                paragraph(2, &format!("The baseline {own} the expectation of {expectation}."))
            );
            text += &by_kind(sensitivity, &upsets, "reverse", |response| {
                let found =
                    response.contrast.tally.estimate(expectation.measure, Confidence::single());
                found
                    .map(|found| figure(expectation.measure.form(), found.value))
                    .unwrap_or_default()
            });
        }
    }
    text
}

/// Those of `responses` that are rulings, skill and stated rules, each with its `result`.
fn by_kind(
    sensitivity: &Sensitivity<'_>,
    responses: &[&Response<'_>],
    verb: &str,
    result: impl Fn(&Response<'_>) -> String,
) -> String {
    let kinds = [
        (Kind::Ruling, "Rulings", usize::MAX),
        (Kind::Skill, "Changes of skill", usize::MAX),
        (Kind::Stated, "Stated rules", MOST_STATED),
    ];
    let was_tried = |&(kind, ..): &(Kind, _, _)| {
        sensitivity.responses.iter().any(|response| response.kind() == kind)
    };
    let part = |(kind, things, most): (Kind, &str, usize)| {
        let own: Vec<_> = responses.iter().filter(|response| response.kind() == kind).collect();
        if own.is_empty() {
            return paragraph(2, &format!("{things} that {verb} it: none found."));
        }
        if own.len() > most {
            let names: Vec<_> = own
                .iter()
                .map(|response| format!("{} ({})", response.probe.subject, moved(response.probe)))
                .collect();
            return paragraph(2, &format!("{things} that {verb} it: {}.", listed(&names)));
        }
        let rows = own.iter().map(|response| {
            vec![format!("  {}", response.probe.subject), moved(response.probe), result(response)]
        });
        paragraph(2, &format!("{things} that {verb} it:")) + &columns(3, rows)
    };
    kinds.into_iter().filter(was_tried).map(part).collect()
}

fn never_in_play(sensitivity: &Sensitivity<'_>) -> String {
    let mut groups: Vec<(Option<&String>, Vec<&str>)> = Vec::new();
    for probe in sensitivity.never_in_play() {
        let Purpose::Rule { dormant, .. } = &probe.purpose else { continue };
        let name = probe.subject.strip_prefix("rules.").unwrap_or(&probe.subject);
        match groups.iter_mut().find(|(why, _)| *why == dormant.as_ref()) {
            Some((_, names)) => names.push(name),
            None => groups.push((dormant.as_ref(), vec![name])),
        }
    }
    if groups.is_empty() {
        return String::new();
    }
    groups.sort_by_key(|(why, _)| why.is_some());
    let line = |(why, names): (Option<&String>, Vec<&str>)| match why {
        None => paragraph(
            2,
            &format!(
                "These could have, but moving them changed not one battle: {}.",
                listed(&names)
            ),
        ),
        Some(why) => paragraph(2, &format!("Since {why}: {}.", listed(&names))),
    };
    format!("Rules that never came into play\n{}", groups.into_iter().map(line).collect::<String>())
}
