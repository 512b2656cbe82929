//! The rules that cannot come into play in a variant, whatever the dice.

use super::game::Variant;
use super::players::SpendingName;
use super::rules::{Hand, LevelMelee};
use crate::engine::{Side, rule_path};
use crate::input::KeyPath;
use crate::open_table::Arm;

/// One side's, each with the reason.
pub fn dormant(game: &Variant, side: Side) -> Vec<(KeyPath, String)> {
    let (scenario, rules) = (&game.scenario, game.rules(side));
    let lacks = |side, arm| scenario.units[scenario.army(side)].iter().all(|unit| unit.arm != arm);
    let cover_counts = Side::BOTH.iter().any(|&side| game.rules(side).fire.cover != 0);
    let mut dormant = Vec::new();
    let mut add = |is_dormant: bool, paths: &[&str], why: &str| {
        let paths = paths.iter().filter(|_| is_dormant);
        dormant.extend(paths.map(|path| (rule_path(&scenario.sides[side], path), why.to_owned())));
    };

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
        scenario.units.iter().all(|unit| unit.arrives == 1),
        &["victory.arrivals_count"],
        "no unit arrives late",
    );
    add(lacks(side, Arm::Cavalry), &["costs.cavalry_extra_move"], "the side has no cavalry");
    let brigades = game.brigades.iter().filter(|brigade| brigade.side == side).count();
    add(brigades == 1, &["supply.pool"], "the side has only one brigade");
    let last_bound = format!("supply.table.{}.up_to", rules.supply.table.faces(0).count());
    add(true, &[&last_bound], "the last band takes every higher roll");
    for &arm in Arm::ALL {
        add(lacks(side, arm), &[&arm.to_string()], &format!("the side has no {arm}"));
        let mut own = scenario.units[scenario.army(side)].iter().filter(|unit| unit.arm == arm);
        add(
            own.all(|unit| game.gives_its_figures[unit.id]),
            &[&format!("{arm}.figures")],
            "every such unit has figures of its own",
        );
        add(
            lacks(side.enemy(), arm),
            &[&format!("victory.{arm}")],
            &format!("the enemy has no {arm}"),
        );
    }
    add(
        scenario.grounds[side].cover().is_empty(),
        &["fire.cover"],
        "nothing on the table gives cover",
    );

    for kind in rules.terrain.names() {
        let path = rule_path(&scenario.sides[side], "terrain").join(kind);
        if scenario.terrain.iter().all(|terrain| terrain.kind != kind) {
            dormant.push((path, format!("no terrain on the table is of the kind `{kind}`")));
        } else if !cover_counts {
            dormant.push((path.join("cover"), "`fire.cover` is 0".to_owned()));
        }
    }
    dormant
}
