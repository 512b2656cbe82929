//! `partial.csv`: the scores so far, from a run that was stopped.

use std::path::Path;

use super::cells::{self, Row};
use crate::batch::{Score, Verdict};
use crate::disk;
use crate::engine::Side;
use crate::error::Error;
use crate::stats::Confidence;

pub const PARTIAL_FILE: &str = "partial.csv";
pub(super) const HEADINGS: &str =
    "variant,side,player,opponent,seed,battles,wins,draws,losses,score,score_low,score_high,status";

pub fn write_partial(folder: &Path, scores: &[Score]) -> Result<(), Error> {
    let rows = || scores.iter().flat_map(|score| Side::BOTH.map(|side| row(score, side))).collect();
    let (path, table) =
        (folder.join(PARTIAL_FILE), cells::plain_table(PARTIAL_FILE, HEADINGS, rows));
    disk::replace(&path, table.write).map_err(Error::file("write", &path))
}

fn row(Score { label, seed, battles }: &Score, side: Side) -> Row {
    let names =
        [&label.variant, &label.sides[side], &label.players[side], &label.players[side.enemy()]];
    let [wins, draws, losses] =
        [Some(side), None, Some(side.enemy())].map(|winner| battles[Verdict(winner).index()]);
    let counts = [*seed, wins + draws + losses, wins, draws, losses].map(|count| count.to_string());
    let estimate = cells::estimate(Verdict::score(side, *battles).estimate(Confidence::single()));
    [&names.map(|name| cells::text(name))[..], &counts, &estimate, &["partial".to_owned()]].concat()
}
