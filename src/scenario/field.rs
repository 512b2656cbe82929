//! The table as it is set up for one battle.

use sandtable_ground::{Crowd, Formation, Ground, Point, Slots};

use super::{Layout, Objective, Scenario, UnitId};
use crate::dice::Dice;
use crate::game::{Observer, Side};

#[derive(Clone, Debug)]
pub struct Field {
    pub layout: Layout,
    /// Of the units that a generator has placed so far, and [`Point::AWAY`] for any other.
    places: Slots<Point>,
    /// The same places again, for searching.
    formations: [Formation; 2],
}

impl Field {
    pub fn set_up(scenario: &Scenario, dice: &mut impl Dice, observer: &mut impl Observer) -> Self {
        let mut field = Self {
            layout: scenario.layout.clone(),
            places: Slots::filled(Point::AWAY),
            formations: Side::BOTH.map(|side| Formation::new(scenario.army(side), &scenario.table)),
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

    pub(super) fn put(&mut self, side: Side, unit: UnitId, place: Point) {
        self.places[unit] = place;
        self.formations[side].set(unit, place);
    }

    pub(super) fn crowd(&self, scenario: &Scenario, mover: UnitId) -> Crowd<'_> {
        let side = scenario.side_of(mover);
        Crowd {
            places: &self.places,
            mover,
            friends: &self.formations[side],
            enemies: &self.formations[side.enemy()],
            frontage: scenario.frontage,
            ground: self.ground(side),
        }
    }
}
