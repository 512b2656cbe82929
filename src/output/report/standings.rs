//! Reads `win_rates.csv` back, variant by variant.

use std::collections::HashMap;

use super::sources::{Columns, Csv, Line, Results};
use crate::input::Problem;
use crate::stats::Estimate;
use crate::study::Variant;

pub const WIN_RATES: Columns = Columns {
    words: "variant,side",
    numbers: "battles,wins,draws,losses,win_rate,win_rate_low,win_rate_high,score,score_low,score_high,score_change,joint_low,joint_high",
};

/// One variant's rows of `win_rates.csv`.
#[derive(Clone, Copy)]
pub struct Standing<'a> {
    pub position: usize,
    pub variant: &'a Variant,
    pub sides: [Line<'a>; 2],
}

impl Standing<'_> {
    /// In the first side's score.
    pub fn shift(&self) -> Option<Estimate> {
        self.sides[0].estimate_in(["score_change", "joint_low", "joint_high"])
    }

    pub fn draws(&self) -> f64 {
        self.sides[0].number("draws") / self.sides[0].number("battles").max(1.0)
    }
}

pub fn standings<'a>(results: &'a Results, rates: &'a Csv) -> Result<Vec<Standing<'a>>, Problem> {
    let has_score = |line: &Line<'_>| {
        line.estimate("score").is_some_and(|score| score.half_width().is_finite())
    };
    let keyed = |line: Line<'a>| ((line.text("variant"), line.text("side")), line);
    let lines: HashMap<_, _> = rates.lines().filter(has_score).map(keyed).collect();
    let standing = |(position, variant): (usize, &'a Variant)| match results
        .sides
        .each_ref()
        .map(|side| lines.get(&(variant.name.as_str(), side.as_str())))
    {
        [Some(&first), Some(&second)] => Ok(Standing { position, variant, sides: [first, second] }),
        _ => Err(rates.damaged(format!("it lacks the rows of \"{}\"", variant.name))),
    };
    results.study.variants.iter().enumerate().map(standing).collect()
}
