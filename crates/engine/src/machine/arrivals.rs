//! Units that come onto the table, and those that leave it.

use fearless_simd::Simd;
use sandtable_ground::Point;

use super::Machine;
use super::rolls::roll;
use crate::dice::{Rolls, mix, named};
use crate::program::{IN_RESERVE, LOST, header};
use crate::word::Word;
use crate::{Event, Fact, Gait, Script};

impl<S: Simd, W: Word> Machine<'_, S, W> {
    #[inline(always)]
    pub(super) fn is_on_table(&self, unit: usize, lane: usize) -> bool {
        self.field.on_table[unit] >> lane & 1 == 1
    }

    /// Brings on each unit that is due.
    pub(super) fn arrivals(
        &mut self,
        (side, lane): (Option<usize>, usize),
        script: &mut Option<&mut dyn Script>,
    ) {
        let (program, turn) = (self.program, self.get(header::TURN, lane));
        let mut rolled = Vec::new();
        for &unit in program.setup.sequence.iter().flatten() {
            let is_due = (1..=turn).contains(&self.entry(program.row.units.arrives, unit, lane));
            let own = &program.setup.units[unit];
            if !is_due || side.is_some_and(|side| side != own.side) {
                continue;
            }
            if own.arrives_on > 1 {
                rolled.resize(program.setup.brigades.len(), None);
                let roll = *rolled[own.brigade].get_or_insert_with(|| {
                    let name = named(
                        mix(turn as u64, own.side as u64),
                        &program.setup.brigades[own.brigade].name,
                    );
                    roll(6, &mut Rolls::new(self.dice.bits(lane, name)), script)
                });
                self.tell(lane, |_| Event::Awaited { unit, roll });
                if roll < own.arrives_on.into() {
                    continue;
                }
            }
            self.enter(unit, lane, None);
        }
    }

    /// At a place, or else at its own spot; or beside that. With no room near, it stays off.
    pub(super) fn enter(&mut self, unit: usize, lane: usize, at: Option<Point>) {
        let (setup, row) = (&self.program.setup, &self.program.row);
        let Some(posting) = self.layouts[lane].postings[unit] else { return };
        let (at, from) = (at.filter(|&own| own != Point::AWAY), self.field.units[unit].point(lane));
        if self.is_on_table(unit, lane) && at.is_none_or(|own| own == from) {
            return;
        }
        let wanted = at.map_or(posting.start, |own| setup.table.nearest(own));
        let room = match setup.grid {
            Some(grid) if setup.book.has.lines => self.room_behind(grid, (unit, lane), wanted, 0),
            Some(grid) => self.nearest_free_cell(grid, (unit, lane), wanted),
            None => self.among_all(unit, lane).nearest_room(wanted),
        };
        let Some(place) = room else { return };
        if !self.is_on_table(unit, lane) {
            self.recall(unit, lane);
            self.add(row.sides[setup.units[unit].side].on_table, lane, 1);
            self.field.on_table[unit] |= 1 << lane;
        }
        self.shift(unit, lane, place, Gait::Arrival);
    }

    /// It no longer counts as lost, nor as yet to arrive.
    fn recall(&mut self, unit: usize, lane: usize) {
        let row = &self.program.row;
        let side = &row.sides[self.program.setup.units[unit].side];
        match self.entry(row.units.arrives, unit, lane) {
            LOST => {
                self.add(side.lost, lane, -1);
                self.note(lane, Fact::Returned { unit: unit as u16 });
            }
            due => _ = self.add(side.to_arrive, lane, -i64::from(due > 0)),
        }
        self.set_entry(row.units.arrives, unit, lane, 0);
    }

    /// Whether it was on the table, or had yet to arrive. It is now neither.
    fn take_off(&mut self, unit: usize, lane: usize) -> bool {
        let row = &self.program.row;
        let side = &row.sides[self.program.setup.units[unit].side];
        if self.is_on_table(unit, lane) {
            self.break_off(unit, lane);
            self.put(unit, lane, Point::AWAY);
            self.field.on_table[unit] &= !(1 << lane);
            self.add(side.on_table, lane, -1);
            return true;
        }
        let was_to_arrive = self.entry(row.units.arrives, unit, lane) > 0;
        self.add(side.to_arrive, lane, -i64::from(was_to_arrive));
        was_to_arrive
    }

    /// `how` is a position in [`sandtable_language::LOSSES`].
    pub(super) fn remove(&mut self, unit: usize, lane: usize, how: u8) {
        if self.take_off(unit, lane) {
            let (row, side) = (&self.program.row, self.program.setup.units[unit].side);
            let is_lost = sandtable_language::LOSSES[usize::from(how)] != "withdrawn";
            self.set_entry(row.units.arrives, unit, lane, if is_lost { LOST } else { 0 });
            self.add(row.sides[side].lost, lane, is_lost.into());
            self.note(lane, Fact::Lost { unit: unit as u16, how });
        }
    }

    pub(super) fn reserve(&mut self, unit: usize, lane: usize) {
        let (row, side) = (&self.program.row, self.program.setup.units[unit].side);
        if self.entry(row.units.arrives, unit, lane) != IN_RESERVE
            && self.layouts[lane].postings[unit].is_some()
        {
            if !self.take_off(unit, lane) {
                self.recall(unit, lane);
            }
            self.set_entry(row.units.arrives, unit, lane, IN_RESERVE);
            self.add(row.sides[side].to_arrive, lane, 1);
            self.tell(lane, |_| Event::Reserved(unit));
        }
    }
}
