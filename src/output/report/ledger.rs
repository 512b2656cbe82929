//! Reads a ledger or a journal back. It may have millions of rows, so only their sums are kept.

use std::collections::HashMap;

use super::sources::{Columns, Results};
use crate::game::{Flow, Outline, Side};
use crate::input::Problem;

/// One side's totals over all battles. Each list has one for every item.
#[derive(Default)]
pub struct Sums {
    /// From turn 0, as far as any battle went.
    pub by_turn: Vec<Vec<f64>>,
    /// In the order of the variant's accounts.
    pub by_brigade: Vec<(String, Vec<f64>)>,
    /// Those after turn 0.
    rows: usize,
}

/// For each of the `variants`, by side. `items` are those to be added up.
pub fn read(
    results: &Results,
    file: &str,
    items: &[(&str, Flow)],
    variants: &[(&str, Outline)],
) -> Result<Vec<[Sums; 2]>, Problem> {
    let blank = || vec![0.0; items.len()];
    let (mut all, mut places) = (Vec::new(), HashMap::new());
    for (name, outline) in variants {
        let mut sums = <[Sums; 2]>::default();
        for account in &outline.accounts {
            let (side, brigades) = (account.side, &mut sums[account.side].by_brigade);
            let place = (all.len(), side, brigades.len(), outline.turns);
            places.insert([*name, &outline.sides[side], &account.name].map(str::to_owned), place);
            brigades.push((account.name.clone(), blank()));
        }
        all.push(sums);
    }
    let columns = Columns { words: "variant,side,brigade,item", numbers: "turn,total" };
    let is_wanted = |variant: &str| variants.iter().any(|(name, _)| *name == variant);
    let mut key = <[String; 3]>::default();
    results.scan(file, columns, is_wanted, |line| {
        for (own, heading) in key.iter_mut().zip(["variant", "side", "brigade"]) {
            line.text(heading).clone_into(own);
        }
        let (name, turn) = (line.text("item"), line.number("turn") as usize);
        let item = items.iter().position(|(own, _)| *own == name);
        let (Some(&(variant, side, brigade, _)), Some(item)) =
            (places.get(&key).filter(|place| turn <= place.3), item)
        else {
            return Err("is of a brigade, a turn or an item that the game does not have".to_owned());
        };
        let (Sums { by_turn, by_brigade, rows }, total) =
            (&mut all[variant][side], line.number("total"));
        by_turn.resize_with(by_turn.len().max(turn + 1), blank);
        *rows += usize::from(turn > 0);
        by_turn[turn][item] += total;
        by_brigade[brigade].1[item] += total;
        Ok(())
    })?;
    let in_a_turn = items.iter().filter(|(_, flow)| *flow != Flow::Opening).count();
    let is_cut_short = |sums: &[Sums; 2]| {
        let turns = sums[Side::First].by_turn.len().saturating_sub(1);
        let is_short = |own: &Sums| own.rows != turns * in_a_turn * own.by_brigade.len();
        // A game with no points has no rows after the opening.
        (turns == 0 && in_a_turn > 0) || sums.iter().any(is_short)
    };
    match all.iter().position(is_cut_short) {
        Some(variant) => {
            Err(results.damaged(file, format!("it lacks rows of \"{}\"", variants[variant].0)))
        }
        None => Ok(all),
    }
}
