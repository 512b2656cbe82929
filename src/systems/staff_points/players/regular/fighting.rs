//! Whom to fire at, and whether to charge.

use super::Regular;
use super::nerve::Nerve;
use super::targets::stake;
use crate::open_table::UnitId;
use crate::systems::staff_points::actions::Orders;
use crate::systems::staff_points::melee::Fighter;
use crate::systems::staff_points::players::spending::{Quartermaster, expected_hits};
use crate::systems::staff_points::rules::{AdvantageFor, Melee, Purchase};
use crate::systems::staff_points::view::View;
use sandtable_ground::Length;

impl Regular {
    /// The target that is worth most. Sight is dear to check, so the best in range is tried first.
    #[inline(always)]
    pub(super) fn best_target(&self, orders: &mut impl Orders, unit: UnitId) -> Option<UnitId> {
        let view = orders.view();
        if view.status(unit).limbered {
            return None;
        }
        if !view.status(unit).in_contact && view.rules.fire.cover == 0 {
            let favourite = self.targets.favourite(view, unit)?;
            if orders.takes_aim(favourite) {
                return Some(favourite);
            }
        }
        self.best_of_all_targets(orders.view(), unit)
    }

    #[inline(never)]
    fn best_of_all_targets(&self, view: View<'_>, unit: UnitId) -> Option<UnitId> {
        // A unit that has been charged fires at its attacker, whatever its range.
        let reach = view.profiles[unit].range.max(view.rules.table.frontage + Length::INCH);
        let (mut best, mut most) = (None, -1.0);
        view.enemy_formation().each_near(view.place(unit), reach, |enemy| {
            let worth =
                self.targets.bounty(view, enemy).for_plain(expected_hits(view, unit, enemy));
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
        let is_close =
            || view.enemy_formation().any_near(view.place(unit), self.landmarks.charge_reach[unit]);
        (can_pay || orders.hears_wants())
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
        let sheet = view.sheet(unit);
        let level = sheet.level - (view.lore.mean_card * sheet.pips as f32) as i32;
        let strength = view
            .rules
            .melee
            .points(Fighter { figures: view.troops(unit).figures, level, advantage: false }, 0);
        // An objective makes a charge worth a thought once it outweighs the hits at stake.
        let at_stake = (view.rules.melee.loser_hits + view.rules.melee.round_hits) as f32;

        let (mut best, mut most) = (None, 0.0);
        view.enemy_formation().each_near(
            view.place(unit),
            self.landmarks.charge_reach[unit],
            |enemy| {
                let looks_weak = strength
                    - view.enemy_rules.melee.points(self.guess(view, unit, enemy), 0)
                    >= self.charge_odds.fair_lead;
                if !looks_weak && self.targets.by_unit[enemy].eviction <= at_stake {
                    return;
                }
                let worth = self.charge_worth(view, unit, level, enemy);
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

    /// The enemy's level is on its record sheet, so this is a guess from what has been done to it.
    #[inline(always)]
    fn guess(&self, view: View<'_>, unit: UnitId, enemy: UnitId) -> Fighter {
        let (troops, morale) = (view.troops(enemy), &view.enemy_rules.morale);
        let pips = (troops.hits * view.enemy_rules.pips_per_hit) as f32;
        let worn = (self.styles[unit].wear * view.lore.mean_card * pips) as i32;
        Fighter {
            figures: troops.figures,
            level: morale.level - worn - i32::from(troops.failures) * morale.failure_loss,
            advantage: false,
        }
    }

    /// For a unit that expects to fight at `level`.
    #[inline(never)]
    fn charge_worth(&self, view: View<'_>, unit: UnitId, level: i32, enemy: UnitId) -> f32 {
        let (style, lore, own_rules, enemy_rules) =
            (&self.styles[unit], &view.lore, &view.rules, &view.enemy_rules);
        let advantage = own_rules.melee.advantage_for == AdvantageFor::Either
            && view.ground().gives_advantage(view.place(enemy));
        let attacker = Fighter { figures: view.troops(unit).figures, level, advantage };
        let defender = Fighter {
            advantage: view.field().ground(view.side.enemy()).gives_advantage(view.place(enemy)),
            ..self.guess(view, unit, enemy)
        };
        let chance =
            self.charge_odds.chance([&own_rules.melee, &enemy_rules.melee], attacker, defender);

        // The loser is taken to lose about one round more than the winner.
        let defeat = |rules: &Melee| {
            (rules.loser_hits + rules.round_hits) as f32
                + if rules.fall_back.0 > 0 { style.repulse * lore.action } else { 0.0 }
        };
        let gain = defeat(&enemy_rules.melee) * self.targets.bounty(view, enemy).each
            + self.targets.by_unit[enemy].eviction;
        chance * gain
            - (1.0 - chance) * (defeat(&own_rules.melee) + self.desertion_cost(view, unit))
    }

    /// What it costs if the only unit on one of its objectives is thrown back.
    fn desertion_cost(&self, view: View<'_>, unit: UnitId) -> f32 {
        let Some(position) = self.duties.by_unit[unit].keeps.map(usize::from) else {
            return 0.0;
        };
        let objective = &view.field().objectives()[position];
        let is_alone =
            || view.field().formation(view.side).count_near(objective.at, objective.radius) <= 1;
        if objective.owner == Some(view.side) && is_alone() {
            self.doctrine.storm * stake(view, objective)
        } else {
            0.0
        }
    }
}
