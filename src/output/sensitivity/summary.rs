//! The findings and warnings that head the report of a sensitivity.

use super::findings::moved;
use super::purchases::rates_in_words;
use crate::analysis::{Rating, Sensitivity};
use crate::batch::Measure;
use crate::game::Side;
use crate::output::practice;
use crate::output::prose::{percent, range, words};
use crate::output::report::Finding;
use crate::stats::{Confidence, Sources};
use crate::study::{Kind, Probe};
use crate::words::{counted, listed};

const MOST_RANKED: usize = 3;

fn named(probe: &Probe) -> String {
    if probe.values.is_some() {
        format!("{} ({})", probe.subject, moved(probe))
    } else {
        probe.subject.clone()
    }
}

pub fn summary(sensitivity: &Sensitivity<'_>) -> Vec<Finding> {
    let (sides, score) = (&sensitivity.outline.sides, sensitivity.score());
    let verdict = sensitivity.favours().map_or_else(
        || "is too close to call".to_owned(),
        |side| format!("favours {}", sides[side]),
    );
    let mut findings = vec![Finding::plain(format!(
        "The baseline {verdict}: {} scores {} (very likely {}%).",
        sides[Side::First],
        percent(score.value),
        range(score)
    ))];
    let mut add = |is_warning, opening: String, things: Vec<String>| {
        if !things.is_empty() {
            findings.push(Finding { text: format!("{opening}: {}.", listed(&things)), is_warning });
        }
    };
    for &measure in sensitivity.measures {
        let ranking = sensitivity.ranking(measure);
        let top = ranking.iter().filter(|effect| effect.is_sure()).take(MOST_RANKED);
        add(
            false,
            format!("What moves {} most", measure.name(&sensitivity.outline)),
            top.map(|effect| named(effect.response.probe)).collect(),
        );
    }
    for (kind, thing) in [
        (Kind::Ruling, "a ruling, which is our guess where the rules are silent"),
        (Kind::Skill, "skill"),
    ] {
        let own = sensitivity
            .responses
            .iter()
            .filter(|response| response.kind() == kind && sensitivity.overturns(response));
        add(
            true,
            format!("The verdict turns on {thing}"),
            own.map(|response| named(response.probe)).collect(),
        );
    }
    let purchases = sensitivity.purchases();
    for (rating, opening) in [
        (Rating::Dominant, "Missed more than all of a side's other purchases together"),
        (Rating::Worthless, "Worth less than 2 in 100 of a side's score"),
        (Rating::Harmful, "Bought to the side's own loss"),
        (Rating::HardlyTried, "Hardly tried, so these battles say little of its worth"),
        (Rating::Unused, "Never bought"),
    ] {
        let own = purchases.iter().filter(|purchase| purchase.rating == rating);
        add(
            matches!(rating, Rating::HardlyTried | Rating::Unused),
            opening.to_owned(),
            own.map(|purchase| format!("{} by {}", words(purchase.name), sides[purchase.side]))
                .collect(),
        );
    }
    findings.extend(rates_in_words(sensitivity).into_iter().map(Finding::plain));
    if findings.len() == 1 {
        findings.push(Finding::plain(format!(
            "Of {}, none stands out in these battles.",
            counted(sensitivity.responses.len(), "change")
        )));
    }
    let (baseline, confidence) = (&sensitivity.baseline, Confidence::single());
    let score = |confidence| baseline.estimate(Measure::score(Side::First), confidence);
    let sources = Sources::of(confidence, score);
    findings.extend(
        practice::doubt("The baseline's score", sources, baseline.by_pair.len())
            .map(Finding::plain),
    );
    findings.extend(
        score(confidence.dice_alone()).and_then(|own| Finding::if_rough(own, baseline.battles)),
    );
    findings.extend(practice::if_quick(sensitivity.study));
    findings.extend(crate::output::uses::findings(
        sensitivity.study,
        [(&sensitivity.outline, baseline)],
    ));
    findings
}
