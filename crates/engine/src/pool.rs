//! Decides which battles play which phase together.
//!
//! A battle waits as a row of numbers, in the queue of the segment that it needs next. The longest
//! queue is turned into columns, played, and turned back.

use std::collections::VecDeque;
use std::sync::Arc;

use fearless_simd::Simd;

use crate::lanes::{BLOCK, Block, LANES, baseline, each_lane};
use crate::machine::{Log, Machine, scores};
use crate::program::header;
use crate::word::Word;
use crate::{Fact, Finished, Flow, InstructionSet, Layout, Player, Position, Program, with_simd};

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
            scores: scores(sides.each_ref().map(|side| number(side.score))),
            counts: counts.split_at(counts.len() / 2).into(),
            facts: &log.facts,
            events: &log.events,
        }
    }
}
