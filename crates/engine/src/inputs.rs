//! Reads the numbers that a player asks for, and only those that its side knows.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i32x16};

use crate::lanes::{Column, Floats, Lanes, each_group, each_lane};
use crate::program::{MOST_CURSORS, Slot, Table, Who};
use crate::{Decision, Input, Setup};

/// Brings an input to a size of about 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scale {
    pub centre: f32,
    /// The reciprocal of its usual size.
    pub factor: f32,
    /// The most that it then counts for, either way.
    pub furthest: f32,
}

impl Scale {
    pub const NONE: Self = Self { centre: 0.0, factor: 1.0, furthest: f32::MAX };
}

/// Where an input's numbers are, and how they are scaled.
#[derive(Clone, Copy, Debug)]
pub struct Reader {
    table: Table,
    who: Who,
    less: Option<u32>,
    is_secret: bool,
    factor: f32,
    offset: f32,
    furthest: f32,
}

impl Input {
    #[inline]
    pub fn reader(&self, scale: Scale) -> Reader {
        Reader {
            table: self.table,
            who: self.who,
            less: self.less.map(|own| own as u32),
            is_secret: self.is_secret,
            factor: self.scale * scale.factor,
            offset: scale.centre * scale.factor,
            furthest: scale.furthest,
        }
    }
}

impl Reader {
    pub(crate) fn scaled(&self, number: i64) -> f32 {
        (number as f32 * self.factor - self.offset).clamp(-self.furthest, self.furthest)
    }
}

/// Numbers that are scaled as they are read, a group at a time.
#[derive(Clone, Copy)]
pub struct Reading<'a> {
    numbers: &'a Column<i32>,
    factor: f32,
    offset: f32,
    furthest: f32,
}

impl<'a> Reading<'a> {
    #[inline(always)]
    fn new(&Reader { factor, offset, furthest, .. }: &Reader, numbers: &'a Column<i32>) -> Self {
        Self { numbers, factor, offset, furthest }
    }

    #[inline(always)]
    fn scaled<S: Simd>(self, numbers: f32x16<S>) -> f32x16<S> {
        (numbers * self.factor - self.offset).max(-self.furthest).min(self.furthest)
    }

    #[inline(always)]
    pub fn get<S: Simd>(self, simd: S, group: usize) -> f32x16<S> {
        self.scaled(self.numbers.get(simd, group).to_float())
    }

    /// Writes `lanes` at least, and returns false if all that it has written is 0.
    #[inline(always)]
    pub fn fill<S: Simd>(self, simd: S, lanes: Lanes, values: &mut Floats) -> bool {
        let mut bits = i32x16::splat(simd, 0);
        for group in each_group(lanes) {
            let own = self.get(simd, group);
            bits |= own.bitcast::<i32x16<S>>();
            values.set(group, own);
        }
        !bits.simd_eq(0).all_true()
    }
}

#[derive(Clone, Copy)]
pub struct Inputs<'a> {
    pub(crate) setup: &'a Setup,
    pub(crate) tables: &'a [u32],
    pub(crate) columns: &'a [Column<i32>],
    pub(crate) cursors: &'a [u32; MOST_CURSORS],
    /// The one that is asked. With none, nothing is secret.
    pub(crate) side: Option<usize>,
}

impl<'a> Inputs<'a> {
    #[inline(always)]
    fn entry(&self, table: Table, member: usize) -> &'a Column<i32> {
        &self.columns[self.tables[table as usize + member] as usize]
    }

    #[inline(always)]
    fn column(&self, Slot { table, cursor }: Slot) -> &'a Column<i32> {
        self.entry(table, self.cursors[usize::from(cursor) % MOST_CURSORS] as usize)
    }

    /// The unit that is asked in a lane.
    pub fn chooser(&self, decision: &Decision, lane: usize) -> usize {
        match decision.unit {
            Who::Cursor(cursor) => self.cursors[usize::from(cursor)] as usize,
            Who::ByLane(slot) => self.column(slot)[lane] as usize,
        }
    }

    /// One of a decision's inputs or of the battle's, as [`Reading::fill`] writes it.
    #[inline(always)]
    pub fn own<S: Simd>(
        &self,
        simd: S,
        reader: &Reader,
        lanes: Lanes,
        values: &mut Floats,
    ) -> bool {
        let table = reader.table;
        let mut gathered;
        let numbers = match reader.who {
            Who::Cursor(cursor) => self.column(Slot { table, cursor }),
            Who::ByLane(slot) => {
                let members = self.column(slot);
                gathered = Column::default();
                for lane in each_lane(lanes) {
                    gathered[lane] = self.entry(table, members[lane] as usize)[lane];
                }
                &gathered
            }
        };
        let reading = Reading::new(reader, numbers);
        let Some(less) = reader.less else { return reading.fill(simd, lanes, values) };
        for group in each_group(lanes) {
            let (own, less) =
                (numbers.get(simd, group), self.columns[less as usize].get(simd, group));
            values.set(
                group,
                reading.scaled(own.to_float::<f32x16<S>>() - less.to_float::<f32x16<S>>()),
            );
        }
        true
    }

    /// One of the program's unit inputs, unless it is an enemy's secret.
    #[inline(always)]
    pub fn of_unit(&self, reader: &Reader, unit: usize) -> Option<Reading<'a>> {
        match self.side {
            Some(side) if reader.is_secret && self.setup.units[unit].side != side => None,
            _ => Some(Reading::new(reader, self.entry(reader.table, unit))),
        }
    }
}
