//! Questions about the table that both the rules and the players ask.

use super::rules::LostAtEdge;
use super::{BrigadeId, Field, Mover, Objective, Outfit, Pace, Points, Scenario, Status, UnitId};
use crate::engine::Side;
use sandtable_ground::{Crowd, Length, Point, Rect};

/// The scenario, and the field as it stands. Nothing in it is hidden from anyone.
#[derive(Clone, Copy)]
pub struct Board<'a> {
    pub scenario: &'a Scenario,
    pub field: &'a Field,
}

impl<'a> Board<'a> {
    #[inline(always)]
    pub fn place(self, unit: UnitId) -> Point {
        self.field.place(unit)
    }

    #[inline(always)]
    pub fn status(self, unit: UnitId) -> &'a Status {
        &self.field.status[unit]
    }

    #[inline(always)]
    pub fn outfit(self, unit: UnitId) -> &'a Outfit {
        &self.scenario.outfits[unit]
    }

    /// Those of a side's units that are on the table.
    #[inline(always)]
    pub fn units(self, side: Side) -> impl Iterator<Item = UnitId> + Clone {
        self.scenario.army(side).filter(move |&unit| self.field.is_on_table(unit))
    }

    /// The same for a brigade.
    #[inline(always)]
    pub fn members(self, brigade: BrigadeId) -> impl Iterator<Item = UnitId> + Clone {
        let units = self.scenario.brigades[brigade].units.iter().copied();
        units.filter(move |&unit| self.field.is_on_table(unit))
    }

    /// The middle of the ground that a brigade stands on, if it is on the table.
    #[inline]
    pub fn centre_of(self, brigade: BrigadeId) -> Option<Point> {
        Rect::around(self.members(brigade).map(|unit| self.place(unit))).map(|area| area.centre())
    }

    /// One move over open ground.
    #[inline(always)]
    pub fn allowance(self, unit: UnitId) -> Length {
        let outfit = self.outfit(unit);
        if self.status(unit).limbered { outfit.limbered_movement } else { outfit.movement }
    }

    #[inline(always)]
    pub fn may_move(self, unit: UnitId) -> bool {
        !self.status(unit).in_contact && self.field.turn >= self.status(unit).wait_until
    }

    #[inline(always)]
    pub fn mover(self, unit: UnitId, pace: Pace) -> Mover<'a> {
        Mover::new(self, unit, pace)
    }

    #[inline(always)]
    pub(super) fn crowd(self, side: Side, mover: UnitId) -> Crowd<'a> {
        Crowd {
            places: &self.field.places,
            mover,
            friends: self.field.formation(side),
            enemies: self.field.formation(side.enemy()),
            frontage: self.scenario.frontage(),
            ground: self.field.ground(side),
        }
    }

    /// The nearest point of the unit's home edge.
    #[inline]
    pub fn home(self, unit: UnitId) -> Point {
        self.field.layout.edges[self.scenario.side_of(unit)]
            .foot(&self.scenario.table, self.place(unit))
    }

    /// Whether `goal` is nearer to the unit's home edge than the unit is.
    #[inline]
    pub fn is_nearer_home(self, unit: UnitId, goal: Point) -> bool {
        let (edge, table) =
            (self.field.layout.edges[self.scenario.side_of(unit)], &self.scenario.table);
        let room = |place: Point| place.distance_squared(edge.foot(table, place));
        room(table.nearest(goal)) < room(self.place(unit))
    }

    /// Whether falling back `distance` would lose the unit.
    #[inline]
    pub fn would_fall_off(self, unit: UnitId, distance: Length) -> bool {
        let (place, home) = (self.place(unit), self.home(unit));
        let room = Length((home.x - place.x).abs() + (home.y - place.y).abs());
        match self.scenario.rules[self.scenario.side_of(unit)].lost_at_edge {
            LostAtEdge::SecondTime => distance > room && room == Length::ZERO,
            LostAtEdge::FirstTime => distance > room,
            LostAtEdge::Never => false,
        }
    }

    /// The first objective that the unit stands on.
    #[inline]
    pub fn objective_under(self, unit: UnitId) -> Option<&'a Objective> {
        let place = self.place(unit);
        self.field.objectives().iter().find(|objective| objective.holds(place))
    }

    /// The first of the nearest that `is_wanted`.
    #[inline(always)]
    pub fn nearest_objective(
        self,
        from: Point,
        is_wanted: impl Fn(&Objective) -> bool,
    ) -> Option<&'a Objective> {
        let (mut nearest, mut least) = (None, i64::MAX);
        for objective in self.field.objectives().iter().filter(|objective| is_wanted(objective)) {
            let distance = objective.at.distance_squared(from);
            (nearest, least) =
                if distance < least { (Some(objective), distance) } else { (nearest, least) };
        }
        nearest
    }

    /// Whether an enemy is within `reach` of the unit, and in sight.
    #[inline(never)]
    pub fn sees_an_enemy(self, unit: UnitId, reach: Length) -> bool {
        let (here, side, mut sees) = (self.place(unit), self.scenario.side_of(unit), false);
        self.field.formation(side.enemy()).each_near(here, reach, |enemy| {
            sees = sees || self.field.ground(side).in_sight(here, self.place(enemy))
        });
        sees
    }

    /// Whether contact lets `unit` fire at `target`: only at its opponent if it is in contact
    /// itself, and at another's only if `into_contact`.
    #[inline(always)]
    pub fn has_a_clear_shot(self, unit: UnitId, target: UnitId, into_contact: bool) -> bool {
        if self.status(unit).in_contact {
            self.field.opponents(unit).any(|opponent| opponent == target)
        } else {
            into_contact || !self.status(target).in_contact
        }
    }

    #[inline]
    pub fn points(self, side: Side) -> Points {
        let held = self.field.objectives().iter().filter(|objective| objective.owner == Some(side));
        Points {
            stands: self.field.scored[side],
            objectives: held.map(|objective| objective.value).sum(),
        }
    }

    /// Victory points ahead of the enemy, as things stand.
    #[inline]
    pub fn lead(self, side: Side) -> i64 {
        i64::from(self.points(side).total()) - i64::from(self.points(side.enemy()).total())
    }

    /// Whether the side wins by leaving, may start for its edge, and still has stands enough.
    #[inline(always)]
    pub fn can_escape(self, side: Side) -> bool {
        self.field
            .layout
            .retreat
            .is_some_and(|retreat| retreat.side == side && self.field.turn >= retreat.from)
            && self.spare_stands(side) >= 0
    }

    /// How many more stands a retiring side can lose, and still get enough away.
    #[inline(never)]
    pub fn spare_stands(self, side: Side) -> i32 {
        let left = self
            .scenario
            .army(side)
            .filter(|&unit| self.field.is_on_table(unit) || self.field.is_to_arrive(unit));
        left.map(|unit| self.status(unit).stands).sum::<i32>() - self.field.to_save
    }
}
