//! Tells of the rules that a study's variants change, but that reach one side only or nobody.

use super::report::Finding;
use crate::study::{Reach, Study};
use crate::words::{counted, listed};

/// A sweep repeats itself long before this, and each variant has to be compiled.
const MOST_LOOKED_AT: usize = 2000;
const MOST_NAMED: usize = 3;
const MOST_TOLD: usize = 10;

/// For the baseline and the first variants. The `entrants` are those that play, if it is a tournament.
pub fn survey(study: &Study, entrants: &[String]) -> Vec<Reach> {
    (0..study.variants.len().min(MOST_LOOKED_AT))
        .map(|variant| study.reach(variant, entrants))
        .collect()
}

/// Each shortfall once, with the variants that have it.
pub fn warnings(study: &Study, survey: &[Reach]) -> Vec<Finding> {
    let mut told: Vec<(_, Vec<String>)> = Vec::new();
    for (variant, reach) in study.variants.iter().zip(survey) {
        for shortfall in &reach.shortfalls {
            let name = format!("“{}”", variant.name);
            match told.iter_mut().find(|(known, _)| *known == shortfall) {
                Some((_, names)) => names.push(name),
                None => told.push((shortfall, vec![name])),
            }
        }
    }
    let warning = |(shortfall, names): (_, Vec<String>)| {
        let those =
            if names.len() > MOST_NAMED { counted(names.len(), "variant") } else { listed(&names) };
        Finding::warning(format!("Under {those}, {shortfall}."))
    };
    told.into_iter().take(MOST_TOLD).map(warning).collect()
}
