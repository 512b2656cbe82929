//! Finds squares for the units that give none.

use super::{Area, Board, Rows, Square, UnitId};
use crate::engine::{Recruit, deploy, is_placed};
use crate::input::{Problem, gather};
use sandtable_ground::{HomeZone, Point};

/// What deployment needs to know of a unit.
#[derive(Clone, Copy)]
pub struct Footing {
    /// Those that have the same stand together.
    pub group: usize,
    /// In squares.
    pub width: i32,
    pub keeps_back: bool,
}

impl Board {
    /// The middle square of each unit. `covers` is all that a unit would take up about a middle
    /// square, and `is_firm` says whether it may stand there.
    pub fn deploy(
        &self,
        rows: &Rows<'_>,
        footings: &[Footing],
        covers: impl Fn(UnitId, Square) -> Area,
        is_firm: impl Fn(Area) -> bool,
    ) -> Result<Vec<Square>, Problem> {
        let (point, square) = (|Square { x, y }| Point { x, y }, |Point { x, y }| Square { x, y });
        let recruits =
            gather(rows.units.iter().zip(footings).enumerate().map(|(unit, (row, footing))| {
                let Footing { group, width, keeps_back } = *footing;
                let place = is_placed(row)?.then(|| self.map.read_square(row)).transpose()?;
                Ok(Recruit {
                    row,
                    side: self.side_of(unit),
                    group,
                    width,
                    keeps_back,
                    place: place.map(point),
                })
            }))?;
        let corner = Point { x: self.map.width - 1, y: self.map.depth - 1 };
        let zones = self.edges.map(|edge| HomeZone { edge, corner, pitch: 1, gap: 1 });
        let places = deploy(&recruits, zones, |unit, place, others| {
            let area = covers(unit, square(place));
            let is_clear = |(other, place): (UnitId, &Option<Point>)| {
                place.is_none_or(|place| covers(other, square(place)).distance(area) > 0)
            };
            self.map.holds(area) && is_firm(area) && others.iter().enumerate().all(is_clear)
        })?;
        Ok(places.into_iter().map(square).collect())
    }
}
