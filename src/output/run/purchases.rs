//! Purchases that the players made too seldom for a run to say what they are worth.

use crate::analysis::Run;
use crate::game::Side;
use crate::lists::distinct;
use crate::output::prose::words;
use crate::words::listed;

/// Those of the baseline that were never made, and those that hardly were.
pub fn seldom_bought(run: &Run<'_>) -> impl Iterator<Item = String> {
    let (result, on_sale) = (run.baseline(), run.study.compile(0).bans());
    let (tally, outline) = (result.tally(), &result.outline);
    let sentence = move |is_never: bool| {
        let [seldom, little] =
            if is_never { ["never", "nothing"] } else { ["hardly ever", "little"] };
        let for_side = |side: Side| {
            let is_seldom = |&purchase: &usize| {
                tally.hardly_tried(outline, side, purchase)
                    && (tally.use_of(outline, side, purchase) == 0.0) == is_never
            };
            let own = on_sale.iter().filter(|ban| ban.side == side).map(|ban| ban.purchase);
            let names: Vec<_> = own
                .filter(is_seldom)
                .map(|purchase| words(outline.vocabulary.purchases[purchase]))
                .collect();
            let (side, points) = (&outline.sides[side], outline.vocabulary.currency.many);
            (!names.is_empty())
                .then(|| format!("{side} {seldom} spent {points} on {}", names.join(" or ")))
        };
        let sides: Vec<_> = Side::BOTH.into_iter().filter_map(for_side).collect();
        (!sides.is_empty()).then(|| {
            format!(
                "In the baseline, {}. These battles say {little} of what that is worth.",
                sides.join("; ")
            )
        })
    };
    [true, false].into_iter().filter_map(sentence)
}

/// A sentence, if a variant changes the terms of a purchase that is hardly made with it or without it.
pub fn untried_in(run: &Run<'_>, variant: usize) -> Option<String> {
    let changed = run.study.changed_paths(variant);
    let results = [run.baseline(), &run.variants[variant]].map(|own| (own.tally(), &own.outline));
    let mut on_sale = run.study.compile(0).bans();
    on_sale.retain(|ban| ban.edits.iter().any(|(path, _)| changed.contains(path)));
    let are_all_untried = on_sale.iter().all(|ban| {
        results.iter().all(|(tally, outline)| tally.hardly_tried(outline, ban.side, ban.purchase))
    });
    let names =
        distinct(on_sale.iter().map(|ban| words(results[0].1.vocabulary.purchases[ban.purchase])));
    (are_all_untried && !names.is_empty()).then(|| {
        format!(
            "The players hardly tried {}, so this does not show that the change is harmless.",
            listed(&names)
        )
    })
}
