//! How a side stands, in cards, for the expert to judge a position by.

use super::nerve::Nerve;
use crate::dice::D100;
use crate::grid::UnitId;
use crate::systems::deadly_divisor::view::View;
use sandtable_ground::Slots;

/// What a box on a unit is likely to cost its side, and what the loss of the unit costs besides.
const BOX: f32 = 0.08;
const UNIT: f32 = 0.3;
/// The chance that an enemy is still there for a second unit to fight.
const STILL_THERE: f32 = 0.4;

/// A fire phase that is being thought through. A unit tests once in it, so one that is open to many
/// enemies runs little more risk than one that is open to few.
#[derive(Default)]
struct Fire {
    /// For each enemy, the chance that it has been hit.
    hit: Slots<f32>,
    has_fired: Slots<bool>,
    harm: f32,
}

impl View<'_> {
    /// Its cards to spare, less what its wounds are likely to cost it.
    pub fn strength(self) -> f32 {
        let wounds = self.board().army(self.side).map(|unit| {
            let is_lost = !self.is_on_map(unit) && !self.sheet(unit).is_to_arrive;
            BOX * self.sheet(unit).boxes.min(self.rules().morale.removal) as f32
                + UNIT * f32::from(is_lost)
        });
        self.cards_to_spare() as f32 - wounds.sum::<f32>()
    }

    /// What the fire and the melees that are about to come look likely to gain it.
    pub fn fight(self, fires_alone: bool) -> f32 {
        let reply = if fires_alone { 0.0 } else { self.as_enemy().fire().harm };
        let mut is_charged = Slots::<bool>::default();
        let melees = self.units().filter_map(|unit| {
            let enemy = self.enemies_near(self.place(unit), 1).next()?;
            let is_second = std::mem::replace(&mut is_charged[enemy], true);
            Some(self.edge(unit, enemy) * if is_second { STILL_THERE } else { 1.0 })
        });
        self.fire().harm + melees.sum::<f32>() - reply
    }

    /// What its next draw looks likely to cost the enemy.
    pub fn threat(self) -> f32 {
        let Fire { mut hit, has_fired, harm } = self.fire();
        let (mut is_charged, mut by_moving, mut movers) = (Slots::<bool>::default(), 0.0, 0.0);
        for unit in self.units() {
            let (here, own) = (self.place(unit), self.unit(unit));
            let gains =
                self.enemies_near(here, self.rules().movement.fast + own.range).map(|enemy| {
                    let distance = self.place(enemy).distance(here);
                    let fires =
                        self.chance_to_cover(distance - own.range) * f32::from(!has_fired[unit]);
                    let charges = self.chance_to_cover(distance - 1)
                        * f32::from(own.charges && !is_charged[enemy]);
                    let melee = charges * self.edge(unit, enemy).max(0.0);
                    (fires * self.harm(unit, enemy, hit[enemy]) + melee, enemy, fires, melee > 0.0)
                });
            if let Some((gain, enemy, fires, charges)) = gains.max_by(|a, b| a.0.total_cmp(&b.0)) {
                hit[enemy] += (1.0 - hit[enemy]) * fires * self.odds_tables().volleys[unit].chance;
                is_charged[enemy] |= charges;
                (by_moving, movers) = (by_moving + gain, movers + f32::from(gain > 0.0));
            }
        }
        let deck = &self.rules().deck;
        let moves = (deck.lowest + deck.highest) as f32 / 2.0 - 1.0;
        harm + by_moving * (moves / (movers + 1.0)).clamp(0.0, 1.0)
    }

    /// If it fired from where it stands.
    fn fire(self) -> Fire {
        let mut fire = Fire::default();
        for unit in self.units() {
            let volleys =
                self.targets(unit).map(|enemy| (self.harm(unit, enemy, fire.hit[enemy]), enemy));
            if let Some((harm, enemy)) = volleys.max_by(|a, b| a.0.total_cmp(&b.0)) {
                fire.hit[enemy] +=
                    (1.0 - fire.hit[enemy]) * self.odds_tables().volleys[unit].chance;
                (fire.harm, fire.has_fired[unit]) = (fire.harm + harm, true);
            }
        }
        fire
    }

    /// Of a volley at an enemy that is already likely to be `hit` by so much.
    fn harm(self, unit: UnitId, enemy: UnitId, hit: f32) -> f32 {
        let volley = self.odds_tables().volleys[unit];
        volley.chance
            * ((1.0 - hit) * Nerve::of(self.as_enemy(), enemy).failing(volley.boxes)
                + BOX * volley.boxes)
    }

    /// A unit's chance of winning a melee, less that of losing it.
    fn edge(self, unit: UnitId, enemy: UnitId) -> f32 {
        2.0 * self.odds_tables().melee_chance(unit, enemy) - 1.0
    }

    fn chance_to_cover(self, squares: i32) -> f32 {
        let rules = &self.rules().movement;
        match squares {
            _ if squares <= rules.slow => 1.0,
            _ if squares <= rules.fast => {
                (rules.fast_under - 1).clamp(0, D100) as f32 / D100 as f32
            }
            _ => 0.0,
        }
    }
}
