//! A battle between two phases, from which it can be played on.

use sandtable_ground::Point;
use sandtable_language::Type;

use crate::program::{Table, width_of};
use crate::{Input, Layout, Program};

/// All the numbers of one battle, between two phases.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position(pub(crate) Vec<i64>);

impl Position {
    /// Before the rulebook's own start.
    pub(crate) fn new(program: &Program, layout: &Layout) -> Self {
        let (row, mut numbers) = (&program.row, vec![0; program.row.len]);
        let side = |side: Option<usize>| side.map_or(-1, |side| side as i64);
        for (side, columns) in row.sides.iter().enumerate() {
            let owned = layout.objectives.iter().filter(|own| own.owner == Some(side));
            numbers[columns.score] = owned.map(|own| i64::from(own.value)).sum::<i64>()
                + i64::from(layout.head_starts[side]);
            if let Some(retreat) = layout.retreat.filter(|retreat| retreat.side == side) {
                (numbers[columns.retires], numbers[columns.must_save]) = (1, retreat.stands.into());
            }
        }
        let is_late =
            |posting: &crate::Posting, own: &crate::Unit| posting.arrives > 1 || own.arrives_on > 1;
        for (unit, own) in layout
            .postings
            .iter()
            .zip(&program.setup.units)
            .filter_map(|(posting, own)| Some((posting.as_ref()?, own)))
        {
            let columns = &row.sides[own.side];
            numbers[if is_late(unit, own) { columns.to_arrive } else { columns.on_table }] += 1;
        }
        let mut set =
            |table: Table, member, value: i64| numbers[program.column(table, member)] = value;
        for (unit, posting) in layout.postings.iter().enumerate() {
            let is_late = posting.is_none_or(|own| is_late(&own, &program.setup.units[unit]));
            let (tables, at) =
                (&row.units, posting.filter(|_| !is_late).map_or(Point::AWAY, |own| own.start));
            for [x, y] in [tables.place, tables.last_place, tables.previous] {
                set(x, unit, at.x.into());
                set(y, unit, at.y.into());
            }
            set(tables.defender, unit, -1);
            set(tables.is_ordered, unit, program.setup.units[unit].order.is_some().into());
            if let Some(posting) = posting {
                set(tables.takes_part, unit, 1);
                set(tables.facing, unit, posting.facing.into());
                set(tables.arrives, unit, if is_late { posting.arrives.into() } else { 0 });
                set(tables.wait_until, unit, posting.wait_until.into());
                set(tables.starts_limbered, unit, posting.limbered.into());
            }
        }
        for position in 0..program.setup.objectives {
            let (tables, objective) = (&row.objectives, layout.objectives.get(position));
            // Nobody can stand on one that a layout does not have.
            let at = objective.map_or(Point { x: -Point::AWAY.x, y: -Point::AWAY.y }, |own| own.at);
            set(tables.place[0], position, at.x.into());
            set(tables.place[1], position, at.y.into());
            set(tables.radius, position, objective.map_or(0, |own| own.radius.0.into()));
            set(tables.owner, position, side(objective.and_then(|own| own.owner)));
            set(tables.wins_for, position, side(objective.and_then(|own| own.wins_for)));
        }
        Self(numbers)
    }

    /// One of the program's unit inputs, unless it is fixed.
    pub fn entry(&mut self, program: &Program, input: &Input, unit: usize) -> Option<&mut i64> {
        self.0.get_mut(program.column(input.table, unit))
    }

    /// Takes from some `other` position every entry that a `side` may not know.
    pub fn replace_hidden(&mut self, program: &Program, side: usize, other: &Self) {
        let setup = &program.setup;
        for (entry, &table) in setup.book.entries.iter().zip(&program.row.entries) {
            let owners = match entry.owner {
                Type::Unit => Vec::from_iter(setup.units.iter().map(|own| Some(own.side))),
                Type::Brigade => Vec::from_iter(setup.brigades.iter().map(|own| Some(own.side))),
                Type::Side => vec![Some(0), Some(1)],
                _ => vec![None],
            };
            for (member, owner) in owners.into_iter().enumerate() {
                if entry.is_unseen || entry.is_secret && owner != Some(side) {
                    let first = program.column(table, member);
                    let columns = first..first + width_of(entry.ty);
                    self.0[columns.clone()].copy_from_slice(&other.0[columns]);
                }
            }
        }
    }
}
