//! Finds places for the units of a fixed scenario that give none.

use super::{Scenario, Unit};
use crate::engine::{Recruit, Side, deploy};
use crate::input::{Cursor, Problem};
use sandtable_ground::{HomeZone, Length, Point};

impl Scenario {
    /// Brigade by brigade, with an inch between units, and never on ground that cannot be entered.
    pub(super) fn deploy(&mut self, rows: &[Cursor<'_>]) -> Result<(), Problem> {
        let (layout, frontage) = (&self.layout, self.frontage());
        let recruit = |(unit, row): (&Unit, _)| Recruit {
            row,
            side: unit.side,
            group: unit.brigade,
            width: 1,
            keeps_back: layout.postings[unit.id].arrives > 1,
            place: Some(layout.postings[unit.id].start).filter(|&start| start != Point::AWAY),
        };
        let recruits: Vec<_> = self.units.iter().zip(rows).map(recruit).collect();
        let zones = Side::BOTH.map(|side| HomeZone {
            edge: layout.edges[side],
            corner: self.table.max,
            pitch: (frontage + Length::INCH).0,
            gap: 1,
        });
        let places = deploy(&recruits, zones, |unit, place, others| {
            !layout.grounds[self.side_of(unit)].is_barred(place, place)
                && others.iter().flatten().all(|other| !other.is_within(frontage, place))
        })?;
        self.layout
            .postings
            .iter_mut()
            .zip(places)
            .for_each(|(posting, place)| posting.start = place);
        Ok(())
    }
}
