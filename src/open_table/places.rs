//! Reads what a scenario puts on its table, and checks that it is on it.

use super::Objective;
use crate::engine::Side;
use crate::input::{Cursor, Problem, Setting, gather};
use sandtable_ground::{Length, Point, Rect};

pub const MOST_PLACES: usize = 200;
pub const MOST_OBJECTIVE_POINTS: u32 = 1_000_000;

/// The rows of an optional list, each with a name that no other row has.
pub fn named_rows<'a>(
    scenario: &Cursor<'a>,
    key: &str,
    keys: &[&str],
) -> Result<Vec<(String, Cursor<'a>)>, Problem> {
    let mut rows: Vec<(String, Cursor<'a>)> = Vec::new();
    let written = scenario
        .optional(key, |list| list.list_of(0..=MOST_PLACES, "entries"))?
        .unwrap_or_default();
    gather(written.iter().map(|row| row.only(keys)))?;
    for row in written {
        let written = row.require("name")?;
        let name = written.name()?;
        if rows.iter().any(|(other, _)| *other == name) {
            return Err(written.problem("is used twice").help("give each entry a name of its own"));
        }
        rows.push((name, row));
    }
    Ok(rows)
}

pub fn read_objective(
    name: &str,
    row: &Cursor<'_>,
    sides: &[String; 2],
    table: &Table<'_>,
) -> Result<Objective, Problem> {
    let side = |key| row.get_unless_none(key).map(|side| Side::read(&side, sides)).transpose();
    if side("wins_for")?.is_some() && side("wins_for")? == side("owner")? {
        return Err(row
            .require("wins_for")?
            .problem("is the side that starts with the objective, which would win as the first turn ends")
            .help("name the side that must capture it; to reward holding it to the end, give it a high `value`"));
    }
    Ok(Objective {
        at: table.point(row, name)?,
        radius: Length::read(&row.require("radius")?, 0.0..=Length::MOST_INCHES)?,
        value: row.require("value")?.whole(0..=MOST_OBJECTIVE_POINTS)?,
        owner: side("owner")?,
        wins_for: side("wins_for")?,
    })
}

/// The table's size, and where that was written: a thing is off it because of the one or the other.
pub struct Table<'a> {
    pub bounds: Rect,
    pub width: Cursor<'a>,
    pub depth: Cursor<'a>,
}

impl<'a> Table<'a> {
    pub fn read(cursor: &Cursor<'a>) -> Result<Self, Problem> {
        cursor.only(&["width", "depth"])?;
        let (width, depth) = (cursor.require("width")?, cursor.require("depth")?);
        let size =
            |written| Length::read(written, 1.0..=Length::MOST_INCHES).map(|length| length.0);
        let bounds =
            Rect { min: Point { x: 0, y: 0 }, max: Point { x: size(&width)?, y: size(&depth)? } };
        Ok(Self { bounds, width, depth })
    }

    /// The `x` and `y` of the row called `name`.
    pub fn point(&self, row: &Cursor<'_>, name: &str) -> Result<Point, Problem> {
        let coordinate = |key, limit: i32, size: &Cursor<'_>| {
            let (written, limit) = (row.require(key)?, Length(limit).inches());
            if written
                .number(f64::MIN..=f64::MAX)
                .is_ok_and(|inches| !(0.0..=limit).contains(&inches))
            {
                return Err(written
                    .problem(format!("is {}, which puts {name} off the table", written.node))
                    .at(&size.node.origin)
                    .help(format!("give `{key}` from 0 to {limit}, or make the table larger")));
            }
            Length::read(&written, 0.0..=limit).map(|length| length.0)
        };
        Ok(Point {
            x: coordinate("x", self.bounds.max.x, &self.width)?,
            y: coordinate("y", self.bounds.max.y, &self.depth)?,
        })
    }

    /// The rectangle whose south-west corner is the row's `x` and `y`.
    pub fn area(&self, row: &Cursor<'_>, name: &str) -> Result<Rect, Problem> {
        let min = self.point(row, name)?;
        let far_side = |key, near: i32, limit: i32, size: &Cursor<'_>| {
            let written = row.require(key)?;
            let far = near + Length::read(&written, 0.01..=Length::MOST_INCHES)?.0;
            if far > limit {
                return Err(written
                    .problem(format!("takes {name} off the table"))
                    .at(&size.node.origin)
                    .help(format!(
                        "`x` and `y` are its south-west corner, which leaves room for {} inches",
                        Length(limit - near)
                    )));
            }
            Ok(far)
        };
        let max = Point {
            x: far_side("width", min.x, self.bounds.max.x, &self.width)?,
            y: far_side("depth", min.y, self.bounds.max.y, &self.depth)?,
        };
        Ok(Rect { min, max })
    }
}
