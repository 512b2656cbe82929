//! Reads an open-table scenario: the table, its terrain and objectives, and the two armies.

use std::ops::Range;

use super::units::read_units;
use super::{TerrainKinds, Unit, UnitId};
use crate::engine::{Side, read_side_names};
use crate::ground::{Edge, Ground, Length, Point, Rect};
use crate::input::{Cursor, Problem, Setting, nearest};

pub(super) const MOST_TURNS: u16 = 1000;
pub const MOST_PLACES: usize = 200;
const MOST_OBJECTIVE_POINTS: u32 = 1_000_000;

#[derive(Clone, Debug)]
pub struct Scenario {
    pub turns: u16,
    pub sides: [String; 2],
    pub edges: [Edge; 2],
    /// The table as it affects each side, whose kinds of terrain may differ.
    pub grounds: [Ground; 2],
    pub terrain: Vec<Terrain>,
    pub objectives: Vec<Objective>,
    pub units: Vec<Unit>,
    armies: [Range<UnitId>; 2],
}

#[derive(Clone, Debug)]
pub struct Terrain {
    pub name: String,
    pub kind: String,
    pub area: Rect,
}

#[derive(Clone, Debug)]
pub struct Objective {
    pub name: String,
    pub at: Point,
    pub radius: Length,
    pub value: u32,
    pub owner: Option<Side>,
    /// The side that wins at once by ending a turn as its owner.
    pub wins_for: Option<Side>,
}

/// Somewhere that an order can name, by its position in the scenario's lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Objective(usize),
    Terrain(usize),
}

impl Scenario {
    /// `unit_keys` are the system's own keys in a unit's row. The rows come back in the order of
    /// the units, for the system to read those.
    pub fn read<'a>(
        cursor: &Cursor<'a>,
        kinds: [&TerrainKinds; 2],
        unit_keys: &[&str],
    ) -> Result<(Self, Vec<Cursor<'a>>), Problem> {
        cursor.only(&["turns", "table", "sides", "terrain", "objectives", "units"])?;
        let turns = cursor.require("turns")?.whole(1..=MOST_TURNS)?;
        let table = Table::read(&cursor.require("table")?)?;
        let edges = read_edges(&cursor.require("sides")?)?;
        let sides = read_side_names(cursor)?;

        let (mut terrain, mut features) = (Vec::new(), [Vec::new(), Vec::new()]);
        for (name, row) in
            named_rows(cursor, "terrain", &["name", "kind", "x", "y", "width", "depth"])?
        {
            let (area, kind) = (table.area(&row, &name)?, row.require("kind")?);
            for side in Side::BOTH {
                features[side].push(kinds[side].feature(&kind, area)?);
            }
            terrain.push(Terrain { name, kind: kind.name()?, area });
        }
        let objectives = named_rows(
            cursor,
            "objectives",
            &["name", "x", "y", "radius", "value", "owner", "wins_for"],
        )?
        .into_iter()
        .map(|(name, row)| read_objective(name, &row, &sides, &table))
        .collect::<Result<Vec<_>, _>>()?;

        // An objective comes first, so that an order means it and not terrain of the same name.
        let places: Vec<_> = (objectives
            .iter()
            .enumerate()
            .map(|(i, objective)| (objective.name.clone(), Place::Objective(i))))
        .chain(
            terrain
                .iter()
                .enumerate()
                .map(|(i, terrain)| (terrain.name.clone(), Place::Terrain(i))),
        )
        .collect();
        let (units, rows): (Vec<_>, Vec<_>) =
            read_units(&cursor.require("units")?, &sides, &table, &places, unit_keys)?
                .into_iter()
                .unzip();
        let first_army = units.partition_point(|unit| unit.side == Side::First);
        let armies = [0..first_army, first_army..units.len()];
        let grounds = features.map(|features| Ground::new(table.bounds, &features));
        Ok((Self { turns, sides, edges, grounds, terrain, objectives, units, armies }, rows))
    }

    #[inline]
    pub fn army(&self, side: Side) -> Range<UnitId> {
        self.armies[side].clone()
    }

    /// Units that start on top of each other, or come too late to play.
    pub fn doubtful_units(&self, rows: &[Cursor<'_>], frontage: Length) -> Vec<Problem> {
        let doubt = |(unit, row): (&Unit, &Cursor<'_>)| {
            if unit.arrives > self.turns {
                return Some(
                    row.problem(format!(
                        "arrives on turn {}, after the battle has ended",
                        unit.arrives
                    ))
                    .help("bring it on sooner, or play more `turns`"),
                );
            }
            let overlaps = |other: &&Unit| {
                other.arrives.max(unit.arrives) == 1
                    && other.start.distance_squared(unit.start) < frontage.squared()
            };
            let other = self.units[..unit.id].iter().find(overlaps)?;
            Some(row.problem(format!("starts on top of {other}")).help(format!(
                "set them at least {frontage} inches apart, which is `rules.table.frontage`"
            )))
        };
        self.units.iter().zip(rows).filter_map(doubt).collect()
    }

    /// A kind of terrain that a study added and no terrain has does nothing. If its name is close
    /// to a known kind's, it is a misspelling, and is refused.
    pub fn check_unused_kinds(
        &self,
        kinds: &TerrainKinds,
        written: &Cursor<'_>,
        warnings: &mut Vec<Problem>,
    ) -> Result<(), Problem> {
        let is_known = |kind: &&str| {
            TerrainKinds::is_built_in(kind)
                || self.terrain.iter().any(|terrain| terrain.kind == *kind)
        };
        for unused in kinds.names().filter(|kind| !is_known(kind)) {
            let problem = written
                .require(unused)?
                .problem("adds a kind of terrain that nothing on the table has");
            match nearest(unused, kinds.names().filter(is_known)) {
                Some(meant) => return Err(problem.help(format!("did you mean `{meant}`?"))),
                None => warnings.push(
                    problem.help(format!("give a piece of `scenario.terrain` kind = \"{unused}\"")),
                ),
            }
        }
        Ok(())
    }
}

fn read_edges(sides: &Cursor<'_>) -> Result<[Edge; 2], Problem> {
    let rows = sides.list_of(2..=2, "sides")?;
    let edge = |row: &Cursor<'_>| {
        row.only(&["name", "edge"]).and_then(|()| Edge::read(&row.require("edge")?, ()))
    };
    match [edge(&rows[0])?, edge(&rows[1])?] {
        [first, second] if first == second => Err(rows[1]
            .require("edge")?
            .problem("is also the other side's home edge")
            .help("give each side an edge of its own")),
        edges => Ok(edges),
    }
}

/// The rows of an optional list, each with a name that no other row has.
fn named_rows<'a>(
    scenario: &Cursor<'a>,
    key: &str,
    keys: &[&str],
) -> Result<Vec<(String, Cursor<'a>)>, Problem> {
    let mut rows: Vec<(String, Cursor<'a>)> = Vec::new();
    for row in
        scenario.optional(key, |list| list.list_of(0..=MOST_PLACES, "entries"))?.unwrap_or_default()
    {
        row.only(keys)?;
        let written = row.require("name")?;
        let name = written.name()?;
        if rows.iter().any(|(other, _)| *other == name) {
            return Err(written.problem("is used twice").help("give each entry a name of its own"));
        }
        rows.push((name, row));
    }
    Ok(rows)
}

fn read_objective(
    name: String,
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
        at: table.point(row, &name)?,
        radius: Length::read(&row.require("radius")?, 0.0..=Length::MOST_INCHES)?,
        value: row.require("value")?.whole(0..=MOST_OBJECTIVE_POINTS)?,
        owner: side("owner")?,
        wins_for: side("wins_for")?,
        name,
    })
}

/// The table's size, and where that was written: a thing is off it because of the one or the other.
pub(super) struct Table<'a> {
    bounds: Rect,
    width: Cursor<'a>,
    depth: Cursor<'a>,
}

impl<'a> Table<'a> {
    fn read(cursor: &Cursor<'a>) -> Result<Self, Problem> {
        cursor.only(&["width", "depth"])?;
        let (width, depth) = (cursor.require("width")?, cursor.require("depth")?);
        let size =
            |written| Length::read(written, 1.0..=Length::MOST_INCHES).map(|length| length.0);
        let bounds =
            Rect { min: Point { x: 0, y: 0 }, max: Point { x: size(&width)?, y: size(&depth)? } };
        Ok(Self { bounds, width, depth })
    }

    /// The `x` and `y` of the row called `name`.
    pub(super) fn point(&self, row: &Cursor<'_>, name: &str) -> Result<Point, Problem> {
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
    fn area(&self, row: &Cursor<'_>, name: &str) -> Result<Rect, Problem> {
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
