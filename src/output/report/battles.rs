//! Reads `battles.csv` back, by the numbers of its battles and not by the order of its rows.

use std::collections::HashMap;

use super::sources::{Columns, Results};
use crate::analysis::PairedVerdicts;
use crate::batch::Verdict;
use crate::game::{DRAW, Side};
use crate::input::Problem;
use crate::output::files::BATTLES;

/// For each variant, over the battles that both runs have.
pub fn pair_up(
    before: &Results,
    now: &Results,
) -> Result<HashMap<String, PairedVerdicts>, Problem> {
    let earlier = verdicts(before)?;
    let paired = verdicts(now)?.into_iter().filter_map(|(name, own)| {
        let mut pairs = PairedVerdicts::default();
        let both = earlier.get(name)?.iter().flatten().zip(own.iter().flatten());
        both.for_each(|(&before, &now)| pairs.record(before, now));
        Some((name.to_owned(), pairs))
    });
    Ok(paired.collect())
}

/// For each variant, from battle 1. None is missing.
fn verdicts(results: &Results) -> Result<HashMap<&str, Vec<Option<Verdict>>>, Problem> {
    let (study, battles) = (&results.study, results.study.battles as usize);
    let cut_short = |what: String| {
        let note = "a spreadsheet keeps only the first million rows or so";
        results.damaged(BATTLES, format!("it has been cut short, and lacks {what}")).note(note)
    };
    // A row takes more than a byte, so this keeps the memory in step with the file.
    let bytes = results
        .folder
        .join(BATTLES)
        .metadata()
        .map_err(|error| results.damaged(BATTLES, error))?
        .len();
    if bytes < study.battles.saturating_mul(study.variants.len() as u64) {
        return Err(cut_short("most of its battles".to_owned()));
    }
    let mut by_variant: HashMap<_, _> =
        study.variants.iter().map(|variant| (variant.name.as_str(), vec![None; battles])).collect();
    let columns = Columns { words: "variant,winner", numbers: "battle" };
    results.scan(
        BATTLES,
        columns,
        |_| true,
        |line| {
            let [variant, battle, winner] =
                ["variant", "battle", "winner"].map(|heading| line.text(heading));
            let side = Side::BOTH.into_iter().find(|&side| results.sides[side] == winner);
            if side.is_none() && winner != DRAW {
                return Err(format!("has the winner \"{winner}\", which is not a side"));
            }
            let place = by_variant.get_mut(variant).zip(battle.parse::<usize>().ok());
            match place.and_then(|(own, number)| own.get_mut(number.checked_sub(1)?)) {
                Some(place @ None) => *place = Some(Verdict(side)),
                Some(_) => return Err(format!("repeats battle {battle} of \"{variant}\"")),
                None => {
                    return Err(format!(
                        "is of battle {battle} of \"{variant}\", which was not played"
                    ));
                }
            }
            Ok(())
        },
    )?;
    for name in study.variants.iter().map(|variant| variant.name.as_str()) {
        if let Some(missing) = by_variant[name].iter().position(Option::is_none) {
            return Err(cut_short(format!("battle {} of \"{name}\"", missing + 1)));
        }
    }
    Ok(by_variant)
}
