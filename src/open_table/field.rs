//! Where everyone stands and who owns what. All of it is in plain view of both players.

use super::rules::LostAtEdge;
use super::{Scenario, TableRules, Unit, UnitId};
use crate::engine::Side;
use crate::ground::{Crowd, Formation, Ground, Length, Point, Ray, Slots};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Presence {
    ToArrive,
    OnTable,
    Gone,
}

/// What comes of having to fall back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FallBack {
    To(Point),
    OffTheEdge,
}

#[derive(Clone, Debug)]
pub struct Field {
    units: usize,
    /// [`Point::AWAY`] for a unit that is not on the table.
    places: Slots<Point>,
    /// The same places again, for searching.
    formations: [Formation; 2],
    presence: Slots<Presence>,
    on_table: [usize; 2],
    to_arrive: [usize; 2],
    owners: Vec<Option<Side>>,
}

impl Field {
    pub fn new(scenario: &Scenario) -> Self {
        let mut field = Self {
            units: scenario.units.len(),
            places: Slots::filled(Point::AWAY),
            formations: Side::BOTH
                .map(|side| Formation::new(scenario.army(side), &scenario.grounds[side].table)),
            presence: Slots::filled(Presence::ToArrive),
            on_table: [0; 2],
            to_arrive: [0; 2],
            owners: vec![None; scenario.objectives.len()],
        };
        field.reset(scenario);
        field
    }

    /// Sets out the units that are there from the first turn.
    pub fn reset(&mut self, scenario: &Scenario) {
        self.on_table = [0; 2];
        self.to_arrive = Side::BOTH.map(|side| scenario.army(side).len());
        for unit in &scenario.units {
            if unit.arrives == 1 {
                self.bring_on(unit, unit.start);
            } else {
                self.put(unit, Point::AWAY, Presence::ToArrive);
            }
        }
        for (owner, objective) in self.owners.iter_mut().zip(&scenario.objectives) {
            *owner = objective.owner;
        }
    }

    /// As `clone_from`, but without allocating.
    pub fn copy_from(&mut self, other: &Self) {
        let Self { units, places, formations, presence, on_table, to_arrive, owners } = other;
        self.places.copy_from(places, *units);
        self.presence.copy_from(presence, *units);
        self.formations.clone_from(formations);
        self.owners.clone_from(owners);
        (self.units, self.on_table, self.to_arrive) = (*units, *on_table, *to_arrive);
    }

    /// Of both sides, on the table or not.
    pub fn units(&self) -> usize {
        self.units
    }

    #[inline]
    pub fn place(&self, unit: UnitId) -> Point {
        self.places[unit]
    }

    #[inline]
    pub fn formation(&self, side: Side) -> &Formation {
        &self.formations[side]
    }

    #[inline]
    pub fn is_on_table(&self, unit: UnitId) -> bool {
        self.presence[unit] == Presence::OnTable
    }

    #[inline]
    pub fn on_table(&self, side: Side) -> usize {
        self.on_table[side]
    }

    #[inline]
    pub fn to_arrive(&self, side: Side) -> usize {
        self.to_arrive[side]
    }

    #[inline]
    pub fn owners(&self) -> &[Option<Side>] {
        &self.owners
    }

    #[inline(always)]
    pub fn crowd<'a>(
        &'a self,
        ground: &'a Ground,
        rules: &TableRules,
        side: Side,
        mover: UnitId,
    ) -> Crowd<'a> {
        Crowd {
            places: &self.places,
            mover,
            friends: &self.formations[side],
            enemies: &self.formations[side.enemy()],
            frontage: rules.frontage,
            ground,
        }
    }

    #[inline]
    pub fn move_to(&mut self, unit: &Unit, place: Point) {
        debug_assert!(self.is_on_table(unit.id));
        self.put(unit, place, Presence::OnTable);
    }

    #[inline]
    fn put(&mut self, unit: &Unit, place: Point, presence: Presence) {
        (self.places[unit.id], self.presence[unit.id]) = (place, presence);
        self.formations[unit.side].set(unit.id, place);
    }

    /// Places a unit that is due, at its spot or beside it. With no room anywhere near, it waits a
    /// turn.
    pub fn arrive(
        &mut self,
        scenario: &Scenario,
        rules: &TableRules,
        unit: &Unit,
        turn: u16,
    ) -> Option<Point> {
        if self.presence[unit.id] != Presence::ToArrive || unit.arrives > turn {
            return None;
        }
        let place = self
            .crowd(&scenario.grounds[unit.side], rules, unit.side, unit.id)
            .nearest_room(unit.start)?;
        self.bring_on(unit, place);
        Some(place)
    }

    fn bring_on(&mut self, unit: &Unit, place: Point) {
        self.put(unit, place, Presence::OnTable);
        self.to_arrive[unit.side] -= 1;
        self.on_table[unit.side] += 1;
    }

    pub fn remove(&mut self, unit: &Unit) {
        debug_assert!(self.is_on_table(unit.id));
        self.put(unit, Point::AWAY, Presence::Gone);
        self.on_table[unit.side] -= 1;
    }

    /// The nearest point of the unit's home edge.
    #[inline]
    pub fn home(&self, scenario: &Scenario, unit: &Unit) -> Point {
        scenario.edges[unit.side].foot(&scenario.grounds[unit.side].table, self.places[unit.id])
    }

    /// Whether falling back `distance` would lose the unit.
    #[inline]
    pub fn would_fall_off(
        &self,
        scenario: &Scenario,
        rules: &TableRules,
        unit: &Unit,
        distance: Length,
    ) -> bool {
        let (place, home) = (self.places[unit.id], self.home(scenario, unit));
        let room = Length((home.x - place.x).abs() + (home.y - place.y).abs());
        match rules.lost_at_edge {
            LostAtEdge::SecondTime => distance > room && room == Length::ZERO,
            LostAtEdge::FirstTime => distance > room,
            LostAtEdge::Never => false,
        }
    }

    /// Works out a fall-back, without making it. Terrain does not slow one.
    pub fn fall_back(
        &self,
        scenario: &Scenario,
        rules: &TableRules,
        unit: &Unit,
        mut distance: Length,
    ) -> FallBack {
        let place = self.places[unit.id];
        if rules.slow_fall_backs {
            // Past the edge there is no terrain to measure, so only a shortfall counts.
            let way_home = Ray::between(place, self.home(scenario, unit));
            let covered = scenario.grounds[unit.side].reach(&way_home, distance);
            if covered < way_home.length {
                distance = Length(covered as i32);
            }
        }
        if self.would_fall_off(scenario, rules, unit, distance) {
            FallBack::OffTheEdge
        } else if distance == Length::ZERO || place == self.home(scenario, unit) {
            FallBack::To(place)
        } else {
            FallBack::To(
                self.crowd(&scenario.grounds[unit.side], rules, unit.side, unit.id)
                    .fall_back(scenario.edges[unit.side], distance),
            )
        }
    }

    /// Passes an objective to a side that alone has a unit within its radius. Returns a new owner.
    pub fn settle_objective(&mut self, scenario: &Scenario, position: usize) -> Option<Side> {
        let objective = &scenario.objectives[position];
        let is_there = |side: Side| {
            let mut is_there = false;
            self.formations[side].each_near(objective.at, objective.radius, |unit| {
                is_there |= self.places[unit].is_within(objective.radius, objective.at)
            });
            is_there
        };
        // Unless the owner's enemy is there, nothing changes.
        if self.owners[position].is_some_and(|owner| !is_there(owner.enemy())) {
            return None;
        }
        let alone = match [is_there(Side::First), is_there(Side::Second)] {
            [true, false] => Side::First,
            [false, true] => Side::Second,
            _ => return None,
        };
        (self.owners[position].replace(alone) != Some(alone)).then_some(alone)
    }
}
