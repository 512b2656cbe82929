//! Sizing up the table: which enemies matter most, and who goes to which objective.

use super::Style;
use crate::engine::Side;
use crate::ground::{Length, Point};
use crate::open_table::{Arm, Order, Place, UnitId};
use crate::systems::staff_points::game::Variant;
use crate::systems::staff_points::rules::Pips;
use crate::systems::staff_points::sequence::Card;
use crate::systems::staff_points::view::View;

#[derive(Clone, Debug)]
pub struct Plan {
    /// By unit; only the enemy's are used.
    pub enemies: Vec<Enemy>,
    /// By unit; only its own are used.
    pub friends: Vec<Friend>,
    pub objectives: Vec<Contest>,
    /// Its own move-or-fire cards after this one.
    pub cards_left: i32,
    pub tests_left: i32,
    pub is_ahead: bool,
    /// The furthest that any enemy fires, guns apart.
    pub enemy_musketry: Length,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Enemy {
    /// What a hit on it is worth before counting the hits that it has taken.
    pub value: f32,
    /// The part of that which never changes.
    prize: f32,
    /// The objective that it stands on.
    pub holds: Option<usize>,
    /// Its squared distance from the nearest objective.
    pub remoteness: i64,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Friend {
    pub nerve: Nerve,
    /// The objective that it has been sent to stand on.
    pub keeps: Option<usize>,
    /// It has reached the place that it was ordered to take.
    has_arrived: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Nerve {
    #[default]
    Steady,
    /// It could be mended, given a rest.
    Shaken,
    /// Its pips will rout it before the battle ends.
    Doomed,
}

/// How things stand at an objective.
#[derive(Clone, Copy, Debug, Default)]
pub struct Contest {
    pub friends_on: i32,
    pub enemies_on: i32,
    /// Within a musket shot of its rim.
    pub friends_near: i32,
    pub enemies_near: i32,
    keepers: i32,
}

impl Plan {
    pub fn new(game: &Variant, side: Side, style: &Style) -> Self {
        let (scenario, victory) = (&game.scenario, &game.rules[side].victory);
        let points = |unit: UnitId| match scenario.units[unit].arm {
            Arm::Artillery => victory.stand_value(Arm::Artillery) as f32,
            arm => victory.stand_value(arm) as f32 * game.profiles[unit].figures as f32,
        };
        let enemy_army = scenario.army(side.enemy());
        let usual = enemy_army.clone().map(points).sum::<f32>() / enemy_army.len() as f32;
        let enemy = |unit| {
            let prize =
                if usual > 0.0 { style.prize * (points(unit) / usual - 1.0).min(2.0) } else { 0.0 };
            Enemy { prize: (1.0 + prize).max(0.1), ..Enemy::default() }
        };
        let enemy_rules = &game.rules[side.enemy()];
        Self {
            enemies: (0..scenario.units.len()).map(enemy).collect(),
            friends: vec![Friend::default(); scenario.units.len()],
            objectives: vec![Contest::default(); scenario.objectives.len()],
            cards_left: 0,
            tests_left: 0,
            is_ahead: false,
            enemy_musketry: enemy_rules.infantry.range.max(enemy_rules.cavalry.range),
        }
    }

    pub fn forget(&mut self) {
        self.friends.fill(Friend::default());
    }

    pub fn revise(&mut self, view: &View<'_>, style: &Style) {
        self.cards_left = view.left_in_battle(Card::MoveOrFire(view.side));
        self.tests_left = view.left_in_battle(Card::Morale(view.side));
        self.is_ahead = view.lead() > 0;
        self.objectives.fill(Contest::default());
        self.size_up_enemies(view, style);
        self.size_up_friends(view, style);
        self.send_keepers(view, style);
    }

    fn size_up_enemies(&mut self, view: &View<'_>, style: &Style) {
        let objectives = &view.game.scenario.objectives;
        for (unit, place) in view.enemies().filter(|&(_, place)| place != Point::AWAY) {
            let (mut holds, mut remoteness) =
                (None, if objectives.is_empty() { 0 } else { i64::MAX });
            for (position, (objective, contest)) in
                objectives.iter().zip(&mut self.objectives).enumerate()
            {
                let distance = place.distance_squared(objective.at);
                remoteness = remoteness.min(distance);
                contest.enemies_near +=
                    i32::from(distance <= (objective.radius + self.enemy_musketry).squared());
                if distance <= objective.radius.squared() {
                    contest.enemies_on += 1;
                    holds = Some(position);
                }
            }
            let enemy = &mut self.enemies[unit];
            let failures = f32::from(view.troops(unit).failures.min(3));
            let value = enemy.prize
                + style.finish_off * failures
                + if holds.is_some() { style.holder } else { 0.0 };
            *enemy = Enemy { value: value.max(0.1), holds, remoteness, ..*enemy };
        }
    }

    fn size_up_friends(&mut self, view: &View<'_>, style: &Style) {
        let scenario = &view.game.scenario;
        for unit in view.friends() {
            let place = view.place(unit);
            self.friends[unit].keeps = None;
            if place == Point::AWAY {
                continue;
            }
            for (objective, contest) in scenario.objectives.iter().zip(&mut self.objectives) {
                let distance = place.distance_squared(objective.at);
                contest.friends_on += i32::from(distance <= objective.radius.squared());
                contest.friends_near +=
                    i32::from(distance <= (objective.radius + self.enemy_musketry).squared());
            }
            self.friends[unit].nerve = self.nerve(view, style, unit);
            if let Some(Order::Take(goal)) = view.unit(unit).order {
                self.friends[unit].has_arrived |= match goal {
                    Place::Objective(objective) => {
                        view.field().owners()[objective] == Some(view.side)
                    }
                    Place::Terrain(terrain) => scenario.terrain[terrain].area.contains(place),
                };
            }
            if let Some(Place::Objective(objective)) = self.ordered_to(view, unit)
                && self.friends[unit].nerve == Nerve::Steady
            {
                self.friends[unit].keeps = Some(objective);
                self.objectives[objective].keepers += 1;
            }
        }
    }

    /// The place that the unit's orders still send it to.
    #[inline]
    pub fn ordered_to(&self, view: &View<'_>, unit: UnitId) -> Option<Place> {
        match view.unit(unit).order? {
            Order::Take(_) if self.friends[unit].has_arrived => None,
            Order::Hold(place) | Order::Take(place) => Some(place),
        }
    }

    #[inline]
    fn nerve(&self, view: &View<'_>, style: &Style, unit: UnitId) -> Nerve {
        let (morale, sheet) = (&view.rules().morale, view.sheet(unit));
        if self.tests_left == 0 {
            return Nerve::Steady;
        }
        let cards = view.game.lore[view.side].mean_card * sheet.pips as f32;
        let margin = (sheet.level - morale.rout_at.max(0)) as f32;
        let tests = style.foresight.min(self.tests_left as f32);
        let loss = if morale.pips == Pips::Haunt { cards * tests } else { cards };
        if sheet.pips > 0 && (sheet.level - morale.rout_at) as f32 - loss <= style.doomed {
            Nerve::Doomed
        } else if sheet.pips > 0 && margin - cards <= style.shaken {
            Nerve::Shaken
        } else {
            Nerve::Steady
        }
    }

    /// Every objective gets its first keeper before any gets a second: the nearest free unit that
    /// is steady and not a gun.
    fn send_keepers(&mut self, view: &View<'_>, style: &Style) {
        let objectives = &view.game.scenario.objectives;
        for wanted in 1..=style.keepers as i32 {
            for (position, objective) in objectives.iter().enumerate() {
                let contest = self.objectives[position];
                let is_quiet = contest.enemies_near == 0 && wanted > 1;
                if contest.keepers >= wanted
                    || is_quiet
                    || (objective.value == 0 && objective.wins_for.is_none())
                {
                    continue;
                }
                let (mut nearest, mut least) = (None, Length(Point::AWAY.x / 2).squared());
                for unit in view.friends() {
                    let distance = view.place(unit).distance_squared(objective.at);
                    if distance < least && self.is_free_to_keep(view, unit) {
                        (nearest, least) = (Some(unit), distance);
                    }
                }
                if let Some(unit) = nearest {
                    self.friends[unit].keeps = Some(position);
                    self.objectives[position].keepers += 1;
                }
            }
        }
    }

    #[inline]
    fn is_free_to_keep(&self, view: &View<'_>, unit: UnitId) -> bool {
        let friend = &self.friends[unit];
        let is_suited =
            view.unit(unit).arm != Arm::Artillery || view.field().on_table(view.side) == 1;
        friend.keeps.is_none()
            && friend.nerve == Nerve::Steady
            && is_suited
            && self.ordered_to(view, unit).is_none()
            && view.turn() >= view.unit(unit).wait_until
    }
}
