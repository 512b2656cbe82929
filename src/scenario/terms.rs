//! A side's deployment zone, and when it breaks off.

use sandtable_ground::{Length, Point, Rect};

use super::Scenario;
use super::places::Table;
use crate::game::Side;
use crate::input::{Cursor, Decimal, Problem, Setting};

pub const SIDE_KEYS: &[&str] = &["zone", "breaks_at"];

impl Scenario {
    /// Each of [`SIDE_KEYS`].
    pub(super) fn read_terms(
        &mut self,
        (side, row): (Side, &Cursor<'_>),
        table: &Table<'_>,
        is_generated: bool,
    ) -> Result<(), Problem> {
        let share = row.get_unless_none("breaks_at").map(|share| {
            let read = share.decimal(0.01..=1.0, Decimal::PLACES);
            read.map_err(|problem| problem.note("it is a share of the side's units: 0.5 is half"))
        });
        self.breaks_at[side] = share.transpose()?;
        let Some(zone) = row.get_unless_none("zone") else { return Ok(()) };
        if is_generated {
            let problem =
                zone.problem("is for a fixed scenario, as the generator deploys units itself");
            return Err(problem.help("remove it, or the `scenario.generator`"));
        }
        if self.has_a_map() {
            return Err(zone
                .problem("cannot go with a map of letters")
                .help("remove it, and place the units yourself"));
        }
        self.zones[side] = Some(match zone.node.as_number() {
            Some(_) => self.along_edge(side, &zone, table)?,
            None => {
                zone.only(&["x", "y", "width", "depth"])?;
                table.area(&zone, "the zone")?
            }
        });
        Ok(())
    }

    /// All the ground that is within so many inches or cells of a side's edge.
    fn along_edge(
        &self,
        side: Side,
        depth: &Cursor<'_>,
        table: &Table<'_>,
    ) -> Result<Rect, Problem> {
        let (edge, bounds) = (self.layout.edges[side], self.table);
        if let Some(grid) = table.grid {
            let rows = depth.whole(1..=sandtable_ground::Grid::MOST_CELLS_A_SIDE)?;
            let cells = grid.centres().filter(|&centre| grid.steps_to(edge, centre) < rows);
            return Ok(Rect::around(cells).expect("a grid has a first row"));
        }
        let depth = Length::read(depth, 0.01..=Length::MOST_INCHES)?.0;
        let (near, far) = (edge.foot(&bounds, bounds.min), edge.foot(&bounds, bounds.max));
        let inwards = |at: Point| match edge {
            sandtable_ground::Edge::North => Point { y: at.y - depth, ..at },
            sandtable_ground::Edge::South => Point { y: at.y + depth, ..at },
            sandtable_ground::Edge::East => Point { x: at.x - depth, ..at },
            sandtable_ground::Edge::West => Point { x: at.x + depth, ..at },
        };
        Ok(Rect::spanning(near, bounds.nearest(inwards(far))))
    }
}
