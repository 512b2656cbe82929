//! What any order of battle needs: a side for each unit, and a place for each that has none.

use super::Side;
use crate::input::{Cursor, Problem, both, gather};
use sandtable_ground::{HomeZone, Point};

pub const MOST_UNITS_A_SIDE: usize = 200;

/// The rows of a `list` of units, the first side's first. `sides_of` says whose a row is.
pub fn seat<'a>(
    list: &Cursor<'a>,
    (sides, keys): (&[String; 2], &[&str]),
    sides_of: impl Fn(&Cursor<'a>) -> Result<&'static [Side], Problem>,
) -> Result<Vec<(Side, Cursor<'a>)>, Problem> {
    let rows = list.list()?.into_iter().map(|row| {
        row.only(keys)?;
        let (own, _) = both(sides_of(&row), row.require("name").and_then(|name| name.name()))?;
        Ok(own.iter().map(move |&side| (side, row.clone())))
    });
    let mut seated: Vec<_> = gather(rows)?.into_iter().flatten().collect();
    seated.sort_by_key(|&(side, _)| side);
    for side in Side::BOTH {
        let count = seated.iter().filter(|(own, _)| *own == side).count();
        if !(1..=MOST_UNITS_A_SIDE).contains(&count) {
            return Err(list
                .problem(format!("has {count} units for {}", sides[side]))
                .help(format!("give each side from 1 to {MOST_UNITS_A_SIDE} units")));
        }
    }
    Ok(seated)
}

/// Whether a unit's row says where it stands.
pub fn is_placed(row: &Cursor<'_>) -> Result<bool, Problem> {
    match [row.get_unless_none("x"), row.get_unless_none("y")] {
        [Some(_), Some(_)] => Ok(true),
        [None, None] => Ok(false),
        _ => Err(row
            .problem("has only one of `x` and `y`")
            .help("give both; or neither, and it will be deployed by its own edge")),
    }
}

/// A unit, as deployment sees it.
pub struct Recruit<'a> {
    pub row: &'a Cursor<'a>,
    pub side: Side,
    /// Those that have the same stand together.
    pub group: usize,
    /// In files.
    pub width: i32,
    /// It belongs at the table's edge, behind the line.
    pub keeps_back: bool,
    pub place: Option<Point>,
}

/// Every unit's place. `fits` says whether a unit may stand somewhere, given those placed so far.
pub fn deploy(
    recruits: &[Recruit<'_>],
    zones: [HomeZone; 2],
    fits: impl Fn(usize, Point, &[Option<Point>]) -> bool,
) -> Result<Vec<Point>, Problem> {
    let mut places: Vec<_> = recruits.iter().map(|recruit| recruit.place).collect();
    let anchor = |unit: usize| recruits[unit].row.get_unless_none("beside");
    let (followers, free): (Vec<_>, Vec<_>) = (0..recruits.len())
        .filter(|&unit| places[unit].is_none())
        .partition(|&unit| anchor(unit).is_some());
    let no_room = |unit: usize, place: &str| {
        recruits[unit]
            .row
            .problem(format!("has no `x` and `y`, and there is no room for it {place}"))
            .help("give it a place, field fewer units, or make the table larger")
    };

    for (side, back) in
        [false, true].into_iter().flat_map(|back| Side::BOTH.map(|side| (side, back)))
    {
        let mut line = free.clone();
        line.retain(|&unit| (recruits[unit].side, recruits[unit].keeps_back) == (side, back));
        line.sort_by_key(|&unit| recruits[unit].group);
        let groups = line.chunk_by(|&a, &b| recruits[a].group == recruits[b].group);
        let widths: Vec<Vec<_>> =
            groups.map(|group| group.iter().map(|&unit| recruits[unit].width).collect()).collect();
        let zone = zones[side];
        for (&unit, wanted) in line.iter().zip(zone.line_up(&widths, back)) {
            let found = zone
                .around(wanted, recruits[unit].width)
                .find(|&place| zone.holds(place) && fits(unit, place, &places));
            places[unit] =
                Some(found.ok_or_else(|| no_room(unit, "in its side's third of the table"))?);
        }
    }
    for unit in followers {
        let Recruit { side, width, .. } = recruits[unit];
        let earlier: Vec<_> = (0..unit).filter(|&other| recruits[other].side == side).collect();
        let names =
            gather(earlier.iter().map(|&other| recruits[other].row.require("name")?.name()))?;
        let written = anchor(unit).expect("it is a follower");
        let centre = places[earlier[written.one_of("earlier unit of its side", &names)?]];
        let mut around = zones[side].around(centre.expect("earlier units have places"), width);
        let found = around.find(|&place| fits(unit, place, &places));
        places[unit] =
            Some(found.ok_or_else(|| no_room(unit, &format!("beside {}", written.node.plain())))?);
    }
    Ok(places.into_iter().flatten().collect())
}
