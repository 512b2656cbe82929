//! Whom to fire at, and whether to charge.

use super::Situation;
use super::plan::Nerve;
use crate::open_table::UnitId;
use crate::systems::staff_points::melee::Fighter;
use crate::systems::staff_points::players::spending::expected_hits;
use crate::systems::staff_points::rules::{AdvantageFor, Melee, Purchase};
use crate::systems::staff_points::view::{Action, Price, Shot};

impl Situation<'_> {
    /// What a hit on `enemy` is worth. Hits already taken raise it, which concentrates fire: a
    /// brigade can buy off a trickle of pips on every unit, but not a flood on one.
    #[inline]
    pub(super) fn hit_value(&self, enemy: UnitId) -> f32 {
        let strain = self.view.troops(enemy).hits as f32
            / self.view.game.rules[self.view.side.enemy()].hits_per_figure as f32;
        self.plan.enemies[enemy].value + self.style.focus * strain.min(self.style.focus_limit)
    }

    /// The shot that is worth most, and the value of each hit. Between equals it takes the nearer.
    #[inline]
    pub(super) fn best_target(&self) -> Option<(Shot, f32)> {
        let Self { view, unit, .. } = *self;
        if !view.may_fire(unit) {
            return None;
        }
        let (place, range) = (view.place(unit), view.game.profiles[unit].range.squared());
        let (mut best, mut most) = (None, (0.0, 0));
        for (enemy, at) in view.enemies() {
            let distance = place.distance_squared(at);
            if distance > range && !view.troops(unit).in_contact {
                continue;
            }
            let value = self.hit_value(enemy);
            let worth = if view.rules().fire.cover == 0 {
                value
            } else {
                value * (expected_hits(view, unit, enemy).plain + f32::EPSILON)
            };
            if (worth, -distance) > most
                && let Some(shot) = view.shot(unit, enemy)
            {
                (best, most) = (Some((shot, value)), (worth, -distance));
            }
        }
        best
    }

    /// The charge that is worth most, if that is worth its price.
    #[inline]
    pub(super) fn charge(&self) -> Option<Action> {
        let Self { view, unit, .. } = *self;
        let price = Price::Bought(Purchase::Charge);
        let is_able = view.game.profiles[unit].charges
            && view.may_move(unit)
            && view.purse(unit) >= view.cost(price);
        if !is_able || self.plan.friends[unit].nerve != Nerve::Steady {
            return None;
        }
        let (place, reach) = (view.place(unit), view.ground().furthest(view.allowance(unit)));
        let (mut best, mut most) = (None, 0.0);
        for (enemy, _) in view.enemies().filter(|&(_, at)| place.is_within(reach, at)) {
            let worth = self.charge_worth(enemy);
            if worth > most
                && self.quartermaster.approves(view, unit, price, worth, 0)
                && let Some(charge) = view.charge(unit, enemy)
            {
                (best, most) = (Some(Action::Charge(charge)), worth);
            }
        }
        best
    }

    fn charge_worth(&self, enemy: UnitId) -> f32 {
        let Self { view, unit, style, .. } = *self;
        let (lore, own_rules, enemy_rules) =
            (&view.game.lore[view.side], view.rules(), &view.game.rules[view.side.enemy()]);
        let (sheet, target, ground) =
            (view.sheet(unit), view.troops(enemy), &view.game.scenario.grounds[view.side.enemy()]);

        // The enemy's level is on its record sheet, so this is a guess from what has been done to it.
        let wear = style.wear * lore.mean_card * (target.hits * enemy_rules.pips_per_hit) as f32;
        let guess = enemy_rules.morale.level
            - wear as i32
            - i32::from(target.failures) * enemy_rules.morale.failure_loss;
        let attacker = Fighter {
            figures: view.troops(unit).figures,
            level: sheet.level - (lore.mean_card * sheet.pips as f32) as i32,
            advantage: own_rules.melee.advantage_for == AdvantageFor::Either
                && view.ground().gives_advantage(view.place(enemy)),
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
        let gain = defeat(&enemy_rules.melee) * self.hit_value(enemy) + self.eviction_worth(enemy);
        chance * gain - (1.0 - chance) * (defeat(&own_rules.melee) + self.desertion_cost())
    }

    /// What driving `enemy` off its objective is worth. It will come back, so more as time runs out.
    fn eviction_worth(&self, enemy: UnitId) -> f32 {
        match self.plan.enemies[enemy].holds {
            Some(objective) if self.view.field().owners()[objective] != Some(self.view.side) => {
                let holders = self.plan.objectives[objective].enemies_on as f32;
                let lateness = 1.0 / (1.0 + self.plan.cards_left as f32 / 2.0);
                self.style.storm * self.stake(objective) * lateness / (holders * holders)
            }
            _ => 0.0,
        }
    }

    /// What it costs if the only unit on one of its objectives is thrown back.
    fn desertion_cost(&self) -> f32 {
        match self.plan.friends[self.unit].keeps {
            Some(objective)
                if self.view.field().owners()[objective] == Some(self.view.side)
                    && self.plan.objectives[objective].friends_on <= 1 =>
            {
                self.style.storm * self.stake(objective)
            }
            _ => 0.0,
        }
    }

    /// An objective's worth in hits. One that wins the battle is worth the enemy's whole army.
    pub(super) fn stake(&self, objective: usize) -> f32 {
        let game = self.view.game;
        let objective = &game.scenario.objectives[objective];
        if objective.wins_for.is_some() {
            let figures: i32 =
                self.view.enemies().map(|(enemy, _)| game.profiles[enemy].figures).sum();
            return figures as f32 * game.rules[self.view.side.enemy()].hits_per_figure as f32;
        }
        objective.value as f32 * game.lore[self.view.side].victory_point
    }
}
