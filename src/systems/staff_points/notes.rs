//! What `tune` and `sensitivity` need to know of Staff Points.

use super::dormant::find_sleepers;
use super::game::Variant;
use super::rules::{MOST_POINTS, Purchase};
use crate::engine::{Ban, Currency, Edit, Grant, Notes, Side, rule_path};
use crate::input::{KeyPath, Node};
use crate::open_table::Arm;

const STAFF_POINTS: Currency = Currency { one: "staff point a turn", many: "staff points a turn" };
const FIGURES: Currency = Currency { one: "figure", many: "figures" };

pub fn notes(game: &Variant) -> Notes {
    let mut notes = game.scenario.notes(Side::BOTH.map(|side| &game.rules(side).terrain));
    for unit in &game.scenario.units {
        let profile = game.profile(unit.id);
        let own = [("figures", profile.figures), ("morale", profile.level)];
        notes.implied.extend(own.map(|(key, value)| (unit.path(key), Node::whole(value))));
    }
    for side in Side::BOTH {
        notes.implied.extend(supply_plus(game, side, 0));
        find_sleepers(game, side, &mut notes);
        notes.payouts.extend(payouts(game, side));
        notes.bans.extend(bans(game, side));
        notes.grants.extend(grants(game, side));
    }
    notes
}

/// Every band's `plus`, with `more` added.
fn supply_plus(game: &Variant, side: Side, more: i32) -> Vec<Edit> {
    let bands = game.rules(side).supply.table.faces(0).zip(1..);
    let path =
        |row: usize| rule_path(&game.scenario.sides[side], &format!("supply.table.{row}.plus"));
    bands.map(|((band, _), row)| (path(row), Node::whole(band.plus + more))).collect()
}

/// What each band of the supply table brings the side's smallest brigade and its largest, unrounded.
fn payouts(game: &Variant, side: Side) -> impl Iterator<Item = (KeyPath, Vec<f64>)> {
    let sizes = game.brigades.iter().filter(|own| own.side == side).map(|own| own.units.len());
    [sizes.clone().min(), sizes.max()].into_iter().flatten().map(move |units| {
        let bands = game.rules(side).supply.table.faces(0);
        let points =
            bands.map(|(band, _)| band.per_unit.to_f64() * units as f64 + f64::from(band.plus));
        (rule_path(&game.scenario.sides[side], "supply.table"), points.collect())
    })
}

/// A purchase is priced out of reach, so that no player can make it, and each plans without it.
fn bans(game: &Variant, side: Side) -> impl Iterator<Item = Ban> {
    let rules = game.rules(side);
    let is_on_sale = |purchase: &&Purchase| match purchase {
        Purchase::CavalryExtraMove => rules.costs.cavalry_extra_move.is_some(),
        Purchase::Rally => rules.morale.needs_rally,
        _ => true,
    };
    Purchase::ALL.iter().filter(is_on_sale).map(move |&purchase| {
        let price = rule_path(&game.scenario.sides[side], &format!("costs.{purchase}"));
        Ban { side, purchase: purchase as usize, edits: vec![(price, Node::whole(MOST_POINTS))] }
    })
}

/// One more point on each brigade's every supply roll, and one more figure in each regiment.
fn grants(game: &Variant, side: Side) -> [Grant; 2] {
    let brigades = game.brigades.iter().filter(|brigade| brigade.side == side).count();
    let rolls = brigades * game.shared_rules().sequence.resupply as usize;
    let army = &game.scenario.units[game.scenario.army(side)];
    let regiments = army.iter().filter(|unit| unit.arm != Arm::Artillery && !unit.has_a_twin);
    let stronger: Vec<_> = regiments
        .map(|unit| (unit.path("figures"), Node::whole(game.profile(unit.id).figures + 1)))
        .collect();
    [
        Grant { side, currency: &STAFF_POINTS, amount: rolls, edits: supply_plus(game, side, 1) },
        Grant { side, currency: &FIGURES, amount: stronger.len(), edits: stronger },
    ]
}
