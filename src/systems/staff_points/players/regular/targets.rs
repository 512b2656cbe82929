//! Which enemies matter most. Every unit shares one ranking, and that is what concentrates their
//! fire.

use std::hint::select_unpredictable;

use super::Doctrine;
use crate::open_table::{Objective, UnitId};
use crate::systems::staff_points::game::Army;
use crate::systems::staff_points::players::lore::Bounty;
use crate::systems::staff_points::rules::Tested;
use crate::systems::staff_points::view::View;
use sandtable_ground::{Handicaps, MOST_UNITS, Marks, Slots};

/// The most that one objective adds to the worth of a hit, which also keeps a [`Rank`] from
/// overflowing.
const MOST_FOR_A_HOLDER: f32 = 4.0;

/// What a hit on an enemy is worth, as a whole number whose last bits say which enemy it is, so
/// that one maximum picks a target. Between equals, the first in the scenario's list ranks higher.
#[derive(Clone, Copy, Debug, Default)]
struct Rank(u32);

impl Rank {
    const ONE_HIT: f32 = (1 << 20) as f32;
    const UNIT_BITS: u32 = MOST_UNITS as u32 - 1;

    /// An amount that can be added to a rank without changing whose it is.
    fn step(worth: f32) -> u32 {
        (worth * Self::ONE_HIT) as u32 & !Self::UNIT_BITS
    }

    fn new(enemy: UnitId, worth: f32) -> Self {
        Self(Self::step(worth) | (!(enemy as u32) & Self::UNIT_BITS))
    }

    /// Nobody, for the default rank.
    #[inline(always)]
    fn enemy(self) -> Option<UnitId> {
        (self.0 != 0).then_some((!self.0 & Self::UNIT_BITS) as UnitId)
    }

    #[inline(always)]
    fn worth(self) -> f32 {
        self.0 as i32 as f32 / Self::ONE_HIT
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Target {
    rank: Rank,
    /// Its rank when it is unhurt and on no objective.
    base: Rank,
    /// What driving it off an objective would be worth, in hits.
    pub eviction: f32,
}

#[derive(Clone, Debug)]
pub struct Targets {
    pub by_unit: Slots<Target>,
    /// Counts against going after an enemy that is far from every objective.
    pub remoteness: Handicaps,
    /// Each enemy's rank with what a first hit adds, as they were last noted.
    marks: Marks,
    for_a_first_hit: u32,
    for_each_hit: u32,
    most_hits: i32,
}

impl Targets {
    pub fn new(army: &Army, doctrine: &Doctrine) -> Self {
        let points = |enemy| army.scenario.points_for(enemy);
        let usual = army.enemies.clone().map(points).sum::<f32>() / army.enemies.len() as f32;
        let mut by_unit = Slots::<Target>::default();
        for enemy in army.enemies.clone() {
            let above_usual =
                if usual > 0.0 { (points(enemy) / usual - 1.0).min(2.0) } else { 0.0 };
            let worth = 1.0
                + doctrine.prize * above_usual
                + if army.profiles[enemy].is_gun { doctrine.gun } else { 0.0 };
            by_unit[enemy].base = Rank::new(enemy, worth.max(0.1));
        }
        let hits_per_figure = army.enemy_rules.hits_per_figure as f32;
        Self {
            by_unit,
            remoteness: Handicaps::new(army.enemies.clone()),
            marks: Marks::default(),
            for_a_first_hit: 0,
            for_each_hit: Rank::step(doctrine.focus / hits_per_figure),
            most_hits: (doctrine.focus_limit * hits_per_figure) as i32,
        }
    }

    /// Call when an enemy may have been hit, or has tested.
    #[inline(always)]
    pub fn note(&mut self, view: View<'_>, enemy: UnitId) {
        let rank = self.by_unit[enemy].rank.0 + self.for_scoring(view, enemy);
        self.marks.set(enemy - view.enemies.start, rank as i32);
    }

    #[inline]
    pub fn note_all(&mut self, view: View<'_>) {
        view.enemies.clone().for_each(|enemy| self.note(view, enemy));
    }

    /// Of those in the unit's range, the one that ranks highest.
    #[inline(always)]
    pub fn favourite(&self, view: View<'_>, unit: UnitId) -> Option<UnitId> {
        let (here, range) = (view.place(unit), view.profiles[unit].range);
        Rank(view.enemy_formation().highest_near(here, range, &self.marks) as u32).enemy()
    }

    #[inline(always)]
    pub fn bounty(&self, view: View<'_>, enemy: UnitId) -> Bounty {
        let first = Rank(self.for_scoring(view, enemy)).worth();
        Bounty { each: self.by_unit[enemy].rank.worth(), first }
    }

    #[inline(always)]
    fn for_scoring(&self, view: View<'_>, enemy: UnitId) -> u32 {
        let troops = view.troops(enemy);
        select_unpredictable(troops.hits == troops.old_hits, self.for_a_first_hit, 0)
    }

    #[inline(never)]
    pub fn revise(&mut self, view: View<'_>, doctrine: &Doctrine, is_new_turn: bool) {
        let (objectives, formation) = (view.field().objectives(), view.enemy_formation());
        for enemy in view.enemies.clone() {
            let target = &mut self.by_unit[enemy];
            let hits = view.troops(enemy).hits.min(self.most_hits) as u32;
            (target.rank, target.eviction) = (Rank(target.base.0 + self.for_each_hit * hits), 0.0);
        }
        let forces_a_test =
            view.enemy_tests_left() > 0 && view.enemy_rules.morale.tested != Tested::All;
        self.for_a_first_hit = if forces_a_test { Rank::step(doctrine.spread) } else { 0 };
        // An enemy that is driven off an objective early has time to come back.
        let earliness = 1.0 + doctrine.patience * view.cards_left() as f32;
        for objective in objectives {
            let holders = formation.count_near(objective.at, objective.radius) as f32;
            if holders > 0.0 {
                let eviction = if objective.owner == Some(view.side) {
                    0.0
                } else {
                    doctrine.storm * stake(view, objective) / (holders * holders * earliness)
                };
                let extra = Rank::step(
                    (doctrine.holder + doctrine.pressure * eviction).min(MOST_FOR_A_HOLDER),
                );
                formation.each_near(objective.at, objective.radius, |enemy| {
                    self.by_unit[enemy].rank.0 += extra;
                    self.by_unit[enemy].eviction += eviction;
                });
            }
        }
        if is_new_turn {
            self.remoteness.by_distance(
                formation,
                objectives.iter().map(|objective| objective.at),
                doctrine.objective_pull,
            );
        }
    }
}

/// An objective's worth in hits. One that wins the battle is worth the enemy's whole army.
pub fn stake(view: View<'_>, objective: &Objective) -> f32 {
    if objective.wins_for.is_some() {
        let figures: i32 = view.enemies.clone().map(|enemy| view.profiles[enemy].figures).sum();
        return figures as f32 * view.enemy_rules.hits_per_figure as f32;
    }
    objective.value as f32 * view.lore.victory_point
}
