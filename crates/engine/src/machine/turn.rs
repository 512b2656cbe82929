//! What the engine does between turns and as a battle ends, and the limits on a battle's work.

use fearless_simd::Simd;
use sandtable_language::Span;

use super::rolls::roll;
use super::{Machine, scores};
use crate::dice::{Rolls, mix};
use crate::lanes::{Lanes, each_lane, lanes_where};
use crate::program::header;
use crate::word::Word;
use crate::{Event, Excess, Fact, Script};

impl<S: Simd, W: Word> Machine<'_, S, W> {
    /// Counts some work, and returns the lanes that go on.
    pub(super) fn charge(&mut self, (work, span): (i64, Span), lanes: Lanes) -> Lanes {
        let program = self.program;
        // A replay must be the battle that a batch plays, whatever its words cost.
        if let Some(narration) = &mut self.narration {
            *narration += work;
            return if *narration > program.most_work { 0 } else { lanes };
        }
        let tired =
            lanes_where(lanes, |lane| self.add(header::WORK, lane, work) > program.most_work);
        let full = lanes_where(lanes & !tired, |lane| {
            self.logs[self.seats[lane]].records > program.most_records
        });
        self.cut_short(Excess::Work, span, tired);
        self.cut_short(Excess::Records, span, full);
        lanes & !(tired | full)
    }

    #[inline]
    pub(super) fn cut_short(&mut self, excess: Excess, span: Span, lanes: Lanes) {
        for lane in each_lane(lanes & !self.ended) {
            self.logs[self.seats[lane]].excess = Some((excess, span));
            self.end(lane, None, self.program.setup.book.cut_short());
        }
    }

    fn end(&mut self, lane: usize, winner: Option<usize>, ending: usize) {
        self.tell_of_turn(lane);
        self.ended |= 1 << lane;
        self.set(header::NEXT, lane, header::OVER);
        self.set(header::WINNER, lane, winner.map_or(-1, |side| side as i64));
        self.set(header::ENDING, lane, ending as i64);
    }

    /// For each side, whether it has lost as much as it will bear.
    fn are_broken(&self, lane: usize) -> [bool; 2] {
        [0, 1].map(|side| {
            let lost = self.get(self.program.row.sides[side].lost, lane);
            self.layouts[lane].breaks_at[side].is_some_and(|most| lost >= most.into())
        })
    }

    /// A side that alone has broken has lost, and two have drawn, whatever else the rules make of that turn.
    pub(super) fn finish(&mut self, winner: Option<usize>, ending: usize, lanes: Lanes) {
        for lane in each_lane(lanes & !self.ended) {
            let (winner, ending) = match self.are_broken(lane) {
                [first, second] if first != second && winner != Some(first.into()) => {
                    (Some(first.into()), self.program.setup.book.broke_off())
                }
                [true, true] if winner.is_some() => (None, self.program.setup.book.broke_off()),
                _ => (winner, ending),
            };
            self.end(lane, winner, ending);
        }
    }

    pub(super) fn close_turn(&mut self, lanes: Lanes) {
        let (setup, acted) = (&self.program.setup, self.program.row.units.acted);
        if setup.can_break_off {
            self.finish(
                None,
                setup.book.broke_off(),
                lanes_where(lanes, |lane| self.are_broken(lane) != [false; 2]),
            );
        }
        for lane in each_lane(lanes & !self.ended) {
            self.tell_of_turn(lane);
            for unit in (0..setup.units.len()).filter(|_| !setup.book.has.stock) {
                self.set_entry(acted, unit, lane, 0);
            }
        }
    }

    /// Whatever of the turn's end the rules have not told themselves.
    fn tell_of_turn(&mut self, lane: usize) {
        let (setup, acted) = (&self.program.setup, self.program.row.units.acted);
        if self.get(header::TURN, lane) == 0 || self.get(header::STOCK, lane) == 0b11 {
            return;
        }
        if !setup.book.has.end_of_turn {
            self.tell(lane, |_| Event::TurnEnded);
        }
        for side in 0..2 {
            let is_idle = |&&unit: &&usize| {
                self.is_on_table(unit, lane) && self.entry(acted, unit, lane) == 0
            };
            let idle = if setup.book.has.stock {
                0
            } else {
                setup.sequence[side].iter().filter(is_idle).count()
            };
            self.take_stock(side, (idle as i64, None), lane);
        }
    }

    /// Once a turn at most.
    pub(super) fn take_stock(
        &mut self,
        side: usize,
        (idle, held): (i64, Option<i64>),
        lane: usize,
    ) {
        let (program, taken) = (self.program, self.get(header::STOCK, lane));
        if taken >> side & 1 == 1 {
            return;
        }
        self.set(header::STOCK, lane, taken | 1 << side);
        let (row, accounts) = (
            &program.row,
            program.setup.accounts.iter().enumerate().filter(|(_, own)| **own == side),
        );
        let points = accounts.fold(0_i64, |held, (account, _)| {
            held.saturating_add(self.get(row.accounts + account, lane))
        });
        let held = held.unwrap_or(points).max(0);
        let (units, score) = (
            self.get(row.sides[side].on_table, lane),
            scores(row.sides.each_ref().map(|own| self.get(own.score, lane)))[side],
        );
        self.note(
            lane,
            Fact::Standing {
                side: side as u8,
                units: units as u16,
                idle: idle.clamp(0, units) as u16,
                score,
                held,
            },
        );
    }

    /// For a side, or else for the higher d6, with ties rolled again.
    pub(super) fn give_initiative(
        &mut self,
        side: Option<usize>,
        name: u64,
        lane: usize,
        script: &mut Option<&mut dyn Script>,
    ) {
        let mut rolls = Rolls::new(self.dice.bits(lane, mix(self.salt, name)));
        let mut pairs = std::iter::repeat_with(|| [(); 2].map(|()| roll(6, &mut rolls, script)));
        let rolls = side.is_none().then(|| {
            pairs.find(|[first, second]| first != second).expect("there is no end of them")
        });
        let side =
            side.unwrap_or_else(|| rolls.is_some_and(|[first, second]| second > first).into());
        self.set(header::INITIATIVE, lane, side as i64);
        self.tell(lane, |_| Event::Initiative {
            side,
            rolls: rolls.map(|rolls| [rolls[side], rolls[1 - side]]),
        });
    }
}
