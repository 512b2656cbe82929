//! Sizing up the table: which enemies matter most, who is fit to fight, and who goes to which objective.

use super::Style;
use crate::ground::{Handicaps, Length, MOST_UNITS, Point, Rect, Slots};
use crate::open_table::{Objective, Order, Place, UnitId};
use crate::systems::staff_points::game::Army;
use crate::systems::staff_points::players::spending::Quartermaster;
use crate::systems::staff_points::rules::Pips;
use crate::systems::staff_points::view::View;

#[derive(Clone, Debug)]
pub struct Plan {
    // Settled before the battle.
    /// The furthest that the enemy fires, guns apart.
    pub enemy_musketry: Length,
    /// Terrain worth standing in, each a little shrunk so that rounding cannot leave a unit outside.
    pub shelters: Vec<Rect>,
    /// What each hit that a target has taken adds to the worth of the next, and the most hits that count.
    focus: (u32, i32),
    /// What standing on an objective adds to a target's value.
    holder: u32,
    /// The level that each hit is thought to have cost an enemy.
    pub wear: i64,
    /// By objective: a spot on it that gives the advantage in melee.
    pub strongpoints: Vec<Option<Point>>,
    /// Its guns, and its units that have orders or must wait: none of them is a free keeper.
    special: Vec<UnitId>,

    // Revised each turn, and after a unit falls back or is removed.
    /// Only the enemy's units' entries are used.
    pub enemies: Slots<Enemy>,
    /// Only its own units' entries are used.
    pub friends: Slots<Friend>,
    /// By objective: the units that have been sent to it.
    keepers: Vec<i32>,
    /// Counts against going after an enemy that is far from every objective.
    pub remoteness: Handicaps,
    /// Rules out the units that cannot be sent to an objective.
    unavailable: Handicaps,
    pub is_ahead: bool,
    /// When it last looked: the turn, and each side's setbacks.
    turn: u16,
    setbacks: [u32; 2],
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Enemy {
    /// What a hit on it is worth, in [`RANK_UNITS`].
    pub value: u32,
    /// The part of that which never changes.
    prize: u32,
    /// What driving it off an objective would be worth on the last card, in hits.
    pub eviction: f32,
}

/// Values are whole numbers whose last bits hold the unit's own, so that one maximum picks a target.
pub const RANK_UNITS: f32 = (1 << 20) as f32;
pub const UNIT_BITS: u32 = MOST_UNITS as u32 - 1;

/// Binary places in [`Plan::wear`].
pub const WEAR_BITS: u32 = 8;

fn in_rank_units(worth: f32) -> u32 {
    (worth * RANK_UNITS) as u32 & !UNIT_BITS
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Friend {
    /// The objective that it has been sent to stand on.
    pub keeps: Option<u8>,
    /// The piece of terrain that its orders send it to.
    pub post: Option<u8>,
    /// It keeps its objective because it was told to, not because the player chose.
    pub is_ordered: bool,
    /// It has reached the place that it was ordered to take.
    has_arrived: bool,
    pub charge_reach: Length,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Nerve {
    #[default]
    Steady,
    /// It could be mended, given a rest.
    Shaken,
    /// Its pips will soon rout it.
    Doomed,
    /// It is sound, but one failed test would push it off the table.
    Cornered,
}

/// `area`, a tenth of an inch smaller all round.
pub fn well_inside(area: &Rect) -> Rect {
    const MARGIN: i32 = 10;
    let centre = area.centre();
    Rect {
        min: Point {
            x: (area.min.x + MARGIN).min(centre.x),
            y: (area.min.y + MARGIN).min(centre.y),
        },
        max: Point {
            x: (area.max.x - MARGIN).max(centre.x),
            y: (area.max.y - MARGIN).max(centre.y),
        },
    }
}

impl Plan {
    pub fn new(army: &Army, style: &Style) -> Self {
        let Army { scenario, ground, enemy_rules, profiles, .. } = army;

        let points = |unit: UnitId| {
            let profile = &profiles[unit];
            army.rules.victory.stand_value(scenario.units[unit].arm) as f32
                * if profile.is_gun { 1.0 } else { profile.figures as f32 }
        };
        let usual = army.enemies.clone().map(points).sum::<f32>() / army.enemies.len() as f32;
        let enemy = |unit| {
            let above_usual = if usual > 0.0 { (points(unit) / usual - 1.0).min(2.0) } else { 0.0 };
            let extra =
                style.prize * above_usual + if profiles[unit].is_gun { style.gun } else { 0.0 };
            Enemy {
                prize: in_rank_units((1.0 + extra).max(0.1)) | (!(unit as u32) & UNIT_BITS),
                value: 0,
                eviction: 0.0,
            }
        };
        let friend = |unit: UnitId| {
            let profile = &profiles[unit];
            let charge_reach =
                if profile.charges { ground.furthest(profile.movement) } else { Length::ZERO };
            Friend { charge_reach, ..Friend::default() }
        };
        let strongpoint = |objective: &Objective| {
            let mut spots =
                ground.advantage().iter().map(|area| well_inside(area).nearest(objective.at));
            spots.find(|spot| spot.is_within(objective.radius, objective.at))
        };
        let cover = if army.lore.cover_saving > 0.0 { ground.cover() } else { &[] };
        let is_special = |&unit: &UnitId| {
            profiles[unit].is_gun
                || profiles[unit].wait_until > 1
                || scenario.units[unit].order.is_some()
        };
        let hits_per_figure = enemy_rules.hits_per_figure as f32;
        Self {
            enemy_musketry: enemy_rules.infantry.range.max(enemy_rules.cavalry.range),
            shelters: cover.iter().chain(ground.advantage()).map(well_inside).collect(),
            focus: (
                in_rank_units(style.focus / hits_per_figure),
                (style.focus_limit * hits_per_figure) as i32,
            ),
            wear: (style.wear
                * army.lore.mean_card
                * (enemy_rules.pips_per_hit << WEAR_BITS) as f32) as i64,
            holder: in_rank_units(style.holder),
            special: army.friends.clone().filter(is_special).collect(),
            enemies: (0..scenario.units.len()).map(enemy).collect(),
            friends: (0..scenario.units.len()).map(friend).collect(),
            strongpoints: scenario.objectives.iter().map(strongpoint).collect(),
            keepers: vec![0; scenario.objectives.len()],
            remoteness: Handicaps::new(army.enemies.clone()),
            unavailable: Handicaps::new(army.friends.clone()),
            is_ahead: false,
            turn: 0,
            setbacks: [0; 2],
        }
    }

    pub fn forget(&mut self) {
        self.turn = 0;
        self.special.iter().for_each(|&unit| self.friends[unit].has_arrived = false);
    }

    #[inline(always)]
    pub fn revise(&mut self, view: View<'_>, style: &Style, quartermaster: &Quartermaster) {
        let is_new_turn = std::mem::replace(&mut self.turn, view.turn()) != view.turn();
        let mut has_news = |side| {
            std::mem::replace(&mut self.setbacks[side], view.setbacks(side)) != view.setbacks(side)
                || is_new_turn
        };
        let (of_friends, of_enemies) = (has_news(view.side), has_news(view.side.enemy()));
        // In the last turn, who stands on which objective is too important to go by memory.
        if of_enemies || view.turn() == view.scenario.turns {
            self.size_up_enemies(view, style, is_new_turn);
        }
        if of_friends {
            self.is_ahead = view.lead() > 0;
            self.assign_duties(view, style, quartermaster);
        }
    }

    /// Every unit shares one ranking of targets, which is what concentrates their fire.
    #[inline(never)]
    fn size_up_enemies(&mut self, view: View<'_>, style: &Style, is_new_turn: bool) {
        let (objectives, formation) = (&view.scenario.objectives, view.enemy_formation());
        let (for_each_hit, most_hits) = self.focus;
        for enemy in view.enemies.clone() {
            let prize = self.enemies[enemy].prize;
            self.enemies[enemy] = Enemy {
                value: prize + for_each_hit * view.troops(enemy).hits.min(most_hits) as u32,
                prize,
                eviction: 0.0,
            };
        }
        for (objective, owner) in objectives.iter().zip(view.field().owners()) {
            let holders = formation.count_near(objective.at, objective.radius) as f32;
            if holders > 0.0 {
                let eviction = if *owner == Some(view.side) {
                    0.0
                } else {
                    style.storm * stake(view, objective) / (holders * holders)
                };
                formation.each_near(objective.at, objective.radius, |enemy| {
                    self.enemies[enemy].value += self.holder;
                    self.enemies[enemy].eviction = eviction;
                });
            }
        }
        if is_new_turn {
            self.remoteness.by_distance(
                formation,
                objectives.iter().map(|objective| objective.at),
                style.objective_pull,
            );
        }
    }

    #[inline(never)]
    fn assign_duties(&mut self, view: View<'_>, style: &Style, quartermaster: &Quartermaster) {
        self.unavailable.clear();
        self.keepers.fill(0);
        for unit in view.friends.clone() {
            self.friends[unit].keeps = None;
        }
        let is_steady = |unit| Nerve::of(view, style, quartermaster, unit) == Nerve::Steady;
        self.follow_orders(view, is_steady);

        // Each objective gets the nearest free unit, and then more if the enemy is near it.
        for wanted in 1..style.keepers as i32 + 1 {
            for (position, objective) in view.scenario.objectives.iter().enumerate() {
                let is_worth_keeping = objective.value > 0 || objective.wins_for.is_some();
                if self.keepers[position] >= wanted
                    || !is_worth_keeping
                    || (wanted > 1 && !self.is_threatened(view, objective))
                {
                    continue;
                }
                while let Some(unit) =
                    view.field().formation(view.side).nearest(objective.at, &self.unavailable)
                {
                    self.unavailable.exclude(unit);
                    if is_steady(unit) {
                        self.friends[unit].keeps = Some(position as u8);
                        self.keepers[position] += 1;
                        break;
                    }
                }
            }
        }
    }

    #[inline]
    fn follow_orders(&mut self, view: View<'_>, is_steady: impl Fn(UnitId) -> bool) {
        for &unit in self.special.iter().filter(|&&unit| view.field().is_on_table(unit)) {
            let (friend, profile) = (&mut self.friends[unit], &view.profiles[unit]);
            let goal = view.unit(unit).order.and_then(|order| match order {
                Order::Hold(place) => Some(place),
                Order::Take(place) => {
                    friend.has_arrived |= match place {
                        Place::Objective(objective) => {
                            view.field().owners()[objective] == Some(view.side)
                        }
                        Place::Terrain(terrain) => {
                            view.scenario.terrain[terrain].area.contains(view.place(unit))
                        }
                    };
                    (!friend.has_arrived).then_some(place)
                }
            });
            (friend.is_ordered, friend.post) = (goal.is_some(), None);
            match goal {
                Some(Place::Terrain(terrain)) => friend.post = Some(terrain as u8),
                Some(Place::Objective(objective)) if is_steady(unit) => {
                    friend.keeps = Some(objective as u8);
                    self.keepers[objective] += 1;
                }
                _ => {}
            }
            let has_better_uses = profile.is_gun && view.field().on_table(view.side) > 1;
            if goal.is_some() || has_better_uses || view.turn() < profile.wait_until {
                self.unavailable.exclude(unit);
            }
        }
    }

    /// Whether an enemy is within a musket shot of the objective's rim.
    #[inline(always)]
    pub fn is_threatened(&self, view: View<'_>, objective: &Objective) -> bool {
        view.enemy_formation().any_near(objective.at, objective.radius + self.enemy_musketry)
    }
}

impl Nerve {
    /// How a unit will fare, once its brigade has mended what it can.
    #[inline(always)]
    pub fn of(view: View<'_>, style: &Style, quartermaster: &Quartermaster, unit: UnitId) -> Self {
        if view.sheet(unit).pips == 0 {
            Self::Steady
        } else {
            Self::with_pips(view, style, quartermaster, unit)
        }
    }

    #[inline(never)]
    fn with_pips(
        view: View<'_>,
        style: &Style,
        quartermaster: &Quartermaster,
        unit: UnitId,
    ) -> Self {
        let (morale, sheet, lore) = (&view.rules.morale, view.sheet(unit), &view.lore);
        let tests_left = view.tests_left() as f32;
        let tests = if morale.pips != Pips::Haunt {
            1.0
        } else if tests_left < style.foresight {
            tests_left
        } else {
            style.foresight
        };
        let outlook = |pips: f32| {
            let cards = lore.mean_card * pips;
            if (sheet.level - morale.rout_at) as f32 - cards * tests <= style.doomed {
                Self::Doomed
            } else if (sheet.level - morale.rout_at.max(0)) as f32 - cards <= style.shaken {
                Self::Shaken
            } else {
                Self::Steady
            }
        };
        if tests_left == 0.0 {
            return Self::Steady;
        }
        let sound = || {
            let is_cornered = view.troops(unit).failures > 0 && is_at_the_edge(view, unit);
            if is_cornered { Self::Cornered } else { Self::Steady }
        };
        if outlook(sheet.pips as f32) == Self::Steady {
            return sound();
        }
        let relief = if quartermaster.is_judging(view) {
            style.relief * (view.purse(unit) as f32 + lore.income) / lore.mending_price
        } else {
            0.0
        };
        match outlook((sheet.pips as f32 - relief).max(0.0)) {
            Self::Steady => sound(),
            worse => worse,
        }
    }
}

/// Whether one failed test would push the unit off the table.
#[inline]
pub fn is_at_the_edge(view: View<'_>, unit: UnitId) -> bool {
    view.field().would_fall_off(
        &view.scenario,
        &view.rules.table,
        view.unit(unit),
        view.rules.morale.fall_back,
    )
}

/// An objective's worth in hits. One that wins the battle is worth the enemy's whole army.
pub fn stake(view: View<'_>, objective: &Objective) -> f32 {
    if objective.wins_for.is_some() {
        let figures: i32 = view.enemies.clone().map(|enemy| view.profiles[enemy].figures).sum();
        return figures as f32 * view.enemy_rules.hits_per_figure as f32;
    }
    objective.value as f32 * view.lore.victory_point
}
