//! The rules that cannot come into play in a variant, whatever the dice.

use super::game::Variant;
use super::players::SpendingName;
use super::rules::{Hand, LevelMelee};
use crate::engine::{Notes, Side};
use crate::open_table::Arm;

pub fn find_sleepers(game: &Variant, side: Side, notes: &mut Notes) {
    let (scenario, rules) = (&game.scenario, game.rules(side));
    let mut sleepers = scenario.sleepers(side, notes);
    let mut add = |is_dormant, rules: &[&str], why: &str| sleepers.add(is_dormant, rules, why);

    add(!rules.morale.needs_rally, &["costs.rally"], "`morale.needs_rally` is off");
    add(
        !rules.morale.mend_at_resupply,
        &["morale.cleared_still_tests"],
        "`morale.mend_at_resupply` is off",
    );
    add(
        !rules.fire.pass_through,
        &["fire.pass_through_tries", "fire.pass_through_failures_count"],
        "`fire.pass_through` is off",
    );
    add(
        rules.melee.level != LevelMelee::Refight,
        &["melee.refights", "melee.refights_hurt"],
        "`melee.level` is not \"refight\"",
    );
    add(rules.melee.hand != Hand::Quick, &["melee.quick_cards"], "`melee.hand` is not \"quick\"");
    add(
        rules.melee.hand == Hand::Quick,
        &["melee.advantage_die", "melee.advantage_times"],
        "`melee.hand` is \"quick\"",
    );
    add(
        rules.sequence.resupply == 0,
        &["supply.table", "supply.counts", "supply.plus_when_empty"],
        "there is no resupply card",
    );
    add(
        rules.supply.table.faces(0).all(|(band, _)| band.plus <= 0),
        &["supply.plus_when_empty"],
        "no band of the supply table has a `plus`",
    );
    add(
        game.strategies[side].spending == SpendingName::None,
        &["costs", "morale.boost", "morale.buyoff", "fire.rapid"],
        "the side spends nothing",
    );
    add(
        !scenario.has(side, Arm::Cavalry),
        &["costs.cavalry_extra_move"],
        "the side has no cavalry",
    );
    let brigades = game.brigades.iter().filter(|brigade| brigade.side == side).count();
    add(brigades == 1, &["supply.pool"], "the side has only one brigade");
    let last_bound = format!("supply.table.{}.up_to", rules.supply.table.faces(0).count());
    add(true, &[&last_bound], "the last band takes every higher roll");
    add(!scenario.has_cover(side), &["fire.cover"], "nothing on the table gives cover");
    scenario.find_overridden(side, "figures", notes);
    scenario.note_if_all_give(side, "morale", "morale.level", notes);
    if Side::BOTH.iter().all(|&side| game.rules(side).fire.cover == 0) {
        notes.dormant.extend(
            scenario.effect_paths(side, "cover").map(|path| (path, "`fire.cover` is 0".to_owned())),
        );
    }
}
