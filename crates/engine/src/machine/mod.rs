//! The interpreter. Each instruction is dispatched once, and applied to a batch of battles.

mod acts;
mod arcs;
mod arrivals;
mod batch;
mod cards;
mod cells;
mod choose;
mod circles;
mod lines;
mod log;
mod masking;
mod measure;
mod movement;
mod neighbours;
mod paths;
mod place_search;
mod places;
mod rolls;
mod routes;
mod trials;
mod turn;

use std::sync::Arc;

use fearless_simd::Simd;
use sandtable_language::{MOST_REPEATS, Span};

use self::cards::Held;
use self::cells::Search;
use self::choose::Scratch;
use self::circles::Circle;
pub use self::log::Log;
use self::neighbours::Neighbours;
use crate::dice::{Dice, mix};
use crate::lanes::{Column, Floats, LANES, Lanes, each_lane};
use crate::program::{Act, Each, MOST_CURSORS, Op, Slot, Spot, Table, Who};
use crate::word::{Arithmetic, Word};
use crate::{Field, Inputs, Layout, Options, Places, Player, Points, Program};

/// The sides' scores as results hold them. One that is below 0 raises both, which keeps the lead.
pub fn scores(points: [i64; 2]) -> [u32; 2] {
    let least = points[0].min(points[1]).min(0);
    points.map(|own| own.saturating_sub(least).min(u32::MAX.into()) as u32)
}

/// Those of a place, read a group at a time so that nothing is copied.
#[derive(Clone, Copy)]
struct SpotColumns<'a, W>([&'a Column<W>; 2]);

impl<W: Word> SpotColumns<'_, W> {
    #[inline(always)]
    fn get<S: Simd>(self, simd: S, group: usize) -> Points<S> {
        (W::float_group(simd, self.0[0], group), W::float_group(simd, self.0[1], group))
    }
}

pub struct Machine<'p, S, W> {
    simd: S,
    program: &'p Program,
    options: Options,
    columns: Vec<Column<W>>,
    /// A copy of wide columns for the player.
    shown: Vec<Column<i32>>,
    /// The program's, in words.
    bands: Vec<Vec<[W; 2]>>,
    flags: Vec<Lanes>,
    hands: Vec<[Held; LANES]>,
    cursors: [u32; MOST_CURSORS],
    /// What the loops that are running add to the name of a roll.
    salt: u64,
    /// Lanes whose battle has ended in this segment.
    ended: Lanes,
    has_overflowed: bool,
    /// While it works out what a replay says: the work that this has taken.
    narration: Option<i64>,

    // The batch.
    segment: usize,
    active: Lanes,
    seats: [usize; LANES],
    layouts: Vec<Arc<Layout>>,
    dice: Dice,
    coins: Lanes,
    field: Field,

    /// By seat.
    pub logs: Vec<Log>,
    neighbours: Neighbours,
    search: Search,
    /// Those that are not in use, to be filled again.
    #[expect(clippy::vec_box, reason = "a circle is lent out, and is too large to move")]
    circles: Vec<Box<Circle>>,
    scratch: Option<Box<Scratch>>,
    /// For trials on copies of these battles.
    other: Option<Box<Self>>,
}

impl<'p, S: Simd, W: Word> Machine<'p, S, W> {
    /// Nothing if a constant is too large for a lane.
    pub fn new(simd: S, program: &'p Program, options: Options) -> Option<Self> {
        let numbers = std::iter::repeat_n(&0, program.row.len).chain(&program.columns);
        let band = |&[limit, value]: &[i64; 2]| Some([W::narrowed(limit)?, W::narrowed(value)?]);
        let bands = program.bands.iter().map(|own| own.iter().map(band).collect());
        Some(Self {
            bands: bands.collect::<Option<_>>()?,
            simd,
            program,
            options,
            columns: numbers
                .map(|&number| W::narrowed(number).map(Column::filled))
                .collect::<Option<_>>()?,
            flags: [0, Lanes::MAX].repeat(program.flags / 2),
            hands: vec![std::array::from_fn(|_| Held::new()); program.hands],
            cursors: [0; MOST_CURSORS],
            salt: 0,
            ended: 0,
            has_overflowed: false,
            narration: None,
            search: Search::new(&program.setup),
            other: None,
            shown: Vec::new(),
            circles: Vec::new(),
            segment: 0,
            active: 0,
            seats: [0; LANES],
            layouts: Vec::new(),
            dice: Dice::default(),
            coins: 0,
            field: Field::new(program),
            logs: Vec::new(),
            neighbours: Neighbours::new(program.setup.units.len()),
            scratch: Some(Scratch::new(program).into()),
        })
    }

    #[inline(always)]
    fn index(&self, slot: Slot) -> usize {
        self.program.column(slot.table, self.cursor(slot.cursor))
    }

    #[inline(always)]
    fn cursor(&self, cursor: u8) -> usize {
        self.cursors[usize::from(cursor) % MOST_CURSORS] as usize
    }

    #[inline(always)]
    fn column(&self, slot: Slot) -> &Column<W> {
        &self.columns[self.index(slot)]
    }

    #[inline(always)]
    fn write(&mut self, slot: Slot, column: Column<W>) {
        let index = self.index(slot);
        self.columns[index] = column;
    }

    #[inline(always)]
    fn flag(&self, flag: u16) -> Lanes {
        self.flags[usize::from(flag)]
    }

    #[inline(always)]
    fn set_flag(&mut self, flag: u16, lanes: Lanes) {
        self.flags.as_chunks_mut().0[usize::from(flag / 2)] = [lanes, !lanes];
    }

    #[inline(always)]
    fn get(&self, column: usize, lane: usize) -> i64 {
        self.columns[column][lane].into()
    }

    #[inline(always)]
    fn set(&mut self, column: usize, lane: usize, value: i64) {
        match W::narrowed(value) {
            Some(word) => self.columns[column][lane] = word,
            None => self.has_overflowed = true,
        }
    }

    #[inline(always)]
    fn add(&mut self, column: usize, lane: usize, amount: i64) -> i64 {
        let sum = self.get(column, lane).saturating_add(amount);
        self.set(column, lane, sum);
        sum
    }

    #[inline(always)]
    fn number(&self, slot: Slot, lane: usize) -> i64 {
        self.get(self.index(slot), lane)
    }

    #[inline(always)]
    fn entry(&self, table: Table, member: usize, lane: usize) -> i64 {
        self.get(self.program.column(table, member), lane)
    }

    #[inline(always)]
    fn set_entry(&mut self, table: Table, member: usize, lane: usize, value: i64) {
        self.set(self.program.column(table, member), lane, value);
    }

    #[inline(always)]
    fn member(&self, who: Who, lane: usize) -> usize {
        match who {
            Who::Cursor(cursor) => self.cursor(cursor),
            Who::ByLane(slot) => self.number(slot, lane) as usize,
        }
    }

    #[inline(always)]
    fn floats(&self, slot: Slot) -> Floats {
        W::floats(self.simd, self.column(slot))
    }

    #[inline(always)]
    fn places(&self, [x, y]: Spot) -> Places {
        Places { x: self.floats(x), y: self.floats(y) }
    }

    #[inline(always)]
    fn spot(&self, [x, y]: Spot) -> SpotColumns<'_, W> {
        SpotColumns([self.column(x), self.column(y)])
    }

    /// Brings up to date what a player reads in some lanes, which is in 32 bits.
    #[inline(always)]
    fn show(&mut self, lanes: Lanes) {
        if W::as_narrow(&self.columns).is_none() {
            self.shown.resize(self.columns.len(), Column::default());
            for (shown, column) in self.shown.iter_mut().zip(&self.columns) {
                for lane in each_lane(lanes) {
                    shown[lane] =
                        column[lane].into().clamp(i32::MIN.into(), i32::MAX.into()) as i32;
                }
            }
        }
    }

    /// What a `side` may read of what has been shown; or with none, all of it.
    #[inline(always)]
    fn inputs(&self, side: Option<usize>) -> Inputs<'_> {
        let Program { setup, tables, .. } = self.program;
        let columns = W::as_narrow(&self.columns).unwrap_or(&self.shown);
        Inputs { setup, tables, columns, cursors: &self.cursors, side }
    }

    /// Runs `kernel` with the machine's instruction set enabled, as a function of its own.
    #[inline(always)]
    fn vectorized<R>(&mut self, kernel: impl FnOnce(&mut Self) -> R) -> R {
        self.simd.vectorize(
            #[inline(always)]
            || kernel(self),
        )
    }

    /// Returns the lanes that come out at the end.
    #[inline(always)]
    fn run(&mut self, code: &'p [Op], lanes: Lanes, player: &mut dyn Player) -> Lanes {
        self.vectorized(
            #[inline(always)]
            |machine| machine.interpret(code, lanes, player),
        )
    }

    #[inline(always)]
    fn run_if_any(&mut self, code: &'p [Op], lanes: Lanes, player: &mut dyn Player) -> Lanes {
        if lanes == 0 || code.is_empty() { lanes } else { self.run(code, lanes, player) }
    }

    #[inline(always)]
    fn interpret(&mut self, code: &'p [Op], mut lanes: Lanes, player: &mut dyn Player) -> Lanes {
        let simd = self.simd;
        for op in code {
            match *op {
                Op::Arithmetic { operation, to, a, b } => {
                    self.arithmetic((operation, false), [to, a, b], lanes)
                }
                Op::Compare { test, to, a, b } => self
                    .set_flag(to, W::compare(simd, test, [self.column(a), self.column(b)], lanes)),
                Op::CompareFixed { test, to, a, b } => {
                    let holds = test.holds(self.number(a, 0), self.number(b, 0));
                    self.set_flag(to, Lanes::from(holds).wrapping_neg())
                }
                Op::Mux { to, when, a, b } => {
                    self.set_flag(
                        to,
                        self.flag(when) & self.flag(a) | !self.flag(when) & self.flag(b),
                    );
                }
                Op::Select { to, when, a, b } => self.select(self.flag(when), [to, a, b], lanes),
                Op::Store { to, from } => self.select(lanes, [to, from, to], lanes),
                Op::Accumulate { to, amount } => {
                    self.arithmetic((Arithmetic::Add, true), [to, to, amount], lanes)
                }
                Op::LookUp { to, roll, bands } => {
                    let (operands, bands) =
                        ([self.index(to), self.index(roll)], &self.bands[bands]);
                    W::look_up(simd, bands, (&mut self.columns, operands), lanes)
                }
                Op::StoreFlag { to, from } => {
                    self.set_flag(to, self.flag(from) & lanes | self.flag(to) & !lanes)
                }
                Op::Divide { to, a, b, rounds_up } => self.divide(to, [a, b], rounds_up, lanes),
                Op::Gather { to, table, index } => self.gather(to, table, index, lanes),
                Op::Scatter { table, index, from } => self.scatter(table, index, from, lanes),
                Op::Roll { to, faces, name } => self.roll(to, faces, name, lanes, player.script()),
                Op::Measure(ref measure) => self.measure(measure, lanes),
                Op::Cards(ref cards) => self.cards(cards, lanes, player.script()),
                Op::Choose(decision) => self.choose(decision, lanes, player),
                Op::Narrate(ref code) => {
                    let is_a_shot =
                        || matches!(&code[..], [Op::Act(act)] if matches!(**act, Act::Shot { .. }));
                    if self.options.keeps_events && (!self.options.only_positions || is_a_shot()) {
                        let outer = self.narration.replace(self.narration.unwrap_or(0));
                        self.run(code, lanes, player);
                        self.narration = outer.and(self.narration);
                    }
                }
                ref control => {
                    lanes = match *control {
                        Op::Act(ref act) => {
                            self.act(act, lanes, player);
                            lanes
                        }
                        Op::If { when, ref then, ref otherwise } => {
                            let holds = self.flag(when);
                            self.run_if_any(then, lanes & holds, player)
                                | self.run_if_any(otherwise, lanes & !holds, player)
                        }
                        Op::Each(ref each) => self.each(each, lanes, player),
                        Op::Path(ref path) => {
                            self.trace(path, lanes, player);
                            lanes
                        }
                        Op::Pool(ref pool) => {
                            self.roll_pool(pool, lanes, player.script());
                            lanes
                        }
                        Op::Repeat { again, ref body, ref charge } => {
                            self.repeat((again, charge.as_deref()), body, lanes, player)
                        }
                        Op::Scope(ref body) => {
                            self.run(body, lanes, player);
                            lanes
                        }
                        _ => 0,
                    } & !self.ended;
                    if lanes == 0 {
                        break;
                    }
                }
            }
        }
        lanes
    }

    #[inline(always)]
    fn arithmetic(&mut self, operation: (Arithmetic, bool), [to, a, b]: [Slot; 3], lanes: Lanes) {
        let operands = [self.index(to), self.index(a), self.index(b)];
        if W::arithmetic(self.simd, operation, (&mut self.columns, operands), lanes) {
            self.check_range(operands[0], lanes);
        }
    }

    #[inline(always)]
    fn select(&mut self, when: Lanes, [to, a, b]: [Slot; 3], lanes: Lanes) {
        let operands = [self.index(to), self.index(a), self.index(b)];
        W::select(self.simd, when, (&mut self.columns, operands), lanes);
    }

    /// Lanes that are not active may hold anything.
    #[cold]
    fn check_range(&mut self, column: usize, lanes: Lanes) {
        if each_lane(lanes).any(|lane| W::narrowed(self.get(column, lane)).is_none()) {
            self.has_overflowed = true;
        }
    }

    #[inline(never)]
    fn divide(&mut self, to: Slot, [a, b]: [Slot; 2], rounds_up: bool, lanes: Lanes) {
        let [to, a, b] = [to, a, b].map(|slot| self.index(slot));
        for lane in each_lane(lanes) {
            let (a, b) = (self.get(a, lane), self.get(b, lane));
            let (quotient, rest) = (a.checked_div(b).unwrap_or(0), a.checked_rem(b).unwrap_or(0));
            let is_low = (rest < 0) == (b < 0);
            let correction =
                i64::from(rest != 0 && is_low == rounds_up) * if rounds_up { 1 } else { -1 };
            self.set(to, lane, quotient + correction);
        }
    }

    #[inline(never)]
    fn gather(&mut self, to: Slot, table: Table, index: Slot, lanes: Lanes) {
        let (to, index, table) =
            (self.index(to), self.index(index), &self.program.tables[table as usize..]);
        let columns = &mut self.columns[..];
        for lane in each_lane(lanes) {
            let member: i64 = columns[index][lane].into();
            columns[to][lane] = columns[table[member as usize] as usize][lane];
        }
    }

    #[inline(never)]
    fn scatter(&mut self, table: Table, index: Slot, from: Slot, lanes: Lanes) {
        let (from, index, table) =
            (self.index(from), self.index(index), &self.program.tables[table as usize..]);
        let columns = &mut self.columns[..];
        for lane in each_lane(lanes) {
            let member: i64 = columns[index][lane].into();
            columns[table[member as usize] as usize][lane] = columns[from][lane];
        }
    }

    #[inline(never)]
    fn each(&mut self, each: &'p Each, lanes: Lanes, player: &mut dyn Player) -> Lanes {
        let circle = each.within.map(|(distance, centre)| self.circle(centre, distance, lanes));
        let lanes = self.vectorized(
            #[inline(always)]
            |machine| machine.each_in(each, circle.as_deref(), lanes, player),
        );
        self.circles.extend(circle);
        lanes
    }

    #[inline(always)]
    fn each_in(
        &mut self,
        each: &'p Each,
        circle: Option<&Circle>,
        mut lanes: Lanes,
        player: &mut dyn Player,
    ) -> Lanes {
        let outer = self.salt;
        for &(member, name) in &each.lists[self.cursor(each.list_cursor)] {
            let mut own = lanes;
            if each.needs_presence {
                own &= self.field.on_table[member as usize];
            }
            if let Some(circle) = circle {
                own = self.units_within(circle, member as usize, own);
            }
            if own != 0 {
                (self.cursors[usize::from(each.cursor)], self.salt) = (member, mix(outer, name));
                lanes &= !own | self.run(&each.body, own, player);
            }
        }
        self.salt = outer;
        lanes
    }

    #[inline(never)]
    fn repeat(
        &mut self,
        (again, charge): (u16, Option<&(i64, Span)>),
        body: &'p [Op],
        lanes: Lanes,
        player: &mut dyn Player,
    ) -> Lanes {
        let (outer, mut going, mut done) = (self.salt, lanes, 0);
        for round in 0..MOST_REPEATS {
            self.salt = mix(outer, round.into());
            let through = self.run(body, going, player);
            (going, done) = (through & self.flag(again), done | through & !self.flag(again));
            if let Some(&charge) = charge.filter(|_| going != 0) {
                going = self.charge(charge, going);
            }
            if going == 0 || self.has_overflowed {
                break;
            }
        }
        self.salt = outer;
        going | done
    }
}
