//! Reads what a scenario puts on its table, and checks that it is on it.

use std::sync::Arc;

use super::Objective;
use crate::game::Side;
use crate::input::{Cursor, Node, Problem, Setting, Value, gather};
use sandtable_ground::{Cells, Grid, Length, Point, Polygon, Rect};
use sandtable_language::Ground;

pub const MOST_PLACES: usize = 200;
const MOST_CORNERS: usize = 64;
/// Cells and borders, in all of a table's terrain.
pub const MOST_OUTLINES: usize = 1000;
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
        radius: match table.grid {
            // In steps, as the rules measure there.
            Some(_) => {
                let steps = row.optional("radius", |own| own.whole(0..=Grid::MOST_CELLS_A_SIDE))?;
                Length(steps.unwrap_or(0) * Length::INCH.0)
            }
            None => Length::read(&row.require("radius")?, 0.0..=Length::MOST_INCHES)?,
        },
        value: row.require("value")?.whole(0..=MOST_OBJECTIVE_POINTS)?,
        owner: side("owner")?,
        wins_for: side("wins_for")?,
    })
}

/// With no cells yet.
pub fn grid_of(ground: Ground) -> Option<Grid> {
    let (cells, pitch) = match ground {
        Ground::Squares { has_diagonals, inches } => {
            (Cells::Squares { has_diagonals }, inches * Length::INCH.0)
        }
        Ground::Hexes => (Cells::Hexes, Grid::USUAL_PITCH),
        Ground::Inches | Ground::None => return None,
    };
    Some(Grid { cells, columns: 0, rows: 0, pitch })
}

/// The table's size, and where that was written: a thing is off it because of the one or the other.
pub struct Table<'a> {
    pub bounds: Rect,
    /// If it has one, places and sizes are written in cells.
    pub grid: Option<Grid>,
    pub width: Cursor<'a>,
    pub depth: Cursor<'a>,
}

impl<'a> Table<'a> {
    pub fn read(cursor: &Cursor<'a>, ground: Ground) -> Result<Self, Problem> {
        cursor.only(&["width", "depth"])?;
        let (width, depth) = (cursor.require("width")?, cursor.require("depth")?);
        if let Some(grid) = grid_of(ground) {
            let count = |written: &Cursor<'_>| written.whole(1..=Grid::MOST_CELLS_A_SIDE);
            let grid = Grid { columns: count(&width)?, rows: count(&depth)?, ..grid };
            return Ok(Self { bounds: grid.table(), grid: Some(grid), width, depth });
        }
        let size =
            |written| Length::read(written, 1.0..=Length::MOST_INCHES).map(|length| length.0);
        let bounds =
            Rect { min: Point { x: 0, y: 0 }, max: Point { x: size(&width)?, y: size(&depth)? } };
        Ok(Self { bounds, grid: None, width, depth })
    }

    /// The `x` and `y` of the row called `name`.
    pub fn point(&self, row: &Cursor<'_>, name: &str) -> Result<Point, Problem> {
        self.at([row.require("x")?, row.require("y")?], name)
    }

    fn at(&self, [x, y]: [Cursor<'_>; 2], name: &str) -> Result<Point, Problem> {
        let check =
            |key, written: &Cursor<'_>, (least, most): (f64, f64), size: &Cursor<'_>| match written
                .number(f64::MIN..=f64::MAX)
                .is_ok_and(|own| !(least..=most).contains(&own))
            {
                true => Err(written
                    .problem(format!("is {}, which puts {name} off the table", written.node))
                    .at(&size.node.origin)
                    .help(format!(
                        "give `{key}` from {least} to {most}, or make the table larger"
                    ))),
                false => Ok(()),
            };
        if let Some(grid) = self.grid {
            let cell = |key, written: &Cursor<'_>, most: i32, size| {
                check(key, written, (1.0, most.into()), size)?;
                written.whole(1..=most).map(|own| own - 1)
            };
            let cell =
                [cell("x", &x, grid.columns, &self.width)?, cell("y", &y, grid.rows, &self.depth)?];
            return Ok(grid.centre(cell));
        }
        let coordinate = |key, written: &Cursor<'_>, limit: i32, size| {
            let limit = Length(limit).inches();
            check(key, written, (0.0, limit), size)?;
            Length::read(written, 0.0..=limit).map(|length| length.0)
        };
        Ok(Point {
            x: coordinate("x", &x, self.bounds.max.x, &self.width)?,
            y: coordinate("y", &y, self.bounds.max.y, &self.depth)?,
        })
    }

    /// The bounds of a piece of terrain, and its outlines unless it is a rectangle in inches. Each cell
    /// is one, so that sight does not depend on how a map is cut into pieces.
    pub fn shape(
        &self,
        row: &Cursor<'_>,
        name: &str,
    ) -> Result<(Rect, Vec<Arc<Polygon>>), Problem> {
        if let Some(grid) = self.grid {
            let outlines: Vec<_> = match row.get_unless_none("between") {
                Some(between) => self.borders(grid, (row, &between), name)?,
                None => {
                    self.cells(grid, row, name)?.map(|own| Arc::new(grid.outline(own))).collect()
                }
            };
            let corners = outlines.iter().flat_map(|own| [own.bounds.min, own.bounds.max]);
            let bounds = Rect::around(corners).expect("it has a cell");
            return Ok((bounds, outlines));
        }
        let Some(points) = row.get_unless_none("points") else {
            return Ok((self.area(row, name)?, Vec::new()));
        };
        has_no_rectangle(row, name, "points")?;
        let listed = as_pairs(&points, &[]);
        let listed = listed.as_ref().map_or(points.clone(), |own| Cursor::new(own, &points.path));
        let corner = |pair: &Cursor<'_>| {
            let pair = pair.list_of(2..=2, "numbers, x and y")?;
            self.at([pair[0].clone(), pair[1].clone()], name)
        };
        let mut corners = gather(listed.list_of(3..=MOST_CORNERS, "corners")?.iter().map(corner))?;
        corners.dedup();
        if corners.first() == corners.last() {
            corners.pop();
        }
        let polygon = Polygon::new(corners).ok_or_else(|| {
            points
                .problem(format!("gives {name} an outline that crosses itself, or has no inside"))
                .help("list the corners in order, as you would walk round it")
        })?;
        Ok((polygon.bounds, vec![polygon.into()]))
    }

    fn borders(
        &self,
        grid: Grid,
        (row, between): (&Cursor<'_>, &Cursor<'_>),
        name: &str,
    ) -> Result<Vec<Arc<Polygon>>, Problem> {
        has_no_rectangle(row, name, "between")?;
        let listed = as_pairs(between, &[',']);
        let listed = listed.as_ref().map_or(between.clone(), |own| Cursor::new(own, &between.path));
        let border = |pair: &Cursor<'_>| {
            let numbers = pair.list_of(4..=4, "numbers, the x and y of two cells")?;
            let cell =
                |first: usize| self.at([numbers[first].clone(), numbers[first + 1].clone()], name);
            grid.border(cell(0)?, cell(2)?).map(Arc::new).ok_or_else(|| {
                let help = match grid.cells {
                    Cells::Hexes => {
                        "name two neighbours; the even columns lie half a hex further north"
                    }
                    Cells::Squares { .. } => "name two neighbours along a row or a column",
                };
                pair.problem(format!("puts {name} between two cells that share no side")).help(help)
            })
        };
        gather(listed.list_of(1..=MOST_OUTLINES, "pairs of cells")?.iter().map(border))
    }

    /// The centres of a block, which is one cell unless it has a `width` or a `depth`.
    fn cells(
        &self,
        grid: Grid,
        row: &Cursor<'_>,
        name: &str,
    ) -> Result<impl Iterator<Item = Point> + use<>, Problem> {
        let [x, y] = grid.cell(self.point(row, name)?);
        let size = |key, room: i32| {
            let cells = row.optional(key, |own| own.whole(1..=room));
            let note = format!(
                "`x` and `y` are the south-west cell of {name}, and it must fit on the table"
            );
            cells.map(|own| own.unwrap_or(1)).map_err(|problem| problem.note(note))
        };
        let (width, depth) = (size("width", grid.columns - x)?, size("depth", grid.rows - y)?);
        Ok((y..y + depth).flat_map(move |y| (x..x + width).map(move |x| grid.centre([x, y]))))
    }

    /// The rectangle whose south-west corner is the row's `x` and `y`.
    pub fn area(&self, row: &Cursor<'_>, name: &str) -> Result<Rect, Problem> {
        if let Some(grid) = self.grid {
            return Ok(Rect::around(self.cells(grid, row, name)?).expect("it has a cell"));
        }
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

/// A row that has a shape of another kind, under a `key`, must not have both.
fn has_no_rectangle(row: &Cursor<'_>, name: &str, key: &str) -> Result<(), Problem> {
    match ["x", "y", "width", "depth"].iter().find_map(|key| row.get_unless_none(key)) {
        Some(other) => Err(other
            .problem(format!("is of a rectangle, but {name} has `{key}`"))
            .help("give the one or the other")),
        None => Ok(()),
    }
}

/// A cell of a spreadsheet holds corners as text, such as "2 3; 8 3; 5 9". Spaces part its
/// numbers, and so do any `separators`.
fn as_pairs(points: &Cursor<'_>, separators: &[char]) -> Option<Node> {
    let located = |value: Value| Node { value, origin: points.node.origin.clone() };
    let number = |word: &str| {
        located(
            word.replace(',', ".").parse().map_or_else(|_| Value::Text(word.into()), Value::Number),
        )
    };
    let pair = |pair: &str| {
        let pair = pair.replace(separators, " ");
        let words = pair.split_whitespace().map(|word| number(word.trim_end_matches(',')));
        located(Value::List(words.collect()))
    };
    let pairs = points.text().ok()?.split(';').filter(|pair| !pair.trim().is_empty());
    Some(located(Value::List(pairs.map(pair).collect())))
}
