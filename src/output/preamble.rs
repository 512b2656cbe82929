//! How every command's findings begin.

use super::practice::with_practice;
use super::prose::{self, paragraph};
use crate::analysis::Stop;
use crate::study::{Plan, Study};

/// The study's title, what was `played`, and any house rules.
pub fn heading(study: &Study, played: &str) -> String {
    let text = paragraph(0, study.heading()) + &paragraph(0, &with_practice(study, played));
    match &study.house_rules()[..] {
        [] => text,
        rules => text + &paragraph(0, &format!("House rules: {}.", prose::changes(rules))),
    }
}

/// Sentences to add to a paragraph; none if the number of battles was fixed.
pub fn why_stopped(plan: &Plan, stop: Stop) -> String {
    let why = match (stop, plan.precision) {
        (Stop::Verdict, _) => " Play stopped as soon as there was a verdict.".to_owned(),
        (Stop::Precise, Some(precision)) => {
            let or_sooner = if plan.until_verdict { ", or sooner at a verdict" } else { "" };
            format!(" Play stopped when every score was known to within {precision}{or_sooner}.")
        }
        (Stop::TooFewPairs, _) => {
            " Play stopped when more battles could do little to narrow the ranges.".to_owned()
        }
        (_, Some(_)) => " The battles ran out before the precision was reached.".to_owned(),
        _ if plan.until_verdict => " The battles ran out before every verdict was in.".to_owned(),
        _ => String::new(),
    };
    why + if plan.until_verdict {
        " The ranges are wider, to allow for stopping early."
    } else {
        ""
    }
}
