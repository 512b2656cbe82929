//! How an imagined battle looks likely to end, in victory points.
//!
//! The weights are a least-squares fit to how 800,000 rollouts really ended, on the five built-in
//! scenarios and under each reading of pips. Each scales something taken from the rules in force.

use super::game::Variant;
use super::state::State;
use super::view::View;
use crate::dice::D100;
use crate::engine::Side;
use crate::open_table::{MOST_PLACES, UnitId};
use sandtable_ground::Slots;

/// With this many cards left, what a side has still to fight with counts for half its full worth.
const HALF_TIME: f32 = 14.3;
// Full worths: a unit in its own volleys, and the rest in what a point buys in fire.
const UNIT: f32 = 19.6;
const UNIT_NEAR_AN_OBJECTIVE: f32 = 30.9;
const POINT: f32 = 5.4;
const PIP: f32 = 3.9;
const LEVEL: f32 = 0.42;
/// At this many moves from an objective, a unit is half as near as on it.
const HALF_NEAR: f32 = 1.7;
// The cards that a pip is expected to cost, and the more if its brigade cannot pay to mend it.
const DRAWS: f32 = 0.41;
const DRAWS_UNMENDED: f32 = 1.7;
// The chance that a steady unit ends on an objective, if it is on it now, and if it is at the rim.
const STAYS: f32 = 0.94;
const ARRIVES: f32 = 0.44;
/// The share of that chance that is lost by a unit that is sure to fail its tests.
const BOLTS: f32 = 0.7;
// The shares of an objective's value for looking likely to end with it, less while time remains,
// and for having it now.
const CONTROL: f32 = 1.23;
const CONTROL_IN_DOUBT: f32 = 1.57;
const OWNERSHIP: f32 = 0.11;
/// An objective that wins the battle, in clear leads.
const DECISIVE: f32 = 2.0;

impl State {
    pub fn likely_lead(&self, game: &Variant, side: Side) -> f32 {
        let objectives = self.field.objectives();
        let views = [side, side.enemy()].map(|side| View::new(&game.armies[side], self));
        let cards = views.iter().map(|view| view.cards_left() as f32).sum::<f32>() / 2.0;
        let time = cards / (cards + HALF_TIME);

        let mut absent = [[1.0; MOST_PLACES]; 2];
        let mut lead = self.field.scored[side] as f32 - self.field.scored[side.enemy()] as f32;
        lead += troops_worth(views[0], time, &mut absent[0])
            - troops_worth(views[1], time, &mut absent[1]);
        for (position, objective) in objectives.iter().enumerate() {
            let owner = objective.owner.map_or(0.0, |owner| if owner == side { 1.0 } else { -1.0 });
            let (ours, theirs) = (1.0 - absent[0][position], 1.0 - absent[1][position]);
            let stays_put = ours * theirs + (1.0 - ours) * (1.0 - theirs);
            let control = ours - theirs + owner * stays_put;
            let decisive =
                if objective.wins_for.is_some() { DECISIVE * game.clear_lead } else { 0.0 };
            lead += (objective.value as f32 + decisive)
                * ((CONTROL - CONTROL_IN_DOUBT * time).max(0.0) * control + OWNERSHIP * owner);
        }
        lead + self.board(game).likely_escape(side, game.clear_lead)
    }
}

/// What a side's units and staff points are worth, where `time` runs from 0 with no cards left
/// towards 1. On the way it works out the chance that no unit of the side ends on each objective.
fn troops_worth(view: View<'_>, time: f32, absent: &mut [f32]) -> f32 {
    let (lore, has_tests) = (&view.lore, view.tests_left() > 0);
    let units = || view.friends.clone().filter(|&unit| view.field().is_on_table(unit));
    let mut pips_to_mend = Slots::<i32>::default();
    units().for_each(|unit| pips_to_mend[view.profiles[unit].account()] += view.sheet(unit).pips);

    let (mut hits, mut points, mut part_figures) = (0.0, 0.0, 0.0);
    let mut has_counted_purse = Slots::<bool>::default();
    for unit in units() {
        let (troops, sheet, profile) = (view.troops(unit), view.sheet(unit), &view.profiles[unit]);
        let steadiness =
            if has_tests { steadiness(view, unit, pips_to_mend[profile.account()]) } else { 1.0 };

        let mut nearest = 0.0_f32;
        for (objective, absent) in view.field().objectives().iter().zip(&mut *absent) {
            let beyond = (view.place(unit).distance(objective.at) - objective.radius).0.max(0);
            let moves = beyond as f32 / view.allowance(unit).0.max(1) as f32;
            let nearness = HALF_NEAR * HALF_NEAR / (HALF_NEAR * HALF_NEAR + moves * moves);
            let if_steady = match beyond {
                0 => STAYS,
                _ if view.cards_left() > 0 => ARRIVES * nearness,
                _ => 0.0,
            };
            *absent *= 1.0 - if_steady * (1.0 - BOLTS * (1.0 - steadiness));
            nearest = nearest.max(nearness);
        }

        let volleys = (UNIT + UNIT_NEAR_AN_OBJECTIVE * nearest) * steadiness;
        hits += volleys * lore.volley(unit, troops.figures, false).plain;
        points += LEVEL * sheet.level.min(D100) as f32
            - if has_tests { PIP * sheet.pips as f32 } else { 0.0 };
        if !std::mem::replace(&mut has_counted_purse[profile.account()], true) {
            points += POINT * view.purse(unit) as f32;
        }
        if !profile.is_gun {
            let stand = view.enemy_rules.victory.stand_value(view.unit(unit).arm) as f32;
            let each = view.rules.hits_per_figure;
            part_figures += stand * (troops.hits % each) as f32 / each as f32;
        }
    }
    time * (hits + points * lore.going_rate) / lore.victory_point - part_figures
}

/// The chance that a unit will pass its tests, if its brigade has so many pips to mend.
fn steadiness(view: View<'_>, unit: UnitId, pips_to_mend: i32) -> f32 {
    let (sheet, lore) = (view.sheet(unit), &view.lore);
    let mendable = view.purse(unit) as f32 / lore.mending_price.max(f32::EPSILON);
    let unmended = (1.0 - mendable / pips_to_mend.max(1) as f32).max(0.0);
    let to_lose = lore.mean_card * sheet.pips as f32 * (DRAWS + DRAWS_UNMENDED * unmended);
    ((sheet.level as f32 - to_lose) / D100 as f32).clamp(0.0, 1.0)
}
