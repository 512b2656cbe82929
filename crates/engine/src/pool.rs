//! Decides which battles play which phase together.
//!
//! A battle waits as a row of numbers, in the queue of the segment that it needs next. The longest
//! queue is turned into columns, played, and turned back.

use std::collections::VecDeque;
use std::sync::Arc;

use fearless_simd::Simd;
use sandtable_ground::Point;

use crate::lanes::{BLOCK, Block, LANES, baseline, each_lane};
use crate::machine::{Log, Machine};
use crate::program::{Table, header};
use crate::word::Word;
use crate::{Fact, Finished, Flow, Input, InstructionSet, Layout, Player, Program, with_simd};

/// Batches of battles in play at once. With fewer, the queues are seldom long enough to fill one.
const BATCHES: usize = 16;
/// Of all the battles in play, if each made as many as it may.
const MOST_RECORDS: usize = 150_000_000;

#[derive(Clone, Copy, Debug)]
pub struct Options {
    /// Battles in a batch, from 1 to [`LANES`].
    pub width: usize,
    pub instructions: InstructionSet,
    /// Plays in 64 bits from the start, and not only once a number needs them.
    pub is_wide: bool,
    pub keeps_facts: bool,
    pub keeps_events: bool,
    /// Of those, only the moves, shots and losses, which take a small part of the memory.
    pub only_positions: bool,
    /// Hands each battle back once the rulebook's start is played. Its result then means nothing.
    pub only_starts: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            width: LANES,
            instructions: InstructionSet::Detected,
            is_wide: false,
            keeps_facts: true,
            keeps_events: false,
            only_positions: false,
            only_starts: false,
        }
    }
}

/// A battle to play.
#[derive(Clone, Debug)]
pub struct Start {
    pub number: u64,
    /// All of its dice follow from this.
    pub key: u64,
    pub layout: Arc<Layout>,
    /// Where to play on from, if not from the beginning.
    pub position: Option<Arc<Position>>,
    /// Whether to count the purchases that players want and cannot pay for.
    pub hears_wants: bool,
}

/// All the numbers of one battle, between two phases.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position(pub(crate) Vec<i64>);

impl Position {
    /// Before the rulebook's own start.
    fn new(program: &Program, layout: &Layout) -> Self {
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
            for [x, y] in [tables.place, tables.previous] {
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
}

/// Plays battles, and hands each to `finished` as it ends, in no fixed order.
pub fn play(
    program: &Program,
    starts: &mut dyn Iterator<Item = Start>,
    player: &mut dyn Player,
    options: Options,
    finished: &mut dyn FnMut(&Finished<'_>),
) {
    let mut unfinished = Vec::new();
    if !options.is_wide {
        let narrow = with_simd!(options.instructions.level(), simd => {
            Pool::<i32>::new(program, options).play(simd, starts, player, finished)
        });
        match narrow {
            Ok(()) => return,
            Err(in_play) => unfinished = in_play,
        }
    }
    // A battle that fits in 32 bits comes out the same in 64, so those that have ended stand.
    let starts = &mut unfinished.into_iter().chain(starts);
    Pool::<i64>::new(program, options)
        .play(baseline(), starts, player, finished)
        .expect("64 bits hold every number");
}

struct Pool<'p, W> {
    program: &'p Program,
    options: Options,
    /// Each seat's blocks, one seat after another.
    rows: Vec<Block<W>>,
    seats: Vec<Option<Start>>,
    free: Vec<usize>,
    queues: Vec<VecDeque<usize>>,
    /// The last layout that a battle began on, with the position that it gives.
    fresh: Option<(Arc<Layout>, Position)>,
}

impl<'p, W: Word> Pool<'p, W> {
    fn new(program: &'p Program, options: Options) -> Self {
        let (rows, seats, free, fresh) = Default::default();
        Self {
            program,
            options,
            rows,
            seats,
            free,
            queues: vec![VecDeque::new(); program.segments.len()],
            fresh,
        }
    }

    /// If a number outgrows a lane, it gives back the battles that were in play.
    fn play<S: Simd>(
        mut self,
        simd: S,
        starts: &mut dyn Iterator<Item = Start>,
        player: &mut dyn Player,
        finished: &mut dyn FnMut(&Finished<'_>),
    ) -> Result<(), Vec<Start>> {
        let Some(mut machine) = Machine::<S, W>::new(simd, self.program, self.options) else {
            return Err(Vec::new());
        };
        let (width, mut batch, mut counts) =
            (self.options.width.clamp(1, LANES), Vec::new(), Default::default());
        let most_seats = (BATCHES * width).min(MOST_RECORDS / self.program.most_records);
        loop {
            while self.seats.len() - self.free.len() < most_seats
                && let Some(start) = starts.next()
            {
                if !self.seat(start, player, &mut machine.logs) {
                    return Err(self.seats.into_iter().flatten().collect());
                }
            }
            let (segment, queue) = self
                .queues
                .iter_mut()
                .enumerate()
                .max_by_key(|(_, queue)| queue.len())
                .expect("there is a start");
            if queue.is_empty() {
                return Ok(());
            }
            batch.clear();
            batch.extend(queue.drain(..queue.len().min(width)));
            // These are asked far more, so they share as few groups with the rest as they can.
            batch.sort_by_key(|&seat| self.seats[seat].as_ref().is_some_and(|own| own.hears_wants));
            let Some(dropped) = machine.play(segment, &batch, &mut self.rows, &self.seats, player)
            else {
                return Err(self.seats.into_iter().flatten().collect());
            };
            for lane in each_lane(dropped) {
                self.seats[batch[lane]] = None;
                self.free.push(batch[lane]);
            }
            for (lane, &seat) in
                batch.iter().enumerate().filter(|(lane, _)| dropped >> lane & 1 == 0)
            {
                match if self.options.only_starts { header::OVER } else { machine.next(lane) } {
                    header::OVER => {
                        let start = self.seats[seat].take().expect("it was in play");
                        let battle =
                            self.finish(seat, &start, &mut machine.logs[seat], &mut counts);
                        player.end(seat, &battle);
                        finished(&battle);
                        self.free.push(seat);
                    }
                    next => self.queues[next as usize].push_back(seat),
                }
            }
        }
    }

    fn row(&self, seat: usize) -> &[W] {
        let len = self.program.row.len;
        &self.rows.as_flattened()[seat * len..][..len]
    }

    /// Whether its numbers fit.
    fn seat(&mut self, start: Start, player: &mut dyn Player, logs: &mut Vec<Log>) -> bool {
        let len = self.program.row.len;
        let seat = self.free.pop().unwrap_or_else(|| {
            self.seats.push(None);
            logs.push(Log::new(self.options));
            self.rows.resize(self.seats.len() * len / BLOCK, Block::default());
            self.seats.len() - 1
        });
        let start = self.seats[seat].insert(start);
        let position = match &start.position {
            Some(position) => position,
            None => {
                self.fresh.take_if(|(layout, _)| !Arc::ptr_eq(layout, &start.layout));
                let fresh =
                    || (Arc::clone(&start.layout), Position::new(self.program, &start.layout));
                &self.fresh.get_or_insert_with(fresh).1
            }
        };
        logs[seat].clear();
        player.begin(seat, start.number);
        self.queues[position.0[header::NEXT] as usize].push_back(seat);
        let mut row = self.rows.as_flattened_mut()[seat * len..].iter_mut().zip(&position.0);
        row.all(|(word, &number)| W::narrowed(number).map(|narrow| *word = narrow).is_some())
    }

    fn finish<'a>(
        &self,
        seat: usize,
        start: &'a Start,
        log: &'a mut Log,
        (counts, uses): &'a mut (Vec<i64>, Vec<[i64; 3]>),
    ) -> Finished<'a> {
        let (row, sides) = (self.row(seat), &self.program.row.sides);
        let number = |column: usize| -> i64 { row[column].into() };
        let book = &self.program.setup.book;
        for account in (0..self.program.setup.accounts.len()).filter(|_| book.points.is_some()) {
            let points = number(self.program.row.accounts + account);
            log.note(
                (self.options, usize::MAX),
                Fact::Booked { account: account as u16, flow: Flow::Unspent, points },
            );
        }
        counts.clear();
        counts.extend(sides.iter().flat_map(|side| side.counts.clone()).map(number));
        let used = |own| {
            [0, 1, 2].map(|side| number(self.program.row.uses + side * book.uses.len() + own))
        };
        uses.clear();
        uses.extend((0..book.uses.len()).map(used));
        Finished {
            uses,
            excess: log.excess,
            number: start.number,
            layout: &start.layout,
            winner: number(header::WINNER).try_into().ok(),
            ending: number(header::ENDING) as usize,
            turns: number(header::TURN) as u16,
            scores: sides.each_ref().map(|side| crate::machine::score(number(side.score))),
            counts: counts.split_at(counts.len() / 2).into(),
            facts: &log.facts,
            events: &log.events,
        }
    }
}
