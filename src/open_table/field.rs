//! Where everyone stands and who owns what. All of it is in plain view of both players.

use super::rules::LostAtEdge;
use super::{Scenario, TableRules, Unit, UnitId};
use crate::engine::{Loss, Side};
use crate::ground::{Crowd, Length, Point};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Presence {
    ToArrive,
    OnTable,
    Gone(Loss),
}

/// What comes of having to fall back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FallBack {
    To(Point),
    OffTheEdge,
}

#[derive(Clone, Debug)]
pub struct Field {
    /// [`Point::AWAY`] for a unit that is not on the table.
    places: Vec<Point>,
    presence: Vec<Presence>,
    on_table: [usize; 2],
    to_arrive: [usize; 2],
    owners: Vec<Option<Side>>,
}

impl Field {
    pub fn new(scenario: &Scenario) -> Self {
        let units = scenario.units.len();
        let mut field = Self {
            places: vec![Point::AWAY; units],
            presence: vec![Presence::ToArrive; units],
            on_table: [0; 2],
            to_arrive: [0; 2],
            owners: vec![None; scenario.objectives.len()],
        };
        field.reset(scenario);
        field
    }

    /// Sets out the units that are there from the first turn.
    pub fn reset(&mut self, scenario: &Scenario) {
        self.places.fill(Point::AWAY);
        self.presence.fill(Presence::ToArrive);
        self.on_table = [0; 2];
        self.to_arrive = Side::BOTH.map(|side| scenario.army(side).len());
        for unit in scenario.units.iter().filter(|unit| unit.arrives == 1) {
            self.bring_on(unit, unit.start);
        }
        for (owner, objective) in self.owners.iter_mut().zip(&scenario.objectives) {
            *owner = objective.owner;
        }
    }

    #[inline]
    pub fn places(&self) -> &[Point] {
        &self.places
    }

    #[inline]
    pub fn presence(&self, unit: UnitId) -> Presence {
        self.presence[unit]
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

    #[inline]
    pub fn crowd<'a>(
        &'a self,
        scenario: &'a Scenario,
        rules: &TableRules,
        mover: &Unit,
    ) -> Crowd<'a> {
        Crowd {
            places: &self.places,
            mover: mover.id,
            enemies: scenario.army(mover.side.enemy()),
            frontage: rules.frontage,
            table: &scenario.grounds[mover.side].table,
        }
    }

    #[inline]
    pub fn move_to(&mut self, unit: UnitId, place: Point) {
        debug_assert!(self.is_on_table(unit));
        self.places[unit] = place;
    }

    /// Places a unit that is due, at its spot or beside it. With no room anywhere near, it waits a turn.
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
        let place = self.crowd(scenario, rules, unit).nearest_room(unit.start)?;
        self.bring_on(unit, place);
        Some(place)
    }

    fn bring_on(&mut self, unit: &Unit, place: Point) {
        (self.places[unit.id], self.presence[unit.id]) = (place, Presence::OnTable);
        self.to_arrive[unit.side] -= 1;
        self.on_table[unit.side] += 1;
    }

    pub fn remove(&mut self, unit: &Unit, how: Loss) {
        debug_assert!(self.is_on_table(unit.id));
        (self.places[unit.id], self.presence[unit.id]) = (Point::AWAY, Presence::Gone(how));
        self.on_table[unit.side] -= 1;
    }

    /// The nearest point of the unit's home edge.
    pub fn home(&self, scenario: &Scenario, unit: &Unit) -> Point {
        scenario.edges[unit.side].foot(&scenario.grounds[unit.side].table, self.places[unit.id])
    }

    /// Whether falling back `distance` would lose the unit.
    pub fn would_fall_off(
        &self,
        scenario: &Scenario,
        rules: &TableRules,
        unit: &Unit,
        distance: Length,
    ) -> bool {
        let room = self.places[unit.id].distance(self.home(scenario, unit));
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
        distance: Length,
    ) -> FallBack {
        let place = self.places[unit.id];
        if self.would_fall_off(scenario, rules, unit, distance) {
            FallBack::OffTheEdge
        } else if distance == Length::ZERO || place == self.home(scenario, unit) {
            FallBack::To(place)
        } else {
            FallBack::To(
                self.crowd(scenario, rules, unit).fall_back(scenario.edges[unit.side], distance),
            )
        }
    }

    /// Passes an objective to a side that alone has a unit within its radius. Returns a new owner.
    pub fn settle_objective(&mut self, scenario: &Scenario, position: usize) -> Option<Side> {
        let objective = &scenario.objectives[position];
        let is_there = |side| {
            self.places[scenario.army(side)]
                .iter()
                .any(|place| place.is_within(objective.radius, objective.at))
        };
        let alone = match Side::BOTH.map(is_there) {
            [true, false] => Side::First,
            [false, true] => Side::Second,
            _ => return None,
        };
        (self.owners[position].replace(alone) != Some(alone)).then_some(alone)
    }
}
