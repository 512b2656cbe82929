//! Whom to fire at, and whether to charge.

use super::Regular;
use super::plan::{Nerve, RANK_UNITS, UNIT_BITS};
use crate::ground::Length;
use crate::open_table::{Objective, UnitId};
use crate::systems::staff_points::actions::Orders;
use crate::systems::staff_points::melee::Fighter;
use crate::systems::staff_points::players::spending::{Quartermaster, expected_hits};
use crate::systems::staff_points::rules::{AdvantageFor, Melee, Purchase};
use crate::systems::staff_points::view::View;

impl Regular {
    #[inline(always)]
    pub(super) fn hit_value(&self, enemy: UnitId) -> f32 {
        self.plan.enemies[enemy].value as i32 as f32 / RANK_UNITS
    }

    /// The target that is worth most. Sight is dear to check, so the best in range is tried first.
    #[inline(always)]
    pub(super) fn best_target(&self, orders: &mut impl Orders, unit: UnitId) -> Option<UnitId> {
        let view = orders.view();
        if view.troops(unit).limbered {
            return None;
        }
        if !view.troops(unit).in_contact && view.rules.fire.cover == 0 {
            let mut best = 0;
            view.enemy_formation().each_near(
                view.place(unit),
                view.profiles[unit].range,
                |enemy| best = best.max(self.plan.enemies[enemy].value),
            );
            let favourite = (!best & UNIT_BITS) as UnitId;
            if best == 0 || orders.takes_aim(favourite) {
                return (best != 0).then_some(favourite);
            }
        }
        self.best_of_all_targets(orders.view(), unit)
    }

    #[inline(never)]
    fn best_of_all_targets(&self, view: View<'_>, unit: UnitId) -> Option<UnitId> {
        // A unit that has been charged fires at its attacker, whatever its range.
        let reach = view.profiles[unit].range.max(view.rules.table.frontage + Length::INCH);
        let (mut best, mut most) = (None, 0.0);
        view.enemy_formation().each_near(view.place(unit), reach, |enemy| {
            let worth =
                self.hit_value(enemy) * (expected_hits(view, unit, enemy).plain + f32::EPSILON);
            if worth > most && view.can_fire_at(unit, enemy) {
                (best, most) = (Some(enemy), worth);
            }
        });
        best
    }

    /// Makes the charge that is worth most, if that is worth its price.
    #[inline(always)]
    pub(super) fn try_charge(
        &self,
        orders: &mut impl Orders,
        quartermaster: &Quartermaster,
        unit: UnitId,
        nerve: Nerve,
    ) -> bool {
        let view = orders.view();
        let can_pay = view.purse(unit) >= view.rules.costs.charge.into();
        let is_close = || {
            view.enemy_formation().any_near(view.place(unit), self.plan.friends[unit].charge_reach)
        };
        can_pay
            && nerve == Nerve::Steady
            && is_close()
            && self
                .best_charge(view, quartermaster, unit)
                .is_some_and(|target| orders.charge(target))
    }

    #[inline(never)]
    fn best_charge(
        &self,
        view: View<'_>,
        quartermaster: &Quartermaster,
        unit: UnitId,
    ) -> Option<UnitId> {
        let (mut best, mut most) = (None, 0.0);
        view.enemy_formation().each_near(
            view.place(unit),
            self.plan.friends[unit].charge_reach,
            |enemy| {
                let worth = self.charge_worth(view, unit, enemy);
                if worth > most
                    && quartermaster.approves(view, unit, view.price_of(Purchase::Charge), worth)
                    && view.contact_spot(unit, enemy).is_some()
                {
                    (best, most) = (Some(enemy), worth);
                }
            },
        );
        best
    }

    #[inline(never)]
    fn charge_worth(&self, view: View<'_>, unit: UnitId, enemy: UnitId) -> f32 {
        let style = &self.style;
        let (lore, own_rules, enemy_rules) = (&view.lore, &view.rules, &view.enemy_rules);
        let (sheet, target, ground) =
            (view.sheet(unit), view.troops(enemy), &view.scenario.grounds[view.side.enemy()]);

        // The enemy's level is on its record sheet, so this is a guess from what has been done to it.
        let wear = style.wear * lore.mean_card * (target.hits * enemy_rules.pips_per_hit) as f32;
        let guess = enemy_rules.morale.level
            - wear as i32
            - i32::from(target.failures) * enemy_rules.morale.failure_loss;
        let attacker = Fighter {
            figures: view.troops(unit).figures,
            level: sheet.level - (lore.mean_card * sheet.pips as f32) as i32,
            advantage: own_rules.melee.advantage_for == AdvantageFor::Either
                && view.ground.gives_advantage(view.place(enemy)),
        };
        let defender = Fighter {
            figures: target.figures,
            level: guess,
            advantage: ground.gives_advantage(view.place(enemy)),
        };
        let chance = lore.charge_chance([&own_rules.melee, &enemy_rules.melee], attacker, defender);

        // The loser is taken to lose about one round more than the winner.
        let defeat = |rules: &Melee| {
            (rules.loser_hits + rules.round_hits) as f32
                + if rules.fall_back.0 > 0 { style.repulse * lore.action } else { 0.0 }
        };
        let gain =
            defeat(&enemy_rules.melee) * self.hit_value(enemy) + self.eviction_worth(view, enemy);
        chance * gain
            - (1.0 - chance) * (defeat(&own_rules.melee) + self.desertion_cost(view, unit))
    }

    /// What driving `enemy` off its objective is worth. It will come back, so more as time runs out.
    fn eviction_worth(&self, view: View<'_>, enemy: UnitId) -> f32 {
        let style = &self.style;
        let is_held = |&(position, objective): &(usize, &Objective)| {
            view.field().owners()[position] != Some(view.side)
                && view.place(enemy).is_within(objective.radius, objective.at)
        };
        let Some((_, objective)) = view.scenario.objectives.iter().enumerate().find(is_held) else {
            return 0.0;
        };
        let holders =
            view.enemy_formation().count_near(objective.at, objective.radius).max(1) as f32;
        style.storm * stake(view, objective)
            / (1.0 + style.patience * view.cards_left() as f32)
            / (holders * holders)
    }

    /// What it costs if the only unit on one of its objectives is thrown back.
    fn desertion_cost(&self, view: View<'_>, unit: UnitId) -> f32 {
        let Some(position) = self.plan.friends[unit].keeps.map(usize::from) else {
            return 0.0;
        };
        let objective = &view.scenario.objectives[position];
        let is_alone =
            || view.field().formation(view.side).count_near(objective.at, objective.radius) <= 1;
        if view.field().owners()[position] == Some(view.side) && is_alone() {
            self.style.storm * stake(view, objective)
        } else {
            0.0
        }
    }
}

/// An objective's worth in hits. One that wins the battle is worth the enemy's whole army.
fn stake(view: View<'_>, objective: &Objective) -> f32 {
    if objective.wins_for.is_some() {
        let figures: i32 = view.enemies.clone().map(|enemy| view.profiles[enemy].figures).sum();
        return figures as f32 * view.enemy_rules.hits_per_figure as f32;
    }
    objective.value as f32 * view.lore.victory_point
}
