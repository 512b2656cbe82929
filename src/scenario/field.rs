//! The table as it is set up for one battle.

use sandtable_ground::{Crowd, Ground, Point, Square};

use super::{Layout, Objective, Scenario, UnitId};
use crate::dice::Dice;
use crate::game::{Observer, Side};

#[derive(Clone, Debug)]
pub struct Field {
    pub layout: Layout,
    /// Of the units that a generator has placed so far, and [`Point::AWAY`] for any other.
    places: Vec<Point>,
}

impl Field {
    pub fn set_up(scenario: &Scenario, dice: &mut impl Dice, observer: &mut impl Observer) -> Self {
        let mut field = Self {
            layout: scenario.layout.clone(),
            places: vec![Point::AWAY; scenario.layout.postings.len()],
        };
        if let Some(generator) = &scenario.generator {
            generator.set_up((scenario, &mut field), dice, observer);
        }
        field
    }

    /// The stands that a retiring side must get off the table.
    pub fn to_save(&self, scenario: &Scenario) -> i32 {
        self.layout.retreat.map_or(0, |retreat| {
            let units = scenario.army(retreat.side).filter(|&unit| self.takes_part(unit));
            let stands = units.map(|unit| i64::from(scenario.outfits[unit].stands)).sum();
            retreat.share.times_rounded_up(stands) as i32
        })
    }

    pub fn ground(&self, side: Side) -> &Ground {
        &self.layout.grounds[side]
    }

    pub fn objectives(&self) -> &[Objective] {
        &self.layout.objectives
    }

    pub fn takes_part(&self, unit: UnitId) -> bool {
        self.layout.postings[unit].takes_part
    }

    pub(super) fn place(&self, unit: UnitId) -> Point {
        self.places[unit]
    }

    pub(super) fn put(&mut self, unit: UnitId, place: Point) {
        self.places[unit] = place;
    }

    /// The place of a unit whose middle is `at` a point or a cell.
    pub(super) fn standing(&self, scenario: &Scenario, unit: UnitId, at: Point) -> Point {
        scenario.grid.map_or(at, |grid| {
            let [x, y] = grid.cell(at);
            grid.place(scenario.line_about(unit, &self.layout, Square { x, y }))
        })
    }

    pub(super) fn has_room(&self, scenario: &Scenario, unit: UnitId, place: Point) -> bool {
        let crowd = self.crowd(scenario, unit);
        let Some(grid) = scenario.grid else { return crowd.has_room(place) };
        let mut others = crowd.friends.iter().chain(crowd.enemies);
        grid.has_all(grid.block(place))
            && !scenario.is_barred(unit, &self.layout, (grid, grid.block(place)))
            && others.all(|&other| other == Point::AWAY || grid.steps(other, place) > 0)
    }

    pub(super) fn nearest_room(
        &self,
        scenario: &Scenario,
        unit: UnitId,
        wanted: Point,
    ) -> Option<Point> {
        let Some(grid) = scenario.grid else {
            return self.crowd(scenario, unit).nearest_room(wanted);
        };
        let room = |at| {
            Some(self.standing(scenario, unit, at))
                .filter(|&own| self.has_room(scenario, unit, own))
        };
        room(wanted).or_else(|| {
            let mut centres = Vec::from_iter(grid.centres());
            centres.sort_by_key(|own| own.distance_squared(wanted));
            centres.into_iter().find_map(room)
        })
    }

    /// For finding room, which a unit needs from friends as from enemies.
    fn crowd(&self, scenario: &Scenario, unit: UnitId) -> Crowd<'_> {
        Crowd {
            start: self.places[unit],
            friends: &self.places[..unit],
            enemies: &self.places[unit + 1..],
            frontage: scenario.frontage,
            ground: self.ground(scenario.side_of(unit)),
        }
    }
}
