//! Hands out columns, tables, flags and hands, and lays out a battle's row.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use sandtable_language::Type;

use crate::Setup;
use crate::lanes::BLOCK;
use crate::program::{
    CardKind, Flag, HEARS_WANTS, Hand, ObjectiveTables, Row, SideColumns, Slot, Table, UnitTables,
    header, width_of,
};

/// How many of each kind of temporary are in use. They are freed in the order of a stack.
#[derive(Clone, Copy, Debug, Default)]
pub struct InUse {
    columns: usize,
    pub flags: usize,
    pub hands: usize,
}

impl InUse {
    pub fn is_within(self, other: Self) -> bool {
        self.columns <= other.columns && self.flags <= other.flags && self.hands <= other.hands
    }
}

pub struct Registers {
    pub row: Row,
    pub tables: Vec<u32>,
    /// The first value of each column after the row's.
    pub columns: Vec<i64>,
    pub bands: Vec<Vec<[i64; 2]>>,
    in_use: InUse,
    pub most: InUse,
    /// The most since this was last set.
    pub highest: InUse,
    constants: HashMap<i64, Slot>,
    constant_tables: HashMap<Vec<i64>, Table>,
    /// The tables of both of those.
    fixed: HashSet<Table>,
    by_unit: HashMap<Table, Table>,
    temporaries: Vec<Slot>,
    /// For each block of the row, whether the segment being compiled needs it, and changes it.
    reads: Vec<bool>,
    writes: Vec<bool>,
}

/// Numbers the columns of a row.
struct Counter(usize);

impl Counter {
    fn take(&mut self, count: usize) -> Range<usize> {
        self.0 += count;
        self.0 - count..self.0
    }

    /// What is read together stays together, so that a segment loads few blocks.
    fn end_block(&mut self) {
        self.0 = self.0.next_multiple_of(BLOCK);
    }
}

impl Registers {
    pub fn new(setup: &Setup, mut deck: Vec<CardKind>) -> Self {
        let (book, mut next) = (&setup.book, Counter(header::LEN));
        let armies = [0, 1].map(|side| setup.sequence[side].len());
        deck.iter_mut().for_each(|kind| kind.left = next.take(1).start);
        let mut sides = [0, 1].map(|_| {
            let [score, on_table, to_arrive, lost, retires, must_save] =
                [(); 6].map(|()| next.take(1).start);
            SideColumns { score, on_table, to_arrive, lost, retires, must_save, counts: 0..0 }
        });
        let mut lists: Vec<Vec<usize>> = (book.entries.iter())
            .map(|entry| match entry.owner {
                Type::Unit => Vec::new(),
                owner => {
                    let width = width_of(entry.ty);
                    let owners = match owner {
                        Type::Brigade => setup.brigades.len(),
                        Type::Side => 2,
                        _ => 1,
                    };
                    next.take(owners * width).step_by(width).collect()
                }
            })
            .collect();
        let accounts = next.take(setup.accounts.len()).start;
        let objectives: [Vec<_>; 5] = [(); 5].map(|()| next.take(setup.objectives).collect());

        const BUILT_IN: usize = 16;
        let mut built_in: [Vec<usize>; BUILT_IN] = Default::default();
        for side in 0..2 {
            next.end_block();
            sides[side].counts = next.take(book.tallies.len() + book.purchases.len());
            let entries =
                lists.iter_mut().zip(&book.entries).filter(|(_, entry)| entry.owner == Type::Unit);
            let entries = entries.map(|(list, entry)| (list, width_of(entry.ty)));
            for (list, width) in built_in.iter_mut().map(|list| (list, 1)).chain(entries) {
                list.extend(next.take(armies[side] * width).step_by(width));
            }
        }
        next.end_block();
        let uses = next.take(3 * book.uses.len()).start;
        next.end_block();

        // The row's own columns are the first table, so each is its own slot.
        let mut tables: Vec<u32> = (0..next.0 as u32).collect();
        let mut table = |list: &[usize]| {
            tables.extend(list.iter().map(|&column| column as u32));
            (tables.len() - list.len()) as Table
        };
        let [
            x,
            y,
            last_x,
            last_y,
            previous_x,
            previous_y,
            is_ordered,
            wait_until,
            contacts,
            defender,
            contact_number,
            arrives,
            takes_part,
            starts_limbered,
            facing,
            acted,
        ] = built_in.map(|list| table(&list));
        let points = setup.units.iter().map(|unit| accounts + setup.brigades[unit.brigade].account);
        let units = UnitTables {
            place: [x, y],
            last_place: [last_x, last_y],
            previous: [previous_x, previous_y],
            facing,
            acted,
            defender,
            contact_number,
            contacts,
            arrives,
            takes_part,
            wait_until,
            starts_limbered,
            is_ordered,
            points: table(&points.collect::<Vec<_>>()),
            brigade: 0,
        };
        let [owner, x, y, radius, wins_for] = objectives.map(|list| table(&list));
        let objectives = ObjectiveTables { place: [x, y], radius, owner, wins_for };
        let entries = lists.iter().map(|list| table(list)).collect();
        let northings = lists.iter().zip(&book.entries).map(|(list, entry)| {
            table(&Vec::from_iter(
                list.iter().filter(|_| entry.ty == Type::Place).map(|column| column + 1),
            ))
        });
        let northings = northings.collect();
        let in_use = InUse { flags: usize::from(HEARS_WANTS) + 2, ..InUse::default() };
        let (columns, constants, constant_tables, by_unit, temporaries) = Default::default();
        let [reads, writes] = [(); 2].map(|()| vec![false; next.0 / BLOCK]);
        let mut registers = Self {
            row: Row {
                len: next.0,
                units,
                objectives,
                sides,
                deck,
                accounts,
                uses,
                entries,
                northings,
            },
            tables,
            columns,
            bands: Vec::new(),
            fixed: HashSet::new(),
            in_use,
            most: in_use,
            highest: in_use,
            constants,
            constant_tables,
            by_unit,
            temporaries,
            reads,
            writes,
        };
        registers.row.units.brigade =
            registers.constant_table(setup.units.iter().map(|unit| unit.brigade as i64).collect());
        registers
    }

    /// A table by brigade, as one by unit.
    pub fn by_unit(&mut self, setup: &Setup, table: Table) -> Table {
        if let Some(&known) = self.by_unit.get(&table) {
            return known;
        }
        let columns =
            setup.units.iter().map(|unit| self.tables[table as usize + unit.brigade] as usize);
        let own = self.table(&Vec::from_iter(columns));
        *self.by_unit.entry(table).or_insert(own)
    }

    fn new_column(&mut self, value: i64) -> Slot {
        self.tables.push((self.row.len + self.columns.len()) as u32);
        self.columns.push(value);
        Slot { table: self.tables.len() as Table - 1, cursor: 0 }
    }

    pub fn constant(&mut self, value: i64) -> Slot {
        if let Some(&slot) = self.constants.get(&value) {
            return slot;
        }
        let slot = self.new_column(value);
        self.fixed.insert(slot.table);
        *self.constants.entry(value).or_insert(slot)
    }

    pub fn is_fixed(&self, slot: Slot) -> bool {
        self.fixed.contains(&slot.table)
    }

    pub fn column_of(&self, slot: Slot) -> usize {
        self.tables[slot.table as usize] as usize
    }

    pub fn table(&mut self, columns: &[usize]) -> Table {
        self.tables.extend(columns.iter().map(|&column| column as u32));
        (self.tables.len() - columns.len()) as Table
    }

    pub fn constant_table(&mut self, values: Vec<i64>) -> Table {
        if let Some(&table) = self.constant_tables.get(&values) {
            return table;
        }
        let slots: Vec<_> = values.iter().map(|&value| self.constant(value)).collect();
        let table =
            self.table(&slots.into_iter().map(|slot| self.column_of(slot)).collect::<Vec<_>>());
        self.fixed.extend((!values.is_empty()).then_some(table));
        *self.constant_tables.entry(values).or_insert(table)
    }

    pub fn in_use(&self) -> InUse {
        self.in_use
    }

    /// Only for `Compiler::release`, which forgets what was in the registers that this frees.
    pub fn set_in_use(&mut self, in_use: InUse) {
        self.in_use = in_use;
    }

    /// All that is in use but a temporary and those that were taken after it; if the slot is one.
    pub fn under_column(&self, slot: Slot) -> Option<InUse> {
        let columns = self.temporaries.iter().position(|&own| own == slot)?;
        Some(InUse { columns, ..self.in_use })
    }

    pub fn under_flag(&self, flag: Flag) -> InUse {
        InUse { flags: flag.into(), ..self.in_use }
    }

    /// Whether it is a tally or a count of uses, which no rule reads.
    pub fn is_a_count(&self, Slot { table, .. }: Slot) -> bool {
        let (Row { sides, uses, len, .. }, column) = (&self.row, table as usize);
        (*uses..*len).contains(&column) || sides.iter().any(|side| side.counts.contains(&column))
    }

    pub fn temporary(&mut self) -> Slot {
        if self.in_use.columns == self.temporaries.len() {
            let slot = self.new_column(0);
            self.temporaries.push(slot);
        }
        self.in_use.columns += 1;
        self.highest.columns = self.highest.columns.max(self.in_use.columns);
        self.temporaries[self.in_use.columns - 1]
    }

    pub fn flag(&mut self) -> Flag {
        self.in_use.flags += 2;
        self.highest.flags = self.highest.flags.max(self.in_use.flags);
        self.most.flags = self.most.flags.max(self.in_use.flags);
        (self.in_use.flags - 2) as Flag
    }

    pub fn hand(&mut self) -> Hand {
        self.in_use.hands += 1;
        self.highest.hands = self.highest.hands.max(self.in_use.hands);
        self.most.hands = self.most.hands.max(self.in_use.hands);
        (self.in_use.hands - 1) as Hand
    }

    /// Notes that the segment needs a table's columns for some members.
    pub fn touch(&mut self, table: Table, members: Range<usize>, changes: bool) {
        let columns = &self.tables[table as usize..][members];
        for block in columns
            .iter()
            .map(|&column| column as usize)
            .filter(|&column| column < self.row.len)
            .map(|column| column / BLOCK)
        {
            self.reads[block] = true;
            self.writes[block] |= changes;
        }
    }

    /// The blocks that have been needed since this was last asked, and those that have been changed.
    pub fn take_touched(&mut self) -> [Vec<usize>; 2] {
        [&mut self.reads, &mut self.writes].map(|blocks| {
            (0..blocks.len()).filter(|&own| std::mem::take(&mut blocks[own])).collect()
        })
    }

    pub fn touch_again(&mut self, [reads, writes]: &[Vec<usize>; 2]) {
        reads.iter().for_each(|&block| self.reads[block] = true);
        writes.iter().for_each(|&block| self.writes[block] = true);
    }

    /// The columns of those that were `in_use`.
    pub fn temporaries_in(&self, in_use: InUse) -> Vec<usize> {
        self.temporaries[..in_use.columns].iter().map(|&slot| self.column_of(slot)).collect()
    }

    /// One of the row's columns.
    pub fn own(&mut self, column: usize, changes: bool) -> Slot {
        self.touch(column as Table, 0..1, changes);
        Slot { table: column as Table, cursor: 0 }
    }
}
